"""The header, the decimal mark, labels and missing values."""

import pytest

from lib.datasets.upload import Missing, UploadError, read_pasted, read_table


def read(text, **corrections):
    return read_table(read_pasted(text), **corrections)


def read_column(cells, **corrections):
    table = read("id;x\n" + "".join(f"{number};{cell}\n" for number, cell in enumerate(cells)), **corrections)
    return table.columns["x"], table.frame["x"]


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
        ("height,weight\ncm,kg\n170,60\n180,70\n", 1, 3),
        ("Source,lab\nRows,2\n\nx,y\n1,0\n2,1\n", 4, 2),
    ],
)
def test_header_row(text, header_row, rows):
    table = read(text)
    assert (table.header_row, len(table.frame)) == (header_row, rows)


def test_header_row_can_be_corrected():
    grid = read_pasted("10,20\n\n1,2\n3,4\n")
    assert grid.preview(2).to_dict("index") == {1: {1: "10", 2: "20"}, 3: {1: "1", 2: "2"}}
    assert read_table(grid, header_row=1).frame.to_dict("list") == {"10": [1, 3], "20": [2, 4]}
    assert read_table(grid, header_row=None).frame["Column 2"].tolist() == [20, 2, 4]
    with pytest.raises(UploadError, match="Row 2 is empty"):
        read_table(grid, header_row=2)


def test_names_are_unique_and_never_empty():
    assert list(read("x,x,,x (2)\n1,2,3,4\n5,6,7,8\n").frame) == ["x", "x (3)", "Column 3", "x (2)"]


def test_short_lines_and_empty_columns_are_reported():
    table = read("x,unused,y\n1,,0\n2\n3,,1\n")
    assert table.columns["y"].missing_counts == {Missing.EMPTY: 1}
    assert "line 3" in table.notes[0]
    assert "“unused”" in table.notes[1]


@pytest.mark.parametrize(
    ("cell", "mark", "value"),
    [("1,234", ",", 1.234), ("1,234", ".", 1234), ("1.234", ",", 1234), ("1.234", ".", 1.234)],
)
def test_an_ambiguous_number_blocks_only_its_column(cell, mark, value):
    text = f"x;y\n{cell};0\n12;1\n"
    table = read(text)
    assert table.select(["y"])["y"].tolist() == [0, 1]
    with pytest.raises(UploadError, match=f"“{cell}” in row 2.*decimal mark"):
        table.select(["x", "y"])
    assert read(text, decimal_mark=mark).select(["x"])["x"].tolist() == [value, 12]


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
    assert read(text).select(["x"])["x"].iloc[0] == value


def test_a_quoted_comma_number_alone_is_ambiguous():
    assert read('x,y\n"1,234",0\n"2,345",1\n').columns["x"].missing_counts == {Missing.AMBIGUOUS: 2}


def test_every_missing_number_has_a_reason():
    column, values = read_column(["1.5", "?", "2", "", "about 3", "4", "inf", "5", "null"])
    assert values.dropna().tolist() == [1.5, 2, 4, 5]
    assert column.missing_counts == {Missing.EMPTY: 1, Missing.MARKER: 2, Missing.UNREADABLE: 2}
    assert column.missing[4] == Missing.UNREADABLE
    assert "“about 3” in row 6 and 1 other cell" in column.notes[0]


@pytest.mark.parametrize(
    ("cells", "levels"),
    [
        (["None", "Mild", "Severe"], ["Mild", "None", "Severe"]),
        (["null", "alternative"], ["alternative", "null"]),
        (["NA", "EU", "APAC"], ["APAC", "EU", "NA"]),
        (["NA", "MALE", "FEMALE"], ["FEMALE", "MALE"]),
        (["?", "a", "#N/A", "Nan"], ["a", "Nan"]),
        (["yes", "Yes", "YES", "Yes", "No"], ["No", "Yes"]),
        (["0", "1", "2", "3+", "3+"], ["0", "1", "2", "3+"]),
    ],
)
def test_levels(cells, levels):
    assert read_column(cells)[1].cat.categories.tolist() == levels


def test_verbatim_keeps_markers_and_capitals():
    cells = ["Aa", "aa", "?", "AA"]
    assert read_column(cells, verbatim={"x"})[1].tolist() == cells


def test_kind_can_be_corrected():
    _, ranks = read_column(["10", "2", "2.0", "1"], kinds={"x": "category"})
    assert ranks.cat.categories.tolist() == ["1", "2", "10"]
    assert ranks.tolist() == ["10", "2", "2", "1"]
    column, _ = read_column(["a", "b", "3"], kinds={"x": "number"})
    assert column.missing_counts == {Missing.UNREADABLE: 2}


def test_repeated_text_is_stored_once():
    grid = read_pasted("x,y\n" + "1.5,a rather long label\n" * 10_000)
    assert 20_000 < grid.nbytes < 120_000
    assert 80_000 < read_table(grid).nbytes < 200_000
