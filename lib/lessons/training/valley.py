"""Gradient descent on a model with one weight, where the loss is a curve and each step can be seen."""

from dataclasses import dataclass, replace

import numpy as np

from lib.datasets import bundled
from lib.figures import marks, words
from lib.figures.marks import ACCENT, GREY, Mark
from lib.figures.view import Axis, Panel, View
from lib.lesson_kit.controls import Slider, steps
from lib.lesson_kit.scene import Scene
from lib.model.arrays import Floats
from lib.model.fit import fit_standardised
from lib.model.logistic import losses, sigmoid

BIRDS = bundled.penguins(measurements=("flipper_length_mm",))
_FITTED = fit_standardised(BIRDS.features, BIRDS.labels)
# Centimetres from the fitted boundary, so that the model needs no bias.
FLIPPERS = (BIRDS.features[:, 0] + _FITTED.bias / _FITTED.weights[0]) / 10
BEST = 10 * float(_FITTED.weights[0])
WEIGHT = Axis("Weight", -0.65, 3.45, tuple((at, str(at)) for at in range(4)))
LOSS = Axis("Log loss", 0.51, 0.76, tuple((at, f"{at:g}") for at in (0.55, 0.6, 0.65, 0.7, 0.75)))
RATES = steps(1, 20, 1)


@dataclass(frozen=True)
class Walk(Scene):
    first: float = 0  # the weight before any step
    taken: float = Slider(label="Steps taken", default=0, stops=range(13), whole=True).field()
    rate: float = Slider(label="Learning rate", default=2, stops=RATES).field()


def loss(weights: Floats) -> Floats:
    mean: Floats = losses(np.outer(weights, FLIPPERS), BIRDS.labels).mean(axis=1)
    return mean


def slope(weight: float) -> float:
    return float(((sigmoid(weight * FLIPPERS) - BIRDS.labels) * FLIPPERS).mean())


def path(scene: Walk) -> Floats:
    weights = [scene.first]
    for _ in range(int(scene.taken)):
        weights.append(weights[-1] - scene.rate * slope(weights[-1]))
    return np.array(weights, dtype=float)


def _ground(places: Floats) -> list[Mark]:
    heights = loss(places)
    under = marks.area([*places, *places[[-1, 0]]], [*heights, LOSS.low, LOSS.low], GREY, 0.2)
    return [under, marks.line(places, heights, "Log loss", width=3)]


GROUND = _ground(WEIGHT.grid(80))
LOWEST = float(loss(np.array([BEST]))[0])


def _view(scene: Walk, ground: list[Mark], *extra: Mark) -> View:
    weights = path(scene)
    heights, now = loss(weights), float(weights[-1])
    drawn = [
        *ground,
        marks.line(weights, heights, "Steps", ACCENT, 2).with_role("answer"),
        marks.dots(weights[:-1], heights[:-1], "Earlier weights", 10, ACCENT),
        marks.dots(now, heights[-1], "The weight now", 22, ACCENT),
        *extra,
    ]
    facts = {
        "weight": now,
        "loss": float(heights[-1]),
        "slope": slope(now),
        "rate": scene.rate,
        "stride": float(abs(np.diff(weights[-2:])).sum()),
        "off": abs(now - BEST),
        "crossings": int(np.count_nonzero(np.diff(weights > BEST))),
    }
    caption = f"The weight is {words.number(now)}. The slope of the loss there is {words.number(facts['slope'])}."
    readouts = {"weight": words.fixed(now), "log loss": words.fixed(facts["loss"], 3)}
    return View([Panel("The loss for each weight", WEIGHT, LOSS, drawn)], readouts, caption, facts=facts)


def in_fog(scene: Walk) -> View:
    """Only the ground underfoot, which is all that gradient descent knows."""
    here = marks.tag(scene.first + 0.2, float(loss(path(scene))[-1]) + 0.006, "We are here", "right", ACCENT, 16)
    unknown = marks.tag(WEIGHT.at(0.62), LOSS.at(0.45), "?", "centre", GREY, 64)
    return _view(scene, _ground(scene.first + np.linspace(-0.2, 0.2, 9)), here, unknown)


def in_view(scene: Walk) -> View:
    start = marks.tag(scene.first - 0.1, float(loss(path(scene))[0]), "Start", "left", ACCENT, 15)
    return _view(scene, GROUND, start, marks.tag(BEST, LOWEST - 0.012, "Lowest loss", "bottom", size=16))


def with_slope(scene: Walk) -> View:
    height, steepness, reach = float(loss(path(scene))[0]), slope(scene.first), np.array([-0.7, 0.7])
    tangent = marks.line(scene.first + reach, height + steepness * reach, "Slope", ACCENT, 2, "dash")
    named = marks.tag(scene.first - 0.1, height + 0.014, f"Slope: {steepness:.1f}", "top left", ACCENT, 18)
    view = _view(scene, GROUND, tangent, named)
    return replace(view, readouts={"weight": words.fixed(view.facts["weight"], 1)})


def bare(scene: Walk) -> View:
    return replace(in_view(scene), readouts={})
