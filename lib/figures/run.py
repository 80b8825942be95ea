"""A whole run of gradient descent, and its pictures at any step."""

from bisect import bisect_left
from functools import cached_property

import numpy as np

from lib.datasets.cases import Cases
from lib.figures import marks, plane
from lib.figures.marks import GREY, Mark
from lib.figures.view import Axis, Panel
from lib.model.arrays import Floats, Mask
from lib.model.descent import descend, heights
from lib.model.fit import fit, separable
from lib.model.logistic import Model, decide
from lib.model.planar_separation import has_best_fit

LAST_STEP = 3000
# The turning happens early, so the early steps get most of the stops.
STOPS = (*range(60), *range(60, 120, 2), *np.geomspace(120, LAST_STEP, 46).round().astype(int).tolist())
STEP = Axis(
    "Step (early steps stretched)",
    -0.2,
    float(np.log1p(LAST_STEP)) + 0.2,
    tuple((float(np.log1p(step)), f"{step:,}") for step in (0, 10, 100, LAST_STEP)),
    np.expm1,
)
IN_PLACE = 5  # degrees: this close to its last angle for good, the line has finished turning
SAME_LINE = 0.05  # two lines look alike if they disagree about less than this share of the picture


class Run:
    def __init__(self, cases: Cases, axes: tuple[Axis, Axis], start: Floats, rate: float, penalty: float) -> None:
        self.cases, self.axes, self.rate, self.penalty = cases, axes, rate, penalty
        self.path = descend(cases.features, cases.labels, start, rate, LAST_STEP, penalty)
        self.length = np.hypot(self.path[:, 0], self.path[:, 1])
        self.angle = np.where(self.length > 1e-12, np.degrees(np.arctan2(self.path[:, 1], self.path[:, 0])), np.nan)
        self._scatter = plane.scatter(cases, size=8 if len(cases) < 100 else 5)

    def loss(self, steps: list[int]) -> Floats:
        return heights(self.cases.features, self.cases.labels, self.path[steps])

    @cached_property
    def separable(self) -> bool:
        return separable(self.cases.features, self.cases.labels)

    @cached_property
    def has_best_fit(self) -> bool:
        return has_best_fit(self.cases.features, self.cases.labels)

    @cached_property
    def unstable(self) -> bool:
        """Whether the last steps still go uphill at times, which only too large a step can do."""
        last = heights(self.cases.features, self.cases.labels, self.path[-100:], self.penalty)
        return bool((np.diff(last) > 1e-9).any())

    @cached_property
    def last_losses(self) -> tuple[float, float]:
        """The lowest and the highest loss of the last 100 steps."""
        last = self.loss(list(range(-100, 0)))
        return float(last.min()), float(last.max())

    @cached_property
    def overshot(self) -> bool:
        """Whether an early step went uphill."""
        first = heights(self.cases.features, self.cases.labels, self.path[:100], self.penalty)
        return bool((np.diff(first) > 1e-9).any())

    @cached_property
    def chaotic(self) -> bool:
        """Whether a difference as small as a processor's rounding grows until it can be seen."""
        if not (self.overshot or self.unstable):
            return False
        twin = descend(self.cases.features, self.cases.labels, self.path[0] + 1e-12, self.rate, LAST_STEP, self.penalty)
        return bool(abs(twin - self.path).max() > 1e-3)

    @cached_property
    def settled(self) -> bool:
        return bool(np.linalg.norm(self.path[-1] - self.path[-LAST_STEP // 3]) <= 0.002 * np.linalg.norm(self.path[-1]))

    @cached_property
    def turned_by(self) -> int:
        """The step from which the line stays in place; 0 if it never had to turn."""
        astray = np.flatnonzero(abs((self.angle - self.angle[-1] + 180) % 360 - 180) > IN_PLACE)
        return int(astray[-1]) + 1 if len(astray) else 0

    def model(self, step: int) -> Model:
        return Model(self.path[step, :2], float(self.path[step, 2]))

    def wrong(self, step: int) -> Mask:
        wrong: Mask = decide(self.model(step).probability(self.cases.features)) != self.cases.labels
        return wrong

    @cached_property
    def _final_sides(self) -> tuple[Floats, Mask]:
        """Places all over the picture, and their classes at the last step and if the run went on for ever."""
        features, labels, places = self.cases.features, self.cases.labels, plane.grid_points(*self.axes, 40)
        ends = [self.model(LAST_STEP)]
        if self.penalty or not self.separable:
            ends.append(fit(features, labels, self.penalty * len(labels)))
        return places, np.array([end.score(places) >= 0 for end in ends])

    def arrived(self, step: int) -> bool:
        """Whether the line lies where it will stay. A slow run may still be far from there at its last step."""
        places, sides = self._final_sides
        return bool(((self.model(step).score(places) >= 0) != sides).mean(axis=1).max() < SAME_LINE)

    def plane_panel(self, step: int) -> Panel:
        model = self.model(step)
        drawn = [*plane.straight_shading(model, *self.axes), *self._scatter, plane.ringed(self.cases, self.wrong(step))]
        drawn.append(plane.weight_arrow(model, *self.axes))
        return Panel(
            "The model at this step",
            *self.axes,
            [*drawn, plane.straight_boundary(model, *self.axes, name="Boundary, p = 0.5")],
            True,
        )

    @cached_property
    def _histories(self) -> dict[str, tuple[str, Axis, Floats, Mark]]:
        stops = list(STOPS)
        loss, angle = self.loss(stops), self.angle[stops]
        angles = np.append(angle[~np.isnan(angle)], 0)
        end = np.log1p(self.turned_by) if self.turned_by and not self.unstable else np.nan
        histories = {}
        for name, title, axis, values in (
            ("loss", "Log loss", Axis.around("Log loss", np.append(loss, 0)), loss),
            ("angle", "Angle of w", Axis.around("Degrees", angles), angle),
            ("length", "Length of w", Axis.around("Length", np.append(self.length, 0)), self.length[stops]),
        ):
            backdrop = marks.area(np.array([0, 1, 1, 0]) * end, np.repeat(axis.ends, 2), GREY, 0.18, "The line turns")
            if np.isnan(end):
                backdrop = self._swings() if name == "loss" and self.unstable else marks.area([], [], GREY, 0.18)
                axis = Axis.around(axis.label, np.concatenate([values[~np.isnan(values)], backdrop.y, [0]]))
            histories[name] = title, axis, values, backdrop
        return histories

    def _swings(self) -> Mark:
        """An unstable loss jumps between the steps that are drawn, and could look calm without this."""
        every, starts = self.loss(list(range(LAST_STEP + 1))), np.maximum(np.array(STOPS) - 1, 0)
        low, high = (
            np.array([pick(every[start : end + 2]) for start, end in zip(starts, (*STOPS[1:], LAST_STEP), strict=True)])
            for pick in (np.min, np.max)
        )
        return marks.area(np.log1p([*STOPS, *STOPS[::-1]]), [*low, *high[::-1]], GREY, 0.35, "Range of all steps")

    def history_panel(self, name: str, step: int) -> Panel:
        """The "loss", "angle" or "length" from the start up to this step."""
        title, axis, values, backdrop = self._histories[name]
        now = self.loss([step])[0] if name == "loss" else (self.angle if name == "angle" else self.length)[step]
        past = bisect_left(STOPS, step)
        x, y = np.log1p([*STOPS[:past], step]), np.append(values[:past], now)
        return Panel(title, STEP, axis, [backdrop, marks.line(x, y, "So far", width=2), marks.dots(x[-1], now, size=9)])

    @cached_property
    def surface(self) -> tuple[Axis, Axis, list[Mark]]:
        reach = 0.85 * float(np.ptp(self.path[:, :2], axis=0).max())
        x, y = (
            Axis(name, middle - reach, middle + reach)
            for name, middle in zip(("w₁", "w₂"), (self.path[-1, :2] / 2).tolist(), strict=True)
        )
        places = plane.grid_points(x, y)
        height = heights(
            self.cases.features, self.cases.labels, np.column_stack([places, np.full(len(places), self.path[-1, 2])])
        )
        field = plane.Field(np.log(height), x, y)
        levels = np.log(height.min()) + np.geomspace(0.03, 3.2, 10)
        sheets = [marks.area(*field.between(-np.inf, level), marks.CLASS_COLOURS[2], 0.08) for level in levels.tolist()]
        return x, y, [sheets[0]._replace(style=sheets[0].style._replace(name="Greener: lower loss")), *sheets[1:]]

    def trail(self, step: int) -> list[Mark]:
        walked = self.path[[*STOPS[: bisect_left(STOPS, step)], step]]
        return [
            marks.line(walked[:, 0], walked[:, 1], "Path of the weights").with_role("answer"),
            marks.dots(walked[-1, 0], walked[-1, 1], size=12),
        ]

    def surface_panel(self, step: int) -> Panel:
        x, y, sheets = self.surface
        return Panel("The loss, with b held at its last value", x, y, [*sheets, *self.trail(step)], True)
