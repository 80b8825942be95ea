"""Every claim of the review, against scikit-learn and SciPy on the wines as scikit-learn ships them."""

from dataclasses import replace

import numpy as np
import pytest
from scipy.stats import binom
from sklearn.datasets import load_wine
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import confusion_matrix, log_loss
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

from lib.lesson_kit import course
from lib.lessons.review import pictures
from lib.lessons.review.cards import DECK, START
from tests.lessons.scenes import right_number, right_option
from tests.oracle import regression_with

SOURCE = load_wine(as_frame=True)
FEATURES, KIND = SOURCE.data[["alcohol", "color_intensity"]].to_numpy(), SOURCE.target.to_numpy()
X, IS_BAROLO = FEATURES[KIND < 2], KIND[KIND < 2] == 0
EXACT = {"solver": "newton-cholesky", "tol": 1e-10}
CARDS = DECK.cards


def facts(key, **settings):
    return CARDS[key].facts(replace(CARDS[key].scene, **settings))


def curve(degree, penalty):
    terms = PolynomialFeatures(degree, include_bias=False)
    model = make_pipeline(StandardScaler(), terms, StandardScaler(), regression_with(C=1 / penalty, **EXACT))
    return model.fit(pictures.TRAINING.features, pictures.TRAINING.labels)


def mistakes(model, cases):
    return (model.predict(cases.features) != cases.labels).sum()


def test_the_review_ends_the_course_and_leads_to_your_own_data():
    assert course.DECKS[-1] == "review" and course.following("review") == "your_data"


def test_every_wine_is_named_rightly_and_is_inside_its_picture():
    counts = dict(zip(pictures.ALL.class_names, np.bincount(pictures.ALL.labels), strict=True))
    assert counts == {"Barolo": 59, "Grignolino": 71, "Barbera": 48}
    for cases, axes in ((pictures.WINES, (pictures.X, pictures.Y)), (pictures.ALL, (pictures.X, pictures.TALL))):
        assert all(axis.low < min(at) and max(at) < axis.high for axis, at in zip(axes, cases.features.T, strict=True))


def test_the_round_model_is_close_to_the_best_fit_and_passes_a_half_at_13():
    best = regression_with(C=np.inf, **EXACT).fit(X[:, :1], IS_BAROLO)
    assert [round(best.coef_[0, 0]), round(best.intercept_[0])] == [facts("half")["w"], -facts("half")["minus_b"]]
    assert right_number(CARDS["half"]) == 13


def test_the_confident_mistake_has_the_largest_loss():
    wines = {"a": (13.05, 1), "b": (X[IS_BAROLO, 0].max(), 1), "c": (X[~IS_BAROLO, 0].max(), 0)}
    for name, (alcohol, label) in wines.items():
        expected = log_loss([label], [1 / (1 + np.exp(65 - 5 * alcohol))], labels=[0, 1])
        assert facts("worst")[name] == pytest.approx(expected)
    assert right_option(CARDS["worst"]) == "c" and facts("worst")["a"] < np.log(2)


def test_multiplying_the_weights_and_the_bias_changes_no_prediction():
    expected = (regression_with(C=np.inf, **EXACT).fit(X, IS_BAROLO).predict(X) != IS_BAROLO).sum()
    assert {facts("triple", times=times)["mistakes"] for times in (0.2, 1, 3)} == {expected}
    assert CARDS["triple"].end.times == 3 and right_option(CARDS["triple"]) == "same"


def test_the_shops_goal_is_met_by_several_thresholds_and_each_misses_more_barolos():
    probability, met = regression_with(C=np.inf, **EXACT).fit(X, IS_BAROLO).predict_proba(X)[:, 1], 0
    for threshold in np.arange(1, 100) / 100:
        (_, false_positives), (misses, caught) = confusion_matrix(IS_BAROLO, probability >= threshold)
        assert CARDS["shop"].reached(replace(START, threshold=threshold)) == (false_positives == 0 and caught >= 40)
        if false_positives == 0 and caught >= 40:
            met += 1
            assert facts("shop", threshold=threshold)["misses"] == misses > facts("shop")["misses"]
    assert met >= 5


