"""Settings for the server's one Python process, which a whole class shares."""

import gc
import os
import socket
import sys
import threading
from contextlib import suppress
from functools import lru_cache
from importlib import import_module

from threadpoolctl import threadpool_limits

OPEN_FILES = 10_240  # the most that every macOS grants. A learner takes 4, and up to 14 while arriving.


def _allow_open_files() -> None:
    """The usual limits, 256 on macOS and 1,024 on Linux, turn away much of a class that arrives together."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if soft != resource.RLIM_INFINITY and soft < OPEN_FILES:
            allowed = OPEN_FILES if hard == resource.RLIM_INFINITY else min(hard, OPEN_FILES)
            resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard))


def _send_at_once() -> None:
    """Streamlit leaves Nagle's algorithm on, so a reply waits a round trip, or 40 ms, behind its first message.

    It doesn't hand out its socket, hence the search. Later connections inherit the setting from that socket.
    """
    for found in gc.get_objects():
        if type(found) is socket.socket:
            with suppress(OSError):  # closed, or not TCP
                found.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)


@lru_cache(maxsize=1)
def tune() -> None:
    _allow_open_files()
    _send_at_once()
    threadpool_limits(1)  # the matrices are tiny and learners are many: more BLAS threads would only spin
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # for SciPy's own copy, which is loaded later
    sys.setswitchinterval(0.001)  # numpy hands over the interpreter all the time, and waits this long to get it back
    gc.set_threshold(20_000)  # a slider's frames make thousands of short-lived objects, and no cycles


@lru_cache(maxsize=16)
def preload(module: str) -> None:
    """Import a slow module in the background, while the learner is still reading."""
    # Not a daemon: Python can abort if it exits while a compiled library is loading.
    threading.Thread(target=import_module, args=(module,), daemon=False).start()
