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
    return np.exp(log_softmax(np.asarray(scores, float) / temperature))


@dataclass(frozen=True, eq=False)
class ClassScores:
    """A row of weights and a bias for each class."""

    weights: Floats
    biases: Floats

    def scores(self, features: Floats) -> Floats:
        return features @ self.weights.T + self.biases


def curvature(X: Floats, probability: Floats) -> Floats:
    """The total log loss's second derivatives, in one block for each pair of the classes given."""
    p = probability.T
    classes = range(len(p))
    return np.block([[(X.T * (p[j] * ((j == k) - p[k]))) @ X for k in classes] for j in classes])


def fit_softmax(features: Floats, labels: Integers, penalty: float) -> ClassScores:
    """Standardise, then minimise total log loss + penalty / 2 * the sum of squared weights. No class may be empty."""
    scaler, classes = Scaler.of(features), int(labels.max()) + 1
    X, y = with_ones(scaler.apply(features)), np.eye(classes)[labels]
    penalties = np.tile(np.append(np.full(features.shape[1], penalty), 0.0), classes)

    def log_p(w: Floats) -> Floats:
        return log_softmax(X @ w.reshape(classes, -1).T)

    def cost(w: Floats) -> float:
        return float(-(y * log_p(w)).sum() + penalties @ w**2 / 2)

    def slopes(w: Floats) -> tuple[Floats, Floats]:
        p = np.exp(log_p(w))
        gradient = ((p - y).T @ X).ravel() + penalties * w
        return gradient, curvature(X, p) + np.diag(penalties)

    best = newton(cost, slopes, np.zeros(len(penalties))).reshape(classes, -1)
    best = scaler.undo(best - best.mean(axis=0))  # only differences between scores matter
    return ClassScores(best[:, :-1], best[:, -1])


def fit_one_against_rest(features: Floats, labels: Integers, penalty: float) -> ClassScores:
    """A separate two-class model for each class. Their sigmoids need not sum to 1."""
    models = [
        fit_standardised(features, (labels == label).astype(np.int64), penalty) for label in range(labels.max() + 1)
    ]
    return ClassScores(np.array([model.weights for model in models]), np.array([model.bias for model in models]))


def confusion_matrix(labels: Integers, predicted: Integers, classes: int) -> Integers:
    """Rows are true classes and columns are predicted classes."""
    return np.bincount(labels * classes + predicted, minlength=classes**2).reshape(classes, classes)
