"""One class, as a server holds it: the teacher's log and one for each learner.

Pages read and add in memory, and never wait for the database. `exchange` brings the two into step, in the background.
"""

import threading
import time
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from typing import TYPE_CHECKING

from lib.browser.log import Event, Log, now, packed, unpacked
from lib.live_class.limits import USE_MS, Refused
from lib.live_class.room import Room

if TYPE_CHECKING:
    from lib.live_class.store import Store

TEACHER = "teacher"
STALLED_SECONDS = 3
SLOW = "The class's database is not answering."
TAKEN = "Another class has this code now. Please start a new class."
JOURNAL_SLACK = 300_000  # bytes of outdated events that a journal may hold

Batch = dict[str, list[Event]]  # by whose log they belong to


class LiveClass:
    def __init__(self, store: "Store", code: str, changed: Callable[[], None] = lambda: None) -> None:
        self.code, self._store, self._changed = code, store, changed
        self.id = ""  # empty while the database has no such class
        self.copy = ""
        self.looked = False  # whether the database has been asked
        self.is_shared = False  # whether another copy of the app writes to it
        self.logs: dict[str, Log] = {TEACHER: Log()}
        self.version = 0  # grows with every change but a learner's sign of life
        self.added = self.stored = 0  # counts of additions
        self.urgent = threading.Event()
        self._turn = threading.Condition()
        self._room: Room | None = None
        self._unsaved: Batch = {}
        self._clock = self._cursor = self._journal_bytes = self._whole_bytes = 0
        self._listed_as_deleted = self._must_replace = False
        self._used, self._kept = 0, (0, False)
        self._failure, self._exchanging_since = "", 0.0

    @property
    def deleted(self) -> bool:
        return bool(self.logs[TEACHER].get("deleted").value)

    @property
    def room(self) -> Room | None:
        """None for a class that is deleted, or not known here."""
        return None if self.deleted else self._room

    @property
    def trouble(self) -> str:
        stalled = self._exchanging_since and time.monotonic() - self._exchanging_since > STALLED_SECONDS
        return self._failure or (SLOW if stalled else "")

    def now(self) -> int:
        """Later than every order and every arrival before it."""
        with self._turn:
            self._clock = max(now(), self._clock + 1, self.logs[TEACHER].clock + 1)
            return self._clock

    def claim(self, class_id: str) -> None:
        """For a teacher, who has the secret of a class that the database lacks."""
        self.id = self.id or class_id

    def abandon(self) -> None:
        """A class that could not be started must not turn up in the database later."""
        with self._turn:
            self.id, self.logs, self._room, self._unsaved, self.stored = "", {TEACHER: Log()}, None, {}, self.added

    def whole(self) -> Batch:
        with self._turn:
            return {who: list(log) for who, log in self.logs.items()}

    def add(self, batch: Mapping[str, Iterable[Event]], urgent: bool = True) -> None:
        with self._turn:
            new = self._merge(batch)
            for who, events in new.items():
                self._unsaved.setdefault(who, []).extend(events)
            self.added += bool(new)
        if new and urgent:
            self.use()
            self.urgent.set()

    def use(self) -> None:
        self._used = now()

    def wait(self, until: Callable[[], object], seconds: float) -> bool:
        with self._turn:
            self._turn.wait_for(lambda: until() or self.trouble, seconds)
            return bool(until())

    def _merge(self, batch: Mapping[str, Iterable[Event]]) -> Batch:
        """Of a deleted class, nothing stays but the order that deleted it."""
        orders = self.logs[TEACHER]
        new = {TEACHER: orders.add(batch.get(TEACHER, ()))}
        if self.deleted:
            self._must_replace |= len(orders) > 1 or len(self.logs) > 1 or bool(batch.keys() - {TEACHER})
            orders.remove(order for order in orders if order.kind != "deleted")
            self.logs, self._room, self._unsaved = (
                {TEACHER: orders},
                None,
                {TEACHER: list(orders)} if self._unsaved else {},
            )
            new = {TEACHER: [order for order in new[TEACHER] if order.kind == "deleted"]}
        else:
            for who in batch.keys() - {TEACHER}:
                log = self.logs.get(who) or Log()
                new[who] = log.add(batch[who])
                if log and who not in self.logs:
                    self.logs = self.logs | {who: log}  # a new dictionary, for pages read the old one without a lock
            if self.id and not self._room and orders.get("plan").value:
                with suppress(ValueError):
                    self._room = Room(self.id, orders)
        if any(event.kind != "here" for events in new.values() for event in events):
            self.version += 1
        if new[TEACHER]:
            self._changed()
        return {who: events for who, events in new.items() if events}

    def exchange(self) -> None:
        """Stores what is new here, and fetches what is new there."""
        self.urgent.clear()
        self._exchanging_since, failure = time.monotonic(), ""
        try:
            self._exchange()
        except Refused as problem:
            failure = str(problem)
        with self._turn:
            self._failure, self._exchanging_since = failure, 0
            self._turn.notify_all()

    def _exchange(self) -> None:
        if not self.copy and not self._attach():
            return
        with self._turn:
            batch, added = {who: list(events) for who, events in self._unsaved.items()}, self.added
        number = self._write(batch) if batch or self._must_replace else None
        if number != self._cursor + 1 and not self._read():
            self.copy = ""  # it was wiped, so next time it is put back from here
            self.urgent.set()
            return
        if batch and number is None:
            self.urgent.set()
            return
        with self._turn:
            self._cursor, self.stored = max(self._cursor, number or 0), added
            sent = {who: set(events) for who, events in batch.items()}
            left = {
                who: [each for each in events if each not in sent.get(who, ())] for who, events in self._unsaved.items()
            }
            self._unsaved = {who: events for who, events in left.items() if events}
            self._turn.notify_all()
        joined = len(self.logs) > 1
        if self._used and (self._used - self._kept[0] > USE_MS or joined > self._kept[1]):
            self._store.keep(self.copy, joined)
            self._kept = self._used, joined

    def _attach(self) -> bool:
        listing = self._store.find([self.code]).get(self.code)
        if not listing and self.id:
            listing = self._store.create(self.code, self.id, packed(self.whole()), self.deleted)
        if listing and self.id not in ("", listing.id):
            raise Refused(TAKEN)
        if listing:
            with self._turn:
                self.id, self._listed_as_deleted, self._kept = listing.id, listing.deleted, (0, False)
                self._cursor = self._journal_bytes = 0
                self._unsaved = {who: events for who, events in self.whole().items() if events}
            self.copy = listing.copy if self._read(listing.copy) else ""
        self.looked = True
        return bool(self.copy)

    def _write(self, batch: Batch) -> int | None:
        outgrown = self._journal_bytes > 2 * self._whole_bytes + JOURNAL_SLACK
        if not (outgrown or self._must_replace or self.deleted != self._listed_as_deleted):
            self._journal_bytes += len(body := packed(batch))
            return self._store.append(self.copy, body)
        with self._turn:
            whole, deleted, self._must_replace = self.whole(), self.deleted, False
        try:
            number = self._store.replace(self.copy, self._cursor, body := packed(whole), deleted)
        except Refused:
            self._must_replace = True
            raise
        self._listed_as_deleted, self._journal_bytes, self._whole_bytes = deleted, len(body), len(body)
        return number

    def _read(self, copy: str = "") -> bool:
        if (entries := self._store.read(copy or self.copy, self._cursor)) is None:
            return False
        self.is_shared |= bool(entries and not copy)
        for number, body in entries:
            batch = unpacked(body, Batch)
            with self._turn:
                self._merge(batch)
                self._cursor, self._journal_bytes = number, self._journal_bytes + len(body)
        return True
