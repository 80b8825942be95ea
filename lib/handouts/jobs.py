"""The steps of printing, each done in a child process.

Each imports its own libraries, so that the server holds none of them, and a child only those that it uses.
"""

import hashlib
import json
import pickle
import re
from concurrent.futures import Future
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING

from lib import workload
from lib.handouts.errors import PrintingError

if TYPE_CHECKING:
    import typst

    from lib.figures.view import Panel
    from lib.handouts.order import Order

Drawings = dict[bytes, str]  # SVG, by a digest of what it shows

TEMPLATE = Path(__file__).with_name("handout.typ")


def compose(order: "Order", known: Drawings) -> tuple[str, str, Drawings]:
    """The worksheet and the key as JSON, and the drawings that had to be made because they were not known."""
    # Drawing takes longest, so a second child draws one lesson while this one works out the next.
    with workload.Worker() as drawer:
        if not known:
            drawer.submit(partial(draw, '{"mark": "point"}'))  # its JavaScript engine starts while the lessons load
        from lib.figures import paper
        from lib.handouts import sheets

        drawings: dict[bytes, Future[str]] = {}

        def drawing(panel: "Panel", width: int, height: int) -> bytes:
            name = _digest(panel, width, height)
            if name not in known and name not in drawings:
                drawings[name] = drawer.submit(partial(draw, json.dumps(paper.specification(panel, width, height))))
            return name

        key = sheets.answer_key(order, drawing)
        new = {name: paper.with_halos(drawer.result(svg)) for name, svg in drawings.items()}
    svg_of = (known | new).get
    return json.dumps(sheets.for_learners(key), default=svg_of), json.dumps(key, default=svg_of), new


def _digest(panel: "Panel", width: int, height: int) -> bytes:
    """Leaves out the functions that an axis may hold, which can't be pickled and aren't drawn."""
    axes = [(axis.label, axis.ends, axis.ticks, axis.ruled) for axis in (panel.x, panel.y)]
    return hashlib.sha256(pickle.dumps((panel.marks, panel.same_scale, axes, width, height))).digest()


def draw(specification: str) -> str:
    """Vega-Lite as SVG."""
    import vl_convert

    return vl_convert.vegalite_to_svg(specification, allowed_base_urls=[])


@cache
def _compiler() -> "typst.Compiler":
    import typst

    return typst.Compiler(TEMPLATE, ignore_system_fonts=True)


def typeset(document: str) -> bytes:
    from typst import TypstError

    try:
        # PDF/A refuses a character that no font has, where plain PDF would print an empty box.
        pdf = _compiler().compile(sys_inputs={"document": document}, pdf_standards="a-2b", pdf_tags=False)
    except TypstError as error:
        if lacking := re.search(r'"(.+)"` could not be displayed', error.message):
            raise PrintingError(
                f"The handouts' fonts lack “{lacking[1]}”. They have Latin, Greek and Cyrillic letters, and no emoji."
            ) from None
        raise PrintingError(f"The handouts could not be typeset: {error.message}") from None
    assert isinstance(pdf, bytes)
    return pdf
