"""The learner's record. It is kept in their browser, so that a reload loses nothing."""

from secrets import token_hex

import orjson
import streamlit as st

from lib.classroom.record import Record
from lib.ui.components import component

NEWEST = 24  # changes sent with each run; the browser has applied all earlier ones


def record() -> Record:
    found: Record = st.session_state.setdefault("record", Record())
    return found


def ask_browser() -> None:
    """For the whole record, even if this tab seems to have it."""
    st.session_state["memory-asked"] = st.session_state.get("memory-asked", 0) + 1


def browser_has_answered() -> bool:
    return bool(st.session_state.get("memory-answered") == st.session_state.get("memory-asked", 0))


def keep_in_browser() -> None:
    """Call after anything that may add to the record."""

    def recall() -> None:
        report = st.session_state["memory"]["stored"]
        record().take(report["stored"], report["applied"])
        st.session_state["memory-heard"] = report["serial"]
        st.session_state["memory-answered"] = report["asked"]

    data = {
        "session": st.session_state.setdefault("memory-session", token_hex(8)),
        "count": len(record().changes),
        "newest": [list(change) for change in record().changes[-NEWEST:]],
        "heard": st.session_state.get("memory-heard", 0),
        "asked": st.session_state.get("memory-asked", 0),
    }
    # As bytes: for any other kind of data, Streamlit would import pandas.
    component("memory")(key="memory", data=orjson.dumps(data), on_stored_change=recall)
