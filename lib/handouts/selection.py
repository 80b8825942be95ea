"""Which of a plan's cards, exercises and formulas go on paper."""

import re
from random import Random

from lib.figures.view import Table
from lib.lesson_kit.deck import Step
from lib.plans.plans import Plan
from lib.plans.slots import Slot
from lib.practice.skills.worksheets import EXERCISES, Sheet

SHORT = "short worksheet"  # the section of cards.md that names its cards
SHORT_RUN = 2  # cards from a run of which it names none
NEIGHBOURS = 3  # a variant's exercise differs from those of this many variants before it
DRAWS = 50


def _works_on_paper(step: Step) -> bool:
    """A goal is met by dragging, so it needs words that say what to do with a pencil."""
    headings = step.deck.headings(step.card)
    return "not on paper" not in headings and (step.card.is_question or "paper" in headings)


def cards(run: Slot, short: bool = False) -> list[Step]:
    steps = [step for step in run.steps if step.card.challenge and _works_on_paper(step)]
    if not short or not steps:
        return steps
    named = re.findall(r"[\w-]+", steps[0].deck.text.sections.get(SHORT, ""))
    return [step for step in steps if step.card.key in named] or steps[:SHORT_RUN]


def pencil_lessons(plan: Plan, short: bool = False) -> list[str]:
    """A short worksheet has only the exercises that the plan gives time to, or else the last lesson's."""
    timed = [slot.slug for slot in plan.slots if slot.kind == "pencil" and slot.slug in plan.lessons]
    having = [slug for slug in plan.lessons if slug in EXERCISES]
    return (timed or having[-1:]) if short else having


def formulas(plan: Plan) -> list[tuple[str, str]]:
    """Each name and formula that one of the plan's cards teaches. They are written "- Name: $formula$"."""
    sections = [deck.words(card, "formula") for deck, card in plan.steps if "formula" in deck.headings(card)]
    return re.findall(r"^- (.+?): (.+)$", "\n".join(sections), re.MULTILINE)


def pencil(slug: str, variant: int) -> Sheet:
    """Small whole numbers repeat by chance, so a draw that a neighbouring variant has is drawn again."""
    random, questions = Random(slug), list[str]()
    for _ in range(variant):
        for _ in range(DRAWS):
            exercise = EXERCISES[slug](random, wide=False).sheet()
            table = exercise.blank.rows if isinstance(exercise.blank, Table) else ()
            question = exercise.question + repr(table)
            if question not in questions[-NEIGHBOURS:]:
                break
        questions.append(question)
    return exercise
