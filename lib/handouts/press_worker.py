"""The press's child process: answers one request after another until its input ends."""

import os
import pickle
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path

import typst

from lib.figures.view import Panel
from lib.handouts.press import PrintingError

TEMPLATE = Path(__file__).with_name("handout.typ")


def draw(panel: Panel, width: int, height: int) -> str:
    # Imported here because a job whose figures are all known needs neither.
    import vl_convert

    from lib.figures import paper

    return vl_convert.vegalite_to_svg(paper.specification(panel, width, height), allowed_base_urls=[])


@cache
def _compiler() -> typst.Compiler:
    return typst.Compiler(TEMPLATE, ignore_system_fonts=True)


def typeset(document: str) -> bytes | PrintingError:
    try:
        # PDF/A refuses a character that no font has, where plain PDF would print an empty box.
        pdf = _compiler().compile(sys_inputs={"document": document}, pdf_standards="a-2b", pdf_tags=False)
    except typst.TypstError as error:
        if "could not be displayed" in error.message:
            return PrintingError(
                "The handouts' fonts lack some of the characters to be printed. "
                "Write the title and the address in Latin, Greek or Cyrillic letters, without emoji."
            )
        return PrintingError(f"The handouts could not be typeset: {error.message}")
    assert isinstance(pdf, bytes)
    return pdf


def serve() -> None:
    jobs: dict[str, Callable[..., object]] = {"draw": draw, "typeset": typeset}
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # so that nothing a library prints gets in among the replies
    with suppress(EOFError, KeyboardInterrupt):
        while True:
            job, *arguments = pickle.load(sys.stdin.buffer)
            pickle.dump(jobs[job](*arguments), replies)
            replies.flush()


if __name__ == "__main__":
    serve()
