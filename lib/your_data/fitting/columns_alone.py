"""What one feature says of the outcome by itself: nearly everything, or something that no straight line can."""

from itertools import combinations
from typing import NamedTuple

import numpy as np

from lib.model.arrays import Floats, Integers
from lib.your_data.fitting.problem import Problem

NEARLY_ALL = 0.95  # of each class, on average
FEWEST_CASES = 20  # of the rarest class; fewer are easily told apart by luck
MOST_GROUPS = 10
CLEAR = 2.3  # standard errors


class Giveaway(NamedTuple):
    place: int  # among the features
    accuracy: float


class Grouping(NamedTuple):
    """Three values of a feature, of which the middle one has the highest share of a class, or the lowest."""

    place: int
    label: int
    values: list[float]
    shares: list[float]


def _tally(column: Floats, labels: Integers) -> tuple[Floats, Integers]:
    """The distinct values, and for each a count of every class."""
    distinct, places = np.unique(column, return_inverse=True)
    classes = int(labels.max()) + 1
    return distinct, np.bincount(places * classes + labels, minlength=len(distinct) * classes).reshape(-1, classes)


def find_giveaway(problem: Problem, values: Floats) -> Giveaway | None:
    """Each class counts equally, or any column would seem to give away a rare one."""
    for place, feature in enumerate(problem.features if problem.rarest >= FEWEST_CASES else ()):
        _, counts = _tally(values[:, place], problem.labels)
        totals = counts.sum(axis=0)
        if not feature.levels and len(counts) > MOST_GROUPS:  # an amount is judged by its best single split
            below = counts.cumsum(axis=0)
            best = below[np.ptp(below / totals, axis=1).argmax()]
            counts = np.array([best, totals - best])
        shares = counts / totals
        if shares.max(axis=1).sum() / len(totals) >= NEARLY_ALL:
            return Giveaway(place, float(counts.max(axis=1).sum() / totals.sum()))
    return None


def may_be_groups(column: Floats) -> bool:
    return 3 <= len(distinct := np.unique(column)) <= MOST_GROUPS and not (distinct % 1).any()


def find_grouping(problem: Problem, values: Floats, places: list[int]) -> Grouping | None:
    """A rating may well be an amount, so the shares must clearly rise and fall."""
    for place in places:
        known = problem.features[place].known
        distinct, counts = _tally(values[known, place], problem.labels[known])
        sizes, enough = counts.sum(axis=1), CLEAR + 0.15 * (len(distinct) - 3)  # more values give luck more chances
        for label in range(1, counts.shape[1]) if counts.any(axis=0).all() else ():
            shares, overall = counts[:, label] / sizes, counts[:, label].sum() / sizes.sum()
            steps = shares - shares[:, None]
            z = steps / np.sqrt(overall * (1 - overall) * (1 / sizes + 1 / sizes[:, None]))
            clear = np.sign(steps) * (abs(z) > enough) * (abs(steps) > 0.4 * min(overall, 1 - overall))
            for one, two, three in combinations(range(len(distinct)), 3):
                if clear[one, two] * clear[two, three] < 0:
                    three_of = [one, two, three]
                    return Grouping(place, label, distinct[three_of].tolist(), shares[three_of].tolist())
    return None
