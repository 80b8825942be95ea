"""Small pieces of HTML, and a lesson's Markdown as HTML."""

import re
from collections.abc import Iterable
from functools import lru_cache
from html import escape
from typing import Any

import segno
from latex2mathml.converter import convert
from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin

from lib.classroom.record import Outcome
from lib.lesson_kit import glossary
from lib.lesson_kit.text import LESSONS, TERM, Text

OUTCOMES: dict[Outcome, str] = {
    "not started": "not started",
    "seen": "seen",
    "right": "right",
    "solved": "solved",
    "wrong": "worth another look",
    "shown": "answer shown",
}


def _formula(latex: str, options: dict[str, Any]) -> str:
    return str(convert(latex, display="block" if options["display_mode"] else "inline"))


PARSER = MarkdownIt("commonmark", {"html": False, "typographer": True})
PARSER.enable(["table", "smartquotes"]).use(dollarmath_plugin, renderer=_formula)


@lru_cache(maxsize=1024)
def _rendered(markdown: str, inline: bool) -> str:
    return str(PARSER.renderInline(markdown) if inline else PARSER.render(markdown))


def phrase(markdown: str) -> str:
    """Words that go inside a line or a button, where a term can't be tapped."""
    return TERM.sub(r"\1", _rendered(markdown, True))


def prose(markdown: str, text: Text, section: str) -> str:
    """Each [[term]] becomes a button that shows its meaning. `text` and `section` say where the words came from."""
    meanings: dict[str, str] = {}

    def button(match: re.Match[str]) -> str:
        term = glossary.look_up(match[2] or match[1])
        if term is None:
            raise text.slip(section, f"has {match[0]}, which is in no lesson's terms")
        name = re.sub(r"\W", "-", f"bl-term-{section}-{term.names[0]}")
        heading = escape(", or ".join(term.names))
        meaning = phrase(term.meaning[0].upper() + term.meaning[1:])
        meanings[name] = f'<div class="bl-meaning" id="{name}" popover><strong>{heading}</strong>{meaning}</div>'
        return f'<button type="button" class="bl-term" popovertarget="{name}">{match[1]}</button>'

    # Held together, so that a comma after a term never starts a line.
    marked = re.sub(rf"{TERM.pattern}(?:</strong>)?[.,;:?]", _unbroken, _rendered(markdown, False))
    return TERM.sub(button, marked) + "".join(meanings.values())


def _unbroken(match: re.Match[str]) -> str:
    term, _, mark = match[0].rpartition("]]")
    bold = "</strong>" if mark.startswith("</") else ""
    return f'<span class="bl-unbroken">{term}]]{mark[-1]}</span>{bold}'


def link(address: str, inner: str, look: str = "", more: str = "") -> str:
    """Opens without loading the app again. `inner` is HTML, and `more` is further attributes."""
    return f'<a class="{look}" href="{escape(address)}" data-go="{escape(address)}" {more}>{inner}</a>'


def go_button(address: str, label: str, look: str = "") -> str:
    return f'<button type="button" class="bl-button {look}" data-go="{escape(address)}">{escape(label)}</button>'


def act_button(name: str, inner: str, look: str = "", value: str = "") -> str:
    return f'<button type="button" class="bl-button {look}" data-act="{name}" value="{escape(value)}">{inner}</button>'


def segments(outcomes: Iterable[Outcome]) -> str:
    return "".join(f'<i data-outcome="{outcome}"></i>' for outcome in outcomes)


@lru_cache(maxsize=256)
def qr_code(url: str) -> str:
    picture = segno.make(url, error="l", micro=False).svg_data_uri(light="white", omitsize=True, xmldecl=False)
    return f'<img class="bl-qr" alt="QR code of the link" src="{picture}">'


def drawing(slug: str, file: str = "emblem.svg") -> str:
    return (LESSONS / slug / file).read_text(encoding="utf-8")
