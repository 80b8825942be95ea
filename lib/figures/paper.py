"""Panels as Altair charts, for print.

Every row of data carries its own paint, so neighbouring marks of one kind share a layer.
Layers are what Vega-Lite is slow at.
"""

import json
import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any

import altair as alt
import numpy as np
from altair.utils.schemapi import debug_mode

from lib.figures.marks import INK, PAPER, Mark, Style
from lib.figures.view import Axis, Panel

Row = dict[str, Any]

# Typst brings the first font and vl-convert the second, which is wider: what it measures always fits.
FONT = "Libertinus Serif, Liberation Sans, sans-serif"
FONT_SIZE = 13
LETTER_WIDTH = 6.0  # pixels, on average
DASHES = {"solid": [1, 0], "dash": [6, 4], "dot": [2, 3]}
SHAPES = {"triangle-up": "triangle"}  # Vega's "triangle" is the one centred on its position
CLEAR = "transparent"
LABEL_GAP = 4
MARK_SCALE = 0.9  # a printed plot is smaller than a phone's
LABELS = re.compile(r'<g class="mark-text role-mark.*?</g>')
HALO = 'stroke="white" stroke-width="3" stroke-linejoin="round" opacity="0.75"'
# Left to find a channel's class itself, Altair takes ten times as long over a chart.
CHANNELS: dict[str, Any] = {
    "x": alt.X,
    "y": alt.Y,
    "fill": alt.Fill,
    "stroke": alt.Stroke,
    "strokeWidth": alt.StrokeWidth,
    "strokeDash": alt.StrokeDash,
    "opacity": alt.Opacity,
    "shape": alt.Shape,
    "size": alt.Size,
    "detail": alt.Detail,
    "order": alt.Order,
    "text": alt.Text,
}


def _colour(style: Style) -> str:
    return {INK: "black", PAPER: "white"}.get(style.colour, style.colour)


def _darker(style: Style) -> str:
    """Coloured words would fade on a grey photocopy."""
    if style.colour in (INK, PAPER):
        return _colour(style)
    return "#" + bytes(round(0.72 * part) for part in bytes.fromhex(style.colour[1:])).hex()


def _paint(style: Style) -> Row:
    if style.kind == "line" or style.hollow:
        fill, stroke, width = CLEAR, _colour(style), 1.2 if style.hollow else style.size
    else:
        # A dark edge keeps a point's shape on a grey photocopy.
        fill, stroke, width = _colour(style), "black" if style.kind == "points" else CLEAR, 0.5
    return {
        "fill": fill,
        "stroke": stroke,
        "strokeWidth": width,
        "strokeDash": DASHES[style.dash],
        "opacity": style.opacity,
        "shape": SHAPES.get(style.shape, style.shape),
        "size": (MARK_SCALE * style.size) ** 2,
    }


def _pieces(mark: Mark) -> Iterator[Row]:
    """The runs of positions between the gaps."""
    places = np.flatnonzero(np.isfinite(mark.x) & np.isfinite(mark.y))
    for run in np.split(places, np.flatnonzero(np.diff(places) > 1) + 1):
        if len(run):
            yield _paint(mark.style) | {"x": mark.x[run].tolist(), "y": mark.y[run].tolist(), "step": run.tolist()}


def _inside(mark: Mark, panel: Panel) -> list[bool]:
    across, up = (mark.x >= panel.x.low) & (mark.x <= panel.x.high), (mark.y >= panel.y.low) & (mark.y <= panel.y.high)
    return list(across & up)


def _layer(rows: Sequence[Row], encoding: Row, **definition: Any) -> alt.Chart:
    # As one string, the data is not walked value by value by Altair.
    data = alt.InlineData(values=json.dumps(rows), format={"type": "json"})
    channels = {name: CHANNELS[name](**channel) for name, channel in encoding.items()}
    return alt.Chart(data, **definition).encode(**channels)


def _as_given(*channels: str) -> Row:
    return {channel: {"field": channel, "type": "nominal", "scale": None} for channel in channels}


def _shapes(kind: str, marks: Sequence[Mark], position: Row) -> alt.Chart:
    rows = [piece | {"piece": place} for place, piece in enumerate(piece for mark in marks for piece in _pieces(mark))]
    if kind == "points":
        mark: Row = {"type": "point"}
        paint = _as_given("fill", "stroke", "strokeWidth", "opacity", "shape", "size")
    else:
        mark = {"type": "line", "strokeJoin": "round", "interpolate": "linear-closed" if kind == "area" else "linear"}
        paint = _as_given("fill", "stroke", "strokeWidth", "opacity", "strokeDash")
        paint |= {"detail": {"field": "piece", "type": "nominal"}, "order": {"field": "step", "type": "quantitative"}}
    flatten = [{"flatten": ["x", "y", "step"]}]
    return _layer(rows, mark=mark | {"clip": True}, encoding=position | paint, transform=flatten)


