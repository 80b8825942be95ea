"""A table and a bar chart, for problems on any subject."""

from collections.abc import Iterable, Mapping

from lib.figures import marks, words
from lib.figures.marks import ACCENT, GREY, Mark
from lib.figures.view import Axis, Panel, Table, View
from lib.practice.stories.searches import percent

Row = Iterable[object]  # words and numbers


def table(title: str, header: Row, rows: Iterable[Row], caption: str = "") -> View:
    cells = [[str(one) if isinstance(one, str) else words.minus(f"{one:g}") for one in row] for row in (header, *rows)]
    return View([], caption=caption, table=Table(title, cells[0], cells[1:]))


def bars(label: str, heights: Mapping[str, float], *marked: str, places: int = 2, unit: str = "") -> View:
    """The bars that are `marked` stand out. With the unit %, the heights are shares."""
    texts = {name: percent(one) if unit == "%" else unit + words.number(one, places) for name, one in heights.items()}
    low, high = min(0, *heights.values()), max(0, *heights.values())
    drawn = list[Mark]()
    for place, (name, height) in enumerate(heights.items()):
        drawn.append(marks.bars(place, height, 0.55, ACCENT if name in marked else GREY))
        drawn.append(marks.tag(place, max(height, 0), texts[name]))
    x = Axis("", -0.6, len(heights) - 0.4, tuple(enumerate(heights)), ruled=False)
    y = Axis(label, 1.1 * low, high + 0.25 * (high - low), () if unit else None)
    said = "; ".join(f"{name}, {text}" for name, text in texts.items())
    return View([Panel(label, x, y, drawn)], caption=f"{label}: {said}.")
