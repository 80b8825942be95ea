"""How far a learner has come with each skill, read from their log. A level once reached is never lost."""

from collections.abc import Collection, Iterable, Iterator
from datetime import datetime, tzinfo
from enum import IntEnum
from typing import NamedTuple

from lib.browser.log import Event, Log, now
from lib.cards.events import ASKED, newest
from lib.cards.result import Outcome, result
from lib.lesson_kit.problems import Asked, read_asked, step_to_mark

IN_A_ROW = 3


class Level(IntEnum):
    NEW = 0
    BEGUN = 1
    LEARNED = 2
    MASTERED = 3


WORDS = {Level.NEW: "not started", Level.BEGUN: "practising", Level.LEARNED: "learned", Level.MASTERED: "mastered"}


class Try(NamedTuple):
    asked: Asked
    at: int
    right: bool
    helped: bool
    method: str  # the wrong one that was used, if it is known


class Standing(NamedTuple):
    level: Level = Level.NEW
    streak: int = 0
    tried: int = 0
    right: int = 0
    tested: int = 0  # when it was learned, or last missed in a review

    def after(self, one: Try) -> "Standing":
        level, tested = max(self.level, Level.BEGUN), self.tested
        streak = self.streak + 1 if one.right and not one.helped else 0
        if level == Level.LEARNED and one.asked.in_review:
            level, tested = Level.MASTERED if streak else level, one.at
        elif level < Level.LEARNED and streak >= IN_A_ROW:
            level, tested = Level.LEARNED, one.at
        return Standing(level, streak, self.tried + 1, self.right + one.right, tested)

    def is_due(self, zone: tzinfo) -> bool:
        """From the day after it was learned, by the learner's own clock."""
        then, today = (datetime.fromtimestamp(min(at, now()) / 1000, zone).date() for at in (self.tested, now()))
        return self.level == Level.LEARNED and today > then


def problems(log: Log) -> Iterator[tuple[Event, Asked]]:
    return ((event, asked) for event in log if event.kind == ASKED and (asked := read_asked(event.value)))


def tries(log: Log) -> list[Try]:
    """The problems that were answered or given up, the oldest first."""
    found = []
    for _, asked in problems(log):
        step, events = step_to_mark(asked), log.about(asked.id)
        if (marked := result(step, events)).finished:
            at = next(event.at for event in events if event.kind in ("answer", "show"))
            helped, right = 0 < newest(events, "hint").at < at, marked.outcome == Outcome.RIGHT
            found.append(Try(asked, at, right, helped, asked.method(step.judge(marked.first))))
    return sorted(found, key=lambda one: one.at)


def events_of(log: Log, skills: Collection[str]) -> list[Event]:
    return [event for _, asked in problems(log) if asked.skill in skills for event in log.about(asked.id)]


def standings(tried: Iterable[Try]) -> dict[str, Standing]:
    """Of the skills that were tried."""
    found: dict[str, Standing] = {}
    for one in tried:
        found[one.asked.skill] = found.get(one.asked.skill, Standing()).after(one)
    return found
