"""Counting the right and wrong predictions that a threshold makes."""

from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from lib.model.arrays import Floats, Integers


def share(part: float, whole: float) -> float | None:
    """part / whole, or None when there is nothing to take a share of."""
    return part / whole if whole else None


class Confusion(NamedTuple):
    """The four things that can happen to a case."""

    cleared: int  # class 0, predicted 0
    false_alarms: int  # class 0, predicted 1
    misses: int  # class 1, predicted 0
    caught: int  # class 1, predicted 1

    @property
    def mistakes(self) -> int:
        return self.false_alarms + self.misses

    @property
    def accuracy(self) -> float:
        return 1 - self.mistakes / sum(self)

    @property
    def precision(self) -> float | None:
        return share(self.caught, self.caught + self.false_alarms)

    @property
    def recall(self) -> float | None:
        return share(self.caught, self.caught + self.misses)

    @property
    def false_alarm_rate(self) -> float | None:
        return share(self.false_alarms, self.false_alarms + self.cleared)


class Forecasts:
    """Probabilities beside true labels, sorted once so that any threshold is counted at once."""

    def __init__(self, probability: Floats, labels: Integers) -> None:
        self.probability, self.labels = probability, labels
        self.negatives, self.positives = np.sort(probability[labels == 0]), np.sort(probability[labels == 1])

    def errors(self, threshold: ArrayLike) -> tuple[Integers, Integers]:
        """False alarms and misses. A probability equal to the threshold is predicted as class 1."""
        at = np.asarray(threshold, dtype=float)
        return len(self.negatives) - self.negatives.searchsorted(at), self.positives.searchsorted(at)

    def confusion(self, threshold: float) -> Confusion:
        false_alarms, misses = map(int, self.errors(threshold))
        return Confusion(len(self.negatives) - false_alarms, false_alarms, misses, len(self.positives) - misses)

    def cost(self, threshold: ArrayLike, miss_cost: float, false_alarm_cost: float) -> Floats:
        false_alarms, misses = self.errors(threshold)
        return misses * float(miss_cost) + false_alarms * float(false_alarm_cost)

    @cached_property
    def sweep(self) -> tuple[Integers, Integers]:
        """False alarms and cases caught as the threshold falls past every forecast in turn."""
        false_alarms, misses = self.errors(np.append(np.inf, np.unique(self.probability)[::-1]))
        return false_alarms, len(self.positives) - misses

    @cached_property
    def roc(self) -> tuple[Floats, Floats]:
        """False-alarm rate and recall at every threshold."""
        false_alarms, caught = self.sweep
        return false_alarms / len(self.negatives), caught / len(self.positives)

    @cached_property
    def precision_recall(self) -> tuple[Floats, Floats]:
        """Recall and precision at every threshold that predicts class 1 at least once."""
        false_alarms, caught = (counts[1:] for counts in self.sweep)
        return caught / len(self.positives), caught / (caught + false_alarms)

    @cached_property
    def auc(self) -> float:
        """The area under the ROC curve."""
        false_alarm_rate, recall = self.roc
        return float(np.trapezoid(recall, false_alarm_rate))


def cost_rule(miss_cost: float, false_alarm_cost: float) -> float:
    """The cheapest threshold in the long run, if the probabilities can be taken at their word."""
    return false_alarm_cost / (false_alarm_cost + miss_cost)
