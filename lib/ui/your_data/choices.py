"""The widgets that say what to fit."""

import streamlit as st

from lib.model.arrays import Floats
from lib.ui import widgets
from lib.ui.address import Address
from lib.ui.your_data.plain import literal, one_of, remembered
from lib.ui.your_data.reading import answer, treat_as_groups
from lib.ui.your_data.tab import this_tab
from lib.ui.your_data.typed import typed_number
from lib.your_data import guesses
from lib.your_data.fitting.outcome import RULES, SIDES, OutcomeRule, levels_of, rules_for
from lib.your_data.fitting.problem import Request
from lib.your_data.fitting.study import Study
from lib.your_data.reading.columns import Column
from lib.your_data.reading.table import DataTable
from lib.your_data.scene import YourData

FEATURES, FILLS = "Features to predict it from", "Fill the gaps"
SLICE = "Show a slice through the model instead"


def choose(table: DataTable, scene: YourData) -> Request:
    names, chosen = {name: column.short for name, column in table.columns.items()}, this_tab().choices
    name = one_of("Outcome", names, guesses.outcome(table))
    outcome = OutcomeRule(name, "") if table.question(name) else _classes(table.columns[name])
    del names[name]
    features = [feature for feature in chosen.get("Features", ()) if feature in names]
    features = features if features or chosen.get("Features") == [] else guesses.features(table, name)
    look = remembered("Features", features)
    st.multiselect(FEATURES, [*names], format_func=names.__getitem__, select_all=False, wrap=True, **look)
    references = tuple(chosen.get(f"{_reference_label(names[one])} {one}", "") for one in features)
    options = scene.degree, float(scene.penalty), scene.rows == "held", _fills_gaps(table, features)
    return Request(outcome, tuple(features), references, *options)


def _classes(column: Column) -> OutcomeRule:
    name, rules = column.name, rules_for(column)
    rule = one_of("Compare", {rule: RULES[rule] for rule in rules}, of=name) if len(rules) > 1 else rules[0]
    if rule == "split":
        key = f"split {name} {column.distinct[[0, -1]]}"  # it means nothing for a column with another range
        at = typed_number("Split at", key, guesses.split(column))
        return OutcomeRule(name, rule, one_of("Positive class", list(SIDES), of=name), split=at)
    levels = levels_of(column)
    if rule == "several":
        return OutcomeRule(name, rule, negative=one_of("Reference class", levels, of=name))
    positive = one_of("Positive class", levels, guesses.positive(levels), name)
    levels.remove(positive)
    return OutcomeRule(name, rule, positive, one_of("Negative class", levels, of=name) if rule == "pair" else "")


def _reference_label(name: str) -> str:
    return f"Reference level of {literal(name)}"


def references(study: Study) -> None:
    for feature in study.problem.features[: len(study.problem.request.features)]:
        if feature.levels:
            one_of(_reference_label(feature.short), sorted(feature.levels), feature.levels[0], feature.name)


def groups(study: Study) -> None:
    """Only the learner knows whether 1, 2 and 3 are amounts, so the offer stands even where no check speaks."""
    features = study.problem.request.features
    for place, feature in enumerate(study.problem.features):
        name, key = literal(feature.short), f"your_data-groups-{feature.name}"
        if place in study.few_whole_numbers:
            st.button(f"Treat {name} as groups", key, on_click=treat_as_groups, args=(feature.name, features))
        elif this_tab().reading.answer(*(topic := ("kind", feature.name))) == "category":
            st.button(f"Treat {name} as before", f"{key}-undo", on_click=answer, args=(topic, ""))


def _fills_gaps(table: DataTable, features: list[str]) -> bool:
    if all(table.columns[name].filled == len(table.row_numbers) for name in features):
        return False
    st.toggle(FILLS, **remembered(FILLS, wanted := bool(this_tab().choices.get(FILLS))))
    return wanted


def wants_a_slice() -> bool:
    st.toggle(SLICE, **remembered(SLICE, wanted := bool(this_tab().choices.get(SLICE))))
    return wanted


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
        label = f"New {literal(feature.short)}"
        if feature.levels:
            case[place] = feature.levels.index(one_of(label, feature.levels))
        else:
            case[place] = typed_number(label, f"new {feature.name} {this_tab().token}", case[place])
    return case
