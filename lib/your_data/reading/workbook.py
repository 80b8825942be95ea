"""One sheet of an .xlsx, .xls or .ods workbook to text. It runs in a child process, so it imports little."""

import csv
import io
import zipfile
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, CellError, SheetTypeEnum, SheetVisibleEnum

from lib.your_data import limits
from lib.your_data.limits import Refusal
from lib.your_data.names import quote

ZIP, OLD_OFFICE = b"PK\3\4", b"\xd0\xcf\x11\xe0"
TRIM = "Delete any stray cells far from the table, or save the sheet that you need as CSV."
DAMAGED = "This file cannot be opened as a workbook. It may be damaged or have a password. Save it as .xlsx or CSV."
TOO_LARGE = f"Unpacked, this workbook is larger than {limits.UNPACKED_BYTES // limits.MEGABYTE} MB. {TRIM}"


def is_workbook(content: bytes) -> bool:
    return content.startswith((ZIP, OLD_OFFICE))


def sheet_names(content: bytes) -> list[str]:
    with _opened(content) as book:
        return [sheet.name for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]


def sheet_as_text(content: bytes, name: str) -> tuple[str, bytes]:
    """The sheet's name, and a tab-separated line for each of its rows. No name asks for the sheet with the data."""
    with _opened(content) as book:
        sheet = book.get_sheet_by_name(name or _likeliest(book), load_merged_cells=False)
    rows, columns = (last + 1 for last in sheet.end or (0, 0))
    if rows > limits.ROWS + limits.ROWS_ABOVE_DATA or columns > limits.COLUMNS or rows * columns > limits.SHEET_CELLS:
        raise Refusal(
            f"The sheet {quote(sheet.name)} reaches row {rows:,} and column {columns:,}. A sheet may have "
            f"{limits.ROWS:,} rows, {limits.COLUMNS} columns and {limits.SHEET_CELLS:,} cells in all. {TRIM}"
        )
    text = io.TextIOWrapper(written := io.BytesIO(), "utf-8", newline="")
    writer = csv.writer(text, delimiter="\t")
    for row in sheet.iter_rows(preserve_errors=True) if sheet.start else ():
        writer.writerow([""] * (columns - len(row)) + [*map(_cell_text, row)])  # from column A, as others count
        if written.tell() > limits.UNPACKED_BYTES:
            raise Refusal(TOO_LARGE)
    text.flush()
    return sheet.name, written.getvalue()


@contextmanager
def _opened(content: bytes) -> Iterator[CalamineWorkbook]:
    try:
        parts = zipfile.ZipFile(io.BytesIO(content)).infolist() if content.startswith(ZIP) else []
        if sum(part.file_size for part in parts) > limits.UNPACKED_BYTES:
            raise Refusal(TOO_LARGE)
        with CalamineWorkbook.from_filelike(io.BytesIO(content)) as book:
            yield book
    except (CalamineError, zipfile.BadZipFile) as error:
        raise Refusal(f"A sheet has too many cells. {TRIM}" if "limit exceeded" in str(error) else DAMAGED) from None


def _likeliest(book: CalamineWorkbook) -> str:
    """The first visible sheet with at least half as much data as the fullest."""
    sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    names = [sheet.name for sheet in [sheet for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible] or sheets]
    if not names:
        raise Refusal("The workbook has no sheet with cells. Choose another file.")
    amounts = [_amount_of_data(book.get_sheet_by_name(name)) if len(names) > 1 else 0 for name in names]
    return next(name for name, amount in zip(names, amounts, strict=True) if 2 * amount >= max(amounts))


def _amount_of_data(sheet: CalamineSheet) -> int:
    """Cases are numbers and labels that recur, where a description says each thing once."""
    cells = Counter(chain.from_iterable(sheet.to_python(nrows=200)))
    return sum(count for cell, count in cells.items() if cell != "" and (count > 1 or not isinstance(cell, str)))


def _cell_text(value: object) -> str:
    if isinstance(value, float):
        text = repr(value).removesuffix(".0")
        # A fourth decimal keeps a stored 1.234 apart from typed text, which could also mean 1234.
        return text + "0" if text[-4:-3] == "." and "e" not in text else text
    return value.value if isinstance(value, CellError) else " ".join(str(value).splitlines())
