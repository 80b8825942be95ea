"""Choosing a model's predictors by AIC."""

from random import Random

from lib.figures.view import View
from lib.figures.words import fixed
from lib.lesson_kit.problems import Blank
from lib.practice.pictures import general
from lib.practice.skill import Problem, Skill, Wrong, require
from lib.practice.stories.cohorts import COHORTS, Cohort

FORMULA = "AIC is the deviance, which is −2 × the log-likelihood, plus 2 for each coefficient."


def _terms(random: Random, cohort: Cohort) -> list[str]:
    return random.sample([cohort.group.term, cohort.stratum.term, cohort.amount.term], 3)


def _above_the_best(aics: dict[str, float]) -> View:
    return general.bars("AIC above the lowest", {name: aic - min(aics.values()) for name, aic in aics.items()})


def _to_drop(random: Random) -> Problem:
    cohort, full, keeps_all = random.choice(COHORTS), random.randint(1500, 6000) / 10, random.random() < 0.3
    terms = _terms(random, cohort)
    changes = [random.uniform(1, 3) if keeps_all else random.uniform(-1.9, -0.6), 0, random.uniform(12, 40)]
    changes[1] = changes[0] + random.uniform(0.5, 5)
    aics = {"None": full} | {term: round(full + change, 1) for term, change in zip(terms, changes, strict=True)}
    require(len(set(aics.values())) == 4)
    options = {"None": "Keep them all"} | {term: f"Drop {term}" for term in terms}
    shown = ["None", *sorted(terms)]
    best, rows = min(aics, key=aics.__getitem__), [[k.replace("None", "<none>"), fixed(aics[k], 1)] for k in shown]

    def wrong(name: str) -> Wrong:
        if name == "None":
            return Wrong(
                "dropped nothing", options[name], "One of the smaller models has a lower AIC than the full one."
            )
        method = "picked the highest" if name == terms[2] else "always drops one" if keeps_all else "missed the lowest"
        says = "raises the AIC, to" if aics[name] > full else "helps, but only lowers the AIC to"
        return Wrong(method, options[name], f"Dropping *{name}* {says} {aics[name]}.")

    found = (
        "Every drop raises it, so keep them all"
        if keeps_all
        else f"Without *{best}* it falls to {aics[best]}, so drop that"
    )
    return Problem(
        question=f"A model for {cohort.outcome} is refitted without each predictor in turn. The first row is the full "
        "model. What does backward elimination do next?",
        picture=general.table("Single term deletions", ["Dropped", "AIC"], rows),
        answer=options[best],
        wrong=[wrong(name) for name in aics if name != best],
        hint="A lower AIC is better. Does any smaller model beat the full one?",
        solution=f"A lower AIC is better, and the full model has {full}. {found}.",
        solved=general.bars("Change in AIC, if dropped", {term: aics[term] - full for term in sorted(terms)}, best),
        given={"full": full, "without": {term: aics[term] for term in terms}},
    )


def _from_the_likelihood(random: Random) -> Problem:
    cohort, numeric, levels = random.choice(COHORTS), random.randint(2, 6), random.randint(3, 5)
    likelihood, count = -random.randint(600, 3000) / 10, numeric + levels
    deviance = -2 * likelihood
    aic = deviance + 2 * count
    return Problem(
        question=f"A logistic model for {cohort.outcome} has an intercept, {numeric} numeric predictors, and one "
        f"categorical predictor with {levels} levels. Its log-likelihood is {fixed(likelihood, 1)}. What is its AIC? "
        "Give one decimal.",
        answer=Blank(aic, 0.05),
        wrong=[
            Wrong(
                "counted too few coefficients", aic - 2, "That is one coefficient short. Did you count the intercept?"
            ),
            Wrong("counted every level", aic + 2, "That is one too many. The reference level has no coefficient."),
            Wrong("didn't double the log-likelihood", aic + likelihood, "The log-likelihood is multiplied by −2."),
            Wrong("kept the minus sign", 2 * count - deviance, "−2 times a negative log-likelihood is positive."),
            Wrong("stopped at the deviance", deviance, "That is the deviance. Now add 2 for each coefficient."),
        ],
        hint=f"{FORMULA} The reference level has none.",
        solution=f"There are 1 + {numeric} + {levels - 1} = {count} coefficients, since the reference level has none. "
        f"The AIC is −2 × ({fixed(likelihood, 1)}) + 2 × {count} = {aic:.1f}.",
        solved=general.bars("AIC", {"Deviance": deviance, "Penalty": 2 * count, "Total": aic}, "Total"),
        given={"likelihood": likelihood, "numeric": numeric, "levels": levels},
    )


def _among_models(random: Random) -> Problem:
    cohort, counts = random.choice(COHORTS), sorted(random.sample(range(2, 13), 3))
    base, extras = random.randint(1500, 5000) / 10, random.sample([0, random.uniform(2, 4), random.uniform(3, 9)], 3)
    deviances = [round(base + extra - 2 * count, 1) for extra, count in zip(extras, counts, strict=True)]
    require(deviances[0] > deviances[1] > deviances[2])
    fits = dict(zip(("Model A", "Model B", "Model C"), zip(counts, deviances, strict=True), strict=True))
    aics = {name: deviance + 2 * count for name, (count, deviance) in fits.items()}
    worked = {name: f"{deviance} + 2 × {count} = {aics[name]:.1f}" for name, (count, deviance) in fits.items()}
    best, methods = (
        min(aics, key=aics.__getitem__),
        ("took the smallest model", "took the middle", "judged by deviance"),
    )
    return Problem(
        question=f"Three logistic models for {cohort.outcome} were fitted to the same data. The counts of "
        "coefficients include the intercept. Which model does AIC prefer?",
        picture=general.table(
            "The fits",
            ["", "Coefficients", "Deviance"],
            [[name, count, fixed(deviance, 1)] for name, (count, deviance) in fits.items()],
        ),
        answer=best,
        wrong=[
            Wrong(method, name, f"Its AIC is {worked[name]}.")
            for method, name in zip(methods, fits, strict=True)
            if name != best
        ],
        hint=f"{FORMULA} Lower is better.",
        solution=f"AIC adds 2 to the deviance for each coefficient. {best} has the lowest: {worked[best]}.",
        solved=_above_the_best(aics),
        given={"fits": fits},
    )


SKILLS = (Skill("aic", "Choosing by AIC", "reading/aic", (_to_drop, _from_the_likelihood, _among_models)),)
