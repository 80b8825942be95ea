"""The log loss, and going down it."""

import math
from random import Random

import numpy as np

from lib.figures.view import View
from lib.figures.words import bracketed, fixed, number
from lib.lesson_kit.problems import Blank
from lib.model.descent import descend, heights
from lib.model.logistic import losses, sigmoid
from lib.practice.pictures import general, models
from lib.practice.skill import Problem, Skill, Wrong, require
from lib.practice.stories.settings import SETTINGS, Setting

TRUE_CLASS = "First find the probability that was given to the true class. For a label of 0, that is 1 − p."
LABEL_IGNORED = "uses p for label 0", "For a label of 0, the true class got 1 − p. Take the logarithm of that."
BASE_TEN = "base 10", "That uses the log key, which has base 10. Log loss uses the natural logarithm, ln."
NO_MINUS = "dropped the minus sign", "A loss is never negative. The formula has a minus sign in front of the logarithm."
UPHILL = "stepped uphill", "That step goes uphill. Subtract the learning rate times the gradient."
NO_RATE = "left out the learning rate", "That subtracts the whole gradient. First multiply it by the learning rate."
NO_SIGMOID = "score for probability", "That takes the score for p. Put the score through the sigmoid first."


def _wrong(method: tuple[str, str], *gives: float) -> Wrong:
    return Wrong(method[0], gives, method[1])


