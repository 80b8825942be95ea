"""Gradient descent: learning the weights in many small steps downhill."""

import numpy as np

from lib.model.arrays import Floats, Integers
from lib.model.fit import with_ones
from lib.model.logistic import losses


@np.errstate(over="ignore")  # 1 / infinity is 0, the right answer
def descend(features: Floats, labels: Integers, start: Floats, rate: float, steps: int, penalty: float = 0.0) -> Floats:
    """The parameters (the weights, then the bias) before the first step and after each one.

    A drag reruns this at every move, and on arrays this small the time goes to calling numpy. So the sigmoid is
    written out, `dot` stands for `@`, and each constant is made an array once.
    """
    X, y = with_ones(features), labels.astype(float)
    minus_X, one = -X, np.ones(len(y))
    n, rates = np.full(len(start), float(len(y))), np.full(len(start), float(rate))
    penalties = np.append(np.full(features.shape[1], penalty), 0.0)  # the bias is not penalised
    path = np.empty((steps + 1, len(start)))
    path[0] = w = start
    for step in range(1, steps + 1):
        p = np.reciprocal(one + np.exp(minus_X.dot(w)))
        gradient = (p - y).dot(X) / n
        if penalty:
            gradient += penalties * w
        path[step] = w = w - rates * gradient
    return path


def heights(features: Floats, labels: Integers, parameters: Floats, penalty: float = 0.0) -> Floats:
    """What descent lowers, for each row of parameters: mean log loss + penalty / 2 * the sum of squared weights."""
    loss = losses(parameters @ with_ones(features).T, labels).mean(axis=1)
    height: Floats = loss + penalty / 2 * (parameters[:, :-1] ** 2).sum(axis=1)
    return height
