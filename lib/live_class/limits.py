"""How much a class may hold and for how long, and how fast a visitor may try things."""

import threading

from cachetools import TTLCache

MOST_LEARNERS, MOST_CLASSES = 500, 2000
MOST_LOG_BYTES = 400_000  # of one learner
KEPT_DAYS = 30
KEPT_MS = KEPT_DAYS * 24 * 3600_000
USE_MS = 600_000  # how often a use of a class is noted, to put off its deletion


class Refused(Exception):
    """Says why, in words for the page."""


class Rate:
    """How many different things may be tried in a minute. A whole school may share one address."""

    def __init__(self, from_a_tab: int, from_an_address: int, refusal: str) -> None:
        self.most, self._refusal = (from_a_tab, from_an_address), refusal
        self._tried: TTLCache[str, set[str]] = TTLCache(20_000, 60)
        self._lock = threading.Lock()

    def check(self, visitor: tuple[str, str]) -> None:
        with self._lock:
            if any(len(self._tried.get(who, ())) >= most for who, most in zip(visitor, self.most, strict=True)):
                raise Refused(self._refusal)

    def count(self, visitor: tuple[str, str], thing: str) -> None:
        with self._lock:
            for who in visitor:
                self._tried.setdefault(who, set()).add(thing)
