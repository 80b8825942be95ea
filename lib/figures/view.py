"""A view: everything that one scene shows."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from lib.figures import words
from lib.figures.marks import Mark
from lib.model.arrays import Floats

Facts = Mapping[str, Any]


class Axis(NamedTuple):
    label: str
    low: float
    high: float
    ticks: tuple[tuple[float, str], ...] | None = None  # None leaves them to the renderer
    value_at: Callable[[Floats], Floats] = np.asarray  # on a stretched axis: the value that a position stands for
    ruled: bool = True  # whether its ticks have grid lines

    @classmethod
    def around(cls, label: str, values: Floats) -> "Axis":
        """An axis with room for these values, whatever their units."""
        low, high = float(values.min()), float(values.max())
        margin = 0.07 * ((high - low) or abs(high) or 1)
        return cls(label, low - margin, high + margin)

    @property
    def span(self) -> float:
        return self.high - self.low

    @property
    def ends(self) -> tuple[float, float]:
        return self.low, self.high

    def share(self, values: ArrayLike) -> Floats:
        """How far along the axis these are, from 0 to 1."""
        shares: Floats = (np.asarray(values, dtype=float) - self.low) / self.span
        return shares

    def at(self, share: float) -> float:
        return self.low + share * self.span

    def spoken(self, position: float) -> str:
        """With enough decimals to tell one press of an arrow key, a hundredth of the axis, from the next."""
        return words.number(float(self.value_at(np.array(position))), max(0, math.ceil(math.log10(200 / self.span))))

    def grid(self, count: int) -> Floats:
        return self.low + np.arange(count) * (self.span / (count - 1))


class Panel(NamedTuple):
    title: str
    x: Axis
    y: Axis
    marks: Sequence[Mark]
    same_scale: bool = False  # wherever an angle matters
    control: str = ""  # the scene's field that clicking or dragging here changes
    targets: Sequence[Sequence[float]] = ()  # for a slider: the place that chooses each of its values
    shading: str = ""  # what the shading of two classes measures, for its key: "Chance of Chinstrap"
    height: float = 1  # on a card, beside another panel's

    def spoken(self, across: float, up: float) -> str:
        """A place that is given as shares of the width and the height, in the axes' units."""
        return f"{self.x.spoken(self.x.at(across))} across, {self.y.spoken(self.y.at(up))} up"

    def dragged(self, slider: str, x: ArrayLike, y: ArrayLike) -> "Panel":
        """With a handle that sets a slider. `x` and `y` are where it stands at each of the slider's stops."""
        across, up = np.broadcast_arrays(self.x.share(x), self.y.share(y))
        return self._replace(control=slider, targets=np.column_stack([across, up]).round(4).tolist())


class Table(NamedTuple):
    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[str]]


@dataclass(frozen=True, eq=False)
class View:
    panels: Sequence[Panel]
    readouts: Mapping[str, str] = field(default_factory=dict)
    caption: str = ""  # says in words what the picture shows
    table: Table | None = None
    facts: Facts = field(default_factory=dict)  # numbers for challenges, the lesson's text and the tests
