"""A card on the projector of a live class, and the steps by which the teacher takes the room through it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

from lib.classroom.live import overlay
from lib.classroom.live.room import Room, Stage
from lib.classroom.plans import Step
from lib.classroom.slides import Showing
from lib.figures.view import View
from lib.lesson_kit.scene import S

EXPLAINED = 3


class Move(NamedTuple):
    """A teacher's button."""

    label: str
    order: str
    value: str


class Moves(NamedTuple):
    back: Move | None
    forward: Move | None
    others: list[Move]


def _turn(room: Room, offset: int, label: str) -> Move | None:
    names = list(room.slides)
    place = names.index(room.slide.name) + offset
    return Move(label, "go", names[place]) if 0 <= place < len(names) else None


def moves(room: Room) -> Moves:
    """Forward goes through a card's stages before it leaves the card. Only a reset takes an answer back."""
    back, onward, step = _turn(room, -1, "Back"), _turn(room, 1, "Next"), room.slide.step
    if not step or not step.card.challenge:
        return Moves(back, onward, [])
    stage, noun = room.stage(step), overlay.noun(step.card)

    def to(label: str, wanted: Stage) -> Move:
        return Move(label, "stage", " ".join(map(str, [step.name, *wanted])))

    if step.card.is_question:
        reset = to("Reset the vote", Stage(stage.resets + 1))
        if stage.shown:
            return Moves(back, onward, [reset])
        again = [to("Vote again", stage._replace(rounds=2))] * (stage.rounds == 1)
        return Moves(back, to("Reveal", stage._replace(shown=1)), [*again, reset])
    again = [to("Back to the task", stage._replace(shown=0))] * bool(stage.shown)
    if stage.shown == EXPLAINED:
        return Moves(back, onward, again)
    forward = to("Show one way", stage._replace(shown=EXPLAINED))
    if noun:
        best = "Show the best fit" if overlay.has_best_fit(step.card) else "Show one way"
        forward = to((f"Show all {noun}s", best, "Explain")[stage.shown], stage._replace(shown=stage.shown + 1))
    return Moves(back, forward, again + ([onward._replace(label="Skip")] if onward else []))


@dataclass
class Leading(Showing[S]):
    everyone: tuple[Any, ...] | None = None  # the learners' scenes, while the slide shows them
    best: bool = False

    @property
    def controls(self) -> tuple[str, ...]:
        return super().controls if self.everyone is None else ()

    @property
    def picture(self) -> Callable[[S], View]:
        return super().picture if self.everyone is None else overlay.Overlay(self.card, self.everyone, self.best)


def overlaid(room: Room, step: Step) -> bool:
    return 0 < room.stage(step).shown < EXPLAINED and bool(overlay.noun(step.card))
