"""More than two classes: one score each, shared out as probabilities."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache, partial

import numpy as np

from lib.datasets import bundled
from lib.datasets.cases import Cases
from lib.figures import curve, marks, plane, words
from lib.figures.marks import CLASS_COLOURS, Mark
from lib.figures.regions import TIE_PLACES, confusion_table, regions
from lib.figures.view import Axis, Facts, Panel, Table, View
from lib.lesson_kit import drawn
from lib.lesson_kit.answers import trend
from lib.lesson_kit.controls import CHANGE_DATA, SAME_AXES, Choice, Point, Points, Probe, Slider, steps
from lib.lesson_kit.lesson import Lesson, Part, parts
from lib.lesson_kit.scene import Scene
from lib.model.arrays import Floats
from lib.model.logistic import Model, sigmoid
from lib.model.softmax import ClassScores, confusion_matrix, fit_one_against_rest, fit_softmax, softmax

PENALTY = 1.0  # scikit-learn's default, C = 1
SPECIES = Axis("", -0.6, 2.6, tuple(enumerate(bundled.SPECIES)))
HEADROOM = 1.4  # above the tallest bar, so that its label fits in a phone's short panel
SHARE = Axis("Probability", 0, HEADROOM, ((0, "0"), (0.5, "0.5"), (1, "1")))
TALLEST = math.exp(3)  # the largest exponential at temperature 1
X, Y = Axis("x₁", -3, 3), Axis("x₂", -3, 3)
_CLUSTERS = np.repeat([[-1.6, -1], [1.6, -1], [0, 1.4]], 6, axis=0) + 0.5 * np.random.RandomState(4).randn(18, 2)
POINTS = Points(
    label="Points",
    default=drawn.as_points(Cases(_CLUSTERS, np.arange(18) // 6)),
    x=X,
    y=Y,
    classes=tuple(f"Class {label}" for label in range(5)),
)


def _score(species: str, default: float) -> float:
    return Slider(label=f"{species} score", default=default, stops=steps(-3, 3, 0.1)).field()


@dataclass(frozen=True)
class Softmax(Scene):
    part: str = parts(
        shares="Scores to shares",
        shift="Add to all",
        two="Two classes",
        species="Three species",
        rest="One-vs-rest",
        draw="Draw your own",
    )
    adelie: float = _score("Adelie", 2)
    chinstrap: float = _score("Chinstrap", 1)
    gentoo: float = _score("Gentoo", -0.5)
    temperature: float = Slider(label="Temperature", default=1, stops=steps(0.2, 5, 0.1)).field()
    shift: float = Slider(label="Add to every score", default=0, stops=steps(-3, 3, 0.1)).field()
    probe: tuple[float, float] = Probe(label="Probe", default=(0.25, 0.6)).field()
    x: str = Choice(
        label="Across", default=bundled.BILL[0], options=bundled.PENGUIN_MEASUREMENTS, folded=CHANGE_DATA
    ).field()
    y: str = Choice(
        label="Up", default=bundled.BILL[1], options=bundled.PENGUIN_MEASUREMENTS, folded=CHANGE_DATA
    ).field()
    points: tuple[Point, ...] = POINTS.field()

    @property
    def scores(self) -> Floats:
        return np.array([round(score + self.shift, 9) for score in (self.adelie, self.chinstrap, self.gentoo)], float)


def _bars(title: str, axis: Axis, heights: Floats, texts: Sequence[str], scale: float = 1) -> Panel:
    """One labelled bar for each species."""
    drawn_heights = heights / scale
    bars = [
        marks.bars(place, height, 0.7, CLASS_COLOURS[place], bundled.SPECIES[place])
        for place, height in enumerate(drawn_heights.tolist())
    ]
    labels = marks.labels(range(3), np.maximum(drawn_heights, 0) + 0.01 * axis.span, texts)
    return Panel(title, SPECIES, axis, [*bars, labels])


def _winner(values: Floats) -> str:
    return " and ".join(name for name, value in zip(bundled.SPECIES, values, strict=True) if value == values.max())


def shares(scene: Softmax) -> View:
    scores, probability = scene.scores, softmax(scene.scores, scene.temperature)
    exponentials = np.exp(scores / scene.temperature)
    shrunk, reach = max(1.0, float(exponentials.max()) / TALLEST), 6 if scene.part == "shift" else 3
    raised = "e to the score" if scene.temperature == 1 else f"e to (score / {scene.temperature:g})"
    sizes, chances = (
        [words.significant(value) for value in exponentials.tolist()],
        [words.chance(p) for p in probability.tolist()],
    )
    panels = [
        _bars(
            "1. Scores",
            Axis("Score", -1.1 * reach, (2 * HEADROOM - 1) * reach),
            scores,
            [words.number(score) for score in scores.tolist()],
        ),
        _bars(
            f"2. {raised}{', shrunk to fit' if shrunk > 1.001 else ''}",
            Axis("Exponential", 0, HEADROOM * TALLEST, (), partial(np.multiply, shrunk)),
            exponentials,
            sizes,
            shrunk,
        ),
        _bars("3. Shares of the total", SHARE, probability, chances),
    ]
    total, top = words.significant(float(exponentials.sum())), int(scores.argmax())
    facts = dict(zip(("adelie", "chinstrap", "gentoo"), probability.tolist(), strict=True))
    return View(
        panels,
        dict(zip(bundled.SPECIES, chances, strict=True)),
        f"The exponentials add up to {total}. The largest share is {sizes[top]} / {total}, for {_winner(scores)}.",
        facts=facts
        | {"top": probability[top], "least": probability.min(), "winner": _winner(scores), "total": exponentials.sum()},
    )


GAP = Axis("Chinstrap score − Adelie score", -6.4, 6.4)
_GAPS = np.linspace(-6, 6, 25)
OVERLAY = [
    curve.logistic_curve(Model(np.ones(1), 0), GAP, "Sigmoid of the gap"),
    marks.class_points(
        _GAPS, softmax(np.column_stack([0 * _GAPS, _GAPS]))[:, 1], 1, "Softmax of two scores", 10, hollow=True
    ),
]


def two(scene: Softmax) -> View:
    gap = round(scene.chinstrap - scene.adelie, 9)
    facts = {"gap": gap, "softmax": float(softmax(scene.scores[:2])[1]), "sigmoid": float(sigmoid(gap))}
    panel = Panel(
        "Softmax lies on the sigmoid",
        GAP,
        curve.probability_axis("Probability of Chinstrap"),
        [*OVERLAY, marks.dots(gap, facts["softmax"], "Your scores")],
    )
    readouts = {
        "Gap": words.number(gap),
        "Softmax": words.chance(facts["softmax"]),
        "Sigmoid of the gap": words.chance(facts["sigmoid"]),
    }
    return View(
        [panel],
        readouts,
        "With only Adelie and Chinstrap, the two formulas give the same probability.",
        facts=facts,
    )


class Map:
    """A softmax fit and its regions. Classes with no points take no part."""

    def __init__(self, cases: Cases, axes: tuple[Axis, Axis] | None = None) -> None:
        self.cases, self.axes = cases, axes or plane.axes_for(cases)
        present, labels = np.unique(cases.labels, return_inverse=True)
        self.names = [cases.class_names[label] for label in present]
        self.model = fit_softmax(cases.features, labels, PENALTY)
        predictions = self.model.scores(cases.features).round(TIE_PLACES).argmax(axis=1)
        self.matrix = confusion_matrix(labels, predictions, len(present))
        (*self.shading, self.borders), landless = regions(self.model.scores, *self.axes, present.tolist())
        self.points = plane.scatter(cases, size=8 if len(cases) < 100 else 6)
        wrong = predictions != labels
        rings = [plane.ring_counts(cases, wrong), plane.ringed(cases, wrong)]
        self.marks = [*self.shading, self.borders, *self.points, *rings]
        self.facts = {
            "mistakes": int(wrong.sum()),
            "total": len(cases),
            "regions": len(present) - len(landless),
            "landless": len(landless),
        }
        self.note = "".join(
            f" {self.names[label]} has no region here: it never scores above all the others." for label in landless
        )

    @cached_property
    def against_the_rest(self) -> ClassScores:
        return fit_one_against_rest(self.cases.features, self.cases.labels, PENALTY)

    def probe(self, shares: tuple[float, float]) -> tuple[Floats, Mark, str]:
        x, y = (axis.low + share * axis.span for axis, share in zip(self.axes, shares, strict=True))
        return (
            np.array([x, y]),
            marks.dots(x, y, "Probe", 14, shape="cross").with_role("answer"),
            f"The probe is at ({x:,.1f}, {y:,.1f}).",
        )


map_of = lru_cache(maxsize=48)(Map)


def species(scene: Softmax) -> View:
    if scene.x == scene.y:
        return View([], caption=SAME_AXES)
    shown = map_of(bundled.penguins(bundled.SPECIES, (scene.x, scene.y)))
    place, probe, where = shown.probe(scene.probe)
    probability = softmax(shown.model.scores(place))
    return View(
        [Panel("Drag the probe, or click to place it", *shown.axes, [*shown.marks, probe], control="probe")],
        {name: words.chance(p) for name, p in zip(shown.names, probability.tolist(), strict=True)},
        f"{where}{shown.note} The table counts the {len(shown.cases)} birds that the model was fitted on.",
        confusion_table(shown.matrix, shown.names),
        shown.facts | {"top": probability.max()},
    )


def rest(scene: Softmax) -> View:
    if scene.x == scene.y:
        return View([], caption=SAME_AXES)
    shown = map_of(bundled.penguins(bundled.SPECIES, (scene.x, scene.y)))
    place, probe, where = shown.probe(scene.probe)
    separate = shown.against_the_rest
    raw, together = sigmoid(separate.scores(place)), softmax(shown.model.scores(place))
    yes_sides = [
        marks.area(*plane.coordinates(plane.clip(plane.window(*shown.axes), w1, w2, bias)[0]), colour, 0.16)
        for (w1, w2), bias, colour in zip(
            separate.weights.tolist(), separate.biases.tolist(), CLASS_COLOURS, strict=False
        )
    ]
    dashes: tuple[marks.Dash, ...] = ("solid", "dash", "dot")
    lines = [
        marks.line(*plane.level_line(Model(weights, bias), *shown.axes), f"{name} or not", colour, dash=dash)
        for weights, bias, name, colour, dash in zip(
            separate.weights, separate.biases, shown.names, CLASS_COLOURS, dashes, strict=False
        )
    ]
    rows = [
        (name, *map(words.chance, values.tolist()))
        for name, values in (("Three sigmoids", raw), ("Divided by their sum", raw / raw.sum()), ("Softmax", together))
    ]
    return View(
        [
            Panel(
                "Three yes-or-no models, each tinting its yes side",
                *shown.axes,
                [*yes_sides, *shown.points, *lines, probe],
                control="probe",
            ),
            _bars("Their three answers at the probe", SHARE, raw, [words.chance(p) for p in raw.tolist()]),
        ],
        {
            "The three sigmoids add up to": words.fixed(raw.sum(), 3),
            "Softmax adds up to": words.fixed(together.sum(), 3),
        },
        where,
        Table("At the probe", ("", *shown.names), rows),
        {"sum": raw.sum()},
    )


def draw(scene: Softmax) -> View:
    cases = drawn.as_cases(POINTS, scene.points)
    if cases.classes_present < 2:
        return drawn.nothing_to_fit(POINTS, cases)
    shown = map_of(cases, (X, Y))
    return View(
        [Panel("Your points", X, Y, shown.marks, True, "points")],
        {"Regions": str(shown.facts["regions"]), "Mistakes": str(shown.facts["mistakes"])},
        f"Softmax on {len(shown.names)} classes, standardised, with a penalty (C = {1 / PENALTY:g}).{shown.note}",
        facts=shown.facts,
    )


def what_heat_did(before: Facts, after: Facts) -> str:
    if before["winner"] != after["winner"]:
        return "changes"
    return {"up": "sharper", "down": "flatter", "same": "same"}[trend("top")(before, after)]


SCORES = ("adelie", "chinstrap", "gentoo")
START = Softmax()
MAP = Softmax(part="species")
DRAWN = Softmax(part="draw")
TWO_MORE = replace(DRAWN, points=(*DRAWN.points, *((x, y, 3) for x in (2.2, 2.6) for y in (2.0, 2.5))))

LESSON = Lesson(
    slug="softmax",
    default=START,
    parts={
        "shares": Part(shares, (*SCORES, "temperature")),
        "shift": Part(shares, ("shift", *SCORES)),
        "two": Part(two, SCORES[:2]),
        "species": Part(species, ("probe", "x", "y")),
        "rest": Part(rest, ("probe", "x", "y")),
        "draw": Part(draw, ("points",)),
    },
    examples={"start": START, "map": MAP},
)
