"""A card is one screen of a lesson: a scene, a picture of it, and perhaps a challenge. Its words are in cards.md."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Generic

from lib.figures.marks import Mark
from lib.figures.view import Facts, View
from lib.lesson_kit.scene import S


def no_picture(scene: object) -> View:
    return View([])


@dataclass(frozen=True, eq=False, kw_only=True)
class Predict(Generic[S]):
    """Choose an option. Then the picture moves from the card's scene to `end`, and the controls appear."""

    end: S
    answer: Callable[[Facts, Facts], str]  # the right option's key, from the facts at the start and at the end


@dataclass(frozen=True, eq=False, kw_only=True)
class Reach(Generic[S]):
    """Move the card's controls until `goal` holds. `end` is one way to do it."""

    end: S
    goal: Callable[[Facts], bool]
    slips: Mapping[str, Callable[[Facts], bool]] = field(default_factory=dict)  # ways to miss it, with their own reply
    best_fit: Callable[[], Mark] | None = None  # the computer's line or curve, to draw over a live class's


@dataclass(frozen=True, eq=False, kw_only=True)
class Calculate(Generic[S]):
    """Work out a number. Once it is right, the picture moves to `end`, and the controls appear."""

    end: S
    answer: Callable[[Facts], float]  # from the facts at the end, in the unit that the card names
    within: float = 1e-9  # room for rounding
    slips: Mapping[str, Callable[[Facts], float]] = field(default_factory=dict)  # wrong numbers with their own reply


@dataclass(frozen=True, eq=False, kw_only=True)
class Card(Generic[S]):
    key: str  # printed in links and stored with results, so it never changes
    scene: S
    picture: Callable[[S], View] = no_picture
    controls: tuple[str, ...] = ()
    challenge: Predict[S] | Reach[S] | Calculate[S] | None = None
    revealed: Callable[[S], View] | None = None  # the picture once a question is answered, if it shows more
    ghost: bool = True  # whether an answered question keeps a trace of how things stood
    drawing: str = ""  # an SVG file in the lesson's folder, shown while there is no picture
    inherits: tuple[str, ...] = ()  # controls that keep the values which the learner gave them on the card before

    @property
    def end(self) -> S:
        return self.challenge.end if self.challenge else self.scene

    @property
    def is_question(self) -> bool:
        return isinstance(self.challenge, Predict | Calculate)

    def full_picture(self, scene: S) -> View:
        return (self.revealed or self.picture)(scene)

    def facts(self, scene: S) -> Facts:
        return _facts(self, scene)

    @property
    def right_option(self) -> str:
        assert isinstance(self.challenge, Predict)
        return self.challenge.answer(self.facts(self.scene), self.facts(self.end))

    @property
    def right_number(self) -> float:
        assert isinstance(self.challenge, Calculate)
        return self.challenge.answer(self.facts(self.end))

    def reached(self, scene: S) -> bool:
        return isinstance(self.challenge, Reach) and bool((facts := self.facts(scene)) and self.challenge.goal(facts))

    def slip(self, scene: S) -> str:
        """The name of the way in which this scene misses the goal, if the card has a reply to it."""
        assert isinstance(self.challenge, Reach)
        facts = self.facts(scene)
        return next((name for name, applies in self.challenge.slips.items() if facts and applies(facts)), "")


@lru_cache(maxsize=1024)
def _facts(card: Card[S], scene: S) -> Facts:
    return card.full_picture(scene).facts
