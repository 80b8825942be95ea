"""Holding cases back, so that a model can be judged on cases that it never saw."""

import numpy as np

from lib.model.arrays import Integers, Mask


def hold_out(labels: Integers, share: float = 0.3, seed: int = 0) -> Mask:
    """True for the held-out cases: the same share of every class, chosen at random."""
    random = np.random.RandomState(seed)  # its stream is frozen, so printed links keep their split
    held = np.zeros(len(labels), dtype=bool)
    for label in np.unique(labels):
        cases = np.flatnonzero(labels == label)
        held[random.permutation(cases)[: round(share * len(cases))]] = True
    return held
