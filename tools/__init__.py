"""Commands for maintainers. None of this is needed to run the app."""
