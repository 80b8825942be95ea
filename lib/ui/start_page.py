"""The start page: an invitation, and the course with the learner's progress."""

import streamlit as st

from lib.classroom import results
from lib.lesson_kit import course
from lib.lesson_kit.text import Text
from lib.markup import bar, start
from lib.ui import chrome, progress
from lib.ui.card_page import show_cards
from lib.ui.components import STYLE
from lib.ui.download import download_button

START_STYLE = (STYLE / "start.css").read_text(encoding="utf-8")


def show_start() -> None:
    with chrome.naming_slips():
        display = chrome.begin(chrome.PRODUCT)
        # A link may set this card's slider without naming the card.
        if key := display.learn or ("length" if "length" in st.query_params else ""):
            show_cards(course.OPENING, key, display.plan)
        else:
            st.html(f"<style>{START_STYLE}</style>")
            chrome.markup(bar.plain(), "bar")
            _course()


@st.fragment
@chrome.naming_slips()
def _course() -> None:
    record = progress.record()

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
    progress.keep_in_browser()
