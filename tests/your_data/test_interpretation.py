"""The header, the decimal mark, labels and missing values."""

import pytest

from lib.your_data.limits import Refusal
from lib.your_data.reading.columns import REASONS
from tests.your_data.tables import cells, read


def read_column(texts, answers=None):
    table = read("id;x\n" + "".join(f"{number};{cell}\n" for number, cell in enumerate(texts)), answers)
    return table.columns["x"], cells(table)["x"]


@pytest.mark.parametrize(
    ("text", "header_row", "rows"),
    [
        ("1.5,a\n2.5,b\n3.5,b\n", None, 3),
        ("?,1,a\n2,3,b\n4,5,b\n", None, 3),
        ("NA,rare\n2,b\n4,b\n", None, 3),
        ("low,1,2\n2,3,4\n4,5,6\n", None, 3),
        ("0,1\n1,1\n1,0\n", None, 3),
        ("red,yes\nblue,no\nred,no\nblue,yes\n", None, 4),
        ("A title\n1,2\n3,4\n5,6\n", None, 3),
        ("colour,liked\nred,yes\nblue,no\nred,no\n", 1, 3),
        ("outcome,default\n1,default\n2,paid\n3,paid\n", 1, 3),
        ("country,2019,2020\nPeru,5,6\nChad,7,8\n", 1, 2),
        ("0,1,target\n0.5,0.7,1\n0.2,0.1,0\n", 1, 2),
        (",x\n0,5\n1,6\n", 1, 2),
        ("height,weight\ncm,kg\n170,60\n180,70\n", 1, 2),
        ("Source,lab\nRows,2\n\nx,y\n1,0\n2,1\n", 4, 2),
    ],
)
def test_header_row(text, header_row, rows):
    table = read(text)
    assert (table.reading.header_row or None, len(table.row_numbers)) == (header_row, rows)


def test_the_header_row_and_the_cases_can_be_corrected():
    text = "10,20\n\n1,2\n3,4\n5,6\n"
    assert cells(read(text, header_row=1, not_cases=(range(4, 5),))) == {"10": [1, 5], "20": [2, 6]}
    assert cells(read(text, header_row=0))["Column 2"] == [20, 2, 4, 6]
    with pytest.raises(Refusal, match="Row 2 is empty"):
        read(text, header_row=2)


def test_names_are_unique_and_never_empty():
    assert list(read("x,x,,x (2)\n1,2,3,4\n5,6,7,8\n").columns) == ["x", "x (3)", "Column 3", "x (2)"]


def test_two_rows_of_names_complete_each_other():
    table = read("No,Marks,,,Stays\n,Maths,Art,Music,Response\n7,1,3,2,No\n3,2,1,5,Yes\n9,3,4,1,No\n1,4,2,2,Yes\n")
    assert list(table.columns) == ["No", "Maths", "Art", "Music", "Stays"]


def test_short_lines_and_empty_columns():
    assert cells(read("x,unused,y\n1,,0\n2\n3,,1\n")) == {"x": [1, 2, 3], "y": [0, None, 1]}


def test_the_first_and_last_rows_are_kept_for_showing():
    table = read("x,y\n" + "".join(f"{row},{row % 2}\n" for row in range(30)) + "The end,\n")
    assert list(table.ends) == [2, 3, 4, 5, 6, 29, 30, 31, 32]
    assert (table.ends[32], table.not_cases.tolist()) == (["The end", ""], [32])


@pytest.mark.parametrize(
    ("cell", "mark", "value"),
    [("1,234", ",", 1.234), ("1,234", ".", 1234), ("1.234", ",", 1234), ("1.234", ".", 1.234)],
)
def test_an_ambiguous_number_blocks_only_its_column(cell, mark, value):
    text = f"x;y\n{cell};0\n12;1\n"
    assert read(text).question("y") is None
    assert f"Row 2 has “{cell}”" in read(text).question("y", ("x",)).text
    assert cells(read(text, {("mark",): mark}))["x"] == [value, 12]


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("x,y\n1.234,0\n2.345,1\n", 1.234),
        ("x;y\n1,234;0\n0,345;1\n", 1.234),
        ("x;y\n1.234;0,5\n2.345;1\n", 1234),
        ("x;y\n1.234;0,5\n2.5;1\n", 1.234),
        ('x,y\n"1,234",0.5\n"2,345",1\n', 1234),
    ],
)
def test_other_cells_settle_the_decimal_mark(text, value):
    assert (read(text).question("x"), cells(read(text))["x"][0]) == (None, value)


@pytest.mark.parametrize("other", ["01.2024", "11.2024", "2024.03", "9.30", "24.12", "3.1", "1"])
def test_dates_and_times_do_not_settle_the_decimal_mark(other):
    assert read(f"when\tx\n{other}\t2.085\n{other}\t900\n").question("x").topic == ("mark",)


def test_a_quoted_comma_number_alone_is_ambiguous():
    assert read('x,y\n"1,234",0\n"2,345",1\n').question("x").topic == ("mark",)


def test_every_missing_number_has_a_reason():
    column, values = read_column(["1.5", "?", "2", "", "spilt", "4", "inf", "5", "null", ".b"])
    assert [value for value in values if value] == [1.5, 2, 4, 5]
    assert [column.missing(reason).sum() for reason in REASONS] == [1, 3, 2]
    assert column.missing_texts == ["?", "null", ".b"]


@pytest.mark.parametrize(
    ("texts", "levels"),
    [
        (["None", "Mild", "Severe"], ["Mild", "None", "Severe"]),
        (["null", "alternative"], ["alternative", "null"]),
        (["NA", "EU", "APAC"], ["APAC", "EU", "NA"]),
        (["NA", "MALE", "FEMALE"], ["FEMALE", "MALE"]),
        (["?", "a", "#N/A", "Nan"], ["a", "Nan"]),
        (["yes", "Yes", "YES", "Yes", "No"], ["No", "Yes"]),
        (["AA", "Aa", "aa"], ["AA", "Aa", "aa"]),
    ],
)
def test_levels(texts, levels):
    assert read_column(texts)[0].levels == levels


def test_verbatim_keeps_markers_and_capitals():
    texts = ["Ab", "ab", "?", "AB"]
    assert read_column(texts, {("kind", "x"): "verbatim"})[1] == texts


def test_the_kind_can_be_corrected():
    column, ranks = read_column(["10", "2", "2.0", "1"], {("kind", "x"): "category"})
    assert (column.levels, ranks) == (["1", "2", "10"], ["10", "2", "2", "1"])
    assert read_column(["a", "b", "3"], {("kind", "x"): "number"})[1] == [None, None, 3]


def test_which_values_are_missing_can_be_corrected():
    assert read_column(["0", "5.5", "0.0", "7"], {("cell", "x", "0"): "missing"})[1] == [None, 5.5, None, 7]
    answers = {("cell", "x", "?"): "real", ("cell", "x", "Other"): "missing"}
    assert read_column(["?", "a", "Other", "other"], answers)[1] == ["?", "a", None, None]
