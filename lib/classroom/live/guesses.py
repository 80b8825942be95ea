"""A limit on wrong codes, so that nobody finds a class by trying them all."""

import threading

from cachetools import TTLCache

from lib.classroom.live.room import Refused

MOST_FROM_A_TAB, MOST_FROM_AN_ADDRESS = 10, 200  # in a minute. A whole school may share one address.


class Guesses:
    def __init__(self) -> None:
        self._wrong: TTLCache[str, set[str]] = TTLCache(20_000, 60)
        self._lock = threading.Lock()

    def check(self, tab: str, address: str) -> None:
        with self._lock:
            from_tab, from_address = (len(self._wrong.get(who, ())) for who in (tab, address))
        if from_tab >= MOST_FROM_A_TAB or from_address >= MOST_FROM_AN_ADDRESS:
            raise Refused("Too many wrong codes have been tried from here. Wait a minute, and try again.")

    def missed(self, tab: str, address: str, code: str) -> None:
        """The same slip by a whole room counts once."""
        with self._lock:
            for who in (tab, address):
                self._wrong.setdefault(who, set()).add(code)
