"""Comparing two groups: odds ratios and relative risks."""

import math
from random import Random
from typing import NamedTuple

from lib.figures.view import View
from lib.figures.words import fixed, number
from lib.lesson_kit.problems import Blank
from lib.practice.pictures import general, models
from lib.practice.skill import Problem, Skill, Wrong, require
from lib.practice.stories.cohorts import COHORTS, TWO_DECIMALS, Cohort, Split, by_group, compared


class Counts(NamedTuple):
    """With and without the outcome, in the group and then in the rest."""

    a: int
    b: int
    c: int
    d: int

    @property
    def odds(self) -> tuple[float, float]:
        return self.a / self.b, self.c / self.d

    @property
    def risks(self) -> tuple[float, float]:
        return self.a / (self.a + self.b), self.c / (self.c + self.d)

    @property
    def odds_ratio(self) -> float:
        return self.odds[0] / self.odds[1]

    @property
    def relative_risk(self) -> float:
        return self.risks[0] / self.risks[1]

    def odds_worked(self, group: Split) -> str:
        return (
            f"The odds are {self.a}/{self.b} = {number(self.odds[0], 3)} for {group.yes}, and {self.c}/{self.d} = "
            f"{number(self.odds[1], 3)} for {group.no}."
        )

    def table(self, cohort: Cohort, random: Random) -> View:
        rows = [[cohort.group.yes.capitalize(), self.a, self.b], [cohort.group.no.capitalize(), self.c, self.d]]
        return general.table("Counts", ["", *cohort.columns], random.sample(rows, 2))

    def story(self, cohort: Cohort) -> str:
        return (
            f"In a study, {self.a} of {self.a + self.b} {cohort.group.yes} {cohort.had}, and so did {self.c} of "
            f"{self.c + self.d} {cohort.group.no}."
        )


def _counts(random: Random, cohort: Cohort, exact: str) -> Counts:
    """The odds or the risks, whichever is `exact`, need no rounding."""
    shares = [0.1, 0.15, 0.2, 0.25, 0.3, 0.4, 0.5, 0.6] + [0.75, 0.8, 1.2, 1.5, 2] * (exact == "odds")
    found = []
    for share in sorted(random.sample(shares, 2), reverse=cohort.sign > 0):
        base = random.choice([40, 60, 80, 100, 120, 200])
        found += [events := round(share * base), base if exact == "odds" else base - events]
    counts = Counts(*found)
    require(1.3 < counts.odds_ratio**cohort.sign < 7)
    return counts


def _inverted(cohort: Cohort, gives: float | tuple[float, ...]) -> Wrong:
    return Wrong("inverted the groups", gives, f"That is upside down. Put {cohort.group.yes} on top.")


def _odds_ratio(random: Random, as_story: bool) -> Problem:
    counts = _counts(random, cohort := random.choice(COHORTS), "odds")
    ratio, (first, second) = counts.odds_ratio, counts.odds
    return Problem(
        question=f"{counts.story(cohort) if as_story else 'A study compared two groups.'} What is the "
        f"**odds ratio** of {compared(cohort)}? {TWO_DECIMALS}",
        picture=View([]) if as_story else counts.table(cohort, random),
        answer=Blank(ratio, 0.007),
        wrong=[
            Wrong(
                "gave the relative risk",
                counts.relative_risk,
                "That is the relative risk. Odds divide by those without the outcome, not by the whole group.",
            ),
            _inverted(cohort, 1 / ratio),
            Wrong("stopped at one group's odds", first, f"Those are the odds for {cohort.group.yes} alone."),
            Wrong("subtracted the odds", first - second, "That is the difference of the odds. A ratio divides them."),
        ],
        hint="First find each group's odds: the number with the outcome, divided by the number without it.",
        solution=f"{counts.odds_worked(cohort.group)} The odds ratio is {number(first)} ÷ {number(second)} = "
        f"{ratio:.2f}.",
        solved=by_group(f"Odds of {cohort.outcome}", cohort, counts.odds),
        given={"counts": counts, "asked": ["odds ratio"]},
    )


