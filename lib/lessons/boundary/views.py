"""Where the weights and the bias put the boundary."""

import math
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from lib.datasets.cases import Cases
from lib.datasets.simulated import scattered_grid
from lib.figures import curve, marks, plane, words
from lib.figures.view import Axis, Facts, Panel, Table, View
from lib.lesson_kit import drawn
from lib.lesson_kit.answers import trend
from lib.lesson_kit.controls import Point, Points, Slider, steps
from lib.lesson_kit.lesson import Lesson, Part, parts
from lib.lesson_kit.scene import Scene
from lib.model.fit import fit, separable
from lib.model.logistic import Model, decide, log_loss, logit, sigmoid
from lib.model.planar_separation import has_best_fit

X, Y = Axis("x₁", -0.3, 5.3), Axis("x₂", -0.3, 5.3)
SCORE_LIMIT = 12  # points with a larger score wait at the edge, so that the axis holds still
SCORE = Axis("Score", -13, 13, ((-12, "≤ −12"), (-6, "−6"), (0, "0"), (6, "6"), (12, "≥ 12")))
PROBABILITY = curve.probability_axis()
SIGMOID = curve.logistic_curve(Model(np.ones(1), 0), SCORE, colour=marks.GREY)
CASES = scattered_grid()
SCATTER = plane.scatter(CASES)
POINTS = Points(label="Points", default=drawn.as_points(CASES), x=X, y=Y)
LIGHT_PENALTY = 0.1  # for drawn points that a line separates, which have no best weights without one


@dataclass(frozen=True)
class Boundary(Scene):
    part: str = parts(
        line="Move the line",
        scale="Sharpen it",
        slope="Slope and intercept",
        point="Follow one point",
        draw="Draw your own",
    )
    w1: float = Slider(label="Weight w₁", default=1, stops=steps(-4, 4, 0.1)).field()
    w2: float = Slider(label="Weight w₂", default=1, stops=steps(-4, 4, 0.1)).field()
    b: float = Slider(label="Bias b", default=-3, stops=steps(-10, 10, 0.25)).field()
    threshold: float = Slider(label="Threshold", default=0.5, stops=steps(0.01, 0.99, 0.01)).field()
    scale: float = Slider(label="Multiply all three by", default=1, stops=steps(0.1, 5, 0.1)).field()
    point: float = Slider(label="Point", default=15, stops=range(1, len(CASES) + 1), whole=True).field()
    points: tuple[Point, ...] = POINTS.field()

    @property
    def model(self) -> Model:
        return Model(np.array([self.w1, self.w2], dtype=float) * self.scale, self.b * self.scale)


def line_facts(model: Model, threshold: float = 0.5) -> dict[str, Any]:
    """Where the boundary lies."""
    (w1, w2), cut = model.weights.tolist(), float(logit(threshold))
    equation = f"{words.weighted_sum([(w1, 'x₁'), (w2, 'x₂'), (model.bias, '')])} = {words.number(cut)}"
    return {
        "equation": equation if w1 or w2 else "none",
        "direction": math.degrees(math.atan2(w2, w1)),
        "distance": (cut - model.bias) / math.hypot(w1, w2) if w1 or w2 else None,
        "slope": -w1 / w2 + 0.0 if w2 else None,
        "intercept": (cut - model.bias) / w2 + 0.0 if w2 else None,
        "upright_at": (cut - model.bias) / w1 + 0.0 if w1 and not w2 else None,
        "cut": cut,
        "w1": w1,
        "w2": w2,
        "b": model.bias,
    }


