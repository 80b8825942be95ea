import numpy as np
from scipy.optimize import brentq, nnls
from scipy.special import expit

from tests.practice.oracles import oracle
from tests.practice.oracles.sigmoid import written


def can_be_separated(labels, *features):
    """They can unless the two classes' convex hulls share a point, which non-negative least squares would find."""
    ones = np.ones(len(labels))
    signed = np.linalg.qr(np.transpose([ones, *features]))[0].T * (2 * np.array(labels) - 1)
    return nnls(np.vstack([signed, ones]), [0] * len(signed) + [1])[1] > 1e-7


@oracle("separable")
def separable(points, labels, extra=False):
    features = np.transpose(points).astype(float)
    if len(features) == 1:
        powers = [features[0] ** power for power in range(1, 7)]
        return next(degree for degree in range(1, 7) if can_be_separated(labels, *powers[:degree]))
    x1, x2 = features
    if not extra:
        assert can_be_separated(labels, x1, x2, x1**2, x2**2, x1 * x2)
        return "straight" if can_be_separated(labels, x1, x2) else "extra features"
    assert not can_be_separated(labels, x1, x2)
    extras = {"square of x₁": x1**2, "square of x₂": x2**2, "product": x1 * x2}
    (name,) = (name for name, feature in extras.items() if can_be_separated(labels, x1, x2, feature))
    return name


@oracle("circle")
def circle(find, weights=(1, 1), b=None, shifts=None, options=None, edge=None, inside=None):
    if find == "option":
        ((w, b),) = ((w, b) for w, b in options if w * np.dot(edge, edge) + b == 0 and (expit(b) > 0.5) == inside)
        return f"w = {written(w)} and b = {written(b)}"
    across, up = (brentq(lambda x, w=w: expit(w * x**2 + b) - 0.5, 0, 20) for w in weights)
    if find == "centre":
        return *(np.roots([1, shift])[0] for shift in shifts), across
    return (across, up) if find == "crossings" else (across, int(expit(b) > 0.5))