def _model_from_counts(random: Random) -> Problem:
    counts = _counts(random, cohort := random.choice(COHORTS), "odds")
    (first, second), (b1, b0) = counts.odds, map(math.log, counts.odds)
    require(counts.odds_ratio > 0.3)  # a smaller one loses too much when it is rounded
    return Problem(
        question=f"You fit a logistic model for {cohort.outcome} to these counts. The predictor "
        f"{cohort.group.coding}. What do you get? {TWO_DECIMALS}",
        picture=counts.table(cohort, random),
        answer=(Blank(b0, 0.011, label="Intercept"), Blank(b1 - b0, 0.016, label="Coefficient")),
        wrong=[
            Wrong("took no logarithm", (second, first / second), "Those are odds and their ratio. Take ln of each."),
            Wrong("inverted the groups", (b1, b0 - b1), f"That takes {cohort.group.yes} as the group coded 0."),
            Wrong("gave both log-odds", (b0, b1), "Those are the two log-odds. The coefficient is their difference."),
        ],
        hint="The intercept is the log-odds of the group coded 0. The coefficient is ln of the odds ratio.",
        solution=f"{counts.odds_worked(cohort.group)} The intercept is ln {number(second)} = {fixed(b0)}. The "
        f"coefficient is ln({number(first)} ÷ {number(second)}) = {fixed(b1 - b0)}.",
        solved=by_group(f"Odds of {cohort.outcome}", cohort, counts.odds),
        given={"counts": counts, "asked": ["intercept", "coefficient"]},
    )


def _in_words(random: Random) -> Problem:
    cohort = random.choice(COHORTS)
    ratio = random.choice(range(110, 295, 5) if cohort.sign > 0 else range(15, 95, 5)) / 100
    way, change, whole = "higher" if ratio > 1 else "lower", round(100 * abs(ratio - 1)), round(100 * ratio)
    odds, risk = f"Their odds are {{}}% {way}", f"Their probability is {{}}% {way}"
    not_risk = "An odds ratio compares odds. It is near the ratio of probabilities only if the outcome is rare."
    return Problem(
        question=f"In a study, the odds ratio of {compared(cohort)} is {ratio}. What does that say about "
        f"{cohort.group.yes}?",
        answer=odds.format(change),
        wrong=[
            Wrong("read odds as risk", risk.format(change), not_risk),
            Wrong("compared with 0, not 1", odds.format(whole), f"They are {whole}% **of** the other group's odds."),
            Wrong("read it as a change in risk", risk.format(whole), not_risk),
        ],
        hint="An odds ratio of 1 would mean no difference. How far is this one from 1, and what does it compare?",
        solution=f"The odds for {cohort.group.yes} are {ratio} times the odds for {cohort.group.no}. Since {ratio} − 1 "
        f"= {number(ratio - 1)}, they are {change}% {way}.",
        solved=by_group("Relative odds", cohort, (ratio, 1)),
        given={"ratio": ratio},
    )


def _relative_risk(random: Random, as_story: bool) -> Problem:
    counts = _counts(random, cohort := random.choice(COHORTS), "risks")
    (a, b, c, d), ratio, (first, second) = counts, counts.relative_risk, counts.risks
    return Problem(
        question=f"{counts.story(cohort) if as_story else 'A study followed two groups.'} What is the "
        f"**{'risk ratio' if as_story else 'relative risk'}** of {compared(cohort)}? {TWO_DECIMALS}",
        picture=View([]) if as_story else counts.table(cohort, random),
        answer=Blank(ratio, 0.007),
        wrong=[
            Wrong(
                "gave the odds ratio", counts.odds_ratio, "That is the odds ratio. A risk divides by the whole group."
            ),
            _inverted(cohort, 1 / ratio),
            Wrong("compared the counts", a / c, "That compares the counts, but the groups differ in size."),
            Wrong("subtracted the risks", first - second, "That is the risk difference. A ratio divides the risks."),
        ],
        hint="First find each group's risk: the number with the outcome, divided by the whole group.",
        solution=f"The risk is {a}/{a + b} = {number(first)} for {cohort.group.yes}, and {c}/{c + d} = "
        f"{number(second)} for {cohort.group.no}. The ratio is {number(first)} ÷ {number(second)} = {ratio:.2f}.",
        solved=by_group(f"Probability of {cohort.outcome}", cohort, counts.risks),
        given={"counts": counts, "asked": ["relative risk"]},
    )


