"""The steps of printing, each done in a child process.

Each imports its own libraries, so that the server holds none of them, and a child only those that it uses.
"""

import hashlib
import json
import re
from collections.abc import Callable
from concurrent.futures import Future
from functools import cache, partial
from operator import call
from pathlib import Path
from typing import TYPE_CHECKING

from lib import workload
from lib.handouts.errors import PrintingError

if TYPE_CHECKING:
    import typst

    from lib.figures.view import Panel
    from lib.handouts.order import AnyOrder

Drawings = dict[bytes, str]  # the figures' frames as SVG, each by a digest of what it shows


def compose(order: "AnyOrder", known: Drawings) -> tuple[str, str, Drawings]:
    """The worksheet and the key as JSON, and the frames that had to be made because they were not known."""
    # Drawing takes longest, so a second child draws one lesson while this one works out the next.
    with workload.Worker() as drawer:
        if not known:
            drawer.submit(partial(draw, '{"mark": "point"}'))  # its JavaScript engine starts while the lessons load
        from lib.figures import paper
        from lib.handouts import exams, sheets
        from lib.handouts.order import Order

        frames: dict[bytes, Future[str]] = {}

        def drawing(panel: "Panel", width: int, height: int) -> Callable[[], str]:
            frame = paper.frame_of(panel, width, height)
            name = hashlib.sha256(repr(frame).encode()).digest()
            if name not in known and name not in frames:
                frames[name] = drawer.submit(partial(draw, json.dumps(paper.specification(frame))))
            return cache(lambda: paper.filled(known.get(name) or new[name], frame, panel))

        key = sheets.answer_key(order, drawing) if isinstance(order, Order) else exams.answer_key(order, drawing)
        new = {name: drawer.result(svg) for name, svg in frames.items()}
    return json.dumps(sheets.for_learners(key), default=call), json.dumps(key, default=call), new


def draw(specification: str) -> str:
    """Vega-Lite as SVG."""
    import vl_convert

    return vl_convert.vegalite_to_svg(specification, allowed_base_urls=[])


@cache
def _compiler(template: str) -> "typst.Compiler":
    import typst

    return typst.Compiler(Path(__file__).with_name(template), ignore_system_fonts=True)


def typeset(template: str, document: str) -> bytes:
    from typst import TypstError

    try:
        # PDF/A refuses a character that no font has, where plain PDF would print an empty box.
        pdf = _compiler(template).compile(sys_inputs={"document": document}, pdf_standards="a-2b", pdf_tags=False)
    except TypstError as error:
        if lacking := re.search(r'"(.+)"` could not be displayed', error.message):
            raise PrintingError(
                f"The handouts' fonts lack “{lacking[1]}”. They have Latin, Greek and Cyrillic letters, and no emoji."
            ) from None
        if "two pages" in error.message:
            raise PrintingError("These questions don't fit on two pages. Choose a shorter test.") from None
        raise PrintingError(f"The handouts could not be typeset: {error.message}") from None
    assert isinstance(pdf, bytes)
    return pdf
