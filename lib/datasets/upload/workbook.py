"""One sheet of an .xlsx workbook to a grid."""

import io
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from xml.etree.ElementTree import ParseError

from python_calamine import CalamineError, CalamineWorkbook, CellError, SheetTypeEnum, SheetVisibleEnum

from lib.datasets.upload.errors import UploadError, quote
from lib.datasets.upload.grid import Grid, build_grid
from lib.datasets.upload.workbook_size import check_sheet_size, check_unpacked_size

# zipfile raises RuntimeError for an encrypted part, and KeyError for an absent one.
DAMAGE = (CalamineError, zipfile.BadZipFile, zlib.error, ParseError, EOFError, KeyError, RuntimeError, ValueError)


def sheet_names(data: bytes) -> list[str]:
    with _open(data) as (_, workbook):
        return _worksheets(workbook)


def read_sheet(data: bytes, name: str | None) -> Grid:
    with _open(data) as (archive, workbook):
        names = _worksheets(workbook)
        name = names[0] if name is None else name
        if name not in names:
            raise UploadError(f"The workbook has no sheet called {quote(name)}. Choose another sheet.")
        check_sheet_size(archive, name)
        sheet = workbook.get_sheet_by_name(name, load_merged_cells=False)
        rows = sheet.iter_rows(preserve_errors=True) if sheet.start else iter(())
        return build_grid(enumerate((list(map(_cell_text, row)) for row in rows), start=1), sheet=name)


@contextmanager
def _open(data: bytes) -> Iterator[tuple[zipfile.ZipFile, CalamineWorkbook]]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            check_unpacked_size(data)
            with CalamineWorkbook.from_filelike(io.BytesIO(data)) as workbook:
                yield archive, workbook
    except UploadError:
        raise
    except DAMAGE as error:
        raise UploadError(
            "This file cannot be opened as a workbook. It may be damaged, protected by a password or in another "
            "format. Save it again as .xlsx or CSV."
        ) from error


def _worksheets(workbook: CalamineWorkbook) -> list[str]:
    sheets = [sheet for sheet in workbook.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    if not sheets:
        raise UploadError("The workbook has no sheet with cells. Choose another file.")
    return [sheet.name for sheet in sorted(sheets, key=lambda sheet: sheet.visible != SheetVisibleEnum.Visible)]


def _cell_text(value: object) -> str:
    if isinstance(value, float):
        text = repr(value).removesuffix(".0")
        # A fourth decimal keeps a stored 1.234 apart from typed text, which could also mean 1234.
        return text + "0" if text[-4:-3] == "." and "e" not in text else text
    return value.value if isinstance(value, CellError) else str(value)
