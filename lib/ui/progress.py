"""Records that are kept in the visitor's browser, so that a reload loses nothing."""

from dataclasses import dataclass
from secrets import token_hex

import msgspec
import streamlit as st

from lib.classroom.record import MOST_CHARACTERS, Change, Record
from lib.ui.components import component

NEWEST = 24  # changes sent with each run; the browser has applied all earlier ones


def _drop_outdated(changes: list[Change]) -> None:
    """A value that a later change replaces is neither kept nor sent. Its place stays, for the browser counts them."""
    replaced = set[str]()
    for place in reversed(range(len(changes))[-NEWEST:]):
        how, name, _ = changes[place]
        if how == "latest" and name in replaced:
            changes[place] = Change(how, name)
        elif how == "latest":
            replaced.add(name)


@dataclass
class _Exchange:
    record: Record
    session: str
    asked: int
    answered: int = 0
    heard: int = 0


@dataclass(frozen=True)
class Shelf:
    """One named record in the browser's storage."""

    name: str
    asks_at_once: bool = True  # otherwise a browser with nothing stored says nothing, which saves a run
    longest: int = MOST_CHARACTERS

    @property
    def _exchange(self) -> _Exchange:
        if (key := f"shelf-{self.name}") not in st.session_state:
            st.session_state[key] = _Exchange(Record(longest=self.longest), token_hex(8), int(self.asks_at_once))
        found: _Exchange = st.session_state[key]
        return found

    @property
    def storage_key(self) -> str:
        return f"boundary-lab-{self.name}"

    @property
    def record(self) -> Record:
        return self._exchange.record

    def ask_browser(self) -> None:
        """For the whole record, even if this tab seems to have it."""
        self._exchange.asked += 1

    @property
    def has_answered(self) -> bool:
        return self._exchange.answered == self._exchange.asked

    def keep_in_browser(self) -> None:
        """Call after anything that may add to the record."""
        exchange, key = self._exchange, f"memory-{self.name}"

        def recall() -> None:
            report = st.session_state[key]["stored"]
            exchange.record.take(report["stored"], report["applied"])
            exchange.heard, exchange.answered = report["serial"], report["asked"]

        _drop_outdated(exchange.record.changes)
        data = {
            "name": self.storage_key,
            "session": exchange.session,
            "count": len(exchange.record.changes),
            "newest": [list(change) for change in exchange.record.changes[-NEWEST:]],
            "heard": exchange.heard,
            "asked": exchange.asked,
        }
        # As bytes: for any other kind of data, Streamlit would import pandas.
        component("memory")(key=key, data=msgspec.json.encode(data), on_stored_change=recall)


RESULTS = Shelf("results", asks_at_once=False)  # the learner's own way through the course
TEACHING = Shelf("teaching", longest=2_000_000)  # the live classes that this browser runs
