"""The page that every lesson is shown in."""

from collections.abc import Callable
from functools import partial
from typing import Any

import streamlit as st

from lib.lesson_kit import course
from lib.lesson_kit.lesson import Lesson
from lib.lesson_kit.scene import S
from lib.ui import chrome, progress, widgets
from lib.ui.address import Address
from lib.ui.challenge_card import challenge_card, onward, standing
from lib.ui.extras import any_open, extras
from lib.ui.live import live_figure
from lib.ui.process import preload

OTHER_SETTINGS = "*This text describes the data and settings that the part opens with, not your present ones.*\n\n"


def show_lesson(slug: str) -> None:
    lesson = course.lesson(slug)
    projector = Address(slug, lesson.default).display.projector
    chrome.open_page(course.title(slug), menu=not projector)
    if projector:
        _projected(lesson)
    else:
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
def _whole(lesson: Lesson[Any]) -> None:
    address = Address(lesson.slug, lesson.default)
    part = address.scene.part
    address.notice()
    st.markdown(f"**{lesson.text('question')}** :gray[Goal: {lesson.text('objective')}]")
    if "part" not in address.display.hide:
        opened = partial(widgets.open_part, lesson, address)
        widgets.part_picker("Part of this lesson", lesson.part_titles, address, opened)
    figure, beside = st.container(key="stage").columns([5, 2], gap="medium")
    with figure:
        st.markdown(lesson.text(f"part {part}"))
        _figure(lesson)
    with beside:
        _settings(lesson, address)
        challenge_card(lesson, address)
        progress.keep_in_browser()
    happened, deeper = st.container(key="prose").columns(2, gap="large")
    with happened:
        aside = OTHER_SETTINGS if lesson.quotes_other_settings(address.scene) else ""
        st.markdown(f"## What is happening\n\n{aside}{lesson.text(f'explanation {part}')}", anchors=False)
        onward(lesson, address, "after-explanation")
    deeper.markdown(
        f"## The mathematics\n\n{lesson.text('mathematics')}\n\n## A common mistake\n\n{lesson.text('mistake')}",
        anchors=False,
    )
    extras(lesson, address)
    for module in lesson.part(address.scene).slow_imports:
        preload(module)


@st.fragment
def _figure(lesson: Lesson[S]) -> None:
    """Most requests from the figure concern nothing else, and then nothing else is run."""
    address = Address(lesson.slug, lesson.default)
    projector = address.display.projector

    def commit(changes: dict[str, Any]) -> None:
        before = address.latest
        address.change(changes)
        if not changes:
            return
        if address.refused or any_open(lesson) or standing(lesson, before) != standing(lesson, address.latest):
            st.rerun("lesson")

    scene = lesson.narrowed(address.scene)
    live_figure(f"{lesson.slug}-figure", lesson.view, scene, _shown(lesson, address), commit, large=projector)


def _shown(lesson: Lesson[S], address: Address[S]) -> list[str]:
    return [key for key in lesson.controls(address.scene) if key not in address.display.hide]


def _settings(lesson: Lesson[S], address: Address[S]) -> None:
    """The controls that aren't dragged, the presets and the reset."""
    scene, hidden = address.scene, address.display.hide

    def apply(preset: Callable[[S], S]) -> None:
        # What a teacher hid stays as the teacher set it.
        changed = preset(address.latest)
        address.change({key: getattr(changed, key) for key in lesson.part(scene).controls if key not in hidden})

    with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall"):
        widgets.choices(address, _shown(lesson, address))
        if not set(hidden) & set(lesson.part(scene).controls):
            for label, preset in lesson.part(scene).presets.items():
                st.button(label, on_click=apply, args=(preset,))
        st.button("Reset", on_click=apply, args=(lambda _: lesson.default,))
