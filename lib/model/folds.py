"""Cross-validation's groups: each is held out in turn, and predicted by a model fitted on the others."""

from collections.abc import Sequence

import numpy as np

from lib.model.arrays import Integers
from lib.model.split import TooFewCasesError

FOLDS = 5


def deal_folds(labels: Integers, names: Sequence[str]) -> Integers:
    """Each case's fold. Every class is shuffled and dealt out like cards, so that the folds share it evenly."""
    for name, count in zip(names, np.bincount(labels, minlength=len(names)).tolist(), strict=True):
        if count < 2:
            raise TooFewCasesError(f"Cross-validation needs at least 2 rows of each class, and {name} has {count}.")
    shuffled = np.random.RandomState(0).permutation(len(labels))
    folds = np.empty_like(labels)
    folds[shuffled[np.argsort(labels[shuffled], kind="stable")]] = np.arange(len(labels)) % FOLDS
    return folds
