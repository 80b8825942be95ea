"""Finding the best weights, by Newton's method.

A slider needs a hundred fits at once and a first page can't wait for scikit-learn to load, so the solver is
here. The tests hold it to scikit-learn's answers. `penalty` is scikit-learn's 1 / C.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from lib.model.arrays import Floats, Integers
from lib.model.logistic import Model, decide, losses, sigmoid

MOST_STEPS = 100


@dataclass(frozen=True, eq=False)
class Scaler:
    """Standardising: each feature minus its mean, divided by its standard deviation."""

    mean: Floats
    spread: Floats

    @classmethod
    def of(cls, features: Floats) -> "Scaler":
        varies = np.ptp(features, axis=0) > 0
        return cls(features.mean(axis=0), np.where(varies, features.std(axis=0), 1.0))

    def apply(self, features: Floats) -> Floats:
        return (features - self.mean) / self.spread

    def undo(self, parameters: Floats) -> Floats:
        """From weights for standardised features, then a bias, to the same in the features' units. Row by row."""
        weights = parameters[..., :-1] / self.spread
        bias = parameters[..., -1] - weights @ self.mean
        return np.concatenate([weights, bias[..., None]], axis=-1)

    def in_original_units(self, model: Model) -> Model:
        parameters = self.undo(np.append(model.weights, model.bias))
        return Model(parameters[:-1], float(parameters[-1]))


def with_ones(features: Floats) -> Floats:
    """Add a last column of ones, which makes the bias one more weight."""
    return np.column_stack([features, np.ones(len(features))])


def newton(cost: Callable[[Floats], float], slopes: Callable[[Floats], tuple[Floats, Floats]], start: Floats) -> Floats:
    """The lowest point of a bowl-shaped cost. `slopes` gives its gradient and its curvature."""
    position, height = start, cost(start)
    for _ in range(MOST_STEPS):
        gradient, curvature = slopes(position)
        # The nudge keeps a direction in which the cost is flat solvable.
        step = np.linalg.solve(curvature + np.diag(curvature.diagonal() * 1e-12 + 1e-30), gradient)
        if gradient @ step < 1e-11 * (1 + height):
            return position - step
        for _ in range(60):
            if (lower := cost(position - step)) < height:
                break
            step = step / 2
        else:
            break
        position, height = position - step, lower
    return position


def fit(features: Floats, labels: Integers, penalty: float = 0.0, start: Model | None = None) -> Model:
    """Minimise total log loss + penalty / 2 * the sum of squared weights. The bias is never penalised."""
    X, y = with_ones(features), labels
    penalties = np.append(np.full(features.shape[1], float(penalty)), 0.0)

    def cost(w: Floats) -> float:
        return float(losses(X @ w, y).sum() + penalties @ w**2 / 2)

    def slopes(w: Floats) -> tuple[Floats, Floats]:
        p = sigmoid(X @ w)
        gradient = X.T @ (p - y) + penalties * w
        curvature = (X.T * (p * (1 - p))) @ X + np.diag(penalties)
        return gradient, curvature

    best = newton(cost, slopes, np.append(start.weights, start.bias) if start else np.zeros(X.shape[1]))
    return Model(best[:-1], float(best[-1]))


def fit_standardised(features: Floats, labels: Integers, penalty: float = 0.0) -> Model:
    """Fit on standardised features, and give the model back in the features' own units."""
    scaler = Scaler.of(features)
    return scaler.in_original_units(fit(scaler.apply(features), labels, penalty))


def separable(features: Floats, labels: Integers) -> bool:
    """Can a straight boundary get every case right? Then no finite weights are best without a penalty."""
    return bool((decide(fit_standardised(features, labels).probability(features)) == labels).all())


def least_squares(features: Floats, labels: Integers) -> Model:
    """The straight-line fit. Its score is used as the prediction itself, with no sigmoid."""
    centre = features.mean(axis=0)
    weights = np.linalg.lstsq(features - centre, labels - labels.mean())[0].astype(np.float64)
    return Model(weights, float(labels.mean() - weights @ centre))
