import csv
import io
from dataclasses import replace
from random import Random

import openpyxl
import pytest

from lib.classroom import hand_in, marking, plans
from lib.classroom.attempt import Attempt
from lib.classroom.record import Record
from lib.classroom.work import Answer
from lib.markup import marking as markup
from tests.classroom.learners import MONDAY, at_random, work_of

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
    assert work.answers == {
        "threshold/raise": Answer("wrong", "down", tries=1),
        "threshold/accuracy": Answer("right in the end", "216", "216/219", 2),
        "threshold/screen": Answer("solved", tries=3, settings="Threshold: 0.12", sentence="A miss is worse."),
    }


def test_a_goal_keeps_the_settings_that_met_it_or_else_the_last_ones():
    (step,), record = PLAN.asking, Record()
    attempt, start = Attempt(*step, record), step.card.scene
    seen = []
    for threshold in (0.4, 0.1, 0.9):
        attempt.move(start, replace(start, threshold=threshold))
        seen.append(work_of("Ada", PLAN, record.entries).at(step))
    solved = Answer("solved", tries=2, settings="Threshold: 0.1")
    assert seen == [Answer("not solved", tries=1, settings="Threshold: 0.4"), solved, solved]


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
@pytest.mark.parametrize("name", ["007", "1/2", AWKWARD])
@pytest.mark.parametrize("plan", ["90", "start,threshold.rates"])
def test_a_file_reads_the_same_after_a_spreadsheet_has_saved_it(plan, name, sentence):
    plan = plans.read(plan)
    work = work_of(name, plan, at_random(plan, Random(name), sentence).entries)
    text = hand_in.write(work).decode("utf-8-sig")
    clean = hand_in.read(hand_in.write(work))
    assert clean.name == work.name and [each[:5] for each in clean.answers.values()] == [
        each[:5] for each in work.answers.values()
    ]
    for separator in ",;":
        cells = [cell for row in csv.reader(io.StringIO(text), delimiter=separator) for cell in row]
        assert not any(cell.startswith(("=", "+", "-", "@")) for cell in cells)
    for saved in (
        saved_as_text(text, ",", ",", "utf-8"),
        saved_as_text(text, ",", ",", "utf-8-sig", csv.QUOTE_ALL),
        saved_as_text(text, ",", ";", "utf-8-sig"),
        saved_as_text(text, ",", "\t", "utf-16"),
        saved_as_text(text, ";", ";", "utf-8-sig"),
        saved_as_workbook(text, ","),
        saved_as_workbook(text, ";"),
    ):
        assert hand_in.read(saved) == clean
    older = hand_in.read(saved_as_text(text, ",", ",", "cp1252"))
    assert older.name == clean.name and all(older.at(step)[:4] == clean.at(step)[:4] for step in plan.challenges)


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"", "isn't a hand-in"),
        (b"%PDF-1.7\n\x00\xff\xfe", "isn't a hand-in"),
        (b"PK\x03\x04 broken", "isn't a hand-in"),
        (b"Lesson,Challenge,Result,Your answer\n", "isn't a hand-in"),
        (VERSION_1.replace("version 1", "version 2").encode(), "newer version"),
        (VERSION_1.replace("Plan,threshold", "Plan,trees").encode(), "doesn't have"),
        (VERSION_1.replace("wrong", "perfect").encode(), "changed so much"),
        (VERSION_1.replace("Title,", "").encode(), "changed so much"),
        (VERSION_1[:100].encode(), "changed so much"),
    ],
    ids=range(9),
)
def test_a_wrong_file_is_refused_with_its_cause(content, words):
    with pytest.raises(ValueError, match=words):
        hand_in.read(content)


def test_duplicates_and_other_plans_are_named_and_namesakes_are_both_kept():
    early = work_of("Sam", PLAN, {"threshold/raise": "up"})
    late = work_of("sam", PLAN, {"threshold/raise": "up", "threshold/cheap": "low"}, 5)
    namesake = work_of("Sam", PLAN, {"threshold/raise": "down"}, 9)
    other = work_of("Ada", plans.read("start"), {})
    files = {"late": late, "early": early, "copy": late, "namesake": namesake, "other": other}
    works, remarks = marking.gather(files.items(), PLAN)
    assert works == [late, replace(namesake, name="Sam (2)")]
    said = dict(remarks)
    assert said.keys() == {"early", "copy", "namesake", "other"}
    assert "copy of late" in said["early"] and "another plan" in said["other"] and "Kept" in said["namesake"]


def test_the_hardest_questions_come_with_their_commonest_slips_and_the_gradebook_adds_up():
    firsts = [("down", "216"), ("down", "216.0"), ("same", "50"), ("up", "98.6"), ("down", "")]
    works = [
        work_of(f"-{place}", PLAN, {"threshold/raise": option, "threshold/accuracy": number})
        for place, (option, number) in enumerate(firsts)
    ]
    prediction, calculation = marking.hardest(PLAN, works)
    assert (prediction.step.name, prediction.missed, prediction.tried) == ("threshold/raise", 4, 5)
    assert [(slip.words, slip.learners) for slip in prediction.slips] == [("Fewer than now", 3), ("The same number", 1)]
    assert prediction.slips[0].reply == prediction.step.deck.words(prediction.step.card, "if down")
    assert [(slip.words, slip.learners, bool(slip.reply)) for slip in calculation.slips] == [
        ("216", 2, True),
        ("50", 1, False),
    ]
    rows = list(csv.DictReader(io.StringIO(marking.gradebook(PLAN, works).decode("utf-8-sig"))))
    assert [(row["Name"], row["Right or solved"], row["Finished"]) for row in rows[2:]] == [
        ("'-2", "0", "1"),
        ("'-3", "2", "2"),
        ("'-4", "0", "1"),
    ]


def test_whatever_a_file_holds_stays_text_on_the_page():
    tag = '"><script>'
    answers = {step.name: Answer("wrong", tag, tag, 1, tag, tag) for step in PLAN.challenges}
    assert "<script" not in markup.report(PLAN, [replace(work_of(tag, PLAN, {}), answers=answers)])
