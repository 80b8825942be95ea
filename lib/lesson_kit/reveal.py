"""What an answered question shows: the way from the start to the end, and a ghost of the start."""

from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, Generic

import numpy as np

from lib.figures import marks
from lib.figures.marks import GREY, Mark
from lib.figures.view import Panel, View
from lib.lesson_kit.cards import Card
from lib.lesson_kit.controls import Handles, Probe, Slider
from lib.lesson_kit.scene import S, controls_of

STEPS = 30
FEW_DOTS = 3  # more ghosts of points than this would look like data


def way(card: Card[S]) -> list[S]:
    """The scenes that the picture passes through. What can't move by degrees changes at the end."""
    start, end = card.scene, card.end
    if start == end:
        return []
    eased = (1 - np.cos(np.linspace(0, np.pi, STEPS, endpoint=False))) / 2
    paths: dict[str, list[Any]] = {}
    for key, control in controls_of(start).items():
        first, last = getattr(start, key), getattr(end, key)
        if first != last and isinstance(control, Slider):
            # Even steps along the slider, whose stops may be uneven.
            stops = np.array(control.stops, dtype=float)
            ends = np.interp([first, last], stops, np.arange(len(stops)))
            paths[key] = [first, *(control.stops[round(ends[0] + share * (ends[1] - ends[0]))] for share in eased[1:])]
        elif first != last and isinstance(control, Probe | Handles):
            paths[key] = [tuple((first + share * np.subtract(last, first)).round(3).tolist()) for share in eased]
    return [replace(start, **{key: path[step] for key, path in paths.items()}) for step in range(STEPS)]


def _faded(mark: Mark) -> Mark | None:
    style = mark.style
    if style.role in ("case", "mistake", "guide"):
        return None
    if style.kind == "line" or style.shape == "bar":
        return marks.line(mark.x, mark.y, colour=GREY, width=1.8, dash="dash")
    if style.kind == "points" and len(mark.x) <= FEW_DOTS:
        return mark._replace(style=style._replace(name="", colour=GREY, opacity=0.6))
    return None


def _ghosts(before: Panel, after: Panel) -> list[Mark]:
    staying = {(mark.x.tobytes(), mark.y.tobytes()) for mark in after.marks}
    moved = [mark for mark in before.marks if (mark.x.tobytes(), mark.y.tobytes()) not in staying]
    ghosts = [ghost for mark in moved if (ghost := _faded(mark))] if before.x.label == after.x.label else []
    # One line is named, so that the key says once what the dashes mean.
    named = next((ghost for ghost in ghosts if ghost.style.kind == "line" and len(ghost.x)), None)
    return [
        mark._replace(style=mark.style._replace(name="Before", shape="ghost")) if mark is named else mark
        for mark in ghosts
    ]


@lru_cache(maxsize=128)
def _start_of(card: Card[S]) -> tuple[View, list[list[Mark]]]:
    before, after = card.full_picture(card.scene), card.full_picture(card.end)
    return before, [_ghosts(*pair) for pair in zip(before.panels, after.panels, strict=True)]


def _over_the_shading(panel: Panel, ghosts: list[Mark]) -> Panel:
    place = next((place for place, mark in enumerate(panel.marks) if mark.style.kind != "area"), len(panel.marks))
    return panel._replace(marks=[*panel.marks[:place], *ghosts, *panel.marks[place:]])


@dataclass(frozen=True)
class Revealed(Generic[S]):
    """A question's picture after the answer. Equal for every learner, so that they can share what it draws."""

    card: Card[S]

    def __call__(self, scene: S) -> View:
        view = self.card.full_picture(scene)
        if not self.card.ghost or self.card.scene == self.card.end:
            return view
        before, ghosts = _start_of(self.card)
        readouts = {
            label if before.readouts.get(label, value) == value else f"{label}, was {before.readouts[label]}": value
            for label, value in view.readouts.items()
        }
        return replace(view, panels=list(map(_over_the_shading, view.panels, ghosts)), readouts=readouts)
