"""One fit, for two classes or several: without a penalty where that has an answer, and otherwise with one."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from lib import workload
from lib.model.arrays import Floats, Integers
from lib.model.fit import Scaler, fit, with_ones
from lib.model.inference import has_extreme_value, redundant_columns, standard_errors
from lib.model.separation import Separation, find_separation
from lib.model.softmax import fit_softmax, softmax
from lib.model.terms import Term, expand, multiplied_out

FALLBACK_PENALTY = 1.0  # scikit-learn's default, C = 1
TIE = 1e-9


class Trouble(NamedTuple):
    """Why there is no single best fit without a penalty. If neither field says, rounding hides it."""

    separation: Separation | None = None
    redundant: tuple[Term, ...] = ()


@dataclass(frozen=True, eq=False)
class Recipe:
    """Turns features into standardised columns, with means and spreads from the fitted rows only."""

    terms: Sequence[Term]
    inputs: Scaler
    outputs: Scaler

    @classmethod
    def of(cls, values: Floats, terms: Sequence[Term]) -> "Recipe":
        inputs = Scaler.of(values)
        columns = expand(values, inputs, terms)
        spread = columns.std(axis=0)
        # Dividing by infinity turns a constant column into zeros, where its rounding errors would be magnified.
        return cls(terms, inputs, Scaler(columns.mean(axis=0), np.where(spread > 1e-10, spread, np.inf)))

    def columns(self, values: Floats) -> Floats:
        return self.outputs.apply(expand(values, self.inputs, self.terms))

    def to_original_units(self) -> Floats:
        """The matrix that converts weights for `columns`, followed by a bias."""
        unscale = np.diag(np.append(1 / self.outputs.spread, 1))
        unscale[-1, :-1] = -self.outputs.mean / self.outputs.spread
        return multiplied_out(self.inputs, self.terms) @ unscale


@dataclass(frozen=True, eq=False)
class Regression:
    """Arrays have a row for each class after the first, whose score is 0, and end with the bias."""

    recipe: Recipe
    weights: Floats  # for the recipe's columns
    penalty: float
    errors: Floats | None = None  # of the coefficients
    trouble: Trouble | None = None

    @property
    def coefficients(self) -> Floats:
        """In the features' own units."""
        return self.weights @ self.recipe.to_original_units().T

    def scores(self, values: Floats) -> Floats:
        return _scores(self.recipe.columns(values), self.weights)

    def probability(self, values: Floats) -> Floats:
        """A column for each class."""
        probability = softmax(self.scores(values))
        # Three rows in four is 0.75 on paper, and must tie with that threshold whichever way it was rounded.
        stop = probability.round(2)
        return np.where((abs(probability - stop) < TIE) & (stop > 0) & (stop < 1), stop, probability)


def regress(values: Floats, labels: Integers, terms: Sequence[Term], penalty: float) -> Regression:
    workload.give_way()
    recipe = Recipe.of(values, terms)
    outcome = None if penalty else _unpenalised(recipe, values, labels)
    if isinstance(outcome, Regression):
        return outcome
    penalty = penalty or FALLBACK_PENALTY
    return Regression(recipe, _weights(recipe.columns(values), labels, penalty), penalty, trouble=outcome)


def cross_validate(
    values: Floats, labels: Integers, terms: Sequence[Term], penalty: float, folds: Integers
) -> tuple[Floats, float]:
    """Each row's probabilities from a model that never saw it, and the penalty that all those models had."""
    probability = np.empty((len(labels), labels.max() + 1))
    for fold in np.unique(folds):
        held = folds == fold
        model = regress(values[~held], labels[~held], terms, penalty)
        if model.trouble:
            return cross_validate(values, labels, terms, model.penalty, folds)
        probability[held] = model.probability(values[held])
    return probability, penalty


def _unpenalised(recipe: Recipe, values: Floats, labels: Integers) -> Regression | Trouble:
    if any(map(has_extreme_value, values.T)):
        return Trouble()
    columns = recipe.columns(values)
    workload.give_way()
    triangle = np.asarray(np.linalg.qr(columns, mode="r"))  # few rows, but the same lengths and angles
    redundant = tuple(recipe.terms[place] for place in redundant_columns(triangle))
    workload.give_way()
    with suppress(np.linalg.LinAlgError):
        if (separation := find_separation(columns, labels)) or redundant:
            return Trouble(separation, redundant)
        # Fitting on uncorrelated columns keeps the digits that nearly equal ones would lose. An outlier squeezes
        # the other rows together, so a second try decorrelates over the rows that the first left in doubt.
        doubt = np.ones(len(labels))
        for _ in range(2):
            workload.give_way()
            unmix = _decorrelating(columns, doubt)
            plain = columns @ unmix[:-1, :-1] + unmix[-1, :-1]
            weights = _weights(plain, labels, 0.0)
            probability = softmax(_scores(plain, weights))
            with suppress(np.linalg.LinAlgError):
                errors = standard_errors(with_ones(plain), probability, recipe.to_original_units() @ unmix)
                return Regression(recipe, weights @ unmix.T, 0.0, errors)
            doubt = 1 - probability.max(axis=1)
    return Trouble(redundant=redundant)


def _decorrelating(columns: Floats, importance: Floats) -> Floats:
    """The matrix that makes the columns, followed by ones, centred and uncorrelated over rows weighted like this."""
    share = importance / importance.sum()
    centre, unmix = share @ columns, np.eye(columns.shape[1] + 1)
    unmix[:-1, :-1] = np.linalg.inv(np.linalg.qr((columns - centre) * np.sqrt(share)[:, None], mode="r"))
    unmix[-1, :-1] = -centre @ unmix[:-1, :-1]
    return unmix


def _weights(columns: Floats, labels: Integers, penalty: float) -> Floats:
    workload.give_way()
    if labels.max() == 1:
        model = fit(columns, labels, penalty)
        return np.append(model.weights, model.bias)[None]
    several = fit_softmax(columns, labels, penalty)
    rows = np.column_stack([several.weights, several.biases])
    against_the_first: Floats = rows[1:] - rows[0]
    return against_the_first


def _scores(columns: Floats, weights: Floats) -> Floats:
    return np.column_stack([np.zeros(len(columns)), (columns @ weights[:, :-1].T + weights[:, -1]).round(12)])
