"""Classes that no straight line separates. Each class is a row of anchors, blurred by noise."""

import numpy as np

from lib.datasets.cases import Cases
from lib.model.arrays import Floats

_ALONG = (np.arange(48) + 0.5) / 48
_CIRCLE, _ARC = np.exp(2j * np.pi * _ALONG), 1.1 * np.exp(1j * np.pi * _ALONG) - (0.55 + 0.25j)
_OVAL = (1.25 * _CIRCLE.real + 0.75j * _CIRCLE.imag) * np.exp(0.6j)
_ARM = (0.3 + 1.6 * _ALONG) * np.exp(2.2j * np.pi * _ALONG)
_CORNERS = np.tile([0.75, -0.75], 24)

# The anchors of class 0 and of class 1, as complex numbers: x1 + x2·i.
ANCHORS = {
    "rings": (0.45 * _CIRCLE, 1.35 * _CIRCLE),
    "ellipse": (0.45 * _OVAL, 1.4 * _OVAL),
    "xor": (_CORNERS * (1 + 1j), _CORNERS * (1 - 1j)),
    "moons": (_ARC, -_ARC),
    "spiral": (_ARM, -_ARM),
}


def _anchors(shape: str) -> Floats:
    both = np.array(ANCHORS[shape])
    return np.stack([both.real, both.imag], axis=-1)


def sample(shape: str, count: int, noise: float, seed: int) -> Cases:
    """The classes alternate, so any run of cases is balanced."""
    random = np.random.RandomState(seed)
    labels = np.arange(count) % 2
    centres = _anchors(shape)[labels, (random.rand(count) * len(_ALONG)).astype(int)]
    return Cases(centres + noise * random.randn(count, 2), labels)


def true_score(shape: str, noise: float, places: Floats) -> Floats:
    """The exact log-odds of class 1 at each place. It is 0 on the best boundary that there is."""
    zero, one = (
        np.logaddexp.reduce((2 * places @ anchors.T - (anchors**2).sum(axis=1)) / (2 * noise**2), axis=1)
        for anchors in _anchors(shape)
    )
    score: Floats = one - zero
    return score
