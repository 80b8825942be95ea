"""The pictures of a threshold at work: the forecasts, the confusion matrix, the curves and the costs."""

from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np

from lib.datasets.cases import Cases
from lib.figures import curve, marks, plane, words
from lib.figures.marks import GREY, Mark
from lib.figures.view import Axis, Panel, Table
from lib.model.arrays import Floats, Mask
from lib.model.logistic import decide
from lib.model.metrics import Forecasts, cost_rule

MOST_DRAWN = 600
THRESHOLDS = np.arange(1, 100) / 100
NO_MODEL = Axis("Cost, as % of the cost with no model", 0, 125)
GUESSING = marks.guide([0, 1], [0, 1], "Guessing")


def _share_axis(label: str) -> Axis:
    return Axis(label, -0.04, 1.04, tuple((share, f"{share:.0%}") for share in (0, 0.25, 0.5, 0.75, 1)))


def _thinned(x: Floats, y: Floats) -> Mark:
    """A curve without the corners that are too close together to see."""
    moved = (np.diff(x.round(3)) != 0) | (np.diff(y.round(3)) != 0)
    keep = np.concatenate([[True], moved[:-1], [True]])[: len(x)]
    return marks.line(x[keep], y[keep], "Every threshold", GREY)


def _dot(x: float | None, y: float | None) -> Mark:
    place = ([], []) if x is None or y is None else ([x], [y])
    return marks.dots(*place, "This threshold")


class Decisions:
    """Two-class cases with their forecasts. What a threshold doesn't change is worked out once."""

    def __init__(self, cases: Cases, probability: Floats) -> None:
        self.cases, self.forecasts = cases, Forecasts(probability, cases.labels)
        self.negative, self.positive = cases.class_names
        self.drawn_rows = cases.sample_rows(MOST_DRAWN)
        self.drawn, self.drawn_probability = cases.only(self.drawn_rows), probability[self.drawn_rows]

    @property
    def sample_note(self) -> str:
        if len(self.drawn) == len(self.cases):
            return ""
        return f" A random {len(self.drawn):,} are drawn; the counts use all {len(self.cases):,}."

    def wrong(self, threshold: float) -> Mask:
        """Which of the drawn cases are mistakes."""
        wrong: Mask = decide(self.drawn_probability, threshold) != self.drawn.labels
        return wrong

    def facts(self, threshold: float) -> dict[str, Any]:
        counts = self.forecasts.confusion(threshold)
        rates = {name: getattr(counts, name) for name in ("mistakes", "accuracy", "precision", "recall")}
        positives = (counts.caught + counts.misses) / len(self.cases)
        shares = {"positive_share": positives, "negative_share": 1 - positives}
        return counts._asdict() | rates | shares | {"total": len(self.cases), "threshold": threshold}

    def sentence(self, threshold: float) -> str:
        counts = self.forecasts.confusion(threshold)
        alarms, misses = words.count(counts.false_alarms, "false alarm"), words.count(counts.misses, "miss", "misses")
        return f"Looking for “{self.positive}”, the model has {alarms} and {misses}."

    def confusion_table(self, threshold: float) -> Table:
        counts = self.forecasts.confusion(threshold)
        alarms, misses = words.count(counts.false_alarms, "false alarm"), words.count(counts.misses, "miss", "misses")
        rows = [
            (f"Really {self.negative}", f"{counts.cleared:,} right", alarms),
            (f"Really {self.positive}", misses, f"{counts.caught:,} right"),
        ]
        return Table("Confusion matrix", ("", f"Predicted {self.negative}", f"Predicted {self.positive}"), rows)

    @cached_property
    def strip(self) -> tuple[Cases, list[Mark]]:
        """The drawn cases, each at its forecast in a row for its true class, and their points."""
        heights = self.drawn.labels + np.random.RandomState(0).uniform(-0.36, 0.36, len(self.drawn))
        laid_out = replace(self.drawn, features=np.column_stack([self.drawn_probability, heights]))
        return laid_out, plane.scatter(laid_out, size=6)

    def strip_panel(self, threshold: float) -> Panel:
        laid_out, points = self.strip
        x = curve.probability_axis(f"Forecast: probability of {self.positive}")
        y = Axis("True class", -0.5, 1.5, ((0, self.negative), (1, self.positive)))
        cut = curve.upright(threshold, y, "Threshold", dash="solid")
        drawn = [*points, cut, plane.ringed(laid_out, self.wrong(threshold))]
        return Panel("The forecasts and the threshold", x, y, drawn).dragged("threshold", THRESHOLDS, 0.5)

    @cached_property
    def roc_curve(self) -> Mark:
        return _thinned(*self.forecasts.roc)

    @cached_property
    def _precision_recall_curve(self) -> Mark:
        return _thinned(*self.forecasts.precision_recall)

    def roc_dot(self, threshold: float) -> Mark:
        counts = self.forecasts.confusion(threshold)
        return _dot(counts.false_alarm_rate, counts.recall)

    def curve_panels(self, threshold: float) -> list[Panel]:
        counts = self.forecasts.confusion(threshold)
        recall = _share_axis(f"Recall: {self.positive} caught")
        roc_marks = [GUESSING, self.roc_curve, self.roc_dot(threshold)]
        return [
            Panel("ROC curve", _share_axis(f"False alarms among {self.negative}"), recall, roc_marks),
            Panel(
                "Precision-recall curve",
                recall,
                _share_axis("Precision"),
                [self._precision_recall_curve, _dot(counts.recall, counts.precision)],
            ),
        ]

    def cost_scale(self, miss_cost: float, alarm_cost: float) -> float:
        """Turns a cost into a percentage of giving every case the same class, on an axis that can then hold still."""
        return 100 / min(len(self.forecasts.positives) * miss_cost, len(self.forecasts.negatives) * alarm_cost)

    def costs(self, threshold: float, miss_cost: float, alarm_cost: float) -> tuple[Panel, dict[str, Any]]:
        """The cost of every threshold on the slider, and the facts read off it."""
        forecasts = self.forecasts
        costs, cost = (
            forecasts.cost(THRESHOLDS, miss_cost, alarm_cost),
            float(forecasts.cost(threshold, miss_cost, alarm_cost)),
        )
        lowest, rule = float(costs.min()), cost_rule(miss_cost, alarm_cost)
        ties = THRESHOLDS[costs == lowest]
        cheapest = float(ties[len(ties) // 2])
        scale = self.cost_scale(miss_cost, alarm_cost)
        drawn = [
            marks.line(THRESHOLDS, costs * scale, "Every threshold", GREY),
            curve.upright(rule, NO_MODEL, "The cost rule", GREY).with_role("guide"),
            marks.dots(cheapest, lowest * scale, "Cheapest", 15, marks.CLASS_COLOURS[3], "diamond"),
            _dot(threshold, cost * scale),
        ]
        facts = {
            "cost": cost,
            "lowest_cost": lowest,
            "cheapest": cheapest,
            "rule": rule,
            "off_chart": cost * scale > NO_MODEL.high,
        }
        return Panel("What each threshold costs", Axis("Threshold", 0, 1), NO_MODEL, drawn), facts
