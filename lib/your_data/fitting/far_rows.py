"""A few rows that lie far from the rest and swing a coefficient, as totals and codes for a missing answer do."""

from typing import NamedTuple

import numpy as np

from lib.figures import words
from lib.model.arrays import Floats, Integers, Mask
from lib.your_data.fitting.problem import Problem
from lib.your_data.fitting.regression import Regression, regress
from lib.your_data.names import quote

SWING = 0.2  # of the coefficient, and of its standard error, so that a wobble around zero doesn't count
MOST_NAMED = 5


class FarRows(NamedTuple):
    feature: str
    row_numbers: Integers
    question: str


def far_from_the_rest(values: Floats) -> Mask:
    """Those beyond a gap that is wider than the whole range of the others. Of several such gaps, the innermost."""
    ordered, few = np.sort(values), max(len(values) // 10, min(len(values) // 5, 10))
    low, high = ordered[few], ordered[-few - 1]
    for _ in range(2):  # one end's far rows widen the range by which the other is judged
        high = _edge(ordered[ordered >= low], few)
        low = -_edge(-ordered[ordered <= high][::-1], few)
    far: Mask = (values < low) | (values > high)
    return far if far.sum() <= few else np.zeros_like(far)


def _edge(rising: Floats, few: int) -> float:
    ranges = rising[:-1] - rising[0]
    is_gap = (np.diff(rising) > ranges) & (ranges > 0) & (np.arange(len(ranges)) >= len(ranges) - few)
    return float(rising[is_gap.argmax() if is_gap.any() else -1])


def find_far_rows(problem: Problem, values: Floats, model: Regression) -> FarRows | None:
    for term, place in enumerate(problem.terms.numbers):
        feature, column = problem.features[place], values[:, place]
        if feature.name in problem.trusted or not (far := far_from_the_rest(column)).any():
            continue
        if effect := _effect(problem, values, model, term, far):
            numbers = problem.row_numbers[problem.used][far]
            return FarRows(feature.name, numbers, _question(numbers, quote(feature.short), column, far, effect))
    return None


def _effect(problem: Problem, values: Floats, model: Regression, term: int, far: Mask) -> str:
    """What these rows do to the fit, if that is enough to matter."""
    labels = problem.labels[~far]
    if not (counts := np.bincount(labels, minlength=len(problem.classes))).all():
        return f"In no other row is it true that {problem.classes[counts.argmin()].claim}."
    without = regress(values[~far], labels, problem.terms, problem.request.penalty)
    now, then = model.coefficients[:, term], without.coefficients[:, term]
    error = np.zeros_like(then) if without.errors is None else without.errors[:, term]
    moved = abs(now - then)
    if not (swung := (moved > SWING * np.maximum(abs(then), error)) | ((moved > error) & (error > 0))).any():
        return ""
    before, after = (words.significant(one[swung.argmax()]) for one in (then, now))
    return f"That moves its coefficient from {before} to {after}."


def _question(numbers: Integers, name: str, column: Floats, far: Mask, effect: str) -> str:
    ask = "Are these real cases?" if len(numbers) > 1 else "Is it a real case?"
    return (
        f"{_rows(numbers)} {name} {_span(column[far])}, and all other rows have it {_span(column[~far])}. {effect} "
        f"A total, a typing slip or a code for a missing answer looks like this. {ask}"
    )


def _rows(numbers: Integers) -> str:
    named = [f"{number:,}" for number in numbers[:MOST_NAMED].tolist()]
    *first, last = named + [f"{len(numbers) - MOST_NAMED:,} more"] * (len(numbers) > MOST_NAMED)
    return f"Rows {', '.join(first)} and {last} have" if first else f"Row {last} has"


def _span(values: Floats) -> str:
    low, high = (words.significant(one, 6) for one in (values.min(), values.max()))
    return f"at {low}" if low == high else f"between {low} and {high}"
