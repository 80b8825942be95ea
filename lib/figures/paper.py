"""Panels as SVG, for print.

Altair lays out a panel's frame, which is its axes and its legend. That is slow, so many panels share one.
The marks are then written straight into it.
"""

import json
import math
import re
from collections.abc import Iterator
from html import escape
from typing import Any, NamedTuple

import altair as alt
import numpy as np
from altair.utils.schemapi import debug_mode

from lib.figures.marks import INK, PAPER, Mark, Style
from lib.figures.view import Axis, Panel
from lib.model.arrays import Floats

Row = dict[str, Any]

# Typst brings the first font and vl-convert the second, which is wider: what it measures always fits.
FONT = "Libertinus Serif, Liberation Sans, sans-serif"
FONT_SIZE = 13
LETTER_WIDTH = 6.0  # pixels, on average
WIDE_LETTER = 0.56  # of a label's height, which leaves room for bold capitals
DASHES = {"solid": [1, 0], "dash": [6, 4], "dot": [2, 3]}
CLEAR = "transparent"
LABEL_GAP = 4
MARK_SCALE = 0.9  # a printed plot is smaller than a phone's
HALO = 'stroke="white" stroke-width="3" stroke-linejoin="round" opacity="0.75"'
TRIANGLE = np.array([-2j, 1j + math.sqrt(3), 1j - math.sqrt(3)]) / math.sqrt(3)
# The corners of each shape, around its position and with a radius of 1. The imaginary axis points down.
CORNERS = {
    "square": np.array([1 + 1j, -1 + 1j, -1 - 1j, 1 - 1j]),
    "diamond": np.array([1, 1j, -1, -1j]),
    "cross": np.outer([1, 1j, -1, -1j], [1 - 0.4j, 1 + 0.4j, 0.4 + 0.4j]).ravel(),
    **{f"triangle-{way}": TRIANGLE * 1j**turns for turns, way in enumerate(("up", "right", "down", "left"))},
}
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
}


class Frame(NamedTuple):
    """All of a panel but its title and its marks."""

    x: Axis
    y: Axis
    width: float  # in pixels, inside the axes
    height: float
    legend: tuple[Style, ...]
    room: float  # the width that the legend may take


def frame_of(panel: Panel, width: float, height: float) -> Frame:
    """The area inside the axes is at most `width` by `height` pixels."""
    room = width
    if panel.same_scale:
        unit = min(width / panel.x.span, height / panel.y.span)
        width, height = unit * panel.x.span, unit * panel.y.span
    named = {mark.style.name: mark.style for mark in _drawn(panel) if mark.style.name}
    # Without the function that an axis may hold, which can't be pickled and isn't drawn.
    x, y = (Axis(axis.label, *axis.ends, axis.ticks, ruled=axis.ruled) for axis in (panel.x, panel.y))
    return Frame(x, y, width, height, tuple(named.values()), room)


def _drawn(panel: Panel) -> list[Mark]:
    return [mark for mark in panel.marks if np.isfinite(mark.x + mark.y).any()]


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
    }


def _layer(encoding: Row) -> alt.Chart:
    channels = {name: CHANNELS[name](**channel) for name, channel in encoding.items()}
    return alt.Chart(alt.InlineData(values=[]), mark="point").encode(**channels)


def _key_paint(style: Style) -> Row:
    shape = {"line": "M-1.6,0H1.6", "area": "square"}.get(style.kind, style.shape)
    return _paint(style) | {"shape": shape, "opacity": max(style.opacity, 0.3)}


def _legend(named: dict[str, Style], width: float) -> alt.Chart:
    """Vega-Lite merges these scales into one legend."""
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
    return _layer(encoding)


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


def chart(frame: Frame) -> alt.LayerChart:
    layers = [_layer({"x": _position("x", frame.x, frame.width), "y": _position("y", frame.y, frame.height)})]
    if frame.legend:
        layers.append(_legend({style.name: style for style in frame.legend}, frame.room))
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
    return alt.LayerChart(layer=layers, width=frame.width, height=frame.height, config=config, padding=2)


def specification(frame: Frame) -> Row:
    """The frame as Vega-Lite. Checking it against the schema would take longer than drawing it."""
    with debug_mode(False):  # or Altair checks each piece as it is made
        return chart(frame).to_dict(validate=False)


