"""Curved boundaries from a linear model, and how much bending is too much."""

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Any

import numpy as np

from lib.datasets import bundled, shapes
from lib.datasets.cases import Cases
from lib.figures import marks, plane, words
from lib.figures.marks import GREY, Mark
from lib.figures.view import Axis, Panel, Table, View
from lib.lesson_kit import drawn
from lib.lesson_kit.controls import CHANGE_DATA, Choice, Point, Points, Slider, Whole, steps
from lib.lesson_kit.lesson import Lesson, Part, parts
from lib.lesson_kit.scene import Scene
from lib.lessons.polynomial import conics, verdict
from lib.model.arrays import Floats, Mask
from lib.model.logistic import decide, log_loss, sigmoid
from lib.model.polynomial import Polynomial, fit_polynomials, powers
from lib.model.split import hold_out

HIGHEST = 10
DEGREES = range(1, HIGHEST + 1)
PENALTIES = (*(float(f"{digit}e{power}") for power in range(-3, 2) for digit in (1, 2, 5)), 100.0)
DATA_SETS = {
    "rings": "Rings",
    "ellipse": "Ellipse",
    "xor": "XOR (opposite corners)",
    "moons": "Moons",
    "spiral": "Spiral",
    "penguins": "Penguins (real)",
}
X, Y = Axis("x₁", -2.6, 2.6), Axis("x₂", -2.6, 2.6)
POINTS = Points(label="Points", default=drawn.as_points(shapes.sample("moons", 40, 0.13, seed=4)), x=X, y=Y)
DEGREE = Axis("Degree", 0.5, HIGHEST + 0.5, tuple((degree, str(degree)) for degree in DEGREES))
TERM = Axis(
    "Terms, in order of degree",
    0,
    len(powers(HIGHEST)) + 1,
    tuple((len(powers(degree)) - degree / 2, str(degree)) for degree in DEGREES),
)
WEIGHT = Axis(
    "Weight (large ones squeezed)",
    -5.6,
    5.6,
    tuple((float(np.arcsinh(at)), words.number(at)) for at in (-100, -10, -1, 0, 1, 10, 100)),
    np.sinh,
)
SAMPLES = 96  # along each axis: a degree-10 boundary has tight turns
CELLS = Axis("", -3.2, 3.2).grid(SAMPLES)  # where simulated cases fall, along each axis


def _weight(label: str, default: float) -> float:
    return Slider(label=label, default=default, stops=steps(-2, 2, 0.1)).field()


def _simulated(scene: Any) -> bool:
    return bool(scene.data != "penguins")


@dataclass(frozen=True)
class Curves(Scene):
    part: str = parts(
        circle="A circle",
        shapes="More shapes",
        lift="A line in the squares",
        fit="Fit the curve",
        weights="The penalty",
        draw="Draw your own",
    )
    w1: float = _weight("Weight w₁ of x₁²", 1)
    w2: float = _weight("Weight w₂ of x₂²", 1)
    b: float = _weight("Bias b", -1)
    w3: float = _weight("Weight w₃ of x₁", 0)
    w4: float = _weight("Weight w₄ of x₂", 0)
    w5: float = _weight("Weight w₅ of x₁x₂", 0)
    morph: float = Slider(label="Morph", default=1, stops=steps(0, 1, 0.025)).field()
    degree: float = Slider(label="Degree", default=1, stops=DEGREES, whole=True).field()
    penalty: float = Slider(label="Penalty", default=PENALTIES[0], stops=PENALTIES).field()
    data: str = Choice(label="Data", default="rings", options=DATA_SETS, folded=CHANGE_DATA).field()
    noise: str = Choice(
        label="Noise",
        default="0.3",
        options={level: level for level in ("0.1", "0.2", "0.3", "0.4", "0.5")},
        folded=CHANGE_DATA,
        when=_simulated,
    ).field()
    size: int = Whole(
        label="Training points", default=80, low=20, high=200, step=20, folded=CHANGE_DATA, when=_simulated
    ).field()
    seed: int = Whole(label="Seed", default=0, low=0, high=9999, folded=CHANGE_DATA).field()
    points: tuple[Point, ...] = POINTS.field()

    @property
    def conic(self) -> conics.Weights:
        return self.w1, self.w2, self.w5, self.w3, self.w4, self.b


