"""Gradient descent: learning the weights in many small steps downhill."""

import numpy as np

from lib.model.arrays import Floats, Integers
from lib.model.fit import with_ones
from lib.model.logistic import losses, sigmoid


def descend(features: Floats, labels: Integers, start: Floats, rate: float, steps: int, penalty: float = 0.0) -> Floats:
    """The parameters (the weights, then the bias) before the first step and after each one."""
    design = with_ones(features)
    shrink = np.append(np.full(features.shape[1], penalty), 0.0)  # the bias is not penalised
    averaging, truth = design.T / len(labels), labels.astype(float)
    path = np.empty((steps + 1, len(start)))
    path[0] = parameters = start
    for step in range(1, steps + 1):
        error = sigmoid(design.dot(parameters)) - truth
        gradient = averaging.dot(error)
        if penalty:
            gradient += shrink * parameters
        path[step] = parameters = parameters - rate * gradient
    return path


def heights(features: Floats, labels: Integers, parameters: Floats, penalty: float = 0.0) -> Floats:
    """What descent lowers, for each row of parameters: mean log loss + penalty / 2 * the sum of squared weights."""
    loss = losses(parameters @ with_ones(features).T, labels).mean(axis=1)
    height: Floats = loss + penalty / 2 * (parameters[:, :-1] ** 2).sum(axis=1)
    return height
