"""The classes that a server has open. Each has a thread, so that none waits for another's database."""

import threading
import time
from secrets import token_urlsafe

from lib.browser.log import Event
from lib.live_class.codes import code_of, public_id
from lib.live_class.limits import Rate, Refused
from lib.live_class.room import YES
from lib.live_class.state import SLOW, TEACHER, LiveClass
from lib.live_class.store import Store
from lib.live_class.watchers import Watchers

POLL_SECONDS, SHARED_POLL_SECONDS = 1, 0.2  # for what other copies of the app have written
IDLE_SECONDS = 90  # longer than a hidden tab stays silent
PATIENCE_SECONDS = 2  # of a page that waits for the database. After that it is drawn, and woken later.
STARTING_SECONDS = 12


class Classes:
    def __init__(self, address: str) -> None:
        self.store, self.watchers = Store(address), Watchers()
        self.guesses = Rate(10, 200, "Too many wrong codes have been tried from here. Wait a minute, and try again.")
        self.starts = Rate(5, 20, "Too many classes have just been started from here. Wait a minute, and try again.")
        self._open: dict[str, tuple[LiveClass, float]] = {}  # with the time of its last use
        self._lock, self._closed = threading.Lock(), False
        threading.Thread(target=self.watchers.run, daemon=True).start()

    def open(self, code: str) -> LiveClass:
        with self._lock:
            live = self._open[code][0] if code in self._open else LiveClass(self.store, code, self.watchers.order_given)
            if code not in self._open:
                threading.Thread(target=self._keep_in_step, args=(live,), daemon=True).start()
            self._open[code] = live, time.monotonic()
        live.wait(lambda: live.looked, PATIENCE_SECONDS)
        return live

    def _keep_in_step(self, live: LiveClass) -> None:
        try:
            while True:
                live.exchange()
                if live.trouble:
                    time.sleep(POLL_SECONDS)
                live.urgent.wait(SHARED_POLL_SECONDS if live.is_shared else POLL_SECONDS)
                with self._lock:
                    is_idle = time.monotonic() - self._open[live.code][1] > IDLE_SECONDS
                    if self._closed or (is_idle and live.stored == live.added):
                        del self._open[live.code]
                        return
        except BaseException:
            del self._open[live.code]  # so that the next visitor opens it afresh
            raise

    def close(self) -> None:
        self._closed = True
        while self._open:
            time.sleep(0.05)

    def start(self, plan_name: str, real_names: bool, visitor: tuple[str, str]) -> str:
        """The new class's secret, once it is stored. Raises Refused."""
        self.starts.check(visitor)
        while True:
            live = self.open(code_of(class_id := public_id(secret := token_urlsafe(24))))
            if not live.wait(lambda: live.looked, STARTING_SECONDS):  # noqa: B023
                raise Refused(live.trouble or SLOW)
            if not live.id:
                break
        self.starts.count(visitor, live.code)
        live.claim(class_id)
        live.add({TEACHER: [Event("plan", value=plan_name, at=1), Event("names", value=YES * real_names, at=1)]})
        if not live.wait(lambda: live.stored, STARTING_SECONDS):
            why = live.trouble or SLOW
            live.abandon()
            raise Refused(why)
        return secret
