"""How well the cases pin down the coefficients of a fit without a penalty."""

import math
from statistics import NormalDist
from typing import NamedTuple

import numpy as np

from lib.model.arrays import Floats, Integers
from lib.model.fit import fit, with_ones
from lib.model.logistic import Model, losses
from lib.model.softmax import curvature

REACH = NormalDist().inv_cdf(0.975)  # standard errors on each side of a 95% interval
FLATTEST = 1e-11  # Newton's method can't follow a direction that is this much flatter than the steepest


class Estimate(NamedTuple):
    """A coefficient and its standard error."""

    value: float
    error: float

    @property
    def z(self) -> float:
        return self.value / self.error

    @property
    def p(self) -> float:
        """How often z would be at least this far from 0, on either side, if the true coefficient were 0."""
        return math.erfc(abs(self.z) / math.sqrt(2))

    @property
    def p_as_printed(self) -> str:
        """As R prints it."""
        return "< 2e-16" if self.p < 2e-16 else f"{self.p:.3g}"

    def interval(self, reach: float = REACH) -> tuple[float, float]:
        return self.value - reach * self.error, self.value + reach * self.error

    @np.errstate(over="ignore")
    def odds_ratios(self, step: float = 1) -> list[float]:
        """For this many units of the feature: the estimate, then its 95% interval."""
        return list(np.exp(step * np.array([self.value, *self.interval()])).tolist())


def uncertainty(design: Floats, probability: Floats) -> Floats:
    """A row for each weight, whose length is its standard error. Rows add up as the weights do.

    It comes from the loss's curvature: the flatter the bowl, the less sure its lowest point.
    `probability` has a column for each class after the first.
    """
    steepness, directions = np.linalg.eigh(curvature(design, probability))
    if steepness[0] <= FLATTEST * steepness[-1]:
        raise np.linalg.LinAlgError("The loss is flat to within rounding in some direction.")
    rows: Floats = directions / np.sqrt(steepness)
    return rows


def aic(deviance: float, coefficients: int) -> float:
    """The intercept counts as a coefficient."""
    return deviance + 2 * coefficients


class Summary(NamedTuple):
    """What a statistics program prints for two classes."""

    model: Model
    intercept: Estimate
    coefficients: list[Estimate]
    deviance: float

    @property
    def aic(self) -> float:
        return aic(self.deviance, len(self.coefficients) + 1)


def summarise(features: Floats, labels: Integers) -> Summary:
    """For classes that no straight boundary separates."""
    model = fit(features, labels)
    errors = np.linalg.norm(uncertainty(with_ones(features), model.probability(features)[:, None]), axis=1)
    *coefficients, intercept = map(Estimate, [*model.weights.tolist(), model.bias], errors.tolist())
    return Summary(model, intercept, coefficients, 2 * float(losses(model.score(features), labels).sum()))
