"""How large a file, a model and everyone's data together may be."""

MEGABYTE = 1024 * 1024

FILE_BYTES = 20 * MEGABYTE
ROWS = 250_000
ROWS_ABOVE_DATA = 50
COLUMNS = 500
CELLS = FILE_BYTES // 2  # a full table can't exceed this, but a ragged one can once its rows are padded
LINES = 1_048_576  # spreadsheets can export empty lines all the way down to their last row
LINE_CHARACTERS = 1_000_000
SNIFFED_CHARACTERS = 5_000  # of a line, to guess the separator from
UNPACKED_BYTES = 80 * MEGABYTE
SHEET_CELLS = 2_000_000

CLASSES = 8
LEVELS = 50
WEIGHTS = 100
FIT_CELLS = 3_000_000  # rows × weights; a fit needs about five copies for a moment
VALUE = 1e24  # its sixth power can still be squared

ALL_FILES_BYTES = 160 * MEGABYTE
LARGE_FILES_BYTES = 100 * MEGABYTE  # the rest is kept for small files
RESULTS_BYTES = 120 * MEGABYTE

# Work up to these sizes is done in the server's own process, in about the time that starting another would take.
SMALL_BYTES = 3 * MEGABYTE
SMALL_CELLS = 1_000_000


class Refusal(ValueError):
    """Something can't be done. The message is plain text for a beginner, and may quote the file."""


class Interruption(Refusal):
    """The work was cut short through no fault of the data, so another try may succeed."""


def check_shape(rows: int, columns: int) -> None:
    if rows > ROWS:
        raise Refusal(f"The table has more than {ROWS:,} rows. Keep a sample of them.")
    if columns > COLUMNS:
        raise Refusal(f"The table has more than {COLUMNS} columns. Keep only those you need.")
    if rows * columns > CELLS:
        raise Refusal(f"The table has more than {CELLS:,} cells, counting empty ones. Keep fewer columns.")
