"""A page's ties to its class: the database, and the pulse by which it hears of changes."""

import os
from collections.abc import Callable, Hashable
from contextlib import suppress

import msgspec
import streamlit as st

from lib.classroom.live.store import Store
from lib.ui.components import component

SETTING = "BOUNDARY_LAB_DATABASE_URL"
LEARNERS_BEAT_MS, TEACHERS_BEAT_MS = 1000, 500


@st.cache_resource(show_spinner=False)
def store() -> Store:
    address = os.environ.get(SETTING, "")
    with suppress(FileNotFoundError):  # most installations have no secrets
        address = address or st.secrets.get(SETTING, "")
    return Store(address)


@st.fragment
def pulse(look: Callable[[], Hashable], drawn: Hashable, tell: Callable[[str, str], None] | None = None) -> None:
    """Streamlit can't push, so the browser asks. The fragment "card" runs again once `look` gives something new.

    `tell` hears the teacher's buttons. The browser repeats each press until it is told that the press was heard.
    """

    def beat() -> None:
        heard = st.session_state["pulse"]["beat"]
        st.session_state["pulse-heard"] = heard["serial"]
        for number, order, value in heard["orders"]:
            if tell and number > st.session_state.get("pulse-obeyed", 0):
                st.session_state["pulse-obeyed"] = number
                tell(str(order), str(value))
        if look() != drawn:
            st.rerun("card")

    every = TEACHERS_BEAT_MS if tell else LEARNERS_BEAT_MS
    data = msgspec.json.encode({"heard": st.session_state.get("pulse-heard", 0), "every": every})
    component("pulse")(key="pulse", data=data, on_beat_change=beat)
