"""A panel's marks as rows of numbers, for a reader who can't see the picture or wants the exact values."""

import numpy as np

from lib.figures.view import Panel


def rows(panel: Panel) -> list[tuple[str, float, float]]:
    """(name, across, up) for every named point, corner of a line and top of a bar."""
    found: list[tuple[str, float, float]] = []
    for style, x, y, _ in panel.marks:
        if style.shape == "bar":
            x, y = (x[1::5] + x[2::5]) / 2, y[1::5]
        elif style.kind not in ("points", "line"):
            continue
        if style.name:
            drawn = ~np.isnan(x + y)
            across, up = panel.x.value_at(x[drawn]).tolist(), panel.y.value_at(y[drawn]).tolist()
            found += [(style.name, *place) for place in zip(across, up, strict=True)]
    return found
