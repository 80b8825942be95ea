"""One fit, for two classes or several: without a penalty where that has an answer, and otherwise with one."""

from contextlib import suppress
from typing import NamedTuple

import numpy as np

from lib.model.arrays import Floats, Integers
from lib.model.fit import Scaler, fit, with_ones
from lib.model.softmax import fit_softmax, softmax
from lib.your_data.fitting.inference import has_extreme_value, redundant_columns, standard_errors
from lib.your_data.fitting.separation import Separation, find_separation
from lib.your_data.fitting.terms import Terms

FALLBACK_PENALTY = 1.0  # scikit-learn's default, C = 1
TIE = 1e-9
HeldOut = tuple[Floats, float]  # each row's probabilities from a model that never saw it, and those models' penalty


class Trouble(NamedTuple):
    """Why there is no single best fit without a penalty. If neither field says, rounding hides it."""

    separation: Separation | None = None
    redundant: tuple[int, ...] = ()  # places among the terms


class Recipe:
    """Turns features into standardised columns, with means and spreads from the fitted rows only."""

    def __init__(self, values: Floats, terms: Terms) -> None:
        self.terms, self.inputs = terms, Scaler.of(values)
        columns = terms.columns(values, self.inputs)
        spread = columns.std(axis=0)
        # Dividing by infinity turns a constant column into zeros, where its rounding errors would be magnified.
        self.outputs = Scaler(columns.mean(axis=0), np.where(spread > 1e-10, spread, np.inf))

    def columns(self, values: Floats) -> Floats:
        return self.outputs.apply(self.terms.columns(values, self.inputs))

    def to_original_units(self) -> Floats:
        """The matrix that converts weights for `columns`, followed by a bias."""
        return self.terms.multiplied_out(self.inputs) @ self.outputs.undo(np.eye(len(self.outputs.mean) + 1)).T


class Regression(NamedTuple):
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


def regress(values: Floats, labels: Integers, terms: Terms, penalty: float) -> Regression:
    recipe = Recipe(values, terms)
    outcome = None if penalty else _unpenalised(recipe, values, labels)
    if isinstance(outcome, Regression):
        return outcome
    penalty = penalty or FALLBACK_PENALTY
    return Regression(recipe, _weights(recipe.columns(values), labels, penalty), penalty, trouble=outcome)


def cross_validate(values: Floats, labels: Integers, terms: Terms, penalty: float, folds: Integers) -> HeldOut:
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
    triangle = np.asarray(np.linalg.qr(columns, mode="r"))  # few rows, but the same lengths and angles
    redundant = tuple(redundant_columns(triangle))
    with suppress(np.linalg.LinAlgError):
        if (separation := find_separation(columns, labels)) or redundant:
            return Trouble(separation, redundant)
        # Fitting on uncorrelated columns keeps the digits that nearly equal ones would lose. An outlier squeezes
        # the other rows together, so a second try decorrelates over the rows that the first left in doubt.
        doubt = np.ones(len(labels))
        for _ in range(2):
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
    if labels.max() == 1:
        model = fit(columns, labels, penalty)
        return np.append(model.weights, model.bias)[None]
    several = fit_softmax(columns, labels, penalty)
    rows = np.column_stack([several.weights, several.biases])
    return np.asarray(rows[1:] - rows[0])


def _scores(columns: Floats, weights: Floats) -> Floats:
    return np.column_stack([np.zeros(len(columns)), (columns @ weights[:, :-1].T + weights[:, -1]).round(12)])
