"""The teacher's private view of a live class, and its results."""

from collections.abc import Hashable
from datetime import timedelta, timezone

import streamlit as st

from lib.classroom.live import tally
from lib.classroom.live.desk import Desk
from lib.classroom.live.room import KEPT_DAYS, Refused, Unreachable, read_code
from lib.classroom.slides import Show
from lib.markup import bar, live_desk
from lib.markup.elements import link, qr_code
from lib.ui import address, chrome
from lib.ui.live_class import teacher
from lib.ui.live_class.connection import pulse, store
from lib.ui.marking_page import show_class
from lib.ui.progress import TEACHING
from lib.ui.share import public_address

RESULTS = "results"


def show_desk() -> None:
    display = chrome.begin("Your class", "teacher.css", "live.css")
    code = read_code(display.code)
    try:
        store()
        if secret := st.query_params.get("key"):
            teacher.remember(secret, room := store().tell(secret))
            address.move_to({"code": (code := room.code)})
    except (Refused, Unreachable) as problem:
        chrome.markup(bar.plain(), "bar")
        st.error(str(problem))
        return
    _page(code, display.slide == RESULTS, display.address)


@st.fragment(key="card")
@chrome.naming_slips()
def _page(code: str, results: bool, linked_address: str) -> None:
    if desk := teacher.open_desk(code):
        here = f"teach?code={code}"
        other = (
            link(here, "The class", "bl-aside") if results else link(f"{here}&slide={RESULTS}", "Results", "bl-aside")
        )
        title = f"<h1><small>{'Results' if results else 'Private view'}</small> {code}</h1>"
        chrome.markup(f'<header class="bl-bar bl-teaching">{title}{other}</header>', "bar")
        if results:
            _results(desk)
        else:
            _room(desk, linked_address)
    TEACHING.keep_in_browser()


def _room(desk: Desk, linked_address: str) -> None:
    def changing() -> tuple[str, str, str]:
        return live_desk.remote(desk), live_desk.answers(desk), live_desk.roster(desk)

    def look() -> Hashable:
        desk.sync()
        return teacher.state(desk), changing()

    room, (remote, answers, roster) = desk.room, changing()
    left, right = st.container(key="desk").columns(2)
    with left:
        chrome.markup(remote, "remote")
        chrome.markup(answers, "answers")
        chrome.markup(
            live_desk.notes(Show(room.plan, list(room.slides.values()), room.slide, "", "", room.code)), "notes"
        )
    with right:
        _to_the_phone(desk, linked_address)
        chrome.markup(roster, "roster")
    pulse(look, (teacher.state(desk), (remote, answers, roster)), desk.tell)


def _to_the_phone(desk: Desk, linked_address: str) -> None:
    with st.expander("Use this view on your phone"):
        st.markdown("Whoever has the private link can run your class and read its answers. **Never project it.**")
        if st.toggle("The room can't see this screen: show the link") and (public := public_address(linked_address)):
            private = f"{public}/teach?key={desk.secret}"
            st.container(width=240).html(qr_code(private))
            st.code(private, language=None, wrap_lines=True)


def _results(desk: Desk) -> None:
    def delete() -> None:
        try:
            desk.delete()
        except (Refused, Unreachable) as problem:
            st.toast(f"Nothing was deleted. {problem}")

    if desk.trouble:
        st.warning(desk.trouble)
    if desk.members:
        zone = timezone(-timedelta(minutes=st.context.timezone_offset or 0))
        show_class(desk.room.plan, tally.works(desk.room, desk.members, zone))
    else:
        st.info("Nobody has joined this class yet.")
    st.caption(f"The class is deleted {KEPT_DAYS} days after its last use. Download the gradebook to keep it.")
    with st.popover("Delete this class"):
        st.button("Delete it and all its answers, for good", on_click=delete)
