"""Drawing cases, probability shading and boundaries on a plane of two features.

Shading is a stack of faint sheets, one for each tenth of probability beyond 0.5. Sheets are plain shapes,
so the browser can move them within a frame and the printer gets vectors.
"""

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import cast

import contourpy
import numpy as np

from lib.datasets.cases import Cases
from lib.figures import marks
from lib.figures.marks import CLASS_COLOURS, Mark
from lib.figures.view import Axis
from lib.model.arrays import Floats, Mask
from lib.model.logistic import Model, logit

SHADE_LEVELS = (0.5, 0.6, 0.7, 0.8, 0.9)
SHADE_SCORES: list[float] = logit(SHADE_LEVELS).tolist()
SHEET_OPACITY = 0.045
RINGS_IN_A_ROW = 30
ONE_RING = 0.01  # rings that are closer than this share of the data's range look like one
GRID = 72  # samples along each axis for a curved field, whatever the axis's units

GAP = np.full((1, 2), np.nan)

Corner = tuple[float, float]


def axes_for(cases: Cases) -> tuple[Axis, Axis]:
    x, y = (Axis.around(name, values) for name, values in zip(cases.feature_names, cases.features.T, strict=True))
    return x, y


def scatter(cases: Cases, size: float = 8, hollow: bool = False, suffix: str = "") -> list[Mark]:
    """One mark for each class. With one feature, a case's height is its label."""
    flat = cases.features.shape[1] == 1
    x, y = cases.features[:, 0], cases.labels if flat else cases.features[:, 1]
    drawn = [
        marks.class_points(x[rows := cases.labels == label], y[rows], cases.looks[label], name + suffix, size, hollow)
        for label, name in enumerate(cases.class_names)
    ]
    # Packed in a row, pale edges would wash the points out.
    return [mark._replace(style=mark.style._replace(edged=False)) for mark in drawn] if flat else drawn


def corner_names(cases: Cases, x: Axis, y: Axis, *corners: marks.Anchor) -> list[Mark]:
    """Each class's name and sign in a corner of the plot, such as "top left", in place of a legend."""
    tags = []
    for name, look, corner in zip(cases.class_names, cases.looks, corners, strict=False):
        top, left = "top" in corner, "left" in corner
        inwards = cast(marks.Anchor, f"{'bottom' if top else 'top'} {'right' if left else 'left'}")
        tags.append(marks.class_tag(x.at(0.02 if left else 0.98), y.at(0.99 if top else 0.02), look, name, inwards))
    return tags


def line_through(handles: Sequence[float], x: Axis, y: Axis) -> Model:
    """A model whose boundary passes through two handles, with class 1 on the right of the way from first to second."""
    (x1, x2), (y1, y2) = map(x.at, handles[::2]), map(y.at, handles[1::2])
    return Model(np.array([y2 - y1, x1 - x2]), x2 * y1 - x1 * y2)


def ringed(cases: Cases, wrong: Mask) -> Mark:
    features = cases.features[wrong]
    heights = features[:, 1] if features.shape[1] > 1 else cases.labels[wrong]
    if features.shape[1] == 1 and len(features) > marks.MOST_RINGS:  # in a row, one ring stands for its neighbours
        cells = features[:, 0] // (np.ptp(cases.features) / RINGS_IN_A_ROW or 1)
        kept = np.unique(2 * cells + heights, return_index=True)[1]
        features, heights = features[kept], heights[kept]
    return marks.rings(features[:, 0], heights, size=16 if len(cases) < 100 else 12)


def ring_counts(cases: Cases, wrong: Mask) -> Mark:
    """How many mistakes there are where their rings look like one. Among a crowd of rings, nobody counts."""
    places = cases.features[wrong] if wrong.sum() <= marks.MOST_RINGS else cases.features[:0]
    extent = np.ptp(cases.features, axis=0)
    together = (abs(places[:, None] - places) <= ONE_RING * extent).all(axis=2)
    first = (together.sum(axis=1) > 1) & ~np.tril(together, -1).any(axis=1)
    x, y = places[first].T
    counts = [f"×{count}" for count in together[first].sum(axis=1)]
    labels = marks.labels(x + 0.03 * extent[0], y, counts, "right")
    return labels._replace(style=labels.style._replace(bold=True))


def pointed_out(cases: Cases, wrong: Mask, size: float) -> list[Mark]:
    """The mistakes drawn again inside their rings, so that no other case hides one."""
    return [
        *(mark._replace(style=mark.style._replace(name="")) for mark in scatter(cases.only(wrong), size)),
        ring_counts(cases, wrong),
        ringed(cases, wrong),
    ]


def window(x: Axis, y: Axis) -> list[Corner]:
    return [(x.low, y.low), (x.high, y.low), (x.high, y.high), (x.low, y.high)]