def _panels(model: Model, threshold: float = 0.5, cases: Cases = CASES) -> tuple[Panel, Panel, Facts]:
    score = model.score(cases.features)
    probability, cut = sigmoid(score), float(logit(threshold))
    wrong = decide(probability, threshold) != cases.labels
    ends = plane.level_line(model, X, Y, threshold)
    points = SCATTER if cases is CASES else plane.scatter(cases)
    on_plane = [*plane.straight_shading(model, X, Y), marks.line(*ends, "Boundary"), *points]
    on_plane += [plane.ringed(cases, wrong), plane.weight_arrow(model, X, Y, threshold)]

    lifted = replace(cases, features=np.column_stack([score.clip(-SCORE_LIMIT, SCORE_LIMIT), probability]))
    at_threshold = marks.line(
        [SCORE.low, cut, cut], [threshold, threshold, PROBABILITY.low], "Threshold", width=2, dash="dash"
    )
    on_curve = [SIGMOID, at_threshold, *plane.scatter(lifted), plane.ringed(lifted, wrong)]

    facts = line_facts(model, threshold) | {
        "correct": len(cases) - int(wrong.sum()),
        "total": len(cases),
        "loss": log_loss(score, cases.labels),
        "in_view": bool(ends[0]),
    }
    return (
        Panel("The plane: deeper colour means surer", X, Y, on_plane, same_scale=True),
        Panel("The same points on the sigmoid", SCORE, PROBABILITY, on_curve),
        facts,
    )


def _readouts(facts: Facts) -> dict[str, str]:
    correct = f"{facts['correct']} of {facts['total']} ({words.percent(facts['correct'] / facts['total'])})"
    return {
        "Correct": correct,
        "Log loss (lower is better)": words.fixed(facts["loss"], 3),
        "Boundary": facts["equation"],
    }


def _caption(facts: Facts, threshold: float = 0.5) -> str:
    if facts["distance"] is None:
        probability = float(sigmoid(facts["b"]))
        return (
            f"Both weights are 0, so there is no line: every point gets p = {words.chance(probability)} "
            f"and is predicted as class {int(probability >= threshold)}."
        )
    rule = f"We predict class 1 when p ≥ {threshold:g}, which is when the score ≥ {words.number(facts['cut'])}."
    return rule + (
        " That is the side the arrow points to." if facts["in_view"] else " The line is outside the picture."
    )


def line(scene: Boundary) -> View:
    on_plane, on_curve, facts = _panels(scene.model, scene.threshold)
    caption = _caption(facts, scene.threshold)
    if scene.part == "scale":
        w1, w2, b = (words.number(facts[name], 3) for name in WEIGHTS)
        caption = f"After multiplying, w₁ = {w1}, w₂ = {w2} and b = {b}. {caption}"
    return View([on_plane, on_curve], _readouts(facts), caption, facts=facts)


def slope(scene: Boundary) -> View:
    on_plane, _, facts = _panels(scene.model)
    readouts = {"Boundary": facts["equation"], "Slope, −w₁ / w₂": "none", "Intercept, −b / w₂": "none"}
    extra, caption = marks.dots([], [], "Intercept"), _caption(facts)
    if facts["slope"] is not None:
        readouts |= {
            "Slope, −w₁ / w₂": words.number(facts["slope"]),
            "Intercept, −b / w₂": words.number(facts["intercept"]),
        }
        extra = marks.dots(0, facts["intercept"], "Intercept")
        solved = words.weighted_sum([(facts["slope"], "x₁"), (facts["intercept"], "")])
        caption = f"Solved for x₂, the boundary is x₂ = {solved}."
    elif facts["upright_at"] is not None:
        caption = (
            f"With w₂ = 0 the line is vertical, x₁ = {words.number(facts['upright_at'])}. It has no slope or intercept."
        )
    return View([on_plane._replace(marks=[*on_plane.marks, extra])], readouts, caption, facts=facts)


TARGETS = ((CASES.features - [X.low, Y.low]) / [X.span, Y.span]).round(3).tolist()


