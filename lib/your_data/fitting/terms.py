"""The columns of a model with any number of features: numbers, their products, and categories."""

from functools import cached_property
from itertools import product
from math import comb, prod

import numpy as np

from lib.model.arrays import Floats
from lib.model.fit import Scaler
from lib.model.polynomial import expand, powers


class Terms:
    """The numbers' products come first. Then each level of a category has a term, except level 0, the reference."""

    def __init__(self, levels: list[int], degree: int) -> None:
        """`levels` has each feature's number of levels, and 0 for a number."""
        self.degree, self.numbers = degree, [feature for feature, count in enumerate(levels) if not count]
        self.indicators = [(feature, level) for feature, count in enumerate(levels) for level in range(1, count)]
        self.count = comb(len(self.numbers) + degree, degree) - 1 + len(self.indicators)

    @cached_property  # not before `count` has been checked against the limit
    def powers(self) -> list[tuple[int, ...]]:
        return powers(self.degree, len(self.numbers))

    def columns(self, features: Floats, scaler: Scaler) -> Floats:
        """Numbers are standardised first: the powers of 2019, 2020 and 2021 are all but alike."""
        products = expand(scaler.apply(features)[:, self.numbers], self.degree)
        return np.column_stack([products, *(features[:, feature] == level for feature, level in self.indicators)])

    def multiplied_out(self, scaler: Scaler) -> Floats:
        """The matrix that turns weights for `columns`, then a bias, into the same for the features' own units."""
        matrix, means, spreads = np.eye(self.count + 1), scaler.mean[self.numbers], scaler.spread[self.numbers]
        places = {term: place for place, term in enumerate(self.powers)} | {(0,) * len(self.numbers): self.count}
        for place, term in enumerate(self.powers):
            for piece in product(*(range(n + 1) for n in term)):  # ((x - m) / s)ⁿ, by the binomial theorem
                factors = zip(term, piece, means, spreads, strict=True)
                matrix[places[piece], place] = prod(comb(n, k) * (-m) ** (n - k) / s**n for n, k, m, s in factors)
        return matrix
