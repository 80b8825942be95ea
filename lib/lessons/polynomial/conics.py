"""The polynomial lesson's curves that are set by hand: circles, ellipses and their relatives."""

from dataclasses import replace
from functools import lru_cache, partial

import numpy as np

from lib.datasets import shapes
from lib.figures import marks, plane, words
from lib.figures.marks import Mark
from lib.figures.view import Axis, Panel, View
from lib.model import conic
from lib.model.arrays import Floats, Mask
from lib.model.logistic import Model, decide
from lib.model.polynomial import expand

Weights = tuple[float, float, float, float, float, float]  # of x1², x2², x1·x2, x1, x2, and the bias

X, Y = Axis("x₁", -2.2, 2.2), Axis("x₂", -2.2, 2.2)
MORPHED = Axis("From x₁ to x₁²", -1.7, 2.9), Axis("From x₂ to x₂²", -1.7, 2.9)
TERMS = ("x₁²", "x₂²", "x₁x₂", "x₁", "x₂", "")
SHAPE_NAMES = {
    "circle": "Circle",
    "ellipse": "Ellipse",
    "tilted ellipse": "Tilted ellipse",
    "hyperbola": "Hyperbola",
    "parabola": "Parabola",
    "straight line": "Straight line",
    "two crossing lines": "Two crossing lines",
    "two parallel lines": "Two parallel lines",
    "one touching line": "One touching line",
    "single point": "Single point",
    "no curve": "No boundary",
}
RING = shapes.sample("rings", 60, 0.13, seed=1)
SCATTER = plane.scatter(RING)


def _terms(places: Floats) -> Floats:
    """In the order of `TERMS`."""
    return expand(places, 2)[:, [2, 4, 3, 0, 1]]


GRID_TERMS, RING_TERMS = _terms(plane.grid_points(X, Y, 56)), _terms(RING.features)


def _outline(weights: Weights, shape: str, field: plane.Field) -> tuple[Mark, Mark]:
    """The boundary as a line, and as a dot where it is too small to trace."""
    x, y = (
        field.outline()
        if shape not in ("single point", "one touching line", "no curve")
        else (np.empty(0), np.empty(0))
    )
    dot: tuple[Floats, Floats] = np.empty(0), np.empty(0)
    if shape == "one touching line":  # the score touches 0 without changing sign, so tracing can't find it
        a, c, m = weights[:3]
        across, up = (2 * a, m) if abs(a) >= abs(c) else (m, 2 * c)
        normal = np.array([across, up], dtype=float)
        x, y = map(np.array, plane.level_line(Model(normal, -float(normal @ conic.centre(*weights[:5]))), X, Y))
    elif not len(x) and shape in ("single point", "circle", "ellipse", "tilted ellipse"):
        middle = conic.centre(*weights[:5])
        # A shape that surrounds the whole picture has no trace either, and it is no dot.
        if shape == "single point" or weights[0] * (GRID_TERMS[0] @ weights[:5] + weights[5]) > 0:
            dot = middle[:1], middle[1:]
    return marks.line(x, y, "Boundary").with_role("answer"), marks.dots(*dot, size=6)


@lru_cache(maxsize=1)  # the same for every frame of the morph
def _plane(weights: Weights) -> tuple[View, tuple[Mark, Mark], Mask]:
    model, shape = Model(np.array(weights[:5], dtype=float), weights[5]), conic.shape(*weights)
    field = plane.Field(model.score(GRID_TERMS), X, Y)
    wrong = decide(model.probability(RING_TERMS)) != RING.labels
    outline = _outline(weights, shape, field)
    panel = Panel(
        "A ring around a cluster (simulated)",
        X,
        Y,
        [*field.shading(), *outline, *SCATTER, plane.ringed(RING, wrong)],
        True,
    )
    equation = f"{words.weighted_sum(zip(weights, TERMS, strict=True))} = 0"
    centre = conic.centre(*weights[:5]).tolist()
    facts = {
        "shape": shape,
        "equation": equation,
        "correct": len(RING) - int(wrong.sum()),
        "total": len(RING),
        "centre": centre,
    }
    caption = "The model predicts class 1 wherever the score is 0 or more."
    if shape == "circle":
        facts["radius"] = radius = (centre[0] ** 2 + centre[1] ** 2 - weights[5] / weights[0]) ** 0.5
        side = "outside" if weights[0] > 0 else "inside"
        middle = ", ".join(map(words.number, centre))
        caption = f"A circle of radius {words.number(radius)} around ({middle}), with class 1 {side}."
    elif not any(weights):
        caption = "The score is 0 everywhere, so every point gets p = 0.5 and the tie goes to class 1."
    elif shape == "no curve":
        caption = (
            f"The score is never 0, so there is no boundary: every point is predicted as class {int(weights[5] > 0)}."
        )
    elif shape in ("single point", "one touching line"):
        caption = "The score touches 0 here without changing its sign, so nothing is divided."
    if shape != "no curve" and not any(((abs(mark.x) <= X.high) & (abs(mark.y) <= Y.high)).any() for mark in outline):
        caption += " The boundary is outside the picture."
    readouts = {"Shape": SHAPE_NAMES[shape], "Boundary": equation, "Correct": f"{facts['correct']} of {len(RING)}"}
    return View([panel], readouts, caption, facts=facts), outline, wrong


def by_hand(weights: Weights) -> View:
    return _plane(weights)[0]


def towards_squares(values: Floats, morph: float) -> Floats:
    return (1 - morph) * values + morph * values**2


def is_straight(path: Floats) -> bool:
    path = path[~np.isnan(path[:, 0])]
    spreads = np.linalg.svd(path - path.mean(axis=0), compute_uv=False) if len(path) > 2 else np.zeros(2)
    return bool(spreads[1] < 0.01 * spreads[0])


def lifted(weights: Weights, morph: float) -> View:
    """Beside the ring, the same points and boundary, part of the way to (x1², x2²)."""
    moved = partial(towards_squares, morph=morph)
    view, outline, wrong = _plane(weights)
    cases = replace(RING, features=moved(RING.features))
    boundary, dot = (mark._replace(x=moved(mark.x), y=moved(mark.y)) for mark in outline)
    drawn = [boundary, dot, *plane.scatter(cases), plane.ringed(cases, wrong)]
    title = {0.0: "The same points, not yet moved", 1.0: "The same points on (x₁², x₂²)"}.get(
        morph, f"{morph:.0%} of the way to (x₁², x₂²)"
    )
    facts = {**view.facts, "straight": is_straight(np.column_stack([boundary.x, boundary.y]))}
    return replace(view, panels=[*view.panels, Panel(title, *MORPHED, drawn, True)], facts=facts)
