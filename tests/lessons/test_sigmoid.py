"""What this lesson's sentences claim. Their numbers are computed; these are the statements around the numbers."""

import numpy as np
import pytest

from tests.lessons.scenes import facts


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
