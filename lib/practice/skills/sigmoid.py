"""From a score to a probability and to odds, and back."""

import math
from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from lib.figures.view import Axis, View
from lib.figures.words import bracketed, number, weighted_sum
from lib.lesson_kit.problems import NO_PICTURE, Blank
from lib.model.logistic import Model, logit, sigmoid
from lib.practice.pictures import scores as show
from lib.practice.skill import Problem, Skill, Wrong, require


class Measure(NamedTuple):
    name: str
    unit: str
    per: str  # follows "per"
    usual: range
    said: str  # follows "one patient"
    sign: int

    @property
    def label(self) -> str:
        return f"{self.name.capitalize()} ({self.unit})"

    @property
    def counted(self) -> str:
        """Follows "how many"."""
        return " ".join([self.unit, *self.per.split()[1:]])

    def weight(self, random: Random) -> float:
        small = self.usual[-1] - self.usual[0] > 20
        return self.sign * random.choice([0.04, 0.05, 0.06, 0.08] if small else [0.2, 0.25, 0.3, 0.4, 0.5])


class YesOrNo(NamedTuple):
    name: str
    said: tuple[str, str]  # for 0 and for 1
    sign: int

    def weight(self, random: Random) -> float:
        return self.sign * random.randint(5, 15) / 10


class Study(NamedTuple):
    """Unlike a `Setting`, it has a feature that lowers the probability, and one that is yes or no."""

    case: str
    event: str  # follows "the probability that this patient"
    classes: tuple[str, str]  # the event first
    rising: Measure
    falling: Measure
    flag: YesOrNo

    def measure(self, random: Random) -> Measure:
        return random.choice([self.rising, self.falling])


STUDIES = (
    Study(
        "patient",
        "has heart disease",
        ("Disease", "No disease"),
        Measure("age", "years", "year of age", range(35, 81, 5), "is {} years old", 1),
        Measure("exercise", "hours", "hour of weekly exercise", range(2, 9), "exercises {} hours a week", -1),
        YesOrNo("Smoker", ("does not smoke", "smokes"), 1),
    ),
    Study(
        "customer",
        "cancels",
        ("Cancelled", "Stayed"),
        Measure("bill", "euros", "euro on the bill", range(20, 81, 5), "has a bill of {} euros", 1),
        Measure("membership", "years", "year of membership", range(2, 11), "has been a member for {} years", -1),
        YesOrNo("Discount", ("has no discount", "has a discount"), -1),
    ),
    Study(
        "borrower",
        "misses a payment",
        ("Missed payment", "Paid"),
        Measure("loan length", "years", "year of loan length", range(2, 11), "borrows for {} years", 1),
        Measure("employment", "years", "year of employment", range(2, 13), "has been employed for {} years", -1),
        YesOrNo("Homeowner", ("owns no home", "owns a home"), -1),
    ),
    Study(
        "student",
        "passes",
        ("Pass", "Fail"),
        Measure("revision", "hours", "hour of revision", range(10, 51, 5), "revises for {} hours", 1),
        Measure("absence", "days", "day of absence", range(2, 11), "was absent for {} days", -1),
        YesOrNo("Tutor", ("has no tutor", "has a tutor"), 1),
    ),
    Study(
        "message",
        "is spam",
        ("Spam", "Not spam"),
        Measure("link count", "links", "link", range(2, 13), "has {} links", 1),
        Measure("length", "lines", "line of text", range(10, 51, 5), "is {} lines long", -1),
        YesOrNo("Known sender", ("is from an unknown sender", "is from a known sender"), -1),
    ),
    Study(
        "penguin",
        "is a Chinstrap",
        ("Chinstrap", "Adelie"),
        Measure("bill length", "mm", "mm of bill length", range(40, 49), "has a bill {} mm long", 1),
        Measure("bill depth", "mm", "mm of bill depth", range(16, 22), "has a bill {} mm deep", -1),
        YesOrNo("Male", ("is female", "is male"), -1),
    ),
)


