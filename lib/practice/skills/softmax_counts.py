"""How many models, and how many coefficients."""

import math
from random import Random

from lib.lesson_kit.problems import Blank
from lib.practice.pictures import general
from lib.practice.skill import Problem, Skill, Wrong

THINGS = ("photos", "songs", "leaves", "news stories", "birds", "road signs", "messages")


def _binary_models(random: Random) -> Problem:
    things, classes = random.choice(THINGS), random.randint(4, 20)
    pairs = math.comb(classes, 2)
    return Problem(
        question=f"We sort {things} into {classes} classes, using only yes/no models. How many must we train for "
        "one-vs-rest? How many for one-vs-one, where each class meets each other class?",
        answer=(Blank(classes, label="One-vs-rest"), Blank(pairs, label="One-vs-one")),
        wrong=[
            Wrong("counted each pair twice", (classes, 2 * pairs), "A against B is the same model as B against A."),
            Wrong("left out a class", (classes - 1, pairs), "One-vs-rest has no reference class. Each gets a model."),
            Wrong("swapped them", (pairs, classes), "One-vs-rest has a model for each class, not for each pair."),
        ],
        hint="One-vs-rest has a model for each class. One-vs-one has a model for each pair of classes.",
        solution=f"One-vs-rest needs {classes} models, one for each class. One-vs-one needs one for each pair: "
        f"{classes} × {classes - 1} / 2 = {pairs}.",
        solved=general.bars("Models", {"One-vs-rest": classes, "One-vs-one": pairs}),
        given={"classes": classes},
    )


def _softmax_parameters(random: Random) -> Problem:
    things, classes, features = random.choice(THINGS), random.randint(3, 10), random.randint(2, 20)
    has_reference = random.random() < 0.4
    scores = classes - has_reference
    total = scores * (features + 1)
    way = "One class is the reference, with a score fixed at 0" if has_reference else "Every class has its own score"
    return Problem(
        question=f"A multinomial (softmax) model sorts {things} into {classes} classes, from {features} numeric "
        f"features. {way}. How many parameters are fitted, counting weights and biases?",
        answer=Blank(total),
        wrong=[
            Wrong("left out the biases", scores * features, "Those are the weights. Each fitted score has a bias too."),
            Wrong("shared one bias", scores * features + 1, "Each fitted score has a bias of its own."),
            Wrong("counted one score", features + 1, f"That is for one score, and {scores} are fitted."),
        ],
        hint="A fitted score has one weight for each feature, and one bias.",
        solution=f"The model fits {scores} scores, each with {features} weights and a bias. That makes {scores} × "
        f"{features + 1} = {total}.",
        solved=general.bars("Parameters", {"Weights": scores * features, "Biases": scores, "Total": total}, "Total"),
        given={"classes": classes, "features": features, "has_reference": has_reference},
    )


def _dummies(random: Random) -> Problem:
    numeric, levels = random.randint(2, 7), random.sample(range(3, 10), 2)
    first, second = random.sample(["region", "job", "brand", "colour", "language"], 2)
    dummies = sum(levels) - 2
    total = 1 + numeric + dummies
    return Problem(
        question=f"A yes/no model has an intercept, {numeric} numeric predictors, *{first}* with {levels[0]} levels, "
        f"and *{second}* with {levels[1]}. Each category has a reference level. How many dummy (0 or 1) variables "
        "does it need, and how many coefficients in all?",
        answer=(Blank(dummies, label="Dummies"), Blank(total, label="Coefficients")),
        wrong=[
            Wrong("counted every level", (dummies + 2, total + 2), "A reference level has no dummy: it is all zeros."),
            Wrong("left out the intercept", (dummies, total - 1), "The intercept is a coefficient too."),
            Wrong("one for each category", (2, numeric + 3), "Each level but the reference needs its own dummy."),
        ],
        hint="A category needs one dummy fewer than it has levels.",
        solution=f"The categories need {levels[0] - 1} + {levels[1] - 1} = {dummies} dummies. With {numeric} numeric "
        f"predictors and the intercept, that makes {total} coefficients.",
        solved=general.bars("Coefficients", {"Intercept": 1, "Numeric": numeric, "Dummies": dummies}, "Dummies"),
        given={"features": numeric, "levels": levels},
    )


SKILLS = (Skill("counting", "Models and weights", "softmax/excess", (_binary_models, _softmax_parameters, _dummies)),)