def test_every_stronger_penalty_helps_and_a_higher_degree_does_not():
    start, loose = facts("cure"), curve(6, START.penalty)
    assert abs(len(pictures.TRAINING) - len(pictures.HELD)) <= 2
    assert (start["training"], start["held"]) == (mistakes(loose, pictures.TRAINING), mistakes(loose, pictures.HELD))
    assert start["held_if_higher"] == mistakes(curve(10, START.penalty), pictures.HELD) == start["held"]
    for penalty in pictures.PENALTIES[1:]:
        assert facts("cure", penalty=penalty)["held"] == mistakes(curve(6, penalty), pictures.HELD) < start["held"]
    assert abs(curve(6, START.penalty / 10)[-1].coef_).max() > abs(loose[-1].coef_).max()
    assert mistakes(curve(6, START.penalty / 10), pictures.HELD) > CARDS["cure"].facts(CARDS["cure"].end)["held"]
    assert right_option(CARDS["cure"]) == "penalty"


def test_the_overconfidence_is_more_than_bad_luck():
    probability = curve(6, START.penalty).predict_proba(pictures.HELD.features)
    sure, shown = probability.max(axis=1) >= pictures.SURE, facts("sure")
    assert shown["said"] == pytest.approx(probability[sure].max(axis=1).mean())
    assert (shown["total"], shown["wrong"]) == (
        sure.sum(),
        (probability.argmax(axis=1) != pictures.HELD.labels)[sure].sum(),
    )
    assert shown["expected"] == pytest.approx(probability[sure].min(axis=1).sum(), abs=1e-4)
    assert binom.sf(shown["wrong"] - 1, shown["total"], 1 - shown["said"]) < 0.001
    assert right_option(CARDS["sure"]) == "over"


def test_the_rounded_exponentials_give_softmaxs_answer():
    model = make_pipeline(StandardScaler(), LogisticRegression(**EXACT)).fit(FEATURES, KIND)
    across, up = CARDS["third"].scene.probe
    expected, shown = model.predict_proba([[pictures.X.at(across), pictures.TALL.at(up)]])[0, 0], facts("third")
    assert shown["p"] == pytest.approx(expected, abs=1e-5)
    assert [round(shown[name]) for name in ("grignolino", "barolo", "barbera", "sum")] == [1, 15, 4, 20]
    assert right_number(CARDS["third"]) == 75


def test_the_odds_ratio_is_that_of_the_two_wines_probabilities():
    weak, strong = 1 / (1 + np.exp(65 - 5 * pictures.TWO_WINES))
    assert right_number(CARDS["stronger"]) == pytest.approx(strong / (1 - strong) / (weak / (1 - weak)))
    assert facts("stronger")["relative"] == pytest.approx(strong / weak)


def test_the_row_gives_the_kind_away_and_does_harm_in_any_random_order():
    held, rows = pictures._HELD, np.arange(1, len(X) + 1)
    assert IS_BAROLO.tolist() == sorted(IS_BAROLO, reverse=True) == (pictures.WINES.labels == 1).tolist()
    alone = regression_with(C=np.inf, **EXACT).fit(X[~held, :1], IS_BAROLO[~held])
    leaky = make_pipeline(StandardScaler(), regression_with(C=100, **EXACT))
    leaky.fit(np.column_stack([rows, X[:, 0]])[~held], IS_BAROLO[~held])

    def wrong(order):
        return (leaky.predict(np.column_stack([order, X[:, 0]])) != IS_BAROLO)[held].sum()

    start = facts("listed")
    assert start["mistakes"] == wrong(rows) < start["alone"] == (alone.predict(X[:, :1]) != IS_BAROLO)[held].sum()
    assert facts("listed", shuffled=1)["mistakes"] == wrong(pictures.SHUFFLED)
    assert all(wrong(np.random.RandomState(seed).permutation(rows)) > 2 * start["alone"] for seed in range(30))
    assert right_option(CARDS["listed"]) == "worse"
