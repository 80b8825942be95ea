"""The marks that every figure is made of: points, lines, areas and labels."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from lib.model.arrays import Floats

INK = "@ink"  # the page's text colour, light or dark
PAPER = "@paper"  # the colour behind the marks
ACCENT = "#7463e0"  # what the learner holds or should look at; no class has it
GREY = "#8a8f98"
CLASS_COLOURS = ("#2f7ed8", "#e57a00", "#14a073", "#b864c9", "#d6455d", "#a8871a", "#1aa6bd", "#9a6b52")
CLASS_SHAPES = (
    "circle",
    "triangle-up",
    "square",
    "diamond",
    "cross",
    "triangle-down",
    "triangle-left",
    "triangle-right",
)
CLASS_SIGNS = "●▲■◆✚▼◀▶"
MOST_RINGS = 24

Dash = Literal["solid", "dash", "dot"]
Anchor = Literal["top", "bottom", "left", "right", "centre", "top left", "top right", "bottom left", "bottom right"]
Role = Literal[
    "",
    "case",  # a point that belongs to a class
    "mistake",  # the ring around a case that is predicted wrongly
    "guide",  # only helps the eye, and leaves no ghost
    "answer",  # the one line or dot that stands for a learner when a live class is drawn together
]


class Style(NamedTuple):
    kind: Literal["points", "line", "area", "labels"]
    name: str = ""  # a named mark is in the legend and in the table of numbers
    colour: str = INK
    size: float = 2  # pixels: a point's diameter, a line's width, a label's height
    opacity: float = 1
    shape: str = "circle"
    hollow: bool = False
    dash: Dash = "solid"
    anchor: Anchor = "top"  # where a label sits, seen from its position
    bold: bool = False
    edged: bool = True  # whether a point has a pale edge, to tell it from its neighbours
    role: Role = ""  # what the mark is, so that no code has to tell from its looks


class Mark(NamedTuple):
    """Positions in the axes' own units. NaN breaks a line, or starts another piece of an area."""

    style: Style
    x: Floats
    y: Floats
    text: tuple[str, ...] = ()

    def with_role(self, role: Role) -> "Mark":
        return self._replace(style=self.style._replace(role=role))


def _mark(style: Style, x: ArrayLike, y: ArrayLike, text: Sequence[str] = ()) -> Mark:
    return Mark(style, np.array(x, dtype=float, ndmin=1), np.array(y, dtype=float, ndmin=1), tuple(text))


def class_points(x: ArrayLike, y: ArrayLike, look: int, name: str = "", size: float = 8, hollow: bool = False) -> Mark:
    shape = CLASS_SHAPES[look]
    size *= 1.35 if shape.startswith("triangle") else 1
    return _mark(Style("points", name, CLASS_COLOURS[look], size, 1, shape, hollow, role="case"), x, y)


def dots(
    x: ArrayLike, y: ArrayLike, name: str = "", size: float = 11, colour: str = INK, shape: str = "circle"
) -> Mark:
    return _mark(Style("points", name, colour, size, shape=shape), x, y)


def rings(x: ArrayLike, y: ArrayLike, name: str = "Mistake", size: float = 16) -> Mark:
    """Kept for mistakes alone, so that a ring means the same on every page."""
    crowded = np.size(x) > MOST_RINGS  # they would merge into a blot, so they shrink and fade
    size, opacity = (min(size, 12), 0.55) if crowded else (size, 1)
    return _mark(Style("points", name, INK, size, opacity, hollow=True, role="mistake"), x, y)


def frames(x: ArrayLike, y: ArrayLike, name: str) -> Mark:
    """Squares around the cases that the page is talking about."""
    return _mark(Style("points", name, INK, 20, shape="square", hollow=True, role="guide"), x, y)


def line(
    x: ArrayLike, y: ArrayLike, name: str = "", colour: str = INK, width: float = 2.5, dash: Dash = "solid"
) -> Mark:
    return _mark(Style("line", name, colour, width, dash=dash), x, y)


def guide(x: ArrayLike, y: ArrayLike, name: str = "") -> Mark:
    """A thin dotted line that helps the eye."""
    return line(x, y, name, GREY, 1.5, "dot").with_role("guide")


def area(x: ArrayLike, y: ArrayLike, colour: str, opacity: float, name: str = "") -> Mark:
    return _mark(Style("area", name, colour, opacity=opacity), x, y)


def bars(centres: ArrayLike, heights: ArrayLike, width: ArrayLike, colour: str = GREY, name: str = "") -> Mark:
    x = np.reshape(centres, (-1, 1)) + np.reshape(width, (-1, 1)) * np.array([-0.5, -0.5, 0.5, 0.5, np.nan])
    y = np.reshape(heights, (-1, 1)) * np.array([0, 1, 1, 0, np.nan])
    return _mark(Style("area", name, colour, opacity=0.85, shape="bar"), x.ravel(), y.ravel())


def whiskers(x: ArrayLike, low: ArrayLike, high: ArrayLike, name: str = "", colour: str = GREY) -> Mark:
    """An upright stroke at each x."""
    across, start, end, gap = np.broadcast_arrays(np.atleast_1d(x), low, high, np.nan)
    return line(
        np.column_stack([across, across, gap]).ravel(), np.column_stack([start, end, gap]).ravel(), name, colour, 2
    )


def labels(x: ArrayLike, y: ArrayLike, text: Sequence[str], anchor: Anchor = "top", size: float = 13) -> Mark:
    return _mark(Style("labels", size=size, anchor=anchor), x, y, text)


def tag(x: float | None, y: float, text: str, anchor: Anchor = "top", colour: str = INK, size: float = 14) -> Mark:
    """A name written on the plot, beside the thing that it names. With no `x` it is there but not seen."""
    style = Style("labels", colour=colour, size=size, anchor=anchor, bold=True)
    return _mark(style, np.nan if x is None else x, y, [text])


def class_tag(x: float, y: float, look: int, name: str, anchor: Anchor) -> Mark:
    return tag(x, y, f"{CLASS_SIGNS[look]} {name}", anchor, CLASS_COLOURS[look], 15)


def arrow(start: Sequence[float], end: Sequence[float], head: float, name: str = "") -> Mark:
    """For a panel whose axes have the same scale. An arrow of no length draws nothing."""
    tail, tip = complex(*start), complex(*end)
    back = (tail - tip) / abs(tail - tip) * min(head, abs(tail - tip)) if tail != tip else complex("nan")
    path = np.array([tail, tip, np.nan, tip + back * (0.9 + 0.45j), tip, tip + back * (0.9 - 0.45j)])
    return _mark(Style("line", name, shape="arrow"), path.real, path.imag)
