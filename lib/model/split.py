"""Holding cases back, so that a model can be judged on cases that it never saw."""

from collections.abc import Sequence

import numpy as np

from lib.model.arrays import Integers, Mask


class TooFewCasesError(ValueError):
    """A class is too rare to appear on both sides of a split."""


def hold_out(labels: Integers, names: Sequence[str], share: float = 0.3, seed: int = 0) -> Mask:
    """True for the held-out cases: the same share of every class, chosen at random."""
    random = np.random.RandomState(seed)  # its stream is frozen, so printed links keep their split
    held = np.zeros(len(labels), dtype=bool)
    for label, name in enumerate(names):
        cases = np.flatnonzero(labels == label)
        if len(cases) < 2:
            raise TooFewCasesError(f"Holding cases out needs at least 2 of each class, and {name} has {len(cases)}.")
        held[random.permutation(cases)[: min(max(round(share * len(cases)), 1), len(cases) - 1)]] = True
    return held
