"""From a table and a request to a fitted model."""
