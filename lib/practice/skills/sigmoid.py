"""From a score to a probability, and the curve that joins them."""

import math
from collections.abc import Sequence
from random import Random

from lib.figures.view import Axis, View
from lib.figures.words import bracketed, number, weighted_sum
from lib.lesson_kit.problems import NO_PICTURE, Blank
from lib.model.logistic import Model, logit
from lib.practice.pictures import general
from lib.practice.pictures import scores as show
from lib.practice.skill import Problem, Skill, Wrong, require
from lib.practice.stories.studies import STUDIES, Measure, Scored, about, chance, signed, through_the_sigmoid


def _probability(question: str, case: Scored, slip: Wrong, picture: View = NO_PICTURE) -> Problem:
    score, p = case.score, chance(case.score)
    return Problem(
        question=f"{question} Give two decimals.",
        picture=picture,
        answer=about(p),
        wrong=[
            Wrong("stopped at the score", score, "That is the score. The sigmoid turns it into a probability."),
            Wrong("stopped at the odds", math.exp(score), "Those are the odds. Divide them by 1 + the odds."),
            Wrong("wrong sign in the exponent", 1 - p, "That is for the other class. The exponent is minus the score."),
            Wrong(
                "dropped the intercept",
                chance(score - case.intercept),
                f"That leaves out the intercept, {number(case.intercept)}. It is part of every score.",
            ),
            slip,
        ],
        hint="First find the score: multiply each value by its coefficient, and add the intercept.",
        solution=f"The score, or log-odds, is {case.working}. The probability is {through_the_sigmoid(score)}.",
        solved=show.on_the_sigmoid(score),
        given=case._asdict(),
    )


def _lost_minus(case: Scored) -> Wrong:
    return Wrong(
        "lost a minus sign",
        chance(case._replace(weights=[abs(weight) for weight in case.weights]).score),
        f"That treats the coefficient {number(min(case.weights))} as positive. Keep its minus sign.",
    )


def _probability_from_a_table(random: Random) -> Problem:
    study = random.choice(STUDIES)
    measure, flag, yes = study.measure(random), study.flag, random.randint(0, 1)
    value = random.choice(measure.usual)
    case = Scored.draw(random, [measure.weight(random), flag.weight(random)], [value, yes])
    terms = ["Intercept", measure.label, f"{flag.name} (yes = 1, no = 0)"]
    return _probability(
        f"The table shows a logistic model. One {study.case} {measure.said.format(value)} and {flag.said[yes]}. "
        f"What is the probability that this {study.case} {study.event}?",
        case,
        Wrong(
            "miscoded the yes/no feature",
            chance(case._replace(values=[value, 1 - yes]).score),
            f"This {study.case} {flag.said[yes]}, so multiply {number(case.weights[1])} by {yes}, not by {1 - yes}.",
        ),
        general.table("The model", ["Term", "Coefficient"], zip(terms, [case.intercept, *case.weights], strict=True)),
    )


def _probability_from_an_equation(random: Random) -> Problem:
    study = random.choice(STUDIES)
    measures = random.sample([study.rising, study.falling], 2)
    case, left = Scored.of(random, *measures), random.choice(["log-odds", "logit(p)", "ln(p / (1 − p))"])
    values = " and ".join(f"{one.name} = {value}" for one, value in zip(measures, case.values, strict=True))
    return _probability(
        f"A model gives the probability p that a {study.case} {study.event}:\n\n"
        f"**{left} = {show.written_out(case.intercept, case.weights, [one.name for one in measures])}**\n\n"
        f"What is p when {values}?",
        case,
        _lost_minus(case),
    )


def _probability_from_words(random: Random) -> Problem:
    study = random.choice(STUDIES)
    first, second = random.sample([study.rising, study.falling], 2)
    case = Scored.of(random, first, second)
    return _probability(
        f"A logistic model has an intercept of {number(case.intercept)}. Its coefficients are "
        f"{number(case.weights[0])} per {first.per} and {number(case.weights[1])} per {second.per}. "
        f"One {study.case} {first.said.format(case.values[0])} and {second.said.format(case.values[1])}. "
        f"What is the probability that this {study.case} {study.event}?",
        case,
        _lost_minus(case),
    )