def about(answer: float, label: str = "", within: float = 0.01, unit: str = "") -> Blank:
    """An answer to two decimals. A rougher one mustn't pass, or the key would print it in the solution's place."""
    require(abs(round(answer, 1) - answer) > within or round(answer, 1) == round(answer, 2))
    return Blank(answer, within, unit, label)


def signed(random: Random, sizes: Sequence[float]) -> float:
    return random.choice([-1, 1]) * random.choice(sizes)


def chance(score: float) -> float:
    return float(sigmoid(score))


def through_the_sigmoid(score: float) -> str:
    return f"$1 / (1 + e^{{{-score:g}}})$ = {chance(score):.2f}"


class Scored(NamedTuple):
    """A model, and one case's values."""

    intercept: float
    weights: Sequence[float]
    values: Sequence[float]

    @classmethod
    def draw(cls, random: Random, weights: Sequence[float], values: Sequence[float]) -> "Scored":
        """With an intercept that keeps the probability clear of 0, 0.5 and 1."""
        found = cls(round(2 * (random.uniform(-2.5, 2.5) - cls(0, weights, values).score)) / 2, weights, values)
        require(found.intercept and 0.3 <= abs(found.score) <= 2.6)
        return found

    @classmethod
    def of(cls, random: Random, *measures: Measure) -> "Scored":
        return cls.draw(random, [m.weight(random) for m in measures], [random.choice(m.usual) for m in measures])

    @property
    def score(self) -> float:
        return round(self.intercept + sum(w * x for w, x in zip(self.weights, self.values, strict=True)), 9)

    @property
    def working(self) -> str:
        return f"{show.written_out(*self)} = {number(self.score)}"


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
        show.table("The model", ["Term", "Coefficient"], zip(terms, [case.intercept, *case.weights], strict=True)),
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
        show.table("The model and the case", ["", "x₁", "x₂", "x₃"], [["Weight", *weights], ["Value", *case.values]]),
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


def _odds_from_a_probability(random: Random) -> Problem:
    study, percent = random.choice(STUDIES), random.choice([*range(10, 91, 5), *range(12, 90, 4)])
    p, shown = percent / 100, random.choice([f"{percent}%", number(percent / 100)])
    return Problem(
        question=f"The probability that a {study.case} {study.event} is {shown}. What are the odds of this? "
        "Give two decimals.",
        answer=about(p / (1 - p), unit="to 1"),
        wrong=[
            Wrong("took the probability for the odds", p, "That is still the probability. Divide it by 1 − p."),
            Wrong("inverted the odds", (1 - p) / p, "Those are the odds against it. Put p on top: p / (1 − p)."),
            Wrong("converted the wrong way", p / (1 + p), "Dividing by 1 + p goes the other way. Divide by 1 − p."),
        ],
        hint="First find the probability that it doesn't happen.",
        solution=f"Out of 100 such {study.case}s, we expect it for {percent} and not for {100 - percent}. "
        f"The odds are {percent} ÷ {100 - percent} = {number(p / (1 - p))} to 1.",
        solved=show.odds_bars(percent, 100 - percent, study.classes),
        given={"p": p},
    )


def _probability_from_odds(random: Random) -> Problem:
    study, odds = random.choice(STUDIES), random.choice([random.randint(3, 17) / 20, random.randint(3, 18) / 2])
    p = odds / (1 + odds)
    return Problem(
        question=f"The odds that a {study.case} {study.event} are {number(odds)}. "
        "What is the probability of this? Give two decimals.",
        answer=about(p),
        wrong=[
            Wrong("took the odds for the probability", odds, "Those are still the odds. Divide them by 1 + the odds."),
            Wrong("inverted the odds", 1 - p, "That is the probability that it doesn't happen. Put the odds on top."),
            Wrong(
                "took one over the odds", 1 / odds, "Those are the odds against it. Divide the odds by 1 + the odds."
            ),
            Wrong("took the odds for a score", chance(odds), "The sigmoid is for log-odds. These are plain odds."),
        ],
        hint=f"Read the odds as {number(odds)} for and 1 against. How much is that in all?",
        solution=f"The odds are {number(odds)} for and 1 against, which makes {number(odds + 1)} in all. "
        f"The probability is {number(odds)} ÷ {number(odds + 1)} = {p:.2f}.",
        solved=show.odds_bars(odds, 1, study.classes),
        given={"yes": odds, "no": 1},
    )


