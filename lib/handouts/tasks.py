"""One card or one pencil exercise, as data for the template. Its answer is under a key named "teacher"."""

import io
from collections.abc import Callable
from typing import Any

import segno

from lib.figures.view import Panel, Table, View
from lib.handouts import prose, selection
from lib.handouts.order import Order
from lib.handouts.prose import Node
from lib.lesson_kit.cards import Card
from lib.lesson_kit.controls import Slider
from lib.lesson_kit.deck import Step
from lib.lesson_kit.problems import BETWEEN
from lib.lesson_kit.reveal import Revealed
from lib.lesson_kit.scene import controls_of
from lib.lesson_kit.text import LESSONS

Draw = Callable[[Panel, int, int], object]  # gives the figure's SVG, or something that stands for it

# The pixels inside the axes. Two panels share the height.
WIDTH, HEIGHT, ROOMY_HEIGHT = 310, 190, 235


def code(url: str) -> Node:
    qr, svg = segno.make(url, error="l", micro=False), io.BytesIO()
    qr.save(svg, kind="svg", border=0, omitsize=True)
    return {"url": url, "svg": svg.getvalue().decode(), "modules": len(qr.matrix)}


def _unnamed(panel: Panel) -> Panel:
    """A card's picture names things on the plot, and needs no legend."""
    return panel._replace(marks=[mark._replace(style=mark.style._replace(name="")) for mark in panel.marks])


def _picture(view: View, height: int, draw: Draw, roomy: int = ROOMY_HEIGHT) -> Node:
    shares = sum(panel.height for panel in view.panels)
    # Stacked panels, square planes and rows of counted marks can't be squashed.
    if len(view.panels) > 1 or any(panel.same_scale or panel.y.ticks == () for panel in view.panels):
        height = roomy
    return {
        "panels": [
            {
                "title": panel.title if len(view.panels) > 1 else "",
                "svg": draw(_unnamed(panel), WIDTH, round(height * panel.height / shares)),
            }
            for panel in view.panels
        ],
        "readouts": [(value, label) for label, value in view.readouts.items()],
        "table": view.table and view.table._asdict(),
    }


def _settings(card: Card[Any]) -> str:
    """Where the sliders stand at the goal. A line or a point that was dragged is in the picture."""
    declared = controls_of(card.end)
    named = {key: declared[key] for key in card.controls if isinstance(declared[key], Slider)}
    return "; ".join(f"{control.label}: {control.describe(getattr(card.end, key))}" for key, control in named.items())


def in_brief(step: Step) -> str:
    """A card's answer in a few words."""
    return step.in_words(step.solution) if step.card.is_question else _settings(step.card) or "many answers"


def _answer(step: Step, draw: Draw) -> Node:
    deck, card = step
    view = Revealed(card)(card.end) if card.is_question else card.picture(card.end)
    options = list(step.wording.options)
    return {
        "picture": _picture(view, HEIGHT, draw),
        "why": prose.blocks(deck.words(card, "paper answer" if "paper answer" in deck.headings(card) else "why")),
        "right": options.index(step.solution) if options else None,
        "replies": [prose.phrase(step.reply_to(key)) for key in options],
        "slips": [
            (given.replace(BETWEEN, f"{BETWEEN} "), prose.phrase(step.reply_to(given)))
            for given in step.wrong_answers
            if not options
        ],
        "settings": "" if card.is_question else _settings(card),
    }


def question(step: Step, draw: Draw, roomy: int = ROOMY_HEIGHT) -> Node:
    """What is asked, without the card's title. In a small space, a picture of fewer pixels keeps its type readable."""
    deck, card = step
    wording = deck.wording(card)
    assert card.challenge
    return {
        "kind": card.challenge.kind,
        "question": prose.blocks(deck.words(card, "paper") if "paper" in deck.headings(card) else wording.prose),
        "options": [prose.phrase(option) for option in wording.options.values()],
        "blanks": [] if wording.options else card.challenge.blanks(wording),
        "picture": _picture(card.picture(card.scene), HEIGHT if card.is_question else roomy, draw, roomy),
        "drawing": card.drawing and (LESSONS / deck.slug / card.drawing).read_text(encoding="utf-8"),
    }


def worked(step: Step, draw: Draw) -> Node:
    return question(step, draw) | {"title": prose.phrase(step.wording.title), "teacher": _answer(step, draw)}


def of_card(step: Step, order: Order, draw: Draw) -> Node:
    return worked(step, draw) | {"code": code(order.plan.public_link(order.address, step))}


def _aid(aid: Panel | Table, draw: Draw) -> Node:
    panels = [{"title": "", "svg": draw(aid, WIDTH, ROOMY_HEIGHT)}] if isinstance(aid, Panel) else []
    return {"panels": panels, "readouts": [], "table": aid._asdict() if isinstance(aid, Table) else None}


def of_pencil(slug: str, order: Order, draw: Draw) -> Node:
    question, blank, solution, worked = selection.pencil(slug, order.variant)
    return {
        "kind": "pencil",
        "question": prose.blocks(question),
        "picture": _aid(blank, draw),
        "teacher": {"why": prose.blocks(solution), "picture": _aid(worked, draw)},
    }
