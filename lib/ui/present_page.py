"""The presenter: a plan as slides."""

from functools import partial
from typing import Any

import streamlit as st

from lib.classroom import plans, slides
from lib.classroom.record import Record
from lib.classroom.slides import Show, Showing
from lib.lesson_kit.links import checked_address
from lib.markup import bar, presenter, slide
from lib.ui import chrome
from lib.ui.card_page import show_card
from lib.ui.components import component
from lib.ui.share import own_address


def show_presenter() -> None:
    display = chrome.begin("Present", "slides.css")
    own = own_address()
    try:
        plan = plans.read(display.plan or plans.USUAL)
        public = checked_address(display.address) if display.address else ""
    except ValueError as problem:
        chrome.markup(bar.plain(), "bar")
        st.error(f"This link can't be presented. {problem}")
        st.page_link("pages/workshop.py", label="Choose a plan")
        return
    component("presenter")(key="presenter")
    if display.code:
        from lib.ui.live_class.slides_page import show_live_slides  # only a live class needs a database

        show_live_slides(display.code, display.slide, own, public)
        return
    with chrome.naming_slips():
        every = slides.of_plan(plan)
        here = next((each for each in every if each.name == display.slide), every[0])
        show = Show(plan, every, here, public or own, slides.keeping(public))
        chrome.markup(presenter.bar(show), "bar")
        # An empty record: a slide always opens on its question, and the teacher's own results stay as they are.
        _slide(show, here.step and Showing(*here.step, Record(), plan))


@st.fragment(key="card")
def _slide(show: Show, showing: Showing[Any] | None) -> None:
    if showing:
        show_card(showing, partial(slide.slots, show))
    else:
        chrome.markup(slide.without_card(show), "slide")
