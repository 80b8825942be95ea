"""All that one browser tab holds, and its release when the tab has gone.

Streamlit keeps a closed tab's state until some later visitor displaces it, which may be never.
"""

import threading
import time
from dataclasses import dataclass, field
from functools import cache
from typing import Any, Literal, NamedTuple
from uuid import uuid4

import streamlit as st

from lib.ui.server.internals import Session
from lib.your_data import store
from lib.your_data.limits import Refusal
from lib.your_data.names import quote
from lib.your_data.reading.questions import Reading

GRACE_SECONDS = 30  # a dropped connection usually comes back sooner
IDLE_SECONDS = 3600
RELEASED = "Your data was removed from the server while this tab was away or idle. Load it again to carry on."
Origin = Literal["upload", "paste", "sample"]


class Named(NamedTuple):
    name: str
    file: store.File
    origin: Origin


@dataclass(eq=False)
class DataTab:
    loaded: Named | None = None
    arrival: Named | None = None  # it replaces the loaded file only once it has been read
    notice: str = ""  # why the arrival was refused, or why the data has gone
    reading: Reading = field(default_factory=Reading)
    choices: dict[str, Any] = field(default_factory=dict)  # they outlive a file, and are used if they still apply
    fitted: Any = None  # names the fit on show, for the figure and the downloads: Streamlit would keep their arguments
    token: str = ""  # different for every arrival
    used: float = 0
    seen: float = 0

    def receive(self, name: str, content: bytes, origin: Origin = "upload") -> None:
        self.arrival, self.notice, self.token = None, "", uuid4().hex
        try:
            self.arrival = Named(name, store.admit(content, always=origin == "sample"), origin)
        except Refusal as refusal:
            self.notice = f"{quote(name)} was not loaded. {refusal}"

    def adopt(self) -> None:
        self.loaded, self.arrival, self.notice, self.reading = self.arrival or self.loaded, None, "", Reading()
        self.fitted = None

    def release(self, notice: str = "") -> None:
        self.loaded = self.arrival = self.fitted = None
        self.notice, self.reading, self.choices, self.token = notice, Reading(), {}, uuid4().hex


_watched: dict[DataTab, Session] = {}


def release_abandoned(now: float) -> None:
    for tab, session in _watched.copy().items():
        if session.is_connected:
            tab.seen = now
        if now > min(tab.seen + GRACE_SECONDS, tab.used + IDLE_SECONDS):
            del _watched[tab]
            tab.release(RELEASED if tab.loaded or tab.arrival else "")
    store.sweep()


@cache
def _keep_watch() -> None:
    def watch() -> None:
        while True:
            time.sleep(2)
            release_abandoned(time.monotonic())

    threading.Thread(target=watch, daemon=True).start()


def this_tab() -> DataTab:
    tab: DataTab = st.session_state.setdefault("your_data-tab", DataTab())
    tab.used = tab.seen = time.monotonic()
    _watched[tab] = Session()
    _keep_watch()
    return tab
