"""Delimited text as people save it gives the clean file's values, or a message."""

import csv
import io
import random

import pandas as pd
import pytest

from lib.your_data import limits
from lib.your_data.limits import Refusal
from tests.your_data.tables import cells, read

CLEAN = "größe,income,passed\n1.5,1200.5,Yes\n-2.25,35000,No\n3,900,Yes\n"
VALUES = {"größe": [1.5, -2.25, 3], "income": [1200.5, 35000, 900], "passed": ["Yes", "No", "Yes"]}
EUROPEAN = CLEAN.replace(",", ";").replace(".", ",")
SPELLINGS = {
    "clean": CLEAN,
    "tabs": CLEAN.replace(",", "\t"),
    "bars": CLEAN.replace(",", "|"),
    "aligned with spaces": CLEAN.replace(",", "   "),
    "decimal commas": EUROPEAN,
    "thousands points": EUROPEAN.replace("1200", "1.200").replace("35000", "35.000"),
    "thousands spaces": EUROPEAN.replace("1200", "1\u00a0200").replace("35000", "35 000"),
    "thousands commas": CLEAN.replace("1200.5", '"1,200.5"').replace("35000", '"35,000"'),
    "full-width digits": CLEAN.replace("900", "９００"),
    "currency": CLEAN.replace("1200.5", '"$1,200.50"').replace("900", "$900"),
    "typographic minus": CLEAN.replace("-", "−"),
    "negative in brackets": CLEAN.replace("-2.25", "(2.25)"),
    "windows line ends": CLEAN.replace("\n", "\r\n"),
    "old mac line ends": CLEAN.replace("\n", "\r"),
    "title": "Results, spring term\n\n" + CLEAN,
    "export details": "Exported,2024-01-05,by Ana\nRows,3\n\n" + CLEAN,
    "group names": "Measured,,Result\n" + CLEAN,
    "separator line": "sep=;\n" + EUROPEAN,
    "code fence": f"```csv\n{CLEAN}```\n",
    "empty rows": CLEAN.replace("No\n", "No\n\n,,\n  \n"),
    "empty columns": "".join(f",{line},\n" for line in CLEAN.splitlines()),
    "stray spaces": CLEAN.replace(",", " , ").replace("No", '"No" '),
    "comments": "# Marks, spring, room 4\n" + CLEAN.replace("No\n", "No\n# paused, 3, minutes\n"),
    "commented header": "# " + CLEAN.replace(",", " "),
    "units": CLEAN.replace("passed\n", "passed\ncm,EUR,-\n"),
    "joined files": CLEAN.replace("No\n", "No\ngröße,income,passed\n"),
    "footnote": CLEAN + "\nSource: the school office\n",
    "title directly above": "Results; spring, room 4\n" + CLEAN,
    "decimal commas between spaces": EUROPEAN.replace(";", "  "),
    "copied amounts": EUROPEAN.replace(";", "\t").replace("1200,5", "1.200,50 €").replace("00\t", "00,00 €\t"),
    "out of": CLEAN.replace("1.5,", "1.5 / 10,").replace("3,", "3/10,"),
    "totals": CLEAN + "Total,37100.5,\n",
}


@pytest.mark.parametrize("text", SPELLINGS.values(), ids=SPELLINGS)
def test_spellings_give_the_clean_values(text):
    assert cells(read(text.encode())) == VALUES


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
@pytest.mark.parametrize("extra_rows", [0, 5000])
def test_encodings(encoding, extra_rows):
    data = (CLEAN + "1,2,No\n" * extra_rows).encode(encoding)
    assert {name: column[:3] for name, column in cells(read(data)).items()} == VALUES


@pytest.mark.parametrize(("word", "encoding"), [("wzrost ciała", "cp1250"), ("größe", "mac-roman"), ("年齢", "cp932")])
def test_the_encoding_can_be_corrected(word, encoding):
    data = CLEAN.replace("größe", word).encode(encoding)
    assert not read(data).reading.encoding.startswith("utf")
    assert next(iter(read(data, encoding=encoding).columns)) == word


def test_the_separator_can_be_corrected():
    assert cells(read("a|b;c\n1|2;3\n4|5;6\n", separator="|"))["a"] == [1, 4]


@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize("cell", ["a|b|c|", "it is 'good' work", "x;y;z", "one, two, three", '"Good" work'])
def test_another_separator_inside_every_cell_does_not_split_it(separator, cell):
    written = f'"{cell}"' if separator in cell else cell
    rows = [["hours of work", "remark", "passed"], *([str(row % 4), written, "Yes"] for row in range(30))]
    table = read("".join(separator.join(row) + "\n" for row in rows))
    assert list(table.columns) == rows[0] and cells(table)["remark"] == [cell.replace('"', "")] * 30