def _probability_from_a_bet(random: Random) -> Problem:
    study, (yes, no) = random.choice(STUDIES), random.sample(range(1, 10), 2)
    require(math.gcd(yes, no) == 1 and (yes + no) % 8)  # eighths fall halfway between two decimals
    odds, p = f"{yes} to {no} in favour" if yes > no else f"{no} to {yes} against", yes / (yes + no)
    return Problem(
        question=f"Someone puts the odds that a {study.case} {study.event} at {odds}. "
        "What probability is that? Give two decimals.",
        answer=about(p),
        wrong=[
            Wrong(
                "took the odds for the probability",
                min(yes, no) / max(yes, no),
                f"That divides one side by the other. A probability divides by both together, {yes + no}.",
            ),
            Wrong(
                "inverted the odds",
                1 - p,
                f"That is the probability that it doesn't happen. Put the side in favour, {yes}, on top.",
            ),
        ],
        hint="Add the two sides to get the total. Which side is for it?",
        solution=f"Odds of {odds} mean {yes} for and {no} against. The probability is {yes} ÷ {yes + no} = {p:.2f}.",
        solved=show.odds_bars(yes, no, study.classes),
        given={"yes": yes, "no": no},
    )


def _counted(random: Random) -> tuple[Study, int, int]:
    total = random.choice([40, 60, 80, 120, 160, 200, 300])
    yes = total * random.randint(3, 17) // 20
    return random.choice(STUDIES), yes, total - yes


def _odds_from_counts(random: Random) -> Problem:
    study, yes, no = _counted(random)
    odds, p = yes / no, yes / (yes + no)
    return Problem(
        question=f"Of {yes + no} {study.case}s, {yes} are in the class “{study.classes[0]}”. Find the probability "
        "and the odds of that class, to two decimals.",
        answer=(about(p, "Probability"), about(odds, "Odds", unit="to 1")),
        wrong=[
            Wrong("took the probability for the odds", (p, p), f"The odds divide by the other {no}, not by all."),
            Wrong("inverted the odds", (p, 1 / odds), f"Those are the odds against. Put the {yes} on top."),
            Wrong(
                "swapped odds and probability",
                (odds, p),
                "They are swapped. It is the probability that divides by all.",
            ),
        ],
        hint=f"First count the {study.case}s that are not in this class.",
        solution=f"The probability divides by all: {yes} ÷ {yes + no} = {p:.2f}. "
        f"The odds divide by the others: {yes} ÷ {no} = {number(odds)}.",
        solved=show.odds_bars(yes, no, study.classes),
        given={"yes": yes, "total": yes + no},
    )


def _log_odds(question: str, yes: float, no: float, first_step: str = "") -> Problem:
    odds, p = yes / no, yes / (yes + no)
    score = math.log(odds)
    return Problem(
        question=f"{question} Give two decimals.",
        answer=about(score, within=0.03),
        wrong=[
            Wrong("stopped at the odds", odds, "Those are the odds. Now take their natural logarithm, ln."),
            Wrong("used base 10", math.log10(odds), "That is the logarithm to base 10. Use the ln key instead."),
            Wrong(
                "took the log of the probability", math.log(p), "That is ln of the probability. Find the odds first."
            ),
            Wrong("inverted the odds", -score, f"Those are the other class's log-odds. Put {number(yes)} on top."),
        ],
        hint=f"{first_step}First find the odds: how often it happens, divided by how often it doesn't.",
        solution=f"{first_step}The odds are {number(yes)} ÷ {number(no)}, so the log-odds are "
        f"ln({number(yes)} ÷ {number(no)}) = {number(score)}.",
        solved=show.on_the_sigmoid(score, across="Score, or log-odds"),
        given={"p": p},
    )


