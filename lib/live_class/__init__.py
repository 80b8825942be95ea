"""A live class: its state, its store, and its three screens."""
