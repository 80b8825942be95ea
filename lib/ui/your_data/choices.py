"""The widgets that say what to fit."""

import numpy as np
import streamlit as st

from lib.model.arrays import Floats
from lib.ui import widgets
from lib.ui.address import Address
from lib.ui.your_data.plain import literal, one_of, remembered
from lib.ui.your_data.tab import this_tab
from lib.your_data import guesses, limits
from lib.your_data.fitting.outcome import RULES, SIDES, Outcome, levels_of, rules_for
from lib.your_data.fitting.problem import Request
from lib.your_data.fitting.study import Study
from lib.your_data.reading.columns import Column
from lib.your_data.reading.table import DataTable
from lib.your_data.scene import YourData

FEATURES = "Features to predict it from"


def choose(table: DataTable, scene: YourData) -> Request:
    names, chosen = {name: column.short for name, column in table.columns.items()}, this_tab().choices
    name = one_of("Outcome", names, guesses.outcome(table))
    outcome = Outcome(name, "") if table.question(name) else _classes(table.columns[name])
    del names[name]
    features = [feature for feature in chosen.get("Features", ()) if feature in names]
    features = features if features or chosen.get("Features") == [] else guesses.features(table, name)
    look = remembered("Features", features)
    st.multiselect(FEATURES, [*names], format_func=names.__getitem__, select_all=False, wrap=True, **look)
    references = tuple(chosen.get(f"{_reference_label(names[one])} {one}", "") for one in features)
    return Request(outcome, tuple(features), references, scene.degree, float(scene.penalty), scene.rows == "held")


def _classes(column: Column) -> Outcome:
    name, rules = column.name, rules_for(column)
    rule = one_of("Compare", {rule: RULES[rule] for rule in rules}, of=name) if len(rules) > 1 else rules[0]
    if rule == "split":
        key = f"split {name} {column.distinct[[0, -1]]}"  # it means nothing for a column with another range
        at = float(this_tab().choices.get(key, guesses.split(column)))
        st.number_input("Split at", step=1.0, format="%g", **remembered(key, at))
        return Outcome(name, rule, one_of("Positive class", list(SIDES), of=name), split=at)
    levels = levels_of(column)
    if rule == "several":
        return Outcome(name, rule, negative=one_of("Reference class", levels, of=name))
    positive = one_of("Positive class", levels, guesses.positive(levels), name)
    levels.remove(positive)
    return Outcome(name, rule, positive, one_of("Negative class", levels, of=name) if rule == "pair" else "")


def _reference_label(name: str) -> str:
    return f"Reference level of {literal(name)}"


def references(study: Study) -> None:
    for feature in study.problem.features:
        if feature.levels:
            one_of(_reference_label(feature.short), sorted(feature.levels), feature.levels[0], feature.name)


def degree_and_penalty(address: Address[YourData]) -> None:
    st.caption("A higher degree lets the boundary bend. A penalty keeps the weights small.")
    widgets.choices(address, ("degree", "penalty"))


def axes(study: Study) -> tuple[int, ...]:
    """Which two numbers a slice shows, when there are more than two."""
    features = study.problem.request.features
    if len(names := [features[place] for place in study.problem.terms.numbers]) <= 2:
        return ()
    names.remove(across := one_of("Across", names))
    return features.index(across), features.index(one_of("Up", names))


def new_case(study: Study) -> Floats:
    """It starts as a typical row."""
    case = study.typical.copy()
    for place, feature in enumerate(study.problem.features):
        label, key = f"New {literal(feature.short)}", f"new {feature.name} {case[place]}"
        if feature.levels:
            case[place] = feature.levels.index(one_of(label, feature.levels))
        else:
            case[place] = value = float(this_tab().choices.get(key, case[place]))
            step = float(10 ** np.floor(np.log10(study.spreads[place] or 1)))
            st.number_input(label, -limits.VALUE, limits.VALUE, step=step, format="%g", **remembered(key, value))
    return case
