"""What this lesson's sentences claim. Their numbers are computed; these are the statements around the numbers."""

import itertools
from dataclasses import replace

import numpy as np
import pytest
from scipy.special import expit
from sklearn.metrics import log_loss

from lib.lesson_kit.reveal import way
from lib.lesson_kit.scene import controls_of
from lib.lessons.sigmoid import pictures
from lib.lessons.sigmoid.cards import DECK
from lib.lessons.sigmoid.views import BILLS, LESSON
from tests.lessons.scenes import facts, random_scenes, right_number, right_option
from tests.oracle import regression_with
from tests.test_figures import covered

CARDS, LENGTHS = DECK.cards, BILLS.features[:, 0]


def settings(key):
    card = CARDS[key]
    stops = itertools.product(*(controls_of(card.scene)[name].stops for name in card.controls))
    return [replace(card.scene, **dict(zip(card.controls, values, strict=True))) for values in stops]


def solutions(key):
    found = [scene for scene in settings(key) if CARDS[key].reached(scene)]
    assert found
    return found


@pytest.mark.parametrize(("w", "b", "x"), [(1, 0, 1), (-2.5, 4, -3), (0.3, -6, 4)])
def test_the_midpoint_and_the_odds_ratio(w, b, x):
    assert facts("sigmoid", w=w, b=b, x=-b / w)["p"] == pytest.approx(0.5)
    assert facts("sigmoid", part="odds", w=w, b=b, x=x)["factor"] == pytest.approx(np.exp(w))


def test_too_flat_and_too_steep_both_lose():
    best = facts("sigmoid", part="fit")
    assert 3.5 < -best["best_b"] / best["best_w"] < 4.5
    for factor in (0.5, 1.4):
        assert (
            facts("sigmoid", part="fit", w=factor * best["best_w"], b=factor * best["best_b"])["loss"] > best["lowest"]
        )


def test_a_typical_bill_is_about_40_mm_and_a_score_of_twelve_means_a_chinstrap():
    assert np.median(LENGTHS) == pytest.approx(40, abs=1)
    assert BILLS.labels[min(scene.length for scene in solutions("score")) <= LENGTHS].all()


def test_squashing_keeps_the_order_of_the_birds_and_ends_on_the_sigmoid():
    card = CARDS["squash"]
    for scene in [*way(card), card.end]:
        panel = card.picture(scene).panels[0]
        line = next(mark for mark in panel.marks if mark.style.kind == "line")
        assert (np.diff(line.y) > 0).all() and panel.y.low <= line.y.min() and line.y.max() <= panel.y.high
    assert line.y == pytest.approx(expit(line.x - 40)) and right_option(card) == "half"


def test_the_calculations():
    assert right_number(CARDS["formula"]) == pytest.approx(expit(-1.1)) == pytest.approx(1 / (1 + 3), abs=0.001)
    assert right_number(CARDS["odds"]) == pytest.approx(8 / 2)
    assert right_number(CARDS["likelihood"]) == pytest.approx(0.2)


def test_the_weight_steepens_and_only_a_negative_bias_places_the_curve():
    assert right_option(CARDS["weight"]) == "steeper"
    assert CARDS["place"].facts(CARDS["place"].scene)["mistakes"] == ((LENGTHS >= 40) != BILLS.labels).sum()
    for scene in solutions("place"):
        assert scene.b < 0 and ((LENGTHS - 40 + scene.b >= -1e-9) != BILLS.labels).sum() <= 12


def test_length_alone_always_gets_some_birds_wrong():
    assert LENGTHS[BILLS.labels == 1].min() < LENGTHS[BILLS.labels == 0].max()


def test_a_steep_curve_makes_the_same_mistakes_but_is_very_sure_of_most():
    card = CARDS["steep"]
    assert len({card.facts(scene)["mistakes"] for scene in settings("steep")}) == 1
    given = expit(card.end.steepness * (LENGTHS - 44) * (2 * BILLS.labels - 1))
    assert (given < 0.01).sum() > card.facts(card.end)["mistakes"] / 2
    assert card.facts(card.end)["loss"] > card.facts(card.scene)["loss"]


