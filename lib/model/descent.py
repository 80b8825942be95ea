"""Gradient descent: learning the weights in many small steps downhill."""

import numpy as np

from lib.model.arrays import Floats, Integers
from lib.model.fit import with_ones
from lib.model.logistic import losses, sigmoid


def descend(features: Floats, labels: Integers, start: Floats, rate: float, steps: int, penalty: float = 0.0) -> Floats:
    """The parameters (the weights, then the bias) before the first step and after each one."""
    X, y, n = with_ones(features), labels.astype(float), len(labels)
    penalties = np.append(np.full(features.shape[1], penalty), 0.0)  # the bias is not penalised
    path = np.empty((steps + 1, len(start)))
    path[0] = w = start
    for step in range(1, steps + 1):
        p = sigmoid(X @ w)
        gradient = (p - y) @ X / n + penalties * w
        path[step] = w = w - rate * gradient
    return path


def heights(features: Floats, labels: Integers, parameters: Floats, penalty: float = 0.0) -> Floats:
    """What descent lowers, for each row of parameters: mean log loss + penalty / 2 * the sum of squared weights."""
    loss = losses(parameters @ with_ones(features).T, labels).mean(axis=1)
    height: Floats = loss + penalty / 2 * (parameters[:, :-1] ** 2).sum(axis=1)
    return height
