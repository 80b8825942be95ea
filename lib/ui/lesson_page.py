"""The page that every lesson is shown in."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import streamlit as st

from lib.frame import course
from lib.frame.lesson import Lesson
from lib.frame.scene import S
from lib.ui import chrome, progress, widgets
from lib.ui.address import Address
from lib.ui.challenge_card import challenge_card, onward
from lib.ui.extras import extras
from lib.ui.live import live_figure


def show_lesson(slug: str) -> None:
    lesson = course.lesson(slug)
    projector = Address(slug, lesson.default).display.projector
    chrome.open_page(course.title(slug), menu=not projector)
    if projector:
        _projected(lesson)
    else:
        _whole(lesson)
        chrome.neighbours(slug)


@st.fragment
def _projected(lesson: Lesson[Any]) -> None:
    address = Address(lesson.slug, lesson.default)
    address.notice()
    stage(lesson, address)


@st.fragment
def _whole(lesson: Lesson[Any]) -> None:
    address = Address(lesson.slug, lesson.default)
    part = address.scene.part
    address.notice()
    st.markdown(f"**{lesson.text('question')}** :gray[Goal: {lesson.text('objective')}]")
    if "part" not in address.display.hide:
        widgets.part_picker(address)
    figure, beside = st.container(key="stage").columns([5, 2], gap="medium")
    with figure:
        st.markdown(lesson.text(f"part {part}"))
        stage(lesson, address)
    with beside:
        challenge_card(lesson, address)
        progress.keep_in_browser()
    happened, deeper = st.container(key="prose").columns(2, gap="large")
    with happened:
        st.markdown("## What is happening\n\n" + lesson.text(f"explanation {part}"), anchors=False)
        onward(lesson, address, "after-explanation")
    deeper.markdown(
        f"## The mathematics\n\n{lesson.text('mathematics')}\n\n## A common mistake\n\n{lesson.text('mistake')}",
        anchors=False,
    )
    extras(lesson, address)


def stage(lesson: Lesson[S], address: Address[S]) -> None:
    """The figure with all of its controls."""
    scene, display = address.scene, address.display
    shown = [key for key in lesson.controls(scene) if key not in display.hide]
    live_figure(
        f"{lesson.slug}-figure", lesson.view, lesson.narrowed(scene), shown, address.change, large=display.projector
    )

    def apply(preset: Callable[[S], S]) -> None:
        # What a teacher hid stays as the teacher set it.
        changed = preset(scene)
        address.change({key: getattr(changed, key) for key in lesson.part(scene).controls if key not in display.hide})

    with st.container(horizontal=True, vertical_alignment="bottom"):
        widgets.choices(address, shown)
        if not display.hide:
            for label, preset in lesson.part(scene).presets.items():
                st.button(label, on_click=apply, args=(preset,))
        st.button("Reset", on_click=apply, args=(lambda _: replace(lesson.default, part=scene.part),))
