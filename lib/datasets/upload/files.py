"""The first stage: an upload or pasted text to a grid."""

from pathlib import PurePath

from lib.datasets.upload import limits
from lib.datasets.upload.delimited import detect_encoding, read_delimited
from lib.datasets.upload.errors import UploadError, quote
from lib.datasets.upload.grid import Grid
from lib.datasets.upload.memory import one_at_a_time
from lib.datasets.upload.workbook import read_sheet, sheet_names

EXTENSIONS = (".csv", ".tsv", ".txt", ".data", ".xlsx")


def list_sheets(data: bytes, file_name: str) -> list[str]:
    """A workbook's sheets, hidden ones last. Text files have none."""
    limits.check_file_size(len(data))
    if not _is_workbook(file_name):
        return []
    with one_at_a_time(_is_light(data)):
        return sheet_names(data)


def read_file(data: bytes, file_name: str, sheet: str | None = None) -> Grid:
    """Read delimited text, or a workbook's sheet (by default the first that is listed)."""
    limits.check_file_size(len(data))
    with one_at_a_time(_is_light(data)):
        return read_sheet(data, sheet) if _is_workbook(file_name) else read_delimited(data, detect_encoding(data))


def read_pasted(text: str) -> Grid:
    data = text.encode(errors="replace")
    limits.check_file_size(len(data))
    with one_at_a_time(_is_light(data)):
        return read_delimited(data, "utf-8-sig")


def _is_light(data: bytes) -> bool:
    """A small workbook may unpack to a large one."""
    return len(data) <= limits.LIGHT_BYTES // (10 if data.startswith(b"PK") else 1)


def _is_workbook(file_name: str) -> bool:
    extension = PurePath(file_name).suffix.lower()
    if extension not in EXTENSIONS:
        raise UploadError(f"{quote(file_name)} is not a supported kind of file. Use one of {', '.join(EXTENSIONS)}.")
    return extension == ".xlsx"
