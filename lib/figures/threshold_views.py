"""The views of a threshold, for any two-class model. `source` says which cases were counted."""

from collections.abc import Sequence

from lib.figures import words
from lib.figures.decisions import Decisions
from lib.figures.view import Facts, Panel, View


def _rates(facts: Facts, *names: str) -> dict[str, str]:
    return {name.title(): words.percent(facts[name]) for name in names}


def mistakes(shown: Decisions, threshold: float, source: str, panels: Sequence[Panel]) -> View:
    facts = shown.facts(threshold)
    readouts = {"Mistakes": f"{facts['mistakes']:,}"} | _rates(facts, "accuracy")
    return View(panels, readouts, f"{shown.sentence(threshold)} {source}", facts=facts)


def counts(shown: Decisions, threshold: float, source: str, panels: Sequence[Panel]) -> View:
    facts = shown.facts(threshold)
    flagged, real = facts["caught"] + facts["false_alarms"], facts["caught"] + facts["misses"]
    caption = (
        f"Precision: of the {flagged:,} predicted {shown.positive}, {facts['caught']:,} really are. "
        f"Recall: of the {real:,} that really are, {facts['caught']:,} were caught. {source}"
    )
    return View(
        panels, _rates(facts, "precision", "recall", "accuracy"), caption, shown.confusion_table(threshold), facts
    )


def curves(shown: Decisions, threshold: float, source: str) -> View:
    facts = shown.facts(threshold) | {"auc": shown.forecasts.auc}
    readouts = _rates(facts, "precision", "recall") | {"Area under the ROC curve (AUC)": words.fixed(facts["auc"], 3)}
    return View(shown.curve_panels(threshold), readouts, f"{shown.sentence(threshold)} {source}", facts=facts)


def costs(
    shown: Decisions, threshold: float, miss: float, alarm: float, source: str, beside: Sequence[Panel] = ()
) -> View:
    panel, facts = shown.costs(threshold, miss, alarm)
    facts |= shown.facts(threshold)
    readouts = {
        "Cost at this threshold": words.number(facts["cost"]),
        "Cheapest threshold": words.fixed(facts["cheapest"]),
        "The cost rule says": words.fixed(facts["rule"]),
    }
    caption = (
        f"{words.count(facts['misses'], 'miss', 'misses')} × {miss:g} + "
        f"{words.count(facts['false_alarms'], 'false alarm')} × {alarm:g} = {words.number(facts['cost'])}"
        f"{', which is above the top of the chart' if facts['off_chart'] else ''}. {source}"
    )
    return View([panel, *beside], readouts, caption, facts=facts)