def test_marks_out_of_different_totals_are_not_read_as_numbers():
    assert cells(read("mark,y\n3 / 5,a\n3 / 10,b\n4 / 5,a\n"))["mark"] == ["3 / 5", "3 / 10", "4 / 5"]


@pytest.mark.parametrize(
    ("start", "kind"),
    [
        (b"\xef\xbb\xbf<!DOCTYPE html>\n<td>1,2</td>\n<td>3,4</td>", "web page"),
        (b'[\n  {"x": 1, "y": 0},\n  {"x": 2, "y": 1}\n]', "JSON"),
        (b'{"x": 1, "y": 0}\n{"x": 2, "y": 1}', "JSON"),
        (b"$FL2@(#) IBM SPSS", "SPSS"),
        (b"%PDF-1.7", "PDF"),
    ],
)
def test_another_kind_of_file_is_named(start, kind):
    with pytest.raises(Refusal, match=kind):
        read(start)


@pytest.mark.parametrize("version", [114, 118])
def test_a_stata_file_is_named(version):
    pd.DataFrame({"x": [1, 2]}).to_stata(file := io.BytesIO(), version=version)
    with pytest.raises(Refusal, match="Stata"):
        read(file.getvalue())


def test_an_accent_far_into_the_file():
    assert cells(read("x,place\n" + "1,home\n" * 40_000 + "2,café\n"))["place"][-1] == "café"


def test_very_long_rows_keep_their_separator():
    rows = [[f"Q{n}" for n in range(300)], ['"Do you agree; really, or not, on the whole?"'] * 300, ["1"] * 300]
    table = read("".join(",".join(row) + "\n" for row in [*rows, ["0"] * 300]))
    assert cells(table)["Q299"] == [1, 0]


def test_rows_are_numbered_as_in_a_spreadsheet():
    table = read('Title\n\nx,remark\n1,"two\nlines"\n\n2,short\n')
    assert (table.reading.header_row, table.row_numbers.tolist()) == (3, [4, 6])


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "no data"),
        (b" \n,,\n", "no data"),
        (b"x,y\n", "no rows of data"),
        (b"x\n1\n2\n", "Only one column"),
        (b'x,y\n1,a\n2,"b\n3,c\n', "Row 3 has a quotation mark"),
        (b"x,y\n1,0\n2,5,1\n3,1\n", "Row 3 has 3 cells but the header has 2"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)), "not readable text"),
        (b"x,y\n1,some text\n2,more\0text\n" + b"3,more text\n" * 20, "not readable text"),
    ],
    ids=["empty", "blank", "header only", "one column", "open quote", "long row", "picture", "zero byte"],
)
def test_messages_name_the_cause(data, message):
    with pytest.raises(Refusal, match=message):
        read(data)


def test_file_size_limit():
    with pytest.raises(Refusal, match="20 MB"):
        read(bytes(limits.FILE_BYTES + 1))


def test_row_limit_is_exact():
    text = "x,y\n" + "1,0\n" * limits.ROWS
    assert len(read(text).row_numbers) == 250_000
    with pytest.raises(Refusal, match="250,000 rows"):
        read(text + "1,0\n")


def test_column_limit_is_exact():
    row = ",".join(["1"] * limits.COLUMNS)
    assert len(read(f"{row}\n{row}\n").columns) == 500
    with pytest.raises(Refusal, match="500 columns"):
        read(f"{row},1\n{row},1\n")


def test_one_wide_row_cannot_inflate_a_long_table():
    with pytest.raises(Refusal, match="cells, counting empty ones"):
        read("1,0\n" * 30_000 + "1," * 499 + "1\n")


@pytest.mark.parametrize("seed", range(40))
def test_random_tables_survive_any_dialect(seed):
    rng = random.Random(seed)
    delimiter, mark = rng.choice([(",", "."), (";", "."), (";", ","), ("\t", "."), ("\t", ",")])
    count = rng.randint(3, 30)
    values = {
        "first value": [round(rng.uniform(-1e4, 1e4), 2) for _ in range(count)],
        "label": rng.choices(["None", "a, b", 'say "hi"', "x;y", "größe"], k=count),
        "count": [rng.randrange(100) for _ in range(count)],
    }
    text = io.StringIO()
    writer = csv.writer(text, delimiter=delimiter, quoting=rng.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]))
    writer.writerow(values)
    writer.writerows([str(cell).replace(".", mark) for cell in row] for row in zip(*values.values(), strict=True))
    data = text.getvalue().encode(rng.choice(["utf-8", "utf-8-sig", "utf-16"]))
    assert cells(read(data)) == values
