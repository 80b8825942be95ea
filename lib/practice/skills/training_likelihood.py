"""The likelihood, why we train on its logarithm, and when it has no peak."""

import math
from random import Random

from lib.figures.words import number
from lib.lesson_kit.problems import Blank
from lib.practice.pictures import general, models
from lib.practice.pictures import scores as show
from lib.practice.skill import Problem, Skill, Wrong, require
from lib.practice.stories.claims import Claims
from lib.practice.stories.settings import SETTINGS
from lib.practice.stories.studies import about

MULTIPLY = "Multiply the probabilities that were given to the true classes. For a label of 0, that is 1 − p."
LOSSES = Claims(
    {
        "Log loss is convex in the weights": "It forms one bowl, so going downhill can't end in a false valley.",
        "The lowest log loss is the highest likelihood": "The total log loss is minus the logarithm of the likelihood.",
        "Log loss has no limit for a confident mistake": "−ln p grows without limit as the true class's p nears 0.",
        "Squared error learns slowly from confident mistakes": "There the sigmoid is flat, so the squared error has "
        "almost no slope to follow.",
    },
    {
        "Squared error is convex in the weights": "Through the sigmoid it is not. It has flat stretches, and can have "
        "false valleys.",
        "Log loss has a formula for the best weights": "In general there is none. The weights are found step by step.",
        "Log loss is 0 whenever the class is right": "A right answer with p = 0.6 still costs −ln 0.6 = 0.51.",
        "Squared error punishes a confident mistake harder": "It never passes 1 for a probability, while log loss has "
        "no limit.",
    },
    "Think of a confident mistake. What does each loss charge for it, and how steep is that loss there?",
)
SEPARATION = Claims(
    {
        "An L2 penalty would keep the weights finite": "Large weights then cost more than they save in log loss.",
        "Stopping early would keep the weights finite": "The weights grow only for as long as training goes on.",
        "The log loss nears 0, but never reaches it": "Larger weights push each probability nearer to its label, but "
        "never onto it.",
        "No finite weights have the highest likelihood": "Doubling the weights and bias of a perfect boundary always "
        "raises the likelihood.",
    },
    {
        "A smaller learning rate would give the weights a limit": "They would grow more slowly, but without end.",
        "The weights settle once every case is classed rightly": "The log loss still falls as the model grows surer, "
        "so they keep growing.",
        "Standardising would give the weights a limit": "The classes would still be separable, so larger weights "
        "would still lower the loss.",
        "The probabilities all drift towards 0.5": "The weights grow, which drives the probabilities towards 0 and 1.",
    },
    "Once every case is on its own side, what does doubling the weights and bias do to the log loss?",
)
FATES = {
    (True, 1): "It rises without limit",
    (True, -1): "It falls without limit",
    (False, 1): "It settles at a positive value",
    (False, -1): "It settles at a negative value",
}


def _draw_labels(random: Random) -> list[int]:
    return random.sample([0, 1, random.randrange(2)], 3)


def _truths(predicted: list[float], labels: list[int]) -> list[float]:
    return [p if label else round(1 - p, 2) for p, label in zip(predicted, labels, strict=True)]


def _multiplied(truths: list[float]) -> str:
    return f"{' × '.join(map(number, truths))} = {math.prod(truths):.3f}"


def _of_three_cases(random: Random) -> Problem:
    setting, labels = random.choice(SETTINGS), _draw_labels(random)
    truths = [tenths / 10 for tenths in random.sample([3, 4, 6, 7, 8, 9], 3)]
    predicted, likelihood = _truths(truths, labels), math.prod(truths)
    return Problem(
        question=f"A model gives three independent {setting.cases} these probabilities of label 1. What is the "
        "likelihood of their labels? Give three decimals.",
        picture=general.table("The predictions", ["", *"ABC"], [["p", *predicted], ["Label", *labels]]),
        answer=Blank(likelihood, 0.001),
        wrong=[
            Wrong("uses p for label 0", math.prod(predicted), "For a label of 0, the true class got 1 − p."),
            Wrong("added the probabilities", sum(truths), "For all three to happen, multiply their probabilities."),
            Wrong("took the mean", sum(truths) / 3, "That is their mean. The likelihood is their product."),
        ],
        hint=MULTIPLY,
        solution=f"Take p for a label of 1, and 1 − p for a label of 0. The likelihood is {_multiplied(truths)}.",
        solved=general.bars(
            "Probability of the truth", dict(zip("ABC", truths, strict=True), All=likelihood), "All", places=3
        ),
        given={"labels": labels, "predicted": predicted},
    )


