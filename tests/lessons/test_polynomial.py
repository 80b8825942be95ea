"""What this lesson's sentences claim. Their numbers are computed; these are the statements around the numbers."""

from dataclasses import replace

import numpy as np
import pytest
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

from lib.lesson_kit.scene import controls_of
from lib.lessons.polynomial import pictures, verdict
from lib.lessons.polynomial import views as polynomial
from lib.lessons.polynomial.cards import DECK
from lib.lessons.polynomial.pictures import Story
from lib.model.polynomial import expand
from tests.lessons.scenes import facts, right_number
from tests.oracle import regression_with


def test_the_unit_circle_has_class_0_inside():
    view = polynomial.LESSON.view(polynomial.START)
    circle = next(mark for mark in view.panels[0].marks if mark.style.name == "Boundary")
    assert np.hypot(circle.x, circle.y) == pytest.approx(1, abs=0.002)
    assert "class 1 outside" in view.caption and view.facts["correct"] == view.facts["total"]


def test_a_touching_line_and_a_single_point_are_drawn():
    touching = polynomial.LESSON.view(replace(polynomial.SHAPES, w2=0, w3=-2, b=1)).panels[0].marks
    assert next(mark for mark in touching if mark.style.name == "Boundary").x == pytest.approx([1, 1])
    lone = polynomial.LESSON.view(replace(polynomial.SHAPES, w3=-2, b=1)).panels[0].marks
    assert any(
        mark.style.kind == "points" and np.allclose([mark.x, mark.y], [[1], [0]]) for mark in lone if len(mark.x)
    )


def test_the_boundary_is_straight_only_once_lifted():
    assert [facts("polynomial", part="lift", morph=morph)["straight"] for morph in (0, 0.5, 1)] == [
        False,
        False,
        True,
    ]


def test_the_default_goes_from_underfit_through_right_to_overfit():
    sweep = [facts("polynomial", part="fit", degree=degree) for degree in polynomial.DEGREES]
    assert [each["verdict"] for each in sweep] == ["underfitting", "about right", *["overfitting"] * 8]
    assert (np.diff([each["training"] for each in sweep]) < 0).all()
    assert sweep[-1]["held"] > 5 * sweep[1]["held"]


def test_the_penalty_tames_it_and_too_much_underfits():
    wild, tamed, crushed = (
        polynomial.LESSON.facts(polynomial.LESSON.examples[name]) for name in ("wild", "tamed", "crushed")
    )
    assert tamed["held"] < facts("polynomial", part="fit", degree=2)["held"] + 0.05 < crushed["held"] < wild["held"]
    assert tamed["largest"] < wild["largest"] / 10


def test_degree_2_cannot_separate_the_moons():
    assert facts("polynomial", part="draw", degree=2)["mistakes"] > 0


def solutions(key):
    """The facts at every stop of a goal's slider that meets it."""
    card = DECK.cards[key]
    scenes = [replace(card.scene, **{card.controls[0]: at}) for at in controls_of(card.scene)[card.controls[0]].stops]
    return [card.facts(scene) for scene in scenes if card.reached(scene)]


def named(panel, name):
    return next(mark for mark in panel.marks if mark.style.name == name)


def test_moons_underfit_with_a_line_and_a_sure_mistake_does_not_make_a_good_fit_a_guess():
    assert [facts("polynomial", part="fit", data="moons", degree=degree)["judged"] for degree in (1, 3)] == [
        "under",
        "right",
    ]
    rings = facts("polynomial", part="fit", degree=2, seed=3)
    assert (rings["held_mistakes"], rings["judged"]) == (12, "right")


