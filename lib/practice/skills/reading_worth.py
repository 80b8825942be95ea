"""What two deviances say about a model, and what the model takes for granted."""

from random import Random

from lib.lesson_kit.problems import Blank
from lib.practice.pictures import general
from lib.practice.pictures import scores as show
from lib.practice.skill import Problem, Skill, Wrong, require
from lib.practice.stories.claims import Claims
from lib.practice.stories.cohorts import COHORTS

CRITICAL = {1: 3.84, 2: 5.99, 3: 7.81, 4: 9.49}  # of chi-square at 5%, by degrees of freedom
ASSUMED = Claims(
    {
        "The cases are assumed to be independent": "The likelihood multiplies their probabilities, which needs that.",
        "The log-odds are assumed linear in the predictors": "The score is a weighted sum, and it is the log-odds.",
        "Near-copies of a predictor inflate its standard error": "The fit can't tell which one deserves the credit.",
        "The predictors may be skewed, or categorical": "The model says nothing about how its predictors are spread.",
    },
    {
        "The predictors must be normally distributed": "The model says nothing about how its predictors are spread.",
        "The probability is assumed linear in the predictors": "The log-odds are. The probability follows an S-curve.",
        "The errors must all have the same variance": "A yes or no has the variance p(1 − p), which changes with p.",
        "The two outcomes must be equally common": "The intercept allows for a rare or a common outcome.",
    },
    "The model says only that each case is a separate yes or no, whose log-odds are a weighted sum.",
)
NEEDS = {  # a finding that breaks each, and what to do about it
    "Independent cases": (
        ("Each one in the study fills {n} rows, one for each year", "The rows come in {n} clusters of close relatives"),
        "Related rows carry less news than separate ones, so use a model that allows for the groups.",
    ),
    "Log-odds that are linear": (
        (
            "Across {n} bands of {term}, the rate falls and then rises",
            "The rate peaks midway along {n} bands of {term}",
        ),
        "One coefficient can only go one way, so add a squared term.",
    ),
    "Little collinearity": (
        ("{n} predictors are near-copies of {term}", "Of {n} predictors, two have a correlation of 0.99"),
        "The fit can't share the credit between near-copies, so keep only one.",
    ),
    "Enough cases of each outcome": (
        (
            "There are 30 predictors, and only {n} rows with a yes",
            "There are 25 predictors, and only {n} rows with a no",
        ),
        "A rule of thumb asks for ten cases of the rarer outcome for each coefficient.",
    ),
}


def _ratio_test(random: Random) -> Problem:
    cohort, added, larger = random.choice(COHORTS), random.randint(2, 4), random.randint(1500, 5000) / 10
    drop, critical = round(CRITICAL[added] * random.uniform(0.3, 1.7), 1), CRITICAL[added]
    smaller, helps = round(larger + drop, 1), drop > critical
    require(abs(drop - critical) > 0.3)
    verdict = {True: "the improvement is significant", False: "the improvement is not significant"}
    return Problem(
        question=f"Adding {added} predictors to a model for {cohort.outcome} takes its deviance, −2 × the "
        f"log-likelihood, from {smaller} to {larger}. The 5% critical value of χ² with {added} degrees of freedom is "
        f"{critical}. What does the likelihood-ratio test find?",
        answer=f"χ² = {drop:g}, so {verdict[helps]}",
        wrong=[
            Wrong(
                "read the test backwards",
                f"χ² = {drop:g}, so {verdict[not helps]}",
                f"The statistic is right. It is significant only if it is above {critical}.",
            ),
            *(
                Wrong(
                    "doubled the drop" if factor > 1 else "halved the drop",
                    f"χ² = {factor * drop:g}, so {said}",
                    "A deviance already holds the factor of 2. The statistic is just the drop in deviance.",
                )
                for factor in [random.choice([0.5, 2])]
                for said in verdict.values()
            ),
        ],
        hint="The statistic is the drop in deviance. Useless predictors seldom take it past the critical value.",
        solution=f"The deviance drops by {smaller} − {larger} = {drop}. That is {'above' if helps else 'below'} "
        f"{critical}, so {verdict[helps]} at 5%.",
        solved=general.bars("χ²", {"Drop in deviance": drop, "Critical value": critical}, "Drop in deviance"),
        given={"deviances": (smaller, larger), "added": added, "critical": critical},
    )


