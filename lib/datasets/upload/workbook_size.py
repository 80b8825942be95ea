"""Measure a workbook before it is loaded.

The workbook library allocates a sheet's whole rectangle, and copies a shared text into every cell that uses it, so a
small file can need gigabytes. The dimensions that a sheet declares are often wrong, so its cells are scanned instead.
"""

import io
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import PurePosixPath
from xml.etree import ElementTree
from zipfile import ZipFile

import pyarrow as pa
import pyarrow.compute as pc

from lib import workload
from lib.datasets.upload import limits
from lib.datasets.upload.errors import UploadError, quote

# Several patterns start with a letter and then look behind it, because a literal start makes a scan much faster.
ADDRESS = re.compile(rb"""r(?<=\sr)\s*=\s*["']([A-Za-z]*\d+)["'][^>]*(?<!/)>""")
CELL_WITHOUT_ADDRESS = re.compile(rb"c(?<=[<:]c)(?! r=)(?=[\s>/])(?![^>]*\sr\s*=)")
ROW_WITHOUT_ADDRESS = re.compile(rb"row(?<=[<:]row)(?=[\s>/])(?![^>]*\sr\s*=)")
SHARED_TEXT = re.compile(rb"<(?:\w+:)?si[\s>/]")
SHARED_TEXT_USE = re.compile(rb"""t\s*=\s*["']s["'][^>]*>\s*<(?:\w+:)?v>(\d+)""")
TOO_LARGE_UNPACKED = (
    f"Unpacked, this workbook is larger than {limits.MAX_UNPACKED_BYTES // limits.MEGABYTE} MB. "
    "Save the sheet you need as CSV, or keep fewer rows."
)


def unpacked_size(data: bytes) -> int:
    with ZipFile(io.BytesIO(data)) as archive:
        return sum(part.file_size for part in archive.infolist())


def check_unpacked_size(data: bytes) -> None:
    if unpacked_size(data) > limits.MAX_UNPACKED_BYTES:
        raise UploadError(TOO_LARGE_UNPACKED)


def check_sheet_size(archive: ZipFile, sheet: str) -> None:
    text_sizes = _shared_text_sizes(archive)
    last_row = last_column = rows_without_address = cells_without_address = text_bytes = 0
    for xml in _whole_rows(archive, _sheet_part(archive, sheet)):
        row, column = _furthest(ADDRESS.findall(xml))
        last_row, last_column = max(last_row, row), max(last_column, column)
        rows_without_address += len(ROW_WITHOUT_ADDRESS.findall(xml))
        if CELL_WITHOUT_ADDRESS.search(xml):
            longest = max(len(CELL_WITHOUT_ADDRESS.findall(cells)) for cells in xml.split(b"row>"))
            cells_without_address = max(cells_without_address, longest)
        _check_extent(sheet, last_row + rows_without_address, last_column + cells_without_address)
        uses = Counter(SHARED_TEXT_USE.findall(xml) if text_sizes else ())
        text_bytes += sum(text_sizes[int(index)] * uses[index] for index in uses if int(index) < len(text_sizes))
        if text_bytes > limits.MAX_UNPACKED_BYTES:
            raise UploadError(TOO_LARGE_UNPACKED)


def _check_extent(sheet: str, rows: int, columns: int) -> None:
    too_long = rows > limits.MAX_ROWS + limits.MAX_ROWS_ABOVE_DATA
    if too_long or columns > limits.MAX_COLUMNS or rows * columns > limits.MAX_SHEET_CELLS:
        raise UploadError(
            f"The sheet {quote(sheet)} reaches at least row {rows:,} and column {columns:,}. A sheet may have "
            f"{limits.MAX_ROWS:,} rows, {limits.MAX_COLUMNS} columns and {limits.MAX_SHEET_CELLS:,} cells in all. "
            "Delete any stray cells far from the table, or keep fewer rows or columns."
        )


def _furthest(addresses: list[bytes]) -> tuple[int, int]:
    """The highest row and column numbers among addresses such as AB12."""
    if not addresses:
        return 0, 0
    cells = pc.ascii_upper(pa.array(addresses, pa.string()))
    rows = pc.ascii_ltrim(cells, "ABCDEFGHIJKLMNOPQRSTUVWXYZ").cast(pa.int64())
    columns = pc.ascii_rtrim(cells, "0123456789").unique().to_pylist()
    letters = max(columns, key=lambda letters: (len(letters), letters))[:4]
    column = sum((ord(letter) - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(letters)))
    return pc.max(rows).as_py(), column


def _whole_rows(archive: ZipFile, part: str) -> Iterator[bytes]:
    """The sheet's XML in pieces that end where a row does."""
    rest = b""
    with archive.open(part) as stream:
        while block := stream.read(limits.MEGABYTE // 2):
            rows, row_end, rest = (rest + block).rpartition(b"row>")
            yield rows + row_end
            workload.give_way()
    yield rest


def _shared_text_sizes(archive: ZipFile) -> list[int]:
    parts = _parts_named(archive, "sharedStrings.xml")
    return [len(item) for part in parts for item in SHARED_TEXT.split(archive.read(part))[1:]]


def _sheet_part(archive: ZipFile, sheet: str) -> str:
    (entry,) = (entry for entry in _elements(archive, "workbook.xml", "sheet") if entry.get("name") == sheet)
    (link_id,) = (value for key, value in entry.items() if key.endswith("}id"))
    (link,) = (link for link in _elements(archive, "workbook.xml.rels", "Relationship") if link.get("Id") == link_id)
    (part,) = _parts_named(archive, link.attrib["Target"].lstrip("/"))
    return part


def _elements(archive: ZipFile, file_name: str, tag: str) -> list[ElementTree.Element]:
    (part,) = _parts_named(archive, file_name)
    return ElementTree.fromstring(archive.read(part)).findall(f".//{{*}}{tag}")


def _parts_named(archive: ZipFile, ending: str) -> list[str]:
    wanted = PurePosixPath(ending.lower()).parts
    return [part for part in archive.namelist() if PurePosixPath(part.lower()).parts[-len(wanted) :] == wanted]
