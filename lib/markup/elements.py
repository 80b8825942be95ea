"""Small pieces of HTML, and a lesson's Markdown as HTML."""

import re
from functools import lru_cache
from typing import Any, NamedTuple

import htpy as h
import segno
from latex2mathml.converter import convert
from markdown_it import MarkdownIt
from markupsafe import Markup
from mdit_py_plugins.dollarmath import dollarmath_plugin

from lib.lesson_kit import course, glossary
from lib.lesson_kit.text import LESSONS, TERM, Text

MAIN = "bl-button bl-main"


class Button(NamedTuple):
    """It opens the address `to`, or else sends a tap of the kind `act`."""

    label: str
    act: str = ""
    value: str = ""
    about: str | None = None  # what the tap is about, if not the card on the screen
    to: str = ""
    look: str = "bl-button"

    def html(self, *inner: h.Node, **attributes: h.Attribute) -> h.Element:
        does = (
            {"data-go": self.to} if self.to else {"data-act": self.act, "value": self.value, "data-about": self.about}
        )
        return h.button(does, type="button", class_=self.look, **attributes)[inner or self.label]


def _formula(latex: str, options: dict[str, Any]) -> str:
    return str(convert(latex, display="block" if options["display_mode"] else "inline"))


PARSER = MarkdownIt("commonmark", {"html": False, "typographer": True})
PARSER.enable(["table", "smartquotes"]).use(dollarmath_plugin, renderer=_formula)


@lru_cache(maxsize=2048)
def phrase(markdown: str) -> Markup:
    """Words that go inside a line or a button, where a term can't be tapped."""
    return Markup(TERM.sub(r"\1", PARSER.renderInline(markdown)))


@lru_cache(maxsize=1024)
def _paragraphs(markdown: str) -> str:
    # Held together, so that a comma after a term never starts a line.
    return re.sub(rf"{TERM.pattern}(?:</strong>)?[.,;:?]", _unbroken, PARSER.render(markdown))


def _unbroken(match: re.Match[str]) -> str:
    term, _, mark = match[0].rpartition("]]")
    bold = "</strong>" if mark.startswith("</") else ""
    return f'<span class="bl-unbroken">{term}]]{mark[-1]}</span>{bold}'


def popover_parts(name: str, *inner: h.Node) -> h.Node:
    """What goes inside the popover of this id, so that a tap outside it closes it and does nothing else."""
    return h.button(".bl-cover", type="button", popovertarget=name, tabindex="-1", aria_hidden="true"), h.div[inner]


def sheet(name: str, subject: str, *inner: h.Node) -> h.Element:
    """Opened by a button whose `popovertarget` is this name."""
    close = h.button(".bl-button", type="button", popovertarget=name)["Close"]
    said = h.strong(".bl-subject")[subject], inner
    return h.div(".bl-sheet", id=name, popover=True)[popover_parts(name, said), close]


def prose(markdown: str, text: Text, section: str) -> Markup:
    """Each [[term]] becomes a button that shows its meaning. `text` and `section` say where the words came from."""
    meanings: dict[str, h.Element] = {}

    def button(match: re.Match[str]) -> str:
        term = glossary.look_up(match[2] or match[1])
        if term is None:
            raise text.error(section, f"has {match[0]}, which is in no lesson's terms")
        name = re.sub(r"\W", "-", f"bl-term-{section}-{term.names[0]}")
        meaning = phrase(term.meaning[0].upper() + term.meaning[1:])
        meanings[name] = sheet(name, ", or ".join(term.names), h.p[meaning])
        return str(h.button(".bl-term", type="button", popovertarget=name)[Markup(match[1])])

    return written(Markup(TERM.sub(button, _paragraphs(markdown))), list(meanings.values()))


def written(*nodes: h.Node) -> Markup:
    return Markup(h.fragment[nodes])


def as_string(node: h.Node) -> str:
    """A plain one, to be sent."""
    return "".join(["", *h.fragment[node].iter_chunks()])


def link(address: str, *inner: h.Node, look: str | None = None, **attributes: h.Attribute) -> h.Element:
    """Opens without loading the app again."""
    return h.a(href=address, data_go=address, class_=look, **attributes)[inner]


def form(act: str, label: str, button: str, value: str = "", **attributes: h.Attribute) -> h.Element:
    """One field, whose text is sent as a tap."""
    field = h.label[label, h.input(name="typed", value=value, **attributes)]
    return h.form(".bl-form", data_submit=act)[field, h.button(class_=MAIN)[button]]


def file_button(label: str, look: str = "bl-button", multiple: bool = False, kind: str = "file") -> h.Element:
    """Each file that is chosen, or dropped on it, is sent as a tap of this kind."""
    return h.label(class_=f"bl-file {look}", data_kind=kind)[label, h.input(type="file", multiple=multiple)]


def alert(words: h.Node, *buttons: Button, tone: str = "bad") -> h.Node:
    inner = h.span[words], [button._replace(look="bl-other").html() for button in buttons]
    return h.p(".bl-alert", role="status", data_tone=tone)[inner] if words else None


def notice(title: str, said: str, *more: h.Node, art: bool = True) -> h.Element:
    """A whole screen that says one thing."""
    return h.section(".bl-waiting")[art and emblem(course.OPENING), h.h1[title], h.p[said], more]


def icon(path: str) -> h.Element:
    return h.svg(viewBox="0 0 20 20", aria_hidden="true")[h.path(d=path)]


@lru_cache(maxsize=256)
def qr_code(url: str) -> Markup:
    picture = segno.make(url, error="l", micro=False).svg_data_uri(light="white", omitsize=True, xmldecl=False)
    return written(h.img(".bl-qr", alt="QR code of the link", src=picture))


@lru_cache(maxsize=32)
def drawing(slug: str, file: str) -> Markup:
    return Markup((LESSONS / slug / file).read_text(encoding="utf-8"))


def emblem(slug: str) -> Markup:
    return drawing(slug, "hero.svg" if slug == course.OPENING else "emblem.svg")
