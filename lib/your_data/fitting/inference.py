"""How well the cases pin down the weights of a fit without a penalty."""

import numpy as np

from lib.model.arrays import Floats
from lib.model.inference import uncertainty

REDUNDANT = 1e-7  # as in R's lm: a column is redundant if the earlier ones leave less than this share of it
FARTHEST = 1e10  # beside a value this many typical distances out, the others differ too little to steer a fit


def has_extreme_value(column: Floats) -> bool:
    distances = abs(column - np.median(column))
    return bool(
        distances.any() and distances.max() > FARTHEST * np.quantile(distances[distances > 0], 0.5, method="lower")
    )


def redundant_columns(columns: Floats) -> list[int]:
    """The columns that earlier ones add up to. For columns of about the same length, or of zeros."""
    kept: list[int] = []
    longest = np.linalg.norm(columns, axis=0).max()
    for place, column in enumerate(columns.T):
        earlier = columns[:, kept]
        if np.linalg.norm(column - earlier @ np.linalg.lstsq(earlier, column)[0]) > REDUNDANT * longest:
            kept.append(place)
    return [place for place in range(columns.shape[1]) if place not in kept]


def standard_errors(design: Floats, probability: Floats, conversion: Floats) -> Floats:
    """The standard errors of `conversion @ weights`, with a row for each class after the first."""
    rivals = probability.shape[1] - 1
    spread = np.kron(np.eye(rivals), conversion) @ uncertainty(design, probability[:, 1:])
    errors: Floats = np.linalg.norm(spread, axis=1).reshape(rivals, -1)
    return errors
