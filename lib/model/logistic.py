"""Logistic regression's forecast: features -> score -> probability -> class."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from lib.model.arrays import Floats, Integers, Mask


@np.errstate(over="ignore")  # 1 / infinity is 0, the right answer
def sigmoid(score: ArrayLike) -> Floats:
    """Squeeze any score into a probability between 0 and 1."""
    z = np.asarray(score, float)
    p: Floats = 1 / (1 + np.exp(-z))
    return p


def logit(probability: ArrayLike) -> Floats:
    """The score that has this probability: the sigmoid run backwards."""
    p = np.asarray(probability, float)
    z: Floats = np.log(p / (1 - p))
    return z


def decide(probability: Floats, threshold: float = 0.5) -> Mask:
    """True where class 1 is predicted. A tie goes to class 1."""
    return probability >= threshold


def losses(score: ArrayLike, label: ArrayLike) -> Floats:
    """Each case's log loss, -ln(probability given to its true class), exact however large the score."""
    z = np.asarray(score, float)
    loss: Floats = np.logaddexp(0, np.where(label, -z, z))  # ln(1 + e^-z) for class 1, ln(1 + e^z) for class 0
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
