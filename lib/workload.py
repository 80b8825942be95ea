"""Large jobs take turns, so that their memory peaks don't add up, and give their memory back afterwards."""

import ctypes
import platform
import threading

heavy = threading.Lock()

# Only glibc hoards what threads have freed, and only it has these calls.
_glibc = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None
M_MMAP_THRESHOLD, M_ARENA_MAX = -3, -8


def keep_memory_together() -> None:
    """Every rerun is a new thread. Left alone, glibc gives threads heaps of their own, and each grows."""
    if _glibc:
        _glibc.mallopt(M_ARENA_MAX, 1)
        _glibc.mallopt(M_MMAP_THRESHOLD, 2**20)


def give_back_memory() -> None:
    if _glibc:
        _glibc.malloc_trim(0)
