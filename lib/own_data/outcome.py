"""From a column to classes."""

import operator
from dataclasses import dataclass
from typing import Literal

import numpy as np
import pandas as pd

from lib.datasets.upload.errors import quote
from lib.model.arrays import Integers
from lib.own_data import limits
from lib.own_data.limits import Refusal
from lib.own_data.names import short, written

Rule = Literal["rest", "pair", "cut", "several"]
Level = float | str

RULES: dict[Rule, str] = {
    "cut": "Cut at a value",
    "rest": "One class against the rest",
    "pair": "One class against another",
    "several": "Several classes (softmax)",
}
# Each side of a cut: its test, and the other side.
SIDES = {
    "at least": (operator.ge, "below"),
    "above": (operator.gt, "at most"),
    "below": (operator.lt, "at least"),
    "at most": (operator.le, "above"),
}
NO_CLASS = -1


def is_number(column: pd.Series) -> bool:
    return not isinstance(column.dtype, pd.CategoricalDtype)


def levels_of(column: pd.Series) -> list[Level]:
    """The distinct values in order, stopping one past the most that are allowed."""
    values = pd.Index(np.unique(column.dropna())) if is_number(column) else column.cat.categories
    return list(values[: limits.MOST_LEVELS + 1].tolist())


def rules_for(column: pd.Series) -> list[Rule]:
    """The ways to make classes of this column, the likeliest first."""
    count, name = len(levels_of(column)), quote(str(column.name))
    if count < 2:
        raise Refusal(f"{name} has fewer than two different values, so there is nothing to predict. Choose another.")
    if count == 2:
        return ["rest"]
    if count <= limits.MOST_LEVELS:
        return [rule for rule in RULES if rule != "cut" or is_number(column)]
    if is_number(column):
        return ["cut"]
    raise Refusal(f"{name} has more than {limits.MOST_LEVELS} different labels. Choose an outcome with a few classes.")


@dataclass(frozen=True)
class Outcome:
    column: str
    rule: Rule
    positive: Level = ""  # a level, or for a cut one of `SIDES`
    negative: Level = ""  # for a pair
    cut: float = 0.0

    def classes(self, column: pd.Series) -> tuple[Integers, tuple[str, ...]]:
        """Each row's class, or NO_CLASS, and the classes' names. Of two classes, the positive one is 1."""
        if self.rule == "cut":
            test, other_side = SIDES[str(self.positive)]
            names = tuple(f"{side.capitalize()} {written(self.cut)}" for side in (other_side, str(self.positive)))
            return np.where(column.isna(), NO_CLASS, test(column.to_numpy(), self.cut)), names
        levels = levels_of(column)
        if self.rule == "rest" and len(levels) > 2:
            positive = self._name(self.positive)
            return np.where(column.isna(), NO_CLASS, column == self.positive), (f"Not {positive}", positive)
        if self.rule == "rest":
            levels.sort(key=lambda level: level == self.positive)
        elif self.rule == "pair":
            levels = [self.negative, self.positive]
        elif len(levels) > limits.MOST_CLASSES:
            raise Refusal(
                f"{quote(self.column)} has {len(levels)} classes, and softmax here takes at most "
                f"{limits.MOST_CLASSES}. Compare one class against the rest."
            )
        labels = np.select([(column == level).to_numpy() for level in levels], range(len(levels)), NO_CLASS)
        return labels, tuple(map(self._name, levels))

    def _name(self, level: Level) -> str:
        """A bare number makes no sense in a sentence such as "3 Class 0 wrongly called Class 1"."""
        text = written(level)
        return short(text if any(map(str.isalpha, text)) else f"Class {text}")