def _likeliest(random: Random) -> Problem:
    setting, labels = random.choice(SETTINGS), _draw_labels(random)
    said = {f"Model {letter}": [random.randint(2, 8) / 10 for _ in labels] for letter in "ABC"}
    truths = {name: _truths(row, labels) for name, row in said.items()}
    likelihoods = {name: math.prod(row) for name, row in truths.items()}
    *others, best = sorted(said, key=likelihoods.__getitem__)
    require(likelihoods[best] - likelihoods[others[-1]] > 0.02)
    return Problem(
        question=f"Three models give their probabilities of label 1 for the same three {setting.cases}. Which model "
        "does maximum likelihood prefer?",
        picture=general.table("The predictions", ["Label", *labels], [[name, *row] for name, row in said.items()]),
        answer=best,
        wrong=[
            Wrong("chose a lower likelihood", name, f"Its likelihood is only {_multiplied(truths[name])}.")
            for name in others
        ],
        hint=MULTIPLY,
        solution=f"Multiply the probabilities of the true classes. {best} has the most: {_multiplied(truths[best])}.",
        solved=general.bars("Likelihood", likelihoods, best, places=3),
        given={"labels": labels, "models": said},
    )


def _both_losses(random: Random) -> Problem:
    setting, label, truth = random.choice(SETTINGS), random.randrange(2), random.randint(3, 25) / 100
    (p,), squared, loss = _truths([truth], [label]), (1 - truth) ** 2, -math.log(truth)
    return Problem(
        question=f"A model gives one {setting.case} a probability of {p} for label 1, but the true label is {label}. "
        "What do squared error and log loss each charge? Use natural logarithms, and give two decimals.",
        answer=(about(squared, "Squared error"), about(loss, "Log loss")),
        wrong=[
            Wrong("base 10", (squared, -math.log10(truth)), "Log loss uses the natural logarithm, ln, not base 10."),
            Wrong(
                "used the other class",
                (squared, -math.log(1 - truth)),
                f"Log loss takes the probability of the true class, which is {truth}.",
            ),
        ],
        hint="Square the gap between p and the label. For log loss, take −ln of the true class's probability.",
        solution=f"The squared error is ({label} − {p})² = {squared:.2f}, and it can never pass 1. The log loss is "
        f"−ln {truth} = {loss:.2f}, and it has no limit. So it pushes much harder against confident mistakes.",
        solved=general.bars("Loss", {"Squared error": squared, "Log loss": loss}, "Log loss"),
        given={"label": label, "p": p},
    )


def _claims_about_losses(random: Random) -> Problem:
    story = f"We could train a logistic model for {random.choice(SETTINGS).cases} on log loss, or on squared error."
    return LOSSES.problem(random, story, models.on_the_loss_curve([0.05, 0.6]))


def _fate_of_the_weight(random: Random) -> Problem:
    xs, sign, cut = sorted(random.sample(range(1, 10), 6)), random.choice([-1, 1]), random.randint(2, 4)
    overlap, penalised = random.choice([(False, False), (False, False), (True, False), (False, True)])
    labels = [int((place >= cut) == (sign > 0)) for place in range(6)]
    if overlap:
        labels[cut - 1], labels[cut] = labels[cut], labels[cut - 1]
    require(sign * sum((x - sum(xs) / 6) * label for x, label in zip(xs, labels, strict=True)) > 2)
    runs_away = not overlap and not penalised
    reason = (
        "The classes overlap, so too large a weight would make some mistakes very costly."
        if overlap
        else "One cut separates the classes, but the penalty makes a huge weight cost more than it saves."
        if penalised
        else "One cut separates the classes and there is no penalty, so a steeper curve always lowers the loss."
    )
    direction = f"Label 1 is commoner at {'high' if sign > 0 else 'low'} x, so the weight is "
    direction += "positive." if sign > 0 else "negative."
    return Problem(
        question=f"We train a logistic model on these cases, with {'an L2' if penalised else 'no'} penalty. If "
        "gradient descent takes small steps and never stops, what becomes of the weight of x?",
        picture=general.table("Training data", ["x", *xs], [["Label", *labels]]),
        answer=FATES[runs_away, sign],
        wrong=[
            Wrong("wrong sign", fate, "Check the sign. A positive weight makes label 1 likelier as x grows.")
            if endless == runs_away
            else Wrong("expected it to run away", fate, "That happens only with separable classes and no penalty.")
            if endless
            else Wrong("expected it to settle", fate, "Only an overlap or a penalty would make it settle.")
            for (endless, way), fate in FATES.items()
            if (endless, way) != (runs_away, sign)
        ],
        hint="Can one cut separate the labels? If so, does anything make a large weight costly?",
        solution=f"{direction} {reason}",
        solved=show.cut_up(xs, labels, [(xs[at] + xs[at + 1]) / 2 for at in range(5) if labels[at] != labels[at + 1]]),
        given={"xs": xs, "labels": labels, "penalised": penalised},
    )


def _claims_about_separation(random: Random) -> Problem:
    story = (
        f"A straight boundary separates our training {random.choice(SETTINGS).cases} perfectly. We fit a logistic "
        "model by gradient descent, with no penalty."
    )
    steep = show.on_a_curve(show.one_feature(8, 0), show.X, {}, "As the weight grows, the curve becomes a step.")
    return SEPARATION.problem(random, story, steep)


SKILLS = (
    Skill("likelihood", "The likelihood", "sigmoid/likelihood", (_of_three_cases, _likeliest)),
    Skill("whylogloss", "Why log loss?", "sigmoid/sure", (_both_losses, _claims_about_losses)),
    Skill("runaway", "Weights that run away", "training/separate", (_fate_of_the_weight, _claims_about_separation)),
)
