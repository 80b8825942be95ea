"""Large jobs take turns, so that their memory peaks don't add up, and they let the lessons go first."""

import ctypes
import platform
import threading

heavy = threading.Lock()
frames = threading.Lock()  # sliders' frames computed side by side would only fight over the interpreter

# Only glibc hoards what threads have freed, and only it has these calls.
_glibc = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None
M_MMAP_THRESHOLD, M_ARENA_MAX = -3, -8


def give_way() -> None:
    """Call between the pieces of a long job in Python: it goes behind the sliders that learners are waiting for."""
    with frames:
        pass


def keep_memory_together() -> None:
    """Every rerun is a new thread. Left alone, glibc gives threads heaps of their own, and each grows."""
    if _glibc:
        _glibc.mallopt(M_ARENA_MAX, 1)
        _glibc.mallopt(M_MMAP_THRESHOLD, 2**20)


def give_back_memory() -> None:
    if _glibc:
        _glibc.malloc_trim(0)
