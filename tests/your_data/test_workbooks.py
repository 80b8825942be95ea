"""Workbooks: sheets, stored values and size limits."""

import datetime
import io
import re
import zipfile
from pathlib import Path

import openpyxl
import pytest

from lib.your_data import limits, pipeline, store
from lib.your_data.limits import Refusal
from lib.your_data.reading.workbook import sheet_as_text
from tests.your_data.tables import cells, read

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


def test_the_sheet_with_the_data_comes_first_and_any_can_be_chosen():
    notes = [["Column", "Meaning"], ["x", "Hours"], ["y", "Passed"], ["z", "Not used"]]
    data = workbook(Blank=[], Notes=notes, Marks=SMALL)
    assert pipeline.sheets(store.admit(data)) == ["Blank", "Notes", "Marks"]
    assert (read(data).reading.sheet, cells(read(data))) == ("Marks", {"x": [1, 2], "y": [0, 1]})
    assert list(read(data, sheet="Notes").columns) == ["Column", "Meaning"]
    with pytest.raises(Refusal, match="every cell is empty"):
        read(data, sheet="Blank")


def test_rows_keep_their_sheet_numbers():
    table = read(workbook({"C3": "Two\nlines", "C5": "x", "D5": "y", "C7": 4, "D7": 1}, S=[]))
    assert (table.reading.header_row, table.row_numbers.tolist(), cells(table)) == (5, [7], {"x": [4], "y": [1]})


def test_stored_values():
    day = datetime.date(2024, 1, 5)
    rows = [["stored", "typed", "flag", "day"], [1.234, "1,234", True, day], ["#DIV/0!", "2,345", False, day]]
    data = workbook(S=rows)
    assert read(data).question("flag", ("stored",)) is None
    assert read(data).question("flag", ("typed",)).topic == ("mark",)
    assert list(cells(read(data, {("mark",): ","})).values()) == [
        [1.234, None],
        [1.234, 2.345],
        ["True", "False"],
        ["2024-01-05"] * 2,
    ]


@pytest.mark.parametrize("kind", ["xls", "ods", "xlsx", "csv"])
def test_files_saved_by_libreoffice_in_german(kind):
    table = read((Path(__file__).with_name("saved") / f"noten.{kind}").read_bytes())
    assert table.question("Bestanden", ("Größe", "Einkommen")) is None
    assert {name: cells(table)[name] for name in ("Größe", "Einkommen", "Bestanden")} == {
        "Größe": [1.625, 1.7, 1.815, 1.59, 1.755, 1.68],
        "Einkommen": [900, 2085, 1900, 1250, None, 3100],
        "Bestanden": ["nein", "ja", "nein", "nein", "ja", "ja"],
    }


@pytest.mark.parametrize("address", ["XFD1048576", "Z1000000", "A300000", "SG1", "CV100000"])
def test_a_distant_cell_is_refused_whatever_the_sheet_declares(address):
    data = workbook({address: 1}, Stray=SMALL, Fine=SMALL)
    data = rewritten(data, SHEET, lambda xml: re.sub(rb'dimension ref="[^"]*"', b'dimension ref="A1:B3"', xml))
    with pytest.raises(Refusal, match="stray cells"):
        read(data, sheet="Stray")
    assert len(read(data, sheet="Fine").row_numbers) == 2


def test_unpacked_size_limit(monkeypatch):
    monkeypatch.setattr(limits, "UNPACKED_BYTES", 100_000)
    with pytest.raises(Refusal, match="Unpacked"):
        sheet_as_text(rewritten(workbook(S=SMALL), SHEET, lambda xml: xml + b" " * 100_000), "")


def test_a_shared_text_counts_once_for_each_use(monkeypatch):
    monkeypatch.setattr(limits, "UNPACKED_BYTES", 100_000)
    data = rewritten(workbook(S=[[0]] * 20), SHEET, lambda xml: xml.replace(b't="n"', b't="s"'))
    data = rewritten(data, "xl/sharedStrings.xml", lambda _: b"<sst><si><t>" + b"a" * 10_000 + b"</t></si></sst>")
    with pytest.raises(Refusal, match="Unpacked"):
        sheet_as_text(data, "")


@pytest.mark.parametrize("kept_bytes", [100, -30])
def test_a_damaged_workbook(kept_bytes):
    with pytest.raises(Refusal, match="cannot be opened as a workbook"):
        read(workbook(S=SMALL)[:kept_bytes])
