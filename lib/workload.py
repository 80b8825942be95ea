"""Sharing one server: large jobs take turns, in a child process, so that the lessons keep the interpreter."""

import os
import pickle
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import Self, TypeVar

import psutil

T = TypeVar("T")

MOST_CHILD_BYTES = 450_000_000
MOST_SECONDS = 120  # the largest jobs need about five, on a core of their own
# A job gets a tenth of a core that the lessons want. With more, sliders queue up; with less, it misses its deadline.
NICENESS = 10

slider_frames = threading.Lock()  # computed side by side, they would only fight over the interpreter
small_job = threading.Lock()  # a queue of their own, so that a small table never waits for a large one
_large_job = threading.Lock()


class StoppedError(Exception):
    """A job ended without an answer. The message says why, in a sentence for whoever asked for it."""


class TooLargeError(StoppedError):
    """We stopped the job for its memory. Only here would another try end the same way."""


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


def apart(job: Callable[[], T]) -> T:
    """Do a picklable job in a process of its own. Raises the job's own error, or StoppedError."""
    with Worker() as worker:
        return worker.result(worker.submit(job))


class Worker:
    """A child process that does picklable jobs in order. It ends with the `with` block, and its memory goes too."""

    def __init__(self) -> None:
        # Not multiprocessing: its child would run __main__ again, and under Streamlit that is a page.
        path = os.pathsep.join([str(Path(__file__).resolve().parents[1]), *filter(None, sys.path)])
        settings = os.environ | {"PYTHONPATH": path, "OPENBLAS_NUM_THREADS": "1"}
        command = [sys.executable, "-P", "-m", __name__]
        self._child = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=settings)
        self._process, self._queue = psutil.Process(self._child.pid), ThreadPoolExecutor(1)
        self._started = time.monotonic()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        with suppress(psutil.NoSuchProcess):
            for descendant in self._process.children(recursive=True):
                with suppress(psutil.NoSuchProcess):
                    descendant.kill()
        self._child.kill()
        self._queue.shutdown(cancel_futures=True)
        with suppress(OSError), self._child:  # closes the pipes, in which a job may be left half written
            pass

    def submit(self, job: Callable[[], T]) -> Future[T]:
        return self._queue.submit(self._ask, job)

    def result(self, submitted: Future[T], still_waiting: Callable[[], object] = lambda: None) -> T:
        """Waits, and meanwhile holds the process to its memory and its deadline."""
        looks = count()
        while not wait([submitted], 0.02).done:
            if self._bytes_held() > MOST_CHILD_BYTES:
                raise TooLargeError("This needs more memory than the server allows.")
            if time.monotonic() - self._started > MOST_SECONDS:
                raise StoppedError("The work took too long, so it was stopped. The server may be busy.")
            if next(looks) % 15 == 0:  # each call may send a message to a browser
                still_waiting()
        return submitted.result()

    def _bytes_held(self) -> int:
        with suppress(psutil.NoSuchProcess):
            # On Windows, a virtual environment's python.exe only starts the real one.
            processes = (self._process, *(self._process.children() if psutil.WINDOWS else ()))
            return max(int(one.memory_info().rss) for one in processes)
        return 0

    def _ask(self, job: Callable[[], T]) -> T:
        assert self._child.stdin and self._child.stdout
        try:
            pickle.dump(job, self._child.stdin, pickle.HIGHEST_PROTOCOL)
            self._child.stdin.flush()
            answer: T | Exception = pickle.load(self._child.stdout)
        except (OSError, EOFError, pickle.UnpicklingError):
            raise StoppedError("The work was interrupted on the server before it was done.") from None
        if isinstance(answer, Exception):
            raise answer
        return answer


def _serve() -> None:
    if sys.platform != "win32":
        os.nice(max(0, NICENESS - os.nice(0)))  # a worker's own worker goes no lower
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # so that nothing a library prints gets in among the answers
    with suppress(EOFError, BrokenPipeError, KeyboardInterrupt):
        while True:
            job = pickle.load(sys.stdin.buffer)
            try:
                answer = job()
            except Exception as error:
                answer = error
            pickle.dump(answer, answers, pickle.HIGHEST_PROTOCOL)
            answers.flush()


if __name__ == "__main__":
    _serve()
