"""The pictures that several skills share."""