def _statistic(random: Random) -> Problem:
    cohort, levels, larger = random.choice(COHORTS), random.randint(3, 6), random.randint(800, 2500) / 10
    gain = random.randint(12, 95) / 10
    smaller, drop = round(larger + gain, 1), 2 * gain
    return Problem(
        question=f"Adding *{cohort.factor}*, a category with {levels} levels, takes a model's log-likelihood from "
        f"−{smaller} to −{larger}. The likelihood-ratio statistic is the drop in deviance, with a degree of freedom "
        "for each new coefficient. Find both.",
        answer=(Blank(drop, 0.05, label="Statistic"), Blank(levels - 1, label="Degrees of freedom")),
        wrong=[
            Wrong("didn't double the log-likelihood", (gain, levels - 1), "The deviance is −2 × the log-likelihood."),
            Wrong("counted every level", (drop, levels), "The reference level has no coefficient."),
            Wrong("counted one predictor", (drop, 1), "Each level but the reference has its own coefficient."),
        ],
        hint="The deviance is −2 × the log-likelihood. The reference level has no coefficient.",
        solution=f"The statistic is 2 × ({smaller} − {larger}) = {drop:.1f}. One level is the reference, which leaves "
        f"{levels - 1} new coefficients.",
        solved=general.bars("Deviance", {"Without": 2 * smaller, "With": 2 * larger, "Drop": drop}, "Drop"),
        given={"likelihoods": (-smaller, -larger), "levels": levels},
    )


def _pseudo_r_squared(random: Random) -> Problem:
    cohort, null = random.choice(COHORTS), random.randrange(200, 900, 10)
    left = round(null * random.uniform(0.55, 0.92))
    share = 1 - left / null
    return Problem(
        question=f"A model for {cohort.outcome} has a residual deviance of {left}. With only an intercept, the null "
        f"deviance is {null}. McFadden's pseudo-R² is the share of the null deviance that the predictors remove. "
        "What is it, to two decimals?",
        answer=Blank(share, 0.006),
        wrong=[
            Wrong("gave the share that is left", left / null, "That share is still left. Take it from 1."),
            Wrong("divided by the residual", null / left - 1, "Divide the drop by the null deviance, where it began."),
            Wrong("stopped at the drop", null - left, "That is the drop. Now divide it by the null deviance."),
        ],
        hint="Find the drop in deviance, and divide it by the null deviance.",
        solution=f"McFadden's pseudo-R² is 1 − {left} / {null} = {share:.2f}. It is a share of the deviance, while "
        "a line's R² is a share of the variance.",
        solved=general.bars("Deviance", {"Null": null, "Residual": left, "Removed": null - left}, "Removed"),
        given={"deviances": (null, left)},
    )


def _claims_about_assumptions(random: Random) -> Problem:
    story = f"We fit an ordinary logistic regression for {random.choice(COHORTS).outcome}, and check its assumptions."
    return ASSUMED.problem(random, story, show.what_it_predicts(2))


def _what_is_broken(random: Random) -> Problem:
    cohort, broken = random.choice(COHORTS), random.choice(list(NEEDS))
    findings, remedy = NEEDS[broken]
    finding = random.choice(findings).format(n=random.randint(4, 9), term=cohort.amount.term)
    signs = dict(
        zip(NEEDS, ("related rows", "a trend that turns", "near-copies", "a handful of yeses or noes"), strict=True)
    )
    return Problem(
        question=f"We plan a logistic regression for {cohort.outcome}, and notice this: “{finding}.” Which of the "
        "model's needs is most in doubt?",
        answer=broken,
        wrong=[
            Wrong(f"doubted “{need}”", need, f"The sign of trouble there would be {signs[need]}.")
            for need in NEEDS
            if need != broken
        ],
        hint="Is it about how rows are related, the shape of a trend, how predictors are related, or a count?",
        solution=f"“{broken}” is in doubt. {remedy}",
        solved=general.table("The model's needs", ["Need", "Sign of trouble"], signs.items(), "Check all four."),
        given={"finding": finding},
    )


SKILLS = (
    Skill("deviance", "Comparing deviances", "reading/aic", (_ratio_test, _pseudo_r_squared, _statistic)),
    Skill("assumptions", "What is assumed", "sigmoid/logit", (_claims_about_assumptions, _what_is_broken)),
)
