"""The widgets that say what to fit."""

import pandas as pd
import streamlit as st

from lib.datasets.upload import Table
from lib.own_data import defaults
from lib.own_data.names import written
from lib.own_data.outcome import RULES, SIDES, Outcome, levels_of, rules_for
from lib.own_data.picture import default_axes
from lib.own_data.problem import Problem, Request
from lib.own_data.scene import YourData
from lib.ui import widgets
from lib.ui.address import Address
from lib.ui.your_data import remembered


def choose_request(table: Table, likely_outcome: str, address: Address[YourData]) -> Request:
    name = remembered.one_of("Outcome", list(table.columns), likely_outcome)
    outcome = _choose_classes(table.select([name])[name])
    others = [other for other in table.columns if other != name]
    features = remembered.some_of("Features", others, lambda: defaults.likely_features(table, name))
    folder = st.expander("Degree and penalty", key="your_data-model", on_change=address.change)
    if folder.open:
        with folder:
            st.caption("A higher degree lets the boundary bend. A penalty keeps the weights small.")
            widgets.choices(address, ("degree", "penalty"))
    return Request(outcome, features, address.scene.degree, float(address.scene.penalty))


def _choose_classes(column: pd.Series) -> Outcome:
    name, rules = str(column.name), rules_for(column)
    rule = rules[0]
    if len(rules) > 1:
        rule = remembered.one_of("Compare", rules, rule, RULES.__getitem__, f"rule of {name}")
    if rule == "several":
        return Outcome(name, rule)
    if rule == "cut":
        # A cut means nothing for a column of the same name with another range.
        cut = remembered.number("Cut at", defaults.likely_cut(column), f"cut of {name} {column.min()} {column.max()}")
        side = remembered.one_of("Positive class", list(SIDES), "at least", name=f"side of {name}")
        return Outcome(name, rule, side, cut=cut)
    levels = levels_of(column)
    positive = remembered.one_of("Positive class", levels, levels[-1], written, f"positive of {name}")
    if rule == "rest":
        return Outcome(name, rule, positive)
    others = [level for level in levels if level != positive]
    negative = remembered.one_of("Negative class", others, others[0], written, f"negative of {name}")
    return Outcome(name, rule, positive, negative)


def choose_axes(problem: Problem) -> tuple[int, ...]:
    """Which two numbers a slice shows, when there are more than two."""
    if len(problem.numbers) <= 2:
        return default_axes(problem)
    names = [problem.features[place].name for place in problem.numbers]
    with st.expander("Axes of the slice"):
        across = remembered.one_of("Across", names, names[0])
        names.remove(across)
        up = remembered.one_of("Up", names, names[0])
    return problem.request.features.index(across), problem.request.features.index(up)
