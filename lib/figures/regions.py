"""The plane shared out among several classes."""

from collections.abc import Callable, Sequence

import numpy as np

from lib.figures import marks, plane
from lib.figures.marks import Mark
from lib.figures.view import Axis, Table
from lib.model.arrays import Floats, Integers

Scorer = Callable[[Floats], Floats]  # from places on the plane to a column of scores for each class
Outline = tuple[Sequence[float] | Floats, Sequence[float] | Floats]
TIE_PLACES = 9  # scores that agree to this many decimals differ only by rounding


def regions(
    scorer: Scorer, x: Axis, y: Axis, looks: Sequence[int], curved: bool = False
) -> tuple[list[Mark], list[int]]:
    """Shading by confidence and the borders, and the classes that win nowhere in the window."""
    scores = scorer(plane.grid_points(x, y))
    lands, borders = _traced(scores, x, y) if curved else _clipped(scorer, x, y)
    shading: list[Mark] = []
    for one, land in enumerate(lands):
        odds = plane.Field(scores[:, one] - np.logaddexp.reduce(np.delete(scores, one, axis=1), axis=1), x, y)
        surer = [odds.between(score, np.inf) for score in plane.SHADE_SCORES[1:]]
        shading += [plane.sheet(*outline, looks[one]) for outline in (land, *surer)]
    landless = [one for one, (across, _) in enumerate(lands) if not len(across)]
    return [*shading, marks.line(*borders, "Boundaries", width=2)], landless


def _clipped(scorer: Scorer, x: Axis, y: Axis) -> tuple[list[Outline], Outline]:
    """Straight borders are worked out exactly, so that they meet in a point."""
    corners = np.array(plane.window(x, y))
    start, right, _, top = scores = scorer(corners)
    weights = np.column_stack([(right - start) / x.span, (top - start) / y.span])
    rows = np.column_stack([weights, start - weights @ corners[0]])
    # Of classes that tie everywhere, the first takes the land, as it takes the predictions.
    tied = abs(scores[:, :, None] - scores[:, None]).max(axis=0) < 10.0**-TIE_PLACES
    contenders = np.flatnonzero(~np.tril(tied, -1).any(axis=1)).tolist()
    lands: list[Outline] = []
    borders: list[plane.Corner] = []
    for one in range(len(rows)):
        rivals = [other for other in contenders if other != one and one in contenders]
        region = plane.window(x, y) if one in contenders else []
        for last in rivals:
            region = plane.window(x, y)
            # The cut that is made last is the border with that rival, already trimmed by all the others.
            for other in sorted(rivals, key=lambda rival: rival == last):
                region, cut = plane.clip(region, *(rows[one] - rows[other]).tolist())
            borders += [*cut, (np.nan, np.nan)] if last > one else []
        lands.append(plane.coordinates(region))
    return lands, plane.coordinates(borders)


def _traced(scores: Floats, x: Axis, y: Axis) -> tuple[list[Outline], Outline]:
    leads = [plane.Field(own - np.delete(scores, one, axis=1).max(axis=1), x, y) for one, own in enumerate(scores.T)]
    across, up = np.concatenate([piece for lead in leads for piece in (np.column_stack(lead.outline()), plane.GAP)]).T
    return [lead.between(0, np.inf) for lead in leads], (across, up)


def confusion_table(matrix: Integers, names: Sequence[str]) -> Table:
    rows = [
        (f"Really {name}", *(f"{count:,}" for count in row)) for name, row in zip(names, matrix.tolist(), strict=True)
    ]
    return Table("Confusion matrix", ("", *(f"Predicted {name}" for name in names)), rows)
