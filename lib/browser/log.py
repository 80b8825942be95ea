"""A log of events. Whatever is kept, in a browser, a file or the database, is kept as one.

Adding an event twice changes nothing, and the order of adding doesn't matter, so any two copies can be merged.
"""

import base64
import time
import zlib
from collections.abc import Iterable, Iterator
from typing import TypeVar

import msgspec

T = TypeVar("T")
MOST_UNPACKED_BYTES = 60_000_000
EVENT_BYTES = 100


def now() -> int:
    """In milliseconds, as all times here are."""
    return time.time_ns() // 1_000_000


def _key(kind: str, about: str, take: int) -> str:
    return f"{kind} {about} {take}"


class Event(msgspec.Struct, frozen=True, omit_defaults=True, cache_hash=True):
    kind: str
    about: str = ""  # usually a card's id
    value: str = ""
    at: int = 0  # its place in the log's order
    id: str = ""  # an event with one is kept for good. Without one, it replaces the last of its kind on that subject.
    take: int = 0  # in a class, a card that is reset starts a new take
    vote: int = 0  # 1 or 2 for an answer whose verdict was held back
    tries: int = 0
    heard: int = 0  # when it reached the class's server
    late: bool = False  # whether that was after the teacher had shown the answer
    until: int = 0  # when the browser deletes it

    @property
    def key(self) -> str:
        return self.id or _key(self.kind, self.about, self.take)

    def outranks(self, other: "Event") -> bool:
        return (self.at, -self.heard, self.value) > (other.at, -other.heard, other.value)


class Log:
    def __init__(self, events: Iterable[Event] = ()) -> None:
        self._events: dict[str, Event] = {}
        self._by_subject: dict[str, tuple[Event, ...]] = {}
        self.clock = 0  # its latest event's time
        self.version = 0  # grows with every change
        self.size = 0  # roughly, in bytes
        self.add(events)

    def __iter__(self) -> Iterator[Event]:
        return iter(list(self._events.values()))

    def __len__(self) -> int:
        return len(self._events)

    def subjects(self) -> list[str]:
        return list(self._by_subject)

    def about(self, subject: str) -> tuple[Event, ...]:
        """The oldest first."""
        return self._by_subject.get(subject, ())

    def get(self, kind: str, about: str = "", take: int = 0) -> Event:
        """The one event of a kind that is replaced. If there is none, one with no value."""
        return self._events.get(_key(kind, about, take)) or Event(kind, about, take=take)

    def lacks(self, event: Event) -> bool:
        held = self._events.get(event.key)
        return held is None or event.outranks(held)

    def add(self, events: Iterable[Event]) -> list[Event]:
        """Gives those that were new."""
        added = []
        for event in filter(self.lacks, events):
            held, self._events[event.key] = self._events.get(event.key), event
            others = (other for other in self.about(event.about) if other is not held)
            self._by_subject[event.about] = tuple(sorted((*others, event), key=lambda each: (each.at, each.key)))
            self.size += len(event.value) - (len(held.value) if held else -EVENT_BYTES)
            self.version, self.clock = self.version + 1, max(self.clock, event.at)
            added.append(event)
        return added

    def note(self, kind: str, about: str = "", value: str = "", take: int = 0, until: int = 0, heard: int = 0) -> Event:
        """Adds an event that is later than all the others."""
        event = Event(kind, about, value, max(now(), self.clock + 1), take=take, until=until, heard=heard)
        self.add([event])
        return event

    def remove(self, events: Iterable[Event]) -> None:
        for event in events:
            self._discard(event.key)

    def _discard(self, key: str) -> None:
        if held := self._events.pop(key, None):
            self.version, self.size = self.version + 1, self.size - len(held.value) - EVENT_BYTES
            self._by_subject[held.about] = tuple(event for event in self.about(held.about) if event is not held)


def packed(content: object) -> bytes:
    return zlib.compress(msgspec.json.encode(content))


def unpacked(content: bytes, shape: type[T], most: int = MOST_UNPACKED_BYTES) -> T:
    """Raises ValueError if it is damaged, too large or of another shape."""
    try:
        return msgspec.json.decode(zlib.decompressobj().decompress(content, most), type=shape)
    except zlib.error as problem:
        raise ValueError("damaged") from problem


def as_text(content: object) -> str:
    return base64.b64encode(packed(content)).decode()


def from_text(text: str, shape: type[T], most: int = MOST_UNPACKED_BYTES) -> T:
    """Quotes and spaces among its letters do no harm."""
    return unpacked(base64.b64decode(text.encode("ascii", "ignore")), shape, most)