def clip(polygon: Sequence[Corner], w1: float, w2: float, b: float) -> tuple[list[Corner], list[Corner]]:
    """The part of a convex polygon where w1*x + w2*y + b >= 0, and the ends of the cut."""
    kept: list[Corner] = []
    cut: list[Corner] = []
    if polygon:
        x0, y0 = polygon[-1]
        before = w1 * x0 + w2 * y0 + b
        for x1, y1 in polygon:
            after = w1 * x1 + w2 * y1 + b
            if (before >= 0) != (after >= 0):
                along = before / (before - after)
                cut.append((x0 + along * (x1 - x0), y0 + along * (y1 - y0)))
                kept.append(cut[-1])
            if after >= 0:
                kept.append((x1, y1))
            x0, y0, before = x1, y1, after
    return kept, cut


def coordinates(corners: Sequence[Corner]) -> tuple[list[float], list[float]]:
    return [x for x, _ in corners], [y for _, y in corners]


def sheet(x: Sequence[float] | Floats, y: Sequence[float] | Floats, look: int) -> Mark:
    shape = marks.area(x, y, CLASS_COLOURS[look], SHEET_OPACITY)
    return shape._replace(style=shape.style._replace(shape="sheet"))


def straight_shading(
    model: Model, x: Axis, y: Axis, looks: Sequence[int] = (0, 1), scores: Sequence[float] = SHADE_SCORES
) -> list[Mark]:
    (w1, w2), box = model.weights.tolist(), window(x, y)
    if w1 == w2 == model.bias == 0:  # 0.5 everywhere: neither class is favoured
        box = []
    return [
        sheet(*coordinates(clip(box, side * w1, side * w2, side * model.bias - score)[0]), look)
        for side, look in ((-1, looks[0]), (1, looks[1]))
        for score in scores
    ]


def sides(model: Model, x: Axis, y: Axis) -> list[Mark]:
    """One flat tint for each side of the boundary."""
    return straight_shading(model, x, y, scores=[0])


def level_line(model: Model, x: Axis, y: Axis, probability: float = 0.5) -> tuple[list[float], list[float]]:
    """The ends of the line on which the model gives this probability; empty if none crosses the window."""
    w1, w2 = model.weights.tolist()
    return coordinates(clip(window(x, y), w1, w2, model.bias - float(logit(probability)))[1])


def straight_boundary(model: Model, x: Axis, y: Axis, threshold: float = 0.5, name: str = "Boundary") -> Mark:
    return marks.line(*level_line(model, x, y, threshold), name)


def weight_arrow(model: Model, x: Axis, y: Axis, threshold: float = 0.5) -> Mark:
    """From the middle of the boundary towards class 1. It grows with the weights, but never outgrows the picture."""
    ends = level_line(model, x, y, threshold)
    across, up = (sum(values) / 2 for values in (ends if ends[0] else (x.ends, y.ends)))
    (w1, w2), room = model.weights.tolist(), min(x.span, y.span)
    stretch = 0.4 * room / (math.hypot(w1, w2) + 2)
    return marks.arrow((across, up), (across + stretch * w1, up + stretch * w2), 0.045 * room, "Weight arrow")


def grid_points(x: Axis, y: Axis, count: int = GRID) -> Floats:
    """Where a curved field is sampled: one row a place, in the order that `Field` expects."""
    return np.stack(np.meshgrid(x.grid(count), y.grid(count)), axis=-1).reshape(-1, 2)


class Field:
    """Scores at `grid_points`, in that order, traced into outlines."""

    def __init__(self, scores: Floats, x: Axis, y: Axis) -> None:
        count = round(scores.size**0.5)
        self._lowest, self._highest = float(scores.min()), float(scores.max())
        self._tracer = contourpy.contour_generator(
            x.grid(count), y.grid(count), scores.reshape(count, count), line_type="ChunkCombinedNan"
        )

    def outline(self, score: float = 0.0) -> tuple[Floats, Floats]:
        (path,) = self._tracer.lines(score)[0]
        x, y = (np.empty((0, 2)) if path is None else np.asarray(path, dtype=float)).T
        return x, y

    def between(self, low: float, high: float) -> tuple[Floats, Floats]:
        if high < self._lowest or low > self._highest:
            return np.empty(0), np.empty(0)
        pieces = []
        for piece, offsets in zip(*self._tracer.filled(low, high), strict=True):
            corners = np.asarray(piece, dtype=float)
            # Each hole is reached from the first corner and left the same way, so a piece is one closed path.
            for start, end in pairwise(np.asarray(offsets).tolist()):
                pieces += [corners[start:end], corners[:1]]
            pieces.append(GAP)
        if not pieces:
            return np.empty(0), np.empty(0)
        x, y = np.concatenate(pieces).T
        # Most corners only continue along the window's edge, and can go.
        keep, along_x, along_y = np.ones(len(x), dtype=bool), x[1:] == x[:-1], y[1:] == y[:-1]
        keep[1:-1] = ~((along_x[1:] & along_x[:-1]) | (along_y[1:] & along_y[:-1]))
        return x[keep], y[keep]

    def boundary(self, score: float = 0.0) -> Mark:
        return marks.line(*self.outline(score), "Boundary")

    def shading(self) -> list[Mark]:
        below = [sheet(*self.between(-np.inf, -score), 0) for score in SHADE_SCORES]
        return below + [sheet(*self.between(score, np.inf), 1) for score in SHADE_SCORES]