def test_the_losses_and_the_best_fit_agree_with_scikit_learn():
    best = regression_with(C=1e9, tol=1e-10).fit(BILLS.features - 40, BILLS.labels)
    found = CARDS["fit"].facts(CARDS["fit"].end)
    assert found["lowest"] == pytest.approx(log_loss(BILLS.labels, best.predict_proba(BILLS.features - 40)))
    assert found["loss"] == pytest.approx(log_loss(BILLS.labels, expit(LENGTHS - 44)))
    assert DECK.recap.facts(DECK.recap.scene)["mistakes"] == (best.predict(BILLS.features - 40) != BILLS.labels).sum()
    assert [scene.p for scene in solutions("loss")] == [0.05, 0.06, 0.07, 0.08]
    assert np.log([0.05, 0.08]) / np.log(0.5) == pytest.approx(4, abs=0.4) and round(-np.log(0.05)) == 3
    assert len(solutions("fit")) >= 10, "a thumb needs room"


def test_the_verdicts_that_name_a_number_hold_for_every_solution():
    assert [scene.factor for scene in solutions("double")] == [0.7 / 2] and round(np.exp(0.7), 1) == 2
    assert [scene.logit for scene in solutions("logit")] == [round(np.log(9), 1)] and round(np.exp(1.1), 1) == 3
    biases = [scene.b for scene in solutions("midpoint")]  # in the order of their weights
    assert len(biases) > 1 and (np.diff(biases) < 0).all()


def test_the_likelihood_is_the_log_loss_seen_another_way():
    for scene in settings("likeliest"):
        found, chances = CARDS["likeliest"].facts(scene), expit(0.5 * (pictures.SIX.features[:, 0] - 40) + scene.b)
        assert found["loss"] == pytest.approx(log_loss(pictures.SIX.labels, chances))
        assert found["likelihood"] == pytest.approx(np.exp(-6 * found["loss"]))


@pytest.mark.parametrize("bias", pictures.BIASES[::6])
def test_a_ring_or_a_box_goes_round_every_mistake_and_no_other_bird(bias):
    birds, drawn = pictures.IN_ROWS, pictures.place(pictures.Story(b=bias)).panels[0].marks
    wrong = (birds.features[:, 0] >= 40 - bias) != birds.labels
    boxes, rings = drawn[-3:-1]
    boxed = covered(boxes, birds.features) if len(boxes.x) else np.zeros(len(birds), bool)
    ringed = (birds.features[:, None] == np.column_stack([rings.x, rings.y])).all(axis=2).any(axis=1)
    assert ((boxed | ringed) == wrong).all() and len(rings.x) <= 24


def test_the_hint_names_the_row_with_most_of_the_mistakes():
    for scene in set(settings("place")) - set(solutions("place")):
        wrong = (LENGTHS - 40 + scene.b >= -1e-9) != BILLS.labels
        assert ("are Chinstraps" in DECK.hints(CARDS["place"], scene)[0]) == (BILLS.labels[wrong].mean() > 0.5)


def test_no_loss_that_reads_as_the_limit_meets_the_goal():
    card = CARDS["fit"]
    for scene in settings("fit"):
        assert card.reached(scene) == (float(card.picture(scene).readouts["average log loss"]) < 0.15)


def test_the_six_birds_are_likeliest_with_the_midpoint_near_44():
    assert [CARDS["likeliest"].facts(scene)["midpoint"] for scene in solutions("likeliest")] == [45, 44]


def test_explore_describes_the_curve_that_it_draws_on_random_scenes():
    for scene in random_scenes(LESSON, "path", 60):
        view = LESSON.view(scene)
        drawn, score = view.panels[1].marks[0], scene.w * scene.x + scene.b
        assert drawn.y == pytest.approx(expit(scene.w * drawn.x + scene.b))
        assert ("rises" in view.caption, "falls" in view.caption) == (
            drawn.y[-1] > drawn.y[0],
            drawn.y[-1] < drawn.y[0],
        )
        assert view.facts["p"] == pytest.approx(expit(score))
        assert ("beyond the edge" in view.caption) == (round(abs(score), 9) > view.panels[0].y.high)
    for scene in random_scenes(LESSON, "fit", 20):
        margins = (scene.w * (LENGTHS - 40) + scene.b) * (2 * BILLS.labels - 1)
        found = LESSON.facts(scene)
        assert found["lowest"] <= found["loss"] == pytest.approx(np.log1p(np.exp(-margins)).mean())
