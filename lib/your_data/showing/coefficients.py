"""The coefficients in the features' own units: as numbers, as sentences, and as R prints them."""

import math
from typing import NamedTuple

import numpy as np

from lib.figures import words
from lib.figures.view import Table
from lib.model.inference import REACH, Estimate, aic
from lib.model.logistic import sigmoid
from lib.your_data.fitting.study import Study
from lib.your_data.names import quote

INTERCEPT = -1
ODDS = "Odds compare a yes with a no: a probability of 0.75 is odds of 3 to 1."
OUR_WORDS = "The lessons call a coefficient a weight, and the intercept the bias."


class Coefficient(NamedTuple):
    label: int  # the class that is compared with class 0
    place: int  # among the terms
    term: str
    estimate: float
    error: float  # NaN with a penalty

    @property
    def evidence(self) -> Estimate:
        return Estimate(self.estimate, self.error)

    @property
    def z(self) -> float:
        return self.evidence.z

    @property
    def p(self) -> float:
        return self.evidence.p

    def odds_ratios(self, step: float = 1) -> list[float]:
        """The estimate, then its 95% interval. The intercept's exponential is odds, not a ratio of odds."""
        return [math.nan] * 3 if self.place == INTERCEPT else self.evidence.odds_ratios(step)


def coefficients(study: Study) -> list[Coefficient]:
    """For each class after the first: the intercept, the features in the order chosen, then their products."""
    terms, estimates = study.problem.terms, study.model.coefficients
    errors = np.full_like(estimates, np.nan) if study.model.errors is None else study.model.errors
    names = [*study.problem.term_names(), "Intercept"]
    products = [len(study.problem.features)] * (len(terms.powers) - len(terms.numbers))
    owners = [*terms.numbers, *products, *(feature for feature, _ in terms.indicators)]
    return [
        Coefficient(row + 1, place, names[place], float(estimates[row, place]), float(errors[row, place]))
        for row in range(len(estimates))
        for place in (INTERCEPT, *sorted(range(terms.count), key=owners.__getitem__))
    ]


def in_words(study: Study) -> Table:
    """A row for each coefficient. The title says how to read them all."""
    problem = study.problem
    title = ODDS + (" Each sentence compares rows that are alike in the other features." * (len(problem.features) > 1))
    if len(problem.terms.powers) > len(problem.terms.numbers):
        title = "A number is now in several terms, which change together, so no such term can be read on its own."
    rows = [(_term(study, one), _digits(one), _sentence(study, one)) for one in coefficients(study)]
    return Table(f"{OUR_WORDS} {title}", ("Term", "Coefficient", "What it means"), rows)


def _term(study: Study, one: Coefficient) -> str:
    return one.term if study.has_two_classes else f"{one.term} ({study.problem.classes[one.label].label})"


def _digits(one: Coefficient, digits: int = 4) -> str:
    """What is zero but for rounding is shown as zero."""
    return "0" if abs(one.z) < 1e-9 else words.significant(one.estimate, digits)


def step_of(study: Study, one: Coefficient) -> float:
    """The change that an odds ratio is given for. One more gram says little, and one more unit may be too much."""
    numbers = study.problem.terms.numbers
    if not 0 <= one.place < len(numbers) or not (spread := study.spreads[at := numbers[one.place]]):
        return 1
    return float(10.0 ** math.floor(math.log10(spread if spread >= 1 else min(1, np.ptp(study.extremes[:, at])))))


def _sentence(study: Study, one: Coefficient) -> str:
    problem, terms, step = study.problem, study.problem.terms, step_of(study, one)
    claim = problem.classes[one.label].claim
    odds = f"the odds that {claim}" + ("" if study.has_two_classes else f", rather than {problem.classes[0].label},")
    if one.place == INTERCEPT:
        start = [f"{quote(feature.short)} is {(feature.short_levels or ['0'])[0]}" for feature in problem.features]
        where = " and ".join(start) if len(start) <= 3 else "every number is 0 and every category is at its reference"
        among = "" if study.has_two_classes else f", if the only other choice is {problem.classes[0].label},"
        text = f"Where {where}, the probability that {claim}{among} is {words.chance(float(sigmoid(one.estimate)))}."
        is_seen = (study.extremes[0] <= 0).all() and (study.extremes[1] >= 0).all()
        return text if is_seen else f"{text} That is outside your data, so it is only where the score starts."
    if one.place >= len(terms.powers):
        at, level = terms.indicators[one.place - len(terms.powers)]
        levels = problem.features[at].short_levels
        change = f"Going from {quote(levels[0])} to {quote(levels[level])} in {quote(problem.features[at].short)}"
    elif terms.degree == 1:
        at = terms.numbers[one.place]
        change = f"Adding {words.significant(step)} to {quote(problem.features[at].short)}"
    else:
        return f"The score gains {_digits(one)} for each unit of this term."
    ratio, low, high = map(ratio_in_words, one.odds_ratios(step))
    effect = f"multiplies {odds} by {ratio}" if _digits(one) != "0" else f"leaves {odds} as they are"
    if math.isnan(one.error):
        return f"{change} {effect}."
    doubt = " That includes 1, so there may be no real link." if abs(one.z) < REACH else ""
    return f"{change} {effect} (95% interval: {low} to {high}).{doubt}"


def ratio_in_words(value: float) -> str:
    """With enough digits to differ from 1."""
    digits = 2 - math.floor(math.log10(abs(value - 1))) if 1e-9 < abs(value - 1) < 0.1 else 3
    return "more than 10³⁰⁰" if math.isinf(value) else words.significant(value, digits)


def statistics(study: Study) -> list[Table]:
    """What R's summary() and logLik() print. For a fit without a penalty."""
    listed, counts, rows = coefficients(study), np.bincount(study.problem.labels), []
    for one in listed:
        p = one.evidence.p_as_printed
        rows.append((_term(study, one), _digits(one, 6), words.significant(one.error, 6), words.fixed(one.z, 3), p))
    rivals, null = len(counts) - 1, -2 * float(counts @ np.log(counts / counts.sum()))
    free, deviance = int(counts.sum()) * rivals, -2 * study.log_likelihood
    overall = [
        ("Log-likelihood", words.fixed(study.log_likelihood, 3), str(len(listed))),
        ("Null deviance", words.fixed(null), f"{free - rivals:,}"),
        ("Residual deviance", words.fixed(deviance), f"{free - len(listed):,}"),
        ("AIC", words.fixed(aic(deviance, len(listed))), ""),
    ]
    each = Table("Coefficients", ("Term", "Estimate", "Std. Error", "z value", "Pr(>|z|)"), rows)
    return [each, Table("The whole model", ("Measure", "Value", "Degrees of freedom"), overall)]