class Split:
    """Training and held-out cases, with what can be drawn before any fit."""

    def __init__(self, data: str, noise: str, size: int, seed: int) -> None:
        self.data, self.noise = data, float(noise)
        if data == "penguins":
            cases = bundled.penguins()
            held = hold_out(cases.labels, 0.5, seed)
            self.axes = plane.axes_for(cases)
        else:
            cases = shapes.sample(data, 2 * size, self.noise, seed)
            held = np.arange(len(cases)) >= size
            reach = float(abs(cases.features).max()) * 1.05
            self.axes = Axis(X.label, -reach, reach), Axis(Y.label, -reach, reach)
        self.training, self.held = cases.only(~held), cases.only(held)

    @cached_property
    def marks(self) -> list[Mark]:
        points = [*plane.scatter(self.training, 7), *plane.scatter(self.held, 6, hollow=True, suffix=", held out")]
        if self.data == "penguins":
            return points
        truth = plane.Field(shapes.true_score(self.data, self.noise, plane.grid_points(*self.axes, 60)), *self.axes)
        return [marks.line(*truth.outline(), "True boundary", width=1.5, dash="dash"), *points]


_split = lru_cache(maxsize=64)(Split)


def split_of(scene: Curves) -> Split:
    return _split(scene.data, scene.noise, scene.size, scene.seed)


@lru_cache(maxsize=256)
def fits(cases: Cases, penalty: float) -> list[Polynomial]:
    return fit_polynomials(cases.features, cases.labels, HIGHEST, penalty)


def _wrong(fit: Polynomial, cases: Cases) -> Mask:
    wrong: Mask = decide(sigmoid(fit.score(cases.features))) != cases.labels
    return wrong


def mistakes(fit: Polynomial, cases: Cases) -> int:
    return int(_wrong(fit, cases).sum())


@lru_cache(maxsize=32)
def _population(data: str, noise: float) -> tuple[Floats, Mask]:
    """For each cell of the plane: its share of all cases, and whether the true boundary puts it in class 1."""
    across, up = shapes.sample(data, 100_000, noise, seed=0).features.T
    edges = np.concatenate([[-np.inf], (CELLS[1:] + CELLS[:-1]) / 2, [np.inf]])
    counts = np.histogram2d(up, across, edges)[0]
    places = np.stack(np.meshgrid(CELLS, CELLS), axis=-1).reshape(-1, 2)
    return counts / counts.sum(), shapes.true_score(data, noise, places).reshape(counts.shape) >= 0


@lru_cache(maxsize=256)
def _results(split: Split, penalty: float) -> verdict.Results:
    every, counts, losses = fits(split.training, penalty), [], []
    for cases in (split.training, split.held):
        scores = [fit.score(cases.features) for fit in every]
        counts.append([int((decide(sigmoid(score)) != cases.labels).sum()) for score in scores])
        losses.append([log_loss(score, cases.labels) for score in scores])
    if simulated := _simulated(split):
        shares, truth = _population(split.data, split.noise)
        astray = [float(shares[(fit.score_grid(CELLS, CELLS) >= 0) != truth].sum()) for fit in every]
        fair = shapes.true_score(split.data, split.noise, split.training.features)
    else:  # a straight line is all the pattern that the penguins have
        astray = [count / len(split.held) for count in counts[1]]
        fair = fits(split.training, PENALTIES[0])[0].score(split.training.features)
    fair_loss, standard = log_loss(fair, split.training.labels), verdict.STANDARDS[split.data]
    return verdict.Results(
        counts[0], counts[1], losses[0], losses[1], astray, len(split.held), fair_loss, standard, simulated
    )


def results_of(scene: Curves) -> verdict.Results:
    return _results(split_of(scene), scene.penalty)


def curve(fit: Polynomial, x: Axis, y: Axis, judged: Cases, ring_name: str) -> tuple[list[Mark], Mark]:
    field = plane.Field(fit.score_grid(x.grid(SAMPLES), y.grid(SAMPLES)), x, y)
    wrong = judged.features[_wrong(fit, judged)]
    return [*field.shading(), field.boundary().with_role("answer")], marks.rings(wrong[:, 0], wrong[:, 1], ring_name)


def fit_facts(scene: Curves) -> dict[str, Any]:
    results, degree = results_of(scene), int(scene.degree)
    values, judged = (
        fits(split_of(scene).training, scene.penalty)[degree - 1].model.weights,
        verdict.judge(results, degree),
    )
    return {
        "degree": degree,
        "penalty": scene.penalty,
        "terms": len(values),
        "training": results.training_loss[degree - 1],
        "held": results.held_loss[degree - 1],
        "training_mistakes": results.training_mistakes[degree - 1],
        "held_mistakes": results.held_mistakes[degree - 1],
        "held_total": results.held_total,
        "best": int(np.argmin(results.held_loss)) + 1,
        "fewest_at": results.best,
        "judged": judged,
        "verdict": verdict.NAMES[judged],
        "largest": float(abs(values).max()),
    }


