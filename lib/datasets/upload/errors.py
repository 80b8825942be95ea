"""The one exception that reading a table raises."""

LONGEST_QUOTE = 40


class UploadError(ValueError):
    """A table cannot be read. The message is plain text for a beginner, and may quote the file."""


def quote(text: str) -> str:
    """Shorten a cell or a name to one line for use in a message."""
    line = " ".join(text[: LONGEST_QUOTE + 1].split())
    return f"“{line[:LONGEST_QUOTE]}…”" if len(text) > LONGEST_QUOTE else f"“{line}”"
