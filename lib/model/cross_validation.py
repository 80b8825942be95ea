"""Judging a model on every case, by letting each fold take a turn at being held out."""

import numpy as np

from lib.model.arrays import Floats, Integers
from lib.model.fit import fit_standardised


def deal(count: int, folds: int, seed: int) -> list[Integers]:
    """The row numbers in each fold. They are those of scikit-learn's shuffled KFold."""
    return np.array_split(np.random.RandomState(seed).permutation(count), folds)


def held_out_probability(features: Floats, labels: Integers, folds: list[Integers], penalty: float) -> Floats:
    """Each case's probability, from the model that was standardised and fitted without its fold."""
    probability = np.empty(len(labels))
    for fold in folds:
        model = fit_standardised(np.delete(features, fold, axis=0), np.delete(labels, fold), penalty)
        probability[fold] = model.probability(features[fold])
    return probability
