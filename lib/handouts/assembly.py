"""From an order to its two PDFs."""

import threading
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from cachetools import LRUCache

from lib import workload
from lib.handouts import jobs
from lib.handouts.errors import PrintingError
from lib.handouts.order import AnyOrder, Handouts, Order
from lib.lesson_kit.text import last_saved

Progress = Callable[[float, str], object]  # the share that is done, and what is happening now

MEGABYTE = 2**20

_cache_lock = threading.Lock()
# By the order, and by when the lessons' words were last saved.
_printed: LRUCache[tuple[AnyOrder, int], Handouts] = LRUCache(6 * MEGABYTE, getsizeof=lambda pdfs: sum(map(len, pdfs)))
_drawn: LRUCache[bytes, str] = LRUCache(4 * MEGABYTE, getsizeof=len)


def _print(order: AnyOrder, progress: Progress) -> Handouts:
    if isinstance(order, Order):  # without the cards that its plan caches, which can't be pickled
        order = replace(order, plan=replace(order.plan))
    with workload.Worker() as worker:
        composing = worker.submit(partial(jobs.compose, order, dict(_drawn)))
        worksheet, key, drawings = worker.result(composing, partial(progress, 0.2, "Drawing the figures"))
    _drawn.update(drawings)
    with workload.Worker() as worker:  # a new one, without the memory of the lessons
        worksheet_pdf, key_pdf = (
            worker.submit(partial(jobs.typeset, order.template, document)) for document in (worksheet, key)
        )
        return Handouts(
            worker.result(worksheet_pdf, partial(progress, 0.75, "Typesetting the questions")),
            worker.result(key_pdf, partial(progress, 0.9, "Typesetting the answer key")),
        )


def printed(order: AnyOrder) -> Handouts | None:
    """The handouts, if they are ready."""
    with _cache_lock:
        return _printed.get((order, last_saved()))


def make(order: AnyOrder, progress: Progress = lambda share, doing: None) -> Handouts:
    """The worksheet or the test, and its answer key. Raises PrintingError if they can't be made."""
    if known := printed(order):
        return known
    with workload.large_job(lambda: progress(0, "Waiting for another large job to finish")):
        saved = last_saved()
        try:
            handouts = printed(order) or _print(order, progress)
        except workload.TooLargeError as stopped:
            raise PrintingError(f"{stopped} Print less at a time.") from None
        except workload.StoppedError as stopped:
            raise PrintingError(f"{stopped} Try again.") from None
        with _cache_lock:
            _printed[order, saved] = handouts
        return handouts