def _both_ratios(random: Random) -> Problem:
    counts = _counts(random, cohort := random.choice(COHORTS), "risks")
    (a, b, c, d), risk, odds = counts, counts.relative_risk, counts.odds_ratio
    return Problem(
        question=f"A study followed two groups. Find both ratios of {compared(cohort)}. Round only at the end, to two "
        "decimals.",
        picture=counts.table(cohort, random),
        answer=(Blank(risk, 0.007, label="Relative risk"), Blank(odds, max(0.007, odds / 200), label="Odds ratio")),
        wrong=[
            Wrong("swapped the two ratios", (odds, risk), "Those are swapped. It is a risk that uses the total."),
            _inverted(cohort, (1 / risk, 1 / odds)),
            Wrong("took them as equal", (risk, risk), "The two ratios are close only when the outcome is rare."),
        ],
        hint="A risk divides by the whole group. Odds divide by those without the outcome.",
        solution=f"The relative risk is ({a}/{a + b}) ÷ ({c}/{c + d}) = {risk:.2f}. The odds ratio is ({a}/{b}) ÷ "
        f"({c}/{d}) = {odds:.2f}, which is further from 1.",
        solved=models.forest("Ratio", {"Relative risk": [risk], "Odds ratio": [odds]}),
        given={"counts": counts, "asked": ["relative risk", "odds ratio"]},
    )


def _risk_from_an_odds_ratio(random: Random) -> Problem:
    cohort, percent = random.choice(COHORTS), random.choice([10, 20, 25, 30, 40, 50, 60])
    ratio = random.choice([1.5, 2, 2.5, 3, 4, 6] if cohort.sign > 0 else [0.2, 0.25, 0.4, 0.5, 0.6])
    odds = ratio * percent / (100 - percent)
    risk = 100 * odds / (1 + odds)
    return Problem(
        question=f"In a study, {percent}% of {cohort.group.no} {cohort.had}. Compared with them, {cohort.group.yes} "
        f"have an odds ratio of {ratio}. What percentage of {cohort.group.yes} {cohort.had}? Give a whole number.",
        answer=Blank(risk, 1, "%"),
        wrong=[
            Wrong("multiplied the risk", percent * ratio, "An odds ratio multiplies the odds, and not the risk."),
            Wrong("stopped at the odds", 100 * odds, "Those are the new odds. Divide them by 1 + the odds."),
        ],
        hint=f"First turn {percent}% into odds. The odds ratio multiplies those.",
        solution=f"The odds for {cohort.group.no} are {percent}/{100 - percent}. Times {ratio}, that is "
        f"{number(odds, 3)}. So the risk is {number(odds, 3)} ÷ {number(1 + odds, 3)} = {number(risk, 1)}%.",
        solved=by_group(f"Probability of {cohort.outcome}", cohort, (risk / 100, percent / 100)),
        given={"ratio": ratio, "percent": percent},
    )


SKILLS = (
    Skill(
        "oddsratio",
        "Odds ratio from counts",
        "reading/ratio",
        (
            lambda random: _odds_ratio(random, as_story=False),
            _in_words,
            lambda random: _odds_ratio(random, as_story=True),
            _model_from_counts,
        ),
    ),
    Skill(
        "relativerisk",
        "Relative risk",
        "reading/risk",
        (
            lambda random: _relative_risk(random, as_story=False),
            _risk_from_an_odds_ratio,
            _both_ratios,
            lambda random: _relative_risk(random, as_story=True),
        ),
    ),
)