def _probability_from_symbols(random: Random) -> Problem:
    weights = [random.choice([1, 1.5, 2]), random.choice([0.2, 0.4, 0.6, 0.8]), -random.choice([0.3, 0.5, 1.2])]
    random.shuffle(weights)
    case = Scored.draw(random, weights, random.sample([-2, -1, 1, 2, 3, 4], 3))
    return _probability(
        f"A logistic model has these three weights, and a bias (intercept) of {number(case.intercept)}. "
        "What probability of class 1 does it give to a case with these values?",
        case,
        _lost_minus(case),
        general.table(
            "The model and the case", ["", "x₁", "x₂", "x₃"], [["Weight", *weights], ["Value", *case.values]]
        ),
    )


def _curve_of(measure: Measure, weight: float, intercept: float, value: float) -> View:
    x = Axis(measure.label, max(0, value - 4 / abs(weight)), value + 4 / abs(weight))
    shown = f"{number(value, 1)} {measure.unit}"
    caption = f"The curve passes {number(chance(intercept + weight * value))} at {shown}."
    return show.on_a_curve(show.one_feature(weight, intercept), x, {value: shown}, caption)


def _solving(measure: Measure, weight: float, rest: float, score: float) -> str:
    """`rest` is all of the score that the measure doesn't give."""
    return (
        f"So {show.written_out(rest, [weight], [measure.name])} = {number(score)}, and {measure.name} = "
        f"{number(score - rest)} ÷ {bracketed(weight)} = {number((score - rest) / weight, 1)}."
    )


def _even_chance(
    question: str, measure: Measure, case: Scored, wrong: Sequence[Wrong] = (), first_step: str = ""
) -> Problem:
    """The case scores 0, and its first value is asked for."""
    weight, value = case.weights[0], case.values[0]
    rest = -weight * value
    return Problem(
        question=question,
        answer=Blank(value, 0.05, measure.unit),
        wrong=[
            Wrong(
                "set the score to 0.5",
                value + 0.5 / weight,
                "There the score is 0.5. For a probability of 0.5, the score must be 0.",
            ),
            Wrong("lost a minus sign", -value, "Check the sign. A term changes its sign when it crosses the = sign."),
            Wrong(
                "divided upside down", 1 / value, f"That is upside down. Divide by the coefficient, {number(weight)}."
            ),
            *wrong,
        ],
        hint="A probability of 0.5 means a score of 0. Write the score out, and set it equal to 0.",
        solution=f"A probability of 0.5 needs a score of 0. {first_step}{_solving(measure, weight, rest, 0)}",
        solved=_curve_of(measure, weight, rest, value),
        given={"intercept": case.intercept, "weights": case.weights, "values": [None, *case.values[1:]]},
    )


def _at_the_midpoint(random: Random, *measures: Measure) -> Scored:
    case = Scored(0, [m.weight(random) for m in measures], [random.choice(m.usual) for m in measures])
    require(case.score)
    return case._replace(intercept=-case.score)


def _midpoint(random: Random) -> Problem:
    study = random.choice(STUDIES)
    case = _at_the_midpoint(random, measure := study.measure(random))
    return _even_chance(
        f"A logistic model predicts whether a {study.case} {study.event}. Its intercept is {number(case.intercept)}, "
        f"and its coefficient is {number(case.weights[0])} per {measure.per}. "
        f"At how many {measure.counted} is the probability exactly 0.5?",
        measure,
        case,
    )


def _midpoint_with_one_held(random: Random) -> Problem:
    study = random.choice(STUDIES)
    free, held = random.sample([study.rising, study.falling], 2)
    case = _at_the_midpoint(random, free, held)
    rest = Scored(case.intercept, case.weights[1:], case.values[1:])
    return _even_chance(
        f"The log-odds that a {study.case} {study.event} are\n\n"
        f"**{show.written_out(case.intercept, case.weights, [free.name, held.name])}**\n\n"
        f"One {study.case} {held.said.format(case.values[1])}. "
        f"At how many {free.counted} would the chance be 50%?",
        free,
        case,
        [
            Wrong(
                "left out the other feature",
                -case.intercept / case.weights[0],
                f"That leaves out the {held.name}. Put its value, {case.values[1]}, into the score first.",
            )
        ],
        f"The known part is {rest.working}. ",
    )


