"""The parts of a plan, and how long each takes in a room."""

import math
from typing import Literal, NamedTuple

from lib.lesson_kit import course
from lib.lesson_kit.deck import CORE, Step

# To read a card, answer it, argue with a neighbour and go over it. About fourteen fit a period of fifty minutes.
CARD_MINUTES = {"predict": 3, "calculate": 4, "reach": 2.5}
READING_MINUTES = 1  # for a card with nothing to answer
PAUSES = {
    "welcome": "Welcome: everyone opens the app",
    "break": "Break",
    "data": "Your own data",
    "quiz": "Closing quiz",
    "test": "Test",
}


def minutes_for(step: Step) -> float:
    return CARD_MINUTES[step.card.challenge.kind] if step.card.challenge else READING_MINUTES


class Slot(NamedTuple):
    """Cards from one run, a lesson's pencil exercise, the start of a later sitting, or some other time."""

    kind: Literal["cards", "pencil", "quiz", "test", "welcome", "sitting", "break", "data"]
    allowed: int = 0  # minutes, unless its cards decide them
    slug: str = ""  # the lesson, or the sitting's number
    run: str = CORE
    keys: tuple[str, ...] = ()  # the cards that are kept, if not all are

    @property
    def name(self) -> str:
        if self.kind == "pencil":
            return f"Pencil exercise: {course.title(self.slug)}"
        if self.kind == "sitting":
            return f"Sitting {self.slug}: everyone opens the app"
        if self.kind != "cards":
            return PAUSES[self.kind]
        return course.title(self.slug) if self.run == CORE else f"Deeper: {course.deck(self.slug).run_title(self.run)}"

    @property
    def steps(self) -> tuple[Step, ...]:
        run = course.deck(self.slug).steps(self.run) if self.kind == "cards" else ()
        return tuple(step for step in run if step.card.key in self.keys) if self.keys else run

    @property
    def is_whole_core(self) -> bool:
        return self.kind == "cards" and self.run == CORE and not self.keys

    @property
    def minutes(self) -> int:
        return self.allowed or math.ceil(sum(map(minutes_for, self.steps)))


def cards(slug: str, keys: str = "", run: str = CORE) -> Slot:
    return Slot("cards", 0, slug, run, tuple(keys.split()))
