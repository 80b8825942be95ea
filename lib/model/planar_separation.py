"""Whether points on a plane have a best fit.

A drawing is refitted at every move of the hand, and a lesson can't wait for a linear programming library to load.
On a plane it is enough to try the lines that the points themselves give.
"""

import numpy as np

from lib.model.arrays import Floats, Integers

ON_THE_LINE = 1e-9


def has_best_fit(features: Floats, labels: Integers) -> bool:
    """False if some line has no point on its wrong side, and at least one point off it.

    Larger weights then always lower the loss, even if both classes have points on the line itself. Any such line
    can be turned until it rests on two points, or, if all are in one row, until it crosses the row at a point.
    """
    first, second = np.triu_indices(len(labels), 1)
    along = features[second] - features[first]
    normals = np.concatenate([along[:, ::-1] * [1, -1], along, along])
    through = features[np.concatenate([first, first, second])]
    margins = features @ normals.T
    margins -= (normals * through).sum(axis=1)  # in place, for a copy costs more than the arithmetic
    margins *= (2.0 * labels - 1)[:, None]
    some_right, some_wrong = margins.max(axis=0) > ON_THE_LINE, margins.min(axis=0) < -ON_THE_LINE
    return bool((some_right == some_wrong).all())
