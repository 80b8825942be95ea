"""The start page: what classification is, a figure to try, and the course with the learner's progress."""

from functools import partial

import streamlit as st

from lib.lesson_kit import course
from lib.lessons.start import views as start
from lib.ui import chrome, progress
from lib.ui.address import Address
from lib.ui.download import download_button
from lib.ui.live import live_figure


def show_start() -> None:
    text = course.outline("start")
    chrome.open_page(chrome.PRODUCT)
    words, figure = st.container(key="stage").columns([2, 3], gap="large")
    with words:
        st.markdown(f"## {text['question']}\n\n{text['introduction']}", anchors=False)
        st.page_link(
            chrome.page_file(course.COURSE[0]), label="**Start the first lesson**", icon=":material/arrow_forward:"
        )
    with figure:
        _figure()
    _course()
    st.caption(text["credits"])


@st.fragment
def _figure() -> None:
    address = Address("start", start.Start())
    address.notice()
    live_figure("start-figure", start.view, address.scene, ("length",), address.change)


@st.fragment
def _course() -> None:
    st.header("The course", anchor=False)
    for slug in course.COURSE:
        with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
            st.page_link(chrome.page_file(slug), label=f"**{chrome.numbered_title(slug)}**", width=320)
            done, total = progress.done(slug)
            st.markdown(f"{course.outline(slug)['objective']} :gray[{done} of {total} challenges done]")
    for slug, label in chrome.OTHER_PAGES.items():
        st.page_link(chrome.page_file(slug), label=f"**{label}**")
    with st.container(horizontal=True):
        results = partial(progress.as_csv, dict(progress.results()))
        download_button("Download my results", results, "boundary-lab-results.csv", "text/csv")
        st.popover("Start again").button("Erase my results from this browser", on_click=progress.forget)
    progress.keep_in_browser()
