"""Workbooks: sheets, stored values and size limits."""

import datetime
import io
import re
import zipfile

import openpyxl
import pytest

from lib.datasets.upload import Missing, UploadError, limits, list_sheets, read_file, read_table

SHEET = "xl/worksheets/sheet1.xml"
SMALL = [["x", "y"], [1, 0], [2, 1]]


def workbook(cells=None, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    for address, value in (cells or {}).items():
        book.worksheets[0][address] = value
    stream = io.BytesIO()
    book.save(stream)
    return stream.getvalue()


def rewritten(data, part, change):
    stream = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as new:
        parts = {name: old.read(name) for name in old.namelist()}
        parts[part] = change(parts.get(part, b""))
        for name, content in parts.items():
            new.writestr(name, content)
    return stream.getvalue()


def test_choice_of_sheet():
    data = workbook(Blank=[], Marks=SMALL)
    assert list_sheets(data, "a.xlsx") == ["Blank", "Marks"]
    assert read_table(read_file(data, "a.xlsx", "Marks")).frame.to_dict("list") == {"x": [1, 2], "y": [0, 1]}
    with pytest.raises(UploadError, match="every cell is empty"):
        read_file(data, "a.xlsx")
    with pytest.raises(UploadError, match="no sheet called “Other”"):
        read_file(data, "a.xlsx", "Other")


def test_rows_keep_their_sheet_numbers():
    table = read_table(read_file(workbook({"C3": "Title", "C5": "x", "D5": "y", "C7": 4, "D7": 1}, S=[]), "a.xlsx"))
    assert table.header_row == 5
    assert table.frame.to_dict("index") == {7: {"x": 4, "y": 1}}


def test_stored_values():
    day = datetime.date(2024, 1, 5)
    rows = [["stored", "typed", "flag", "day"], [1.234, "1,234", True, day], ["#DIV/0!", "2,345", False, day]]
    grid = read_file(workbook(S=rows), "a.xlsx")
    table = read_table(grid)
    assert table.columns["stored"].missing_counts == {Missing.MARKER: 1}
    assert table.columns["typed"].missing_counts == {Missing.AMBIGUOUS: 2}
    assert read_table(grid, decimal_mark=",").frame.iloc[0].tolist() == [1.234, 1.234, "True", "2024-01-05"]


@pytest.mark.parametrize("address", ["XFD1048576", "A300000", "SG1", "CV100000"])
def test_a_distant_cell_is_refused_whatever_the_sheet_declares(address):
    data = workbook({address: 1}, Stray=SMALL, Fine=SMALL)
    data = rewritten(data, SHEET, lambda xml: re.sub(rb'dimension ref="[^"]*"', b'dimension ref="A1:B3"', xml))
    with pytest.raises(UploadError, match="stray cells"):
        read_file(data, "a.xlsx")
    assert len(read_table(read_file(data, "a.xlsx", "Fine")).frame) == 2


def test_cells_without_addresses_are_read_and_measured():
    def without_addresses(rows):
        return rewritten(workbook(S=rows), SHEET, lambda xml: re.sub(rb' r="\w+"', b"", xml))

    assert read_table(read_file(without_addresses(SMALL), "a.xlsx")).frame["x"].tolist() == [1, 2]
    with pytest.raises(UploadError, match="column 501"):
        read_file(without_addresses([[1] * 501]), "a.xlsx")


def test_unpacked_size_limit(monkeypatch):
    monkeypatch.setattr(limits, "MAX_UNPACKED_BYTES", 100_000)
    data = rewritten(workbook(S=SMALL), SHEET, lambda xml: xml + b" " * 100_000)
    with pytest.raises(UploadError, match="Unpacked"):
        list_sheets(data, "a.xlsx")


def test_a_shared_text_counts_once_for_each_use(monkeypatch):
    monkeypatch.setattr(limits, "MAX_UNPACKED_BYTES", 100_000)
    data = rewritten(workbook(S=[[0]] * 20), SHEET, lambda xml: xml.replace(b't="n"', b't="s"'))
    data = rewritten(data, "xl/sharedStrings.xml", lambda _: b"<sst><si><t>" + b"a" * 10_000 + b"</t></si></sst>")
    assert list_sheets(data, "a.xlsx") == ["S"]
    with pytest.raises(UploadError, match="Unpacked"):
        read_file(data, "a.xlsx")


@pytest.mark.parametrize("kept_bytes", [0, 100, -30])
def test_a_damaged_workbook(kept_bytes):
    with pytest.raises(UploadError, match="cannot be opened as a workbook"):
        read_file(workbook(S=SMALL)[:kept_bytes], "a.xlsx")
