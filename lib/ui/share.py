"""Share this scene: a link, a QR code and the code to embed it, with the options that focus a class."""

import json
from typing import NamedTuple

import streamlit as st

from lib.lesson_kit import course
from lib.lesson_kit.display import Display
from lib.lesson_kit.lesson import Lesson
from lib.lesson_kit.links import LOCAL_ADVICE, app_address, checked_address, embed_code, is_local, link
from lib.lesson_kit.scene import S, controls_of
from lib.markup.elements import qr_code
from lib.ui.address import Address
from lib.ui.components import component


class Whereabouts(NamedTuple):
    address: str  # at which this browser reached the app
    can_upload: bool  # not in another site's frame, where browsers withhold the cookie that Streamlit wants


def whereabouts() -> Whereabouts:
    """Call it at most once on a page. Until a framed page has reported, it counts as standing alone."""

    def heard() -> None:
        st.session_state["frame-report"] = st.session_state["frame"]["report"]

    report = st.session_state.get("frame-report", "{}")
    component("frame")(key="frame", data=report.encode(), on_report_change=heard)
    frame = json.loads(report)
    url = frame.get("url") or st.context.url or "http://localhost:8501"
    return Whereabouts(app_address(url), frame.get("canUpload", True))


def own_address() -> str:
    """The address at which this browser reached the app. Call it at most once on a page."""
    return whereabouts().address


def public_address(linked: str = "") -> str | None:
    """Asks for the address at which learners reach the app. None, after saying why, if it isn't one."""
    own = own_address()
    typed = st.text_input(
        "The app's public address", linked or own, 200, key=f"public-address-{own}", persist_state="session"
    )
    try:
        address = own if typed == own else checked_address(typed)
    except ValueError as problem:
        st.error(str(problem))
        return None
    if is_local(address):
        st.warning(LOCAL_ADVICE)
    return address


def _display(lesson: Lesson[S], address: Address[S]) -> Display:
    """The teacher's choices. They begin as the page's own link has them, and last while the folder is closed."""
    declared = controls_of(address.scene)
    hidden = [key for key in address.display.hide if key in declared]
    name = f"share-{lesson.slug}-{','.join(hidden)}"
    projector = st.checkbox(
        "Projector view: only the figure, its controls and large readouts",
        key=f"{name}-projector",
        persist_state="session",
    )
    hide = st.multiselect(
        "Hide these controls",
        list(dict.fromkeys(["part", *lesson.controls(address.scene), *hidden, *st.session_state.get(name, ())])),
        hidden,
        format_func=lambda key: declared[key].label,
        key=name,
        persist_state="session",
    )
    return Display(view="projector" if projector else "lesson", hide=tuple(hide))


def share(lesson: Lesson[S], address: Address[S]) -> None:
    options, code = st.columns(2, gap="large")
    with options:
        public, display = public_address(), _display(lesson, address)
        if public is None:
            return
        shared = link(public, lesson.slug, lesson.narrowed(address.scene), display)
        st.code(shared, language=None, wrap_lines=True)
        st.link_button("Open this link", shared)
        st.markdown("To show it inside a course page, paste this into the page's HTML:")
        st.code(embed_code(shared, course.title(lesson.slug)), language=None, wrap_lines=True)
    code.html(str(qr_code(shared)))
