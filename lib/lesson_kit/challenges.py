"""The two kinds of challenge. Their words are in the lesson's text, under the same key."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic

from lib.figures.view import Facts
from lib.lesson_kit.scene import S


@dataclass(frozen=True, eq=False)
class Predict(Generic[S]):
    """Commit to an option; then the scene changes from `start` to `solution` and shows why."""

    key: str
    start: S
    solution: S
    answer: Callable[[Facts, Facts], str]  # the right option's key, from the facts before and after


@dataclass(frozen=True, eq=False)
class Reach(Generic[S]):
    """From `start`, move the `free` controls until `goal` holds. `solution` is one way to do it."""

    key: str
    start: S
    solution: S
    free: tuple[str, ...]
    goal: Callable[[Facts], bool]


def trend(fact: str, tolerance: float = 1e-9) -> Callable[[Facts, Facts], str]:
    """An answer to "what happens to this number?": up, down or same."""

    def answer(before: Facts, after: Facts) -> str:
        change = after[fact] - before[fact]
        return "same" if abs(change) <= tolerance else "up" if change > 0 else "down"

    return answer


def nearest(fact: str, **options: float) -> Callable[[Facts, Facts], str]:
    """An answer to "about how much?": the option closest to the fact after the change."""
    return lambda _, after: min(options, key=lambda key: abs(options[key] - after[fact]))
