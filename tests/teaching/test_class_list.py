"""Marks in a platform's class list, and its ZIP of submissions."""

import csv
import io
import zipfile
from random import Random

import pytest

from lib.browser.typed import alphabetical
from lib.marking.class_list import Marks, fill_in
from lib.marking.submissions import files_in

MOODLE = """First name,Last name,ID number,Email address,Quiz: One (Real)
Zoë,O'Neill,004711,zoe@school.example,-
Ada,Lee,4712,ada@school.example,12.00
Sam,Stone,4713,sam1@school.example,-1.5
Sam,Stone,4714,sam2@school.example,7
Jo Ann,de la Cruz,4715,jo@school.example,=1+1
"""
CANVAS = """Student,ID,Section
    Points Possible,,
"Lee, Ada",4712,Year 12
"O'Neill, Zoë",4711,Year 12
"""


def filled(text, scores, encoding="utf-8"):
    found = fill_in(text.encode(encoding), [Marks("Week 1", "right", 14, scores)])
    separator = ";" if ";" in text else ","
    return found, list(csv.reader(io.StringIO(found.content.decode("utf-8-sig")), delimiter=separator))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("separator", ",;\t")
def test_a_learner_is_found_by_name_email_or_number_and_the_rest_of_the_list_stays(separator, encoding):
    scores = {"zoe o’neill": 9, "ADA@school.example": 0, "4714": 5, "De La Cruz, Jo-Ann": 14}
    found, rows = filled(MOODLE.replace(",", separator), scores, encoding)
    assert [row[-1] for row in rows] == ["Boundary Lab: Week 1 (right, of 14)", "9", "0", "", "5", "14"]
    assert [row[:-1] for row in rows] == [line.split(",") for line in MOODLE.replace("=", "'=").splitlines()]
    assert (found.matched, found.unmatched, found.blank) == (4, [], ["Sam Stone"])


@pytest.mark.parametrize(
    "names",
    [["Sam Stone"], ["Lee"], ["Ada"], ["7"], ["Ada Lee", "Ada Lee (2)"], ["Ada Lee", "4712"], ["Ada Stone"]],
    ids=str,
)
def test_a_doubtful_match_is_named_and_gives_nobody_a_mark(names):
    found, rows = filled(MOODLE, dict.fromkeys(names, 3))
    assert found.unmatched == names and {row[-1] for row in rows[1:]} == {""}


def test_canvas_gets_its_total_and_a_second_filling_replaces_the_first():
    first, _ = filled(CANVAS, {"Ada Lee": 3})
    found, rows = filled(first.content.decode("utf-8-sig"), {"Ada Lee": 4, "Zoe ONeill": 5})
    assert [row[3:] for row in rows] == [
        ["Boundary Lab: Week 1 (right, of 14)"],
        ["14"],
        ["4"],
        ["5"],
    ] and not found.blank


def test_no_order_of_the_rows_gives_a_mark_to_another_learner():
    random = Random(0)
    for _ in range(200):
        people = [(random.choice("ABCD") * 3, random.choice("ABCD") * 3) for _ in range(6)]
        scores = {" ".join(person): place for place, person in enumerate(people[:4])}
        random.shuffle(people)
        _, rows = filled("First,Last\n" + "".join(f"{one},{other}\n" for one, other in people), scores)
        assert all(int(mark) == scores[f"{one} {other}"] for one, other, mark in rows[1:] if mark)


@pytest.mark.parametrize(
    "content", [b"", b"Name\n", b"%PDF\n\x00\xff\n1", b"PK\x03\x04 broken", b"a\n" * 2**20], ids=range(5)
)
def test_what_is_no_class_list_is_refused(content):
    with pytest.raises(ValueError, match="class list"):
        fill_in(content, [Marks("Week 1", "right", 14, {"Ada Lee": 1})])


def zipped(files):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return file.getvalue()


def test_a_zip_gives_its_files_and_anything_else_is_one_file():
    content = zipped(
        {"Ada/": b"", "Ada/a.csv": b"1", "__MACOSX/Ada/._a.csv": b"2", ".DS_Store": b"3", "Zoë/b.csv": b"4"}
    )
    assert files_in("All.ZIP", content) == [("Ada/a.csv", b"1"), ("Zoë/b.csv", b"4")]
    assert files_in("a.xlsx", content) == [("a.xlsx", content)]


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (zipped({}), "no files"),
        (zipped({"a": b"1"})[:-30], "damaged"),
        (zipped({str(number): b"" for number in range(301)}), "300 files"),
        (zipped({"a": bytes(21 * 2**20)}), "20 MB"),
        (bytes(2**20 + 1), "over 1 MB"),
    ],
    ids=range(5),
)
def test_a_zip_past_the_limits_is_refused(content, words):
    with pytest.raises(ValueError, match=words):
        files_in("all.zip", content)


def test_names_with_accents_sort_among_the_others():
    names = ["Ada", "Æsa", "Åsa", "Dan", "Émile", "Eve", "ıda", "Łucja", "Luis", "Øyvind", "Zoë", "李"]
    assert sorted(Random(0).sample(names, len(names)), key=alphabetical) == names
