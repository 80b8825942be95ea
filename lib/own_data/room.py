"""Counts the memory that learners' tables hold, so that together they stay within a limit."""

import threading
from weakref import WeakKeyDictionary

from lib.own_data import limits


class Room:
    """Knows only sizes, never contents. An owner that is garbage collected stops counting."""

    def __init__(self, capacity: int = limits.SHARED_BYTES) -> None:
        self._capacity = capacity
        self._held: WeakKeyDictionary[object, int] = WeakKeyDictionary()
        self._lock = threading.Lock()

    def hold(self, owner: object, size: int) -> None:
        """Set what this owner holds. Holding less always succeeds."""
        allowed = self._capacity - (limits.KEPT_FOR_SMALL_BYTES if size > limits.SMALL_BYTES else 0)
        with self._lock:
            before = self._held.get(owner, 0)
            if size > before and size > allowed:
                raise limits.Refusal("This table needs more memory than the server allows. Keep fewer rows or columns.")
            if size > before and sum(self._held.values()) - before + size > allowed:
                raise limits.Refusal(
                    "The server is holding too much of other people's data to take this as well. "
                    "Use a smaller file, or try again in a few minutes."
                )
            self._held[owner] = size
