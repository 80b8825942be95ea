"""What the presenter and the private view share: finding the class that this browser teaches, and starting one."""

import time
from collections.abc import Hashable

import streamlit as st

from lib.classroom.live import keys
from lib.classroom.live.desk import Desk
from lib.classroom.live.keys import Key
from lib.classroom.live.room import Room
from lib.markup import bar
from lib.markup.elements import link
from lib.markup.live_phone import notice
from lib.ui import chrome
from lib.ui.live_class.connection import store
from lib.ui.progress import TEACHING

TO_THE_WORKSHOP = link("workshop", "Go to the workshop page", "bl-button")


def remember(secret: str, room: Room) -> None:
    keys.keep(TEACHING.record, Key(secret, room, time.time()))


def start(plan_name: str, real_names: bool) -> str:
    """The new class's code."""
    secret, room = store().start(plan_name, real_names)
    remember(secret, room)
    return room.code


def open_desk(code: str) -> Desk | None:
    """Brought up to date. None, after saying why, unless this browser holds the class's secret."""
    desk: Desk | None = st.session_state.get(f"desk-{code}")
    if not desk and (key := keys.key_to(TEACHING.record, code)):
        desk = st.session_state[f"desk-{code}"] = Desk(store(), TEACHING.record, key.secret, key.room)
    if desk and not desk.deleted:
        desk.sync()
    if desk and not desk.deleted:
        return desk
    if desk or TEACHING.has_answered:
        said = notice("The class is deleted", "All its answers are gone from the server.", TO_THE_WORKSHOP)
        if not desk:
            why = "It opens only in the browser that started the class, or one that was given the private link."
            said = notice("This page is the teacher's", why, link(f"join?code={code}", "Join the class", "bl-button"))
        chrome.markup(bar.plain(), "bar")
        chrome.markup(said, "notice")
    return None


def state(desk: Desk) -> Hashable:
    return desk.room.revision, desk.trouble, desk.deleted, len(desk.kept.changes)
