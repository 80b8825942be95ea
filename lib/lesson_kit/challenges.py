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
