"""The whole room's answers to a reach card in one picture, without names.

It is made from the card's own picture, drawn for each learner's settings: the mark whose role is "answer" is
theirs, and the cases and whatever holds still are kept.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Generic

import numpy as np

from lib.figures import marks, words
from lib.figures.marks import ACCENT, INK, PAPER, Mark, Style
from lib.figures.view import Axis, Panel, View
from lib.lesson_kit.cards import Card, Reach
from lib.lesson_kit.controls import Points, Slider
from lib.lesson_kit.scene import S, controls_of


def _same(one: Mark, other: Mark) -> bool:
    return (one.x.tobytes(), one.y.tobytes(), one.text) == (other.x.tobytes(), other.y.tobytes(), other.text)


def _stays(mark: Mark, other: Panel) -> bool:
    return any(_same(mark, each) for each in other.marks)


def _sliders(card: Card[S]) -> dict[str, Slider]:
    return {key: control for key in card.controls if isinstance(control := controls_of(card.scene)[key], Slider)}


@lru_cache(maxsize=1024)
def _answer(card: Card[S], scene: S) -> tuple[Mark, ...]:
    return tuple(mark for panel in card.picture(scene).panels for mark in panel.marks if mark.style.role == "answer")


def _shares_picture(card: Card[S]) -> bool:
    own_data = any(isinstance(controls_of(card.scene)[key], Points) for key in card.controls)
    return not own_data and bool(_answer(card, card.end))


def noun(card: Card[S]) -> str:
    """What one learner's answer is called. Empty for a card whose answers can't share a picture."""
    if not isinstance(card.challenge, Reach):
        return ""
    if not _shares_picture(card):
        return "answer" * (len(_sliders(card)) == len(card.controls))
    (mark,) = _answer(card, card.end)
    return "answer" if mark.style.kind == "points" else "line" if len(mark.x) == 2 else "curve"


def has_best_fit(card: Card[S]) -> bool:
    return isinstance(card.challenge, Reach) and card.challenge.best_fit is not None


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


def _on_the_picture(card: Card[S], room: Sequence[S], best: bool) -> Panel:
    pairs = zip(card.picture(card.scene).panels, card.picture(card.end).panels, strict=True)
    start, end, own = next(
        (start, end, mark) for start, end in pairs for mark in end.marks if mark.style.role == "answer"
    )

    def belongs(mark: Mark) -> bool:
        return mark is not own and mark.style.shape != "sheet" and (mark.style.role == "case" or _stays(mark, start))

    kept = list(filter(belongs, end.marks))
    under, over = ([mark for mark in kept if (mark.style.kind in ("area", "line")) == low] for low in (True, False))
    answers = [*_strands(card, room), *(_best(card) if best else ())]
    drawn = [*under, *answers, *over] if own.style.kind == "line" else [*under, *over, *answers]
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
        card, caption = self.card, f"The answers of {words.count(len(self.room), 'learner')}, drawn together."
        if _shares_picture(card):
            return View([_on_the_picture(card, self.room, self.best)], caption=caption)
        panels = [
            _stacked(slider, [getattr(each, key) for each in self.room], getattr(card.end, key) if self.best else None)
            for key, slider in _sliders(card).items()
        ]
        return View(panels, caption=caption)
