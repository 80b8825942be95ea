"""From an order to its two PDFs."""

import hashlib
import json
import pickle
import threading
from collections.abc import Callable
from concurrent.futures import Future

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

    def __init__(self, specifier: press.Press, printer: press.Press) -> None:
        self._specifier, self._printer = specifier, printer
        self._waiting: dict[bytes, Future[str]] = {}

    def order(self, panel: Panel, width: int, height: int) -> str | Future[str]:
        panel = press.sendable(panel)
        name = hashlib.sha256(pickle.dumps((panel, width, height))).digest()
        if name in _drawn:
            return _drawn[name]
        if name not in self._waiting:
            self._waiting[name] = self._printer.draw(self._specifier.specify(panel, width, height))
        return self._waiting[name]

    def finish(self, progress: Progress) -> None:
        for done, (name, drawing) in enumerate(self._waiting.items()):
            progress(DRAWING_SHARE * done / len(self._waiting), "Drawing the figures")
            _drawn[name] = drawing.result()


def _print(order: Order, progress: Progress) -> Handouts:
    # The figures' presses have gone before the typesetter starts, so that their memory doesn't add up.
    with press.running() as specifier, press.running() as printer:
        progress(0, "Working out the answers")
        figures = _Figures(specifier, printer)
        key = sheets.answer_key(order, figures.order)
        figures.finish(progress)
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
