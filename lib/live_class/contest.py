"""A contest on the projector: everyone's answer to one card, scored before and after the next card's reveal.

An entry has only its owner's made-up name, so no real one can reach the slide.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import Any, NamedTuple

from lib.cards.attempt import Attempt
from lib.cards.result import position
from lib.figures import marks, words
from lib.figures.marks import ACCENT, GREY, Anchor, Mark
from lib.figures.view import Axis, Panel, View
from lib.lesson_kit.cards import Card
from lib.lesson_kit.deck import Step
from lib.live_class.overlay import Overlay
from lib.live_class.room import Room
from lib.live_class.tally import Member

MOST_NAMED = 4
BEFORE, AFTER = 0.42, 0.58  # where the two lists face each other, across the board


class Entry(NamedTuple):
    alias: str
    scene: Any
    before: float
    after: float


def entries(room: Room, learners: Sequence[Member], step: Step) -> tuple[Entry, ...]:
    """Of those whose last move reached the server before the reveal, the earliest first."""
    scored, entered = step.card.contest, step.run[step.run.index(step) - 1]
    assert scored
    closed = room.orders.get("revealed", step.id, room.stage(step).take).at or float("inf")
    found = []
    for member in learners:
        in_time = [event for event in room.counted(member.log, entered) if event.heard <= closed]
        if (settings := position(in_time)) is not None:
            facts = step.card.facts(scene := entered.card.at(settings))
            moved = max(event.heard for event in in_time if event.kind == "move")
            found.append((moved, Entry(member.alias, scene, facts[scored.before], facts[scored.after])))
    return tuple(entry for _, entry in sorted(found, key=lambda pair: pair[0]))


def _ranked(everyone: Sequence[Entry], score: Callable[[Entry], float]) -> list[Entry]:
    return sorted(everyone, key=score, reverse=True)


def _listed(everyone: Sequence[Entry], score: Callable[[Entry], float], heading: str, side: Anchor) -> list[Mark]:
    """Only the best are named, and any who tie with the last of them are counted."""
    ranked, x = _ranked(everyone, score), BEFORE - 0.01 if side == "left" else AFTER + 0.01
    lines = [f"{entry.alias}  {score(entry):.0%}" for entry in ranked[:MOST_NAMED]]
    if tied := sum(score(entry) == score(ranked[MOST_NAMED - 1]) for entry in ranked[MOST_NAMED:]):
        lines.append(f"and {tied} more with {score(ranked[MOST_NAMED]):.0%}")
    rows = [-place for place in range(1, len(lines) + 1)]
    return [marks.tag(x, 0, heading, side, GREY), marks.labels([x] * len(rows), rows, lines, side, 16)]


def board(everyone: Sequence[Entry], revealed: bool) -> Panel:
    """After the reveal, a line follows each leader to their new place, or off the foot of the list."""
    drawn = _listed(everyone, lambda entry: entry.before, "Best before the reveal", "left")
    if revealed:
        drawn += _listed(everyone, lambda entry: entry.after, "Best after it", "right")
        first, last = _ranked(everyone, lambda entry: entry.before), _ranked(everyone, lambda entry: entry.after)
        for entry in everyone:
            places = [min(ranked.index(entry), MOST_NAMED + 0.6) + 1 for ranked in (first, last)]
            if min(places) <= MOST_NAMED:
                drawn.append(marks.line([BEFORE, AFTER], [-place for place in places], colour=ACCENT, width=2))
    return Panel("", Axis("", 0, 1, ()), Axis("", -MOST_NAMED - 1.7, 0.7, ()), drawn, height=0.5)


@cache
def _after_the_reveal(card: Card[Any]) -> Card[Any]:
    return replace(card, picture=card.full_picture)


@dataclass(frozen=True)
class Standings:
    card: Card[Any]
    everyone: tuple[Entry, ...]
    revealed: bool

    def __call__(self, scene: Any) -> View:
        card = _after_the_reveal(self.card) if self.revealed else self.card
        together = Overlay(card, tuple(entry.scene for entry in self.everyone), best=False)(scene)
        leader = _ranked(self.everyone, lambda entry: entry.after if self.revealed else entry.before)[0]
        caption = f"{leader.alias} leads a contest of {words.count(len(self.everyone), 'learner')}."
        return View([*together.panels, board(self.everyone, self.revealed)], caption=caption)


@dataclass(frozen=True)
class Contested(Attempt):
    everyone: tuple[Entry, ...] = ()

    @property
    def picture(self) -> Callable[[Any], View]:
        return Standings(self.step.card, self.everyone, self.answered)


def staged(room: Room, learners: Sequence[Member], attempt: Attempt) -> Attempt:
    """The question goes on as any vote does, beside the standings. With no entries, it keeps its own picture."""
    everyone = entries(room, learners, attempt.step)
    return Contested(attempt.step, attempt.events_of, vote=attempt.vote, everyone=everyone) if everyone else attempt
