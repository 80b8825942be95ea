"""A fitted model and its predictions for the table's rows."""

from functools import cached_property

import numpy as np

from lib.datasets.cases import Cases
from lib.datasets.upload.memory import one_at_a_time
from lib.figures.decisions import MOST_DRAWN, Decisions
from lib.model.arrays import Floats, Integers
from lib.model.folds import deal_folds
from lib.model.logistic import decide
from lib.own_data import limits
from lib.own_data.problem import Problem
from lib.own_data.regression import cross_validate, regress


class Predictions:
    """Either the fitted or the cross-validated probabilities. Every ring, count and curve comes from one of these."""

    def __init__(self, cases: Cases, probability: Floats, penalty: float, folds: Integers | None = None) -> None:
        self.cases, self.probability, self.penalty, self.folds = cases, probability, penalty, folds

    @cached_property
    def decisions(self) -> Decisions:
        """For two classes only."""
        return Decisions(self.cases, self.probability[:, 1])

    def calls(self, threshold: float, rows: Integers | slice = slice(None)) -> Integers:
        """Of several classes, the likeliest is called."""
        probability = self.probability[rows]
        calls = decide(probability[:, 1], threshold) if probability.shape[1] == 2 else probability.argmax(axis=1)
        return calls.astype(np.int64)


class Study:
    def __init__(self, problem: Problem) -> None:
        self.problem, self.has_two_classes = problem, len(problem.class_names) == 2
        no_features, looks = np.empty((len(problem.labels), 0)), tuple(range(limits.MOST_CLASSES))
        self.cases = Cases(no_features, problem.labels, (), problem.class_names, "rows", looks)
        self.drawn_rows = self.cases.sample_rows(MOST_DRAWN)
        self._held_out: Predictions | None = None
        with one_at_a_time(problem.is_light):
            values = problem.values()
            self.model = regress(values, problem.labels, problem.terms, problem.request.penalty)
            self._fitted = Predictions(self.cases, self.model.probability(values), self.model.penalty)
            self.drawn_values = values[self.drawn_rows]
            self.extremes = np.array([values.min(axis=0), values.max(axis=0)])
            self.typical = np.zeros(len(problem.features))  # a category's reference level, or a number's median
            self.typical[problem.numbers] = [np.median(values[:, place]) for place in problem.numbers]

    @staticmethod
    def size(problem: Problem) -> int:
        """Bytes held once both kinds of prediction have been shown in every view."""
        return len(problem.frame) * (26 + 16 * len(problem.class_names) + 2 * 48 * (len(problem.class_names) == 2))

    def predictions(self, cross_validated: bool) -> Predictions:
        # Not a cached_property: on Python 3.11 its lock would make every learner wait for one's cross-validation.
        if not cross_validated:
            return self._fitted
        self._held_out = self._held_out or self._cross_validate()
        return self._held_out

    def _cross_validate(self) -> Predictions:
        problem = self.problem
        folds = deal_folds(problem.labels, problem.class_names)
        with one_at_a_time(problem.is_light):
            probability, penalty = cross_validate(
                problem.values(), problem.labels, problem.terms, self.model.penalty, folds
            )
        return Predictions(self.cases, probability, penalty, folds)
