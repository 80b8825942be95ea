"""What surrounds every page: its title, its style and the way to the other pages."""

from collections.abc import Iterator
from contextlib import contextmanager

import htpy as h
import streamlit as st

from lib.lesson_kit import course
from lib.lesson_kit.display import Display
from lib.lesson_kit.text import TextError
from lib.markup import bar
from lib.markup.bar import OTHER_PAGES, PRODUCT
from lib.markup.elements import as_string
from lib.ui import address, database
from lib.ui.components import EARLY_STYLES, STYLE, component, style
from lib.ui.server.process import tune

COMMON_STYLES = ("page.css", "bar.css", "card.css", "touch.css", "start.css", *EARLY_STYLES)
ICON = (STYLE / "icon.svg").read_text(encoding="utf-8")


def add_style(*files: str) -> None:
    st.html(style(*files))


def markup(html: h.Node, key: str) -> None:
    component("markup")(key=key, data=as_string(html).encode())


def begin(title: str, *styles: str) -> Display:
    """Each page calls this itself: on a fresh server, a deep link runs the page's file without app.py."""
    tune()
    database.sweep_in_the_background()
    st.set_page_config(title if title == PRODUCT else f"{title} · {PRODUCT}", ICON, "wide")
    add_style(*COMMON_STYLES, *styles)
    return address.arrive()


def open_page(title: str, *styles: str) -> Display:
    """For a page that is not a lesson."""
    display = begin(title, *styles)
    markup(bar.plain(), "bar")
    st.title(title, anchor=False)
    return display


@contextmanager
def naming_errors() -> Iterator[None]:
    """Errors are hidden from learners, but a teacher who mistypes in a lesson's text must be told where."""
    try:
        yield
    except TextError as error:
        st.error("A lesson's text needs mending.")
        st.text(error)


def neighbours(slug: str) -> None:
    place = course.COURSE.index(slug)
    with st.container(horizontal=True, horizontal_alignment="distribute"):
        if place == 0:
            st.page_link("app.py", label="Previous: Start page")
        else:
            previous = course.COURSE[place - 1]
            st.page_link(f"pages/{previous}.py", label=f"Previous: {course.title(previous)}")
        following = {other: course.title(other) for other in course.COURSE[place + 1 :]} | OTHER_PAGES
        for other, label in list(following.items())[:1]:
            st.page_link(f"pages/{other}.py", label=f"Next: {label}")
