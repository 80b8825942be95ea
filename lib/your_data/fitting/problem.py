"""The rows and columns that a model is fitted on, and why the other rows are left out."""

from itertools import zip_longest
from typing import NamedTuple

import numpy as np

from lib.figures import words
from lib.model.arrays import Floats, Mask
from lib.your_data import limits
from lib.your_data.fitting.gaps import Filled, filled
from lib.your_data.fitting.outcome import NO_CLASS, OutcomeRule
from lib.your_data.fitting.terms import Terms
from lib.your_data.limits import Refusal
from lib.your_data.names import quote, shortened
from lib.your_data.reading.columns import REASONS, Column
from lib.your_data.reading.table import DataTable

FOLDS = 5
LEAK = " A column that is filled in for only one class gives the answer away. Remove it from the features."
SAFE_CASES_PER_WEIGHT = 30  # with more of the rarest class, held-out rows do about as well as fitted ones


class Request(NamedTuple):
    outcome: OutcomeRule
    features: tuple[str, ...]
    references: tuple[str, ...] = ()  # a level for each feature, where one was chosen
    degree: int = 1
    penalty: float = 0.0
    cross_validated: bool = False
    fills_gaps: bool = False


class Feature:
    """A column in the rows used. A category's values are places in `levels`, of which the first is the reference."""

    def __init__(self, column: Column | Filled, used: Mask, reference: str | None) -> None:
        self.name, self.short, self._column, self._used = column.name, column.short, column, used
        self.source = column.source if isinstance(column, Filled) else column.name
        values, name = column.values()[used], quote(column.short)
        present = [] if column.is_number else np.unique(values).astype(int).tolist()
        count, most = len(present), min(limits.LEVELS, max(10, len(values) / 2)) if column.levels else 0
        if abs(values).max() > limits.VALUE or 0 < np.ptp(values) < 1 / limits.VALUE:
            raise Refusal(f"The values of {name} are too large or too small to work with. Change their unit.")
        if count > most or count == len(values) > 2:
            raise Refusal(
                f"{name} has {count:,} different labels in {len(values):,} rows, like an ID or a date. Each label "
                "would need a weight of its own. Remove it from the features."
            )
        if count == 1:
            raise Refusal(f"{name} is {quote(column.text(values[0]))} in every row used. Remove it from the features.")
        self._order = sorted(present, key=lambda level: column.levels[level] != reference)
        self.levels = [column.levels[level] for level in self._order]
        self.short_levels = shortened(self.levels)

    @property
    def known(self) -> Mask | slice:
        """The rows whose value is their own, and was not filled in."""
        return ~self._column.made_up[self._used] if isinstance(self._column, Filled) else slice(None)

    def values(self) -> Floats:
        values = self._column.values()[self._used]
        if self.levels:
            values[:] = np.argsort(self._order)[np.searchsorted(sorted(self._order), values)]
        return values


class Problem:
    def __init__(self, table: DataTable, request: Request) -> None:
        if question := table.question(request.outcome.column, request.features):
            raise Refusal(question.text)
        if not request.features:
            raise Refusal("Choose at least one feature: a column to predict the outcome from.")
        outcome, *columns = (table.columns[name] for name in (request.outcome.column, *request.features))
        self.request, self.row_numbers, self.outcome_name = request, table.row_numbers, outcome.short
        labels, self.classes = request.outcome.classes(outcome)
        needed = [outcome] if request.fills_gaps else [outcome, *columns]
        why = [(column, reason, column.missing(reason)) for column in needed for reason in REASONS]
        why.insert(len(REASONS), (outcome, "is another class", labels == NO_CLASS))
        self.reasons: list[tuple[Column, str]] = []
        self.reason_of_row = np.zeros(len(labels), np.int16)  # counted from 1; the first reason that applies
        for column, reason, rows in why:
            if (rows := rows & (self.reason_of_row == 0)).any():
                self.reasons.append((column, reason))
                self.reason_of_row[rows] = len(self.reasons)
        self.used: Mask = self.reason_of_row == 0
        self.labels = labels[self.used]
        self.lost_labels = labels[~self.used & (labels != NO_CLASS)]  # of the rows that have a gap in a feature
        self._check_classes()
        whole = filled(columns, self.used) if request.fills_gaps else columns
        self.features = [Feature(one, self.used, level) for one, level in zip_longest(whole, request.references)]
        self.trusted = {name for name in request.features if table.reading.answer("far", name)}
        self.terms = Terms([len(feature.levels) for feature in self.features], request.degree)
        size, weights = len(self.labels), self.terms.count * (len(self.classes) - 1)
        if weights > (allowed := min(limits.WEIGHTS, limits.FIT_CELLS // size)):
            need = f"This model needs {weights:,} weights, and the limit for {size:,} rows is {allowed}."
            raise Refusal(f"{need} Choose fewer features or a lower degree.")
        self.rarest = int(np.bincount(self.labels).min())
        self.may_overfit = 2 <= self.rarest < SAFE_CASES_PER_WEIGHT * self.terms.count
        self.work = size * weights * (FOLDS if request.cross_validated or self.may_overfit else 1)

    @property
    def left_out(self) -> str:
        counts = np.bincount(self.reason_of_row)[1:].tolist()
        return "".join(
            f" {words.count(count, 'row is', 'rows are')} left out because {quote(column.short)} {reason}."
            for (column, reason), count in zip(self.reasons, counts, strict=True)
        )

    def term_names(self) -> list[str]:
        features, terms = self.features, self.terms
        products = [words.product([features[at].name for at in terms.numbers], term, " × ") for term in terms.powers]
        return products + [f"{features[at].name}: {features[at].levels[level]}" for at, level in terms.indicators]

    def _check_classes(self) -> None:
        counts = np.bincount(self.labels, minlength=len(self.classes))
        rarest = self.classes[counts.argmin()].claim
        if not counts.all():
            why = self.left_out + LEAK * bool(counts.argmin() in self.lost_labels and counts.any())
            raise Refusal(f"A fit needs rows of every class, and there is no usable row where {rarest}.{why}")
        if self.request.cross_validated and counts.min() < 2:
            raise Refusal(f"Cross-validation needs at least 2 rows of each class, and there is only 1 where {rarest}.")
