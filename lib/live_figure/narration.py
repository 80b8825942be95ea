"""A view in sentences, for a screen reader: what each panel shows, where the controls stand, and what follows."""

import re
from collections.abc import Iterator, Sequence
from typing import TypedDict

import numpy as np

from lib.figures import words
from lib.figures.marks import CLASS_SIGNS, Mark
from lib.figures.view import Axis, Panel, View
from lib.lesson_kit.scene import Scene, controls_of

MOST_LABELS = 20  # more are a pattern for the eye, which the caption sums up
MOST_LISTED = 4  # cases of one class; of more, only the range is given


class Narration(TypedDict):
    panels: list[str]
    positions: dict[str, list[str]]  # by control
    news: list[str]  # after a move, the browser says those of them that were not true before it


def narrate(view: View, scene: Scene, keys: Sequence[str], value_first: bool = False) -> Narration:
    """With `value_first`, a readout is worded as on a card: "17 missed"."""
    declared, panels = controls_of(scene), {panel.control: panel for panel in view.panels}
    positions = {key: declared[key].locate(getattr(scene, key), panels.get(key)) for key in keys}
    readouts = [f"{value} {label}." if value_first else f"{label}: {value}." for label, value in view.readouts.items()]
    caption = filter(None, re.split(r"(?<=\.)\s+", view.caption))
    return {
        "panels": [" ".join(_description(panel)) for panel in view.panels],
        "positions": positions,
        "news": [*(sentence for position in positions.values() for sentence in position), *readouts, *caption],
    }


def _description(panel: Panel) -> Iterator[str]:
    yield f"{panel.title or 'A plot'}."
    for way, axis in (("Across", panel.x), ("Up", panel.y)):
        if axis.label:
            yield f"{way}: {axis.label}."
    for mark in panel.marks:
        if mark.style.role in ("case", "mistake") and mark.style.name:
            yield from _whereabouts(mark, panel)
    written = [text for mark in panel.marks if mark.style.kind == "labels" for text in _labels(mark)]
    if 0 < len(written) <= MOST_LABELS:
        yield f"Written on it: {'; '.join(written)}."


def _whereabouts(mark: Mark, panel: Panel) -> Iterator[str]:
    drawn = ~np.isnan(mark.x + mark.y)
    measured = [(panel.x, mark.x[drawn], "across")] * (panel.same_scale or _is_plain(panel.x))
    # Against ticks that were chosen by hand, such as 0 and 1, cases are spread upwards only to be seen.
    measured += [(panel.y, mark.y[drawn], "up")] * (panel.same_scale or (_is_plain(panel.y) and not panel.y.ticks))
    if not (measured and (count := int(drawn.sum()))):
        return
    if count <= MOST_LISTED:
        each = [", ".join(f"{axis.spoken(at[case])} {way}" for axis, at, way in measured) for case in range(count)]
        yield f"{mark.style.name}: at {'; '.join(each)}."
    else:
        spans = [f"from {axis.spoken(at.min())} to {axis.spoken(at.max())} {way}" for axis, at, way in measured]
        many = f"{count:,} points, " * (mark.style.role == "case")  # one ring may stand for several mistakes
        yield f"{mark.style.name}: {many}{' and '.join(spans)}."


def _is_plain(axis: Axis) -> bool:
    """Whether a position on it is the number that a reader sees there."""
    return bool(axis.label) and axis.ticks != () and all(text == words.number(at) for at, text in axis.ticks or ())


def _labels(mark: Mark) -> list[str]:
    seen = [text for text, place in zip(mark.text, mark.x + mark.y, strict=False) if text and not np.isnan(place)]
    return [" ".join(text.lstrip(CLASS_SIGNS).split()) for text in seen]
