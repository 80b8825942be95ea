"""The model forecasts; the threshold decides."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Any

import numpy as np

from lib.datasets import bundled, simulated
from lib.datasets.cases import Cases
from lib.figures import marks, matrix, plane, threshold_views, words
from lib.figures.decisions import Decisions
from lib.figures.marks import Mark
from lib.figures.view import Axis, Panel, Table, View
from lib.lesson_kit.controls import CHANGE_DATA, SAME_AXES, Choice, Slider, steps
from lib.lesson_kit.lesson import Lesson, Part, parts
from lib.lesson_kit.scene import Scene
from lib.lesson_kit.threshold_controls import ALARM_COST, MISS_COST, THRESHOLD
from lib.model.arrays import Floats, Integers
from lib.model.fit import fit_standardised
from lib.model.logistic import decide
from lib.model.split import hold_out

PENALTY = 1.0  # scikit-learn's default, C = 1
SURE = 0.97
CLOSE = 6  # how many cases there is time to check
SPECIES = {name.lower(): name for name in bundled.SPECIES}
DATA_SETS = {"penguins": "Penguins", "cancer": "Breast-cancer diagnosis", "fraud": "Rare fraud (simulated)"}


def _penguin_choice(label: str, default: str, options: dict[str, str]) -> str:
    return Choice(
        label=label, default=default, options=options, folded=CHANGE_DATA, when=lambda scene: scene.data == "penguins"
    ).field()


@dataclass(frozen=True)
class Threshold(Scene):
    part: str = parts(
        decide="Decide",
        counts="Two kinds of mistake",
        curves="Every threshold",
        rule="The cost rule",
        costs="Costs on any data",
        doubt="Close calls",
        sure="What 0.97 means",
        stranger="A stranger",
    )
    threshold: float = THRESHOLD.field()
    miss: float = MISS_COST.field()
    alarm: float = ALARM_COST.field()
    forecast: float = Slider(label="Forecast", default=0.7, stops=steps(0.5, 0.98, 0.01)).field()
    rows: str = Choice(
        label="Count", default="fitted", options={"fitted": "Cases it was fitted on", "held": "Held-out cases"}
    ).field()
    data: str = Choice(label="Data", default="penguins", options=DATA_SETS, folded=CHANGE_DATA).field()
    negative: str = _penguin_choice("Negative species (class 0)", "adelie", SPECIES)
    positive: str = _penguin_choice("Positive species (class 1)", "chinstrap", SPECIES)
    x: str = _penguin_choice("Across", bundled.BILL[0], bundled.PENGUIN_MEASUREMENTS)
    y: str = _penguin_choice("Up", bundled.BILL[1], bundled.PENGUIN_MEASUREMENTS)

    @property
    def cases(self) -> Cases:
        if self.data == "penguins":
            return bundled.penguins((SPECIES[self.negative], SPECIES[self.positive]), (self.x, self.y))
        return bundled.tumours() if self.data == "cancer" else simulated.payments()


class Evaluation(Decisions):
    """A fitted model and the cases that it is judged on."""

    def __init__(self, cases: Cases, held_out: bool) -> None:
        self.held = hold_out(cases.labels) if held_out else None
        fitted, judged = (cases, cases) if self.held is None else (cases.only(~self.held), cases.only(self.held))
        self.model = fit_standardised(fitted.features, fitted.labels, PENALTY)
        super().__init__(judged, self.model.probability(judged.features))
        self.axes = plane.axes_for(cases)
        self.source = f"Counted on the {len(judged):,} {cases.noun} that the model was fitted on."
        if held_out:
            self.source = (
                f"Counted on {len(judged):,} held-out {cases.noun}; the model was fitted on the other {len(fitted):,}."
            )
        self.source += self.sample_note

    @cached_property
    def _backdrop(self) -> list[Mark]:
        return [*plane.straight_shading(self.model, *self.axes, self.cases.looks), *plane.scatter(self.drawn, size=6)]

    def rings(self, threshold: float) -> list[Mark]:
        wrong = self.wrong(threshold)
        return [plane.ring_counts(self.drawn, wrong), plane.ringed(self.drawn, wrong)]

    def plane_panel(self, threshold: float, over: Sequence[Mark] | None = None) -> Panel:
        """`over` is drawn on top, in place of the rings around every mistake."""
        boundary = plane.straight_boundary(self.model, *self.axes, threshold).with_role("answer")
        over = self.rings(threshold) if over is None else over
        title, key = f"The {self.cases.noun} and the boundary", f"Chance of {self.positive}"
        return Panel(title, *self.axes, [*self._backdrop, boundary, *over], shading=key)

    def facts(self, threshold: float) -> dict[str, Any]:
        names = {"positive": self.positive, "negative": self.negative, "cases": self.cases.noun}
        return super().facts(threshold) | names


_evaluation = lru_cache(maxsize=16)(Evaluation)


def evaluation(scene: Threshold) -> Evaluation:
    return _evaluation(scene.cases, scene.rows == "held")


def _objection(scene: Threshold) -> str:
    if scene.negative == scene.positive:
        return "Both classes are the same species. Choose two different species under “Change the data”."
    return SAME_AXES if scene.x == scene.y else ""


def decide_view(scene: Threshold) -> View:
    shown = evaluation(scene)
    panels = [shown.plane_panel(scene.threshold), shown.strip_panel(scene.threshold)]
    return threshold_views.mistakes(shown, scene.threshold, shown.source, panels)


def counts(scene: Threshold) -> View:
    shown = evaluation(scene)
    panels = [shown.plane_panel(scene.threshold), matrix.panel(shown, scene.threshold)]
    source = f"{shown.sentence(scene.threshold)} {shown.source}"
    return replace(threshold_views.counts(shown, scene.threshold, source, panels), table=None)


def curves(scene: Threshold) -> View:
    shown = evaluation(scene)
    return threshold_views.curves(shown, scene.threshold, shown.source)


def costs(scene: Threshold) -> View:
    shown = evaluation(scene)
    beside = [shown.plane_panel(scene.threshold)]
    return threshold_views.costs(shown, scene.threshold, scene.miss, scene.alarm, shown.source, beside)


def rule(scene: Threshold) -> View:
    return costs(replace(scene, data="fraud"))


@lru_cache(maxsize=4)
def _in_order(shown: Evaluation) -> tuple[Integers, Floats]:
    order = np.argsort(shown.forecasts.probability, kind="stable")
    return order, shown.forecasts.probability[order]


def closest(shown: Evaluation, to: float) -> Integers:
    """The rows of the few cases whose forecasts are nearest to this probability."""
    order, forecasts = _in_order(shown)
    middle = int(forecasts.searchsorted(to))
    around = slice(max(0, middle - CLOSE), middle + CLOSE)
    return order[around][np.argsort(abs(forecasts[around] - to), kind="stable")[:CLOSE]]


def squares(shown: Evaluation, threshold: float) -> Mark:
    places = shown.cases.features[closest(shown, threshold)]
    return marks.frames(places[:, 0], places[:, 1], "Nearest the threshold")


def doubt(scene: Threshold) -> View:
    shown, names = evaluation(scene), scene.cases.class_names
    forecasts, labels = shown.forecasts.probability, shown.cases.labels
    near, undecided = closest(shown, scene.threshold), closest(shown, 0.5)
    wrong, also_wrong = (decide(forecasts[rows], scene.threshold) != labels[rows] for rows in (near, undecided))
    places = shown.cases.features[near]
    table = [
        (f"({x:.4g}, {y:.4g})", words.chance(p), names[label ^ slip], names[label] + " (mistake)" * slip)
        for (x, y), p, label, slip in zip(
            places.tolist(), forecasts[near].tolist(), labels[near].tolist(), wrong.tolist(), strict=True
        )
    ]
    facts = shown.facts(scene.threshold) | {
        "close": CLOSE,
        "near_mistakes": int(wrong.sum()),
        "near_forecast": forecasts[near].mean(),
        # The cases nearest to 0.5. Released links are checked against these.
        "close_mistakes": int(also_wrong.sum()),
        "close_forecast": forecasts[undecided].mean(),
    }
    caption = f"These {CLOSE} cases hold {facts['near_mistakes']} of the {facts['mistakes']:,} mistakes. {shown.source}"
    header = ("Position", f"Chance of {shown.positive}", "Predicted", "Really")
    return View(
        [shown.plane_panel(scene.threshold, [*shown.rings(scene.threshold), squares(shown, scene.threshold)])],
        caption=caption,
        table=Table("The cases nearest the threshold", header, table),
        facts=facts,
    )


def sure(scene: Threshold) -> View:
    forecasts = evaluation(replace(scene, data="fraud")).forecasts
    low, high = (forecasts.confusion(scene.forecast + edge) for edge in (-0.01, 0.01))
    genuine, fraud = low.false_alarms - high.false_alarms, low.caught - high.caught
    row, column = np.divmod(np.arange(genuine + fraud), 40)
    laid_out = replace(
        simulated.payments(), features=np.column_stack([column, -row]), labels=np.repeat([0, 1], [genuine, fraud])
    )
    title = f"Every simulated payment with a forecast from {scene.forecast - 0.01:.2f} to {scene.forecast + 0.01:.2f}"
    panel = Panel(title, Axis("", -1, 40, ()), Axis("", -12, 1, ()), plane.scatter(laid_out, size=9))
    facts = {"total": genuine + fraud, "genuine": genuine, "wrong_share": genuine / (genuine + fraud)}
    readouts = {
        "Forecast of fraud": f"about {scene.forecast:.0%}",
        "Really fraud": words.percent(1 - facts["wrong_share"]),
    }
    return View([panel], readouts, f"Of these {genuine + fraud} payments, {genuine} were genuine.", facts=facts)


def stranger(scene: Threshold) -> View:
    shown, gentoos = evaluation(scene), bundled.penguins(("Gentoo",))
    axes, probability = plane.axes_for(bundled.penguins(bundled.SPECIES)), shown.model.probability(gentoos.features)
    drawn = [
        *plane.straight_shading(shown.model, *axes),
        *plane.scatter(shown.cases, size=6),
        *plane.scatter(gentoos, size=7),
    ]
    panel = Panel(
        "Gentoos, shown to a model of two other species",
        *axes,
        [*drawn, plane.straight_boundary(shown.model, *axes, scene.threshold).with_role("answer")],
    )
    facts = {
        "total": len(gentoos),
        "threshold": scene.threshold,
        "called": int(decide(probability, scene.threshold).sum()),
        "sure": int(decide(probability, SURE).sum()),
    }
    readouts = {
        "Gentoos predicted as Chinstrap": f"{facts['called']} of {len(gentoos)}",
        f"With p ≥ {SURE}": str(facts["sure"]),
    }
    caption = (
        f"The other {len(gentoos) - facts['called']} are predicted as Adelie. Every one of these predictions is wrong."
    )
    if facts["called"] == len(gentoos):
        caption = "Every Gentoo is predicted as Chinstrap, and every one of these predictions is wrong."
    return View([panel], readouts, caption, facts=facts)


def _part(draw: Callable[[Threshold], View], *sliders: str) -> Part[Threshold]:
    """A part whose data can be changed."""
    return Part(
        lambda scene: View([], caption=objection) if (objection := _objection(scene)) else draw(scene),
        ("threshold", *sliders, "rows", "data", "negative", "positive", "x", "y"),
    )


START = Threshold()
STRANGER = Threshold(part="stranger")
COSTS = Threshold(part="costs")

LESSON = Lesson(
    slug="threshold",
    default=START,
    parts={
        "decide": _part(decide_view),
        "counts": _part(counts),
        "curves": _part(curves),
        "rule": Part(rule, ("threshold", "miss", "alarm")),
        "costs": _part(costs, "miss", "alarm"),
        "doubt": _part(doubt),
        "sure": Part(sure, ("forecast",)),
        "stranger": Part(stranger, ("threshold",)),
    },
    examples=(
        {f"t{tenths}": Threshold(threshold=tenths / 10) for tenths in (1, 3, 5, 9)}
        | {
            "fraud": Threshold(data="fraud"),
            "stranger": STRANGER,
            "held": Threshold(threshold=0.3, rows="held"),
            "even": COSTS,
            "dear": replace(COSTS, miss=20),
            "alarming": replace(COSTS, alarm=2),
        }
    ),
)