@pytest.mark.parametrize("data", polynomial.DATA_SETS)
def test_the_verdict_fits_the_picture_on_every_data_set_and_seed(data):
    settings = [("0.3", 80, 0.001), ("0.1", 20, 0.001), ("0.5", 40, 1), ("0.4", 200, 100), ("0.5", 20, 0.01)]
    for seed in range(10):
        noise, size, penalty = settings[seed % len(settings)]
        scene = replace(polynomial.FIT, data=data, seed=seed, noise=noise, size=size, penalty=penalty)
        views = [polynomial.LESSON.view(replace(scene, degree=degree)) for degree in polynomial.DEGREES]
        rings = np.array([len(named(view.panels[0], "Held-out mistake").x) for view in views])
        chart, total = views[0].panels[1], views[0].facts["held_total"]
        training, best = [view.facts["training_mistakes"] for view in views], rings.argmin()
        for name, counts in (("Held out", rings), ("Training", training)):
            assert (named(chart, name).y == np.minimum(counts, total // 2)).all()
        guessing = np.bincount(polynomial.split_of(scene).held.labels).min()
        for at, view in enumerate(views):
            behind = rings[at] - rings.min()
            assert {
                "right": behind <= 2 and rings[at] < 0.4 * total,
                "under": behind > 2 and at < best and training[at] > training[best],
                "over": behind > 2 and at > best and training[at] <= training[best] and rings[at] > training[at],
                "worse": behind > 2,
                "guessing": rings[at] >= 0.8 * guessing,
            }[view.facts["judged"]], (scene, at)
            assert f"{verdict.NAMES[view.facts['judged']]}: it gets {rings[at]} of {total} " in view.caption
        order = [rank for view in views if (rank := {"under": 1, "right": 2, "over": 3}.get(view.facts["judged"]))]
        assert order == sorted(order)


@pytest.mark.parametrize("degree", [1, 2, 10])
def test_the_cards_count_the_mistakes_that_scikit_learn_does(degree):
    split, found = polynomial.split_of(Story()), DECK.cards["most"].facts(Story(degree=degree))
    oracle = make_pipeline(
        StandardScaler(),
        PolynomialFeatures(degree, include_bias=False),
        StandardScaler(),
        regression_with(C=1000, solver="newton-cholesky", tol=1e-10, max_iter=1000),
    ).fit(split.training.features, split.training.labels)
    counts = [(oracle.predict(cases.features) != cases.labels).sum() for cases in (split.training, split.held)]
    assert counts == [found["training_mistakes"], found["held_mistakes"]]
    assert abs(np.vstack([split.training.features, split.held.features])).max() < pictures.MAP.high


def test_no_straight_line_beats_the_one_that_the_card_quotes():
    """A best line can always be moved until it touches two nests, which may then fall on either side."""
    places, labels = pictures.NESTS.features @ [1, 1j], pictures.NESTS.labels
    fewest = len(labels)
    for one in places:
        for other in places[places != one]:
            side = ((places - one) / (other - one)).imag
            fewest = min(fewest, int((((side > 0) != labels) & (abs(side) > 1e-12)).sum()))
    assert fewest == pictures.fewest_by_a_line() == 14


def test_the_squares_separate_the_species_at_1():
    squares = expand(pictures.NESTS.features, 2)[:, [2, 4]].sum(axis=1)
    assert ((squares > 1) == pictures.NESTS.labels).all() and right_number(DECK.cards["squares"]) == 2
    assert len(solutions("circle")) >= 5


def test_no_nest_leaves_the_picture_on_its_way_to_the_squares():
    for morph in controls_of(Story())["morph"].stops:
        panel = pictures.lifted(Story(morph=morph)).panels[0]
        assert all(abs(np.append(named(panel, name).x, named(panel, name).y)).max() < 1.9 for name in pictures.SPECIES)


def test_each_verdict_holds_for_every_setting_that_meets_its_goal():
    assert [DECK.cards["yours"].reached(Story(degree=degree)) for degree in (1, 2, 3)] == [False, False, True]
    assert all(found["degree"] > 5 and found["judged"] == "over" for found in solutions("perfect"))
    assert [found["degree"] for found in solutions("enough")] == [2]
    assert DECK.cards["enough"].facts(Story())["judged"] == "under"
    wild = DECK.cards["tame"].facts(Story(degree=10))
    assert [found["penalty"] for found in solutions("tame")] == [2, 5, 10]
    assert all(found["largest"] < wild["largest"] / 10 for found in solutions("tame"))


@pytest.mark.parametrize(("w1", "w2"), [(1, 2), (1.5, 0.5)])
def test_an_ellipse_is_narrower_along_the_larger_weight(w1, w2):
    edge = named(pictures.shaped(Story(w1=w1, w2=w2)).panels[0], "Boundary")
    assert (np.ptp(edge.x) < np.ptp(edge.y)) == (w1 > w2)
