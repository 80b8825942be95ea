"""From an input to a score, to odds, to a probability; and the loss of a probability."""

import math
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from lib.datasets import bundled
from lib.figures import curve, marks, plane, words
from lib.figures.marks import GREY, Mark
from lib.figures.view import Axis, Panel, Table, View
from lib.lesson_kit.controls import Choice, Slider, steps
from lib.lesson_kit.lesson import Lesson, Part, parts
from lib.lesson_kit.scene import Scene
from lib.model.fit import fit
from lib.model.logistic import Model, log_loss, logit, losses, sigmoid

X, SCORE, PROBABILITY = Axis("Input x", -6.3, 6.3), Axis("Score", -10, 10), curve.probability_axis()
USUAL_BILL = 40  # mm; measuring from here keeps the bias on its slider
BILLS = bundled.penguins(measurements=("bill_length_mm",))
BIRDS = replace(BILLS, features=BILLS.features - USUAL_BILL)
BILL = Axis.around(f"x = bill length − {USUAL_BILL} (mm)", BIRDS.features)
BIRD_MARKS = plane.scatter(BIRDS, size=7)
BEST = fit(BIRDS.features, BIRDS.labels)


@dataclass(frozen=True)
class Sigmoid(Scene):
    part: str = parts(path="Score to probability", odds="One step of x", loss="Log loss", fit="Fit it by hand")
    w: float = Slider(label="Weight w", default=1, stops=steps(-3, 3, 0.1)).field()
    b: float = Slider(label="Bias b", default=0, stops=steps(-6, 6, 0.2)).field()
    x: float = Slider(label="Input x", default=1, stops=steps(-4, 4, 0.1)).field()
    p: float = Slider(label="Probability given to the true class", default=0.5, stops=steps(0.01, 0.99, 0.01)).field()
    best: str = Choice(label="The best fit", default="hidden", options={"hidden": "Hidden", "shown": "Shown"}).field()

    @property
    def model(self) -> Model:
        return Model(np.array([self.w], dtype=float), self.b)


def _at(model: Model, x: float) -> dict[str, Any]:
    score = float(model.score(np.array([x], dtype=float)))
    return {"x": x, "score": score, "odds": math.exp(score), "p": float(sigmoid(score))}


def _reading(x: float, y: float, across: Axis, up: Axis) -> list[Mark]:
    """A dot, with guides to both axes."""
    return [marks.guide([x, x, across.low], [up.low, y, y]), marks.dots(x, y, "Your input")]


def path(scene: Sigmoid) -> View:
    model = scene.model
    midpoint = curve.crossing(model)
    facts: dict[str, Any] = _at(model, scene.x) | {"midpoint": midpoint, "w": scene.w, "b": scene.b}
    ends = np.array(X.ends)
    straight = [marks.line(ends, model.score(ends[:, None])), *_reading(scene.x, facts["score"], X, SCORE)]
    middle = marks.dots(np.nan if midpoint is None else midpoint, 0.5, "Midpoint", 12, GREY, "diamond")
    squashed = [curve.logistic_curve(model, X), middle, *_reading(scene.x, facts["p"], X, PROBABILITY)]
    score, odds, p = words.number(facts["score"], 3), words.significant(facts["odds"]), words.chance(facts["p"])
    readouts = {
        f"Score = {words.number(scene.w, 3)} × {words.bracketed(scene.x, 3)} + {words.bracketed(scene.b, 3)}": score,
        f"Odds = e^{words.bracketed(facts['score'], 3)}": odds,
        "Probability = odds / (1 + odds)": p,
    }
    caption = f"With w = 0 the input makes no difference: the probability is {p} everywhere, and there is no midpoint."
    if midpoint is not None:
        way = "rises" if scene.w > 0 else "falls"
        caption = f"The curve {way}, and passes 0.5 at its midpoint, x = −b / w = {words.number(midpoint)}."
    if abs(facts["score"]) > SCORE.high:
        caption += " Your score is beyond the edge of its chart."
    panels = [
        Panel("The score is a straight line", X, SCORE, straight),
        Panel("The sigmoid squashes it between 0 and 1", X, PROBABILITY, squashed),
    ]
    return View(panels, readouts, caption, facts=facts)


