"""Seeded, simulated data. RandomState's streams are frozen, so a printed link keeps its points."""

from functools import lru_cache

import numpy as np

from lib.datasets.cases import Cases
from lib.model.arrays import Floats
from lib.model.logistic import Model, logit, sigmoid


@lru_cache(maxsize=1)
def payments(count: int = 100_000, seed: int = 0) -> Cases:
    """Rare fraud. Two equally spread bell-shaped clouds, for which logistic regression is exactly the right model."""
    random = np.random.RandomState(seed)
    labels = (random.rand(count) < 0.04).astype(np.int64)
    features = random.randn(count, 2) + labels[:, None] * np.array([2.4, 2.2])
    names = ("How unusual the amount is (simulated)", "How unusual the place is (simulated)")
    return Cases(features, labels, names, ("Genuine", "Fraud"), "simulated payments")


def scattered_grid(seed: int = 13) -> Cases:
    """36 well-spaced points with one decimal, so that their scores can be worked out by hand."""
    random = np.random.RandomState(seed)
    ticks = np.linspace(0.4, 4.6, 6)
    features = np.stack(np.meshgrid(ticks, ticks), axis=-1).reshape(-1, 2)
    features = (features + random.uniform(-0.28, 0.28, features.shape)).round(1)
    return Cases(features, (random.rand(36) < sigmoid(features @ [2.4, 1.0] - 8.5)).astype(np.int64))


@lru_cache(maxsize=8)
def tilted_clouds(gap: float, count: int = 40, seed: int = 1) -> Cases:
    """Two long, slanted clouds, `gap` apart from left to right. The best line slants with them."""
    labels = np.repeat([0, 1], count // 2)
    along, across = (np.random.RandomState(seed).randn(count, 2) * [1.25, 0.33]).T
    features = np.column_stack([along - across, along + across]) / np.sqrt(2)
    features[:, 0] += (labels - 0.5) * gap
    return Cases(features.round(2), labels)


def population(count: int, base_rate: float, seed: int) -> tuple[Cases, Floats]:
    """Cases with 30 features, of which only two matter, and each case's true probability of class 1."""
    random = np.random.RandomState(seed)
    difference = np.append([1.3, 1.1], np.zeros(28))
    labels = (random.rand(count) < base_rate).astype(np.int64)
    features = random.randn(count, len(difference)) + (labels[:, None] - 0.5) * difference
    names = tuple(f"x{place}" for place in range(1, len(difference) + 1))
    truth = Model(difference, float(logit(base_rate))).probability(features)
    return Cases(features, labels, names, noun="simulated cases"), truth