def _value_for_a_probability(random: Random) -> Problem:
    study = random.choice(STUDIES)
    case = _at_the_midpoint(random, measure := study.measure(random))
    p, (weight,), intercept = random.choice([0.1, 0.25, 0.3, 0.7, 0.75, 0.9]), case.weights, case.intercept
    score = float(logit(p))
    value = (score - intercept) / weight
    require(measure.usual[0] <= value <= measure.usual[-1])
    # The working goes on from the rounded score, and must still end at the answer.
    require(round(value, 1) == round((round(score, 2) - intercept) / weight, 1))
    return Problem(
        question=f"The log-odds that a {study.case} {study.event} are\n\n"
        f"**{show.written_out(intercept, [weight], [measure.name])}**\n\n"
        f"At how many {measure.counted} is the probability {p}? Give one decimal.",
        answer=Blank(value, 0.05 + 0.015 / abs(weight), measure.unit),
        wrong=[
            Wrong(
                "set the score to the probability",
                (p - intercept) / weight,
                f"There the score is {p}. First turn the probability into a score, with ln(p / (1 − p)).",
            ),
            Wrong("found the 50% point", case.values[0], f"There the probability is 0.5, but we want {p}."),
            Wrong(
                "inverted the odds",
                (-score - intercept) / weight,
                f"There the probability is {number(1 - p)}. The odds are p / (1 − p), with p on top.",
            ),
        ],
        hint="First find the score that has this probability: ln(p / (1 − p)).",
        solution=f"The score must be ln({p} / {number(1 - p)}) = {number(score)}. "
        + _solving(measure, weight, intercept, round(score, 2)),
        solved=_curve_of(measure, weight, intercept, value),
        given={"intercept": intercept, "weights": [weight], "values": [None], "p": p},
    )


def _intercept_for_a_midpoint(random: Random) -> Problem:
    study = random.choice(STUDIES)
    intercept, (weight,), (value,) = _at_the_midpoint(random, measure := study.measure(random))
    return Problem(
        question=f"A logistic model has one coefficient, {number(weight)} per {measure.per}. If a {study.case} "
        f"{measure.said.format(value)}, it gives a probability of exactly 0.5. What is its intercept?",
        answer=Blank(intercept, 0.005),
        wrong=[
            Wrong("set the score to 0.5", intercept + 0.5, "That makes the score 0.5. A probability of 0.5 needs 0."),
            Wrong("lost a minus sign", -intercept, "That is what the feature adds. The intercept has to cancel it."),
            Wrong("took the midpoint for the intercept", value, "That is the midpoint, where the score must be 0."),
        ],
        hint="A probability of 0.5 means a score of 0. How much does the feature add to the score?",
        solution=f"A probability of 0.5 needs a score of 0. The feature adds {number(weight)} × {value} = "
        f"{number(-intercept)}, so the intercept must be {number(intercept)}.",
        solved=_curve_of(measure, weight, intercept, value),
        given={"intercept": None, "weights": [weight], "values": [value]},
    )


def _rival_curves(random: Random) -> dict[str, Model]:
    """The right one comes first, and each rival is named for its fault. No pattern picks one out of the four."""
    weight, middle = signed(random, [1, 1.5, 2, 3]), signed(random, [1, 2, 3, 4])
    other = random.choice([-middle, middle - math.copysign(5, middle)])
    require(abs(middle - other) >= 4)
    faults = {"": (1, middle), "wrong sign": (-1, middle), "wrong midpoint": (1, other), "both wrong": (-1, other)}
    return {fault: show.one_feature(sign * weight, -sign * weight * at) for fault, (sign, at) in faults.items()}


def _course(model: Model) -> str:
    weight = model.weights[0]
    return f"{'rises' if weight > 0 else 'falls'}, and passes 0.5 at x = {number(-model.bias / weight)}"


def _why_that_curve(model: Model) -> str:
    weight = model.weights[0]
    return (
        f"The coefficient {number(weight)} is {'positive' if weight > 0 else 'negative'}, and the score "
        f"{weighted_sum([(model.bias, ''), (weight, 'x')])} is 0 at {number(-model.bias / weight)}. "
        f"So the curve {_course(model)}."
    )


def _drawn_curves(view: View) -> list[tuple[list[float], list[float]]]:
    return [(mark.x.tolist(), mark.y.tolist()) for mark in view.panels[0].marks if mark.style.kind == "line"]