def _log_odds_from_a_probability(random: Random) -> Problem:
    study, p = random.choice(STUDIES), random.randint(15, 92) / 100
    name = random.choice(["are the log-odds", "is the logit, or log-odds", "is its score, the log-odds"])
    return _log_odds(
        f"A logistic model gives a probability of {p} that a {study.case} {study.event}. What {name}?", p, 1 - p
    )


def _log_odds_from_counts(random: Random) -> Problem:
    study, yes, no = _counted(random)
    return _log_odds(
        f"Of {yes + no} {study.case}s, {yes} are in the class “{study.classes[0]}”. We fit a logistic model for that "
        "class, with an intercept and no features. What is the intercept?",
        yes,
        no,
        "The intercept is the class's log-odds. ",
    )


def _from_log_odds(random: Random) -> Problem:
    study, score = random.choice(STUDIES), signed(random, range(2, 21)) / 10
    odds, p, tens = math.exp(score), chance(score), 10**score
    return Problem(
        question=f"The log-odds that a {study.case} {study.event} are {number(score)}. Find the odds and the "
        "probability, to two decimals.",
        answer=(about(odds, "Odds", 0.02, "to 1"), about(p, "Probability")),
        wrong=[
            Wrong(
                "wrong sign in the exponent",
                (1 / odds, 1 - p),
                "Those are for the other class. Keep the sign of the log-odds.",
            ),
            Wrong(
                "inverted the odds",
                (odds, 1 - p),
                "The odds are right. For the probability, put them on top: odds / (1 + odds).",
            ),
            Wrong("used base 10", (tens, tens / (1 + tens)), "Log-odds use the natural logarithm, so raise e, not 10."),
            Wrong("swapped odds and probability", (p, odds), "They are swapped. The odds are e to the log-odds."),
        ],
        hint="To undo the logarithm, raise e to the power of the log-odds.",
        solution=f"The odds are $e^{{{score:g}}}$ = {odds:.3f}. "
        f"The probability is {odds:.3f} ÷ {1 + odds:.3f} = {p:.2f}.",
        solved=show.on_the_sigmoid(score, across="Score, or log-odds"),
        given={"score": score},
    )


def _two_gains(random: Random) -> Problem:
    study, step = random.choice(STUDIES), random.choice([0.5, 0.8, 1, 1.2, 1.5])
    starts = [random.choice([-1, -0.5, 0]), random.choice([-3.5, -3, 1.5, 2, 2.5])]
    random.shuffle(starts)
    before, after = [chance(start) for start in starts], [chance(start + step) for start in starts]
    first, second = gains = [end - start for start, end in zip(before, after, strict=True)]
    require(all(round(round(b, 3) - round(a, 3), 2) == round(b - a, 2) for a, b in zip(before, after, strict=True)))
    unequal = "Only one of those is right. The sigmoid is steeper in the middle, so work out each gain."
    return Problem(
        question=f"In a logistic model, {study.case} A has a score (log-odds) of {number(starts[0])}, and "
        f"{study.case} B has {number(starts[1])}. Both scores rise by {step}. How much does each probability rise? "
        "Give two decimals.",
        answer=(about(first, "A gains", 0.012), about(second, "B gains", 0.012)),
        wrong=[
            *(Wrong("assumed equal gains", (gain, gain), unequal) for gain in gains),
            Wrong(
                "added the weight to the probability",
                (step, step),
                "That is what the scores gain. Put each through the sigmoid.",
            ),
            Wrong(
                "gave the new probabilities", tuple(after), "Those are the new probabilities. Subtract the old ones."
            ),
        ],
        hint=f"Put A's score through the sigmoid, before and after adding {step}. Then subtract.",
        solution=" ".join(
            f"{name} goes from σ({number(start)}) = {a:.3f} to σ({number(start + step)}) = {b:.3f}, "
            f"and gains {b - a:.2f}."
            for name, start, a, b in zip("AB", starts, before, after, strict=True)
        ),
        solved=show.steps_on_the_sigmoid(starts, step),
        given={"scores": starts, "step": step},
    )


