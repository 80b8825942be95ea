"""What goes on paper, before it is drawn and typeset."""

import json
import re

import pytest

from lib.handouts import selection, sheets
from lib.handouts.order import Order
from lib.lesson_kit import course, glossary
from lib.lesson_kit.controls import Slider
from lib.lesson_kit.scene import controls_of
from lib.lesson_kit.text import without_term_marks
from lib.plans import plans
from tests.handouts.test_pdfs import EVERY_RUN

ON_PAPER = [step for run in EVERY_RUN.runs for step in selection.cards(run)]


def worksheet(plan, draw=lambda *_: "", short=False):
    return sheets.for_learners(sheets.answer_key(Order(plans.read(plan), "https://lab.example", short=short), draw))


def terms_in(content):
    words = json.dumps(content, ensure_ascii=False)
    return {term.names[0] for term in glossary.terms() if re.search(term.pattern, words, re.IGNORECASE)}


def formula_names(content):
    return ["".join(part["text"] for part in name[0]["children"]) for name, _ in content["formulas"]]


@pytest.mark.parametrize("plan", ["45", "90", "180", "threshold", "threshold.rates"])
def test_the_quiz_the_formulas_and_the_glossary_hold_only_what_the_plans_cards_show(plan):
    content = worksheet(plan)
    shown = [
        deck.words(card, heading)
        for deck, card in plans.read(plan).steps
        for heading in ("", "why")
        if not heading or card.challenge
    ]
    assert {name for name, _ in content["terms"]} <= terms_in(shown) and content["terms"]
    assert terms_in([content["quiz"], content["formulas"]]) <= terms_in(shown)


def test_the_ninety_minutes_have_the_formulas_of_their_cards_and_no_others():
    assert formula_names(worksheet("90")) == [
        *("Straight line", "Squared error", "Sigmoid", "Score", "Score of two features", "Boundary", "Accuracy")
    ]


def test_a_deeper_run_brings_its_own_formulas_and_terms():
    core, deeper = worksheet("threshold"), worksheet("threshold.rates")
    assert formula_names(core) == ["Accuracy"]
    assert formula_names(deeper) == ["Accuracy", "Precision", "Recall", "Specificity", "F1"]
    assert dict(deeper["terms"]).keys() - dict(core["terms"]).keys() == {"Precision", "Recall", "Specificity", "F1"}


def test_the_quiz_has_a_claim_from_each_lesson_of_the_plan_and_no_correction():
    short, long = (json.dumps(worksheet(plan)["quiz"]) for plan in ("45", "90"))
    assert "outlier is bad data" in long and "outlier" not in short and "It is good data" not in long


def test_a_question_has_its_cards_picture_as_it_stands_before_the_answer():
    def ringed(panel, *_):
        return sum(len(mark.x) for mark in panel.marks if mark.style.hollow)

    key = sheets.answer_key(Order(plans.read("threshold"), "https://lab.example", short=True), ringed)
    asked = key["runs"][0]["tasks"][0]
    assert [each["picture"]["panels"][0]["svg"] for each in (asked, asked["teacher"])] == [5, 17]


@pytest.mark.parametrize("step", ON_PAPER, ids=lambda step: step.id)
def test_a_printed_card_needs_no_device_or_colour_and_its_key_gives_settings_that_the_sliders_have(step):
    deck, card = step
    question = deck.words(card, "paper") if "paper" in deck.headings(card) else deck.wording(card).prose
    assert not re.search(
        r"\b(drag|tap|slider|handle|type|purple|orange|blue|red)s?\b", without_term_marks(question), re.IGNORECASE
    )
    for key in () if card.is_question else card.controls:
        if isinstance(slider := controls_of(card.end)[key], Slider):
            assert getattr(card.end, key) in slider.stops


@pytest.mark.parametrize("slug", course.DECKS)
def test_a_short_worksheet_names_only_cards_that_work_on_paper(slug):
    named = re.findall(r"\w+", course.deck(slug).text.sections.get(selection.SHORT, ""))
    assert set(named) <= {card.key for deck, card in ON_PAPER if deck.slug == slug}
