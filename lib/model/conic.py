"""Naming the curve a·x1² + c·x2² + m·x1·x2 + d·x1 + e·x2 + b = 0."""

from fractions import Fraction

import numpy as np

from lib.model.arrays import Floats


def shape(*weights: float) -> str:
    """The weights in the order above. Worked in exact decimals: a shape changes where a quantity is exactly 0."""
    a, c, m, d, e, b = (Fraction(repr(float(weight))) for weight in weights)
    if a == c == m == 0:
        return "straight line" if d or e else "no curve"
    bend = 4 * a * c - m**2  # positive: closed; negative: open in two directions
    determinant = bend * b + m * d * e - a * e**2 - c * d**2  # 0: the curve breaks into lines or a point
    if bend < 0:
        return "hyperbola" if determinant else "two crossing lines"
    if bend > 0:
        if determinant == 0:
            return "single point"
        if determinant * a > 0:
            return "no curve"
        return "circle" if a == c and m == 0 else "tilted ellipse" if m else "ellipse"
    if determinant:
        return "parabola"
    gap = d**2 + e**2 - 4 * (a + c) * b
    return "two parallel lines" if gap > 0 else "no curve" if gap < 0 else "one touching line"


def centre(a: float, c: float, m: float, d: float, e: float) -> Floats:
    """Where the score is level: the middle of a closed shape, or a place on a touching line."""
    return np.linalg.lstsq([[2.0 * a, m], [m, 2.0 * c]], [-d, -e])[0].astype(np.float64)
