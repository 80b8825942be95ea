"""First guesses at the outcome and the features, so that a picture appears without a click."""

from collections.abc import Iterator
from itertools import islice

import numpy as np
import pandas as pd

from lib.datasets.upload import Table
from lib.own_data import limits
from lib.own_data.outcome import is_number

OUTCOME_NAMES = {"y", "class", "label", "outcome", "target", "result"}
GLANCE = 2000  # rows


def _usable(table: Table) -> Iterator[tuple[str, pd.Series]]:
    """An even spread of each column that varies, is mostly filled and isn't a row number."""
    glance = table.frame.iloc[:: max(1, len(table.frame) // GLANCE)]
    for name in table.columns:
        column, top = glance[name], table.frame[name].iloc[:GLANCE]
        counts_rows = is_number(top) and len(top) > 20 and top.iloc[0] in (0, 1) and (np.diff(top) == 1).all()
        is_filled = column.nunique() > 1 and column.count() >= len(column) / 2
        # A column that waits for its decimal mark looks empty. Choosing it puts the question.
        if (is_filled and not counts_rows) or table.columns[name].question:
            yield name, column


def likely_outcome(table: Table) -> str:
    """A column named like an outcome, or else one with few values. Outcomes are usually last, or first."""
    counts = {name: column.nunique() for name, column in _usable(table)}
    names = list(counts)[::-1]
    ends = names[:1] + names[-1:]
    guesses = (
        [name for name in table.columns if name.lower() in OUTCOME_NAMES]
        + [name for name in ends if counts[name] == 2]
        + [name for name in names[:1] if counts[name] <= limits.MOST_CLASSES]
        + [name for name in names if counts[name] == 2]
        + [name for name in names if counts[name] <= limits.MOST_CLASSES]
    )
    return [*guesses, *names, list(table.columns)[-1]][0]


def likely_features(table: Table, outcome: str) -> list[str]:
    """The first two number columns, or else one category with few levels."""

    def candidates() -> Iterator[tuple[str, pd.Series]]:
        return ((name, column) for name, column in _usable(table) if name not in (outcome, "id", "Id", "ID"))

    numbers = (name for name, column in candidates() if is_number(column))
    categories = (name for name, column in candidates() if column.nunique() <= limits.MOST_CLASSES)
    return list(islice(numbers, 2)) or list(islice(categories, 1))


def likely_cut(column: pd.Series) -> float:
    """The value nearest the middle that leaves some rows below it."""
    return float(max(column.quantile(0.5, interpolation="higher"), column[column > column.min()].min()))
