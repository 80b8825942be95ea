"""Sharing one server: large jobs take turns, in a child process, so that the lessons keep the interpreter."""

import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TypeVar

import psutil

T = TypeVar("T")

MOST_CHILD_BYTES = 450_000_000

slider_frames = threading.Lock()  # computed side by side, they would only fight over the interpreter
small_job = threading.Lock()  # a queue of their own, so that a small table never waits for a large one
_large_job = threading.Lock()


class StoppedError(Exception):
    """A job's process ended without an answer. Nearly always, it asked for too much memory."""


@contextmanager
def large_job(still_waiting: Callable[[], object] = lambda: None) -> Iterator[None]:
    while not _large_job.acquire(timeout=0.3):
        still_waiting()
    try:
        yield
    finally:
        _large_job.release()


def run(job: Callable[[], T], large: bool) -> T:
    """Do a job in its turn. A large one must be picklable, and so must its result."""
    with large_job() if large else small_job:
        return apart(job) if large else job()


def child(module: str) -> "subprocess.Popen[bytes]":
    # Not multiprocessing: its child would run __main__ again, and under Streamlit that is a page.
    path = os.pathsep.join([str(Path(__file__).resolve().parents[1]), *filter(None, sys.path)])
    settings = os.environ | {"PYTHONPATH": path, "OPENBLAS_NUM_THREADS": "1"}
    command = [sys.executable, "-P", "-m", module]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=settings)


def apart(job: Callable[[], T]) -> T:
    """Do a job in a process that takes its memory with it when it ends, and is stopped if it grows too large."""
    with child(__name__) as process, ThreadPoolExecutor(1) as pool:
        talk = pool.submit(process.communicate, pickle.dumps(job))
        with suppress(psutil.NoSuchProcess):
            watched = psutil.Process(process.pid)
            while not wait([talk], 0.02).done:
                # On Windows, a virtual environment's python.exe only starts the real one.
                for one in (watched, *(watched.children() if psutil.WINDOWS else ())):
                    if one.memory_info().rss > MOST_CHILD_BYTES:
                        one.kill()
    if process.returncode:
        raise StoppedError
    result: T | Exception = pickle.loads(talk.result()[0])
    if isinstance(result, Exception):
        raise result
    return result


if __name__ == "__main__":
    if sys.platform != "win32":
        os.nice(3)  # where cores are few the lessons go first, but a busy class must not starve the job
    try:
        answer = pickle.load(sys.stdin.buffer)()
    except Exception as error:
        answer = error
    pickle.dump(answer, sys.stdout.buffer)
