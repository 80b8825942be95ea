"""Settings for the server's one Python process, which a whole class shares."""

import gc
import os
import sys
import threading
from functools import lru_cache
from importlib import import_module

from threadpoolctl import threadpool_limits


@lru_cache(maxsize=1)
def tune() -> None:
    threadpool_limits(1)  # the matrices are tiny and learners are many: more BLAS threads would only spin
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # for SciPy's own copy, which is loaded later
    sys.setswitchinterval(0.001)  # numpy hands over the interpreter all the time, and waits this long to get it back
    gc.set_threshold(20_000)  # a slider's frames make thousands of short-lived objects, and no cycles


@lru_cache(maxsize=16)
def preload(module: str) -> None:
    """Import a slow module in the background, while the learner is still reading."""
    threading.Thread(target=import_module, args=(module,), daemon=True).start()
