"""From an order to its two PDFs."""

import hashlib
import json
import pickle
import threading
from collections.abc import Callable
from concurrent.futures import Future, wait

from cachetools import LRUCache

from lib import workload
from lib.figures.view import Panel
from lib.handouts import press, sheets
from lib.handouts.order import Handouts, Order
from lib.lesson_kit.text import last_saved

Progress = Callable[[float, str], object]  # the share that is done, and what is happening now

MEGABYTE = 2**20
DRAWING_SHARE = 0.75

_cache_lock = threading.Lock()
# By the order, and by when the lessons' words were last saved.
_printed: LRUCache[tuple[Order, int], Handouts] = LRUCache(6 * MEGABYTE, getsizeof=lambda pdfs: sum(map(len, pdfs)))
_drawn: LRUCache[bytes, str] = LRUCache(4 * MEGABYTE, getsizeof=len)


class _Figures:
    """One job's figures. Those that an earlier job drew are not drawn again."""

    def __init__(self, specifier: press.Press) -> None:
        self._specifier = specifier
        self._waiting: dict[bytes, tuple[Future[str], Future[str]]] = {}  # the specification, and the drawing

    def order(self, panel: Panel, width: int, height: int) -> str | Future[str]:
        panel = press.sendable(panel)
        name = hashlib.sha256(pickle.dumps((panel, width, height))).digest()
        if name in _drawn:
            return _drawn[name]
        if name not in self._waiting:
            self._waiting[name] = self._specifier.specify(panel, width, height), Future()
        return self._waiting[name][1]

    def await_specifications(self) -> None:
        wait([specification for specification, _ in self._waiting.values()])

    def draw(self, printer: press.Press, progress: Progress) -> None:
        for done, (name, (specification, drawing)) in enumerate(self._waiting.items()):
            progress(DRAWING_SHARE * done / len(self._waiting), "Drawing the figures")
            _drawn[name] = svg = printer.draw(specification.result()).result()
            drawing.set_result(svg)


def _print(order: Order, progress: Progress) -> Handouts:
    # One press for each stage, so that no two hold their memory at the same time.
    with press.running() as specifier:
        progress(0, "Working out the answers")
        figures = _Figures(specifier)
        key = sheets.answer_key(order, figures.order)
        figures.await_specifications()
    with press.running() as printer:
        figures.draw(printer, progress)
    with press.running() as printer:
        worksheet_pdf, key_pdf = (
            printer.typeset(json.dumps(content, default=Future.result)) for content in (sheets.for_learners(key), key)
        )
        progress(DRAWING_SHARE, "Typesetting the worksheet")
        worksheet_pdf.result()
        progress((1 + DRAWING_SHARE) / 2, "Typesetting the answer key")
        return Handouts(worksheet_pdf.result(), key_pdf.result())


def printed(order: Order) -> Handouts | None:
    """The handouts, if they are ready."""
    with _cache_lock:
        return _printed.get((order, last_saved()))


def make(order: Order, progress: Progress = lambda share, doing: None) -> Handouts:
    """The worksheet and its answer key. Raises PrintingError if they can't be made."""
    if known := printed(order):
        return known
    with workload.large_job(lambda: progress(0, "Waiting for another large job to finish")):
        saved = last_saved()
        handouts = printed(order) or _print(order, progress)
        with _cache_lock:
            _printed[order, saved] = handouts
        return handouts
