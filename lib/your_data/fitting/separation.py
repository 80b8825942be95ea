"""Separation: a change of weights that makes some case's own class likelier and no case's less likely.

Going further that way always lowers the loss, so no finite weights are best. Whether there is such a way is a
linear programme. A case's margin over a rival class is its own class's score minus the rival's.
"""

from typing import Literal

import numpy as np
from scipy.optimize import linprog

from lib.model.arrays import Floats, Integers
from lib.model.fit import with_ones

Separation = Literal["full", "partial"]

SLACK = 1e-9  # a margin this far below zero is rounding
CLEAR = 1e-7  # a margin this far above zero is not
BATCH = 300


def find_separation(columns: Floats, labels: Integers) -> Separation | None:
    """Full if every margin can be made positive, partial if only some can. No class may be empty."""
    design = _evened(columns)
    if _margins(design, labels, raise_lowest=False).max() < CLEAR:
        return None
    return "full" if _margins(design, labels, raise_lowest=True).min() > SLACK else "partial"


def _evened(columns: Floats) -> Floats:
    """Rescaled so that one extreme value can't squeeze the others to within rounding. No margin changes its sign."""
    design = with_ones(columns)
    for column in design.T[:-1]:
        column -= np.median(column)
        if len(distances := abs(column[abs(column) > 1e-13])):
            column /= np.median(distances)
    design /= np.sqrt(np.einsum("ij,ij->i", design, design))[:, None]
    return design


def _margins(design: Floats, labels: Integers, raise_lowest: bool) -> Floats:
    """The margins after raising their lowest, or else their sum, as far as it goes with none below zero.

    Few cases hold the answer in place. So solve with a few, add those that the answer fails, and repeat.
    """
    classes = int(labels.max()) + 1
    indicator = np.eye(classes)[:, 1:]  # class 0 keeps a score of zero
    total = ((classes * indicator[labels] - 1).T @ design).ravel()
    # The unknowns are the weights, then a floor that every margin must reach.
    gain = np.append(np.zeros_like(total), 1) if raise_lowest else np.append(total, 0)
    bounds = [(-1, 1)] * len(total) + [(0, int(raise_lowest))]
    is_rival = labels[:, None] != np.arange(classes)
    included = np.zeros_like(is_rival)
    while True:
        cases, rivals = np.nonzero(included)
        rows = (indicator[labels[cases]] - indicator[rivals])[:, :, None] * design[cases, None, :]
        limits = np.column_stack([-rows.reshape(len(cases), len(total)), np.ones(len(cases))])
        options = {"primal_feasibility_tolerance": SLACK / 10, "presolve": False}
        solved = linprog(-gain, limits, np.zeros(len(cases)), bounds=bounds, options=options)
        if not solved.success:
            raise np.linalg.LinAlgError(solved.message)
        weights, floor = solved.x[:-1].reshape(classes - 1, -1), solved.x[-1]
        if -solved.fun < SLACK:  # nothing to gain with these cases, and more cases can only allow less
            return np.zeros(1)
        scores = design @ (indicator @ weights).T
        margins: Floats = np.take_along_axis(scores, labels[:, None], axis=1) - scores
        failed = np.flatnonzero(is_rival & ~included & (margins < floor - SLACK))
        if not len(failed):
            return np.extract(is_rival, margins)
        included.flat[failed[np.argsort(margins.flat[failed])[:BATCH]]] = True
