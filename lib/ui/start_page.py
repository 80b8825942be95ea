"""The start page: an invitation, and the course with the learner's progress."""

import streamlit as st

from lib.classroom import plans, results
from lib.lesson_kit import course
from lib.lesson_kit.text import Text
from lib.markup import bar, start
from lib.ui import chrome, progress
from lib.ui.card_page import show_cards
from lib.ui.components import component
from lib.ui.download import download_button
from lib.ui.plan_page import show_plan


def show_start() -> None:
    with chrome.naming_slips():
        display = chrome.begin(bar.PRODUCT)
        # A link may set this card's slider without naming the card.
        if key := display.learn or ("length" if "length" in st.query_params else ""):
            show_cards(course.OPENING, key, display.plan)
        else:
            chrome.add_style("start.css")
            chrome.markup(bar.plain(), "bar")
            if plan := _plan(display.plan):
                show_plan(plan)
            else:
                _course()
            component("prefetch")(key="prefetch")  # while the learner reads


def _plan(name: str) -> plans.Plan | None:
    try:
        return plans.read(name) if name else None
    except ValueError:
        st.warning("The plan in this link isn't one that we know. Check the link, or ask your teacher for it again.")
        return None


@st.fragment
@chrome.naming_slips()
def _course() -> None:
    record = progress.RESULTS.record

    def sheet() -> bytes:
        return results.as_csv(dict(record.entries))

    chrome.markup(start.page(record.entries), "course")
    with st.container(key="course-foot"):
        with st.container(horizontal=True):
            download_button("Download my results", sheet, "boundary-lab-results.csv", "text/csv")
            st.popover("Start again").button(
                "Erase my results from this browser", on_click=record.note, args=("erase",)
            )
        st.caption(f"Your results are kept in this browser only. {Text(course.OPENING)['credits']}")
    progress.RESULTS.keep_in_browser()
