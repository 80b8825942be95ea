"""What this lesson's sentences claim. Their numbers are computed; these are the statements around the numbers."""

import numpy as np
import pytest
from sklearn.linear_model import LinearRegression

from lib.figures import plane
from lib.lesson_kit import drawn
from lib.lessons.linear_failure import pictures
from lib.lessons.linear_failure import views as linear_failure
from lib.lessons.linear_failure.cards import DECK
from lib.model.fit import fit_standardised, least_squares
from tests.lessons.scenes import facts, random_scenes, stops
from tests.oracle import regression_with


def test_the_line_fails_well_inside_the_range_and_the_curve_never_moves():
    sweep = [facts("linear_failure", outlier=size) for size in stops("linear_failure", "outlier")]
    misses = [each["line_misses"] for each in sweep]
    assert sweep[0]["line_mistakes"] == 0 and 13 < sweep[0]["first_cut"] < 16
    assert misses == sorted(misses) and misses[-1] == 2 and 0.3 < misses.index(2) / len(misses) < 0.75
    assert {each["curve_mistakes"] for each in sweep} == {0}
    assert np.ptp([each["curve_cut"] for each in sweep]) < 0.01


def test_the_refit_hides_the_cause():
    cases = linear_failure.nine(90)
    errors = abs(least_squares(cases.features, cases.labels).score(cases.features) - cases.labels)
    assert errors.argmin() == 8


def test_standardising_first_would_flatten_the_curve_and_can_move_its_cut():
    cases = linear_failure.nine(90)
    assert abs(fit_standardised(cases.features, cases.labels, 1).probability(cases.features[:8]) - 0.5).max() < 0.2
    other = fit_standardised(np.array([*range(1, 9), 100.0])[:, None], cases.labels, 1)
    assert -other.bias / other.weights[0] == pytest.approx(1.7, abs=0.05)


@pytest.mark.parametrize("measurement", linear_failure.MEASUREMENTS)
def test_leaving_out_the_largest_real_tumours_helps_only_the_line(measurement):
    before, after = (facts("linear_failure", part="real", measurement=measurement, removed=count) for count in (0, 60))
    assert linear_failure.by_size(measurement)[0].labels[-60:].all()
    assert after["curve_cut"] == pytest.approx(before["curve_cut"], rel=0.001)
    assert before["curve_cut"] < after["line_cut"] < before["line_cut"]
    assert after["line_mistakes"] < before["line_mistakes"]


def test_tiny_benign_tumours_pull_the_cut_the_other_way():
    crowded = facts("linear_failure", part="draw", points=(*linear_failure.EIGHT, *[(1.0, 0.0, 0)] * 8))
    assert crowded["line_cut"] < facts("linear_failure", part="draw")["line_cut"]


def test_the_staged_refit_ends_on_the_least_squares_line_close_up():
    card, cases = DECK.cards["grow"], linear_failure.nine(90)
    oracle, end = LinearRegression().fit(cases.features, cases.labels), card.picture(card.end)
    assert end.facts["cut"] == pytest.approx((0.5 - oracle.intercept_) / oracle.coef_[0])
    assert (card.facts(card.scene)["mistakes"], end.facts["misses"]) == (0, 2)
    assert (end.facts["cut"] - card.facts(card.scene)["cut"]) / end.panels[0].x.span > 0.1


def test_every_line_with_a_small_total_misses_two_patients():
    card = DECK.cards["flatten"]
    scenes = [pictures.Story(outlier=90, tilt=tilt) for tilt in pictures.TILTS]
    assert {card.facts(scene)["misses"] for scene in scenes if card.reached(scene)} == {2}
    assert min(scenes, key=lambda scene: card.facts(scene)["total"]).tilt == 100


def test_the_outliers_gap_is_about_three():
    assert DECK.cards["gap"].facts(DECK.cards["gap"].scene)["predicted"] == pytest.approx(4, abs=0.02)


def test_the_hints_for_the_tilt_describe_the_gaps():
    cases, card = linear_failure.nine(90), DECK.cards["flatten"]
    best = (LinearRegression().fit(cases.features, cases.labels).predict(cases.features) - cases.labels) ** 2
    for scene in [pictures.Story(outlier=90, tilt=tilt) for tilt in pictures.TILTS]:
        line = next(mark for mark in card.picture(scene).panels[0].marks if mark.style.role == "answer")
        gaps = np.interp(cases.features[:, 0], line.x, line.y) - cases.labels
        if "have grown" in DECK.hints(card, scene)[0]:
            assert abs(gaps[8]) < 0.65 and (gaps[:8] ** 2).sum() > best[:8].sum()
        else:
            assert gaps[8] > 0


@pytest.mark.parametrize("part", ["outlier", "wrong", "draw"])
def test_explore_counts_and_rings_the_mistakes_that_scikit_learn_makes_on_random_scenes(part):
    for scene in random_scenes(linear_failure.LESSON, part, 20):
        cases = linear_failure.nine(scene.outlier, int(part == "outlier"))
        cases = drawn.as_cases(linear_failure.POINTS, scene.points) if part == "draw" else cases
        if cases.classes_present < 2:
            continue
        view, places = linear_failure.LESSON.view(scene), np.vstack([cases.features, [[0], [94]]])
        line = LinearRegression().fit(cases.features, cases.labels).predict(places)
        curve = regression_with(C=1, solver="newton-cholesky", tol=1e-10).fit(cases.features, cases.labels)
        heights = {"line": line, "curve": curve.predict_proba(places)[:, 1]}
        for (name, height), panel in zip(heights.items(), view.panels, strict=True):
            says = height.round(9) >= 0.5
            rings = next(mark for mark in panel.marks if mark.style.role == "mistake")
            wrong = says[:-2] != cases.labels
            assert int(view.readouts[f"Mistakes by the {name}"]) == wrong.sum()
            assert np.array_equal(rings.x, plane.ringed(cases, wrong).x)
            assert (view.facts[f"{name}_cut"] is None) == (says[-2] == says[-1])
