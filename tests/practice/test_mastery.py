"""Learned, due and mastered; what is stored; and homework."""

import csv
import io
from datetime import UTC, timedelta, timezone

import pytest
from msgspec.structs import replace as changed

from lib.browser.log import Event, Log
from lib.cards.result import Outcome
from lib.lesson_kit.problems import Asked, Blank, Method, step_to_mark
from lib.marking import gradebook, hand_in, practice
from lib.practice import catalogue, mastery, sitting
from lib.practice.homework import Homework
from lib.practice.mastery import Level, Standing
from tests.teaching.learners import handed_in, tap

SKILL, DAY = catalogue.every_skill()["probability"], 86_400_000
# As the first release stored it. Never change this.
STORED = (
    '{"key":"5f2a90c1","skill":"probability","form":0,"seed":"5f2a90c1","title":"A title","question":"How likely?",'
    '"blanks":[[0.731,0.006,"",""]],"wrong":[["stopped at the odds",[2.718],""]]}'
)


def standing(log):
    return mastery.standings(mastery.tries(log)).get(SKILL.key, Standing())


def practise(log, tries, in_review=False):
    """One letter a problem: right, wrong, hinted, shown or left."""
    for letter in tries:
        step = step_to_mark(sitting.ask(log, [SKILL], {SKILL.key: standing(log)}, in_review))
        if letter in "hs":
            tap(log, step, "hint" if letter == "h" else "show", "1")
        if letter != "l":
            tap(log, step, "answer", step.wrong_answers[0] if letter == "w" else step.solution)
    return log


@pytest.mark.parametrize(
    ("tries", "level", "streak"),
    [
        ("ll", Level.NEW, 0),
        ("rr", Level.BEGUN, 2),
        ("rrwr", Level.BEGUN, 1),
        ("rrh", Level.BEGUN, 0),
        ("rrs", Level.BEGUN, 0),
        ("wrlrr", Level.LEARNED, 3),
        ("rrrww", Level.LEARNED, 0),
        ("rrrrrrr", Level.LEARNED, 7),
    ],
)
def test_three_in_a_row_without_help_is_learned_for_good(tries, level, streak):
    assert standing(practise(Log(), tries))[:2] == (level, streak)


@pytest.mark.parametrize(("review", "level"), [("r", Level.MASTERED), ("w", Level.LEARNED), ("h", Level.LEARNED)])
def test_a_review_on_a_later_day_masters_it_and_a_miss_makes_it_due_tomorrow(review, level):
    log = practise(Log(), "rrr")
    assert not standing(log)._replace(tested=log.clock + DAY).is_due(UTC)
    log = Log(changed(event, at=event.at - DAY) for event in log)
    assert standing(log).is_due(UTC)
    after = standing(practise(log, review, in_review=True))
    assert after.level == standing(practise(log, "ww")).level == level and after.tested > log.clock - DAY / 2


def test_a_day_ends_at_the_learners_own_midnight(monkeypatch):
    monkeypatch.setattr(mastery, "now", lambda: 100 * DAY + DAY // 24)
    learned = Standing(Level.LEARNED, tested=100 * DAY - DAY // 24)
    assert learned.is_due(UTC) and not learned.is_due(timezone(timedelta(hours=-5)))


def test_a_second_answer_changes_nothing_and_the_forms_take_turns():
    log = practise(Log(), "rlrl")
    assert [one.asked.form for one in mastery.tries(log)] == [0, 1]
    step = step_to_mark(sitting.ask(log, [SKILL], {}))
    assert tap(log, step, "answer", "many").outcome == Outcome.SEEN
    tap(log, step, "answer", "77")
    assert tap(log, step, "answer", step.solution).outcome == Outcome.WRONG


def test_problems_that_were_only_opened_do_not_pile_up():
    assert len(practise(Log(), "r" + "l" * 30)) == 2 + sitting.MOST_UNANSWERED + 1


@pytest.mark.parametrize(("given", "right", "method"), [("0.73", True, ""), ("2.72", False, "stopped at the odds")])
def test_stored_work_is_marked_as_it_was_asked_whatever_the_skill_does_now(given, right, method):
    about = "problem/5f2a90c1"
    log = Log([Event("asked", about, STORED, 1), Event("answer", about, given, 2, "tap"), Event("asked", "x", "{", 3)])
    (one,) = mastery.tries(log)
    assert (one.right, one.method) == (right, method)
    step = catalogue.step_to_show(one.asked)
    assert step.wording.prose == "How likely?" and not step.deck.words(step.card, "why")


@pytest.mark.parametrize(
    ("given", "right", "slip"), [("3; 1/2", True, ""), ("0.5;3", False, "0"), ("3;4", False, ""), ("3;", None, "")]
)
def test_several_numbers_must_all_be_right(given, right, slip):
    blanks, swapped = (Blank(3, label="Hits"), Blank(0.5, 0.01, label="Share")), Method("swapped them", (0.5, 3))
    verdict = step_to_mark(Asked("k", "s", 0, "", "", "", blanks, wrong=(swapped,))).judge(given)
    assert (verdict.right, verdict.slip) == (right, slip) if right is not None else verdict is None


def test_homework_gives_a_grid_and_a_gradebook_and_two_browsers_count_once():
    homework = Homework.of([SKILL.key])
    files = {
        "phone": handed_in("=Ada", homework, practise(Log(), "wrrr"), learner_id="ada"),
        "laptop": handed_in("=Ada", homework, practise(Log(), "w"), 5, learner_id="ada"),
        "other": handed_in("<b>Bo", homework, practise(Log(), "ww")),
    }
    works, remarks = gradebook.gather([(name, hand_in.read(file)) for name, file in files.items()], homework)
    rows = list(csv.reader(io.StringIO(practice.gradebook(homework, works)[1].decode("utf-8-sig"))))
    assert [[row[0], *row[2:]] for row in rows[1:]] == [
        ["<b>Bo", "0", "1", "practising"],
        ["'=Ada", "1", "1", "learned"],
    ]
    page = str(practice.marked(homework, works))
    assert len(remarks) == 1 and "3 of 6 problems missed" in page and "<b>Bo" not in page
    assert standing(hand_in.read_log(files["phone"])).level == Level.LEARNED


def test_homework_that_names_an_unknown_skill_is_refused():
    with pytest.raises(ValueError, match="skill"):
        Homework.of([SKILL.key, "juggling"])
