"""What surrounds every page: its title, its style and the way to the other pages."""

from pathlib import Path

import streamlit as st

from lib.lesson_kit import course
from lib.ui.process import tune

PRODUCT = "Boundary Lab"
OTHER_PAGES: dict[str, str] = {"your_data": "Your own data", "workshop": "Run a workshop"}
STYLE = Path(__file__).with_name("style")
PAGE_STYLE, ICON = ((STYLE / name).read_text(encoding="utf-8") for name in ("page.css", "icon.svg"))


def page_file(slug: str) -> str:
    return f"pages/{slug}.py"


def numbered_title(slug: str) -> str:
    return f"{course.COURSE.index(slug) + 1} · {course.title(slug)}"


def open_page(title: str, *, menu: bool = True) -> None:
    """Each page calls this itself: on a fresh server, a deep link runs the page's file without app.py."""
    tune()
    st.set_page_config(title if title == PRODUCT else f"{title} · {PRODUCT}", ICON, "wide")
    st.html(f"<style>{PAGE_STYLE}</style>")
    if menu:
        _menu(title)


@st.fragment
def _menu(title: str) -> None:
    with st.container(horizontal=True, vertical_alignment="center", key="top"):
        st.title(title, anchor=False, width="stretch")
        menu = st.popover("All pages", key="menu", on_change="rerun")
        if menu.open:
            menu.page_link("app.py", label="Start page")
            for slug in course.COURSE:
                menu.page_link(page_file(slug), label=numbered_title(slug))
            for slug, label in OTHER_PAGES.items():
                menu.page_link(page_file(slug), label=label)


def neighbours(slug: str) -> None:
    place = course.COURSE.index(slug)
    with st.container(horizontal=True, horizontal_alignment="distribute"):
        if place == 0:
            st.page_link("app.py", label="Previous: Start page")
        else:
            st.page_link(
                page_file(course.COURSE[place - 1]), label=f"Previous: {course.title(course.COURSE[place - 1])}"
            )
        following = {other: course.title(other) for other in course.COURSE[place + 1 :]} | OTHER_PAGES
        for other, label in list(following.items())[:1]:
            st.page_link(page_file(other), label=f"Next: {label}")
