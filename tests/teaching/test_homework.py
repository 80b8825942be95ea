import csv
import io
import zipfile
from dataclasses import replace
from random import Random

import openpyxl
import psutil
import pytest

from lib.browser.typed import one_line
from lib.cards.result import Outcome, Result, result
from lib.lesson_kit import course
from lib.marking import gradebook, hand_in, report
from lib.markup.elements import as_string
from lib.plans import plans
from tests.teaching.learners import MONDAY, answering, at_random, handed_in, work_of

PLAN = plans.read("threshold")
AWKWARD = '=1+1, "said" Zoë;=2+2; 50% <b>sure</b>'
VERSION_1 = """Boundary Lab hand-in,version 1
Name,“Ada”
Date,2027-03-01 at 16:05:09 (UTC+0100)
Plan,threshold

Card,Title,Result,First answer,Last answer,Tries,Settings reached,Why
threshold/raise,Ask for more certainty,wrong,“Fewer than now” [down],,1,,
threshold/accuracy,"Too low, too high",right in the end,“216”,“216/219”,2,,
threshold/screen,When a miss is serious,solved,,,3,Threshold: 0.12,“A miss is worse.”
"""


def test_the_first_version_of_the_file_stays_readable():
    work = hand_in.read(VERSION_1.encode())
    assert (work.name, work.when, work.plan) == ("Ada", MONDAY, PLAN)
    found = {step.card.key: each[:4] for step, each in work.results.items() if each.finished}
    assert found == {
        "raise": (Outcome.WRONG, "down", "down", 1),
        "accuracy": (Outcome.MENDED, "216", "216/219", 2),
        "screen": (Outcome.SOLVED, "", "", 3),
    }


def saved_as_text(text, opened_with, saved_with, encoding, quoting=csv.QUOTE_MINIMAL):
    rows, file = list(csv.reader(io.StringIO(text), delimiter=opened_with)), io.StringIO()
    width = max(map(len, rows))
    csv.writer(file, delimiter=saved_with, quoting=quoting).writerows(row + [""] * (width - len(row)) for row in rows)
    return file.getvalue().encode(encoding, errors="replace")


def saved_as_workbook(text, opened_with):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in csv.reader(io.StringIO(text), delimiter=opened_with):
        book.active.append([int(cell) if cell.isdecimal() else cell for cell in row])
    book.save(file)
    return file.getvalue()


@pytest.mark.parametrize("sentence", [AWKWARD, "Plain"])
@pytest.mark.parametrize("name", ["007", "1/2", "Zoë 李", one_line(AWKWARD)])
@pytest.mark.parametrize("plan", ["90", "start,threshold.rates"])
def test_a_file_reads_the_same_after_a_spreadsheet_has_saved_it(plan, name, sentence):
    plan = plans.read(plan)
    content = handed_in(name, plan, log := at_random(plan, Random(name), sentence))
    text, clean = content.decode("utf-8-sig"), hand_in.read(content)
    assert clean.name == name and clean.results == {step: result(step, log.about(step.id)) for step in plan.challenges}
    for separator in ",;":
        cells = [cell for row in csv.reader(io.StringIO(text), delimiter=separator) for cell in row]
        assert not any(cell.startswith(("=", "+", "-", "@")) for cell in cells)
    for saved in (
        saved_as_text(text, ",", ",", "utf-8"),
        saved_as_text(text, ",", ",", "utf-8-sig", csv.QUOTE_ALL),
        saved_as_text(text, ",", ";", "utf-8-sig"),
        saved_as_text(text, ",", "\t", "utf-16"),
        saved_as_text(text, ";", ";", "utf-8-sig"),
        *(saved_as_text(text, ",", ",", encoding) for encoding in ("cp1252", "mac_roman", "latin-1", "cp437", "ascii")),
        saved_as_workbook(text, "," if sentence == "Plain" else ";"),
    ):
        assert hand_in.read(saved) == clean


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"", "isn't a hand-in"),
        (b"%PDF-1.7\n\x00\xff\xfe", "isn't a hand-in"),
        (b"PK\x03\x04 broken", "isn't a hand-in"),
        (b"Lesson,Challenge,Result,Your answer\n", "isn't a hand-in"),
        (VERSION_1.replace("version 1", "version 3").encode(), "newer version"),
        (VERSION_1.replace("Plan,threshold", "Plan,trees").encode(), "doesn't have"),
        (VERSION_1.replace("wrong", "perfect").encode(), "changed so much"),
        (VERSION_1.replace("Title,", "").encode(), "changed so much"),
        (VERSION_1[:100].encode(), "changed so much"),
        (handed_in("Ada", PLAN, answering({}))[:-30], "changed so much"),
    ],
    ids=range(10),
)
def test_a_wrong_file_is_refused_with_its_cause(content, words):
    with pytest.raises(ValueError, match=words):
        hand_in.read(content)


