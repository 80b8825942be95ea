"""Data on which a model looks better than it is. The first set is real, and the rest are simulated."""

import numpy as np

from lib.datasets import bundled
from lib.datasets.cases import Cases
from lib.model.arrays import Floats, Integers

STAY = 7  # days in hospital
DISGUISED = 8  # the month from which fraud looks like any other payment


def poor_health() -> Cases:
    """Whether people in the RAND experiment rated their health as only fair or poor, from their limits and diseases."""
    records = bundled.doctor_visits()
    column = dict(zip(records.feature_names, records.features.T, strict=True))
    return Cases(
        np.column_stack([column["physlm"], column["disea"]]),
        (column["hlthf"] + column["hlthp"]).astype(np.int64),
        ("Physical limitation", "Chronic diseases"),
        ("Good health", "Fair or poor"),
    )


def _one_in(every: int, count: int) -> Integers:
    return np.array(np.arange(count) % every == 0, dtype=np.int64)


def infections(count: int, seed: int, day: float = STAY) -> Cases:
    """Patients as their records stand on this day. Doctors treat an infection once they have found it."""
    random, labels = np.random.RandomState(seed), _one_in(3, count)
    temperature = 37.2 + 0.8 * labels + 0.55 * random.randn(count)
    doses = np.where(labels, random.randint(7, 19, count), random.randint(1, 10, count) * (random.rand(count) < 0.2))
    features = np.column_stack([temperature, np.floor(doses * day / STAY)])
    return Cases(
        features, labels, ("Temperature on arrival (°C)", "Doses of antibiotics"), ("No infection", "Infected")
    )


def walks(count: int, seed: int) -> Cases:
    """Most frail patients can't finish the walk, so their speed is NaN."""
    random, labels = np.random.RandomState(seed), _one_in(4, count)
    speed = 1.1 - 0.55 * labels + 0.15 * random.randn(count)
    speed[random.rand(count) < np.where(labels, 0.6, 0.07)] = np.nan
    return Cases(speed[:, None], labels, ("Walking speed (m/s)",), ("Not frail", "Frail"))


def lottery(count: int, columns: int, seed: int) -> Cases:
    """No column has anything to do with the label."""
    return Cases(np.random.RandomState(seed).randn(count, columns), _one_in(2, count))


def heart_attacks(count: int, seed: int) -> tuple[Cases, Integers]:
    """A blood test that a heart attack raises less in women, and 1 for each patient who is a woman."""
    labels, women = _one_in(3, count), _one_in(2, count)
    level = np.random.RandomState(seed).randn(count) + labels * np.where(women, 1.6, 3.2)
    return Cases(level[:, None], labels, ("Blood test",), ("No heart attack", "Heart attack")), women


def rival_scores(count: int, seed: int) -> tuple[Floats, Floats, Integers]:
    """Two models' scores, and the labels. The first is steady. The second is sure of some cases and lost on others."""
    labels, (first, second) = _one_in(2, count), np.random.RandomState(seed).randn(2, count)
    return np.where(labels, 1.3 + 0.5 * first, first), np.where(labels, 1.8 + 2 * second, second), labels


def changing_fraud(count: int, seed: int, month: float = 0) -> Cases:
    """Month by month, thieves learn to make their payments look ordinary."""
    labels = _one_in(4, count)
    unusual = labels[:, None] * np.array([2.6, 2.4]) * max(0, 1 - month / DISGUISED)
    features = 0.85 * np.random.RandomState(seed).randn(count, 2) + unusual
    return Cases(features, labels, ("How unusual the amount is", "How unusual the place is"), ("Genuine", "Fraud"))
