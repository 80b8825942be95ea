import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as some
from scipy import special, stats
from sklearn.calibration import calibration_curve
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import brier_score_loss
from sklearn.multiclass import OneVsRestClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

from lib.datasets import bundled, shapes, simulated
from lib.model import conic
from lib.model.calibration import brier_score, reliability, wilson_interval
from lib.model.logistic import sigmoid
from lib.model.polynomial import expand, fit_polynomials
from lib.model.softmax import fit_one_against_rest, fit_softmax, softmax
from tests.oracle import regression_with


def test_no_polynomial_term_is_missing():
    assert expand(np.array([[2.0, 3]]), 2).tolist() == [[2, 3, 4, 6, 9]]
    assert expand(np.array([[2.0, 3]]), 6).shape == (1, 27)


@pytest.mark.parametrize("shape", shapes.ANCHORS)
@pytest.mark.parametrize(("degree", "penalty"), [(2, 1), (5, 0.001), (10, 0.001), (10, 100)])
def test_a_polynomial_fit_is_scikit_learns_on_the_points_and_on_the_grid(shape, degree, penalty):
    cases = shapes.sample(shape, 100, 0.3, seed=5)
    regression = regression_with(C=1 / penalty, solver="newton-cholesky", tol=1e-12)
    theirs = make_pipeline(
        StandardScaler(), PolynomialFeatures(degree, include_bias=False), StandardScaler(), regression
    )
    theirs.fit(cases.features, cases.labels)
    ours = fit_polynomials(cases.features, cases.labels, degree, penalty)[-1]
    assert ours.score(cases.features) == pytest.approx(theirs.decision_function(cases.features), rel=1e-4, abs=1e-4)
    grid = ours.score_grid(np.array([-1.0, 0.5]), np.array([0.2, 1.0]))
    assert grid.ravel() == pytest.approx(ours.score(np.array([[-1, 0.2], [0.5, 0.2], [-1, 1], [0.5, 1]])))


@pytest.mark.parametrize(
    ("weights", "name"),
    [
        ((1, 1, 0, 0, 0, -1), "circle"),
        ((-1, -1, 0, 1, 0, 1), "circle"),
        ((1, 2, 0, 0, 0, -1), "ellipse"),
        ((1, 1, 1, 0, 0, -1), "tilted ellipse"),
        ((1, -1, 0, 0, 0, -1), "hyperbola"),
        ((0, 0, 1, 0, 0, -1), "hyperbola"),
        ((1, 0, 0, 0, 1, 0), "parabola"),
        ((1, -1, 0, 0, 0, 0), "two crossing lines"),
        ((1, 1, 2, 0, 0, -1), "two parallel lines"),
        ((0, -1, 0, 0, 0, 1), "two parallel lines"),
        ((0.1, 0.9, 0.6, 0.2, 0.6, 0.1), "one touching line"),
        ((0.1, 0.1, 0, -0.6, 0, 0.9), "single point"),
        ((1, 1, 0, 0, 0, 1), "no curve"),
        ((1, 0, 0, 0, 0, 1), "no curve"),
        ((0, 0, 0, 0, 0, 0), "no curve"),
        ((0, 0, 0, 1, 1, -1), "straight line"),
    ],
)
def test_shapes_are_named(weights, name):
    assert conic.shape(*weights) == name


@pytest.mark.parametrize("shape", shapes.ANCHORS)
def test_a_generators_true_probabilities_are_calibrated(shape):
    cases = shapes.sample(shape, 20_000, 0.4, seed=1)
    assert reliability(sigmoid(shapes.true_score(shape, 0.4, cases.features)), cases.labels, 10).error < 0.012


def test_a_populations_true_probabilities_are_calibrated():
    cases, truth = simulated.population(20_000, 0.15, seed=9)
    assert reliability(truth, cases.labels, 10).error < 0.012


def test_softmax_does_not_overflow():
    assert softmax([1000, 1001, 1002]) == pytest.approx([0.090031, 0.244728, 0.665241], abs=1e-6)


@given(some.lists(some.floats(-9, 9), min_size=2, max_size=5), some.floats(0.2, 5), some.floats(-50, 50))
def test_softmax_ignores_a_shift_and_is_the_sigmoid_for_two(scores, temperature, shift):
    assert softmax(np.add(scores, shift), temperature) == pytest.approx(special.softmax(np.divide(scores, temperature)))
    assert softmax(scores[:2])[1] == pytest.approx(sigmoid(scores[1] - scores[0]))


@pytest.mark.parametrize("measurements", [bundled.BILL, ("bill_depth_mm", "body_mass_g")])
def test_many_class_fits_are_scikit_learns(measurements):
    birds = bundled.penguins(bundled.SPECIES, measurements)
    regression = LogisticRegression(solver="newton-cholesky", tol=1e-12)
    together, apart = (
        make_pipeline(StandardScaler(), model).fit(birds.features, birds.labels).predict_proba(birds.features)
        for model in (regression, OneVsRestClassifier(regression))
    )
    assert softmax(fit_softmax(birds.features, birds.labels, 1).scores(birds.features)) == pytest.approx(
        together, abs=1e-7
    )
    raw = sigmoid(fit_one_against_rest(birds.features, birds.labels, 1).scores(birds.features))
    assert raw / raw.sum(axis=1, keepdims=True) == pytest.approx(apart, abs=1e-7)


def bins(probability, labels, count, equal_count=False):
    return reliability(np.array(probability, dtype=float), np.array(labels), count, equal_count)


def test_awkward_bins():
    gappy = bins([0.05, 0.15, 0.85, 0.95], [0, 0, 1, 1], 5)
    assert (gappy.counts.tolist(), len(gappy.filled.counts)) == ([2, 0, 0, 0, 2], 2)
    assert bins([0, 0.9, 1], [0, 1, 1], 5).counts.sum() == 3
    assert bins([0.1, 0.1, 0.1, 0.9], [0] * 4, 2).error == pytest.approx(0.3)
    collapsed = bins([0.7] * 4, [0, 0, 0, 1], 5, equal_count=True)
    assert (collapsed.counts.tolist(), collapsed.error) == ([4], pytest.approx(0.45))


@given(some.integers(0, 999), some.integers(2, 20), some.booleans())
def test_bins_are_scikit_learns(seed, count, equal_count):
    random = np.random.RandomState(seed)
    probability, labels = random.rand(318), random.randint(2, size=318)  # no quantile falls on a case
    ours = reliability(probability, labels, count, equal_count).filled
    observed, forecast = calibration_curve(
        labels, probability, n_bins=count, strategy="quantile" if equal_count else "uniform"
    )
    assert np.allclose([ours.positives / ours.counts, ours.forecast_totals / ours.counts], [observed, forecast])
    assert brier_score(probability, labels) == pytest.approx(brier_score_loss(labels, probability))


@pytest.mark.parametrize(("positives", "count"), [(41, 50), (0, 3), (7, 7)])
def test_the_interval_is_wilsons(positives, count):
    expected = stats.binomtest(positives, count).proportion_ci(method="wilson")
    assert np.ravel(wilson_interval(np.array([positives]), np.array([count]))) == pytest.approx(expected, abs=1e-6)
