from functools import cache

import numpy as np
from scipy import constants
from sklearn.preprocessing import scale

from tests.oracle import regression_with
from tests.practice.oracles import oracle
from tests.practice.oracles.training_penalties import X, Y

SIZES = {
    "millimetres": constants.milli,
    "centimetres": constants.centi,
    "metres": 1,
    "minutes": constants.minute,
    "hours": constants.hour,
    "days": constants.day,
    "weeks": constants.week,
    "months": constants.year / 12,
    "years": constants.year,
    "decades": constants.year * 10,
}


@cache
def sway(times, strength, standardised):
    """How widely the first feature moves the scores."""
    features = X * [times, 1, 1]
    features = scale(features) if standardised else features
    model = regression_with(C=strength, solver="newton-cholesky", tol=1e-10).fit(features, Y)
    return np.std(model.coef_[0, 0] * features[:, 0])


@oracle("rescaling")
def rescaling(old="", new="", coefficient=0, intercept=0, weights=None, spreads=None, value=0, mean=0, spread=0, **fit):
    if spread:
        return np.interp(value, [mean - 9 * spread, mean + 9 * spread], [-9, 9])
    if weights:
        return max(weights, key=lambda name: abs(weights[name] * spreads[name]))
    times = SIZES[old] / SIZES[new]
    if coefficient:
        return np.polyfit([0, times], [intercept, intercept + coefficient], 1)
    change = sway(times, **fit) - sway(1, **fit)
    return "as before" if abs(change) < 1e-7 else "more" if change > 0 else "less"
