"""How large a table may be."""

from lib.datasets.upload.errors import UploadError

MEGABYTE = 1024 * 1024
MAX_FILE_BYTES = 20 * MEGABYTE
MAX_ROWS = 250_000
MAX_COLUMNS = 500
# A full table cannot exceed this in 20 MB, but a ragged one can once its rows are padded.
MAX_CELLS = MAX_FILE_BYTES // 2
MAX_ROWS_ABOVE_DATA = 50
# Spreadsheets can export empty lines all the way down to their last row.
MAX_LINES = 1_048_576
MAX_LINE_CHARACTERS = 1_000_000
MAX_UNPACKED_BYTES = 80 * MEGABYTE
MAX_SHEET_CELLS = 2_000_000
LIGHT_BYTES = MEGABYTE  # a text file this small does not wait for a large one


def check_file_size(size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise UploadError(f"The data is larger than {MAX_FILE_BYTES // MEGABYTE} MB. Keep fewer rows or columns.")


def check_shape(rows: int, columns: int) -> None:
    if rows > MAX_ROWS:
        raise UploadError(f"The table has more than {MAX_ROWS:,} rows. Keep a sample of them.")
    if columns > MAX_COLUMNS:
        raise UploadError(f"The table has more than {MAX_COLUMNS} columns. Keep only those you need.")
    if rows * columns > MAX_CELLS:
        raise UploadError(f"The table has more than {MAX_CELLS:,} cells, counting empty ones. Keep fewer columns.")
