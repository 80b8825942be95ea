"""The reliability diagram, and the histogram that says how many cases are behind it."""

import numpy as np

from lib.figures import marks, words
from lib.figures.marks import Mark
from lib.figures.view import Axis, Panel, Table
from lib.model.arrays import Floats
from lib.model.calibration import Reliability, wilson_interval

TICKS = tuple((share, f"{share:.0%}") for share in (0, 0.25, 0.5, 0.75, 1))
FORECAST = Axis("Predicted probability", -0.1, 1.1, TICKS)
LETTER_WIDTH, LINE_HEIGHT = 0.016, 0.065  # of a count's label, in the diagram's own units
DOT_RADIUS = 0.02
DIAGONAL = marks.guide([0, 1], [0, 1], "Perfectly calibrated")
FORECASTS = Axis("Share of all cases", 0, 0.6, tuple((share, f"{share:.0%}") for share in (0, 0.2, 0.4, 0.6)))


def error_text(error: float) -> str:
    """A calibration error is a gap on the diagram, whose axes are in percent."""
    return words.percent(error)


def _counts(bins: Reliability, x: Floats, low: Floats, high: Floats) -> list[Mark]:
    """Each bin's count above or below its interval, fullest bins first, wherever the words cover nothing."""
    placed: dict[marks.Anchor, list[tuple[float, float, str]]] = {"top": [], "bottom": []}
    strokes = list(zip(x.tolist(), low.tolist(), high.tolist(), strict=True))
    taken = [(across, across, bottom, top) for across, bottom, top in strokes]  # boxes: left, right, bottom, top
    for place in np.argsort(-bins.counts, kind="stable").tolist():
        (across, bottom, top), text = strokes[place], f"{bins.positives[place]:,} of {bins.counts[place]:,}"
        left, right = across - LETTER_WIDTH * len(text) / 2, across + LETTER_WIDTH * len(text) / 2
        sides: list[tuple[marks.Anchor, float, float]] = [
            ("top", top + 0.01, LINE_HEIGHT),
            ("bottom", bottom - 0.01, -LINE_HEIGHT),
        ]
        for side, start, height in (
            sides if (bottom + top) / 2 > across else sides[::-1]
        ):  # away from the diagonal first
            below, above = sorted((start, start + height))
            if not any(left < box[1] and box[0] < right and below < box[3] and box[2] < above for box in taken):
                taken.append((left, right, below, above))
                placed[side].append((across, start, text))
                break
    return [
        marks.labels([at[0] for at in found], [at[1] for at in found], [at[2] for at in found], side, 11)
        for side, found in placed.items()
    ]


def diagram(bins: Reliability, title: str = "Reliability diagram", positive: str = "class 1") -> Panel:
    filled = bins.filled
    x, y = filled.forecast_totals / filled.counts, filled.positives / filled.counts
    low, high = wilson_interval(filled.positives, filled.counts)
    drawn = [
        DIAGONAL,
        marks.whiskers(x, low, high, "95% confidence interval"),
        marks.dots(x, y, "Bin", 8),
        *_counts(filled, x, np.minimum(low, y - DOT_RADIUS), np.maximum(high, y + DOT_RADIUS)),
    ]
    return Panel(title, FORECAST, Axis(f"Share that were {positive}", -0.1, 1.1, TICKS), drawn)


def histogram(probability: Floats) -> Panel:
    """Always twenty equal strips, so that its axis can hold still while the bins change."""
    shares = np.bincount(np.minimum((probability * 20).astype(int), 19), minlength=20) / len(probability)
    tall = FORECASTS if shares.max() <= FORECASTS.high else Axis(FORECASTS.label, 0, 1, TICKS)
    return Panel(
        "Where the probabilities fall",
        FORECAST,
        tall,
        [marks.bars(np.arange(0.025, 1, 0.05), shares, 0.045, name="Cases")],
    )


def counts_table(bins: Reliability) -> Table:
    """Bins go by number, because several may start too close to 0 or 1 to tell apart."""
    rows = [
        ("Starts at", *map(words.percent, bins.edges[:-1].tolist())),
        ("Class 1", *map(str, bins.positives.tolist())),
        ("Out of", *map(str, bins.counts.tolist())),
    ]
    return Table("Every bin", ("Bin", *map(str, range(1, len(bins.counts) + 1))), rows)
