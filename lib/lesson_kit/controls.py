"""The things a learner can set. One declaration gives the widget, the link parameter and its validation."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from lib.figures import words
from lib.figures.view import Axis, Panel

T = TypeVar("T")
Point = tuple[float, float, int]  # across, up, class
MOST_POINTS = 60
CHANGE_DATA = "Change the data"
SAME_AXES = f"Both axes are the same measurement. Choose two different ones under “{CHANGE_DATA}”."


def _within(text: str, low: float, high: float) -> float:
    value = float(text)
    if "_" in text or not low <= value <= high:  # Python would read 1_0 as 10; the comparison also refuses nan
        raise ValueError(f"{text} is not a number in range")
    return round(value, 6) + 0.0  # no negative zero, and nothing so tiny that dividing by it overflows


def _whole(text: str, low: float, high: float) -> int:
    value = _within(text, low, high)
    if not value.is_integer():
        raise ValueError(f"{text} is not a whole number")
    return int(value)


def _short(value: float) -> str:
    return repr(float(value)).removesuffix(".0")


@dataclass(frozen=True, eq=False, kw_only=True)
class Control(ABC, Generic[T]):
    label: str
    default: T
    folded: str = ""  # the label of a button to keep it behind, so that the page opens on few controls
    resets: tuple[str, ...] = ()  # controls whose values make no sense after this one changes
    when: Callable[[Any], bool] = lambda scene: True  # whether it applies to this scene

    @abstractmethod
    def read(self, text: str) -> T:
        """The value that a link's text stands for. Raises ValueError if there is none."""

    def write(self, value: T) -> str:
        return str(value)

    def describe(self, value: T) -> str:
        """The value in a learner's words."""
        return str(value)

    def locate(self, value: T, panel: Panel | None) -> list[str]:
        """Where it stands, in sentences for a learner who can't see it. `panel` is the one on which it is dragged."""
        return [f"{self.label}: {self.describe(value)}."]

    def field(self) -> T:
        """Declare this control as a field of a scene."""
        return field(default=self.default, metadata={"control": self})


@dataclass(frozen=True, eq=False, kw_only=True)
class Slider(Control[float]):
    """The hand stops on `stops`; a link or a preset may land between them."""

    stops: Sequence[float]
    whole: bool = False
    playable: bool = False

    def read(self, text: str) -> float:
        return (_whole if self.whole else _within)(text, self.stops[0], self.stops[-1])

    def write(self, value: float) -> str:
        return _short(value)

    def describe(self, value: float) -> str:
        return words.number(value, 7)


def steps(low: float, high: float, step: float) -> tuple[float, ...]:
    return tuple(round(low + step * index, 9) + 0 for index in range(round((high - low) / step) + 1))


@dataclass(frozen=True, eq=False, kw_only=True)
class Choice(Control[str]):
    options: Mapping[str, str]  # the word in the link -> the words on the page

    def read(self, text: str) -> str:
        if text not in self.options:
            raise ValueError(f"{text!r} is not an option")
        return text

    def describe(self, value: str) -> str:
        return self.options[value]


@dataclass(frozen=True, eq=False, kw_only=True)
class Whole(Control[int]):
    """A whole number that is typed, not dragged."""

    low: int
    high: int
    step: int = 1

    def read(self, text: str) -> int:
        return _whole(text, self.low, self.high)


@dataclass(frozen=True, eq=False, kw_only=True)
class Probe(Control[tuple[float, float]]):
    """One place to drag, as shares of the panel's width and height, so that it survives a change of axes."""

    def read(self, text: str) -> tuple[float, float]:
        across, up = (round(_within(share, 0, 1), 3) for share in text.split("_"))
        return across, up

    def write(self, value: tuple[float, float]) -> str:
        return "_".join(map(_short, value))

    def describe(self, value: tuple[float, float]) -> str:
        return f"{value[0]:.0%} across, {value[1]:.0%} up"

    def locate(self, value: tuple[float, float], panel: Panel | None) -> list[str]:
        return [f"{self.label}: {panel.spoken(*value)}."] if panel else []


@dataclass(frozen=True, eq=False, kw_only=True)
class Handles(Control[tuple[float, ...]]):
    """A straight line, held by two handles. Across and up for each, as shares of the panel."""

    def read(self, text: str) -> tuple[float, ...]:
        x1, y1, x2, y2 = (round(_within(share, 0, 1), 3) for share in text.split("_"))
        if (x1, y1) == (x2, y2):
            raise ValueError("one place makes no line")
        return x1, y1, x2, y2

    def write(self, value: tuple[float, ...]) -> str:
        return "_".join(map(_short, value))

    def describe(self, value: tuple[float, ...]) -> str:
        return "from {:.0%} across, {:.0%} up to {:.0%} across, {:.0%} up".format(*value)

    def locate(self, value: tuple[float, ...], panel: Panel | None) -> list[str]:
        if not panel:
            return []
        run, rise = (value[2] - value[0]) * panel.x.span, (value[3] - value[1]) * panel.y.span
        direction = "is level" if run else "is upright"
        if run and rise:
            slope = rise / run
            direction = f"{'rises' if slope > 0 else 'falls'} by {words.significant(abs(slope), 2)} for each 1 across"
        first, second = panel.spoken(*value[:2]), panel.spoken(*value[2:])
        return [f"{self.label} runs from handle 1 at {first}, to handle 2 at {second}. It {direction}."]


@dataclass(frozen=True, eq=False, kw_only=True)
class Points(Control[tuple[Point, ...]]):
    """Cases placed by hand on a panel with these axes. In a link: x_y_class, joined by ~."""

    x: Axis
    y: Axis
    classes: tuple[str, ...] = ("Class 0", "Class 1")
    flat: bool = False  # one feature: a case's height is its class

    def read(self, text: str) -> tuple[Point, ...]:
        cases = [] if text == "none" else text.split("~", MOST_POINTS)
        if len(cases) > MOST_POINTS:
            raise ValueError("too many points")
        return tuple(self._point(*case.partition("_")[::2]) for case in cases)

    def _point(self, across: str, rest: str) -> Point:
        up, name = rest.split("_")
        label = _whole(name, 0, len(self.classes) - 1)
        height = round(_within(up, *self.y.ends), 2) + 0.0
        return round(_within(across, *self.x.ends), 2) + 0.0, float(label) if self.flat else height, label

    def write(self, value: tuple[Point, ...]) -> str:
        return "~".join("_".join(map(_short, point)) for point in value) or "none"

    def describe(self, value: tuple[Point, ...]) -> str:
        return words.count(len(value), "point")

    def locate(self, value: tuple[Point, ...], panel: Panel | None) -> list[str]:
        each = [
            f"{self.classes[label]} at {words.number(across)}{'' if self.flat else f' across, {words.number(up)} up'}."
            for across, up, label in value
        ]
        return [*each, f"{self.describe(value)} in all."]
