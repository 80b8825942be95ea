"""Large jobs take turns, so that their memory peaks don't add up, and they let the lessons go first."""

import ctypes
import platform
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

LONGEST_PAUSE_SECONDS = 0.5  # a large job moves on even if the class never rests

_large = threading.Lock()
_is_large = ContextVar("is_large", default=False)
_frames = threading.Lock()  # sliders' frames computed side by side would only fight over the interpreter
_lull = threading.Condition()
_frames_wanted = 0

# Only glibc hoards what threads have freed, and only it has these calls.
_glibc = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None
M_MMAP_THRESHOLD, M_ARENA_MAX = -3, -8


@contextmanager
def large_job(still_waiting: Callable[[], object] = lambda: None) -> Iterator[None]:
    while not _large.acquire(timeout=0.3):
        still_waiting()
    _is_large.set(True)
    try:
        give_back_memory()  # what the lessons have freed would otherwise count towards this job's peak
        yield
    finally:
        _is_large.set(False)
        _large.release()


@contextmanager
def slider_frames() -> Iterator[None]:
    global _frames_wanted
    with _lull:
        _frames_wanted += 1
    try:
        with _frames:
            yield
    finally:
        with _lull:
            _frames_wanted -= 1
            _lull.notify()


def give_way() -> None:
    """Call between the pieces of a job. A large one pauses here until no learner is waiting for a slider's frames."""
    if _is_large.get():
        with _lull:
            _lull.wait_for(lambda: not _frames_wanted, LONGEST_PAUSE_SECONDS)


def keep_memory_together() -> None:
    """Every rerun is a new thread. Left alone, glibc gives threads heaps of their own, and each grows."""
    if _glibc:
        _glibc.mallopt(M_ARENA_MAX, 1)
        _glibc.mallopt(M_MMAP_THRESHOLD, 2**20)


def give_back_memory() -> None:
    if _glibc:
        _glibc.malloc_trim(0)
