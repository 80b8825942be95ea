"""Rows that share a place in the picture, drawn once for each class, with their number."""

from dataclasses import replace

import numpy as np

from lib.datasets.cases import Cases
from lib.figures import marks
from lib.figures.marks import Mark
from lib.model.arrays import Floats, Integers, Mask

MOST_VALUES = 12  # along an axis; the counts of more would run into each other
WIDEST = 0.06  # between two classes' marks, as a share of the axis
SIDES: dict[int, marks.Anchor] = {1: "top", -1: "bottom"}


def is_crowded(places: Floats) -> bool:
    has_few_values = all(len(np.unique(values)) <= MOST_VALUES for values in places.T)
    return has_few_values and len(np.unique(places, axis=0)) < len(places)


class Stacks:
    def __init__(self, cases: Cases) -> None:
        keys = cases.labels
        for values in cases.features.T:
            distinct, places = np.unique(values, return_inverse=True)
            keys = keys * len(distinct) + places
        _, first, self.stack_of_row, self.sizes = np.unique(keys, True, True, True)
        labels, (across, *up) = cases.labels[first], cases.features[first].T
        if up and len(steps := np.diff(np.unique(across))):  # with one feature, each class has a height of its own
            classes = len(cases.class_names)
            across = across + (labels - (classes - 1) / 2) * min(0.8 * steps.min() / classes, WIDEST * steps.sum())
        self.is_plane = bool(up)
        self.x, self.y = across, up[0] if up else labels
        self.cases = replace(cases, features=np.column_stack([self.x, self.y]), labels=labels)

    def counts(self, wrong: Integers | None = None) -> list[Mark]:
        """Neighbouring classes take turns above and below. A stack that is only partly wrong reads 3/40."""
        pairs = zip(self.sizes if wrong is None else wrong, self.sizes, strict=True)
        texts = np.array([f"{count:,}/{size:,}" if 0 < count < size else f"{size:,}" for count, size in pairs])
        size, gap, drawn = 12 if len(texts) <= 60 else 9, 0.015 * np.ptp(self.y), []
        for label in range(len(self.cases.class_names)):
            own, side = self.cases.labels == label, 1 if (label % 2 == 1) == self.is_plane else -1
            mark = marks.labels(self.x[own], self.y[own] + side * gap, texts[own].tolist(), SIDES[side], size)
            drawn.append(mark._replace(style=mark.style._replace(colour=marks.CLASS_COLOURS[label], bold=True)))
        return drawn

    def mistakes(self, wrong: Mask) -> list[Mark]:
        """Rows at one place can differ in another feature, and so only some of them may be wrong."""
        counts = np.bincount(self.stack_of_row[wrong], minlength=len(self.sizes))
        return [marks.rings(self.x[counts > 0], self.y[counts > 0], size=14), *self.counts(counts)]
