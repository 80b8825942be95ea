"""Explore: a lesson's parts with all their controls, and the explanation below."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from lib.lesson_kit import course
from lib.lesson_kit.lesson import Lesson
from lib.lesson_kit.scene import S
from lib.markup import bar
from lib.ui import chrome, widgets
from lib.ui.address import Address
from lib.ui.extras import any_open, extras
from lib.ui.figure import live_figure
from lib.ui.server.process import preload

OTHER_SETTINGS = "*This text describes the data and settings that the part opens with, not your present ones.*\n\n"


def show_explore(slug: str, projector: bool) -> None:
    lesson = course.lesson(slug)
    chrome.markup(None if projector else bar.exploring(slug), "bar")
    if projector:
        _projected(lesson)
        return
    _whole(lesson)
    chrome.neighbours(slug)
    for following in course.COURSE[course.COURSE.index(slug) + 1 :][:1]:
        preload(f"lib.lessons.{following}.views")


@st.fragment(key="lesson")
def _projected(lesson: Lesson[Any]) -> None:
    address = Address(lesson.slug, lesson.default)
    address.notice()
    _figure(lesson)
    _settings(lesson, address)


@st.fragment(key="lesson")
@chrome.naming_errors()
def _whole(lesson: Lesson[Any]) -> None:
    address = Address(lesson.slug, lesson.default)
    scene = address.scene

    def enter(part: str) -> None:
        address.change(vars(lesson.entering(part, address.latest)))

    if "part" not in address.display.hide:
        widgets.part_picker("Part of this lesson", lesson.part_titles, address, enter)
    unused = ", ".join(f"“{label}”" for label in lesson.set_aside(scene))
    address.notice(unused and f"This part has its own data and settings. Your {unused} is kept for the other parts.")
    st.markdown(lesson.guide(scene))
    _figure(lesson)
    _settings(lesson, address)
    with st.container(key="prose"):
        aside = OTHER_SETTINGS if lesson.quotes_other_settings(scene) else ""
        st.markdown(f"## What is happening\n\n{aside}{lesson.text(f'explanation {scene.part}')}", anchors=False)
    extras(lesson, address)
    for module in lesson.part(scene).slow_imports:
        preload(module)


@st.fragment
def _figure(lesson: Lesson[S]) -> None:
    """Most requests from the figure concern nothing else, and then nothing else is run."""
    address = Address(lesson.slug, lesson.default)

    def afterwards() -> None:
        if address.latest != address.scene and (address.refused or any_open(lesson)):
            st.rerun("lesson")

    live_figure(
        f"{lesson.slug}-figure",
        lesson.view,
        lesson.narrowed(address.scene),
        _shown(lesson, address),
        address.drag,
        layout="projector" if address.display.projector else "explore",
        place=address.scene.part,
        afterwards=afterwards,
    )


def _shown(lesson: Lesson[S], address: Address[S]) -> list[str]:
    return [key for key in lesson.controls(address.scene) if key not in address.display.hide]


def _settings(lesson: Lesson[S], address: Address[S]) -> None:
    """The controls that aren't dragged, the presets and the reset."""
    part = lesson.part(address.scene)

    def apply(preset: Callable[[S], S]) -> None:
        changed = preset(address.latest)
        address.change({key: getattr(changed, key) for key in part.controls})

    with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall"):
        widgets.choices(address, _shown(lesson, address))
        if not set(address.display.hide) & set(part.controls):
            for label, preset in part.presets.items():
                st.button(label, on_click=apply, args=(preset,))
        st.button("Reset", on_click=apply, args=(lambda scene: lesson.opening(scene.part),))
