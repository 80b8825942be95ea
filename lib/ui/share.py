"""Share this scene: a link and a QR code, with the options that focus a class."""

import segno
import streamlit as st

from lib.lesson_kit.display import Display
from lib.lesson_kit.lesson import Lesson
from lib.lesson_kit.links import LOCAL_ADVICE, app_address, checked_address, is_local, link
from lib.lesson_kit.scene import S, controls_of
from lib.ui.address import Address


def public_address(page: str) -> str | None:
    """Asks for the address at which learners reach the app. None, after saying why, if it isn't one."""
    own = app_address(st.context.url or "http://localhost:8501", page)
    st.session_state.setdefault("public-address", own)
    typed = st.text_input("The app's public address", key="public-address", max_chars=200, persist_state="session")
    try:
        address = checked_address(typed)
    except ValueError as problem:
        st.error(str(problem))
        return None
    if is_local(address):
        st.warning(LOCAL_ADVICE)
    return address


def share(lesson: Lesson[S], address: Address[S]) -> None:
    scene = lesson.narrowed(address.scene)
    declared = controls_of(scene)
    options, code = st.columns(2, gap="large")
    with options:
        public = public_address(lesson.slug)
        projector = st.checkbox("Projector view: only the figure, its controls and large readouts")
        keys = ("part", *lesson.controls(scene))
        hide = st.multiselect("Hide these controls", keys, format_func=lambda key: declared[key].label)
        if public is None:
            return
        shared = link(
            public, lesson.slug, scene, Display(view="projector" if projector else "lesson", hide=tuple(hide))
        )
        st.code(shared, language=None, wrap_lines=True)
        st.link_button("Open this link", shared)
    picture = segno.make(shared, error="l", micro=False).svg_data_uri(light="white", omitsize=True, xmldecl=False)
    code.html(f'<img class="bl-qr" alt="QR code of the link" src="{picture}">')
