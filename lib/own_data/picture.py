"""The model's picture: a curve over one feature or a boundary over two, with any other features held still."""

from dataclasses import replace

import numpy as np

from lib.figures import curve, marks, plane, words
from lib.figures.marks import CLASS_COLOURS
from lib.figures.regions import regions
from lib.figures.view import Axis, Panel
from lib.model.arrays import Floats, Mask
from lib.model.logistic import logit
from lib.own_data.names import short
from lib.own_data.problem import Problem
from lib.own_data.study import Study

CURVE_POINTS = 600
MOST_NAMED = 6


def default_axes(problem: Problem) -> tuple[int, ...]:
    """The first two numbers, or else the first category."""
    return tuple(problem.numbers[:2]) or (0,)


class Picture:
    """Works out once all that the threshold doesn't change. `shown` are the features on the axes."""

    def __init__(self, study: Study, shown: tuple[int, ...]) -> None:
        self.study, self.shown = study, shown
        self.axes = [self._axis(place) for place in shown]
        self.drawn = replace(study.cases.only(study.drawn_rows), features=study.drawn_values[:, shown])

    def panels(self, threshold: float, wrong: Mask) -> list[Panel]:
        raise NotImplementedError

    @property
    def held(self) -> str:
        """The values of the features that are on no axis."""
        held = [
            f"{short(name)} = {short(levels[0]) if levels else words.significant(self.study.typical[place], 4)}"
            for place, (name, levels) in enumerate(self.study.problem.features)
            if place not in self.shown
        ]
        more = len(held) - MOST_NAMED
        return ", ".join(held[:MOST_NAMED]) + (f" and {more} more at a median or reference level" if more > 0 else "")

    def title(self, subject: str) -> str:
        return f"A slice through the model: {subject}" if self.held else f"The rows and {subject}"

    def rows_at(self, places: Floats) -> Floats:
        values = np.tile(self.study.typical, (len(places), 1))
        values[:, self.shown] = places.reshape(len(places), -1)
        return values

    def _axis(self, place: int) -> Axis:
        name, levels = self.study.problem.features[place]
        if levels:
            return Axis(short(name), -0.6, len(levels) - 0.4, tuple(enumerate(map(short, levels))))
        return Axis.around(short(name), self.study.extremes[:, place])


class Curve(Picture):
    def __init__(self, study: Study, shown: tuple[int, ...]) -> None:
        super().__init__(study, shown)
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
        self.points = plane.scatter(self.drawn, size=6)
        rows = self.rows_at(self.places.round() if self.is_category else self.places)
        self.scores, probability = study.model.scores(rows)[:, 1], study.model.probability(rows)
        self.lines = [
            marks.line(self.places, probability[:, label], name, CLASS_COLOURS[label])
            for label, name in enumerate(names)
        ]
        self.positive_line = marks.line(self.places, probability[:, 1], "Model")

    def panels(self, threshold: float, wrong: Mask) -> list[Panel]:
        (x,), names, rings = self.axes, self.drawn.class_names, plane.ringed(self.drawn, wrong)
        if not self.study.has_two_classes:
            classes = Axis("True class", -0.5, len(names) - 0.5, tuple(enumerate(names)))
            return [
                Panel("Each class's probability", x, curve.probability_axis("Probability"), self.lines),
                Panel("The rows, by true class", x, classes, [*self.points, rings]),
            ]
        y = curve.probability_axis(f"Probability of {names[1]}")
        drawn = [*self.points, self.positive_line, marks.guide(x.ends, [threshold] * 2, "Threshold"), rings]
        if not self.is_category:
            drawn.append(marks.whiskers(self._crossings(threshold), *y.ends, "Boundary"))
        return [Panel(self.title("the probability"), x, y, drawn)]

    def _crossings(self, threshold: float) -> Floats:
        gap = self.scores - logit(threshold)
        before = np.flatnonzero(np.diff(gap >= 0))
        along = gap[before] / (gap[before] - gap[before + 1])
        crossings: Floats = self.places[before] + along * (self.places[before + 1] - self.places[before])
        return crossings


class Plane(Picture):
    def __init__(self, study: Study, shown: tuple[int, ...]) -> None:
        super().__init__(study, shown)
        x, y = self.axes
        scores = study.model.scores(self.rows_at(plane.grid_points(x, y)))
        self.field = plane.Field(scores[:, 1], x, y)
        if study.has_two_classes:
            shading = self.field.shading() if scores.any() else []
        else:
            curved = study.problem.request.degree > 1
            shading, _ = regions(
                lambda places: study.model.scores(self.rows_at(places)), x, y, self.drawn.looks, curved
            )
        self.backdrop = [*shading, *plane.scatter(self.drawn, size=6)]

    def panels(self, threshold: float, wrong: Mask) -> list[Panel]:
        x, y = self.axes
        boundary = [self.field.boundary(float(logit(threshold)))] if self.study.has_two_classes else []
        return [Panel(self.title("the boundary"), x, y, [*self.backdrop, *boundary, plane.ringed(self.drawn, wrong)])]


def picture_of(study: Study, shown: tuple[int, ...]) -> Picture:
    return Plane(study, shown) if len(shown) == 2 else Curve(study, shown)
