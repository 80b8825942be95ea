"""The rows and columns that a model is fitted on, and why the other rows are left out."""

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pandas as pd

from lib.datasets.upload import Missing, Table
from lib.datasets.upload.errors import quote
from lib.figures import words
from lib.model.arrays import Floats, Integers
from lib.model.terms import Term, count_terms, list_terms
from lib.own_data import limits
from lib.own_data.limits import Refusal
from lib.own_data.names import short
from lib.own_data.outcome import NO_CLASS, Outcome, is_number

POWERS = ("", "", "²", "³", "⁴", "⁵", "⁶")


@dataclass(frozen=True)
class Request:
    outcome: Outcome
    features: tuple[str, ...]
    degree: int = 1
    penalty: float = 0.0


class Feature(NamedTuple):
    name: str
    levels: tuple[str, ...] = ()  # for a category, those in the rows used; the first is the reference


class Problem:
    """Holds no copy of the table's values: they are gathered when they are needed."""

    def __init__(self, table: Table, request: Request) -> None:
        outcome = request.outcome
        if not request.features:
            raise Refusal("Choose at least one feature: a column to predict the outcome from.")
        self.request, self.frame = request, table.select([outcome.column, *request.features])
        labels, self.class_names = outcome.classes(self.frame[outcome.column])
        self.reasons, self.reason_of_row = _reasons_to_leave_out(table, request, labels)
        self.rows = np.flatnonzero(self.reason_of_row == 0)
        self.labels = labels[self.rows]
        self._check_classes()
        self.features = [_feature(self.frame[name].iloc[self.rows]) for name in request.features]
        levels = [len(feature.levels) for feature in self.features]
        self.cells = _checked_cells(len(self.rows), count_terms(levels, request.degree), len(self.class_names))
        self.terms = list_terms(levels, request.degree)

    @property
    def is_light(self) -> bool:
        return self.cells <= limits.LIGHT_CELLS

    @property
    def left_out(self) -> dict[str, int]:
        """The number of rows by reason. A row counts under the first reason that applies."""
        return dict(zip(self.reasons[1:], np.bincount(self.reason_of_row)[1:].tolist(), strict=True))

    @property
    def numbers(self) -> list[int]:
        """Which features are numbers."""
        return [place for place, feature in enumerate(self.features) if not feature.levels]

    def column(self, place: int) -> Floats:
        """A feature's values in the rows used. A category's values are places in its `levels`."""
        name, levels = self.features[place]
        column = self.frame[name].iloc[self.rows]
        return np.asarray(column.cat.set_categories(levels).cat.codes if levels else column, dtype=np.float64)

    def values(self) -> Floats:
        return np.array([self.column(place) for place in range(len(self.features))]).T

    def term_name(self, term: Term) -> str:
        if term.level is not None:
            name, levels = self.features[term.factors[0]]
            return f"{short(name)}: {short(levels[term.level])}"
        powers = Counter(term.factors).items()
        return " × ".join(short(self.features[place].name) + POWERS[power] for place, power in powers)

    def _check_classes(self) -> None:
        counts = np.bincount(self.labels, minlength=len(self.class_names))
        if not counts.all():
            why = "".join(f" {words.count(count, 'row')} left out: {why}." for why, count in self.left_out.items())
            raise Refusal(
                f"No usable row is {quote(self.class_names[counts.argmin()])}, and a fit needs rows of every class. "
                f"Change the outcome or the features.{why}"
            )


def _reasons_to_leave_out(table: Table, request: Request, labels: Integers) -> tuple[list[str], np.ndarray]:
    """The reasons, starting with "" for a row that is used, and each row's place among them."""
    reasons, reason_of_row = [""], np.zeros(len(labels), dtype=np.int16)

    def leave_out(rows: np.ndarray, reason: str) -> None:
        if (rows := rows & (reason_of_row == 0)).any():
            reason_of_row[rows] = len(reasons)
            reasons.append(reason)

    for name in (request.outcome.column, *request.features):
        column = table.columns[name]
        for missing in column.missing_counts:
            leave_out(column.missing == missing, f"{quote(name)} is {Missing(missing).description}")
        if name == request.outcome.column:
            leave_out(labels == NO_CLASS, f"{quote(name)} is another class")
    return reasons, reason_of_row


def _feature(column: pd.Series) -> Feature:
    name = str(column.name)
    if is_number(column):
        if column.abs().max() > limits.LARGEST_VALUE or 0 < column.max() - column.min() < 1 / limits.LARGEST_VALUE:
            raise Refusal(f"The values of {quote(name)} are too large or too small to work with. Change their unit.")
        return Feature(name)
    levels = column.cat.remove_unused_categories().cat.categories
    count = len(levels)
    if count > limits.MOST_LEVELS or count == len(column) > 2 or count > max(10, len(column) / 2):
        raise Refusal(
            f"{quote(name)} has {count:,} different labels in {len(column):,} rows, like an ID or a date. Each label "
            "would need a weight of its own. Remove it from the features."
        )
    if count == 1:
        raise Refusal(f"{quote(name)} is {quote(levels[0])} in every row used. Remove it from the features.")
    return Feature(name, tuple(levels))


def _checked_cells(rows: int, terms: int, classes: int) -> int:
    columns, allowed = terms * (classes - 1), min(limits.MOST_COLUMNS, limits.MOST_CELLS // rows)
    if columns > allowed:
        raise Refusal(
            f"This model needs {columns:,} weights, and the limit for {rows:,} rows is {allowed}. "
            "Choose fewer features or a lower degree."
        )
    return rows * columns
