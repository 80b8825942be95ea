"""Models with several terms: adjusting for one, and letting two interact."""

import math
from random import Random

from lib.figures.view import View
from lib.figures.words import bracketed, fixed, number
from lib.lesson_kit.problems import Blank
from lib.practice.pictures import general, models
from lib.practice.pictures.models import REACH
from lib.practice.skill import Problem, Skill, Wrong, require
from lib.practice.stories.cohorts import (
    COHORTS,
    TWO_DECIMALS,
    Cohort,
    about,
    baseline,
    coefficient,
    compared,
    printed,
    slope,
)


def _from_strata(random: Random) -> Problem:
    cohort = random.choice(COHORTS)
    group, stratum = cohort.group, cohort.stratum
    within = random.choice([1, 1.5, 2, 3] if cohort.sign > 0 else [1, 0.75, 0.5, 0.25])
    bases = random.sample([random.choice([0.1, 0.2, 0.4]), random.choice([0.8, 1, 1.5])], 2)
    # Each group has 100 without the outcome, so that its pooled odds need no rounding.
    ours, theirs = random.sample([random.choice([20, 30, 40]), random.choice([60, 70, 80])], 2)
    sizes = (ours, theirs), (100 - ours, 100 - theirs)
    exact = [[within * odds * b, b, odds * d, d] for odds, (b, d) in zip(bases, sizes, strict=True)]
    require(all(abs(count - round(count)) < 1e-9 for counts in exact for count in counts))
    strata = [list(map(round, counts)) for counts in exact]
    (a, b, c, d), first = map(sum, zip(*strata, strict=True)), strata[0]
    crude, names = a / c, (stratum.yes, stratum.no)
    require(abs(math.log(crude / within)) > 0.3)
    rows = [
        [f"{name.capitalize()}, {group.term} = {1 - k}", *counts[2 * k : 2 * k + 2]]
        for name, counts in zip(names, strata, strict=True)
        for k in (0, 1)
    ]
    return Problem(
        question=f"Here {group.coding}. Find the crude odds ratio for {group.yes}, and the adjusted one, which "
        f"is the same among {names[0]} as among {names[1]}. {TWO_DECIMALS}",
        picture=general.table("Counts", ["", *cohort.columns], rows),
        answer=(Blank(crude, 0.007, label="Crude"), Blank(within, 0.02, label="Adjusted")),
        wrong=[
            Wrong("swapped crude and adjusted", (within, crude), "Those are swapped. Crude means pooled."),
            Wrong("inverted the groups", (1 / crude, 1 / within), f"That is upside down. Put {group.yes} on top."),
            Wrong("averaged the strata", (within, within), "For the crude ratio, add the counts before you divide."),
        ],
        hint=f"For the crude ratio, first add the counts of {names[0]} and {names[1]}. For the adjusted one, use "
        f"{names[0]} alone.",
        solution=f"Pooled, the crude odds ratio is ({a}/{b}) ÷ ({c}/{d}) = {crude:.2f}. Among {names[0]} it is "
        f"({first[0]}/{first[1]}) ÷ ({first[2]}/{first[3]}) = {within}, as among {names[1]}. They differ, so the "
        "crude ratio is confounded.",
        solved=models.forest("Odds ratio", {"Crude": [crude], "Adjusted": [within]}, "Adjusted"),
        given={"strata": strata},
    )


def _what_adjusting_shows(random: Random) -> Problem:
    cohort, kind, error = random.choice(COHORTS), random.randrange(3), random.uniform(0.1, 0.17)
    size = cohort.sign * random.uniform(0.6, 1.1)
    logs = ((size, random.uniform(-0.08, 0.08)), (size, size * random.uniform(0.94, 1.04)), (-0.8 * size, size))[kind]
    ratios = {name: round(math.exp(log), 2) for name, log in zip(("Crude", "Adjusted"), logs, strict=True)}
    require(ratios["Crude"] != ratios["Adjusted"])
    ends = {name: [round(one * math.exp(k * REACH * error), 2) for k in (-1, 1)] for name, one in ratios.items()}
    term, rows = cohort.amount.term, [[k, fixed(ratios[k]), " to ".join(map(fixed, ends[k]))] for k in ratios]
    options = (
        f"{term.capitalize()} accounts for most of the crude link",
        f"{term.capitalize()} hardly confounds the link",
        f"{term.capitalize()} makes the crude link point the wrong way",
    )
    signs = "moves close to 1", "stays almost the same", "moves clearly to the other side of 1"
    methods = "saw confounding that explains the link", "trusted the crude ratio", "saw a reversal"
    return Problem(
        question=f"These are odds ratios of {compared(cohort)}, before and after adjusting for {term}. What do they "
        "suggest?",
        picture=general.table("Two logistic models", ["", "Odds ratio", "95% CI"], rows),
        answer=options[kind],
        wrong=[
            Wrong(methods[k], options[k], f"That is when the odds ratio {signs[k]}.") for k in range(3) if k != kind
        ],
        hint=f"The adjusted odds ratio compares cases with the same {term}. How far has it moved, and which way?",
        solution=f"At the same {term}, the odds ratio {signs[kind]}: from {rows[0][1]} to {rows[1][1]}. "
        f"{options[kind]}.",
        solved=models.forest("Odds ratio", ends, "Adjusted"),
        given={"ratios": ratios, "intervals": ends},
    )