@pytest.mark.parametrize(
    "cells", [{"CQ1048576": "x"}, {f"{column}{row}": "x" * 30_000 for column in "ABCDE" for row in (1, 2)}]
)
def test_a_tiny_workbook_that_asks_for_gigabytes_is_refused_outside_the_server(cells):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for place, text in ({"A1": "x"} | cells).items():
        book.active[place] = text
    book.save(file)
    with zipfile.ZipFile(file) as saved, zipfile.ZipFile(swollen := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as out:
        rows = "<row>" + '<c t="s"><v>0</v></c>' * 50 + "</row>"
        for name in saved.namelist():
            out.writestr(
                name, saved.read(name).decode().replace("</sheetData>", rows * 1000 * (len(cells) > 1) + "</sheetData>")
            )
    before = psutil.Process().memory_info().rss
    with pytest.raises(ValueError, match="isn't a hand-in"):
        hand_in.read(swollen.getvalue())
    assert psutil.Process().memory_info().rss - before < 100e6


def test_one_learners_files_count_once_and_namesakes_are_both_kept():
    first, more = {"threshold/raise": "up"}, {"threshold/raise": "up", "threshold/cheap": "low"}
    files = {
        "early": work_of("Smm", PLAN, answering(first | {"threshold/accuracy": "98.6"}), learner_id="sam"),
        "late": work_of("Sam", PLAN, answering(more), 5, "sam"),
        "namesake": work_of("sam", PLAN, answering(first), 9),
        "other": work_of("Ada", plans.read("start"), answering({})),
    }
    works, remarks = gradebook.gather([*files.items(), ("copy", files["late"])], PLAN)
    assert [(work.name, work.finished) for work in works] == [("Sam", 3), ("sam (2)", 1)]
    said = dict(remarks)
    assert said.keys() == {"early", "copy", "namesake", "other"}
    assert "copy of late" in said["early"] and "another plan" in said["other"] and "Kept" in said["namesake"]


def test_without_ids_a_file_is_dropped_only_if_a_later_one_holds_all_of_it():
    better, later = hand_in.read(VERSION_1.encode()), VERSION_1.replace("16:05", "17:05")
    worse = hand_in.read(later.replace("solved,,,3", "answer shown,,,3").encode())
    assert len(gradebook.gather([("a", better), ("b", worse)], PLAN)[0]) == 2
    assert len(gradebook.gather([("a", better), ("b", hand_in.read(later.encode()))], PLAN)[0]) == 1


def test_the_hardest_questions_come_with_their_commonest_slips_and_a_wrong_guess_costs_nothing():
    firsts = [("down", "216"), ("down", "216.0"), ("same", "50"), ("up", "98.6"), ("down", "")]
    works = [
        work_of(f"-{place}", PLAN, answering({"threshold/raise": option, "threshold/accuracy": number}))
        for place, (option, number) in enumerate(firsts)
    ]
    prediction, calculation = gradebook.hardest(PLAN, works)
    assert prediction == (course.step("threshold/raise"), 5, 4, [("down", 3), ("same", 1)])
    assert calculation.commonest == [("216", 2), ("50", 1)]
    assert "That many are right" in as_string(report.report(PLAN, works))
    rows = list(csv.DictReader(io.StringIO(gradebook.gradebook(PLAN, works)[1].decode("utf-8-sig"))))
    assert [(row["Name"], row["Finished"]) for row in rows[2:]] == [("'-2", "1"), ("'-3", "2"), ("'-4", "1")]


def test_whatever_a_file_holds_stays_text_on_the_page():
    tag = '"><script>*$x$[[y]]'
    results = {step: Result(Outcome.WRONG, tag, tag, 1, tag, tag, False) for step in PLAN.challenges}
    page = as_string(report.report(PLAN, [replace(work_of(tag, PLAN, answering({})), results=results)]))
    assert "<script" not in page and "&lt;script&gt;*$x$[[y]]" in page
