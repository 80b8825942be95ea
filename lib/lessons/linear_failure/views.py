"""Why a straight-line fit is the wrong tool for a yes-or-no question."""

from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

import numpy as np

from lib.datasets import bundled
from lib.datasets.cases import Cases
from lib.figures import curve, marks, plane, words
from lib.figures.marks import GREY, Mark
from lib.figures.view import Axis, Facts, Panel, View
from lib.lesson_kit import drawn
from lib.lesson_kit.controls import Choice, Point, Points, Slider
from lib.lesson_kit.lesson import Lesson, Part, parts
from lib.lesson_kit.scene import Scene
from lib.model.fit import fit, fit_standardised, least_squares
from lib.model.logistic import Model, decide

SIZE = Axis("Tumour size (mm)", 0, 94)
ANSWER = Axis("Prediction", -0.35, 1.45, ((0, "0"), (0.5, "0.5"), (1, "1")))
NAMES = ("Benign (0)", "Malignant (1)")
EIGHT: tuple[Point, ...] = tuple(
    (float(size), float(size > 14), int(size > 14)) for size in (3, 6, 9, 13, 16, 18, 27, 30)
)
POINTS = Points(label="Points", default=EIGHT, x=SIZE, y=ANSWER, classes=NAMES, flat=True)
# A line separates the eight, so they need a penalty to have a best fit at all. It is applied in millimetres:
# standardising first would let the outlier squeeze the others together, and the penalty would flatten the curve.
PENALTY = 1.0
MEASUREMENTS = {key: bundled.TUMOUR_MEASUREMENTS[key] for key in ("worst_area", "mean_area", "area_error")}


@dataclass(frozen=True)
class LinearFailure(Scene):
    part: str = parts(
        outlier="One big tumour",
        why="Why the line moves",
        wrong="A wrong label",
        real="Real tumours",
        draw="Draw your own",
    )
    outlier: float = Slider(label="Outlier size", default=32, stops=range(32, 91)).field()
    removed: float = Slider(
        label="Largest tumours left out of the fit", default=0, stops=range(0, 61, 2), whole=True
    ).field()
    measurement: str = Choice(label="Measurement", default="worst_area", options=MEASUREMENTS).field()
    points: tuple[Point, ...] = POINTS.field()


def nine(size: float, label: int = 1) -> Cases:
    eight = drawn.as_cases(POINTS, EIGHT)
    return replace(eight, features=np.vstack([eight.features, [size]]), labels=np.append(eight.labels, label))


FIRST_LINE = least_squares(nine(0).features[:8], nine(0).labels[:8])


def straight(model: Model, x: Axis, name: str, colour: str = marks.INK) -> Mark:
    ends = np.array(x.ends, dtype=float)
    return marks.line(ends, model.score(ends[:, None]), name, colour, dash="solid" if colour == marks.INK else "dot")


def _compare(
    cases: Cases, line: Model, logistic: Model, x: Axis, points: list[Mark]
) -> tuple[list[Panel], dict[str, Any]]:
    """The two fits side by side, each cut at 0.5."""
    facts: dict[str, Any] = {"total": len(cases)}
    panels = []
    for name, title, fitted, predicted, cut in (
        ("line", "Linear regression", straight(line, x, "Fit"), line.score(cases.features), curve.crossing(line, 0.5)),
        (
            "curve",
            "Logistic regression",
            curve.logistic_curve(logistic, x, "Fit"),
            logistic.probability(cases.features),
            curve.crossing(logistic),
        ),
    ):
        wrong = decide(predicted) != cases.labels
        shown = cut if cut is not None and x.low <= cut <= x.high else None
        facts |= {
            f"{name}_cut": shown,
            f"{name}_mistakes": int(wrong.sum()),
            f"{name}_misses": int(wrong[cases.labels == 1].sum()),
        }
        layers = [
            marks.guide(x.ends, [0.5, 0.5]),
            fitted,
            curve.upright(shown, ANSWER, "Boundary"),
            *points,
            plane.ringed(cases, wrong),
        ]
        panels.append(Panel(title, x, ANSWER, layers))
    return panels, facts


def _view(panels: list[Panel], facts: Facts, unit: str = " mm", more: str = "") -> View:
    def cut(name: str) -> str:
        return (
            "nowhere in the picture"
            if facts[f"{name}_cut"] is None
            else f"at {words.fixed(facts[f'{name}_cut'], 1)}{unit}"
        )

    readouts = {
        "Mistakes by the line": str(facts["line_mistakes"]),
        "Mistakes by the curve": str(facts["curve_mistakes"]),
    }
    return View(
        panels, readouts, f"The line crosses 0.5 {cut('line')}. The curve crosses it {cut('curve')}.{more}", facts=facts
    )


