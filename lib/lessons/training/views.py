"""Watching gradient descent find the weights."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

import numpy as np

from lib.datasets import bundled
from lib.datasets.cases import Cases
from lib.datasets.simulated import tilted_clouds
from lib.figures import plane, words
from lib.figures.run import LAST_STEP, STOPS, Run
from lib.figures.view import Axis, Facts, Panel, Table, View
from lib.lesson_kit import drawn
from lib.lesson_kit.controls import MOST_POINTS, Choice, Point, Points, Slider, Whole
from lib.lesson_kit.lesson import Lesson, Part, parts
from lib.lesson_kit.scene import Scene
from lib.model.fit import Scaler
from lib.model.logistic import logit, sigmoid

X, Y = Axis("x₁", -4.2, 4.2), Axis("x₂", -3, 3)
GAPS = {"tilted": 1.6, "apart": 3.0, "overlap": 0.6}
DATA_SETS = {
    "tilted": "Tilted clouds (simulated)",
    "apart": "The clouds moved apart",
    "overlap": "The clouds overlapping",
    "raw": "Penguins in millimetres",
    "standardised": "Penguins, standardised",
}
POINTS = Points(label="Points", default=drawn.as_points(tilted_clouds(GAPS["tilted"])), x=X, y=Y)
SETTINGS = "All settings"


def _numbers(label: str, default: str, *options: str) -> str:
    return Choice(label=label, default=default, options={option: option for option in options}, folded=SETTINGS).field()


@dataclass(frozen=True)
class Training(Scene):
    part: str = parts(
        watch="Watch it learn", phases="Two phases", surface="Downhill", experiments="Experiments", draw="Draw your own"
    )
    step: float = Slider(label="Step", default=0, stops=STOPS, whole=True, playable=True).field()
    # The last two parts open on the finished run, so that a change shows its outcome at once.
    until: float = Slider(label="Step", default=LAST_STEP, stops=STOPS, whole=True, playable=True).field()
    data: str = Choice(label="Data", default="tilted", options=DATA_SETS, folded=SETTINGS).field()
    # Rate times penalty stays below 2, past which the penalty alone would make the weights explode.
    rate: str = _numbers("Learning rate", "0.5", "0.01", "0.1", "0.5", "2", "10", "50")
    penalty: str = _numbers("Penalty", "0", "0", "0.001", "0.01", "0.03")
    start: str = Choice(
        label="Start from", default="zero", options={"zero": "Zero", "random": "Large random weights"}, folded=SETTINGS
    ).field()
    seed: int = Whole(
        label="Seed", default=2, low=0, high=9999, folded=SETTINGS, when=lambda scene: scene.start == "random"
    ).field()
    points: tuple[Point, ...] = POINTS.field()

    @property
    def cases(self) -> Cases:
        if self.part == "draw":
            return drawn.as_cases(POINTS, self.points)
        if self.data in GAPS:
            return tilted_clouds(GAPS[self.data])
        return bundled.penguins() if self.data == "raw" else _standardised_penguins()

    @property
    def first_parameters(self) -> tuple[float, ...]:
        return (
            (0.0, 0.0, 0.0)
            if self.start == "zero"
            else tuple((6 * np.random.RandomState(self.seed).randn(3)).round(2).tolist())
        )


@lru_cache(maxsize=1)
def _standardised_penguins() -> Cases:
    birds = bundled.penguins()
    names = ("Bill length, standardised", "Bill depth, standardised")
    return replace(birds, features=Scaler.of(birds.features).apply(birds.features), feature_names=names)


@lru_cache(maxsize=24)
def _run(cases: Cases, own_axes: bool, start: tuple[float, ...], rate: str, penalty: str) -> Run:
    x, y = plane.axes_for(cases) if own_axes else (X, Y)
    extra = max(0, 0.7 * x.span - y.span) / 2  # on equal scales, the bills in millimetres would be a thin strip
    return Run(cases, (x, Axis(y.label, y.low - extra, y.high + extra)), np.array(start), float(rate), float(penalty))


def run_of(scene: Training) -> Run:
    own_axes = scene.part != "draw" and scene.data not in GAPS
    return _run(scene.cases, own_axes, scene.first_parameters, scene.rate, scene.penalty)


def _outcome(run: Run) -> str:
    if run.unstable:
        return "unstable"
    if run.separable and not run.penalty:
        return "unbounded"
    # Only a drawing can be this close to separable, and the check is too slow for a larger data set.
    if not run.penalty and len(run.cases) <= MOST_POINTS and not run.has_best_fit:
        return "touching"
    return "settled" if run.settled else "slow"


OUTCOMES = {
    "unstable": "This run is unstable: the learning rate is too large for this data, so the steps overshoot.",
    "unbounded": "These classes are linearly separable, so the weights would grow for ever.",
    "touching": "A line separates all the points except some that lie on it, so the weights would grow for ever.",
    "settled": "By the last step the weights have settled.",
    "slow": "At the last step the weights are still creeping towards their best values.",
}


def _phase(run: Run, step: int) -> str:
    if not plane.level_line(run.model(step), *run.axes)[0]:
        return "outside"
    if run.unstable:
        return "unstable"
    if step < run.turned_by:
        return "turning"
    if run.separable and not run.penalty and run.wrong(step).any():
        return "searching"
    return "placed" if run.arrived(step) else "moving"


PHASES = {
    "outside": "The line lies outside the picture.",
    "unstable": "",
    "turning": "The line is still turning.",
    "searching": "A line could get every point right, but training has not found it yet.",
    "moving": "The line has not reached its best place yet.",
    "placed": "The line is in place.",
}


def facts_at(run: Run, step: int) -> dict[str, Any]:
    angle, length = float(run.angle[step]), float(run.length[step])
    has_line = not math.isnan(angle)
    return {
        "step": step,
        "loss": float(run.loss([step])[0]),
        "angle": angle if has_line else None,
        "length": length,
        "band": 2 * float(logit(0.9)) / length if has_line else None,
        "stride": float(np.linalg.norm(run.path[step] - run.path[max(step - 1, 0)])),
        "turned_by": run.turned_by,
        "outcome": _outcome(run),
    }


def _view(run: Run, step: int, panels: list[Panel], more: str = "", table: Table | None = None) -> View:
    facts = facts_at(run, step)
    has_line = facts["angle"] is not None
    everywhere = words.chance(float(sigmoid(run.path[step, 2])))
    caption = f"Both weights are 0, so there is no line: every point gets p = {everywhere}."
    if has_line:
        width = (
            f"{words.significant(facts['band'], 2)} wide"
            if facts["band"] < run.axes[0].span
            else "wider than the picture"
        )
        caption = f"{PHASES[_phase(run, step)]} The strip where p is between 0.1 and 0.9 is {width}."
    readouts = {
        "Log loss": words.fixed(facts["loss"], 3),
        "Angle of w": f"{words.fixed(facts['angle'], 1)}°" if has_line else "none",
        "Length of w": words.fixed(facts["length"]),
    }
    return View(panels, readouts, f"{caption} {more}".strip(), table, facts)


def watch(scene: Training) -> View:
    run, step = run_of(scene), int(scene.step)
    return _view(run, step, [run.plane_panel(step), run.history_panel("loss", step)])


@lru_cache(maxsize=1)
def _every_200(run: Run) -> Table:
    steps = range(0, LAST_STEP + 1, 200)
    angles = ["none" if math.isnan(run.angle[step]) else words.fixed(run.angle[step], 1) for step in steps]
    return Table(
        "Every 200 steps",
        ("Step", *map(str, steps)),
        [("Angle", *angles), ("Length", *(words.fixed(run.length[step], 1) for step in steps))],
    )


def phases(scene: Training) -> View:
    run, step = run_of(scene), int(scene.step)
    panels = [run.plane_panel(step), run.history_panel("angle", step), run.history_panel("length", step)]
    return _view(run, step, panels, table=_every_200(run))


def surface(scene: Training) -> View:
    run, step = run_of(scene), int(scene.step)
    held = f"The slice is at b = {words.fixed(run.path[-1, 2])}; at this step b is {words.fixed(run.path[step, 2])}."
    return _view(run, step, [run.plane_panel(step), run.surface_panel(step)], held)


def experiments(scene: Training) -> View:
    if scene.cases.classes_present < 2:
        return drawn.nothing_to_fit(POINTS, scene.cases, beside=1)
    run, step = run_of(scene), int(scene.until)
    outcome = OUTCOMES[_outcome(run)]
    if run.unstable:
        outcome += " In the last 100 steps the loss still jumps about, between {:.3f} and {:.3f}.".format(
            *run.last_losses
        )
        if np.ptp(run.last_losses) < 0.02 * run.history_panel("loss", step).y.span:
            outcome += " That is too small to see beside the early jumps."
    elif run.overshot:
        outcome = f"The first steps overshoot, but the run recovers. {outcome}"
    if run.chaotic:
        outcome += " It is chaotic: tiny rounding differences grow, so another computer may show other numbers."
    if scene.part == "draw":
        return _view(
            run, step, [run.plane_panel(step)._replace(control="points"), run.history_panel("loss", step)], outcome
        )
    title = f"{DATA_SETS[scene.data]}: rate {scene.rate}, penalty {scene.penalty}"
    return _view(
        run,
        step,
        [
            run.plane_panel(step)._replace(title=title),
            run.history_panel("loss", step),
            run.history_panel("length", step),
        ],
        outcome,
    )


def what_changed(before: Facts, after: Facts) -> str:
    turned, grew = abs(after["angle"] - before["angle"]) > 10, after["length"] > 1.2 * before["length"]
    return "turns" if turned else "narrows" if grew else "nothing"


START = Training()
TRIAL = Training(part="experiments")
DRAWN = Training(part="draw")
EXPERIMENTS = {
    "Large random start": replace(TRIAL, start="random"),
    "Classes apart": replace(TRIAL, data="apart"),
    "Apart, with a penalty": replace(TRIAL, data="apart", penalty="0.01"),
    "Classes overlapping": replace(TRIAL, data="overlap"),
    "Rate too large": replace(TRIAL, data="overlap", rate="50"),
    "Penguins in mm": replace(TRIAL, data="raw"),
    "Penguins standardised": replace(TRIAL, data="standardised"),
}


def _preset(scene: Training) -> Callable[[Training], Training]:
    return lambda _: scene


LESSON = Lesson(
    slug="training",
    default=START,
    parts={
        "watch": Part(watch, ("step",)),
        "phases": Part(phases, ("step",)),
        "surface": Part(surface, ("step",), opens_with={"step": 10}),
        "experiments": Part(
            experiments,
            ("until", "data", "rate", "penalty", "start", "seed"),
            {label: _preset(scene) for label, scene in EXPERIMENTS.items()},
        ),
        "draw": Part(experiments, ("points", "until")),
    },
    examples={"zero": START, "first": Training(step=1), "mid": Training(step=200), "last": Training(step=LAST_STEP)},
)
