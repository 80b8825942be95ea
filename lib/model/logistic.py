"""Logistic regression's forecast: features -> score -> probability -> class."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from lib.model.arrays import Floats, Integers, Mask


@np.errstate(over="ignore")  # 1 / infinity is 0, the right answer
def sigmoid(score: ArrayLike) -> Floats:
    """Squeeze any score into a probability between 0 and 1."""
    probability: Floats = np.reciprocal(np.exp(np.negative(score)) + 1.0)
    return probability


def logit(probability: ArrayLike) -> Floats:
    """The score that has this probability: the sigmoid run backwards."""
    score: Floats = np.log(np.divide(probability, np.subtract(1, probability)))
    return score


def decide(probability: Floats, threshold: float = 0.5) -> Mask:
    """True where the call is class 1. A tie goes to class 1."""
    return probability >= threshold


def losses(score: ArrayLike, label: ArrayLike) -> Floats:
    """Each case's log loss, -ln(probability given to its true class), exact however large the score."""
    loss: Floats = np.logaddexp(0, np.where(label, np.negative(score), score))
    return loss


def log_loss(score: Floats, label: Integers) -> float:
    """The mean of the cases' losses."""
    return float(losses(score, label).sum()) / len(label)


@dataclass(frozen=True, eq=False)
class Model:
    """One weight for each feature, and a bias."""

    weights: Floats
    bias: float

    def score(self, features: Floats) -> Floats:
        # Rounded so that 0.1 * 3 - 0.3 is the tie that it is on paper.
        score: Floats = (features @ self.weights + self.bias).round(12)
        return score

    def probability(self, features: Floats) -> Floats:
        return sigmoid(self.score(features))