def _small(cases: Cases) -> tuple[list[Panel], dict[str, Any]]:
    fits = least_squares(cases.features, cases.labels), fit(cases.features, cases.labels, PENALTY)
    return _compare(cases, *fits, SIZE, plane.scatter(cases))


def outlier(scene: LinearFailure, label: int = 1) -> View:
    (line, logistic), facts = _small(nine(scene.outlier, label))
    line = line._replace(marks=[straight(FIRST_LINE, SIZE, "Fit to the first eight", GREY), *line.marks])
    return _view([line, logistic], facts | {"size": scene.outlier, "first_cut": curve.crossing(FIRST_LINE, 0.5)})


def why(scene: LinearFailure) -> View:
    cases = nine(scene.outlier)
    predicted = FIRST_LINE.score(cases.features)
    before = (predicted - cases.labels) ** 2
    after = (least_squares(cases.features, cases.labels).score(cases.features) - cases.labels) ** 2
    errors = marks.whiskers(cases.features[:, 0], cases.labels, predicted, "Error", marks.CLASS_COLOURS[4])
    first = Panel(
        "The line fitted to the first eight",
        SIZE,
        Axis("Prediction", -0.4, 4.2),
        [errors, straight(FIRST_LINE, SIZE, "Fit"), *plane.scatter(cases)],
    )
    order = np.arange(1, 10)
    ticks = (*((place, f"{size:g}") for place, (size, _, _) in enumerate(EIGHT, 1)), (9, "Outlier"))
    charges = [
        marks.bars(order - 0.2, before, 0.38, marks.CLASS_COLOURS[4], "Under that line"),
        marks.bars(order + 0.2, after, 0.38, name="After the refit"),
    ]
    facts = {
        "size": scene.outlier,
        "predicted": predicted[-1],
        "charge": before[-1],
        "others": before[:-1].sum(),
        "after": after[-1],
    }
    return View(
        [
            first,
            Panel(
                "Each tumour's squared error",
                Axis("Tumour, by size (mm)", 0.4, 9.7, ticks),
                Axis("Squared error", 0, 9),
                charges,
            ),
        ],
        {
            "Prediction for the outlier": words.fixed(facts["predicted"]),
            "Its squared error": words.fixed(facts["charge"]),
            "The other eight together": words.fixed(facts["others"]),
        },
        f"The label is 1, so the error is {facts['predicted'] - 1:.2f}. "
        f"After the refit, the outlier's squared error is only {facts['after']:.3f}.",
        facts=facts,
    )


@lru_cache(maxsize=4)
def by_size(measurement: str) -> tuple[Cases, Axis, list[Mark]]:
    cases = replace(bundled.tumours((measurement,)), class_names=NAMES)
    cases = cases.only(np.argsort(cases.features[:, 0], kind="stable"))
    return cases, Axis.around(cases.feature_names[0], cases.features), plane.scatter(cases, size=6)


def real(scene: LinearFailure) -> View:
    cases, x, points = by_size(scene.measurement)
    kept = cases.only(slice(len(cases) - int(scene.removed)))
    fits = least_squares(kept.features, kept.labels), fit_standardised(kept.features, kept.labels)
    panels, facts = _compare(cases, *fits, x, points)
    start = float(kept.features[-1, 0])
    left_out = marks.area([start, x.high, x.high, start], [0.85, 0.85, 1.15, 1.15], GREY, 0.35, "Left out")
    if not scene.removed:
        left_out = left_out._replace(x=left_out.x[:0], y=left_out.y[:0])
    panels = [panel._replace(marks=[left_out, *panel.marks]) for panel in panels]
    return _view(panels, facts, "", f" Mistakes are counted on all {len(cases)} tumours.")


def draw(scene: LinearFailure) -> View:
    cases = drawn.as_cases(POINTS, scene.points)
    if cases.classes_present < 2:
        return drawn.nothing_to_fit(POINTS, cases, beside=1)
    (line, logistic), facts = _small(cases)
    return _view([line._replace(control="points", title="Linear regression: edit the points here"), logistic], facts)


START, BIG = LinearFailure(), LinearFailure(outlier=90)
WHY = LinearFailure(part="why")
REAL = LinearFailure(part="real")

LESSON = Lesson(
    slug="linear_failure",
    default=START,
    parts={
        "outlier": Part(outlier, ("outlier",)),
        "why": Part(why, ("outlier",)),
        "wrong": Part(lambda scene: outlier(scene, label=0), ("outlier",)),
        "real": Part(real, ("removed", "measurement")),
        "draw": Part(draw, ("points",)),
    },
    examples={"start": START, "big": BIG, "real": REAL, "why": replace(WHY, outlier=90)},
)
