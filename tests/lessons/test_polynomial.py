"""What this lesson's sentences claim. Their numbers are computed; these are the statements around the numbers."""

import re
from dataclasses import replace

import numpy as np
import pytest
from sklearn.metrics import log_loss
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

from lib.datasets import shapes
from lib.lesson_kit.scene import controls_of
from lib.lessons.polynomial import conics, pictures, verdict
from lib.lessons.polynomial import views as polynomial
from lib.lessons.polynomial.cards import DECK
from lib.lessons.polynomial.pictures import Story
from lib.model.polynomial import expand
from tests.lessons.scenes import facts, random_scenes, right_number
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


@pytest.mark.parametrize(
    "settings",
    [
        {"size": 20},
        {"data": "moons", "seed": 1},
        {"data": "moons", "penalty": 2},
        {"data": "spiral", "degree": 10, "penalty": 100},
        {"data": "penguins", "penalty": 20},
    ],
)
def test_a_curve_that_misses_the_pattern_underfits_even_if_no_degree_does_much_better(settings):
    assert facts("polynomial", part="fit", **settings)["judged"] == "under"


def fitted_by_scikit_learn(cases, degree, penalty):
    return make_pipeline(
        StandardScaler(),
        PolynomialFeatures(degree, include_bias=False),
        StandardScaler(),
        regression_with(C=1 / penalty, solver="newton-cholesky", tol=1e-10, max_iter=1000),
    ).fit(cases.features, cases.labels)


def likelier_class(data, noise, places):
    """From how the cases are made: a normal blur around each anchor."""
    distances = abs((places @ [1, 1j])[:, None, None] - np.array(shapes.ANCHORS[data]))
    return np.exp(-0.5 * (distances / noise) ** 2).sum(axis=2).argmax(axis=1)


@pytest.mark.parametrize("data", polynomial.DATA_SETS)
def test_the_verdict_fits_the_picture_on_random_scenes(data):
    for scene in random_scenes(polynomial.LESSON, "fit", 12, data):
        scene = replace(scene, data=data)
        view, split, degree = polynomial.LESSON.view(scene), polynomial.split_of(scene), int(scene.degree)
        model, judged = fitted_by_scikit_learn(split.training, degree, scene.penalty), view.facts["judged"]
        training, held = ((model.predict(each.features) != each.labels).sum() for each in (split.training, split.held))
        assert len(named(view.panels[0], "Held-out mistake").x) == held
        assert f"is {verdict.NAMES[judged]}." in view.caption and f"gets {held} of {len(split.held)} " in view.caption
        for name, count in (("Held out", held), ("Training", training)):
            assert named(view.panels[1], name).y[degree - 1] == min(count, len(split.held) // 2)
        if data == "penguins":
            new, astray = split.held, held / len(split.held)
        else:
            new = shapes.sample(data, 4000, float(scene.noise), seed=1)
            astray = (model.predict(new.features) != likelier_class(data, float(scene.noise), new.features)).mean()
            assert float(re.search(r"(\d+)% of all", view.caption)[1]) / 100 == pytest.approx(astray, abs=0.025)
        too_simple = degree < {"penguins": 1, "moons": 3, "spiral": 5}.get(data, 2)
        loss, new_loss = (log_loss(each.labels, model.predict_proba(each.features)) for each in (split.training, new))
        freer = fitted_by_scikit_learn(split.training, 10, 0.001).predict_proba(split.training.features)
        assert {
            "right": not too_simple and astray < 0.11,
            "under": too_simple or (astray > 0.01 and loss > log_loss(split.training.labels, freer) + 0.05),
            "over": not too_simple and degree > 1 and astray > 0.01 and new_loss > loss,
            "poor": astray > 0.06,
        }[judged], (scene, judged, astray, loss, new_loss)


def test_the_words_about_a_shape_fit_the_scores_on_random_scenes():
    across, up = np.meshgrid(*[np.linspace(-2.2, 2.2, 221)] * 2)
    for scene in random_scenes(polynomial.LESSON, "shapes", 60) + random_scenes(polynomial.LESSON, "circle", 60):
        view, (a, c, m, d, e, b) = polynomial.LESSON.view(scene), scene.conic
        on_grid, of_cases = (
            a * x**2 + c * y**2 + m * x * y + d * x + e * y + b for x, y in ((across, up), conics.RING.features.T)
        )
        wrong = ((of_cases >= 0) != conics.RING.labels).sum()
        assert view.readouts["Correct"] == f"{60 - wrong} of 60" and len(named(view.panels[0], "Mistake").x) == wrong
        if "never 0" in view.caption:
            assert ((on_grid > 0) == ("class 1" in view.caption)).all()
        elif "touches 0" not in view.caption:
            assert ("outside the picture" in view.caption) != (on_grid.min() < 0 < on_grid.max()), scene
        shape, bend = view.facts["shape"], round(4 * a * c - m**2, 9)
        assert bend > 0 or not shape.endswith(("circle", "ellipse", "point"))
        assert (bend < 0) == (shape in ("hyperbola", "two crossing lines"))


@pytest.mark.parametrize("degree", [1, 2, 10])
def test_the_cards_count_the_mistakes_that_scikit_learn_does(degree):
    split, found = polynomial.split_of(Story()), DECK.cards["most"].facts(Story(degree=degree))
    oracle = fitted_by_scikit_learn(split.training, degree, 0.001)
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
    counts = [DECK.cards["yours"].facts(Story(degree=degree))["mistakes"] for degree in polynomial.DEGREES]
    assert all(counts[:2]) and not any(counts[2:]) and [found["degree"] for found in solutions("yours")] == [3]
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


def test_the_dashed_oval_is_the_boundary_that_meets_the_goal():
    target = named(pictures.oval(pictures.ByHand()).panels[0], "Target")
    assert DECK.cards["oval"].end.w1 * target.x**2 + DECK.cards["oval"].end.w2 * target.y**2 == pytest.approx(1)
    assert np.ptp(target.x) > 2 > np.ptp(target.y)


def test_the_hint_names_the_species_in_the_rings():
    card = DECK.cards["circle"]
    for limit in pictures.LIMITS:
        wrong = ((pictures.NESTS.features**2).sum(axis=1) >= limit) != pictures.NESTS.labels
        assert (pictures.NESTS.labels[wrong] == ("Chinstraps" in DECK.hints(card, Story(limit=limit))[0])).all()
