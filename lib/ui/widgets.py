"""Streamlit's own widgets, for the controls that aren't dragged."""

from collections.abc import Callable, Collection, Mapping
from typing import Any

import streamlit as st

from lib.lesson_kit.controls import Choice, Whole
from lib.lesson_kit.scene import S, controls_of
from lib.ui.address import Address

FEW_OPTIONS = 2  # more than this go in a menu


def _bound(address: Address[Any], key: str) -> tuple[str, Callable[[], None]]:
    """A widget key that shows the scene's value, and a callback that changes the scene."""
    name = f"{address.page}-{key}"
    st.session_state[name] = getattr(address.scene, key)
    declared = controls_of(address.scene)
    fresh = {other: declared[other].default for other in declared[key].resets}
    return name, lambda: address.change(fresh | {key: st.session_state[name]})


def widget(address: Address[Any], key: str) -> None:
    control = controls_of(address.scene)[key]
    name, changed = _bound(address, key)
    if isinstance(control, Whole):
        st.number_input(control.label, control.low, control.high, step=control.step, key=name, on_change=changed)
    elif isinstance(control, Choice) and len(control.options) <= FEW_OPTIONS:
        st.radio(
            control.label,
            list(control.options),
            format_func=control.describe,
            horizontal=True,
            key=name,
            on_change=changed,
        )
    elif isinstance(control, Choice):
        st.selectbox(
            control.label,
            list(control.options),
            format_func=control.describe,
            key=name,
            on_change=changed,
            width=300,
            filter_mode=None,
        )


def choices(address: Address[Any], keys: Collection[str]) -> None:
    declared = controls_of(address.scene)
    native = [key for key in keys if isinstance(declared[key], Choice | Whole)]
    for key in native:
        if not declared[key].folded:
            widget(address, key)
    if folded := [key for key in native if declared[key].folded]:
        menu = st.popover(declared[folded[0]].folded, key=f"{address.page}-folded", on_change="rerun")
        if menu.open:
            with menu:
                for key in folded:
                    widget(address, key)


def part_picker(label: str, titles: Mapping[str, str], address: Address[S], chosen: Callable[[str], None]) -> None:
    name, _ = _bound(address, "part")
    numbered = {key: f"{place} · {title}" for place, (key, title) in enumerate(titles.items(), 1)}
    st.pills(
        label,
        list(numbered),
        format_func=numbered.__getitem__,
        required=True,
        key=name,
        on_change=lambda: chosen(st.session_state[name]),
        label_visibility="collapsed",
        wrap=False,
    )
