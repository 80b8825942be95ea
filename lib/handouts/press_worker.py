"""The press's child process: answers one request after another until its input ends.

Each job imports its own libraries, so that a press holds the memory of one stage only.
"""

import json
import os
import pickle
import re
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from lib.handouts.errors import PrintingError

if TYPE_CHECKING:
    import typst

    from lib.figures.view import Panel

TEMPLATE = Path(__file__).with_name("handout.typ")


def specify(panel: "Panel", width: int, height: int) -> str:
    from lib.figures import paper

    return json.dumps(paper.specification(panel, width, height))


def draw(specification: str) -> str:
    import vl_convert

    return vl_convert.vegalite_to_svg(specification, allowed_base_urls=[])


@cache
def _compiler() -> "typst.Compiler":
    import typst

    return typst.Compiler(TEMPLATE, ignore_system_fonts=True)


def typeset(document: str) -> bytes | PrintingError:
    from typst import TypstError

    try:
        # PDF/A refuses a character that no font has, where plain PDF would print an empty box.
        pdf = _compiler().compile(sys_inputs={"document": document}, pdf_standards="a-2b", pdf_tags=False)
    except TypstError as error:
        if lacking := re.search(r'"(.+)"` could not be displayed', error.message):
            return PrintingError(
                f"The handouts' fonts lack “{lacking[1]}”. They have Latin, Greek and Cyrillic letters, and no emoji."
            )
        return PrintingError(f"The handouts could not be typeset: {error.message}")
    assert isinstance(pdf, bytes)
    return pdf


def serve() -> None:
    jobs: dict[str, Callable[..., object]] = {"specify": specify, "draw": draw, "typeset": typeset}
    if sys.platform != "win32":
        os.nice(19)  # where cores are few, the lessons go first
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # so that nothing a library prints gets in among the replies
    with suppress(EOFError, KeyboardInterrupt):
        while True:
            job, *arguments = pickle.load(sys.stdin.buffer)
            pickle.dump(jobs[job](*arguments), replies)
            replies.flush()


if __name__ == "__main__":
    serve()
