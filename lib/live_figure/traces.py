"""Views as Plotly traces and layouts, packed for the browser.

A view becomes a small tree of numbers that point into a pool of pieces. Pieces that a slider leaves alone
are pooled once, so a hundred frames cost little more than what differs between them.
"""

import html
import math
from functools import lru_cache
from typing import Any

import msgspec

from lib.figures.marks import INK, PAPER, Mark, Style
from lib.figures.plane import SHADE_LEVELS, SHEET_OPACITY
from lib.figures.view import Axis, Panel, View

Json = dict[str, Any]

GRID_LINE = "rgba(138,143,152,0.13)"
HALO = ", ".join([f"0 0 3px {PAPER}"] * 3)  # keeps a label readable where a line passes behind it
DASHES = {"solid": "none", "dash": "6,4", "dot": "2,3"}
TEXT_POSITIONS = {
    "top": "top center",
    "bottom": "bottom center",
    "left": "middle left",
    "right": "middle right",
    "centre": "middle center",
}
LEGEND_SHAPES = {
    "line": "M0,7H20",
    "area": "M3,2H17V12H3Z",
    "arrow": "M1,7H17M11,2L18,7L11,12",
    "circle": "M5,7a5,5 0 1,0 10,0a5,5 0 1,0 -10,0",
    "triangle-up": "M4,12H16L10,2Z",
    "square": "M5,2H15V12H5Z",
    "diamond": "M10,1L16,7L10,13L4,7Z",
    "cross": "M8,1h4v4h4v4h-4v4h-4v-4h-4v-4h4Z",
    "triangle-down": "M4,2H16L10,12Z",
    "triangle-left": "M15,1V13L5,7Z",
    "triangle-right": "M5,1V13L15,7Z",
}


def _text(words: str) -> str:
    """Plotly reads tags in its labels."""
    return html.escape(words, quote=False).replace("\n", "<br>")


def _tint(colour: str, opacity: float) -> str:
    red, green, blue = bytes.fromhex(colour[1:])
    return f"rgba({red},{green},{blue},{opacity:.3f})"


def _legend_entry(style: Style) -> Json:
    outline = style.kind == "line" or style.hollow
    path = LEGEND_SHAPES[style.shape if style.kind == "points" or style.shape == "arrow" else style.kind]
    paint = {
        "d": path,
        "fill": "none" if outline else style.colour,
        "fill-opacity": max(style.opacity, 0.3),
        "stroke": style.colour if outline else "none",
        "stroke-width": 1.5 if style.hollow else style.size,
        "stroke-dasharray": DASHES[style.dash],
    }
    return {"name": style.name, "paint": paint, "ghost": style.shape == "ghost"}


def trace_style(style: Style) -> Json:
    """Every mark is a scatter trace: the one kind that Plotly can move without redrawing the figure."""
    if style.kind == "points":
        symbol = style.shape + ("-open" if style.hollow else "")
        edge = {"width": 1.3} if style.hollow else {"width": 0.6 * style.edged, "color": PAPER}
        marker = {"color": style.colour, "size": style.size, "symbol": symbol, "line": edge}
        return {"mode": "markers", "marker": marker, "opacity": style.opacity}
    if style.kind == "line":
        dash = "solid" if style.dash == "solid" else DASHES[style.dash].replace(",", "px,") + "px"
        line = {"color": style.colour, "width": style.size, "dash": dash, "simplify": False}
        return {"mode": "lines", "line": line, "opacity": style.opacity}
    if style.kind == "area":
        return {"mode": "none", "fill": "toself", "fillcolor": _tint(style.colour, style.opacity)}
    font = {"color": style.colour, "size": style.size, "weight": 700 if style.bold else 400, "shadow": HALO}
    position = TEXT_POSITIONS.get(style.anchor, style.anchor)
    # On a small plot, a label runs into the margin sooner than lose its ends.
    return {"mode": "text", "textposition": position, "textfont": font, "cliponaxis": False}


def _axis_layout(axis: Axis) -> Json:
    layout: Json = {
        "title": {"text": _text(axis.label), "standoff": 6},
        "type": "linear",
        "range": axis.ends,
        "constrain": "domain",
        "showgrid": axis.ruled,
        "zeroline": axis.ruled and axis.ticks is None,
        "gridcolor": GRID_LINE,
        "zerolinecolor": GRID_LINE,
        "exponentformat": "none" if 1e-4 < axis.span < 1e7 else "e",
        "separatethousands": True,
        "tickangle": 0,
    }
    if axis.ticks is not None:
        layout |= {"tickvals": [at for at, _ in axis.ticks], "ticktext": [_text(text) for _, text in axis.ticks]}
    return layout


