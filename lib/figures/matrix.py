"""The confusion matrix as a picture: every case stands in its box."""

import math

import numpy as np

from lib.figures import marks
from lib.figures.decisions import Decisions
from lib.figures.marks import ACCENT, GREY, Mark
from lib.figures.view import Axis, Panel

# By true class, then by predicted class.
NAMES = (("true negative", "false positive"), ("false negative", "true positive"))
ROW, BOX = 1.16, 1.0  # a row's height with its heading, and a box's
Y = Axis("", -2 * ROW - 0.02, 0, ())


def panel(shown: Decisions, threshold: float, framed: tuple[tuple[int, int], ...] = ()) -> Panel:
    """`framed` names boxes to point out, each by its true and its predicted class."""
    counts, wrong = np.reshape(shown.forecasts.confusion(threshold), (2, 2)), shown.wrong(threshold)
    most = int(np.bincount(shown.drawn.labels).max())
    columns = math.ceil(math.sqrt(1.6 * most))
    rows = math.ceil(most / columns)
    boxes: list[Mark] = []
    drawn: list[Mark] = []
    for truth, (name, look) in enumerate(zip(shown.cases.class_names, shown.cases.looks, strict=False)):
        top = -truth * ROW - (ROW - BOX)
        drawn.append(marks.class_tag(0.01, top + 0.07, look, f"Really {name}", "right"))
        for predicted in (0, 1):
            slip, count = predicted != truth, int(counts[truth, predicted])
            x, y = predicted + np.array([0.015, 0.985, 0.985, 0.015, 0.015]), top - np.array([0, 0, BOX, BOX, 0])
            boxes.append(marks.area(x, y, marks.CLASS_COLOURS[4] if slip else GREY, 0.13 if slip else 0.1))
            boxes += [marks.line(x, y, colour=ACCENT)] * ((truth, predicted) in framed)
            row, column = np.divmod(np.arange(np.sum((shown.drawn.labels == truth) & (wrong == slip))), columns)
            across, up = predicted + 0.05 + 0.9 * (column + 0.5) / columns, top - 0.36 - 0.6 * (row + 0.5) / rows
            drawn += [
                marks.class_points(across, up, look, size=7.5 if most < 200 else 5),
                marks.tag(predicted + 0.04, top - 0.11, f"{count:,}", "right", size=21),
                marks.labels(predicted + 0.04, top - 0.27, [NAMES[truth][predicted] + "s" * (count != 1)], "right", 14),
            ]
    ticks = tuple((place + 0.5, f"Predicted {name}") for place, name in enumerate(shown.cases.class_names))
    return Panel("The confusion matrix", Axis("", 0, 2, ticks, ruled=False), Y, [*boxes, *drawn])
