"""The teacher's side of a live class. Their browser keeps the secret, and a copy from which the room is restored."""

import time
from contextlib import suppress
from dataclasses import dataclass, field

from lib.classroom.live import keys, tally
from lib.classroom.live.keys import Key
from lib.classroom.live.room import Deleted, Refused, Room, Unreachable
from lib.classroom.live.store import Store
from lib.classroom.live.tally import Member
from lib.classroom.record import Record

USE_SECONDS = 600  # how often an open page counts as a use of its class
COPY_SECONDS = 5  # how often the browser is sent the learners' answers


@dataclass
class Desk:
    store: Store
    kept: Record
    secret: str
    room: Room
    everyone: list[Member] = field(default_factory=list)
    members: list[Member] = field(default_factory=list)  # those who count
    trouble: str = ""
    deleted: bool = False
    _orders: list[tuple[str, str]] = field(default_factory=list)  # those that the store has yet to hear
    _used: float = 0
    _copied: float = 0
    _filled: str = ""  # the room's copy that has been given what this browser holds

    def tell(self, order: str, value: str) -> None:
        self._orders.append((order, value))
        self.sync()
        if self._orders:  # the slides go on without the database
            self.room = self.room.told(order, value)

    def delete(self) -> None:
        with suppress(Deleted):
            self.store.delete(self.secret)
        self.sync()

    def sync(self) -> None:
        try:
            self._exchange()
            self.trouble = ""
        except Deleted:
            self.deleted = True
            keys.forget(self.kept, self.room.code)
        except (Unreachable, Refused) as problem:
            self.trouble = str(problem)

    def _exchange(self) -> None:
        room, key = self.store.find(self.room.code), keys.key_to(self.kept, self.room.code)
        if not room and key and key.expired:
            raise Deleted
        if not room or room.id != self.room.id or room.revision < self.room.revision:
            room = self.store.restore(self.secret, self.room)
        if room.copy != self._filled:
            if lost := keys.answers_to_restore(self.kept, room, key.used - tally.AWAY_SECONDS if key else 0):
                self.store.restore_members(self.secret, lost)
            self._filled = room.copy
        if stale := time.time() - self._used > USE_SECONDS:
            room, self._used = self.store.tell(self.secret), time.time()
        while self._orders:
            room = self.store.tell(self.secret, *self._orders[0])
            self._orders.pop(0)
        self.room, self.everyone = room, self.store.members(self.secret)
        self.members = tally.admitted(room, self.everyone)
        if moved := stale or not key or key.room.revision < room.revision:
            keys.keep(self.kept, Key(self.secret, room, time.time()))
        if (moved or time.time() - self._copied > COPY_SECONDS) and self.everyone and room.copy == self._filled:
            keys.keep_answers(self.kept, room, self.everyone)
            self._copied = time.time()
