"""What this lesson's sentences claim. Their numbers are computed; these are the statements around the numbers."""

import itertools
from dataclasses import replace

import numpy as np
import pytest
from scipy.special import expit, logit

from lib.figures import plane
from lib.lesson_kit import course, drawn
from lib.lesson_kit.scene import controls_of
from lib.lessons.boundary import pictures
from lib.lessons.boundary import views as boundary
from lib.lessons.boundary.cards import DECK
from lib.model.fit import separable
from lib.model.planar_separation import has_best_fit
from lib.your_data.fitting.separation import find_separation
from tests.lessons.scenes import facts, random_scenes, right_number, stops
from tests.teaching.learners import answering, attempt

CARDS = DECK.cards


def solutions(key):
    card = CARDS[key]
    values = itertools.product(*(controls_of(card.scene)[name].stops for name in card.controls))
    scenes = [replace(card.scene, **dict(zip(card.controls, each, strict=True))) for each in values]
    found = list(filter(card.reached, scenes))
    assert found
    return found


def test_presets():
    equations = [boundary.LESSON.facts(preset(boundary.START))["equation"] for preset in boundary.PRESETS.values()]
    assert equations[:2] == ["x₁ + x₂ − 3 = 0", "2x₁ − 6 = 0"]
    assert boundary.LESSON.facts(boundary.best_fit(boundary.START))["loss"] == pytest.approx(
        facts("boundary", part="draw")["loss"], abs=5e-4
    )


def test_no_weights_no_line():
    view = boundary.LESSON.view(boundary.Boundary(w1=0, w2=0, b=0))
    assert "no line" in view.caption and "p = 0.500" in view.caption and view.readouts["Boundary"] == "none"


def test_scaling_changes_no_prediction_and_the_threshold_does_not_turn_the_line():
    scaled = [facts("boundary", part="scale", scale=scale) for scale in stops("boundary", "scale")]
    assert len({(each["correct"], round(each["distance"], 9)) for each in scaled}) == 1
    assert facts("boundary", threshold=0.8)["slope"] == -1
    assert facts("boundary", threshold=0.8)["intercept"] == pytest.approx(3 + 1.386294)


def test_the_classes_overlap_and_differ_most_from_left_to_right():
    best = facts("boundary", part="draw")
    assert not separable(boundary.CASES.features, boundary.CASES.labels)
    assert 1.5 < best["w1"] / best["w2"] < 2.5
    assert boundary.LESSON.facts(boundary.WITH_A_STRAY)["w1"] < best["w1"]


def test_separated_points_say_that_no_best_weights_exist():
    scene = boundary.Boundary(part="draw", points=((1, 1, 0), (2, 1, 0), (3, 1, 1), (4, 1, 1)))
    assert "no finite best weights" in boundary.LESSON.view(scene).caption


@pytest.mark.parametrize(
    "points",
    [
        ((1, 1, 0), (1, 3, 0), (4, 1, 1), (4, 3, 1), (2.5, 2, 0), (2.5, 2, 1)),
        ((1, 1, 0), (2, 2, 0), (2, 2, 1), (3, 3, 1)),
        ((0.1, 0.3, 0), (0.2, 0.6, 1), (0.3, 0.9, 0), (4, 1, 1)),
    ],
    ids=["one spot", "one spot in a row", "mixed along the line"],
)
def test_points_that_are_separated_except_on_the_line_have_no_best_fit_either(points):
    view = boundary.LESSON.view(boundary.Boundary(part="draw", points=points))
    assert "lie exactly on it" in view.caption and "no finite best weights" in view.caption
    assert view.facts["apart"] and not view.facts["separable"] and np.hypot(view.facts["w1"], view.facts["w2"]) < 10


def test_whether_a_best_fit_exists_agrees_with_the_linear_programme():
    random, seen = np.random.RandomState(0), set()
    for _ in range(150):
        count = random.randint(2, 8)
        features = (random.randint(0, random.randint(1, 5, 2), (count, 2)) * 0.7).round(2)
        labels = np.append([0, 1], random.randint(0, 2, count - 2))
        seen.add(kind := find_separation(features, labels))
        assert has_best_fit(features, labels) == (kind is None)
        assert separable(features, labels) == (kind == "full")
    assert seen == {None, "partial", "full"}


def test_the_stray_point_joins_the_cards_own_points_and_never_a_drawing():
    drawing = boundary.Boundary(part="draw", points=((1, 1, 0), (2, 2, 1)))
    assert boundary.LESSON.entering("draw", boundary.LESSON.entering("line", drawing)) == drawing
    answered = attempt(answering({"boundary/stray": "up"}), course.step("boundary/stray"))
    assert not answered.controls and answered.home.points[:-1] == boundary.DRAWN.points


def test_the_stray_point_turns_the_line_and_makes_the_model_less_sure():
    before, after = (CARDS["stray"].facts(scene) for scene in (CARDS["stray"].scene, CARDS["stray"].end))
    assert abs(after["direction"] - before["direction"]) > 5 and after["loss"] > 1.25 * before["loss"]
    assert np.hypot(after["w1"], after["w2"]) < np.hypot(before["w1"], before["w2"])