def _left_margin(axis: Axis) -> int:
    """Room for the title and the longest tick. Plotly can measure this itself, but only by drawing twice."""
    decimals = max(0, _decimals(axis) - 2 - (axis.span >= 5))
    texts = [f"{end:.{decimals}f}"[:9] for end in axis.ends] if axis.ticks is None else [text for _, text in axis.ticks]
    return (30 if axis.label else 8) + round(6.8 * max(map(len, texts), default=0))


def layout(x: Axis, y: Axis, same_scale: bool) -> Json:
    return {
        "xaxis": _axis_layout(x),
        "yaxis": _axis_layout(y) | ({"scaleanchor": "x"} if same_scale else {}),
        "margin": {"l": _left_margin(y), "r": 8, "t": 4, "b": 4 + 22 * bool(x.label) + 18 * (x.ticks != ())},
        "font": {"color": INK, "size": 13, "family": "Source Sans, sans-serif"},
        "paper_bgcolor": "rgba(0,0,0,0)",
        "plot_bgcolor": PAPER,
        "showlegend": False,
    }


def as_json(value: object) -> bytes:
    """numpy's arrays and numbers too. NaN becomes null, which Plotly draws as a gap."""
    return msgspec.json.encode(value, enc_hook=lambda numbers: numbers.tolist())


def _decimals(axis: Axis) -> int:
    """Enough to place a mark to within half a pixel on a 1,000-pixel axis."""
    return 3 - math.floor(math.log10(axis.span))


def _style_piece(style: Style) -> bytes:
    return as_json({"trace": trace_style(style), "legend": _legend_entry(style) if style.name else None})


@lru_cache(maxsize=64)
def _shading_key(label: str, colours: tuple[str, ...]) -> bytes:
    """What deeper colour means: a strip of swatches for each class, with words before, between and after."""
    if len(colours) == len(set(colours)):
        return b"null"  # no shading, or one flat tint for each side
    depths = range(1, len(SHADE_LEVELS) + 1)
    strips = [
        [_tint(colour, 1 - (1 - SHEET_OPACITY) ** depth) for depth in depths] for colour in dict.fromkeys(colours)
    ]
    if label and len(strips) == 2:
        return as_json({"label": label, "ends": ["0", "1"], "strips": [strips[0][::-1] + strips[1]]})
    return as_json({"label": "Stronger colour is surer", "ends": ["", ""], "strips": strips})


class Pool:
    """Turns views into frames, keeping each distinct piece once."""

    def __init__(self) -> None:
        self._places: dict[bytes, int] = {}
        self._layouts: dict[tuple[Axis, Axis, bool], int] = {}
        self._styles: dict[Style, int] = {}
        self._shapes: dict[tuple[object, ...], int] = {}

    def frame(self, view: View) -> Json:
        table = view.table and view.table._asdict()
        return {
            "panels": [self._panel(panel) for panel in view.panels],
            "readouts": list(view.readouts.items()),
            "caption": view.caption,
            "table": self._add(as_json(table)),
        }

    def pieces(self) -> msgspec.Raw:
        return msgspec.Raw(b"[" + b",".join(self._places) + b"]")

    def _add(self, piece: bytes) -> int:
        return self._places.setdefault(piece, len(self._places))

    def _panel(self, panel: Panel) -> Json:
        axes = (panel.x, panel.y, panel.same_scale)
        if axes not in self._layouts:
            self._layouts[axes] = self._add(as_json(layout(*axes)))
        x_decimals, y_decimals = _decimals(panel.x), _decimals(panel.y)
        return {
            "title": panel.title,
            "layout": self._layouts[axes],
            "input": self._add(as_json({"control": panel.control, "targets": panel.targets})),
            "key": self._add(
                _shading_key(
                    panel.shading, tuple(mark.style.colour for mark in panel.marks if mark.style.shape == "sheet")
                )
            ),
            "height": panel.height,
            "marks": [self._mark(mark, x_decimals, y_decimals) for mark in panel.marks],
        }

    def _mark(self, mark: Mark, x_decimals: int, y_decimals: int) -> tuple[int, int]:
        style, x, y, text = mark
        if (style_place := self._styles.get(style)) is None:
            style_place = self._styles[style] = self._add(_style_piece(style))
        labels = text if style.kind == "labels" else None
        key = (x.tobytes(), y.tobytes(), labels, x_decimals, y_decimals)
        if (shape_place := self._shapes.get(key)) is None:
            # Plotly hides a trace with no points, and only a redraw shows it again; a gap keeps it alive.
            shape: Json = {"x": x.round(x_decimals), "y": y.round(y_decimals)} if len(x) else {"x": [None], "y": [None]}
            if labels is not None:
                shape["text"] = [_text(words) for words in labels]
            shape_place = self._shapes[key] = self._add(as_json(shape))
        return style_place, shape_place
