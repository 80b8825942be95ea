"""The reliability diagram, and the histogram that says how many cases are behind it."""

import numpy as np

from lib.figures import marks
from lib.figures.marks import Mark
from lib.figures.view import Axis, Panel, Table
from lib.model.arrays import Floats
from lib.model.calibration import Reliability, wilson_interval

TICKS = tuple((share, f"{share:.0%}") for share in (0, 0.25, 0.5, 0.75, 1))
FORECAST = Axis("Forecast", -0.1, 1.1, TICKS)
DIAGONAL = marks.guide([0, 1], [0, 1], "Perfectly calibrated")
FORECASTS = Axis("Share of all cases", 0, 0.6, tuple((share, f"{share:.0%}") for share in (0, 0.2, 0.4, 0.6)))


def _counts(bins: Reliability, x: Floats, low: Floats, high: Floats) -> list[Mark]:
    """Each bin's count above or below its interval, wherever the words have room."""
    placed: dict[marks.Anchor, list[tuple[float, float, str]]] = {"top": [], "bottom": []}
    rows = zip(x.tolist(), low.tolist(), high.tolist(), bins.positives.tolist(), bins.counts.tolist(), strict=True)
    for place, (across, bottom, top, positives, count) in enumerate(reversed(list(rows))):
        taken = placed["bottom" if place % 2 else "top"]
        if not taken or taken[-1][0] - across > 0.17:
            taken.append((across, bottom - 0.01 if place % 2 else top + 0.01, f"{positives:,} of {count:,}"))
    return [
        marks.labels([at[0] for at in taken], [at[1] for at in taken], [at[2] for at in taken], side, 11)
        for side, taken in placed.items()
    ]


def diagram(bins: Reliability, title: str = "Reliability diagram", positive: str = "class 1") -> Panel:
    filled = bins.filled
    x, y = filled.forecast_totals / filled.counts, filled.positives / filled.counts
    low, high = wilson_interval(filled.positives, filled.counts)
    drawn = [
        DIAGONAL,
        marks.whiskers(x, low, high, "95% interval"),
        marks.dots(x, y, "Bin", 8),
        *_counts(filled, x, low, high),
    ]
    return Panel(title, FORECAST, Axis(f"Share that were {positive}", -0.1, 1.1, TICKS), drawn)


def histogram(probability: Floats) -> Panel:
    """Always twenty equal strips, so that its axis can hold still while the bins change."""
    shares = np.bincount(np.minimum((probability * 20).astype(int), 19), minlength=20) / len(probability)
    tall = FORECASTS if shares.max() <= FORECASTS.high else Axis(FORECASTS.label, 0, 1, TICKS)
    return Panel(
        "Where the forecasts fall", FORECAST, tall, [marks.bars(np.arange(0.025, 1, 0.05), shares, 0.045, name="Cases")]
    )


def counts_table(bins: Reliability) -> Table:
    starts = [f"{edge:.3g}" for edge in bins.edges[:-1].tolist()]
    rows = [("Class 1", *map(str, bins.positives.tolist())), ("Out of", *map(str, bins.counts.tolist()))]
    return Table("Every bin", ("Forecasts from", *starts), rows)
