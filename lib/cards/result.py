"""A card's events to its result. Nothing else decides what is right, helped, late or not done."""

from collections.abc import Sequence
from enum import StrEnum, auto
from functools import lru_cache
from typing import NamedTuple

from lib.browser.log import Event
from lib.cards.events import newest
from lib.lesson_kit.deck import Step


class Outcome(StrEnum):
    UNSEEN = auto()
    SEEN = auto()
    TRYING = auto()  # a number or a goal that was tried and left
    RIGHT = auto()
    SOLVED = auto()
    MENDED = auto()  # wrong at first, and right in the end
    SPOILED = auto()  # right in the first vote, and wrong in the second
    WRONG = auto()
    SHOWN = auto()
    LATE = auto()  # right, but only after the teacher had shown the answer
    LATE_WRONG = auto()


WORDS = {
    Outcome.UNSEEN: "not done",
    Outcome.SEEN: "not done",
    Outcome.TRYING: "not solved",
    Outcome.RIGHT: "right",
    Outcome.SOLVED: "solved",
    Outcome.MENDED: "right in the end",
    Outcome.SPOILED: "changed to wrong",
    Outcome.WRONG: "wrong",
    Outcome.SHOWN: "answer shown",
    Outcome.LATE: "right after the reveal",
    Outcome.LATE_WRONG: "wrong after the reveal",
}


class Result(NamedTuple):
    outcome: Outcome = Outcome.UNSEEN
    first: str = ""  # a question's first answer
    last: str = ""  # and its last, which may be the same one
    tries: int = 0
    settings: str | None = None  # those that met a goal, or else the last ones
    sentence: str = ""
    at_once: bool | None = None  # whether the first answer was right, or the goal met. None if not tried in time.

    @property
    def finished(self) -> bool:
        return self.outcome not in (Outcome.UNSEEN, Outcome.SEEN, Outcome.TRYING)

    def settles(self, step: Step) -> bool:
        """A card without a challenge only has to be seen."""
        return self.finished if step.card.challenge else self.outcome != Outcome.UNSEEN


def result(step: Step, events: Sequence[Event]) -> Result:
    """`events` are those about this card, the oldest first."""
    return _result(step, tuple(events)) if events else Result()


@lru_cache(maxsize=20_000)
def _result(step: Step, events: tuple[Event, ...]) -> Result:
    found = _of_question(step, events) if step.card.is_question else _of_goal(events)
    return found._replace(sentence=newest(events, "write").value)


def _of_question(step: Step, events: Sequence[Event]) -> Result:
    assert step.card.challenge
    counted, rights, closed, shown = list[Event](), list[bool](), False, False
    for event in events:
        if event.kind == "show" and not closed:
            shown = True
            break
        if event.kind != "answer" or not (verdict := step.judge(event.value)):
            continue
        second_vote = event.vote == 2 and not event.late and all(each.vote != 2 for each in counted)
        if second_vote or not (closed or (event.vote == 1 and counted)):
            counted.append(event)
            rights.append(verdict.right)
            closed = closed or verdict.right or bool(event.vote) or step.card.challenge.one_try
    if not counted:
        return Result(Outcome.SHOWN, at_once=False) if shown else Result(Outcome.SEEN)
    if not closed:
        outcome = Outcome.SHOWN if shown else Outcome.TRYING
    elif counted[-1].late:
        outcome = Outcome.LATE if rights[-1] else Outcome.LATE_WRONG
    elif rights[-1]:
        outcome = Outcome.RIGHT if rights[0] else Outcome.MENDED
    else:
        outcome = Outcome.SPOILED if rights[0] else Outcome.WRONG
    at_once = None if counted[0].late else rights[0]
    tries = max(len(counted), *(event.tries for event in counted))
    return Result(outcome, counted[0].value, counted[-1].value, tries, at_once=at_once)


def _of_goal(events: Sequence[Event]) -> Result:
    ending = next((event for event in events if event.kind in ("solved", "show")), Event(""))
    if ending.kind == "solved":
        outcome, at_once = (Outcome.LATE, None) if ending.late else (Outcome.SOLVED, True)
        return Result(outcome, tries=ending.tries, settings=ending.value, at_once=at_once)
    move = newest(events, "move")
    if ending.kind:
        return Result(Outcome.SHOWN, tries=move.tries, at_once=False)
    return (
        Result(Outcome.TRYING, tries=move.tries, settings=move.value, at_once=False)
        if move.kind
        else Result(Outcome.SEEN)
    )


def ballot(events: Sequence[Event], vote: int) -> Event:
    """The answer given in the first or the second vote. One given at the learner's own pace stands for the first."""
    given = (event for event in events if event.kind == "answer" and max(event.vote, 1) == vote)
    return next(given, Event(""))


def position(events: Sequence[Event]) -> str | None:
    """Where the learner's own hand has left a goal's controls. None after Reset or Show me."""
    last = newest(events, "move", "reset", "show")
    return last.value if last.kind == "move" else None
