"""What this lesson's sentences claim. Their numbers are computed; these are the statements around the numbers."""

from dataclasses import replace

import numpy as np
import pytest

from lib.lessons.polynomial import views as polynomial
from tests.lessons.scenes import facts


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
