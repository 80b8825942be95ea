"""The folded tools under a lesson. Each is computed only while it is open."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from lib.figures import numbers
from lib.figures.view import View
from lib.lesson_kit.lesson import Lesson
from lib.lesson_kit.scene import S
from lib.scripts.lessons import script_for
from lib.ui.address import Address
from lib.ui.code import show_code
from lib.ui.share import share

SHARE, CODE, NUMBERS = "Share this scene", "The code behind this picture", "The figure's numbers"
SECTIONS = {"mathematics": "The mathematics", "mistake": "A common mistake", "note": "A note for the curious"}


def any_open(lesson: Lesson[S]) -> bool:
    """Whether a folder that follows the scene is open."""
    return any(st.session_state.get(f"{lesson.slug}-{label}") for label in (SHARE, CODE, NUMBERS))


def extras(lesson: Lesson[S], address: Address[S]) -> None:
    tools: dict[str, Callable[[], object]] = {
        **{label: partial(_section, lesson, name) for name, label in SECTIONS.items() if name in lesson.sections},
        SHARE: lambda: share(lesson, address),
        CODE: lambda: _code(lesson, address.scene),
        NUMBERS: lambda: numbers_tables(lesson.view(address.scene)),
    }
    for label, show in tools.items():
        folder = st.expander(label, key=f"{lesson.slug}-{label}", on_change="rerun")
        if folder.open:
            with folder:
                show()


def _section(lesson: Lesson[S], name: str) -> None:
    st.markdown(lesson.text(name))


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
