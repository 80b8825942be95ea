"""The teacher's side of a live class: their orders, and their browser's copy of it."""

import time

from msgspec.structs import replace as changed

from lib.browser.browser import EXPIRY, Browser
from lib.browser.log import Event, now
from lib.live_class import exam
from lib.live_class.keys import ClassKeys, Key
from lib.live_class.room import ORDERS
from lib.live_class.state import TEACHER, Batch, LiveClass

POLL_SECONDS = 10
BACKUP_SECONDS = 8
BACKUP_SLACK = 100_000  # bytes of outdated events that a backup may hold


class Teacher:
    def __init__(self, browser: Browser, key: Key) -> None:
        self.browser, self.key = browser, key
        self.undone: Batch = {}  # what this tab deleted, for as long as it stays open
        self.was_overtaken = False  # whether the last order was dropped, because the class had moved on
        self.is_leaving = False  # whether they have asked to take the class off this computer
        self._live: LiveClass | None = None
        self._awaited = 0
        self._compared: tuple[LiveClass, int] | None = None  # the class as it last stood beside its backup
        self._backed_up: set[tuple[str, Event]] = set()
        self._next_backup, self._room_left = 0.0, -1  # the bytes that may be added before it is written afresh

    @property
    def is_stored(self) -> bool:
        """Whether the database has all their orders."""
        return not self._live or self._live.stored >= self._awaited

    @property
    def can_restore(self) -> bool:
        return bool(ClassKeys(self.browser).orders(self.key.code).get("plan").value)

    def hear(self, live: LiveClass) -> None:
        """A class that the database has lost comes back only when asked, for it may have been deleted on purpose."""
        keys = ClassKeys(self.browser)
        orders, self.key = keys.orders(live.code), keys.get(live.code) or self.key
        self.is_leaving |= bool(self.browser.taps("forget"))
        if live.looked and (self.browser.taps("restore") or orders.get("deleted").value):
            live.claim(self.key.id)
        if live.id != self.key.id:
            return
        if live is not self._live:
            self._live, self._awaited = live, 0
        before = live.added
        live.add({TEACHER: [order for order in orders if order.kind != EXPIRY]})
        if self._obey(live) or live.added != before:
            self._awaited = live.added
        if live.deleted:
            self._room_left = -1
            if self.key.plan or not orders.get("deleted").value:
                keys.bury(self.key, live.logs[TEACHER].get("deleted"))
        elif live.room:
            orders.add(live.logs[TEACHER])
            self._back_up(live, keys, live.room.plan.name)
            live.use()

    def leave(self, live: LiveClass) -> tuple[Key, Batch] | None:
        """Gives all that the browser had, so that it can be undone. None until the browser has sent it."""
        keys = ClassKeys(self.browser)
        if (backup := live.whole() if live.id == self.key.id else keys.backup(live.code)) is None:
            return None
        logs, self.is_leaving = backup | {TEACHER: list(keys.orders(live.code))}, False
        keys.forget(live.code)
        return self.key, logs

    def _obey(self, live: LiveClass) -> bool:
        taps = self.browser.taps(*ORDERS, "undelete")
        for tap in taps:
            if tap.kind == "undelete" and self.undone:
                live.add(self.undone | {TEACHER: [*self.undone[TEACHER], Event("deleted", at=live.now())]})
                self.undone = {}
            elif room := live.room:
                orders = room.obey(tap, live.now())
                repeated = room.orders.get(
                    tap.kind, tap.about, room.stage(room.step(tap.about)).take * (tap.kind != "take")
                )
                self.was_overtaken = not orders and repeated.value != tap.value
                self.undone = live.whole() if orders and tap.kind == "deleted" else self.undone
                live.add({TEACHER: [*exam.opening(room, orders, self.key.secret), *orders]})
        return bool(taps)

    def _back_up(self, live: LiveClass, keys: ClassKeys, plan: str) -> None:
        key = changed(self.key, plan=plan, deleted=0, started=self.key.started or now(), learners=len(live.logs) - 1)
        if key.copy != live.copy or not live.copy:
            if (backup := keys.backup(live.code)) is not None:
                live.add(backup)
                key = changed(key, copy=live.copy, learners=len(live.logs) - 1)
        elif time.monotonic() >= self._next_backup:
            self._add_to_backup(live, keys)
        keys.keep(key)
        self.key = key

    def _add_to_backup(self, live: LiveClass, keys: ClassKeys) -> None:
        afresh, state = self._room_left < 0, (live, live.version)
        if state == self._compared and not afresh:
            return
        self._compared, whole = state, live.whole()
        new = {
            who: [each for each in events if afresh or (who, each) not in self._backed_up]
            for who, events in whole.items()
        }
        new = {
            who: events for who, events in new.items() if who != TEACHER and any(each.kind != "here" for each in events)
        }
        if new:
            size = keys.back_up(live.code, new, afresh)
            self._room_left = size + BACKUP_SLACK if afresh else self._room_left - size
            self._backed_up = {(who, event) for who, events in whole.items() for event in events}
            self._next_backup = time.monotonic() + BACKUP_SECONDS
