"""A visitor's browser: the logs that it keeps and the taps that it sends. Its JavaScript is in frontend/."""
