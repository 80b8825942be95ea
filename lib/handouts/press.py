"""Draws and typesets in a child process. It ends with the job, and takes its JavaScript engine's memory with it."""

import pickle
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from typing import IO, Any

from lib import workload
from lib.figures.view import Axis, Panel
from lib.handouts.errors import PrintingError


def sendable(panel: Panel) -> Panel:
    """Without the functions that its axes may hold, which can't be pickled and aren't drawn."""
    x, y = (Axis(axis.label, axis.low, axis.high, axis.ticks, ruled=axis.ruled) for axis in (panel.x, panel.y))
    return panel._replace(x=x, y=y)


class Press:
    """Takes jobs without waiting, so that the caller can work out one lesson while the last is drawn."""

    def __init__(self, requests: IO[bytes], replies: IO[bytes], queue: ThreadPoolExecutor) -> None:
        self._requests, self._replies, self._queue = requests, replies, queue

    def specify(self, panel: Panel, width: int, height: int) -> Future[str]:
        """The panel as Vega-Lite."""
        return self._queue.submit(self._ask, "specify", sendable(panel), width, height)

    def draw(self, specification: str) -> Future[str]:
        """Vega-Lite as SVG."""
        return self._queue.submit(self._ask, "draw", specification)

    def typeset(self, document: str) -> Future[bytes]:
        """A document, given as JSON, as PDF."""
        return self._queue.submit(self._ask, "typeset", document)

    def _ask(self, *request: object) -> Any:
        try:
            pickle.dump(request, self._requests)
            self._requests.flush()
            reply = pickle.load(self._replies)
        except (OSError, EOFError, pickle.UnpicklingError) as error:
            raise PrintingError("Printing stopped before the handouts were ready. Try again.") from error
        if isinstance(reply, PrintingError):
            raise reply
        return reply


@contextmanager
def running() -> Iterator[Press]:
    child = workload.child("lib.handouts.press_worker")
    assert child.stdin and child.stdout
    queue = ThreadPoolExecutor(1)
    try:
        yield Press(child.stdin, child.stdout, queue)
    finally:
        child.kill()
        queue.shutdown(cancel_futures=True)
        with suppress(OSError):  # a request may be left half written
            child.stdin.close()
        child.stdout.close()
        child.wait()
