"""The calibration lesson's models: each is fitted on one split, repaired on a second and judged on a third."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from lib.datasets import bundled
from lib.datasets.cases import Cases
from lib.datasets.simulated import population
from lib.model.arrays import Floats, Integers
from lib.model.fit import fit_standardised

JUDGED = 2000
BASE_RATE, LATER_BASE_RATE = 0.5, 0.15
MODELS = {
    "overfitted": "Overfitted (simulated)",
    "good": "Well fitted (simulated)",
    "timid": "Over-penalised (simulated)",
    "shifted": "Class 1 has become rarer (simulated)",
    "real": "Doctor visits (real)",
}
FITTED_ON = dict.fromkeys(MODELS, 5000) | {"overfitted": 150}  # for the simulated models
PENALTIES = dict.fromkeys(MODELS, 1.0) | {"overfitted": 0.1, "timid": 1500.0}


class Forecaster(NamedTuple):
    repair_scores: Floats
    repair_labels: Integers
    scores: Floats  # on the third split, which nothing was fitted to
    labels: Integers
    truth: Floats | None  # the true probabilities there, if the data is simulated
    fitted_on: int


def splits(model: str) -> tuple[Cases, Cases, Cases, Floats | None]:
    """The cases for fitting, repairing and judging, and the true probabilities of the last."""
    if model == "real":
        records = bundled.doctor_visits()
        order = np.random.RandomState(0).permutation(len(records))
        judged, repairing, fitting = (records.only(rows) for rows in np.split(order, [2 * JUDGED, 4 * JUDGED]))
        return fitting, repairing, judged, None
    later = LATER_BASE_RATE if model == "shifted" else BASE_RATE
    judged, truth = population(JUDGED, later, seed=3)
    return population(FITTED_ON[model], BASE_RATE, seed=1)[0], population(JUDGED, later, seed=2)[0], judged, truth


@lru_cache(maxsize=len(MODELS))
def forecaster(model: str) -> Forecaster:
    fitting, repairing, judged, truth = splits(model)
    fitted = fit_standardised(fitting.features, fitting.labels, PENALTIES[model])
    return Forecaster(
        fitted.score(repairing.features),
        repairing.labels,
        fitted.score(judged.features),
        judged.labels,
        truth,
        len(fitting),
    )
