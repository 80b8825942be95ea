"""Checking probabilities against what happened."""

from typing import NamedTuple

import numpy as np

from lib.model.arrays import Floats, Integers


class Reliability(NamedTuple):
    """Forecasts grouped into bins. A bin holds its lower edge, and the last holds 1 as well."""

    edges: Floats
    counts: Integers
    positives: Integers
    forecast_totals: Floats

    @property
    def filled(self) -> "Reliability":
        """The bins that hold a case; `edges` are then their lower edges."""
        kept = self.counts > 0
        return Reliability(self.edges[:-1][kept], self.counts[kept], self.positives[kept], self.forecast_totals[kept])

    @property
    def error(self) -> float:
        """Expected calibration error: the gap between forecast and outcome, averaged over the cases."""
        return float(abs(self.positives - self.forecast_totals).sum() / self.counts.sum())


def reliability(probability: Floats, labels: Integers, bins: int, equal_count: bool = False) -> Reliability:
    inner = np.arange(1, bins) / bins
    if equal_count:
        inner = np.unique(np.quantile(probability, inner))  # equal forecasts share a bin
        inner = inner[inner > probability.min()]
    place, size = inner.searchsorted(probability, side="right"), len(inner) + 1
    return Reliability(
        np.concatenate([[0.0], inner, [1.0]]),
        np.bincount(place, minlength=size),
        np.bincount(place[labels == 1], minlength=size),
        np.bincount(place, probability, size).astype(np.float64),
    )


def wilson_interval(positives: Integers, counts: Integers) -> tuple[Floats, Floats]:
    """The range of true shares that could plausibly have given these counts (95%)."""
    z = 1.959964
    middle = (positives + z**2 / 2) / (counts + z**2)
    reach = z * np.sqrt(positives * (counts - positives) / counts + z**2 / 4) / (counts + z**2)
    return middle - reach, middle + reach


def brier_score(probability: Floats, labels: Integers) -> float:
    """The mean squared gap between forecast and label."""
    return float(((probability - labels) ** 2).mean())