def test_only_a_negative_weight_for_depth_helps():
    length, depth = pictures.BIRDS.features.T
    for scene in solutions("depth"):
        wrong = ((length - 44 + scene.depth * (depth - 18)).round(9) >= 0) != pictures.BIRDS.labels
        assert scene.depth < 0 and wrong.sum() == CARDS["depth"].facts(scene)["mistakes"]


def test_an_even_chance_is_a_score_of_zero():
    assert [CARDS["zero"].facts(scene)["score"] for scene in solutions("zero")] == [0]
    assert [CARDS["unsure"].facts(scene)["score"] for scene in solutions("unsure")] == [0]


def test_every_line_through_the_zeros_separates_the_classes():
    card, random = CARDS["trace"], np.random.RandomState(0)
    scenes = [replace(card.end, line=tuple(card.end.line + random.uniform(-0.05, 0.05, 4))) for _ in range(100)]
    solved = list(filter(card.reached, scenes))
    assert 10 < len(solved) < 100
    for scene in solved:
        sides = plane.line_through(scene.line, pictures.X, pictures.Y).score(pictures.APART.features) > 0
        assert len(set(sides == pictures.APART.labels)) == 1
    assert right_number(CARDS["score"]) == 4 + 4 - 3


@pytest.mark.parametrize("level", [0.05, 0.9])
def test_the_line_of_one_probability_has_that_probability_all_along(level):
    panel = CARDS["bend"].full_picture(pictures.Story(level=level)).panels[0]
    line = next(mark for mark in panel.marks if mark.style.name == "Same probability")
    assert expit(np.linspace(*line.x, 7) + np.linspace(*line.y, 7) - 3) == pytest.approx(level)


@pytest.mark.parametrize("tip", [(0.35, 0.75), (0.9, 0.2), (0.1, 0.5)])
def test_the_arrow_is_the_weights_and_stands_at_a_right_angle_to_the_line(tip):
    view = pictures.arrow(pictures.Story(tip=tip))
    line, arrow = (
        next(
            np.array([mark.x[1] - mark.x[0], mark.y[1] - mark.y[0]])
            for mark in view.panels[0].marks
            if mark.style.name == name
        )
        for name in ("Boundary", "The weights")
    )
    assert view.panels[0].same_scale and line @ arrow == pytest.approx(0, abs=1e-9)
    assert arrow == pytest.approx(6 * (np.array(tip) - 0.5), abs=0.05)


def test_tripling_makes_the_dot_surer_and_walking_beside_the_line_changes_nothing():
    card = CARDS["triple"]
    assert [card.facts(scene)["p"] for scene in (card.scene, card.end)] == pytest.approx(expit([1, 3]))
    assert {CARDS["along"].facts(pictures.Story(walk=walk))["score"] for walk in pictures.WALK} == {1.5}


def test_the_goals_for_two_sliders():
    assert [(scene.w1, scene.b) for scene in solutions("flat")] == [(0, -2)]
    assert len(solutions("fit")) >= 5 and any(scene.w1 == 2 for scene in solutions("fit"))


def test_of_two_birds_with_the_same_length_the_deeper_is_more_often_an_adelie():
    (length, depth), labels = pictures.BIRDS.features.T, pictures.BIRDS.labels
    pairs = (abs(length - length[:, None]) < 0.5) & (labels < labels[:, None])
    assert (depth > depth[:, None])[pairs].mean() > 0.7


@pytest.mark.parametrize("part", ["line", "scale", "point"])
def test_explore_says_what_its_picture_shows_on_random_scenes(part):
    cases, corners = boundary.CASES, np.array(list(itertools.product(boundary.X.ends, boundary.Y.ends)))
    for scene in random_scenes(boundary.LESSON, part, 40):
        view, weights = boundary.LESSON.view(scene), np.array([scene.w1, scene.w2])
        says, at_corners = (
            (scene.scale * (places @ weights + scene.b)).round(9) >= logit(scene.threshold)
            for places in (cases.features, corners)
        )
        marks = {mark.style.role or mark.style.shape: mark for mark in view.panels[0].marks}
        assert len(marks["mistake"].x) == (says != cases.labels).sum() == len(cases) - view.facts["correct"]
        if part == "point":
            assert ("we are right" in view.caption) == (says == cases.labels)[int(scene.point) - 1]
        elif "the arrow points to" in view.caption:
            assert len(set(at_corners)) == 2 and np.diff([marks["arrow"].x, marks["arrow"].y])[:, 0] @ weights > 0
        else:
            assert len(set(at_corners)) == 1


def test_explore_calls_drawn_points_separated_only_if_the_linear_programme_does():
    for scene in random_scenes(boundary.LESSON, "draw", 40):
        cases = drawn.as_cases(boundary.POINTS, scene.points)
        if cases.classes_present == 2:
            view, kind = boundary.LESSON.view(scene), find_separation(cases.features, cases.labels)
            assert ("A line separates" in view.caption) == (kind is not None)
            assert ("the penalty costs" in view.caption) == (kind == "full" and view.facts["correct"] < len(cases))
