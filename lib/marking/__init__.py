"""Hand-in files, the grid and the gradebook."""
