"""Tune a threshold on some birds and judge it on the others, many times over."""

from functools import lru_cache

import numpy as np

from lib.datasets import bundled
from lib.figures.decisions import THRESHOLDS
from lib.lessons.threshold.views import PENALTY
from lib.model.arrays import Floats
from lib.model.fit import fit_standardised
from lib.model.metrics import Forecasts
from lib.model.split import hold_out

SPLITS = 200


@lru_cache(maxsize=1)
def accuracies() -> Floats:
    """A row for each split: the accuracy on the birds that it was tuned on, and on the held-out birds."""
    birds, rows = bundled.penguins(), []
    for seed in range(SPLITS):
        held = hold_out(birds.labels, seed=seed)
        probability = fit_standardised(birds.features[~held], birds.labels[~held], PENALTY).probability(birds.features)
        fitted, new = (Forecasts(probability[some], birds.labels[some]) for some in (~held, held))
        tuned = float(THRESHOLDS[fitted.cost(THRESHOLDS, 1, 1).argmin()])
        rows.append([fitted.confusion(tuned).accuracy, new.confusion(tuned).accuracy])
    return np.array(rows)