def odds(scene: Sigmoid) -> View:
    stations = [_at(scene.model, round(scene.x + step, 9)) for step in range(3)]
    x, p = ([station[name] for station in stations] for name in ("x", "p"))
    stairs = marks.guide(np.repeat(x, 2)[1:], np.repeat(p, 2)[:-1])
    rows = [
        (words.number(at["x"]), words.number(at["score"], 3), words.significant(at["odds"]), words.chance(at["p"]))
        for at in stations
    ]
    facts = stations[0] | {"factor": stations[1]["odds"] / stations[0]["odds"], "gain": p[1] - p[0], "w": scene.w}
    return View(
        [
            Panel(
                "Three inputs, one step apart",
                X,
                PROBABILITY,
                [curve.logistic_curve(scene.model, X), stairs, marks.dots(x, p, "x, x + 1, x + 2")],
            )
        ],
        {
            "Each step multiplies the odds by": words.significant(facts["factor"]),
            "The first step changes the probability by": words.significant(facts["gain"], 2),
        },
        table=Table("The score adds; the odds multiply", ("x", "Score", "Odds", "Probability"), rows),
        facts=facts,
    )


def _losses(p: float) -> dict[str, float]:
    return {"p": p, "log": float(losses(logit(p), 1)), "squared": (1 - p) ** 2}


_GIVEN = np.concatenate([np.geomspace(0.004, 0.1, 30), np.linspace(0.11, 0.9999, 60)])
LOSS_CURVES = [
    marks.line(_GIVEN, losses(logit(_GIVEN), 1), "Log loss"),
    marks.line(_GIVEN, (1 - _GIVEN) ** 2, "Squared error", GREY, dash="dash"),
]
THREE_ANSWERS = Table(
    "Three answers",
    ("Answer", "Given to the true class", "Log loss", "Squared error"),
    [
        (name, f"{p:g}", words.significant(_losses(p)["log"]), words.significant(_losses(p)["squared"]))
        for name, p in (("Confident and right", 0.99), ("Unsure", 0.5), ("Confident and wrong", 0.01))
    ],
)


def loss(scene: Sigmoid) -> View:
    facts = _losses(scene.p)
    chosen = marks.dots([scene.p] * 2, [facts["log"], facts["squared"]], "Your answer")
    panel = Panel(
        "The loss of one answer",
        Axis("Probability given to the true class", 0, 1.02),
        Axis("Loss", -0.15, 5),
        [*LOSS_CURVES, chosen],
    )
    return View(
        [panel],
        {"Log loss": words.significant(facts["log"]), "Squared error": words.significant(facts["squared"])},
        table=THREE_ANSWERS,
        facts=facts,
    )


def by_hand(scene: Sigmoid) -> View:
    yours, lowest = (log_loss(model.score(BIRDS.features), BIRDS.labels) for model in (scene.model, BEST))
    drawn = [*BIRD_MARKS, curve.logistic_curve(scene.model, BILL, "Your curve")]
    readouts = {"Your log loss": words.fixed(yours, 3)}
    facts = {
        "loss": yours,
        "lowest": lowest,
        "best_w": BEST.weights[0],
        "best_b": BEST.bias,
        "best_length": USUAL_BILL - BEST.bias / BEST.weights[0],
    }
    caption = f"{len(BIRDS)} real birds: Adelies at height 0 and Chinstraps at height 1."
    if scene.best == "shown":
        drawn.append(curve.logistic_curve(BEST, BILL, "Best fit", GREY, "dash"))
        readouts["The best fit's log loss"] = words.fixed(lowest, 3)
        caption += f" The best fit has w = {words.fixed(facts['best_w'])} and b = {words.fixed(BEST.bias)}."
    return View(
        [Panel("Which birds are Chinstraps?", BILL, curve.probability_axis("Probability of Chinstrap"), drawn)],
        readouts,
        caption,
        facts=facts,
    )


START = Sigmoid()
LOSS = Sigmoid(part="loss")
FIT = Sigmoid(part="fit")
FITTED = replace(FIT, w=round(float(BEST.weights[0]), 2), b=round(BEST.bias, 2), best="shown")

LESSON = Lesson(
    slug="sigmoid",
    default=START,
    parts={
        "path": Part(path, ("w", "b", "x")),
        "odds": Part(odds, ("w", "b", "x")),
        "loss": Part(loss, ("p",)),
        "fit": Part(by_hand, ("w", "b", "best"), {"Use the best fit": lambda _: FITTED}),
    },
    examples={"start": START, "fitted": FITTED, "unsure": LOSS},
)
