"""The presenter of a live class. The room says which slide is showing, so the teacher's phone can turn it too."""

from collections.abc import Hashable
from functools import partial
from typing import Any

import streamlit as st

from lib.classroom import slides
from lib.classroom.live import leading, overlay, tally
from lib.classroom.live.desk import Desk
from lib.classroom.live.leading import Leading
from lib.classroom.live.room import read_code
from lib.classroom.plans import Step
from lib.classroom.record import Record
from lib.classroom.slides import Show
from lib.lesson_kit.scene import write_link
from lib.markup import live_slide, presenter
from lib.ui import address, chrome
from lib.ui.card_page import PLAY, show_card
from lib.ui.live_class import teacher
from lib.ui.live_class.connection import pulse
from lib.ui.progress import TEACHING


def show_live_slides(typed_code: str, linked_slide: str, own: str, public: str) -> None:
    chrome.add_style("live.css")
    code = read_code(typed_code)
    desk: Desk | None = st.session_state.get(f"desk-{code}")
    drawn = st.session_state.pop("led", None)
    # Only a link that was followed in this tab moves the class. An old tab that wakes up doesn't.
    if desk and drawn and linked_slide and linked_slide != drawn[0]:
        desk.tell("go", linked_slide)
    _page(code, own, public)


def _news(desk: Desk) -> Hashable:
    """All that the slide depends on."""
    room, step = desk.room, desk.room.slide.step
    if not step:
        return teacher.state(desk), tuple(each.alias for each in desk.members if not each.away)
    if leading.overlaid(room, step):
        return teacher.state(desk), overlay.scenes(desk.members, step)
    if step.card.is_question and room.stage(step).shown:
        return teacher.state(desk), tuple(tally.split(desk.members, step, room.stage(step).rounds))
    return teacher.state(desk), live_slide.progress(desk, step)


def _leading(desk: Desk, step: Step, query: dict[str, str]) -> Leading[Any]:
    stage, before = desk.room.stage(step), st.session_state.get("led")
    if before and before[:2] == (step.slide, stage):
        attempt: Leading[Any] = before[2]
    else:
        attempt = Leading(*step, Record(), desk.room.plan, best=stage.shown == 2)
        answered = stage.shown and not leading.overlaid(desk.room, step)
        stays = bool(before and before[0] == step.slide)
        carried = (*step.card.inherits, *(step.card.controls if stays and not step.card.is_question else ()))
        settings = {key: value for key, value in st.session_state[address.QUERY].items() if key in carried}
        address.move_to(query | settings | (write_link(attempt.give_up(), attempt.home) if answered else {}))
        st.session_state[PLAY] = bool(answered and stays)
    attempt.everyone = overlay.scenes(desk.members, step) if leading.overlaid(desk.room, step) else None
    return attempt


@st.fragment(key="card")
@chrome.naming_slips()
def _page(code: str, own: str, public: str) -> None:
    if desk := teacher.open_desk(code):
        room, step = desk.room, desk.room.slide.step
        kept = f"&code={code}{slides.keeping(public)}"
        show = Show(room.plan, list(room.slides.values()), room.slide, public or own, kept, code)
        query = {"code": code, "slide": room.slide.name} | ({"address": public} if public else {})
        chrome.markup(presenter.bar(show, live_slide.controls(desk, show)), "bar")
        attempt = step and _leading(desk, step, query)
        st.session_state["led"] = room.slide.name, room.stage(step), attempt
        if attempt:
            show_card(attempt, partial(live_slide.slots, desk, show))
        else:
            address.move_to(query)
            chrome.markup(live_slide.without_card(desk, show), "slide")

        def look() -> Hashable:
            desk.sync()
            return _news(desk)

        pulse(look, _news(desk), desk.tell)
    TEACHING.keep_in_browser()
