"""Numbers as people type them, and their marks."""

import math
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lib.browser.log import Event, Log
from lib.cards.result import Outcome, result
from lib.cards.screen import for_learner
from lib.lesson_kit import course
from lib.lesson_kit.cards import Calculate
from lib.lesson_kit.deck import Step
from lib.lesson_kit.typed_numbers import read_number
from tests.teaching.learners import attempt, tap

STEPS = [Step(deck, card) for deck in map(course.deck, course.DECKS) for card in deck.cards.values()]
CALCULATIONS = [step for step in STEPS if isinstance(step.card.challenge, Calculate)]
every_calculation = pytest.mark.parametrize("step", CALCULATIONS, ids=lambda step: step.id)
READINGS = {
    ("", -1.5): [" −1,5 ", "-1 1/2", "–1½", "-(3/2)", "x = -1.5"],
    ("", 0.25): [
        *(".25", ",25", "0, 25", "0,250", "0.25.", "０．２５", "٠٫٢٥", "०.२५", "0.25\u200f", "\u202a0.25\ufe0f"),
        *("p = 0.25", "P(Chinstrap)=.25", "p≈0.25", "1/(1+3) = 0.25", "1/4 =", "=1/4", "about 0.25", "~.25", "25e-2"),
        *("1/(1+3)", "1 ÷ [1 + 3]", "¼", "1:4", "1 in 4", "1 out of 4", "25 %", "25 Per cent", "1 - 75%", "2^-2"),
        *("2⁻²", "0.5**2", "0,5 x 0,5", "0.5 · 0.5", ".5(.5)", "1/(1+e^ln(3))", "exp(-ln 4)", "1/sqrt(16)", "1/√16"),
    ],
    ("", 9): ["3²", "(4−1)×(4−1)", "(3)(3)", "1+2*4", "12-2-1", "36/2/2", "-3^2+18", "9.", "2^3^0+7"],
    ("", 1234.5): ["1,234.5", "1.234,5", "1 234,5", "1\u202f234.5"],
    ("", 1e6): ["1,000,000", "1.000.000"],
    ("mm", 12): ["12 mm", "12MM.", "12 millimetres", "12 millimeters"],
    ("birds", 18): ["18 Birds", "18 bird", "90% * 20", "20 birds × 0.9"],
    ("to 1", 4): ["4", "4 to 1", "4 TO 1", "4:1", "8 : 2", "4/5 : 1/5", "0.8/(1-0.8)", "odds = 4 to 1"],
    ("%", 75): ["75", "75 %", "75 percent", "٧٥٪", "0.75", "3/4", "3/4 %", "300/4", "3:4*100", "3/4*100%", "100%-25%"],
    ("%", 0.5): ["0.5%"],
    ("%", 1): ["1"],
    ("%", 100): ["51/51", "100%"],
}
NO_NUMBERS = [
    *("", "nan", "inf", "two", "<b>x", "1.2.3", "1,2,3", "1 8", "1..2", "(1", "1)", "1+", "0·25", "6/2(3)", "log(2)"),
    *("1e999", "1/0", "9^9^9^9", "(-8)^0.5", "ln(0)", "exp(1000)", "(" * 150 + "1", "1" * 5000, "abs(1)", "1_0"),
    *("2 thousand", "0.2 to 0.3", "1 or 2", "12 mm"),
]
# The right ones include each card's working, from the rounded numbers that it shows.
MARKS = {
    "review/half": (["65/5", "13% ", "0.13"], ["65.5/5", "1300"]),
    "training/formula": (["2 1/5", "2.7 - 5×0.1", "2.194"], ["21/5", "1 1/5"]),
    "training/standardise": (["(53-42)/5.5", "2.03"], ["53/5.5"]),
    "linear_failure/gap": (["(4-1)^2", "8.9"], ["4^2-1"]),
    "softmax/share": (["3/5", "60%"], ["3/2"]),
    "threshold/accuracy": (
        ["216/219", "98.63013698630137", "1-3/219", "100-300/219", "98", "99", "98.5", "0.986", "0.99"],
        ["215/219", "217/219", "98.2", "99.1", "0.982", "216/220", "0.986%"],
    ),
    "sigmoid/odds": (["4 to 1", "4:1"], ["1 to 4", "4:5"]),
    "sigmoid/formula": (["1/(1+3)", "p = 0.25", "1/(1+e^1.1)", "1/(1+2.718^1.1)"], ["1/1+3", "1/(1+e^-1.1)"]),
    "calibration/claim": (["18 Birds", "36/2"], ["17", "18.001"]),
    "threshold/recall": (["75 percent", "51/68"], ["50/68", "75.04"]),
}


