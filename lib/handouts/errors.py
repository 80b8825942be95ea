class PrintingError(Exception):
    """The handouts could not be made. The message is for the teacher."""