def _predictions(random: Random, count: int) -> tuple[list[float], list[int], list[float]]:
    """Probabilities of class 1, labels of both kinds, and the probabilities of the true classes."""
    truths = [share / 100 for share in random.sample(range(5, 96, 5), count)]
    labels = random.sample([0, 1] * (count // 2) + [random.randrange(2)] * (count % 2), count)
    require(0.5 not in truths and min(np.diff(sorted(truths))) > 0.12)
    return [p if label else round(1 - p, 2) for p, label in zip(truths, labels, strict=True)], labels, truths


def _listed(setting: Setting, predicted: list[float], labels: list[int]) -> View:
    header = setting.case.capitalize(), f"Predicted p({setting.positive})", "True label"
    rows = zip("ABCD", map(fixed, predicted), labels, strict=False)
    return general.table(f"Label 1 is {setting.positive}, and 0 is {setting.negative}", header, rows)


def _two_losses(random: Random) -> Problem:
    setting, (predicted, labels, truths) = random.choice(SETTINGS), _predictions(random, 2)
    loss, names = -np.log(truths), (setting.negative, setting.positive)
    told = (
        f"{setting.case.capitalize()} {name} gets {p}, and its true label is {label} ({names[label]})."
        for name, p, label in zip("AB", predicted, labels, strict=True)
    )
    worked = (
        f"{name}'s true class got {p if label else f'1 − {p} = {truth}'}, so its loss is −ln {truth} = {cost:.2f}."
        for name, p, label, truth, cost in zip("AB", predicted, labels, truths, loss, strict=True)
    )
    return Problem(
        question=f"A model gives the probability of label 1. {' '.join(told)} What is the log loss of each "
        "prediction? Use natural logarithms, and give two decimals.",
        answer=(Blank(loss[0], 0.007, label="Loss of A"), Blank(loss[1], 0.007, label="Loss of B")),
        wrong=[
            _wrong(LABEL_IGNORED, *-np.log(predicted)),
            _wrong(BASE_TEN, *-np.log10(truths)),
            _wrong(NO_MINUS, *-loss),
            Wrong("took no logarithm", (1 - truths[0], 1 - truths[1]), "Those are plain errors, with no logarithm."),
        ],
        hint=TRUE_CLASS,
        solution=" ".join(worked),
        solved=models.on_the_loss_curve(truths),
        given={"predicted": predicted, "labels": labels, "asked": "each"},
    )


def _mean_loss(random: Random) -> Problem:
    setting, (predicted, labels, truths) = random.choice(SETTINGS), _predictions(random, 3)
    loss = -np.log(truths)
    return Problem(
        question=f"What is the mean log loss, or cross-entropy, of a model's predictions for these {setting.cases}? "
        "Use natural logarithms, and give two decimals.",
        picture=_listed(setting, predicted, labels),
        answer=Blank(loss.mean(), 0.011),
        wrong=[
            _wrong(LABEL_IGNORED, -np.log(predicted).mean()),
            _wrong(BASE_TEN, -np.log10(truths).mean()),
            _wrong(NO_MINUS, -loss.mean()),
            Wrong("stopped at the total", loss.sum(), "That is the total. Divide it by 3 for the mean."),
        ],
        hint=TRUE_CLASS,
        solution=f"The true classes got {truths[0]}, {truths[1]} and {truths[2]}. Take −ln of each, and then the "
        f"mean: ({' + '.join(map(fixed, loss))}) ÷ 3 ≈ {loss.mean():.2f}.",
        solved=models.on_the_loss_curve(truths),
        given={"predicted": predicted, "labels": labels, "asked": "mean"},
    )


def _one_case(random: Random) -> tuple[float, float, int, int, float]:
    """A weight, a bias, an input, its label and its score."""
    w, b = (random.choice([-1, -0.8, -0.5, -0.4, -0.2, 0.2, 0.4, 0.5, 0.8, 1]) for _ in "wb")
    x = random.choice([-2, 2, 3])
    require(0.2 <= abs(w * x + b) <= 2)
    return w, b, x, random.randrange(2), round(w * x + b, 2)


def _scored(w: float, b: float, x: int, score: float) -> str:
    return f"The score is {number(w)} × {bracketed(x)} + {bracketed(b)} = {number(score)}, so p = {sigmoid(score):.3f}."


def _loss_from_weights(random: Random) -> Problem:
    w, b, x, y, score = _one_case(random)
    truth = float(sigmoid(score if y else -score))
    return Problem(
        question=f"A logistic model has a weight of {number(w)} and a bias of {number(b)}. One training example has "
        f"x = {number(x)} and the label y = {y}. What is its log loss? Use natural logarithms, and give two decimals.",
        answer=Blank(-math.log(truth), 0.006 + 0.005 / truth),
        wrong=[
            Wrong("used the other class", -math.log(1 - truth), f"That would be the loss for a label of {1 - y}."),
            _wrong(BASE_TEN, -math.log10(truth)),
            _wrong(NO_MINUS, math.log(truth)),
            Wrong("stopped at the probability", truth, "That is the true class's probability. Now take −ln of it."),
        ],
        hint="First find the score, and put it through the sigmoid. That gives the probability of label 1.",
        solution=f"{_scored(w, b, x, score)} The label is {y}, so the loss is {'−ln p' if y else '−ln(1 − p)'} = "
        f"−ln {truth:.3f} ≈ {-math.log(truth):.2f}.",
        solved=models.on_the_loss_curve([truth]),
        given={"w": w, "b": b, "x": x, "labels": [y], "asked": "each"},
    )


def _dearest(random: Random) -> Problem:
    setting, (predicted, labels, truths) = random.choice(SETTINGS), _predictions(random, 4)
    asked, pick = random.choice([("largest", min), ("smallest", max)])
    names, best = [f"{setting.case.capitalize()} {letter}" for letter in "ABCD"], pick(truths)
    return Problem(
        question=f"Which of a model's predictions for these {setting.cases} has the **{asked}** log loss?",
        picture=_listed(setting, predicted, labels),
        answer=(right := names[truths.index(best)]),
        wrong=[
            Wrong(
                "misjudged the true class's probability",
                name,
                f"{name}'s true class got {p}, which costs −ln {p} = {-math.log(p):.2f}.",
            )
            for name, p in zip(names, truths, strict=True)
            if p != best
        ],
        hint=TRUE_CLASS,
        solution=f"The true classes got {', '.join(map(str, truths[:3]))} and {truths[3]}. The less the true class "
        f"gets, the larger the loss. {right} has the {asked} loss: −ln {best} = {-math.log(best):.2f}.",
        solved=models.on_the_loss_curve(truths),
        given={"predicted": predicted, "labels": labels, "asked": asked},
    )


def _step_for_one(random: Random) -> Problem:
    (w, b, x, y, score), rate = _one_case(random), random.choice([0.1, 0.2, 0.4, 0.5])
    error, room = float(sigmoid(score)) - y, 0.006 + 0.005 * rate * abs(x)

    def after(move: float) -> tuple[float, float]:
        return w - move * x, b - move

    new_w, new_b = after(rate * error)
    return Problem(
        question=f"A logistic model has the weight w = {number(w)} and the bias b = {number(b)}. Take one step of "
        f"gradient descent on the log loss of one example, with x = {number(x)} and y = {y}. The learning rate is "
        f"{rate}. Give two decimals.",
        answer=(Blank(new_w, room, label="New w"), Blank(new_b, room, label="New b")),
        wrong=[
            _wrong(UPHILL, *after(-rate * error)),
            _wrong(NO_SIGMOID, *after(rate * (score - y))),
            _wrong(NO_RATE, *after(error)),
            Wrong("left out x", (w - rate * error, new_b), "The bias is right. The weight's gradient is (p − y) × x."),
        ],
        hint="First find the probability p. The gradient is (p − y) × x for the weight, and p − y for the bias.",
        solution=f"{_scored(w, b, x, score)} The error p − y is {number(error, 3)}.\n\n"
        f"w = {number(w)} − {rate} × {bracketed(error, 3)} × {bracketed(x)} ≈ {fixed(new_w)}\n\n"
        f"b = {number(b)} − {rate} × {bracketed(error, 3)} ≈ {fixed(new_b)}",
        solved=models.step_downhill("Log loss", lambda weights: losses(weights * x + b, y), w, new_w),
        given={"w": w, "b": b, "xs": [x], "labels": [y], "rate": rate, "with_bias": True},
    )


def _step_for_a_batch(random: Random) -> Problem:
    xs, labels = random.sample([-3, -2, -1, 1, 2, 3, 4, 5], 4), random.sample([0, 0, 1, 1, random.randrange(2)], 4)
    rate, pulls = random.choice([0.1, 0.2, 0.4]), (0.5 - np.array(labels)) * xs
    gradient = float(pulls.mean())
    new = round(-rate * gradient, 6)
    require(gradient and gradient % 0.25 == 0 and new == round(new, 2))
    return Problem(
        question="A logistic model starts with a weight of 0 and a bias of 0. Take one step of gradient descent on "
        f"the **mean** log loss of these examples, with a learning rate of {rate}. What is the new weight?",
        picture=general.table("Training data", ["Example", *"ABCD"], [["x", *map(number, xs)], ["Label y", *labels]]),
        answer=Blank(new, 0.0051),
        wrong=[
            _wrong(UPHILL, -new),
            _wrong(NO_SIGMOID, rate * float(np.dot(labels, xs)) / 4),
            _wrong(NO_RATE, -gradient),
            Wrong("summed the gradients", 4 * new, "That uses the sum of the four gradients. Take their mean."),
        ],
        hint="Every score is 0, so every p is 0.5. Work out (p − y) × x for each example.",
        solution=f"Every score is 0, so every p is 0.5. The gradient is the mean of (p − y) × x, which is "
        f"({' + '.join(map(bracketed, pulls))}) ÷ 4 = {number(gradient)}. The new weight is 0 − {rate} × "
        f"{bracketed(gradient)} = {number(new)}.",
        solved=models.step_downhill("Log loss", lambda w: losses(np.outer(w, xs), labels).mean(axis=1), 0, new),
        given={"w": 0, "b": 0, "xs": xs, "labels": labels, "rate": rate},
    )


def _step_with_a_penalty(random: Random) -> Problem:
    w, slope = random.choice([-3, -2, -1.5, 1.5, 2, 3]), random.choice([-0.8, -0.6, -0.4, -0.2, 0.2, 0.4, 0.6, 0.8])
    rate, penalty = random.choice([0.1, 0.2, 0.5]), random.choice([0.1, 0.2, 0.4, 0.5])
    gradient = slope + penalty * w
    require(abs(gradient) > 0.05)
    new = w - rate * gradient
    return Problem(
        question=f"Training minimises the log loss plus the penalty $\\frac{{λ}}{{2}} w^2$, with λ = {penalty}. At "
        f"w = {number(w)}, the gradient of the log loss alone is {number(slope)}. What is w after one step of "
        f"gradient descent, with a learning rate of {rate}? Give two decimals.",
        answer=Blank(new, 0.0051),
        wrong=[
            _wrong(UPHILL, w + rate * gradient),
            _wrong(NO_RATE, w - gradient),
            Wrong("left out the penalty", w - rate * slope, "That step ignores the penalty, whose gradient is λw."),
            Wrong(
                "subtracted the penalty's gradient",
                w - rate * (slope - penalty * w),
                "That pushes the weight away from 0. Add λw to the gradient, so that the step subtracts it.",
            ),
        ],
        hint="The penalty's own gradient is λ × w. Add it to the gradient of the log loss.",
        solution=f"The penalty adds λw, so the whole gradient is {number(slope)} + {penalty} × {bracketed(w)} = "
        f"{number(gradient)}. The new weight is {number(w)} − {rate} × {bracketed(gradient)} = {number(new, 3)}.",
        solved=models.step_downhill("Loss + penalty", lambda at: slope * at + penalty / 2 * at**2, w, new),
        given={"w": w, "slope": slope, "penalty": penalty, "rate": rate},
    )


def _rate_from_curves(random: Random) -> Problem:
    middle, start = random.choice([0.01, 0.02, 0.03, 0.05, 0.1, 0.2, 0.3, 0.5]), random.uniform(-1.6, -0.8)
    rates, letters, asked = [round(middle / 10, 3), middle, middle * 10], random.sample("ABC", 3), random.randrange(3)
    scale = math.sqrt(1.6 / middle)  # at which the three rates creep, settle and overshoot
    xs, labels = scale * np.repeat([[1.0], [-1.0]], 4, axis=0), np.array([1, 1, 1, 0, 0, 0, 0, 1])
    runs = [heights(xs, labels, descend(xs, labels, np.array([start / scale, 0]), rate, 8)).tolist() for rate in rates]
    clearest = max(range(3, 8), key=lambda step: runs[0][step] - max(runs[2][step - 1 : step + 2]))
    series = [
        models.Series(letters[0], runs[0], clearest),
        models.Series(letters[1], runs[1], 4, "bottom"),
        models.Series(letters[2], runs[2], 1),
    ]
    picture = models.curves("Step", range(9), "Training loss", sorted(series))
    kinds = (
        "falls slowly, so its rate is the smallest",
        "falls quickly and settles, so its rate is the middle one",
        "jumps up and down, because its steps overshoot, so its rate is the largest",
    )
    told = [f"Run {letter} {kind}." for letter, kind in zip(letters, kinds, strict=True)]
    return Problem(
        question=f"Gradient descent ran three times from the same start, with learning rates of {rates[0]:g}, "
        f"{rates[1]:g} and {rates[2]:g}. Which run had the rate of **{rates[asked]:g}**?",
        picture=picture,
        answer=f"Run {letters[asked]}",
        wrong=[Wrong("misread the loss curves", f"Run {letters[k]}", told[k]) for k in range(3) if k != asked],
        hint="Small steps make slow progress. Very large steps jump over the bottom of the valley.",
        solution=f"{told[asked].rstrip('.')}: {rates[asked]:g}.",
        solved=picture,
        given={"runs": dict(zip(letters, runs, strict=True)), "rates": rates, "rate": rates[asked]},
    )


SKILLS = (
    Skill("logloss", "Log loss", "sigmoid/loss", (_two_losses, _mean_loss, _loss_from_weights, _dearest)),
    Skill(
        "gradient",
        "Gradient descent",
        "training/formula",
        (_step_for_one, _step_for_a_batch, _rate_from_curves, _step_with_a_penalty),
    ),
)