def _counts_panel(results: verdict.Results, degree: int) -> Panel:
    most = results.held_total // 2  # the same for every penalty, so that the axis holds still
    training, held = np.minimum([results.training_mistakes, results.held_mistakes], most)
    lines = [
        marks.line(DEGREES, training, "Training", GREY, dash="dash"),
        marks.line(DEGREES, held, "Held out"),
        marks.dots([degree] * 2, [training[degree - 1], held[degree - 1]], "This degree"),
    ]
    ticks = (*((at, f"{at:g}") for at in (0, most // 2)), (most, f"≥ {most:g}"))
    return Panel("Mistakes at every degree", DEGREE, Axis("Mistakes", -0.03 * most, 1.05 * most, ticks), lines)


def fitted(scene: Curves) -> View:
    split, degree, facts, results = split_of(scene), int(scene.degree), fit_facts(scene), results_of(scene)
    shown, rings = curve(fits(split.training, scene.penalty)[degree - 1], *split.axes, split.held, "Held-out mistake")
    on_plane = Panel(
        f"Degree {degree}: {facts['terms']} terms", *split.axes, [*shown, *split.marks, rings], scene.data != "penguins"
    )
    readouts = {
        "Held-out mistakes": f"{facts['held_mistakes']} of {len(split.held)}",
        "Training loss": words.fixed(facts["training"], 3),
        "Held-out loss": words.fixed(facts["held"], 3),
    }
    losses = {"Training": results.training_loss, "Held out": results.held_loss}
    table = Table(
        "Log loss at every degree",
        ("Degree", *map(str, DEGREES)),
        [(name, *map(words.fixed, values)) for name, values in losses.items()],
    )
    panels = [on_plane, _counts_panel(results, degree)]
    return View(panels, readouts, verdict.sentence(results, degree), table, facts)


def weights(scene: Curves) -> View:
    view, degree = fitted(scene), int(scene.degree)
    values = fits(split_of(scene).training, scene.penalty)[degree - 1].model.weights
    bars = marks.bars(np.arange(len(values)) + 1, np.arcsinh(values), 0.8, name="Weight")
    largest = np.argsort(-abs(values), kind="stable")[:9].tolist()
    header = ("Term", *(words.product(("x₁", "x₂"), powers(degree)[term]) for term in largest))
    split = split_of(scene)
    return replace(
        view,
        caption=f"Fitted on {len(split.training)} {split.training.noun}, with {len(split.held)} more held out.",
        panels=[view.panels[0], Panel("The weight of each term", TERM, WEIGHT, [bars])],
        table=Table(
            "The largest weights, of standardised terms",
            header,
            [("Weight", *(words.fixed(values[term]) for term in largest))],
        ),
    )


def draw(scene: Curves) -> View:
    cases = drawn.as_cases(POINTS, scene.points)
    if cases.classes_present < 2:
        return drawn.nothing_to_fit(POINTS, cases)
    fit = fit_polynomials(cases.features, cases.labels, int(scene.degree), scene.penalty)[-1]
    shown, rings = curve(fit, X, Y, cases, "Mistake")
    facts = {
        "mistakes": len(rings.x),
        "training": log_loss(fit.score(cases.features), cases.labels),
        "degree": fit.degree,
    }
    return View(
        [Panel("Your points", X, Y, [*shown, *plane.scatter(cases), rings], True, "points")],
        {"Mistakes": str(facts["mistakes"]), "Training loss": words.fixed(facts["training"], 3)},
        "All the points are used for the fit, so these numbers can't reveal overfitting.",
        facts=facts,
    )


SQUARES, FITTING = ("w1", "w2", "b"), ("degree", "penalty", "data", "noise", "size", "seed")
ALL_SIX = (*SQUARES, "w3", "w4", "w5")
START = Curves()
SHAPES = Curves(part="shapes")
FIT = Curves(part="fit")
WILD = Curves(part="weights", degree=HIGHEST)


def shifted_circle(facts: Any) -> bool:
    return bool(facts["shape"] == "circle" and np.allclose(facts["centre"], [0.5, 0], atol=0.03))


LESSON = Lesson(
    slug="polynomial",
    default=START,
    parts={
        "circle": Part(lambda scene: conics.by_hand(scene.conic), SQUARES),
        "shapes": Part(
            lambda scene: conics.by_hand(scene.conic),
            ALL_SIX,
            {
                "Shifted circle": lambda _: replace(SHAPES, w4=-1, b=-0.5),
                "Tilted ellipse": lambda _: replace(SHAPES, w5=1.2),
                "Hyperbola": lambda _: replace(SHAPES, w2=-1, b=-0.5),
            },
        ),
        "lift": Part(lambda scene: conics.lifted(scene.conic, scene.morph), ("morph", *SQUARES)),
        "fit": Part(fitted, FITTING),
        "weights": Part(weights, FITTING, opens_with={"degree": 10}),
        "draw": Part(draw, ("points", "degree", "penalty")),
    },
    examples={
        "line": FIT,
        "right": replace(FIT, degree=2),
        "wild": WILD,
        "tamed": replace(WILD, penalty=5),
        "crushed": replace(WILD, penalty=100),
    },
)
