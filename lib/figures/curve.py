"""Drawing the sigmoid."""

import numpy as np

from lib.figures import marks
from lib.figures.marks import Mark
from lib.figures.view import Axis
from lib.model.logistic import Model, sigmoid

BEND = np.linspace(-8, 8, 65)  # the scores over which the sigmoid visibly bends


def probability_axis(label: str = "Probability of class 1") -> Axis:
    return Axis(label, -0.06, 1.06, tuple((share, f"{share:g}") for share in (0, 0.25, 0.5, 0.75, 1)))


def logistic_curve(model: Model, x: Axis, name: str = "", colour: str = marks.INK, dash: marks.Dash = "solid") -> Mark:
    """A one-feature model's curve, sampled where it bends, so that a steep one stays smooth."""
    weight = float(model.weights[0])
    bend = (BEND[:: 1 if weight > 0 else -1] - model.bias) / weight if weight else BEND[:0]
    across = np.concatenate([[x.low], bend[(bend > x.low) & (bend < x.high)], [x.high]])
    return marks.line(across, sigmoid(weight * across + model.bias), name, colour, dash=dash)


def crossing(model: Model, score: float = 0.0) -> float | None:
    """Where a one-feature model reaches this score. None if it is flat."""
    weight = float(model.weights[0])
    return (score - model.bias) / weight if abs(weight) > 1e-300 else None


def upright(at: float | None, y: Axis, name: str = "", colour: str = marks.INK, dash: marks.Dash = "dash") -> Mark:
    return marks.line([] if at is None else [at, at], [] if at is None else y.ends, name, colour, 2, dash)
