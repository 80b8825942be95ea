"""What this lesson's sentences claim. Their numbers are computed; these are the statements around the numbers."""

import pytest

from lib.lessons.boundary import views as boundary
from lib.model.fit import separable
from tests.lessons.scenes import facts, stops


def test_presets():
    equations = [boundary.LESSON.facts(preset(boundary.START))["equation"] for preset in boundary.PRESETS.values()]
    assert equations[:2] == ["x₁ + x₂ − 3 = 0", "2x₁ − 6 = 0"]
    assert boundary.LESSON.facts(boundary.best_fit(boundary.START))["loss"] == pytest.approx(
        facts("boundary", part="draw")["loss"], abs=5e-4
    )


def test_no_weights_no_line():
    view = boundary.LESSON.view(boundary.Boundary(w1=0, w2=0, b=0))
    assert "no line" in view.caption and "p = 0.500" in view.caption and view.readouts["Boundary"] == "none"


def test_scaling_changes_no_call_and_the_threshold_does_not_turn_the_line():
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


def test_the_slope_formula_is_not_shown_before_its_challenge():
    shown = [boundary.LESSON.text(name) for name in ("part line", "explanation line", "mathematics", "mistake")]
    assert not any("w_1/w_2" in text or r"\frac{w_1}" in text for text in shown)
