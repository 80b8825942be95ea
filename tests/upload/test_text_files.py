"""Delimited text as people save it gives the clean file's values, or a message."""

import csv
import io
import random

import pytest

from lib.datasets.upload import UploadError, limits, list_sheets, read_file, read_pasted, read_table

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
    "totals": CLEAN + "Total,37100.5,\n",
}


@pytest.mark.parametrize("text", SPELLINGS.values(), ids=SPELLINGS)
def test_spellings_give_the_clean_values(text):
    assert read_table(read_file(text.encode(), "marks.CSV")).frame.to_dict("list") == VALUES


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
@pytest.mark.parametrize("extra_rows", [0, 5000])
def test_encodings(encoding, extra_rows):
    data = (CLEAN + "1,2,No\n" * extra_rows).encode(encoding)
    assert read_table(read_file(data, "marks.txt")).frame.head(3).to_dict("list") == VALUES


def test_an_accent_far_into_the_file():
    data = ("x,place\n" + "1,home\n" * 40_000 + "2,café\n").encode()
    assert read_table(read_file(data, "a.csv")).frame["place"].iloc[-1] == "café"


def test_rows_keep_their_line_numbers():
    table = read_table(read_pasted('Title\n\nx,remark\n1,"two\nlines"\n\n2,short\n'))
    assert table.header_row == 3
    assert table.frame["remark"].to_dict() == {4: "two\nlines", 7: "short"}
    assert "starts in row 3" in table.notes[0]


def test_text_files_have_no_sheets():
    assert list_sheets(CLEAN.encode(), "marks.csv") == []


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "no data"),
        (b" \n,,\n", "no data"),
        (b"x,y\n", "no rows of data"),
        (b'x,y\n1,a\n2,"b\n3,c\n', "Line 3 has a quotation mark"),
        (b"x,y\n1,0\n2,5,1\n3,1\n", "Line 3 has 3 cells but the header has 2"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)), "not readable text"),
        (b"x,y\n1,some text\n2,more\0text\n" + b"3,more text\n" * 20, "not readable text"),
    ],
    ids=["empty", "blank", "header only", "open quote", "long row", "picture", "zero byte"],
)
def test_messages_name_the_cause(data, message):
    with pytest.raises(UploadError, match=message):
        read_table(read_file(data, "a.csv"))


def test_other_extensions_are_refused():
    with pytest.raises(UploadError, match=r"old\.xls.*not a supported"):
        read_file(b"x", "old.xls")


def test_file_size_limit():
    with pytest.raises(UploadError, match="20 MB"):
        read_file(bytes(limits.MAX_FILE_BYTES + 1), "a.csv")


def test_row_limit_is_exact():
    text = "x,y\n" + "1,0\n" * limits.MAX_ROWS
    assert len(read_table(read_pasted(text)).frame) == 250_000
    with pytest.raises(UploadError, match="250,000 rows"):
        read_table(read_pasted(text + "1,0\n"))


def test_column_limit_is_exact():
    row = ",".join(["1"] * limits.MAX_COLUMNS)
    assert read_table(read_pasted(f"{row}\n{row}\n")).frame.shape == (2, 500)
    with pytest.raises(UploadError, match="500 columns"):
        read_pasted(f"{row},1\n{row},1\n")


def test_one_wide_row_cannot_inflate_a_long_table():
    with pytest.raises(UploadError, match="cells, counting empty ones"):
        read_pasted("1,0\n" * 30_000 + "1," * 499 + "1\n")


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
    assert read_table(read_file(data, "a.csv")).frame.to_dict("list") == values
