"""The cards' pictures of whole runs: mostly on the penguins, drawn in their own millimetres."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from lib.datasets import bundled
from lib.datasets.cases import Cases
from lib.figures import marks, plane, words
from lib.figures.marks import ACCENT, GREY, Mark
from lib.figures.run import LAST_STEP, STEP, STOPS, Run
from lib.figures.view import Axis, Panel, View
from lib.lesson_kit import drawn
from lib.lesson_kit.controls import Handles, Point, Points, Probe, Slider
from lib.lesson_kit.scene import Scene
from lib.lessons.training import views
from lib.model.arrays import Floats
from lib.model.descent import heights
from lib.model.fit import Scaler, fit_standardised
from lib.model.logistic import Model, decide, log_loss, logit, losses

BIRDS = bundled.penguins()
_DRAW = np.random.RandomState(4)
FEW = BIRDS.only(np.concatenate([_DRAW.choice(np.flatnonzero(BIRDS.labels == label), 10, False) for label in (0, 1)]))
X, Y = plane.axes_for(BIRDS)
BEST = fit_standardised(BIRDS.features, BIRDS.labels)
RATE = 0.5
GOOD_LOSS = 0.06
SHARPNESS = np.geomspace(0.05, 30, 160)  # scores per standard deviation of distance from the line
LOSS = Axis("Log loss", 0, 0.78, ((0, "0"), (0.3, "0.3"), (0.6, "0.6")))
SIZE = Axis("Size", 0, 14, ((0, "0"), (5, "5"), (10, "10")))
EVEN_STEPS = Axis("Step", -60, 1.07 * LAST_STEP, tuple((at, f"{at:,}") for at in range(0, LAST_STEP + 1, 1000)))
SKETCH = Points(
    label="Points",
    x=Axis("x₁", -3, 3),
    y=Axis("x₂", -3, 3),
    default=(
        *((x, y, 0) for x, y in ((-2.2, 0.4), (-1.5, 1.7), (-1.1, -0.3), (-2.0, -1.2), (-0.5, 0.9), (1.5, -0.7))),
        *((x, y, 1) for x, y in ((2.3, 0.2), (1.2, 1.0), (0.5, -0.4), (0.6, -1.8), (2.1, -1.7), (2.2, 1.7))),
    ),
)


@dataclass(frozen=True)
class Story(Scene):
    line: tuple[float, ...] = Handles(label="Your line", default=(0.58, 0.14, 0.4, 0.84)).field()
    step: float = Slider(label="Step", default=0, stops=STOPS, whole=True).field()
    played: float = Slider(label="Step", default=0, stops=STOPS, whole=True, playable=True).field()
    early: float = Slider(label="Step", default=0, stops=range(61), whole=True).field()
    penalty: float = Slider(
        label="Penalty", default=0, stops=(0, 0.0005, 0.001, 0.002, 0.005, 0.01, 0.02, 0.05)
    ).field()
    weights: tuple[float, float] = Probe(label="Your weights", default=(0.3, 0.8)).field()
    points: tuple[Point, ...] = SKETCH.field()


@lru_cache(maxsize=16)
def run_on(birds: Cases, penalty: float = 0) -> Run:
    """Training works on standardised features."""
    scaled = replace(birds, features=Scaler.of(birds.features).apply(birds.features))
    return Run(scaled, plane.axes_for(scaled), np.zeros(3), RATE, penalty)


def _plane(birds: Cases, model: Model, *extra: Mark, colour: str = marks.INK) -> Panel:
    layers = [
        *plane.straight_shading(model, X, Y),
        *plane.scatter(birds, size=7 if birds is BIRDS else 11),
        marks.line(*plane.level_line(model, X, Y), "Boundary", colour, 3).with_role("answer"),
        *extra,
        *plane.corner_names(birds, X, Y, "top left", "top right"),
    ]
    return Panel("", X, Y, layers, shading="Chance of Chinstrap")


def sharpened(line: Model) -> Model:
    """A line has no log loss until its weights have a size and a sign. This picks those that suit it best."""
    scores = line.score(BIRDS.features)
    factors = np.append(SHARPNESS, -SHARPNESS) / scores.std()
    factor = float(factors[losses(np.outer(factors, scores), BIRDS.labels).mean(axis=1).argmin()])
    return Model(factor * line.weights, factor * line.bias)


def best_line() -> Mark:
    return plane.straight_boundary(BEST, X, Y)


def by_hand(scene: Story) -> View:
    """The computer's line joins the learner's once theirs is good."""
    model = sharpened(plane.line_through(scene.line, X, Y))
    own, best = (log_loss(each.score(BIRDS.features), BIRDS.labels) for each in (model, BEST))
    good = round(own, 3) < GOOD_LOSS
    rival = marks.line(*(plane.level_line(BEST, X, Y) if good else ([], [])), "The computer's line", dash="dash")
    readouts = {"your log loss": words.fixed(own, 3)} | ({"computer's": words.fixed(best, 3)} if good else {})
    return View(
        [_plane(BIRDS, model, rival, colour=ACCENT)._replace(control="line")],
        readouts,
        f"Your line between the two species has a log loss of {own:.3f}.",
        facts={"loss": own, "best": best, "good": good},
    )


def _model(birds: Cases, step: float, penalty: float = 0) -> Model:
    return Scaler.of(birds.features).in_original_units(run_on(birds, penalty).model(int(step)))


def _at_step(birds: Cases, step: float, penalty: float = 0, extra: Sequence[Mark] = ()) -> View:
    run, model = run_on(birds, penalty), _model(birds, step, penalty)
    mistakes = int((decide(model.probability(birds.features)) != birds.labels).sum())
    facts = {**views.facts_at(run, int(step)), "mistakes": mistakes, "total": len(birds)}
    caption = (
        f"At step {step:,.0f} the line makes {words.count(mistakes, 'mistake')}, "
        f"and the weights have size {facts['length']:.1f}."
        if step
        else "Before the first step the weights are 0, so there is no line."
    )
    return View([_plane(birds, model, *extra)], {"log loss": words.fixed(facts["loss"], 3)}, caption, facts=facts)


def _above_its_history(view: View, values: Floats, now: float, y: Axis, stretched: bool, height: float) -> View:
    """`values` has one number for each of the slider's stops."""
    past = bisect_left(STOPS, view.facts["step"])
    passed, up = np.array([*STOPS[:past], view.facts["step"]]), np.append(values[:past], now)
    across = np.log1p(passed) if stretched else passed
    layers = [marks.line(across, up, y.label, ACCENT, 3), marks.dots(across[-1], now, size=12, colour=ACCENT)]
    birds = view.panels[0]._replace(x=X._replace(label="", ticks=()), y=Y._replace(label="", ticks=()))
    return replace(view, panels=[birds, Panel("", STEP if stretched else EVEN_STEPS, y, layers, height=height)])


