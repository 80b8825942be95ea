"""The columns of a model with any number of features: numbers, their products, and categories."""

from collections.abc import Sequence
from itertools import combinations_with_replacement
from math import comb, prod
from typing import NamedTuple

import numpy as np

from lib.model.arrays import Floats
from lib.model.fit import Scaler


class Term(NamedTuple):
    factors: tuple[int, ...]  # the features that are multiplied: (0, 0, 1) is x₁²·x₂
    level: int | None = None  # for a category: the term is 1 at this level and 0 at the others


def count_terms(levels: Sequence[int], degree: int) -> int:
    """`levels` has each feature's number of levels, and 0 for a number."""
    return comb(levels.count(0) + degree, degree) - 1 + sum(count - 1 for count in levels if count)


def list_terms(levels: Sequence[int], degree: int) -> list[Term]:
    """Each feature in turn, then the products of numbers. A category's level 0 is the reference and has no term."""
    terms = []
    for feature, count in enumerate(levels):
        terms += [Term((feature,), level) for level in range(1, count)] if count else [Term((feature,))]
    numbers = [feature for feature, count in enumerate(levels) if not count]
    for power in range(2, degree + 1):
        terms += map(Term, combinations_with_replacement(numbers, power))
    return terms


def expand(features: Floats, scaler: Scaler, terms: Sequence[Term]) -> Floats:
    """One column for each term. Numbers are standardised first: the powers of 2019, 2020, 2021 are all but alike."""
    columns = np.empty((len(features), len(terms)), order="F")
    for place, (factors, level) in enumerate(terms):
        if level is None:
            columns[:, place] = prod((features[:, one] - scaler.mean[one]) / scaler.spread[one] for one in factors)
        else:
            columns[:, place] = features[:, factors[0]] == level
    return columns


def multiplied_out(scaler: Scaler, terms: Sequence[Term]) -> Floats:
    """The matrix that turns weights for `expand`'s columns, then a bias, into the same for the features' own units."""
    places = {term: place for place, term in enumerate([*terms, Term(())])}
    matrix = np.zeros((len(places), len(places)))
    for term, place in places.items():
        pieces = [(term, 1.0)]
        if term.level is None:
            pieces = [(Term(()), 1.0)]
            for one in term.factors:
                pieces = [
                    (Term(piece.factors + factor), size * multiplier / scaler.spread[one])
                    for piece, size in pieces
                    for factor, multiplier in (((one,), 1.0), ((), -scaler.mean[one]))
                ]
        for piece, size in pieces:
            matrix[places[piece], place] += size
    return matrix
