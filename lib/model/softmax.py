"""Softmax: one score for each class, turned into probabilities that sum to 1."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from lib.model.arrays import Floats, Integers
from lib.model.fit import Scaler, fit_standardised, newton, with_ones


def log_softmax(scores: ArrayLike) -> Floats:
    # Taking the same number from every score changes nothing, and keeps the exponentials from overflowing.
    lowered = scores - np.max(scores, axis=-1, keepdims=True)
    logs: Floats = lowered - np.log(np.exp(lowered).sum(axis=-1, keepdims=True))
    return logs


def softmax(scores: ArrayLike, temperature: float = 1.0) -> Floats:
    """Each score's exponential, as a share of their total."""
    return np.exp(log_softmax(np.divide(scores, temperature)))


@dataclass(frozen=True, eq=False)
class ClassScores:
    """A row of weights and a bias for each class."""

    weights: Floats
    biases: Floats

    def scores(self, features: Floats) -> Floats:
        return features @ self.weights.T + self.biases


def fit_softmax(features: Floats, labels: Integers, penalty: float) -> ClassScores:
    """Standardise, then minimise total log loss + penalty / 2 * the sum of squared weights. No class may be empty."""
    scaler, classes = Scaler.of(features), int(labels.max()) + 1
    design, truth = with_ones(scaler.apply(features)), np.eye(classes)[labels]
    width = design.shape[1]
    charge = np.tile(np.append(np.full(width - 1, penalty), 0.0), classes)

    def logs(parameters: Floats) -> Floats:
        return log_softmax(design @ parameters.reshape(classes, width).T)

    def cost(parameters: Floats) -> float:
        return float(-(truth * logs(parameters)).sum() + charge @ parameters**2 / 2)

    def slopes(parameters: Floats) -> tuple[Floats, Floats]:
        probability = np.exp(logs(parameters))
        gradient = ((probability - truth).T @ design).ravel() + charge * parameters
        pairs = [
            [
                (design.T * (probability[:, one] * ((one == other) - probability[:, other]))) @ design
                for other in range(classes)
            ]
            for one in range(classes)
        ]
        return gradient, np.block(pairs) + np.diag(charge)

    best = newton(cost, slopes, np.zeros(classes * width)).reshape(classes, width)
    best -= best.mean(axis=0)  # only differences between scores matter
    weights = best[:, :-1] / scaler.spread
    return ClassScores(weights, best[:, -1] - weights @ scaler.mean)


def fit_one_against_rest(features: Floats, labels: Integers, penalty: float) -> ClassScores:
    """A separate two-class model for each class. Their sigmoids need not sum to 1."""
    models = [
        fit_standardised(features, (labels == label).astype(np.int64), penalty) for label in range(labels.max() + 1)
    ]
    return ClassScores(np.array([model.weights for model in models]), np.array([model.bias for model in models]))


def confusion_matrix(labels: Integers, calls: Integers, classes: int) -> Integers:
    """Rows are true classes and columns are calls."""
    return np.bincount(labels * classes + calls, minlength=classes**2).reshape(classes, classes)
