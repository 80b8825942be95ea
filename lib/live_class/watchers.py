"""The pages that wait for news of their class, and the order in which they are woken."""

import logging
import threading
import time
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field

from lib.browser import log
from lib.live_class.state import TEACHER, LiveClass

AT_ONCE = 3  # phones being redrawn. More would only share the interpreter, and keep a teacher or a vote waiting.
REDRAW_SECONDS = 0.3  # after which a phone that was woken no longer counts among those
TEACHER_SECONDS = 1.5  # the most that phones wait for a teacher's page to be drawn
SENDING_SECONDS = 0.025  # and then for it to be sent
FORGOTTEN_SECONDS = 180
MISSED_MS = 8000


@dataclass
class Watcher:
    live: LiveClass
    news: Callable[[], Hashable]  # all that its page depends on
    gap: float = 0.5  # the least seconds between two looks at the news, unless the teacher gives an order
    is_teacher: bool = False
    wake: Callable[[], bool] = lambda: False  # runs the page again, and says whether it is still open
    _began: float = field(default_factory=time.monotonic)

    def __post_init__(self) -> None:
        """Make it before the page is drawn, so that what changes meanwhile is news."""
        self._revision, self._glance, self._looked = self.live.logs[TEACHER].clock, self._state(), self._began
        self._first_revision, self._drawn = self._revision, self.news()

    def _state(self) -> Hashable:
        live = self.live
        return live.version, live.stored, live.trouble, live.looked, live.copy

    @property
    def was_missed(self) -> bool:
        """Whether an order has long been news, which means that waking pages doesn't work here."""
        ordered = self.live.logs[TEACHER].clock
        return ordered != self._first_revision and log.now() - ordered > MISSED_MS and self.news() != self._drawn

    def is_due(self, now: float) -> bool:
        revision = self.live.logs[TEACHER].clock
        if revision == self._revision and (now - self._looked < self.gap or self._glance == self._state()):
            return False
        self._revision, self._glance, self._looked = revision, self._state(), now
        return self.news() != self._drawn


class Watchers:
    def __init__(self) -> None:
        self.stirred = threading.Event()
        self._lock = threading.Lock()
        self._waiting: dict[str, Watcher] = {}  # by tab
        self._due: dict[str, Watcher] = {}
        self._woken: dict[str, float] = {}
        self._teachers: dict[str, float] = {}  # until when phones wait for each
        self._scanned, self._ordered = 0.0, False

    def order_given(self) -> None:
        self._ordered = True
        self.stirred.set()

    def make_way(self, tab: str) -> None:
        """At the start of a teacher's run. No phone is woken until it has ended."""
        with self._lock:
            self._teachers[tab] = time.monotonic() + TEACHER_SECONDS

    def watch(self, tab: str, watcher: Watcher) -> None:
        """At the end of each run. A page is woken once."""
        with self._lock:
            self._waiting[tab] = watcher
            self._due.pop(tab, None)
            if tab in self._teachers:
                self._teachers[tab] = time.monotonic() + SENDING_SECONDS
            if self._woken.pop(tab, None) or len(self._waiting) == 1:
                self.stirred.set()

    def _scan(self, now: float) -> None:
        self._scanned, self._ordered = now, False
        for tab, watcher in list(self._waiting.items()):
            is_due = watcher.is_due(now)
            with self._lock:
                if self._waiting.get(tab) is watcher and (is_due or now - watcher._began > FORGOTTEN_SECONDS):
                    del self._waiting[tab]
                    self._due |= {tab: watcher} if is_due else {}

    def wake(self) -> None:
        now = time.monotonic()
        if self._ordered or now - self._scanned > 0.08:
            self._scan(now)
        with self._lock:
            self._woken = {tab: since for tab, since in self._woken.items() if now - since < REDRAW_SECONDS}
            self._teachers = {tab: until for tab, until in self._teachers.items() if now < until}
            for tab in sorted(self._due, key=lambda tab: not self._due[tab].is_teacher):
                if (self._teachers or len(self._woken) >= AT_ONCE) and not self._due[tab].is_teacher:
                    break
                if self._due.pop(tab).wake():
                    self._woken[tab] = now

    def run(self) -> None:
        while True:
            self.stirred.wait(0.01 if self._due else 0.1 if self._waiting else None)
            self.stirred.clear()
            try:
                self.wake()
            except Exception:  # the pages register again at their next poll
                logging.getLogger(__name__).exception("A class's pages could not be woken.")
                self._waiting, self._due = {}, {}
