import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as some
from scipy import special
from sklearn import metrics
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from lib.model.descent import descend, heights
from lib.model.fit import fit, fit_standardised, least_squares, separable
from lib.model.logistic import Model, decide, log_loss, logit, losses, sigmoid
from lib.model.metrics import Forecasts, cost_rule
from lib.model.split import hold_out
from tests.oracle import regression_with

D8 = np.array([[0.0]] * 4 + [[1.0]] * 4), np.array([0, 0, 0, 1, 0, 1, 1, 1])
seeds = some.integers(0, 10_000)


def noisy(seed, count=120, width=3):
    random = np.random.RandomState(seed)
    features = random.randn(count, width)
    return features, (random.rand(count) < special.expit(features.sum(axis=1) / 2 + 0.3)).astype(np.int64)


def parameters(model):
    return [*model.weights, model.bias]


def oracle(c):
    return regression_with(C=c, solver="newton-cholesky", tol=1e-12)


def test_extreme_scores_neither_overflow_nor_clip():
    assert sigmoid([-800, 0, 800]).tolist() == [0, 0.5, 1]
    assert losses([40, -800], [0, 1]).tolist() == [40, 800]


@given(some.floats(-15, 15))
def test_sigmoid_and_logit_undo_each_other(score):
    assert sigmoid(score) == pytest.approx(special.expit(score))
    assert logit(sigmoid(score)) == pytest.approx(score, abs=1e-8)


def test_a_tie_is_class_1_even_when_decimals_do_not_add_up_in_binary():
    assert decide(Model(np.array([-0.1]), 0.3).probability(np.array([[3.0]]))).all()
    assert Forecasts(np.array([0.3, 0.3]), np.array([0, 1])).confusion(0.3) == (0, 1, 0, 1)
    assert logit(0.8) == pytest.approx(1.386294)


def test_known_fits():
    features, labels = D8
    assert parameters(fit(features, labels)) == pytest.approx([2.197225, -1.098612])
    assert fit(features, labels, penalty=1).weights == pytest.approx([0.668720], abs=1e-4)
    assert parameters(fit_standardised(100 + 20 * features, labels)) == pytest.approx([0.109861, -12.084735], rel=1e-5)


@given(seeds, some.sampled_from([0, 0.01, 1, 100]), some.sampled_from([1e-3, 1, 7e4]))
def test_the_fit_is_scikit_learns_in_any_units(seed, penalty, unit):
    features, labels = noisy(seed)
    features = (features + 5) * unit
    theirs = make_pipeline(StandardScaler(), oracle(1 / penalty if penalty else np.inf)).fit(features, labels)
    score = fit_standardised(features, labels, penalty).score(features)
    assert score == pytest.approx(theirs.decision_function(features), abs=1e-6)
    assert log_loss(score, labels) == pytest.approx(metrics.log_loss(labels, theirs.predict_proba(features)))


def test_a_constant_or_repeated_feature_changes_no_forecast():
    features, labels = noisy(0)
    padded = np.column_stack([features, features[:, 0], np.full(len(labels), 0.1)])
    assert fit_standardised(padded, labels).score(padded) == pytest.approx(
        fit(features, labels).score(features), abs=1e-6
    )


def test_separation_is_noticed():
    assert separable(np.array([[1.0], [2], [3], [4]]), np.array([0, 0, 1, 1]))
    assert not separable(*D8)


def test_least_squares_is_cut_at_a_half():
    for sizes, labels, cut in (([1, 2, 3, 4], [0, 0, 1, 1], 2.5), ([1, 2, 3, 4, 20], [0, 0, 1, 1, 1], 3.2222)):
        line = least_squares(np.array(sizes, dtype=float)[:, None], np.array(labels))
        assert (0.5 - line.bias) / line.weights[0] == pytest.approx(cut, abs=1e-4)


def test_descent_starts_at_step_zero():
    path = descend(*D8, np.zeros(2), rate=1, steps=1)
    assert path.tolist() == [[0, 0], [0.125, 0]]
    assert heights(*D8, path)[0] == pytest.approx(0.693147)


@given(seeds, some.sampled_from([0, 0.03]))
def test_a_step_follows_the_finite_difference_gradient(seed, penalty):
    features, labels = noisy(seed)
    start, nudges = np.random.RandomState(seed).randn(4), 1e-6 * np.eye(4)
    slope = (
        heights(features, labels, start + nudges, penalty) - heights(features, labels, start - nudges, penalty)
    ) / 2e-6
    assert start - descend(features, labels, start, 1, 1, penalty)[1] == pytest.approx(slope, abs=1e-7)


@pytest.mark.parametrize("penalty", [0, 0.01])
def test_a_long_run_ends_at_scikit_learns_optimum(penalty):
    features, labels = noisy(1)
    theirs = oracle(1 / (penalty * len(labels)) if penalty else np.inf).fit(features, labels)
    assert descend(features, labels, np.zeros(4), 0.5, 3000, penalty)[-1] == pytest.approx(
        [*theirs.coef_[0], *theirs.intercept_]
    )


@given(seeds, some.integers(1, 99))
def test_counts_and_curves_are_scikit_learns(seed, hundredths):
    features, labels = noisy(seed)
    probability, threshold = sigmoid(features[:, 0]).round(2), hundredths / 100
    forecasts, calls = Forecasts(probability, labels), probability >= threshold
    counts = forecasts.confusion(threshold)
    assert list(counts) == metrics.confusion_matrix(labels, calls).ravel().tolist()
    assert counts.recall == pytest.approx(metrics.recall_score(labels, calls))
    assert forecasts.cost(threshold, 5, 2) == 5 * counts.misses + 2 * counts.false_alarms
    assert forecasts.auc == pytest.approx(metrics.roc_auc_score(labels, probability))
    assert np.allclose(forecasts.roc, metrics.roc_curve(labels, probability, drop_intermediate=False)[:2])
    precision, recall, _ = metrics.precision_recall_curve(labels, probability)
    assert np.allclose(forecasts.precision_recall, [recall[-2::-1], precision[-2::-1]])


def test_one_class_still_has_a_whole_matrix_and_no_precision():
    counts = Forecasts(np.zeros(3), np.zeros(3, dtype=int)).confusion(0.5)
    assert (counts, counts.precision, counts.recall, counts.accuracy) == ((3, 0, 0, 0), None, None, 1)
    assert cost_rule(miss_cost=9, false_alarm_cost=1) == 0.1


def test_a_split_takes_the_same_share_of_every_class():
    labels = np.array([0] * 20 + [1] * 2)
    assert np.bincount(labels[hold_out(labels)]).tolist() == [6, 1]
