"""Widgets whose values are kept in the workspace: not in the link, and not lost while they are folded away."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

import streamlit as st

from lib.ui.your_data.tab import workspace

T = TypeVar("T")


def recall(name: str, default: Any = None) -> Any:
    return workspace().choices.get(name, default)


def _bound(label: str, name: str, value: Any) -> dict[str, Any]:
    key = f"your_data-choice-{label}"
    if key not in st.session_state or st.session_state[key] != value:
        st.session_state[key] = value
    return {"key": key, "on_change": lambda: workspace().choices.update({name: st.session_state[key]})}


def one_of(label: str, options: Sequence[T], default: T, show: Callable[[T], str] = str, name: str = "") -> T:
    """`name` says what the choice is remembered under, if its label is not enough."""
    name = name or label
    value = recall(name, default)
    value = options[options.index(value)] if value in options else default
    st.selectbox(label, options, format_func=show, **_bound(label, name, value))
    return value


def some_of(
    label: str, options: Sequence[str], default: Callable[[], list[str]] = list, name: str = "", hint: str | None = None
) -> tuple[str, ...]:
    name = name or label
    chosen = recall(name)
    value = [option for option in chosen or () if option in options]
    if not value and chosen != []:
        value = default()
    st.multiselect(label, options, help=hint, select_all=False, wrap=True, **_bound(label, name, value))
    return tuple(value)


def number(label: str, default: float, name: str) -> float:
    value = float(recall(name, default))
    st.number_input(label, step=1.0, format="%g", **_bound(label, name, value))
    return value
