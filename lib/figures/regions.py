"""The plane shared out among several classes."""

from collections.abc import Sequence

import numpy as np

from lib.figures import marks, plane
from lib.figures.marks import Mark
from lib.figures.view import Axis, Table
from lib.model.arrays import Integers
from lib.model.softmax import ClassScores, log_softmax


def regions(model: ClassScores, x: Axis, y: Axis, looks: Sequence[int]) -> tuple[list[Mark], list[int]]:
    """Shading by confidence and the borders, and the classes that win nowhere in the window."""
    rows = np.column_stack([model.weights, model.biases])
    logs = log_softmax(model.scores(plane.grid_points(x, y)))
    shading: list[Mark] = []
    borders: list[plane.Corner] = []
    landless = []
    for one in range(len(rows)):
        rivals = [other for other in range(len(rows)) if other != one]
        for last in rivals:
            region = plane.window(x, y)
            # The cut that is made last is the border with that rival, already trimmed by all the others.
            for other in sorted(rivals, key=lambda rival: rival == last):
                region, cut = plane.clip(region, *(rows[one] - rows[other]).tolist())
            borders += [*cut, (np.nan, np.nan)] if last > one else []
        if not region:
            landless.append(one)
        against_the_rest = plane.Field(logs[:, one] - np.logaddexp.reduce(logs[:, rivals], axis=1), x, y)
        shading.append(plane.sheet(*plane.coordinates(region), looks[one]))
        shading += [
            plane.sheet(*against_the_rest.between(score, np.inf), looks[one]) for score in plane.SHADE_SCORES[1:]
        ]
    return [*shading, marks.line(*plane.coordinates(borders), "Borders", width=2)], landless


def confusion_table(matrix: Integers, names: Sequence[str]) -> Table:
    rows = [
        (f"Really {name}", *(f"{count:,}" for count in row)) for name, row in zip(names, matrix.tolist(), strict=True)
    ]
    return Table("Confusion matrix", ("", *(f"Called {name}" for name in names)), rows)
