"""A page that is drawn as HTML, and hears taps: one component, whose other end is lib/browser/frontend/page.js."""

import threading
import zlib
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field
from datetime import timedelta, timezone
from typing import Any, TypeVar

import htpy as h
import msgspec
import streamlit as st

from lib.browser.browser import Browser, Post
from lib.browser.log import packed
from lib.cards.learner import Learner
from lib.markup.elements import as_string
from lib.ui import chrome
from lib.ui.components import component
from lib.ui.figure import Figure, FigureRequest, envelope

T = TypeVar("T")
WORDS = {
    "offline": "No connection. This page will carry on by itself.",
    "unsent": "Not sent yet: {}. It is kept here, and will be sent by itself.",
}


@dataclass
class Page:
    top: h.Node = None
    body: h.Node = None
    key: str = ""  # a page with another key is a new screen, not news on the same one
    card: Mapping[str, str | None] | None = None  # its slots
    figure: Figure | None = None
    motion: tuple[Any, ...] = ()
    context: dict[str, Any] = field(default_factory=dict)  # the facts that each tap on this screen carries
    stored_taps: Mapping[str, str] = field(default_factory=dict)  # the kinds that go to that log, and their names
    is_stored: bool = True  # whether what the taps did is safe, so that the browser may forget them
    poll: int = 0  # seconds between signs of life
    files: list[str] | None = None  # those that the browser should send again if the server forgets them
    afterwards: Callable[[], None] = lambda: None


class Message(msgspec.Struct):
    post: Post | None = None
    figure: FigureRequest | None = None
    have: int = 0  # the digest of the page that the browser has


class Tab:
    """All that the server remembers of one tab. None of it is needed to carry on after a restart."""

    def __init__(self) -> None:
        self.browser = Browser()
        self.learner = Learner(self.browser)
        self.lock = threading.RLock()  # a new run may begin while the last is still ending
        self.is_outdated = True  # whether more than the figure may have changed
        self.plots = False
        self._kept: dict[Hashable, Any] = {}
        self._figure: Figure | None = None
        self._request, self._digest, self._have = FigureRequest(), 0, 0

    def kept(self, key: Hashable, make: Callable[[], T]) -> T:
        if key not in self._kept:
            self._kept[key] = make()
        found: T = self._kept[key]
        return found

    def swap(self, key: Hashable, value: T) -> T | None:
        """Gives what was there before."""
        before: T | None = self._kept.get(key)
        self._kept[key] = value
        return before

    def receive(self) -> None:
        # One that was sent from the page before this is missing here, and is sent again.
        message = msgspec.convert(st.session_state.get("page", {}).get("message") or {}, Message)
        with self.lock:
            posts, request, self._have = self.browser.posts, message.figure, message.have
            if message.post:
                self.browser.receive(message.post)
            self.is_outdated |= self.browser.posts != posts
            if request and request.serial > self._request.serial and self._figure:
                is_asked = self._figure.is_asked(request)  # if not, it stays unanswered, and may be sent again
                self._request = request if is_asked else self._request
                self._figure.hear(request)
                self.is_outdated |= not is_asked or (bool(request.changes) and not request.held)

    def reply(self, draw: Callable[["Tab"], Page]) -> tuple[bytes, Callable[[], None]]:
        request, have = self._request, self._have
        self._request, self._have = FigureRequest(request.serial), 0
        if self._figure and (request.held or request.slider) and not self.is_outdated:
            header, parts = self._figure.reply(request)  # a drag concerns only the figure
            return envelope(header | {"digest": self._digest}, parts), lambda: None
        self.is_outdated = False
        page = draw(self)
        header, parts = page.figure.reply(request, page.motion) if page.figure else ({}, [b""] * 3)
        shown = {"top": as_string(page.top), "body": as_string(page.body), "key": page.key, "card": page.card}
        parts.append(
            packed(shown | {"context": page.context, "stored": page.stored_taps, "poll": page.poll, "words": WORDS})
        )
        self._figure, self._digest = page.figure, zlib.crc32(parts[0] + parts[-1])
        mail = self.browser.mail(page.is_stored) | {"files": page.files, "plots": self.plots}
        is_known = have == self._digest and request.place is None and not page.motion
        return envelope(header | {"digest": self._digest, "mail": mail}, [] if is_known else parts), page.afterwards


def this_tab() -> Tab:
    if "tab" not in st.session_state:
        st.session_state["tab"] = Tab()
    tab: Tab = st.session_state["tab"]
    return tab


def show_page(draw: Callable[[Tab], Page], cards_follow: bool = False) -> None:
    """At most once on a page. Each tap, and each piece of news, runs only `draw` again.

    If `cards_follow`, plotly.js is fetched while the visitor reads.
    """
    tab = this_tab()
    tab.is_outdated, tab.plots = True, cards_follow
    _run(tab, draw)


@st.fragment
@chrome.naming_errors()
def _run(tab: Tab, draw: Callable[[Tab], Page]) -> None:
    with tab.lock:
        data, afterwards = tab.reply(draw)
    component("page")(key="page", data=data, on_message_change=tab.receive)
    afterwards()


def zone() -> timezone:
    """The visitor's."""
    return timezone(-timedelta(minutes=st.context.timezone_offset or 0))