def point(scene: Boundary) -> View:
    on_plane, on_curve, facts = _panels(scene.model)
    row = int(scene.point) - 1
    (x1, x2), label = CASES.features[row].tolist(), int(CASES.labels[row])
    score = float(scene.model.score(CASES.features)[row])
    probability = float(sigmoid(score))
    predicted = int(probability >= 0.5)
    w1, w2, b = (words.bracketed(weight, 3) for weight in (scene.w1, scene.w2, scene.b))
    working = [
        ("1. Score", f"{w1} × {x1:g} + {w2} × {x2:g} + {b}", words.number(score, 3)),
        ("2. Probability", f"1 / (1 + e^{words.bracketed(-score, 3)})", words.chance(probability)),
        ("3. Prediction", f"p is {'at least' if predicted else 'below'} 0.5", f"class {predicted}"),
    ]
    on_plane = on_plane._replace(
        marks=[*on_plane.marks, marks.frames(x1, x2, "Chosen")], control="point", targets=TARGETS
    )
    chosen = marks.frames(min(max(score, -SCORE_LIMIT), SCORE_LIMIT), probability, "Chosen")
    return View(
        [on_plane, on_curve._replace(marks=[*on_curve.marks, chosen])],
        caption=f"Point {row + 1} is really class {label}, so we are {'right' if predicted == label else 'wrong'}.",
        table=Table(f"Point {row + 1}: x₁ = {x1:g}, x₂ = {x2:g}", ("Step", "Working", "Result"), working),
        facts={**facts, "point": scene.point, "x1": x1, "x2": x2, "score": score, "p": probability},
    )


def draw(scene: Boundary) -> View:
    cases = drawn.as_cases(POINTS, scene.points)
    if cases.classes_present < 2:
        return drawn.nothing_to_fit(POINTS, cases, beside=1)
    apart = not has_best_fit(cases.features, cases.labels)
    wholly = apart and separable(cases.features, cases.labels)
    best = fit(cases.features, cases.labels, LIGHT_PENALTY if apart else 0)
    on_plane, on_curve, facts = _panels(Model(best.weights.round(9), round(best.bias, 9)), cases=cases)
    caption = "This is the best fit: the weights and bias with the lowest log loss on these points."
    if apart:
        caption = (
            f"A line separates these points{'' if wholly else ', except for some that lie exactly on it'}. "
            "Larger weights would always lower the loss, so no finite best weights exist. "
            f"This fit adds a small penalty for large weights (C = {1 / LIGHT_PENALTY:g})."
        )
        if wholly and (wrong := facts["total"] - facts["correct"]):
            caption += f" Here the gap is so narrow that the penalty costs {words.count(wrong, 'mistake')}."
    elif not facts["in_view"]:
        caption += " " + _caption(facts)
    facts = {**facts, "apart": apart, "separable": wholly}
    return View([on_plane._replace(control="points"), on_curve], _readouts(facts), caption, facts=facts)


def best_fit(scene: Boundary) -> Boundary:
    best = fit(CASES.features, CASES.labels)
    w1, w2 = best.weights.round(2).tolist()
    return replace(scene, w1=w1, w2=w2, b=round(best.bias, 2), threshold=0.5, scale=1)


def how_the_line_moved(before: Facts, after: Facts) -> str:
    if not math.isclose(before["direction"], after["direction"]):
        return "turns"
    return {"up": "away", "down": "towards", "same": "stays"}[trend("distance")(before, after)]


def slope_and_intercept(_: Facts, after: Facts) -> str:
    options = {"unsigned": (0.5, 2), "right": (-0.5, 2), "swapped": (-2, 4), "undivided": (-1, 4)}
    return next(key for key, option in options.items() if option == (after["slope"], after["intercept"]))


WEIGHTS = ("w1", "w2", "b")
PRESETS = {
    "x₁ + x₂ = 3": lambda scene: replace(scene, w1=1, w2=1, b=-3, threshold=0.5),
    "A vertical line": lambda scene: replace(scene, w1=2, w2=0, b=-6, threshold=0.5),
    "The best fit": best_fit,
}
START = Boundary()
DRAWN = Boundary(part="draw")
WITH_A_STRAY = replace(DRAWN, points=(*DRAWN.points, (5.0, 5.0, 0)))

LESSON = Lesson(
    slug="boundary",
    default=START,
    parts={
        "line": Part(line, (*WEIGHTS, "threshold"), PRESETS),
        "scale": Part(line, ("scale", *WEIGHTS)),
        "slope": Part(slope, WEIGHTS, PRESETS),
        "point": Part(point, ("point", *WEIGHTS)),
        "draw": Part(draw, ("points",)),
    },
    examples={"best": best_fit(START), "start": START},
)
