"""From a coefficient to an odds ratio, and from a printed table to its model."""

import math
from random import Random
from typing import NamedTuple

from lib.figures.marks import Anchor
from lib.figures.view import View
from lib.figures.words import bracketed, fixed, number, weighted_sum
from lib.lesson_kit.problems import Blank
from lib.model.logistic import sigmoid
from lib.practice.pictures import general, models
from lib.practice.skill import Problem, Skill, Wrong, require
from lib.practice.stories.cohorts import (
    COHORTS,
    TWO_DECIMALS,
    Cohort,
    about,
    baseline,
    by_group,
    coefficient,
    compared,
    printed,
    slope,
)

NOT_RAISED = "That is the change in the log-odds. Raise e to that power for the odds ratio."


def _growing(cohort: Cohort, per_unit: float, steps: int) -> View:
    factors = {f"+{count}": math.exp(per_unit * count) for count in (0, 1, steps // 2, steps)}
    view = general.bars("Odds ratio", factors, f"+{steps}")
    (panel,) = view.panels
    label = f"Rise in {cohort.amount.term} ({cohort.amount.unit}s)"
    return View([panel._replace(x=panel.x._replace(label=label))], caption=f"{label}. {view.caption}")


def _for_several_units(random: Random) -> Problem:
    cohort, steps = random.choice(COHORTS), random.choice([5, 8, 10, 12, 15, 20])
    w, (term, unit, *_) = slope(random, cohort), cohort.amount
    ratio = math.exp(steps * w)
    return Problem(
        question=f"In a logistic model for {cohort.outcome}, the coefficient of {term} is {number(w)} per {unit}. "
        f"What is the odds ratio for {steps} more {unit}s? {TWO_DECIMALS}",
        answer=about(ratio),
        wrong=[
            Wrong("stopped at the log-odds", steps * w, NOT_RAISED),
            Wrong(
                "multiplied the odds ratio by k",
                steps * math.exp(w),
                f"Each {unit} multiplies the odds again, so the {steps} belongs in the exponent.",
            ),
            Wrong("gave one unit's odds ratio", math.exp(w), f"That is for one {unit}, and we need {steps}."),
            Wrong("wrong sign in the exponent", 1 / ratio, f"That is for {steps} **fewer** {unit}s."),
        ],
        hint=f"First find how much {steps} more {unit}s change the log-odds.",
        solution=f"The log-odds change by {steps} × {bracketed(w)} = {number(steps * w)}. So the odds are multiplied "
        f"by $e^{{{steps * w:g}}}$ = {ratio:.2f}.",
        solved=_growing(cohort, w, steps),
        given={"w": w, "steps": steps},
    )


def _as_a_percentage(random: Random) -> Problem:
    cohort = random.choice(COHORTS)
    w, (way, other) = coefficient(random, cohort.sign), ("higher", "lower")[:: cohort.sign]
    ratio, group = math.exp(w), cohort.group
    change = 100 * abs(ratio - 1)
    return Problem(
        question=f"In a logistic model for {cohort.outcome}, {group.coding}. Its coefficient is {number(w)}. By what "
        f"percentage are the odds {way} for {group.yes}? Give a whole number.",
        answer=Blank(change, 0.9, "%"),
        wrong=[
            Wrong(
                "read the coefficient as a percentage",
                100 * abs(w),
                "That takes the coefficient for a percentage, but it is a change in the log-odds.",
            ),
            Wrong("didn't subtract 1", 100 * ratio, "That is the odds ratio as a percentage. How far is it from 100%?"),
            Wrong(
                "inverted the groups", 100 * abs(1 / ratio - 1), f"That is how much {other} they are for {group.no}."
            ),
        ],
        hint="First raise e to the power of the coefficient. That gives the odds ratio.",
        solution=f"The odds ratio is $e^{{{w}}}$ = {ratio:.3f}. It differs from 1 by {change / 100:.3f}, so the odds "
        f"are {change:.1f}% {way}.",
        solved=by_group("Relative odds", cohort, (ratio, 1)),
        given={"w": w, "steps": 1, "as_percentage": True},
    )


def _from_one_unit(random: Random) -> Problem:
    cohort, steps = random.choice(COHORTS), random.choice([5, 8, 10, 12, 15, 20])
    one, (term, unit, usual, _) = round(1 + slope(random, cohort), 2), cohort.amount
    low, ratio = random.choice(usual[:3]), one**steps
    return Problem(
        question=f"The odds ratio of {cohort.outcome} is {one} for each extra {unit} of {term}. All else being equal, "
        f"what is the odds ratio for {low + steps} {unit}s compared with {low}? {TWO_DECIMALS}",
        answer=about(ratio),
        wrong=[
            Wrong("multiplied the odds ratio by k", steps * one, f"Raise {one} to the power {steps} instead."),
            Wrong("added the percentages", 1 + steps * (one - 1), "The changes multiply, as compound interest does."),
            Wrong("inverted the comparison", 1 / ratio, f"That compares {low} with {low + steps}."),
        ],
        hint=f"How many {unit}s apart are they? Each of those multiplies the odds by {one}.",
        solution=f"They are {steps} {unit}s apart, and each {unit} multiplies the odds by {one}. Together, that is "
        f"${one}^{{{steps}}}$ = {ratio:.2f}.",
        solved=_growing(cohort, math.log(one), steps),
        given={"one": one, "low": low, "high": low + steps},
    )


def _for_a_group(random: Random) -> Problem:
    cohort = random.choice(COHORTS)
    w, intercept, group = coefficient(random, cohort.sign), baseline(random, cohort), cohort.group
    return Problem(
        question=f"Here {group.coding}. What is the odds ratio of {compared(cohort)}? {TWO_DECIMALS}",
        picture=printed(random, cohort, {"": intercept, group.term: w, cohort.amount.term: slope(random, cohort)}),
        answer=about(math.exp(w)),
        wrong=[
            Wrong("stopped at the log-odds", w, NOT_RAISED),
            Wrong("inverted the groups", math.exp(-w), f"That compares {group.no} with {group.yes}."),
            Wrong("included the intercept", math.exp(intercept + w), "Both groups share the intercept, so it cancels."),
            Wrong(
                "used the sigmoid", float(sigmoid(w)), "The sigmoid gives a probability. An odds ratio needs only e."
            ),
        ],
        hint=f"The coefficient of *{group.term}* is the difference between the two groups' log-odds.",
        solution=f"The coefficient of *{group.term}* is {number(w)}. So, at the same {cohort.amount.term}, the odds "
        f"ratio is $e^{{{w}}}$ = {math.exp(w):.2f}.",
        solved=by_group("Relative odds", cohort, (math.exp(w), 1)),
        given={"w": w, "steps": 1},
    )


def _equation(random: Random) -> Problem:
    cohort, coded = random.choice(COHORTS), random.randrange(2)
    (term, _, usual, _), group = cohort.amount, cohort.group
    per_unit, w = slope(random, cohort), coefficient(random, cohort.sign)
    intercept = baseline(random, cohort)
    starts, names = (intercept, round(intercept + w, 2)), (group.no, group.yes)
    own, other = (weighted_sum([(starts[k], ""), (per_unit, f" × {term}")]) for k in (coded, 1 - coded))
    not_p = "The sum can be below 0 or above 1, so it is no probability. It is the log-odds."
    sides: list[Anchor] = ["bottom right", "top left"] if per_unit > 0 else ["bottom left", "top right"]
    lines = [
        models.Series(f"{group.term} = {k}", [start + per_unit * x for x in usual], 3, sides[start == max(starts)])
        for k, start in enumerate(starts)
    ]
    return Problem(
        question=f"Here {group.coding}. Which equation holds for **{names[coded]}**?",
        picture=(picture := printed(random, cohort, {"": intercept, term: per_unit, group.term: w})),
        answer=f"log-odds = {own}",
        wrong=[
            Wrong("score for probability", f"probability = {own}", not_p),
            Wrong("wrong reference group", f"log-odds = {other}", f"That is the equation for {names[1 - coded]}."),
            Wrong("score for probability, in the wrong group", f"probability = {other}", not_p),
        ],
        hint=f"Write out the whole sum, and put in {coded} for *{group.term}*. What does a logistic model's sum give?",
        solution=f"For {names[coded]}, *{group.term}* is {coded}, and {number(intercept)} + {bracketed(w)} × {coded} = "
        f"{number(starts[coded])}. So the log-odds, ln(p/(1 − p)), are {own}.",
        solved=models.curves(term, usual, "Log-odds", lines),
        given={"table": picture.table, "values": [coded], "asked": "equation"},
    )


class _Levels(NamedTuple):
    """A model with a feature of three levels."""

    cohort: Cohort
    intercept: float
    per_unit: float
    shifts: dict[str, float]  # by level. The reference's is 0.
    reference: str
    picture: View

    @property
    def told(self) -> str:
        return "The predictor *{}* is {}, {} or {}.".format(self.cohort.factor, *self.cohort.levels)

    def drawn(self, *marked: str) -> View:
        return general.bars(f"Log-odds against {self.reference}", self.shifts, *marked)


def _levels(random: Random) -> _Levels:
    cohort, style = random.choice(COHORTS), random.choice(list(models.PRINTED))
    reference, per_unit = random.choice(cohort.levels), slope(random, cohort)
    shifts = {level: 0 if level == reference else coefficient(random) for level in cohort.levels}
    low, middle, high = sorted(shifts.values())
    require(min(middle - low, high - middle) > 0.2)
    intercept = round(random.uniform(-1, 0.5) - per_unit * cohort.amount.usual[len(cohort.amount.usual) // 2], 2)
    require(abs(intercept) > 0.1)
    name = "{}{}" if style == "R" else "{}[T.{}]"
    rows = {"": (intercept, random.randint(30, 60) / 100), cohort.amount.term: (per_unit, random.choice([0.01, 0.02]))}
    rows |= {name.format(cohort.factor, k): (w, random.randint(15, 35) / 100) for k, w in shifts.items() if w}
    return _Levels(cohort, intercept, per_unit, shifts, reference, models.printout(style, cohort.outcome, rows))


def _ranking(random: Random) -> Problem:
    model, (asked, pick) = _levels(random), random.choice([("highest", max), ("lowest", min)])
    cohort, shifts, reference = model.cohort, model.shifts, model.reference
    right = pick(shifts, key=shifts.__getitem__)

    def wrong(level: str) -> Wrong:
        if level == reference:
            return Wrong("took the reference", level, f"{level} counts as 0, and {right} has {number(shifts[right])}.")
        method = "forgot the reference" if right == reference else "misread the signs"
        return Wrong(
            method,
            level,
            f"{level}'s coefficient is {number(shifts[level])}, and {right}'s is {number(shifts[right])}.",
        )

    return Problem(
        question=f"{model.told} At the same {cohort.amount.term}, which has the **{asked}** probability of "
        f"{cohort.outcome}?",
        picture=model.picture,
        answer=right,
        wrong=[wrong(level) for level in shifts if level != right],
        hint="The level with no row is the reference. Its coefficient counts as 0.",
        solution=f"{reference} has no row, so it is the reference level, at 0. {right} has the {asked} log-odds of "
        f"the three, and so the {asked} probability.",
        solved=model.drawn(right),
        given={"table": model.picture.table, "levels": cohort.levels, "asked": asked},
    )


def _probability(random: Random) -> Problem:
    model = _levels(random)
    cohort, level, value = model.cohort, random.choice(model.cohort.levels), random.choice(model.cohort.amount.usual)
    scores = {name: round(model.intercept + model.per_unit * value + w, 2) for name, w in model.shifts.items()}
    chances, score = {name: float(sigmoid(one)) for name, one in scores.items()}, scores[level]
    require(abs(score) < 2.5)
    adds = f"{level} is the reference level, so it adds 0. " * (level == model.reference)
    return Problem(
        question=f"{model.told} What is the probability of {cohort.outcome} when *{cohort.factor}* is {level} and "
        f"*{cohort.amount.term}* is {value}? {TWO_DECIMALS}",
        picture=model.picture,
        answer=Blank(chances[level], 0.009),
        wrong=[
            Wrong("score for probability", score, "Those are the log-odds. The sigmoid turns them into a probability."),
            Wrong("stopped at the odds", math.exp(score), "Those are the odds. Divide them by 1 + the odds."),
            Wrong(
                "wrong sign in the exponent",
                1 - chances[level],
                "That is the probability of the opposite. The exponent is minus the log-odds.",
            ),
            *(
                Wrong("used the wrong level", chance, f"That is the probability for {name}.")
                for name, chance in chances.items()
                if name != level
            ),
        ],
        hint="First add up the log-odds. Only this level's own row counts, and the reference level has none.",
        solution=f"{adds}The log-odds are {number(model.intercept)} + {bracketed(model.per_unit)} × {value} + "
        f"{bracketed(model.shifts[level])} = {number(score)}. The probability is $1 / (1 + e^{{{0 - score:g}}})$ = "
        f"{chances[level]:.2f}.",
        solved=general.bars(f"Probability of {cohort.outcome}", chances, level),
        given={"table": model.picture.table, "levels": [level], "values": [value], "asked": "probability"},
    )


def _between_levels(random: Random) -> Problem:
    model = _levels(random)
    first, second = random.sample([level for level in model.shifts if level != model.reference], 2)
    one, other = model.shifts[first], model.shifts[second]
    gap = round(one - other, 2)
    return Problem(
        question=f"{model.told} What is the odds ratio of {model.cohort.outcome} for {first} compared with {second}? "
        f"{TWO_DECIMALS}",
        picture=model.picture,
        answer=about(math.exp(gap)),
        wrong=[
            Wrong("compared with the reference", math.exp(one), f"That compares {first} with {model.reference}."),
            Wrong("inverted the groups", math.exp(-gap), f"That compares {second} with {first}."),
            Wrong("stopped at the log-odds", gap, NOT_RAISED),
            Wrong(
                "subtracted odds ratios", math.exp(one) - math.exp(other), "Divide odds ratios. Don't subtract them."
            ),
        ],
        hint=f"Both rows compare with {model.reference}, the reference level. How far apart are their coefficients?",
        solution=f"Both rows compare with {model.reference}, the reference level. The log-odds differ by {fixed(one)} "
        f"− {bracketed(other)} = {number(gap)}, so the odds ratio is $e^{{{gap}}}$ = {math.exp(gap):.2f}.",
        solved=model.drawn(first, second),
        given={"table": model.picture.table, "levels": [first, second], "asked": "odds ratio"},
    )


SKILLS = (
    Skill(
        "oddsfactor",
        "Coefficient to odds ratio",
        "reading/steps",
        (_for_several_units, _for_a_group, _from_one_unit, _as_a_percentage),
    ),
    Skill(
        "printout", "Reading a printed model", "reading/reference", (_equation, _probability, _ranking, _between_levels)
    ),
)
