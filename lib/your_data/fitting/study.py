"""A fitted model and its predictions for the table's rows."""

import numpy as np

from lib.datasets.cases import Cases
from lib.figures.decisions import MOST_DRAWN, Decisions
from lib.model.arrays import Floats, Integers
from lib.model.logistic import decide
from lib.model.softmax import log_softmax
from lib.your_data import limits
from lib.your_data.fitting.columns_alone import find_giveaway, find_grouping, may_be_groups
from lib.your_data.fitting.far_rows import find_far_rows
from lib.your_data.fitting.problem import FOLDS, Problem
from lib.your_data.fitting.regression import cross_validate, regress


def deal_folds(labels: Integers) -> Integers:
    """Each row's fold. Every class is shuffled and dealt out like cards, so that the folds share it evenly."""
    shuffled = np.random.RandomState(0).permutation(len(labels))
    folds = np.empty_like(labels)
    folds[shuffled[np.argsort(labels[shuffled], kind="stable")]] = np.arange(len(labels)) % FOLDS
    return folds


def predict(probability: Floats, threshold: float) -> Integers:
    """Of several classes, the likeliest is predicted."""
    predicted = decide(probability[:, 1], threshold) if probability.shape[1] == 2 else probability.argmax(axis=1)
    return predicted.astype(np.int64)


class Study:
    """Every ring, count and curve comes from `probability`, which is either fitted or cross-validated."""

    def __init__(self, problem: Problem) -> None:
        self.problem, self.has_two_classes = problem, len(problem.classes) == 2
        labels, request = problem.labels, problem.request
        values = np.array([feature.values() for feature in problem.features]).T
        self.model = regress(values, labels, problem.terms, request.penalty)
        self.log_likelihood = float(log_softmax(self.model.scores(values))[np.arange(len(labels)), labels].sum())
        self.folds = deal_folds(labels) if request.cross_validated else None
        self.probability, self.penalty_in_folds = (
            (self.model.probability(values), self.model.penalty)
            if self.folds is None
            else cross_validate(values, labels, problem.terms, self.model.penalty, self.folds)
        )
        self.far_rows = find_far_rows(problem, values, self.model)
        self.held_out = None  # cross-validated probabilities, where the fitted ones may flatter the model
        if problem.may_overfit and self.folds is None:
            self.held_out = cross_validate(values, labels, problem.terms, self.model.penalty, deal_folds(labels))[0]
        self.few_whole_numbers = [
            at for at in problem.terms.numbers if may_be_groups(values[problem.features[at].known, at])
        ]
        self.giveaway = find_giveaway(problem, values)
        self.grouping = find_grouping(problem, values, self.few_whole_numbers) if request.degree == 1 else None
        names, looks = tuple(one.label for one in problem.classes), tuple(range(limits.CLASSES))
        self.cases = Cases(np.empty((len(labels), 0)), labels, (), names, "rows", looks)
        self.drawn_rows = self.cases.sample_rows(MOST_DRAWN)
        self.drawn_values = values[self.drawn_rows]
        self.extremes, self.spreads = np.array([values.min(axis=0), values.max(axis=0)]), values.std(axis=0)
        self.typical = np.zeros(len(problem.features))  # a category's reference level, or a number's median
        self.typical[problem.terms.numbers] = np.median(values[:, problem.terms.numbers], axis=0)
        if self.has_two_classes:
            self.decisions = Decisions(self.cases, np.ascontiguousarray(self.probability[:, 1]))
            self.decisions.curve_panels(0.5)  # works out what it would keep later, so that the store weighs it all