def _two_models(random: Random, cohort: Cohort, crude: float, adjusted: float) -> tuple[float, View]:
    """The amount's coefficient, and the table."""
    per_unit, start = slope(random, cohort), -random.randint(20, 120) / 100
    rows = [
        ["Intercept", fixed(start), fixed(start - per_unit * cohort.amount.usual[len(cohort.amount.usual) // 2])],
        [cohort.group.term, fixed(crude), fixed(adjusted)],
        [cohort.amount.term, "–", fixed(per_unit)],
    ]
    return per_unit, general.table(f"Coefficients for {cohort.outcome}", ["", "Model 1", "Model 2"], rows)


def _like_with_like(random: Random) -> Problem:
    cohort, is_adjusted = random.choice(COHORTS), random.random() < 0.65
    crude, adjusted = coefficient(random), coefficient(random, cohort.sign)
    require(0.3 < abs(crude - adjusted) < 1.2)
    (w, other), term = (adjusted, crude) if is_adjusted else (crude, adjusted), cohort.amount.term
    meanings = f"Model 1 ignores {term}, so it gives the crude", f"Model 2 holds {term} fixed, so it gives the adjusted"
    return Problem(
        question=f"Here {cohort.group.coding}. What is the odds ratio for {cohort.group.yes} "
        f"**{f'at the same {term}' if is_adjusted else f'overall, ignoring {term}'}**? {TWO_DECIMALS}",
        picture=_two_models(random, cohort, crude, adjusted)[1],
        answer=about(math.exp(w)),
        wrong=[
            Wrong("used the other model", math.exp(other), f"{meanings[not is_adjusted]} odds ratio."),
            Wrong("stopped at the log-odds", w, "That is the right coefficient. Raise e to that power."),
            Wrong("inverted the groups", math.exp(-w), f"That is the odds ratio for {cohort.group.no}."),
        ],
        hint="A coefficient compares cases that are alike in every other predictor of its own model.",
        solution=f"{meanings[is_adjusted]} odds ratio: $e^{{{w}}}$ = {math.exp(w):.2f}.",
        solved=_crude_and_adjusted(crude, adjusted, "Adjusted" if is_adjusted else "Crude"),
        given={"coefficients": [crude, adjusted], "model": 1 + is_adjusted},
    )


def _crude_and_adjusted(crude: float, adjusted: float, marked: str) -> View:
    return models.forest("Odds ratio", {"Crude": [math.exp(crude)], "Adjusted": [math.exp(adjusted)]}, marked)


def _why_the_sign_flips(random: Random) -> Problem:
    sign = (cohort := random.choice(COHORTS)).sign
    crude, adjusted = (way * random.randint(20, 55) / 100 for way in (-sign, sign))
    (per_unit, picture), term, group = _two_models(random, cohort, crude, adjusted), cohort.amount.term, cohort.group
    require(abs((crude - adjusted) / per_unit) < (cohort.amount.usual[-1] - cohort.amount.usual[0]) / 2)
    more, less = ("higher", "lower") if (crude - adjusted) * per_unit > 0 else ("lower", "higher")
    overall, alike = ("higher", "lower")[::-sign]
    return Problem(
        question=f"Here {group.coding}. Its sign flips when {term} is added. What does that tell you about "
        f"{group.yes}?",
        picture=picture,
        answer=f"Their {term} tends to be {more}",
        wrong=[
            Wrong(
                "reversed the confounding",
                f"Their {term} tends to be {less}",
                f"That would make their overall odds even {alike}.",
            ),
            Wrong(
                "saw no confounding", f"Their {term} is about the same", "Then adjusting for it couldn't flip the sign."
            ),
        ],
        hint=f"At the same {term}, their odds are {alike}. What would make them {overall} overall?",
        solution=f"At the same {term}, their odds are {alike} ({fixed(adjusted)}), yet overall they are {overall} "
        f"({fixed(crude)}). The odds {'rise' if per_unit > 0 else 'fall'} with {term}, so their {term} must tend "
        f"to be {more}. It is a confounder.",
        solved=_crude_and_adjusted(crude, adjusted, "Adjusted"),
        given={"coefficients": [crude, adjusted], "per_unit": per_unit},
    )


def _in_each_stratum(cohort: Cohort, without: float, within: float) -> View:
    names = cohort.stratum.no.capitalize(), cohort.stratum.yes.capitalize()
    return models.forest("Odds ratio", {names[0]: [without], names[1]: [within]}, names[1])


def _by_stratum(random: Random) -> Problem:
    cohort = random.choice(COHORTS)
    group, stratum = cohort.group, cohort.stratum
    main, other, extra = coefficient(random, cohort.sign), coefficient(random), round(0.45 * coefficient(random), 2)
    terms = {"": -random.randint(60, 200) / 100, group.term: main, stratum.term: other}
    first, second = math.exp(main), math.exp(main + extra)
    room = 0.006 + 0.005 * (first + math.exp(extra) + second)  # for a product of two rounded odds ratios
    return Problem(
        question=f"Here {stratum.coding}. In each of these groups, what is the odds ratio for {group.yes} "
        f"(*{group.term}* = 1)? {TWO_DECIMALS}",
        picture=printed(random, cohort, terms | {f"{group.term}:{stratum.term}": extra}),
        answer=(about(first, stratum.no.capitalize()), Blank(second, room, label=stratum.yes.capitalize())),
        wrong=[
            Wrong("added odds ratios", (first, first + math.exp(extra)), "Coefficients add, but odds ratios multiply."),
            Wrong("used the interaction alone", (first, math.exp(extra)), f"Add the interaction to *{group.term}*."),
            Wrong(
                "included the other main effect",
                (first, second * math.exp(other)),
                f"All {stratum.yes} share the coefficient of *{stratum.term}*, so it cancels.",
            ),
            Wrong("ignored the interaction", (first, first), f"The last row changes the effect among {stratum.yes}."),
            Wrong("stopped at the log-odds", (main, main + extra), "Those are log-odds. Raise e to each."),
        ],
        hint=f"The last row is an interaction. It adds to the coefficient of *{group.term}* only when "
        f"*{stratum.term}* is 1.",
        solution=f"Among {stratum.no}, the interaction drops out: $e^{{{main}}}$ = {first:.2f}. Among {stratum.yes}, "
        f"the coefficient is {number(main)} + {bracketed(extra)}, and $e^{{{round(main + extra, 2) + 0}}}$ = "
        f"{second:.2f}.",
        solved=_in_each_stratum(cohort, first, second),
        given={"coefficients": [main, other, extra], "changes": [[[0, 0], [1, 0]], [[0, 1], [1, 1]]]},
    )


def _both_against_neither(random: Random) -> Problem:
    cohort = random.choice(COHORTS)
    group, stratum = cohort.group.term, cohort.stratum.term
    main = random.choice([1.5, 2, 2.5, 3] if cohort.sign > 0 else [0.4, 0.5, 0.6, 0.8])
    other, extra = random.sample([0.5, 0.8, 1.2, 1.5, 2], 2)
    rows = [[group, fixed(main)], [stratum, fixed(other)], [f"{group} × {stratum}", fixed(extra)]]
    both = main * other * extra
    require(both not in (main, other, 1))
    ratios = {"Neither": 1, group: main, stratum: other, "Both": both}
    return Problem(
        question=f"The predictors *{group}* and *{stratum}* are each 0 or 1, and they interact. What is the odds ratio "
        f"when **both** are 1, compared with when both are 0? {TWO_DECIMALS}",
        picture=general.table(f"Logistic regression for {cohort.outcome}", ["", "Odds ratio"], rows),
        answer=Blank(both, 0.007),
        wrong=[
            Wrong("added odds ratios", main + other + extra, "Coefficients add, but odds ratios multiply."),
            Wrong("ignored the interaction", main * other, "When both are 1, the interaction applies too."),
            Wrong("used the interaction alone", extra, "That is only the extra factor for having both."),
            Wrong("left out a main effect", main * extra, f"That compares cases that both have *{stratum}* = 1."),
        ],
        hint="Which of the three terms apply when both predictors are 1? Each of those multiplies the odds.",
        solution=f"All three terms apply, and odds ratios multiply: {main} × {other} × {extra} = {number(both, 3)}.",
        solved=general.bars("Odds ratio", ratios, "Both"),
        given={"ratios": [main, other, extra], "changes": [[[0, 0], [1, 1]]]},
    )


def _slope_in_a_group(random: Random) -> Problem:
    cohort, steps = random.choice(COHORTS), random.choice([5, 10, 15])
    (term, unit, *_), group = cohort.amount, cohort.group
    main, other, extra = slope(random, cohort), coefficient(random, cohort.sign), random.choice([-3, -2, 2, 3, 4]) / 100
    total, terms = round(main + extra, 2), {"": baseline(random, cohort)}
    require(total * main > 0)
    ratio, plain = math.exp(steps * total), math.exp(steps * main)
    return Problem(
        question=f"Here {group.coding}. Among **{group.yes}**, what is the odds ratio for {steps} more {unit}s of "
        f"{term}? {TWO_DECIMALS}",
        picture=printed(random, cohort, terms | {term: main, group.term: other, f"{term}:{group.term}": extra}),
        answer=about(ratio),
        wrong=[
            Wrong("ignored the interaction", plain, f"That is the odds ratio among {group.no}."),
            Wrong("used the interaction alone", math.exp(steps * extra), "That is only the difference in slope."),
            Wrong(
                "included the other main effect",
                ratio * math.exp(other),
                f"Both cases share *{group.term}*, so its own row cancels.",
            ),
            Wrong("stopped at the log-odds", steps * total, "That is the change in the log-odds. Raise e to it."),
        ],
        hint=f"First find the slope of {term} among {group.yes}. The last row, an interaction, adds to it.",
        solution=f"Among {group.yes}, the slope is {number(main)} + {bracketed(extra)} = {number(total)} per {unit}. "
        f"For {steps} {unit}s, the odds ratio is $e^{{{steps * total:g}}}$ = {ratio:.2f}.",
        solved=models.forest(
            "Odds ratio", {group.no.capitalize(): [plain], group.yes.capitalize(): [ratio]}, group.yes.capitalize()
        ),
        given={"coefficients": [main, other, extra], "changes": [[[20, 1], [20 + steps, 1]]]},
    )


def _back_to_the_interaction(random: Random) -> Problem:
    cohort = random.choice(COHORTS)
    first, second = random.sample([1.2, 1.5, 2, 2.4, 3, 4] if cohort.sign > 0 else [0.2, 0.3, 0.4, 0.5, 0.6, 0.8], 2)
    stratum, extra = cohort.stratum, math.log(second / first)
    return Problem(
        question=f"The odds ratio of {compared(cohort)} is {first} among {stratum.no}, and {second} among "
        f"{stratum.yes}. In a logistic model, {stratum.coding}. What is the coefficient of the interaction "
        f"*{cohort.group.term} × {stratum.term}*? {TWO_DECIMALS}",
        answer=Blank(extra, 0.015),
        wrong=[
            Wrong("took no logarithm", second / first, "That is the ratio of the odds ratios. Now take its ln."),
            Wrong("subtracted odds ratios", second - first, "Take ln of each odds ratio before you subtract."),
            Wrong("wrong reference group", -extra, f"The sign is reversed. Start from {stratum.no}, coded 0."),
            Wrong("gave the whole effect", math.log(second), f"That is the whole coefficient among {stratum.yes}."),
        ],
        hint="Turn each odds ratio into a coefficient, with ln. The interaction is the gap between them.",
        solution=f"The interaction is what *{stratum.term}* adds to the coefficient of *{cohort.group.term}*: "
        f"ln {second} − ln {first} = {fixed(extra)}.",
        solved=_in_each_stratum(cohort, first, second),
        given={"by_stratum": [first, second]},
    )


SKILLS = (
    Skill(
        "adjusted",
        "Crude and adjusted",
        "reading/adjusted",
        (_what_adjusting_shows, _like_with_like, _from_strata, _why_the_sign_flips),
    ),
    Skill(
        "interaction",
        "Interactions",
        "reading/interaction",
        (_by_stratum, _both_against_neither, _slope_in_a_group, _back_to_the_interaction),
    ),
)
