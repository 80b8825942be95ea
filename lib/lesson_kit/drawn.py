"""Points that a learner placed by hand, as cases to fit."""

from functools import lru_cache

import numpy as np

from lib.datasets.cases import Cases
from lib.figures import plane
from lib.figures.view import Axis, Panel, View
from lib.lesson_kit.controls import Point, Points


def as_points(cases: Cases) -> tuple[Point, ...]:
    rows = zip(cases.features.round(2).tolist(), cases.labels.tolist(), strict=True)
    return tuple((x + 0.0, y + 0.0, label) for (x, y), label in rows)


@lru_cache(maxsize=64)
def as_cases(control: Points, points: tuple[Point, ...]) -> Cases:
    table = np.array(points, dtype=float).reshape(-1, 3)
    names = (control.x.label,) if control.flat else (control.x.label, control.y.label)
    return Cases(table[:, : len(names)], table[:, 2].astype(np.int64), names, control.classes)


def nothing_to_fit(control: Points, cases: Cases, beside: int = 0) -> View:
    """The view while fewer than two classes have points. Empty panels `beside` it keep the plane in its place."""
    state = "All the points are of one class" if len(cases) else "There are no points"
    panel = Panel("Your points", control.x, control.y, plane.scatter(cases), not control.flat, "points")
    return View(
        [panel, *[Panel("", Axis("", 0, 1, ()), Axis("", 0, 1, ()), [])] * beside],
        caption=f"{state}, so there is nothing to tell apart. Add points of two classes to get a fit.",
    )