def turning(scene: Story) -> View:
    return _at_step(BIRDS, scene.step)


def pulled(scene: Story) -> View:
    """With the mistakes ringed, once there is a line."""
    wrong = (decide(_model(BIRDS, scene.step).probability(BIRDS.features)) != BIRDS.labels) & bool(scene.step)
    view = _at_step(BIRDS, scene.step, extra=plane.pointed_out(BIRDS, wrong, size=7))
    depths = [
        f" The wrong {name}s have bills {BIRDS.features[rows, 1].mean():.0f} mm deep on average."
        for label, name in enumerate(BIRDS.class_names)
        if (rows := wrong & (BIRDS.labels == label)).any()
    ]
    return replace(view, caption=view.caption + "".join(depths))


def _unsure(scene: Story) -> dict[str, str]:
    if not scene.step:
        return {"is unsure": "Everything"}
    return {"across the unsure strip": f"{2 * logit(0.9) / _model(BIRDS, scene.step).weights[0]:.1f} mm"}


def shaded(scene: Story) -> View:
    view, (width,) = turning(scene), _unsure(scene).values()
    return replace(
        view, caption=f"{view.caption} The shading shows that the model is unsure within a strip of {width}."
    )


def sharpening(scene: Story) -> View:
    """With the edges of the strip in which the chance is between 0.1 and 0.9."""
    model = _model(BIRDS, scene.step)
    view = _at_step(BIRDS, scene.step, extra=[marks.guide(*plane.level_line(model, X, Y, p)) for p in (0.1, 0.9)])
    return replace(view, readouts=_unsure(scene))


@lru_cache(maxsize=1)
def _losses() -> Floats:
    return run_on(BIRDS).loss(list(STOPS))


def falling(scene: Story) -> View:
    """The loss is left to be read from its chart."""
    view = _at_step(BIRDS, scene.played)
    loss, first = view.facts["loss"], float(_losses()[0])
    caption = f"The log loss began at {first:.2f}. At step {scene.played:,.0f} it is {loss:.2f}."
    view = replace(view, readouts={}, caption=caption, facts={**view.facts, "left": loss / first})
    return _above_its_history(view, _losses(), loss, LOSS, stretched=True, height=1.1)


def few(scene: Story) -> View:
    view = _at_step(FEW, scene.step, scene.penalty)
    return replace(view, readouts={"size of the weights": words.fixed(view.facts["length"], 1), **view.readouts})


def growing(scene: Story) -> View:
    view, sizes = few(scene), run_on(FEW, scene.penalty).length[list(STOPS)]
    return _above_its_history(view, sizes, view.facts["length"], SIZE, stretched=False, height=0.62)


def _map(*extra: Mark) -> Panel:
    x, y, sheets = views.run_of(views.START).surface
    key = marks.tag(x.at(0.03), y.at(0.03), "Greener: lower loss", "top right")
    return Panel("", x._replace(label="First weight"), y._replace(label="Second weight"), [*sheets, key, *extra], True)


