"""From a score to a probability."""

import math
from random import Random

import numpy as np

from lib.figures import curve, marks, words
from lib.figures.view import Axis, Panel, View
from lib.lesson_kit.problems import Blank
from lib.model.logistic import Model, sigmoid
from lib.practice.settings import SETTINGS, Setting
from lib.practice.skill import Problem, Skill, Wrong, require


def on_the_sigmoid(score: float, setting: Setting) -> View:
    x, y, p = (
        Axis("Score", -4.5, 4.5),
        curve.probability_axis(f"Probability of {setting.positive}"),
        float(sigmoid(score)),
    )
    drawn = [
        curve.logistic_curve(Model(np.ones(1), 0), x),
        marks.guide([score, score, x.low], [0, p, p]),
        marks.dots(score, p, colour=marks.ACCENT),
        marks.tag(score, p, f"{p:.2f}", "top left" if p < 0.85 else "bottom right", marks.ACCENT),
    ]
    return View([Panel("The sigmoid", x, y, drawn)], caption=f"A score of {words.number(score)} gives {p:.2f}.")


def _probability(random: Random, count: int) -> Problem:
    setting = random.choice(SETTINGS)
    features = random.sample(setting.features, count)
    values = [random.choice(feature.usual) for feature in features]
    weights = [random.choice([0.02, 0.04, 0.05] if value > 30 else [0.1, 0.2, 0.3, 0.4, 0.5]) for value in values]
    total = sum(weight * value for weight, value in zip(weights, values, strict=True))
    intercept = round(2 * (random.uniform(-2.5, 2.5) - total)) / 2
    score = round(total + intercept, 2)
    require(intercept and 0.3 <= abs(score) <= 2.6)
    p, shown = float(sigmoid(score)), words.number(score)
    model = " and ".join(f"{weight} for {feature.name}" for weight, feature in zip(weights, features, strict=True))
    case = " and ".join(one.having.format(value) for one, value in zip(features, values, strict=True))
    terms = " + ".join(f"{weight} × {value}" for weight, value in zip(weights, values, strict=True))
    return Problem(
        question=f"A logistic model has an intercept of {words.number(intercept)}, and a coefficient of {model}. One "
        f"{setting.case} has {case}. What is the probability that this {setting.case} {setting.event}?",
        answer=Blank(p, 0.006),
        wrong=[
            Wrong("stopped at the score", score, "That is the score. The sigmoid turns it into a probability."),
            Wrong("stopped at the odds", math.exp(score), "Those are the odds. Divide them by 1 + the odds."),
            Wrong("wrong sign in the exponent", 1 - p, "That is the other class. The exponent is minus the score."),
            Wrong("dropped the intercept", float(sigmoid(total)), "The intercept is part of the score too."),
        ],
        hint="First find the score: multiply each value by its coefficient, and add the intercept.",
        solution=f"The score is {words.number(intercept)} + {terms} = {shown}. "
        f"The probability is $1 / (1 + e^{{{-score:g}}})$ = {p:.2f}.",
        solved=on_the_sigmoid(score, setting),
        given={"intercept": intercept, "weights": weights, "values": values},
    )


SKILLS = (
    Skill(
        "probability",
        "A case's probability",
        "sigmoid/formula",
        (lambda random: _probability(random, 1), lambda random: _probability(random, 2)),
    ),
)