@pytest.mark.parametrize(("unit", "number"), READINGS)
def test_numbers_as_people_type_them(unit, number):
    readings = {typed: read_number(typed, unit) for typed in READINGS[unit, number]}
    assert [typed for typed, found in readings.items() if not found or not math.isclose(found.values[0], number)] == []


def test_what_is_no_number_is_not_guessed_at():
    assert [typed for typed in NO_NUMBERS if read_number(typed)] == []


@settings(derandomize=True)
@given(st.text(max_size=60) | st.text("0123456789.,+-*/^()%:e ²½√", max_size=12), st.sampled_from(CALCULATIONS))
def test_anything_typed_gets_a_screen(typed, step):
    tap(log := Log(), step, "answer", typed)
    screen = for_learner(attempt(log, step), step.card.scene)
    assert screen.verdict or screen.explanation


@pytest.mark.parametrize("card", MARKS)
def test_right_is_right_and_wrong_is_wrong(card):
    step, (right, wrong) = course.step(card), MARKS[card]
    assert [typed for typed in right if tap(Log(), step, "answer", typed).outcome != Outcome.RIGHT] == []
    assert [typed for typed in wrong if tap(Log(), step, "answer", typed).outcome != Outcome.TRYING] == []
    assert step.solution not in [step.judge(typed).meaning for typed in wrong], "a class's split would count it right"


@every_calculation
def test_the_answer_is_right_to_any_number_of_digits_and_with_its_unit(step):
    answer = float(step.card.challenge.answer(step.card.facts(step.card.end)))
    fewest = len(step.solution.partition(".")[2])
    for number in (f"{answer:.{places}f}" for places in range(fewest, 18)):
        forms = (number, number.replace(".", ","), f"{number} {step.wording.unit.upper()}.", f"answer = {number}")
        assert all(step.judge(typed).right for typed in (*forms, step.in_words(number)))


@every_calculation
def test_a_count_that_is_out_by_one_is_wrong(step):
    """For every two whole numbers on the card, or among its facts, whose ratio is the answer."""
    facts, scale = step.card.facts(step.card.end), 100 if step.wording.unit == "%" else 1
    answer = step.card.challenge.answer(facts)
    totals = {value for value in facts.values() if isinstance(value, int) and value > 0}
    for total in totals | {scale} | {int(found) for found in re.findall(r"\b[1-9]\d*", step.wording.prose)}:
        if math.isclose(count := round(answer * total / scale), answer * total / scale):
            assert step.judge(f"{count}/{total}").right
            for wrong in (count - 1, count + 1):
                share = scale * wrong / total
                forms = {f"{wrong}/{total}", f"{share:.3g}", f"{share:f}"} - {f"{answer:.3g}"}
                assert not any(step.judge(typed).right for typed in forms)


@pytest.mark.parametrize(
    ("card", "typed", "asked"),
    [
        ("training/formula", "2,194", "Do you mean 2.194 or 2194?"),
        ("boundary/score", "5,000", "Do you mean 5 or 5000?"),
        ("calibration/claim", "18 out of 20", "Do you mean 0.9 or 18?"),
        ("boundary/score", "five", "Type just a number,"),
    ],
)
def test_a_doubtful_answer_is_asked_for_again_at_no_cost(card, typed, asked):
    step, log = course.step(card), Log()
    assert tap(log, step, "answer", typed).tries == 0
    assert for_learner(attempt(log, step), step.card.scene).verdict.lead == asked
    assert tap(log, step, "answer", step.solution).outcome == Outcome.RIGHT


def test_a_doubt_that_changes_no_mark_is_not_raised_and_a_stored_decimal_comma_stays_right():
    step = course.step("training/formula")
    assert tap(Log(), step, "answer", "1,000").outcome == Outcome.TRYING
    assert result(step, [Event("answer", step.id, "2,194", 1, "stored")]).outcome == Outcome.RIGHT


@pytest.mark.parametrize(
    ("card", "typed", "said"),
    [
        ("sigmoid/odds", "4", "4 to 1"),
        ("sigmoid/odds", "4:1", "4:1"),
        ("calibration/claim", "18", "18 birds"),
        ("threshold/recall", "75", "75%"),
        *(("threshold/recall", typed, typed) for typed in ("0.75", "3/4", "75 percent")),
    ],
)
def test_an_answer_is_repeated_with_its_unit_only_where_that_is_true(card, typed, said):
    assert course.step(card).in_words(typed) == said
