"""A learner in a live class: the way in, and then whatever the teacher has them do."""

from collections.abc import Hashable
from functools import partial
from secrets import token_hex
from typing import Any
from urllib.parse import parse_qsl

import streamlit as st

from lib.classroom.attempt import WHY
from lib.classroom.live.guesses import Guesses
from lib.classroom.live.room import CODE_LENGTH, Refused, Room, Unreachable, read_code
from lib.classroom.live.seat import ClassRecord, Following, Seat
from lib.classroom.plans import Step
from lib.classroom.work import LONGEST_NAME
from lib.markup import bar, live_phone, plan
from lib.markup.live_phone import TO_THE_LESSONS, notice
from lib.ui import address, chrome, progress
from lib.ui.card_page import PLAY, show_card
from lib.ui.live_class.connection import pulse, store

GUESSES = Guesses()


def show_join() -> None:
    display = chrome.begin("Join a class", "start.css", "live.css")
    if code := read_code(display.code):
        st.session_state["class-place"] = display.slide
        st.session_state.pop("class-card", None)
        _page(code)
    else:
        _ask_for_code(f"A class's code has {CODE_LENGTH} letters, and no vowels. Check it." * bool(display.code))


def _ask_for_code(problem: str) -> None:
    chrome.markup(bar.plain(), "bar")
    with st.container(key="joining"):
        chrome.markup(notice("Join a class", "Type the code from your teacher's screen."), "notice")
        with st.form("code", border=False):
            typed = st.text_input("Class code", max_chars=20, autocomplete="off")
            if st.form_submit_button("Continue", type="primary", width="stretch") and typed.strip():
                st.switch_page("pages/join.py", query_params={"code": read_code(typed) or typed})
        if problem:
            st.warning(problem)


@st.fragment(key="card")
@chrome.naming_slips()
def _page(code: str) -> None:
    shelf = progress.Shelf(f"class-{code}")
    try:
        seat: Seat = st.session_state.setdefault(f"seat-{code}", Seat(store(), code, shelf.record))
        if seat.joined or seat.deleted:
            _in_class(seat)
        elif shelf.has_answered:
            _door(seat)
    except (Refused, Unreachable) as problem:
        _ask_for_code(f"{problem} The lessons still work, and you can try again.")
    shelf.keep_in_browser()


def _door(seat: Seat) -> None:
    who = st.session_state.setdefault("guesser", token_hex(8)), str(st.context.ip_address)
    GUESSES.check(*who)
    if not (room := seat.store.find(seat.code)):
        GUESSES.missed(*who, seat.code)
        _ask_for_code(f"No class has the code {seat.code}. Check it against your teacher's screen.")
        return

    def join() -> None:
        try:
            seat.join(room, st.session_state.get("real-name", ""))
        except (Refused, Unreachable) as problem:
            seat.trouble = str(problem)

    chrome.markup(bar.plain(), "bar")
    with st.container(key="joining"):
        chrome.markup(notice(f"Class {seat.code}", "Vote with the room, and draw your own boundaries."), "notice")
        with st.form("join", border=False):
            if room.real_names:
                st.text_input("Your name", max_chars=LONGEST_NAME, autocomplete="name", key="real-name")
            st.form_submit_button("Join", type="primary", width="stretch", on_click=join)
        if seat.trouble:
            st.warning(seat.trouble)
        st.caption(live_phone.promise(room.real_names))


def _news(seat: Seat) -> Hashable:
    """All that this learner's screen depends on."""
    room, place = seat.room, st.session_state["class-place"].removesuffix(WHY)
    if not room:
        return seat.trouble, seat.deleted
    slide = room.slide if room.pace == "paced" else room.slides.get(place)
    return seat.trouble, seat.deleted, seat.removed, room.pace, slide and (slide.name, room.stage(slide.step))


def _in_class(seat: Seat) -> None:
    if not seat.deleted:
        # What the page calls sent must have been stored. Only the pulse follows, for it knows when a hand is at work.
        seat.sync(follow=False)
    room, attempt, said = seat.room, None, ""
    if seat.deleted:
        said = notice("This class is over", "Your teacher has deleted it, with all its answers.", TO_THE_LESSONS)
    elif not room:
        said = notice("One moment", "This page will carry on by itself.", TO_THE_LESSONS)
    elif seat.removed:
        said = notice("You have left the class", "Your teacher removed you, and can let you back in.", TO_THE_LESSONS)
    elif room.pace == "paused":
        said = notice("Eyes up", "Your teacher has paused the class. Your work is kept.")
    elif step := _follow(room):
        attempt = _attempt(seat, room, step)
    elif room.pace == "free":
        entries = room.current(seat.kept.entries)
        said = plan.welcome(room.plan, entries) + plan.runs(room.plan, entries)
    else:
        said = live_phone.between_cards(seat, room)
    chrome.markup(live_phone.top(seat, attempt), "bar")
    if attempt:
        show_card(attempt, partial(live_phone.slots, seat))
    else:
        chrome.markup(said, "notice")

    def look() -> Hashable:
        seat.sync()
        return _news(seat)

    if not seat.deleted:
        pulse(look, _news(seat))


def _follow(room: Room) -> Step | None:
    """The card that the learner is at: the teacher's, unless the class is free."""
    if room.pace == "paced" and st.session_state["class-place"] != room.slide.name + WHY:
        st.session_state["class-place"] = room.slide.name
    slide = room.slides.get(st.session_state["class-place"].removesuffix(WHY))
    return slide.step if slide else None


def _attempt(seat: Seat, room: Room, step: Step) -> Following[Any]:
    """The same one for as long as the learner stays at the card, so that their hints stay too."""
    place, stage, record = st.session_state["class-place"], room.stage(step), ClassRecord(seat, room)
    before: Following[Any] | None = st.session_state.get("class-card")
    was_waiting = bool(before and before.step == step and before.waiting)
    attempt = Following(*step, record, room.plan, place.endswith(WHY))
    if before and (before.step, before.stage.resets) == (step, stage.resets):
        attempt, before.record = before, record
    attempt.stage, attempt.paced = stage, room.pace == "paced"
    if attempt is not before or (was_waiting and not attempt.waiting):
        # The learner's own settings come back, and those that this card takes over from the one before.
        earlier = room.plan.beside(step, -1) if step.card.inherits else None
        settings = dict(parse_qsl(record.entries.get(f"{(earlier or step).name}/now", "")))
        address.move_to({"code": seat.code, "slide": place} | settings)
        st.session_state[PLAY] = was_waiting and not attempt.waiting
    st.session_state["class-card"] = attempt
    attempt.open()
    return attempt
