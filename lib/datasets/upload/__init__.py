"""Read a learner's table in two stages: bytes to a `Grid` of text, then the grid to a typed `Table`."""

from lib.datasets.upload.columns import Column, Kind, Missing
from lib.datasets.upload.errors import UploadError
from lib.datasets.upload.files import EXTENSIONS, list_sheets, read_file, read_pasted
from lib.datasets.upload.grid import Grid
from lib.datasets.upload.numerals import DecimalMark
from lib.datasets.upload.table import Table, read_table
from lib.datasets.upload.workbook_size import unpacked_size

__all__ = [
    "EXTENSIONS",
    "Column",
    "DecimalMark",
    "Grid",
    "Kind",
    "Missing",
    "Table",
    "UploadError",
    "list_sheets",
    "read_file",
    "read_pasted",
    "read_table",
    "unpacked_size",
]
