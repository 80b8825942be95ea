"""The folded tools under a lesson. Each is computed only while it is open."""

from collections.abc import Callable

import streamlit as st

from lib.figures import numbers
from lib.figures.view import View
from lib.frame.lesson import Lesson
from lib.frame.scene import S
from lib.scripts.lessons import script_for
from lib.ui.address import Address
from lib.ui.code import show_code
from lib.ui.share import share


def extras(lesson: Lesson[S], address: Address[S]) -> None:
    tools: dict[str, Callable[[], object]] = {
        "Share this scene": lambda: share(lesson, address),
        "The code behind this picture": lambda: _code(lesson, address.scene),
        "The figure's numbers": lambda: numbers_tables(lesson.view(address.scene)),
    }
    if "note" in lesson.sections:
        tools = {"A note for the curious": lambda: st.markdown(lesson.text("note"))} | tools
    for label, show in tools.items():
        folder = st.expander(label, key=f"{lesson.slug}-{label}", on_change=address.change)
        if folder.open:
            with folder:
                show()


def _code(lesson: Lesson[S], scene: S) -> None:
    if lesson.facts(scene):
        show_code(script_for(lesson, scene), f"{lesson.slug}_{scene.part}")
    else:
        st.markdown("There is no fit to reproduce in this scene.")


def numbers_tables(view: View) -> None:
    for panel in view.panels:
        if rows := numbers.rows(panel):
            st.text(panel.title)
            headings = ("Mark", f"Across: {panel.x.label}", f"Up: {panel.y.label}")
            st.dataframe(dict(zip(headings, zip(*rows, strict=True), strict=True)), height=280, hide_index=True)