def _path(x: Floats, y: Floats, closed: bool) -> str:
    corners = "L".join(f"{across:.2f},{down:.2f}" for across, down in zip(x.tolist(), y.tolist(), strict=True))
    return f'<path d="M{corners}{"Z" * closed}"/>'


def _shapes(style: Style, x: Floats, y: Floats) -> str:
    places, radius = np.flatnonzero(np.isfinite(x + y)), MARK_SCALE * style.size / 2
    if style.kind != "points":
        runs = np.split(places, np.flatnonzero(np.diff(places) > 1) + 1)
        shapes = [_path(x[run], y[run], style.kind == "area") for run in runs]
    elif style.shape == "circle":
        shapes = [f'<circle cx="{x[at]:.2f}" cy="{y[at]:.2f}" r="{radius:.2f}"/>' for at in places]
    else:
        corners = radius * CORNERS[style.shape]
        shapes = [_path(x[at] + corners.real, y[at] + corners.imag, True) for at in places]
    paint = {name: "none" if value == CLEAR else value for name, value in _paint(style).items()}
    dashes = "" if style.dash == "solid" else 'stroke-dasharray="{} {}"'.format(*paint["strokeDash"])
    return (
        f'<g fill="{paint["fill"]}" stroke="{paint["stroke"]}" stroke-width="{paint["strokeWidth"]}" {dashes} '
        f'fill-opacity="{style.opacity}" stroke-opacity="{style.opacity}">{"".join(shapes)}</g>'
    )


def _labels(mark: Mark, x: Floats, y: Floats, frame: Frame) -> Iterator[tuple[str, tuple[float, ...]]]:
    """Each line of words, and the left, top, right and bottom of the room that it needs."""
    style, size = mark.style, MARK_SCALE * mark.style.size
    right, down = (
        ("right" in style.anchor) - ("left" in style.anchor),
        ("bottom" in style.anchor) - ("top" in style.anchor),
    )
    look = (
        f'text-anchor="{("end", "middle", "start")[right + 1]}" font-family="{FONT}" font-size="{size:.1f}" '
        f'font-weight="{"bold" if style.bold else "normal"}" fill="{_darker(style)}"'
    )
    inside = (x >= 0) & (x <= frame.width) & (y >= 0) & (y <= frame.height)
    for across, height, text, is_inside in zip(x + LABEL_GAP * right, y, mark.text, inside, strict=False):
        lines = text.split("\n") if is_inside else []
        for place, line in enumerate(lines):
            top = height + LABEL_GAP * down + size * (place + len(lines) * (down - 1) / 2)
            width = WIDE_LETTER * size * len(line)
            left = across + width * (right - 1) / 2
            words = f'<text x="{across:.2f}" y="{top + 0.8 * size:.2f}" {look}>{escape(line)}</text>'
            yield words, (left, top, left + width, top + size)


def filled(drawn_frame: str, frame: Frame, panel: Panel) -> str:
    """The frame's SVG with the panel's marks in it. It grows to hold a label that reaches beyond it."""
    found = re.fullmatch(
        r'<svg [^>]*viewBox="0 0 ([\d.]+) ([\d.]+)">(.*?translate\(([\d.]+),([\d.]+)\).*)</svg>', drawn_frame, re.DOTALL
    )
    assert found
    width, height, across, down = (float(found[group]) for group in (1, 2, 4, 5))
    layers, boxes = [], list[tuple[float, ...]]([(-across, -down, width - across, height - down)])
    for mark in _drawn(panel):
        x, y = frame.width * frame.x.share(mark.x), frame.height * (1 - frame.y.share(mark.y))
        if mark.style.kind == "labels":
            labels = list(_labels(mark, x, y, frame))
            texts = "".join(text for text, _ in labels)
            layers.append(texts.replace("<text ", f"<text {HALO} ") + texts)  # readable where a line passes behind
            boxes += [box for _, box in labels]
        else:
            layers.append(f'<g clip-path="url(#plot)">{_shapes(mark.style, x, y)}</g>')
    corner = np.min(boxes, axis=0)[:2].round(1)
    width, height = (np.max(boxes, axis=0)[2:] - corner).round(1)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" stroke-linejoin="round" '
        f'viewBox="{corner[0]} {corner[1]} {width} {height}">'
        f'<clipPath id="plot"><rect width="{frame.width}" height="{frame.height}"/></clipPath>'
        f'<g transform="translate({-across},{-down})">{found[3]}</g>{"".join(layers)}</svg>'
    )
