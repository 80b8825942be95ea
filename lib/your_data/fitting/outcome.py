"""From a column to classes."""

import operator
from typing import NamedTuple

import numpy as np

from lib.model.arrays import Integers
from lib.your_data import limits
from lib.your_data.limits import Refusal
from lib.your_data.names import quote, shortened, written
from lib.your_data.reading.columns import Column
from lib.your_data.reading.vocabulary import NO, YES, says

RULES = {
    "split": "Split at a value",
    "several": "Several (softmax)",
    "rest": "One class against the rest",
    "pair": "One class against another",
}
# Each side of a split: its test, and the other side.
SIDES = {
    "at least": (operator.ge, "below"),
    "above": (operator.gt, "at most"),
    "below": (operator.lt, "at least"),
    "at most": (operator.le, "above"),
}
NO_CLASS = -1


class Class(NamedTuple):
    label: str  # for the screen, where the outcome is named nearby
    claim: str  # completes "the probability that …"
    whole: str  # for downloads

    @classmethod
    def of(cls, column: Column, level: str, brief: str, prefix: str = "") -> "Class":
        # "Adelie" speaks for itself, but "Yes", "B" and "1" need their column.
        is_word = sum(map(str.isalpha, level)) > 1 and not says(f"{YES}|{NO}", level)
        label = prefix + brief if is_word else f"{column.short} {prefix or '= '}{brief}"
        return cls(label, f"{column.short} is {prefix}{brief}", f"{column.name} is {prefix}{level}")


def levels_of(column: Column) -> list[str]:
    """The distinct values in order, stopping one past the most that are allowed."""
    return [column.text(value) for value in column.distinct[: limits.LEVELS + 1]]


def rules_for(column: Column) -> list[str]:
    """The ways to make classes of this column, the likeliest first."""
    count, name = column.variety, quote(column.short)
    if count < 2:
        raise Refusal(f"{name} has fewer than two different values, so there is nothing to predict. Choose another.")
    if count > limits.LEVELS and not column.is_number:
        raise Refusal(f"{name} has more than {limits.LEVELS} different labels. Choose an outcome with a few classes.")
    most = {"split": np.inf if column.is_number else 0, "several": limits.CLASSES}
    return ["rest"] if count == 2 else [rule for rule in RULES if count <= most.get(rule, limits.LEVELS)]


class OutcomeRule(NamedTuple):
    column: str
    rule: str
    positive: str = ""  # a level, or for a split one of `SIDES`
    negative: str = ""  # a level for a pair, or the reference among several
    split: float = 0.0

    def classes(self, column: Column) -> tuple[Integers, list[Class]]:
        """Each row's class, or NO_CLASS, and the classes. Of two classes, the positive one is 1."""
        values = column.values()
        if self.rule == "split":
            test, other_side = SIDES[self.positive]
            at = written(self.split)
            classes = [Class.of(column, at, at, f"{side} ") for side in (other_side, self.positive)]
            return np.where(np.isnan(values), NO_CLASS, test(values, self.split)), classes
        levels = levels_of(column)
        value_of = dict(zip(levels, column.distinct, strict=True))
        brief = dict(zip(levels, shortened(levels), strict=True))
        if self.rule == "rest" and len(levels) > 2:
            labels = np.where(np.isnan(values), NO_CLASS, values == value_of[self.positive])
            return labels, [Class.of(column, self.positive, brief[self.positive], prefix) for prefix in ("not ", "")]
        levels = [self.negative, self.positive] if self.rule == "pair" else levels
        levels.sort(key=lambda level: (level == self.positive, level != self.negative))
        labels = np.select([values == value_of[level] for level in levels], range(len(levels)), NO_CLASS)
        return labels, [Class.of(column, level, brief[level]) for level in levels]
