"""Labelled cases, with the words needed to talk about them."""

from dataclasses import dataclass, replace

import numpy as np

from lib.model.arrays import Floats, Integers, Mask


@dataclass(frozen=True, eq=False)
class Cases:
    features: Floats  # one row a case
    labels: Integers  # 0, 1, ...
    feature_names: tuple[str, ...] = ("x₁", "x₂")
    class_names: tuple[str, ...] = ("Class 0", "Class 1")
    noun: str = "points"
    looks: tuple[int, ...] = (0, 1, 2, 3, 4)  # each class's colour and shape, so that a species always keeps its own

    def __len__(self) -> int:
        return len(self.labels)

    def only(self, rows: Mask | Integers | slice) -> "Cases":
        return replace(self, features=self.features[rows], labels=self.labels[rows])

    def sample_rows(self, most: int) -> Integers:
        """Row numbers of a fixed random sample, or of every case if there are few enough."""
        return np.sort(np.random.RandomState(0).permutation(len(self))[:most])

    @property
    def classes_present(self) -> int:
        return int(np.count_nonzero(np.bincount(self.labels)))