def searching(scene: Story) -> View:
    run, panel = views.run_of(views.START), _map()
    w1, w2 = panel.x.at(scene.weights[0]), panel.y.at(scene.weights[1])
    loss = float(heights(run.cases.features, run.cases.labels, np.array([[w1, w2, run.path[-1, 2]]]))[0])
    return View(
        [_map(marks.dots(w1, w2, "Your weights", 12, ACCENT).with_role("answer"))._replace(control="weights")],
        {"log loss": words.fixed(loss, 3)},
        f"With weights of {words.number(w1, 1)} and {words.number(w2, 1)}, the log loss is {loss:.3f}.",
        facts={"loss": round(loss, 3)},
    )


def descending(scene: Story) -> View:
    """The path so far, and an arrow along the next step."""
    run, step = views.run_of(views.START), int(scene.played)
    moves = np.diff(run.path[:, :2], axis=0)[[0, min(step, LAST_STEP - 1), -1]]
    first, now, last = np.degrees(np.arctan2(moves[:, 1], moves[:, 0])).tolist()
    here = run.path[step, :2]
    arrow = marks.arrow(here.tolist(), (here + 2 * moves[1] / np.hypot(*moves[1])).tolist(), 0.4)
    layers = [marks.tag(0, 0.3, "Start", "top"), arrow._replace(style=arrow.style._replace(colour=ACCENT, size=3))]
    caption = (
        f"At step {step:,} the path has turned by {first - now:.0f}° since the start. "
        f"Along the valley's floor it will have turned by {first - last:.0f}°."
    )
    facts = {"step": step, "turned": (first - now) / (first - last)}
    return View([_map(*layers, *run.trail(step))], caption=caption, facts=facts)


def in_millimetres(scene: Story) -> View:
    """The loss at every step, for the same rate on the unscaled bills."""
    run, step = views.run_of(views.Training(data="raw")), int(scene.early)
    every = run.loss(list(range(61)))
    x, y = Axis("Step", -2, 62), Axis.around("Log loss", np.append(every, 0))
    layers = [
        marks.line(np.arange(step + 1), every[: step + 1], "Log loss", ACCENT, 2),
        marks.dots(step, every[step], size=12, colour=ACCENT),
    ]
    facts = {"loss": float(every[step]), "rises": int((np.diff(every[: step + 1]) > 0).sum()), "step": step}
    caption = f"The log loss has risen on {facts['rises']} of the first {step} steps."
    return View([Panel("", x, y, layers)], caption=caption, facts=facts)


def unscaled(scene: Story) -> View:
    return replace(_at_step(BIRDS, 0), readouts={})


def bills(scene: Story, standardised: bool = False) -> View:
    """Every bill's length, with one of 53 mm marked."""
    lengths, marked = BIRDS.features[:, 0], 53
    mean, spread = float(lengths.mean()), float(lengths.std())
    counts, edges = np.histogram(lengths, np.arange(32, 60, 1))
    places = mean + spread * np.arange(-2, 4)
    x = Axis("Bill length (mm)", 30, 60, tuple((at, str(at)) for at in range(30, 61, 5)))
    if standardised:
        ticks = tuple((at, words.number(count)) for count, at in enumerate(places.tolist(), -2))
        x = x._replace(label="Bill length, standardised", ticks=ticks)
    layers = [
        marks.bars(edges[:-1] + 0.5, counts, 0.85, GREY, "Birds"),
        marks.line([mean] * 2, [0, 27], "Average", dash="dash"),
        marks.tag(mean, 27, f"Average: {mean:.0f} mm"),
        marks.line([mean, mean + spread], [21, 21], "Spread", width=4),
        marks.tag(mean + 0.3, 21.4, f"Spread: {spread:.1f} mm", "top right"),
        marks.line([marked] * 2, [0, 14], "This bill", ACCENT, 3),
        marks.tag(marked, 14, f"{marked} mm", "top", ACCENT, 18),
    ]
    facts = {"mean": mean, "spread": spread, "bill": marked, "standardised": (marked - mean) / spread}
    caption = f"The bills average {mean:.0f} mm, with a spread of {spread:.1f} mm."
    return View([Panel("", x, Axis("Birds", 0, 30), layers)], caption=caption, facts=facts)


def sketch(scene: Story) -> View:
    cases = drawn.as_cases(SKETCH, scene.points)
    if cases.classes_present < 2:
        return drawn.nothing_to_fit(SKETCH, cases)
    run = Run(cases, (SKETCH.x, SKETCH.y), np.zeros(3), RATE, 0)
    facts, panel = views.facts_at(run, LAST_STEP), run.plane_panel(LAST_STEP)
    layers = [mark for mark in panel.marks if mark.style.shape != "arrow"]
    readouts = {"size of the weights": words.fixed(facts["length"], 1)}
    panel = panel._replace(marks=layers, control="points")
    return View([panel], readouts, views.OUTCOMES[facts["outcome"]], facts=facts)
