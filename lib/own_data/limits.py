"""How large a model may be, and how much all learners together may hold."""

MEGABYTE = 1024 * 1024

MOST_CLASSES = 8
MOST_LEVELS = 50
MOST_COLUMNS = 100  # after expansion, and counted once for each class after the first
MOST_CELLS = 3_000_000  # rows × those columns; a fit needs about five copies for a moment
LIGHT_CELLS = 100_000  # a fit this small never waits for a large one
LARGEST_VALUE = 1e24  # its sixth power can still be squared

SHARED_BYTES = 130 * MEGABYTE
KEPT_FOR_SMALL_BYTES = 20 * MEGABYTE  # large tables can't take this part
SMALL_BYTES = MEGABYTE
PICTURE_BYTES = 200_000
BYTES_PER_FILE_BYTE = 3  # set aside before a file is read, and corrected afterwards
JOB_BYTES = 130 * MEGABYTE  # what the one running job may use besides; about what the largest fit needs
BYTES_PER_UNPACKED_BYTE = 2.3  # while a workbook is read


class Refusal(ValueError):
    """Something can't be done as chosen. The message is plain text for a beginner, and may quote the file."""
