"""The made-up wedding, and simulated studies of many more."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from lib.model.arrays import Floats, Integers
from lib.model.inference import Summary, summarise
from lib.model.logistic import Model

GROUP = 20  # guests who ate the same thing
MOST_OYSTERS = 6
STUDIES = 40
HARMFUL, HARMLESS = Model(np.array([0.7]), -2.1), Model(np.array([0.0]), 0.0)
SEED = 31


class Study(NamedTuple):
    oysters: Integers
    ill: Integers
    summary: Summary


def compare(ill: tuple[int, ...], reference: int = 0) -> Summary:
    """A fit to groups with these numbers of ill guests. Each group but the reference has a coefficient."""
    features: Floats = np.delete(np.eye(len(ill)), reference, axis=1).repeat(GROUP, axis=0)
    return summarise(features, (np.arange(GROUP) < np.array(ill)[:, None]).ravel().astype(np.int64))


@lru_cache(maxsize=8)
def studies(guests: int, count: int = STUDIES, truth: Model = HARMFUL, seed: int = SEED) -> list[Study]:
    random, found = np.random.RandomState(seed), []  # its stream is frozen, so printed links keep their studies
    for _ in range(count):
        oysters = random.randint(MOST_OYSTERS + 1, size=guests).astype(np.int64)
        features = oysters[:, None].astype(float)
        ill = (random.rand(guests) < truth.probability(features)).astype(np.int64)
        found.append(Study(oysters, ill, summarise(features, ill)))
    return found
