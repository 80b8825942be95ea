"""The whole room's answers to a reach card in one picture, without names.

It is made from the card's own picture, drawn for each learner's settings: what moves is theirs, and the rest is kept.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Generic, NamedTuple

import numpy as np

from lib.figures import marks
from lib.figures.marks import ACCENT, CLASS_COLOURS, INK, PAPER, Mark, Style
from lib.figures.view import Axis, Panel, View
from lib.lesson_kit.cards import Card, Reach
from lib.lesson_kit.controls import Points, Slider
from lib.lesson_kit.scene import S, controls_of


class Trace(NamedTuple):
    """Which of a picture's marks is the learner's answer."""

    panel: int
    style: Style


def _same(one: Mark, other: Mark) -> bool:
    return (one.x.tobytes(), one.y.tobytes(), one.text) == (other.x.tobytes(), other.y.tobytes(), other.text)


def _stays(mark: Mark, other: Panel) -> bool:
    return any(_same(mark, each) for each in other.marks)


def _is_cases(mark: Mark) -> bool:
    return mark.style.kind == "points" and mark.style.colour in CLASS_COLOURS


def _holds_still(start: Panel, end: Panel) -> bool:
    """Whether the axes, the cases and any bars are the same for every learner."""
    before, after = (
        {place for mark in filter(_is_cases, panel.marks) for place in zip(mark.x, mark.y, strict=True)}
        for panel in (start, end)
    )
    bars = (mark for mark in end.marks if mark.style.shape == "bar")
    return (start.x, start.y, before) == (end.x, end.y, after) and all(_stays(mark, start) for mark in bars)


def _sliders(card: Card[S]) -> dict[str, Slider]:
    return {key: control for key in card.controls if isinstance(control := controls_of(card.scene)[key], Slider)}


@lru_cache(maxsize=128)
def _trace(card: Card[S]) -> Trace | None:
    """A single dot that the controls move, or else a line."""
    if any(isinstance(controls_of(card.scene)[key], Points) for key in card.controls):
        return None  # everyone has other data
    for place, (start, end) in enumerate(
        zip(card.picture(card.scene).panels, card.picture(card.end).panels, strict=True)
    ):
        moving = [mark for mark in end.marks if mark.style.colour in (INK, ACCENT) and not _stays(mark, start)]
        dots = [mark for mark in moving if mark.style.kind == "points" and not mark.style.hollow and len(mark.x) == 1]
        lines = [mark for mark in moving if mark.style.kind == "line" and mark.style.dash == "solid"]
        for mark in (*dots, *lines) if end.control else (*lines, *dots):
            if _holds_still(start, end) and sum(each.style == mark.style for each in end.marks) == 1:
                return Trace(place, mark.style)
    return None


def noun(card: Card[S]) -> str:
    """What one learner's answer is called. Empty for a card whose answers can't share a picture."""
    if not isinstance(card.challenge, Reach):
        return ""
    if not (trace := _trace(card)):
        return "answer" * (len(_sliders(card)) == len(card.controls))
    if trace.style.kind == "points":
        return "answer"
    return "line" if all(len(mark.x) == 2 for mark in _answer(card, card.end)) else "curve"


def has_best_fit(card: Card[S]) -> bool:
    return isinstance(card.challenge, Reach) and card.challenge.best_fit is not None


@lru_cache(maxsize=1024)
def _answer(card: Card[S], scene: S) -> tuple[Mark, ...]:
    trace, panels = _trace(card), card.picture(scene).panels
    assert trace
    return tuple(mark for panel in panels[trace.panel :][:1] for mark in panel.marks if mark.style == trace.style)


def _restyled(mark: Mark, colour: str, size: float, opacity: float = 1) -> Mark:
    return mark._replace(style=Style(mark.style.kind, "", colour, size, opacity))


def _strands(card: Card[S], room: Sequence[S]) -> list[Mark]:
    """The more there are, the fainter each is. Where several chose the same, their one mark is deeper and wider."""
    faint, drawn = max(0.14, 1.5 * max(len(room), 1) ** -0.45), []
    for scene, count in Counter(room).items():
        for mark in _answer(card, scene):
            size = (1.7 if mark.style.kind == "line" else 12) * min(count, 16) ** 0.4
            drawn.append(_restyled(mark, ACCENT, round(size, 1), round(min(0.85, 1 - (1 - min(faint, 1)) ** count), 2)))
    return drawn


def _best(card: Card[S]) -> list[Mark]:
    assert isinstance(card.challenge, Reach)
    found = [card.challenge.best_fit()] if card.challenge.best_fit else _answer(card, card.end)
    sizes = {"line": (7.5, 3.6), "points": (16, 12)}
    return [
        _restyled(mark, colour, size)
        for mark in found
        for colour, size in zip((PAPER, INK), sizes[mark.style.kind], strict=True)
    ]


def _on_the_picture(card: Card[S], trace: Trace, room: Sequence[S], best: bool) -> Panel:
    start, end = (card.picture(scene).panels[trace.panel] for scene in (card.scene, card.end))

    def belongs(mark: Mark) -> bool:
        style = mark.style
        return style.shape != "sheet" and style != trace.style and (_is_cases(mark) or _stays(mark, start))

    kept = list(filter(belongs, end.marks))
    under, over = ([mark for mark in kept if (mark.style.kind in ("area", "line")) == low] for low in (True, False))
    answers = [*_strands(card, room), *(_best(card) if best else ())]
    drawn = [*under, *answers, *over] if trace.style.kind == "line" else [*under, *over, *answers]
    return end._replace(marks=drawn, control="", targets=(), shading="", height=1)


def _stacked(slider: Slider, values: Sequence[float], best: float | None) -> Panel:
    """A dot for each learner, piled up over their setting."""
    stops, piles = list(slider.stops), Counter(values)
    places = {value: float(np.interp(value, stops, range(len(stops)))) for value in (*piles, *stops, best or 0)}
    x = [places[value] for value, count in piles.items() for _ in range(count)]
    y = [level + 0.6 for count in piles.values() for level in range(count)]
    top, last = max(8, max(piles.values(), default=0) + 2), len(stops) - 1
    ticks = tuple((float(at), slider.describe(stops[at])) for at in sorted({round(last * n / 4) for n in range(5)}))
    drawn = [marks.dots(x, y, size=min(15, 200 / top), colour=ACCENT)]
    if best is not None:
        drawn = [marks.guide([places[best]] * 2, [0, top - 0.6]), *drawn, marks.dots(places[best], top - 0.6, size=15)]
    return Panel("", Axis(slider.label, -0.05 * last, 1.05 * last, ticks), Axis("", 0, top, ()), drawn)


@dataclass(frozen=True)
class Overlay(Generic[S]):
    card: Card[S]
    room: tuple[S, ...]
    best: bool  # whether to add the best fit, or for a card that has none its own way to the goal

    def __call__(self, scene: S) -> View:
        card, caption = self.card, f"The answers of {len(self.room)} learners, drawn together."
        if trace := _trace(card):
            return View([_on_the_picture(card, trace, self.room, self.best)], caption=caption)
        panels = [
            _stacked(slider, [getattr(each, key) for each in self.room], getattr(card.end, key) if self.best else None)
            for key, slider in _sliders(card).items()
        ]
        return View(panels, caption=caption)