def _labels(marks: Sequence[Mark], panel: Panel, position: Row) -> alt.Chart:
    rows = []
    for mark in marks:
        anchor = mark.style.anchor
        right, down = ("right" in anchor) - ("left" in anchor), ("bottom" in anchor) - ("top" in anchor)
        look = {
            "align": ("right", "center", "left")[right + 1],
            "baseline": ("bottom", "middle", "top")[down + 1],
            "dx": LABEL_GAP * right,
            "fontSize": (size := MARK_SCALE * mark.style.size),
            "fontWeight": "bold" if mark.style.bold else "normal",
            "fill": _darker(mark.style),
        }
        labels = zip(mark.x.tolist(), mark.y.tolist(), mark.text, _inside(mark, panel), strict=False)
        # Vega places a label by its first line.
        rows += [
            look | {"x": x, "y": y, "text": text, "dy": LABEL_GAP * down + text.count("\n") * size * (down - 1) / 2}
            for x, y, text, inside in labels
            if inside
        ]
    placing = {name: {"expr": f"datum.{name}"} for name in ("align", "baseline", "dx", "dy", "fontSize", "fontWeight")}
    encoding = position | _as_given("fill") | {"text": {"field": "text", "type": "nominal"}}
    return _layer(rows, mark={"type": "text", "lineBreak": "\n", **placing}, encoding=encoding)


def _key_paint(style: Style) -> Row:
    shape = {"line": "M-1.6,0H1.6", "area": "square"}.get(style.kind) or SHAPES.get(style.shape, style.shape)
    return _paint(style) | {"shape": shape, "opacity": max(style.opacity, 0.3)}


def _legend(named: dict[str, Style], width: float) -> alt.Chart:
    """A layer with no data, whose scales Vega-Lite merges into one legend."""
    paints = [_key_paint(style) for style in named.values()]
    widths = [LETTER_WIDTH * len(name) + 30 for name in named]
    columns = next(
        count
        for count in range(len(named), 0, -1)
        if count == 1 or sum(max(widths[column::count]) for column in range(count)) <= width + 30
    )
    encoding = {
        channel: {
            "field": "name",
            "type": "nominal",
            "scale": {"type": "ordinal", "domain": list(named), "range": [paint[channel] for paint in paints]},
            "legend": {"title": None, "columns": columns},
        }
        for channel in ("shape", "fill", "stroke", "strokeWidth", "strokeDash", "opacity")
    }
    return _layer([], mark={"type": "point"}, encoding=encoding)


def _position(channel: str, axis: Axis, length: float) -> Row:
    guide: Row = {"title": axis.label or None, "grid": axis.ruled, "domain": axis.ticks != ()}
    if axis.ticks is None:
        guide["tickCount"] = max(3, round(length / 50))
    else:
        places, texts = [float(at) for at, _ in axis.ticks], [text for _, text in axis.ticks]
        guide["tickCount"] = max(1, len(places))  # Vega thins the ticks that it is given down to this many
        guide |= {"values": places, "labelExpr": f"{json.dumps(texts)}[indexof({json.dumps(places)}, datum.value)]"}
    scale = {"domain": [float(end) for end in axis.ends], "nice": False, "zero": False}
    return {"field": channel, "type": "quantitative", "scale": scale, "axis": guide}


def chart(panel: Panel, width: float = 300, height: float = 220) -> alt.LayerChart:
    """The panel without its title. The area inside the axes is at most `width` by `height` pixels."""
    room = width
    if panel.same_scale:
        unit = min(width / panel.x.span, height / panel.y.span)
        width, height = unit * panel.x.span, unit * panel.y.span
    position = {"x": _position("x", panel.x, width), "y": _position("y", panel.y, height)}
    drawn = [mark for mark in panel.marks if (np.isfinite(mark.x) & np.isfinite(mark.y)).any()]
    layers = [
        _labels(list(marks), panel, position) if kind == "labels" else _shapes(kind, list(marks), position)
        for kind, marks in groupby(drawn, lambda mark: mark.style.kind)
    ] or [_shapes("points", [], position)]
    if named := {mark.style.name: mark.style for mark in drawn if mark.style.name}:
        layers.append(_legend(named, room))
    text = {"labelFontSize": FONT_SIZE, "labelLimit": 0}
    config = {
        "font": FONT,
        "aria": False,
        "view": {"stroke": None},
        "point": {"opacity": 1},
        "axis": text
        | {"titleFontSize": FONT_SIZE, "titleFontWeight": "normal", "gridColor": "#e4e4e4", "labelFlush": False},
        "legend": text | {"orient": "bottom", "offset": 6, "symbolSize": 90, "columnPadding": 8},
    }
    return alt.LayerChart(layer=layers, width=width, height=height, config=config, padding=2, background="white")


def specification(panel: Panel, width: float, height: float) -> Row:
    """The chart as Vega-Lite. Checking it against the schema would take longer than drawing it."""
    with debug_mode(False):  # or Altair checks each piece as it is made
        return chart(panel, width, height).to_dict(validate=False)


def with_halos(svg: str) -> str:
    """Keeps labels readable where a line passes behind them.

    The halos are copied in afterwards, because Vega would measure each one, and it is slow to measure text.
    """
    return LABELS.sub(lambda labels: labels[0].replace("<text ", f"<text {HALO} ") + labels[0], svg)
