"""What a tap on a card adds to a learner's log.

Kept for good:
    answer      an option's key, or a number as it was typed
    solved      the settings with which a move met the goal
    show        the learner asked for the answer

Only the newest is kept:
    open        the card was opened, in the plan that it names
    move        the settings where the hand let go, with the number of moves so far
    reset       the controls were put back
    hint        the hint's number
    unreadable  something was typed that is no number, or else the numbers that it may mean
    asked       a generated problem, with all that is needed to mark it
    write       the learner's own sentence
"""

from collections.abc import Sequence
from dataclasses import replace

from msgspec.structs import replace as changed

from lib.browser.browser import Tap
from lib.browser.log import Event
from lib.browser.typed import one_line
from lib.lesson_kit.deck import Step
from lib.lesson_kit.scene import checked

LONGEST_NUMBER, LONGEST_SENTENCE = 60, 400
MOST_PER_CARD = 60
ASKED = "asked"
# The taps that are stored, and what a phone calls each while it is unsent.
TAPS = {
    "answer": "your answer",
    "move": "your last move",
    "write": "your sentence",
    "hint": "asking for a hint",
    "show": "asking for the answer",
    "reset": "your reset",
}


def newest(events: Sequence[Event], *kinds: str) -> Event:
    """If there is none, one of no kind."""
    return next((event for event in reversed(events) if event.kind in kinds), Event(""))


def of_tap(tap: Tap, step: Step, earlier: Sequence[Event]) -> list[Event]:
    """`earlier` is the card's events in the tap's take. The same tap again gives nothing that a log would add."""
    event, is_full = Event(tap.kind, step.id, at=tap.at, take=tap.take), len(earlier) >= MOST_PER_CARD
    if tap.kind == "answer" and step.card.challenge and step.card.is_question:
        given = one_line(tap.value)[:LONGEST_NUMBER]
        meanings = step.card.challenge.doubt(step.card, step.wording, given)
        if meanings or not (verdict := step.judge(given)):
            return [changed(event, kind="unreadable", value=" ".join(meanings))]
        if is_full and not (verdict.right and len(earlier) < 2 * MOST_PER_CARD):
            return []
        return [changed(event, value=given, id=tap.id[:40], vote=tap.vote)]
    if tap.kind == "move" and step.card.challenge and not step.card.is_question:
        return _moved(tap, step, event, earlier)
    if tap.kind == "show" and len(earlier) < 2 * MOST_PER_CARD:
        return [changed(event, id=tap.id[:40])]
    if tap.kind in ("write", "hint", "reset"):
        return [changed(event, value=one_line(tap.value[: 2 * LONGEST_SENTENCE])[:LONGEST_SENTENCE])]
    return []


def _moved(tap: Tap, step: Step, event: Event, earlier: Sequence[Event]) -> list[Event]:
    """Only a move into the goal solves it, so a link that is already there earns nothing."""
    card, last = step.card, newest(earlier, "move")
    before = card.at(tap.settings)
    after = replace(before, **checked(before, card.controls, tap.values))
    move = changed(event, value=card.settings(after), tries=last.tries + (tap.at > last.at))
    solved = newest(earlier, "solved")
    solves = card.reached(after) and not card.reached(before) and (not solved.kind or tap.at < solved.at)
    return [move, changed(move, kind="solved", id=tap.id[:40])] if solves else [move]
