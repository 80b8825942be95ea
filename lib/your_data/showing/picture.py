"""The model's picture: a curve over one feature or a boundary over two, with any other features held still."""

from dataclasses import replace

import numpy as np

from lib.figures import curve, marks, plane, words
from lib.figures.marks import CLASS_COLOURS, Mark
from lib.figures.regions import regions
from lib.figures.view import Axis, Panel
from lib.model.arrays import Floats, Mask
from lib.model.logistic import logit
from lib.model.softmax import softmax
from lib.your_data.fitting.study import Study
from lib.your_data.showing.stacks import Stacks, is_crowded

CURVE_POINTS = 600
MOST_NAMED = 6


class Picture:
    """Works out once all that the threshold doesn't change.

    `shown` are the features on the axes. The others are held at a new case's values, or else at typical ones.
    """

    def __init__(self, study: Study, shown: tuple[int, ...], case: Floats | None) -> None:
        self.study, self.shown, self.case = study, shown, case
        self.centre = study.typical if case is None else case
        self.axes = [self._axis(place) for place in shown]
        self.rows = study.drawn_rows  # those that `panels` must be told are wrong or right
        self.drawn = replace(study.cases.only(self.rows), features=study.drawn_values[:, shown])
        self.stacks: Stacks | None = None
        held = [
            f"{feature.short} = {feature.short_levels[int(value)] if feature.levels else words.significant(value, 4)}"
            for place, (feature, value) in enumerate(zip(study.problem.features, self.centre, strict=True))
            if place not in shown
        ]
        self.held = ", ".join(held[:MOST_NAMED]) + f" and {len(held) - MOST_NAMED} more" * (len(held) > MOST_NAMED)
        self.title = "A slice through the model:" if held else "Your rows and"

    def panels(self, threshold: float, wrong: Mask) -> list[Panel]:
        raise NotImplementedError

    def scores_at(self, places: Floats) -> Floats:
        values = np.tile(self.centre, (len(places), 1))
        values[:, self.shown] = places.reshape(len(places), -1)
        return self.study.model.scores(values)

    def highlights(self, wrong: Mask, height: float) -> list[Mark]:
        """The new case at this height if there is one, and otherwise the mistakes."""
        if self.case is None:
            return self.stacks.mistakes(wrong) if self.stacks else [plane.ringed(self.drawn, wrong)]
        across = self.case[self.shown[0]]
        counts = self.stacks.counts() if self.stacks else []
        return [*counts, marks.dots(across, height), marks.frames(across, height, "Your new case")]

    def points(self, can_stack: bool = True) -> list[Mark]:
        """Where most rows would hide under others, as on rating scales, each place has a mark and a count."""
        if can_stack and is_crowded(self.drawn.features):
            values = np.column_stack([self.study.problem.features[place].values() for place in self.shown])
            self.stacks, self.rows = Stacks(replace(self.study.cases, features=values)), np.arange(len(values))
        return plane.scatter(self.stacks.cases, size=8) if self.stacks else plane.scatter(self.drawn, size=6)

    def _axis(self, place: int) -> Axis:
        feature = self.study.problem.features[place]
        if feature.levels:
            return Axis(feature.short, -0.6, len(feature.levels) - 0.4, tuple(enumerate(feature.short_levels)))
        return Axis.around(feature.short, np.append(self.study.extremes[:, place], self.centre[place]))


class Curve(Picture):
    def __init__(self, study: Study, shown: tuple[int, ...], case: Floats | None) -> None:
        super().__init__(study, shown, case)
        (x,), names = self.axes, study.cases.class_names
        self.is_category = x.ticks is not None
        across, heights = self.drawn.features[:, 0], self.drawn.labels.astype(float)
        random = np.random.RandomState(0)
        if self.is_category:
            across = across + random.uniform(-0.3, 0.3, len(across))
            self.places = (np.arange(len(x.ticks or ()))[:, None] + [-0.4, 0.4, np.nan]).ravel()
        else:
            # The rows' own values add detail where they crowd together, as they do beside an outlier.
            self.places = np.union1d(x.grid(CURVE_POINTS), across)
        if not study.has_two_classes:
            heights += random.uniform(-0.3, 0.3, len(heights))
        self.drawn = replace(self.drawn, features=np.column_stack([across, heights]))
        self.marks = self.points(can_stack=study.has_two_classes and not self.is_category)
        self.scores = self.scores_at(self.places.round() if self.is_category else self.places)
        heights, self.at_centre = softmax(self.scores).T, study.model.probability(self.centre[None])[0]
        self.lines = [marks.line(self.places, *line) for line in zip(heights, names, CLASS_COLOURS, strict=False)]
        self.positive_line = marks.line(self.places, heights[1], "Model")

    def panels(self, threshold: float, wrong: Mask) -> list[Panel]:
        (x,), names = self.axes, self.drawn.class_names
        if not self.study.has_two_classes:
            classes = Axis("True class", -0.5, len(names) - 0.5, tuple(enumerate(names)))
            extra = self.highlights(wrong, self.at_centre.max())
            on_lines, on_points = ([], extra) if self.case is None else (extra, [])
            return [
                Panel("Each class's probability", x, curve.probability_axis("Probability"), [*self.lines, *on_lines]),
                Panel("Your rows, by true class", x, classes, [*self.marks, *on_points]),
            ]
        y = curve.probability_axis(f"Probability that {self.study.problem.classes[1].claim}")
        drawn = [*self.marks, self.positive_line, marks.guide(x.ends, [threshold] * 2, "Threshold")]
        drawn += self.highlights(wrong, self.at_centre[1])
        if not self.is_category:
            drawn.append(marks.whiskers(self._crossings(threshold), *y.ends, "Boundary"))
        return [Panel(f"{self.title} the probability", x, y, drawn)]

    def _crossings(self, threshold: float) -> Floats:
        gap = self.scores[:, 1] - logit(threshold)
        before = np.flatnonzero(np.diff(gap >= 0))
        along = gap[before] / (gap[before] - gap[before + 1])
        crossings: Floats = self.places[before] + along * (self.places[before + 1] - self.places[before])
        return crossings


class Plane(Picture):
    def __init__(self, study: Study, shown: tuple[int, ...], case: Floats | None) -> None:
        super().__init__(study, shown, case)
        points = self.points()
        if self.stacks:  # room for the counts
            self.axes = [axis._replace(low=axis.at(-0.05), high=axis.at(1.05)) for axis in self.axes]
        x, y = self.axes
        scores = self.scores_at(plane.grid_points(x, y))
        self.field = plane.Field(scores[:, 1], x, y)
        if study.has_two_classes:
            shading = self.field.shading() if scores.any() else []
        else:
            shading, _ = regions(self.scores_at, x, y, self.drawn.looks, curved=study.problem.request.degree > 1)
        self.backdrop = [*shading, *points]

    def panels(self, threshold: float, wrong: Mask) -> list[Panel]:
        x, y = self.axes
        boundary = [self.field.boundary(float(logit(threshold)))] if self.study.has_two_classes else []
        drawn = [*self.backdrop, *boundary, *self.highlights(wrong, self.centre[self.shown[1]])]
        key = f"Probability that {self.study.problem.classes[1].claim}" if self.study.has_two_classes else ""
        return [Panel(f"{self.title} the boundary", x, y, drawn, shading=key)]


def picture_of(study: Study, shown: tuple[int, ...] = (), case: Floats | None = None) -> Picture:
    """By default over the first two numbers, or else over the first category."""
    shown = shown or tuple(study.problem.terms.numbers[:2]) or (0,)
    return (Plane if len(shown) == 2 else Curve)(study, shown, case)
