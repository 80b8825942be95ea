"""Every feature's odds ratio with its interval. With many features, this says more than any slice."""

import math

import numpy as np

from lib.figures import marks, words
from lib.figures.view import Axis, Panel
from lib.model.inference import REACH
from lib.your_data.fitting.study import Study
from lib.your_data.showing.coefficients import INTERCEPT, Coefficient, coefficients, ratio_in_words, step_of

MOST_DRAWN = 8
TICKS = ((1.1, 1.2, 1.3), (1.25, 1.5, 2), (2, 4), (3, 10), (10, 100), (30, 1000))  # for wider and wider axes


def leads_with_odds(study: Study) -> bool:
    terms = study.problem.terms
    return len(study.problem.features) > 2 and len(terms.powers) == len(terms.numbers)


def _name(study: Study, one: Coefficient) -> str:
    problem, terms = study.problem, study.problem.terms
    if one.place < len(terms.numbers):
        name = f"{problem.features[terms.numbers[one.place]].short} + {words.significant(step_of(study, one))}"
    else:
        at, level = terms.indicators[one.place - len(terms.numbers)]
        feature = problem.features[at]
        name = f"{feature.short} {feature.short_levels[level]} against {feature.short_levels[0]}"
    return name if study.has_two_classes else f"{name} ({problem.classes[one.label].label})"


def _axis(study: Study, reach: float) -> Axis:
    """Doubling and halving are equally far from 1."""
    ratios = next((ratios for ratios in TICKS if math.log(ratios[-1]) >= reach), TICKS[-1])
    ticks = [(math.log(ratio), words.significant(ratio)) for ratio in ratios]
    ticks += [(-math.log(ratio), words.significant(1 / ratio, 2)) for ratio in ratios]
    end, classes = 1.08 * math.log(ratios[-1]), study.problem.classes
    odds = f"that {classes[1].claim}" if study.has_two_classes else f"against {classes[0].label}"
    return Axis(f"Multiplies the odds {odds} by", -end, end, ((0, "1"), *ticks), np.exp)


def odds_panel(study: Study) -> tuple[Panel, str]:
    """The panel, and the sentences that say how to read it."""
    every = [one for one in coefficients(study) if one.place != INTERCEPT]
    has_intervals = study.model.errors is not None
    strength = [abs(one.z if has_intervals else study.model.weights[one.label - 1, one.place]) for one in every]
    drawn = [every[at] for at in sorted(np.argsort(strength)[-MOST_DRAWN:])]
    steps = np.array([step_of(study, one) for one in drawn])
    centres = steps * [one.estimate for one in drawn]
    margins = np.nan_to_num(steps * [REACH * one.error for one in drawn])
    x, heights = _axis(study, float((abs(centres) + margins).max())), -np.arange(len(drawn), dtype=float)
    y = Axis("", heights[-1] - 0.5, 0.9, ())
    ends = np.column_stack([centres - margins, centres + margins, np.nan * heights]).clip(*x.ends)
    ratios = (ratio_in_words(one.odds_ratios(step_of(study, one))[0]) for one in drawn)
    names = [f"{_name(study, one)}: ×{ratio}" for one, ratio in zip(drawn, ratios, strict=True)]
    seen = abs(centres) <= x.high  # its label still gives the number of one that is off the chart
    shapes = [
        marks.line(np.tile([*x.ends, np.nan], len(drawn)), heights.repeat(3), "", marks.GREY, 0.5),
        marks.guide([0, 0], y.ends, "No link"),
        marks.line(ends.ravel(), heights.repeat(3), "95% interval" * has_intervals, marks.ACCENT, 3),
        marks.dots(centres[seen], heights[seen], "Odds ratio", 10),
        marks.labels(np.full(len(drawn), x.low), heights + 0.36, names, "right", 12),
    ]
    key = "Each odds ratio compares rows that are alike in the other features."
    key += " Where a bar crosses 1, there may be no real link." * has_intervals
    if len(every) > MOST_DRAWN:
        key += f" The {MOST_DRAWN} clearest of {len(every)} are drawn, and all are listed below."
    return Panel("The odds ratios", x, y, shapes), key
