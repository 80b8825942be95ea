"""Polynomial features: products of the features, which let a linear model draw curves."""

from dataclasses import dataclass
from itertools import combinations_with_replacement

import numpy as np

from lib.model.arrays import Floats, Integers
from lib.model.fit import Scaler, fit
from lib.model.logistic import Model


def powers(degree: int, features: int = 2) -> list[tuple[int, ...]]:
    """The power of each feature in each term, lowest degree first: (2, 1) is x1²·x2."""
    return [
        tuple(factors.count(feature) for feature in range(features))
        for total in range(1, degree + 1)
        for factors in combinations_with_replacement(range(features), total)
    ]


def expand(features: Floats, degree: int) -> Floats:
    """One column for each term: x1, x2, x1², x1·x2, x2², ..."""
    terms = powers(degree, features.shape[1])
    columns = np.ones((len(features), len(terms)), order="F")
    for column, term in zip(columns.T, terms, strict=True):
        for x, power in zip(features.T, term, strict=True):
            if power:
                column *= x**power
    return columns


@dataclass(frozen=True, eq=False)
class Polynomial:
    """Logistic regression on the terms. The features are standardised, and then so is every term."""

    degree: int
    inputs: Scaler
    terms: Scaler
    model: Model  # one weight for each standardised term

    def score(self, features: Floats) -> Floats:
        return self.model.score(self.terms.apply(expand(self.inputs.apply(features), self.degree)))

    def score_grid(self, across: Floats, up: Floats) -> Floats:
        """The score at every crossing of a grid, one row for each height, without listing each crossing's terms."""
        plain = self.terms.in_original_units(self.model)
        table = np.zeros((self.degree + 1, self.degree + 1))
        table[tuple(np.transpose(powers(self.degree)))] = plain.weights
        table[0, 0] = plain.bias
        first, second = self.inputs.apply(np.column_stack([across, up])).T
        return np.asarray(np.polynomial.polynomial.polygrid2d(first, second, table), dtype=float).T


def fit_polynomials(features: Floats, labels: Integers, highest: int, penalty: float) -> list[Polynomial]:
    """One fit for each degree from 1 to `highest`. Each starts from the one before, which saves most of its steps."""
    inputs = Scaler.of(features)
    fits: list[Polynomial] = []
    model = Model(np.zeros(0), 0.0)
    for degree in range(1, highest + 1):
        columns = expand(inputs.apply(features), degree)
        terms = Scaler.of(columns)
        model = fit(
            terms.apply(columns), labels, penalty, Model(np.append(model.weights, np.zeros(degree + 1)), model.bias)
        )
        fits.append(Polynomial(degree, inputs, terms, model))
    return fits
