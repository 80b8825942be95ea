"""One tab, as Python knows it. frontend/outbox.js is the other end.

The tab sends a Post: its taps, and whatever its stored logs hold that Python lacks. Every reply carries `mail()`.
Each side repeats itself until the other has confirmed, so any message may be lost, or arrive twice or late.
"""

import base64
from collections.abc import Callable, Iterable
from contextlib import suppress
from secrets import token_hex
from typing import Any

import msgspec

from lib.browser.log import Event, Log

EXPIRY = "expiry"  # when an event of this kind runs out, the browser deletes its whole log


class Tap(msgspec.Struct, frozen=True):
    """What a hand did, with the facts of the screen on which it did it."""

    id: str
    at: int
    kind: str
    about: str = ""
    value: str = ""
    log: str = ""  # the log that it is for. A tap without one isn't stored, and ends with the tab.
    take: int = 0
    vote: int = 0
    revision: int = 0  # of the class, for a teacher's order
    settings: str = ""  # where a card's controls stood
    values: dict[str, Any] = {}  # where a move left them

    @property
    def content(self) -> bytes:
        """A file's, cut off just after its first megabyte."""
        return base64.b64decode(self.value)


class Post(msgspec.Struct):
    session: str
    serial: int
    applied: int = 0  # the last delivery that the tab has dealt with
    logs: dict[str, dict[str, Any]] = {}  # changed entries, and None for each that is gone
    taps: list[Tap] = []
    blocked: bool = False  # whether the browser has refused to store something


class StoredLog(Log):
    """Whatever is added here or removed is done in the browser's storage too, entry by entry."""

    def __init__(self, name: str, write: Callable[[str, str, Event | None], None]) -> None:
        self.name, self._write, self.loaded = name, write, False
        self._version_1: dict[str, str] = {}
        super().__init__()

    def add(self, events: Iterable[Event]) -> list[Event]:
        added = super().add(events)
        for event in added:
            self._write(self.name, event.key, event)
        return added

    def remove(self, events: Iterable[Event]) -> None:
        for event in events:
            self._discard(event.key)
            self._write(self.name, event.key, None)

    def hear(self, entries: dict[str, Any]) -> None:
        self.loaded = True
        for key, entry in entries.items():
            if entry is None:
                self._discard(key)
            elif isinstance(entry, str):
                self._version_1[key] = entry
            else:
                with suppress(msgspec.ValidationError):
                    super().add([msgspec.convert(entry, Event)])

    def migrate(self, convert: Callable[[dict[str, str]], Iterable[Event]]) -> None:
        """The first format kept short texts by name."""
        if self._version_1:
            self.add(convert(self._version_1))
            while self._version_1:
                self._write(self.name, self._version_1.popitem()[0], None)


class Browser:
    def __init__(self) -> None:
        self.session, self.blocked, self.posts = token_hex(8), False, 0
        self._logs: dict[str, StoredLog] = {}
        self._wanted: dict[str, bool] = {}  # by the page that is being drawn, and whether it must hear of an empty one
        self._serial = self._delivered = 0
        self._deliveries: dict[tuple[str, str], dict[str, Any]] = {}
        self._taps: dict[str, Tap] = {}
        self._taken: set[str] = set()
        self._done: set[str] = set()

    def receive(self, post: Post) -> None:
        if post.session != self.session or post.serial <= self._serial:
            return
        self._serial, self.blocked, self.posts = post.serial, post.blocked, self.posts + 1
        self._deliveries = {key: each for key, each in self._deliveries.items() if each["number"] > post.applied}
        for name in post.logs.keys() & self._logs.keys():
            gone = {key for (log, key), each in self._deliveries.items() if log == name and not each["event"]}
            self._logs[name].hear({key: entry for key, entry in post.logs[name].items() if not {key, ""} & gone})
        self._done &= {tap.id for tap in post.taps}
        self._taps = {tap.id: tap for tap in post.taps if tap.id not in self._taken and tap.id not in self._done}

    def log(self, name: str, insist: bool = False) -> StoredLog:
        """It is empty until the tab has sent it, and meanwhile the tab holds back any page that was drawn from it.

        A tab doesn't report a log that is empty, which saves a first visit one run, unless the page insists.
        """
        self._wanted[name] = insist or self._wanted.get(name, False)
        return self.unread_log(name)

    def unread_log(self, name: str) -> StoredLog:
        """For writing alone."""
        if name not in self._logs:
            self._logs[name] = StoredLog(name, self._write)
        return self._logs[name]

    def drop_log(self, name: str) -> None:
        self._logs.pop(name, None)
        self._deliveries = {key: each for key, each in self._deliveries.items() if key[0] != name}
        self._write(name, "", None)

    @property
    def _lacks_a_log(self) -> bool:
        return not all(self.unread_log(name).loaded for name in self._wanted)

    def taps(self, *kinds: str, log: str = "") -> list[Tap]:
        """Those of these kinds, or for this log, that have not been handed over yet.

        The first wait until the page has all its logs, so that no file is made from half of the work.
        """
        if not log and self._lacks_a_log:
            return []
        found = [tap for tap in self._taps.values() if (tap.log == log if log else tap.kind in kinds and not tap.log)]
        for tap in found:
            self._taken.add(self._taps.pop(tap.id).id)
        return found

    def offer(self, file_name: str, content: bytes) -> None:
        """The browser saves it as a download."""
        self._deliver(("", file_name), {"file": file_name, "content": base64.b64encode(content).decode()})

    def send_to(self, address: str) -> None:
        """The browser follows this link, once it has stored all that was written before."""
        self._deliver(("", ""), {"address": address})

    def _write(self, name: str, key: str, event: Event | None) -> None:
        self._deliver((name, key), {"log": name, "key": key, "event": event})

    def _deliver(self, place: tuple[str, str], delivery: dict[str, Any]) -> None:
        self._delivered += 1
        self._deliveries.pop(place, None)
        self._deliveries[place] = delivery | {"number": self._delivered}

    def mail(self, stored: bool = True) -> dict[str, Any]:
        """Ends a page's run. The tab keeps its taps until a page says that what they did is `stored`."""
        if stored:
            self.taps(*(tap.kind for tap in self._taps.values()))  # they were meant for a page that has been left
            self._done, self._taken = self._done | self._taken, set()
        wanted, self._wanted = self._wanted, {}
        loaded = {name: self.unread_log(name).loaded for name in wanted}
        deliveries = list(self._deliveries.values())
        # Deliveries are repeated until the next post, which can wait unless they are large.
        large = len(msgspec.json.encode(deliveries)) > 2000
        return {
            "session": self.session,
            "serial": self._serial,
            "logs": loaded,
            "done": list(self._done),
            "deliveries": deliveries,
            "blocked": self.blocked,
            "confirm": large or any((insist or self._taps) and not loaded[name] for name, insist in wanted.items()),
        }
