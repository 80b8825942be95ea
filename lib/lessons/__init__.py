"""The lessons: each is a pure function from a scene to a view, with its text and challenges."""
