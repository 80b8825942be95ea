"""The workshop page: choose what to teach, and then present it, print it or set it as homework."""

import streamlit as st

from lib.classroom import plans
from lib.classroom.plans import Plan
from lib.lesson_kit import course
from lib.ui import chrome
from lib.ui.printing import show_printing
from lib.ui.share import public_address

OWN_CHOICE = 0


def show_workshop() -> None:
    chrome.open_page(chrome.OTHER_PAGES["workshop"])
    settings, paper = st.container(key="stage").columns(2, gap="large")
    with settings:
        try:
            plan = _plan()
        except ValueError as problem:
            st.error(str(problem))
            return
        columns = zip(*plan.timetable(), strict=True)
        st.table(dict(zip(("Start", "What", "Minutes"), columns, strict=True)), hide_index=True, border="horizontal")
        address = public_address()
    if address:
        with paper:
            st.header("Handouts", anchor=False)
            show_printing(plan, address)


def _plan() -> Plan:
    minutes = st.radio(
        "Plan",
        [OWN_CHOICE, *plans.PLANS],
        format_func=lambda minutes: f"{minutes} minutes" if minutes else "Choose lessons",
        horizontal=True,
        key="workshop-plan",
        persist_state="session",
    )
    if minutes != OWN_CHOICE:
        return plans.PLANS[minutes]
    chosen = st.pills(
        "Lessons",
        course.DECKS,
        selection_mode="multi",
        wrap=True,
        default=course.DECKS,
        format_func=course.title,
        key="workshop-lessons",
        persist_state="session",
    )
    return plans.of_lessons(chosen)