def _after_a_change(random: Random) -> Problem:
    study, p = random.choice(STUDIES), random.choice([0.2, 0.25, 0.3, 0.4, 0.6, 0.7, 0.75, 0.8, 0.9])
    flag, step, start = study.flag, study.flag.weight(random), float(logit(p))
    after, end = chance(start + step), round(start, 2) + step
    require(round(after, 2) == round(chance(end), 2))
    return Problem(
        question=f"A logistic model gives one {study.case} a probability of {p}. This {study.case} {flag.said[0]}. "
        f"The coefficient of “{flag.name}” is {number(step)}. Another {study.case} {flag.said[1]}, but is otherwise "
        "the same. What is the second probability? Give two decimals.",
        answer=about(after),
        wrong=[
            Wrong(
                "added the weight to the probability",
                p + step,
                "A coefficient is added to the score, not to the probability.",
            ),
            Wrong(
                "multiplied the probability",
                p * math.exp(step),
                f"The factor $e^{{{step:g}}}$ multiplies the odds, not the probability.",
            ),
            Wrong(
                "took the probability for the score",
                chance(p + step),
                f"The {p} is a probability. Turn it into a score before you add.",
            ),
            Wrong(
                "ignored the starting point",
                chance(step),
                f"That would be right from a start of 0.5, but we start at {p}.",
            ),
        ],
        hint="First turn the probability into a score, with ln(p / (1 − p)).",
        solution=f"The first score is ln({p} / {number(1 - p)}) = {number(start)}. Adding {number(step)} makes it "
        f"{number(end)}, so the probability is {through_the_sigmoid(end)}.",
        solved=show.steps_on_the_sigmoid([start], step),
        given={"p": p, "step": step},
    )


def _largest_gain(random: Random) -> Problem:
    study, step = random.choice(STUDIES), random.choice([0.3, 0.4, 0.5, 0.6])
    best, others = random.randint(35, 55) / 100, [random.choice([3, 4, 5, 15, 18]), random.choice([3, 15, 78, 80, 95])]
    starts = sorted([best, *(random.choice([other, 100 - other]) / 100 for other in others)])
    scores = logit(starts).tolist()
    require(min(scores[1] - scores[0], scores[2] - scores[1]) > 1.2)
    gains = {p: chance(score + step) - p for p, score in zip(starts, scores, strict=True)}
    return Problem(
        question=f"A logistic model gives three {study.case}s the probabilities {starts[0]:.2f}, {starts[1]:.2f} and "
        f"{starts[2]:.2f}. A change adds {step} to each one's log-odds. Which probability rises by the most "
        "percentage points?",
        answer=f"The one that starts at {best:.2f}",
        wrong=[
            Wrong(
                "assumed equal gains",
                "All three rise by the same",
                "The scores rise equally, but the sigmoid is not a straight line.",
            ),
            *(
                Wrong(
                    "chose a flat end of the curve",
                    f"The one that starts at {p:.2f}",
                    f"The sigmoid flattens towards {round(p)}, so that one gains only {gain:.2f}.",
                )
                for p, gain in gains.items()
                if p != best
            ),
        ],
        hint="Picture the sigmoid. Where is it steepest?",
        solution=f"The sigmoid is steepest around a probability of 0.5. So the one at {best:.2f} gains the most: "
        f"it rises to {best + gains[best]:.2f}.",
        solved=show.steps_on_the_sigmoid(scores, step),
        given={"starts": starts, "step": step},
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
        (_midpoint, _midpoint_with_one_held, _intercept_for_a_midpoint),
    ),
    Skill("gain", "Gains in probability", "sigmoid/flat", (_two_gains, _largest_gain, _after_a_change)),
    Skill(
        "odds",
        "Odds and probability",
        "sigmoid/odds",
        (_probability_from_odds, _odds_from_a_probability, _probability_from_a_bet, _odds_from_counts),
    ),
    Skill(
        "logodds",
        "Log-odds, both ways",
        "sigmoid/logit",
        (_log_odds_from_a_probability, _from_log_odds, _value_for_a_probability, _log_odds_from_counts),
    ),
)
