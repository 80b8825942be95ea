"""Coming back to a lesson, and to a question that is answered."""

import pytest

from lib.browser.log import Log
from lib.cards.progress import left_off
from lib.cards.screen import for_learner, for_room
from lib.lesson_kit import course
from lib.markup.bar import RESUME
from tests.teaching.learners import attempt, tap

every_deck = pytest.mark.parametrize("deck", list(map(course.deck, course.DECKS)), ids=course.DECKS)


@every_deck
def test_a_lesson_opens_at_the_last_card_and_after_its_recap_at_what_was_skipped(deck):
    log, steps = Log(), deck.steps()

    def opens_at(step):
        return left_off(deck.slug, log).partition("&")[0] == course.card_link(deck.slug, step.card.key)

    assert RESUME not in deck.cards and opens_at(steps[0])
    skipped = [step for step in steps if step.card.challenge][-1]
    for step in steps:
        log.note("open", step.id)
        log.note("open", "another/lesson")
        if step != skipped:
            tap(log, step, "show")
        assert opens_at(skipped if step.card is deck.recap else step)
    tap(log, skipped, "show")
    assert opens_at(steps[0])


@every_deck
def test_an_answered_card_keeps_its_question_and_the_learners_answers(deck):
    for step in (step for run in deck.runs for step in deck.steps(run) if step.card.is_question):
        log, first = Log(), [*step.wrong_answers, "12345"][0]
        assert not for_learner(attempt(log, step), step.card.scene).asked
        tap(log, step, "answer", first)
        last = tap(log, step, "answer", step.solution).last
        asked = for_learner(attempt(log, step), step.card.end).asked
        assert step.wording.prose in asked and all(
            f"answer:** {step.in_words(each)}" in asked for each in (first, last)
        )
        assert not for_room(attempt(log, step), step.card.end).asked