def _coefficients_of_a_curve(random: Random) -> Problem:
    models = _rival_curves(random)
    said = {fault: f"Intercept {number(m.bias)}, coefficient {number(m.weights[0])}" for fault, m in models.items()}
    right = models.pop("")
    middle, caption = -right.bias / right.weights[0], f"The curve {_course(right)}."
    picture = show.on_a_curve(right, show.X, {}, caption)
    return Problem(
        question="This is the curve of a logistic model with one feature, x. Which model is it?",
        picture=picture,
        answer=said[""],
        wrong=[Wrong(fault, said[fault], f"That model's curve {_course(model)}.") for fault, model in models.items()],
        hint="Does the curve rise or fall? Then find where it passes 0.5: the score must be 0 there.",
        solution=_why_that_curve(right),
        solved=show.on_a_curve(right, show.X, {middle: f"x = {number(middle)}"}, caption),
        given={"curves": _drawn_curves(picture)},
    )


def _curve_of_coefficients(random: Random) -> Problem:
    models = _rival_curves(random)
    letters = dict(zip(random.sample(list(models), 4), "JKLM", strict=True))
    lettered, right = {letter: models[fault] for fault, letter in letters.items()}, models.pop("")
    picture = show.lettered_curves(lettered)
    return Problem(
        question=f"A logistic model has an intercept of {number(right.bias)}, and a coefficient of "
        f"{number(right.weights[0])} for x. Which of these is its curve?",
        picture=picture,
        answer=f"Curve {letters['']}",
        wrong=[Wrong(fault, f"Curve {letters[fault]}", f"That curve {_course(m)}.") for fault, m in models.items()],
        hint="The coefficient's sign says whether the curve rises. It passes 0.5 where the score is 0.",
        solution=f"{_why_that_curve(right)} That is {letters['']}.",
        solved=show.lettered_curves(lettered, letters[""]),
        given={"curves": _drawn_curves(picture), "model": (right.bias, float(right.weights[0]))},
    )


def _read_a_curve(random: Random) -> Problem:
    middle, run, score = signed(random, [1, 2, 3]), signed(random, [1, 2, 4]), signed(random, [1, 2])
    weight, at, p = score / run, middle + run, round(chance(score), 2)
    require(abs(at) <= 3 and abs(weight) >= 0.5)
    intercept, points = -weight * middle, [(middle, 0.5), (at, p)]
    caption = f"The curve passes through {' and '.join(map(show.pair, points))}."
    picture = show.on_a_curve(
        show.one_feature(weight, intercept), show.X, {x: show.pair((x, y)) for x, y in points}, caption
    )
    return Problem(
        question=f"The sigmoid of {number(score)} is {p}. Use the two marked points to find this logistic model's "
        "coefficient and intercept, to one decimal.",
        picture=picture,
        answer=(Blank(weight, 0.02, label="Coefficient"), Blank(intercept, 0.06, label="Intercept")),
        wrong=[
            Wrong(
                "wrong sign",
                (-weight, -intercept),
                "That curve runs the other way. A rising curve has a positive coefficient.",
            ),
            Wrong(
                "wrong midpoint",
                (weight, -intercept),
                f"That curve passes 0.5 at {number(-middle)}. Check the intercept's sign.",
            ),
            Wrong(
                "used the probability's slope",
                ((p - 0.5) / run, -(p - 0.5) / run * middle),
                "The coefficient is the change in the score for each unit of x, not the change in probability.",
            ),
        ],
        hint="Turn each marked probability into a score. How much does the score change for each unit of x?",
        solution=f"The score is 0 at x = {number(middle)}, and {number(score)} at x = {number(at)}. So the coefficient "
        f"is {number(score)} ÷ {bracketed(run)} = {number(weight)}. The intercept has to cancel "
        f"{number(weight)} × {bracketed(middle)}, so it is {number(intercept)}.",
        solved=picture,
        given={"points": points},
    )


SKILLS = (
    Skill(
        "probability",
        "A case's probability",
        "sigmoid/formula",
        (_probability_from_a_table, _probability_from_an_equation, _probability_from_symbols, _probability_from_words),
    ),
    Skill(
        "matchcurve",
        "Match the curve",
        "sigmoid/bias",
        (_coefficients_of_a_curve, _read_a_curve, _curve_of_coefficients),
    ),
    Skill(
        "midpoint",
        "Find the 50% point",
        "sigmoid/midpoint",
        (_midpoint, _midpoint_with_one_held, _intercept_for_a_midpoint, _value_for_a_probability),
    ),
)
