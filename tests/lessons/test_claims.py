"""What the lessons' sentences claim. Their numbers are computed; these are the statements around the numbers."""

from dataclasses import replace

import numpy as np
import pytest
from sklearn.datasets import load_breast_cancer

from lib.datasets import bundled, simulated
from lib.figures.run import LAST_STEP, STOPS
from lib.lesson_kit import course
from lib.lesson_kit.challenges import Predict
from lib.lesson_kit.scene import controls_of
from lib.lessons.boundary import views as boundary
from lib.lessons.calibration import views as calibration
from lib.lessons.calibration.forecasters import MODELS, forecaster
from lib.lessons.linear_failure import views as linear_failure
from lib.lessons.polynomial import views as polynomial
from lib.lessons.threshold import views as threshold
from lib.lessons.training import views as training
from lib.model.fit import fit_standardised, least_squares, separable
from lib.model.logistic import sigmoid
from lib.model.metrics import Forecasts


def facts(slug, **settings):
    lesson = course.lesson(slug)
    return lesson.facts(replace(lesson.default, **settings))


def stops(slug, key):
    return controls_of(course.lesson(slug).default)[key].stops


# The answers are computed, but each "why" is written for one of them.
EXPLAINED = {
    "linear_failure": {"grow": "up", "curve": "same", "charge": "outlier", "pull": "every", "drop": "down"},
    "sigmoid": {"bias": "left", "negative": "flips", "flat": "down", "sure": "double"},
    "boundary": {"bias": "away", "threshold": "away", "rearrange": "right", "triple": "stays", "stray": "up"},
    "threshold": {
        "raise": "up",
        "lower": "down",
        "area": "same",
        "stuck": "third",
        "check": "same",
        "cheap": "low",
        "hundred": "three",
    },
    "training": {"early": "turns", "late": "narrows", "stride": "down", "apart": "unbounded"},
    "polynomial": {"grow": "up", "sign": "hyperbola", "straight": "straight", "most": "up"},
    "softmax": {"rival": "down", "heat": "flatter", "add": "same", "squeezed": "no"},
    "calibration": {"accuracy": "same", "cold": "up", "brier": "same", "rarer": "no"},
}


@pytest.mark.parametrize("slug", EXPLAINED)
def test_each_computed_answer_is_the_one_that_is_explained(slug):
    lesson = course.lesson(slug)
    predictions = [challenge for challenge in lesson.challenges if isinstance(challenge, Predict)]
    assert {challenge.key: lesson.right_option(challenge) for challenge in predictions} == EXPLAINED[slug]


class TestLinearFailure:
    def test_the_line_fails_well_inside_the_range_and_the_curve_never_moves(self):
        sweep = [facts("linear_failure", outlier=size) for size in stops("linear_failure", "outlier")]
        misses = [each["line_misses"] for each in sweep]
        assert sweep[0]["line_mistakes"] == 0 and 13 < sweep[0]["first_cut"] < 16
        assert misses == sorted(misses) and misses[-1] == 2 and 0.3 < misses.index(2) / len(misses) < 0.75
        assert {each["curve_mistakes"] for each in sweep} == {0}
        assert np.ptp([each["curve_cut"] for each in sweep]) < 0.01

    def test_the_refit_hides_the_cause(self):
        cases = linear_failure.nine(90)
        errors = abs(least_squares(cases.features, cases.labels).score(cases.features) - cases.labels)
        assert errors.argmin() == 8

    def test_standardising_first_would_flatten_the_curve_and_can_move_its_cut(self):
        cases = linear_failure.nine(90)
        assert abs(fit_standardised(cases.features, cases.labels, 1).probability(cases.features[:8]) - 0.5).max() < 0.2
        other = fit_standardised(np.array([*range(1, 9), 100.0])[:, None], cases.labels, 1)
        assert -other.bias / other.weights[0] == pytest.approx(1.7, abs=0.05)

    @pytest.mark.parametrize("measurement", linear_failure.MEASUREMENTS)
    def test_leaving_out_the_largest_real_tumours_helps_only_the_line(self, measurement):
        before, after = (
            facts("linear_failure", part="real", measurement=measurement, removed=count) for count in (0, 60)
        )
        assert linear_failure.by_size(measurement)[0].labels[-60:].all()
        assert after["curve_cut"] == pytest.approx(before["curve_cut"], rel=0.001)
        assert before["curve_cut"] < after["line_cut"] < before["line_cut"]
        assert after["line_mistakes"] < before["line_mistakes"]

    def test_tiny_benign_tumours_pull_the_cut_the_other_way(self):
        crowded = facts("linear_failure", part="draw", points=(*linear_failure.EIGHT, *[(1.0, 0.0, 0)] * 8))
        assert crowded["line_cut"] < facts("linear_failure", part="draw")["line_cut"]


class TestSigmoid:
    @pytest.mark.parametrize(("w", "b", "x"), [(1, 0, 1), (-2.5, 4, -3), (0.3, -6, 4)])
    def test_the_midpoint_and_the_odds_ratio(self, w, b, x):
        assert facts("sigmoid", w=w, b=b, x=-b / w)["p"] == pytest.approx(0.5)
        assert facts("sigmoid", part="odds", w=w, b=b, x=x)["factor"] == pytest.approx(np.exp(w))

    def test_too_flat_and_too_steep_both_lose(self):
        best = facts("sigmoid", part="fit")
        assert 3.5 < -best["best_b"] / best["best_w"] < 4.5
        for factor in (0.5, 1.4):
            assert (
                facts("sigmoid", part="fit", w=factor * best["best_w"], b=factor * best["best_b"])["loss"]
                > best["lowest"]
            )


class TestBoundary:
    def test_presets(self):
        equations = [boundary.LESSON.facts(preset(boundary.START))["equation"] for preset in boundary.PRESETS.values()]
        assert equations[:2] == ["x₁ + x₂ − 3 = 0", "2x₁ − 6 = 0"]
        assert boundary.LESSON.facts(boundary.best_fit(boundary.START))["loss"] == pytest.approx(
            facts("boundary", part="draw")["loss"], abs=5e-4
        )

    def test_no_weights_no_line(self):
        view = boundary.LESSON.view(boundary.Boundary(w1=0, w2=0, b=0))
        assert "no line" in view.caption and "p = 0.500" in view.caption and view.readouts["Boundary"] == "none"

    def test_scaling_changes_no_call_and_the_threshold_does_not_turn_the_line(self):
        scaled = [facts("boundary", part="scale", scale=scale) for scale in stops("boundary", "scale")]
        assert len({(each["correct"], round(each["distance"], 9)) for each in scaled}) == 1
        assert facts("boundary", threshold=0.8)["slope"] == -1
        assert facts("boundary", threshold=0.8)["intercept"] == pytest.approx(3 + 1.386294)

    def test_the_classes_overlap_and_differ_most_from_left_to_right(self):
        best = facts("boundary", part="draw")
        assert not separable(boundary.CASES.features, boundary.CASES.labels)
        assert 1.5 < best["w1"] / best["w2"] < 2.5
        assert boundary.LESSON.facts(boundary.WITH_A_STRAY)["w1"] < best["w1"]

    def test_separated_points_say_that_no_best_weights_exist(self):
        scene = boundary.Boundary(part="draw", points=((1, 1, 0), (2, 1, 0), (3, 1, 1), (4, 1, 1)))
        assert "no finite best weights" in boundary.LESSON.view(scene).caption

    def test_the_slope_formula_is_not_shown_before_its_challenge(self):
        shown = [boundary.LESSON.text(name) for name in ("part line", "explanation line", "mathematics", "mistake")]
        assert not any("w_1/w_2" in text or r"\frac{w_1}" in text for text in shown)


class TestThreshold:
    @pytest.mark.parametrize(
        ("cut", "mistakes", "accuracy"),
        [(0.1, "21", "90.4%"), (0.3, "3", "98.6%"), (0.5, "7", "96.8%"), (0.9, "17", "92.2%")],
    )
    def test_the_penguins_table(self, cut, mistakes, accuracy):
        view = threshold.LESSON.view(threshold.Threshold(threshold=cut))
        assert view.readouts == {"Mistakes": mistakes, "Accuracy": accuracy}
        assert "219 birds that the model was fitted on" in view.caption
        assert len(view.panels[0].marks[-1].x) == int(mistakes)

    def test_a_miss_is_a_malignant_tumour_called_benign(self):
        assert (bundled.tumours().labels == 1 - load_breast_cancer().target).all()
        table = threshold.LESSON.view(threshold.CANCER).table
        assert (table.rows[1][0], table.header[1]) == ("Really Malignant", "Called Benign") and "misses" in table.rows[
            1
        ][1]
        assert (
            facts("threshold", data="cancer", threshold=0.12)["accuracy"]
            < facts("threshold", data="cancer")["accuracy"]
        )

    def test_held_out_birds_are_not_fitted_on(self):
        study = threshold.study(threshold.Threshold(rows="held"))
        others = bundled.penguins().only(~study.held)
        assert (len(study.cases), len(others)) == (65, 154)
        assert study.model.weights == pytest.approx(fit_standardised(others.features, others.labels, 1).weights)

    @pytest.mark.parametrize(("miss", "alarm"), [(1, 1), (4, 1), (9, 1), (20, 1), (1, 4), (1, 20)])
    def test_the_cost_rule_holds_on_fraud(self, miss, alarm):
        found = facts("threshold", part="rule", miss=miss, alarm=alarm)
        assert round(abs(found["cheapest"] - found["rule"]), 9) <= 0.06
        by_rule = facts("threshold", part="rule", miss=miss, alarm=alarm, threshold=found["rule"])
        assert by_rule["cost"] < 1.02 * found["lowest_cost"]

    def test_but_not_on_the_penguins(self):
        assert {facts("threshold", part="costs", miss=miss)["cheapest"] for miss in range(1, 21)} == {0.29}
        assert facts("threshold", part="costs", alarm=5)["cheapest"] > 0.5
        assert facts("threshold", threshold=0.3)["misses"] == 0

    def test_the_penalty_makes_the_penguin_model_underconfident(self):
        birds = bundled.penguins()
        assert (
            abs(threshold.study(threshold.START).model.weights)
            < 0.6 * abs(fit_standardised(birds.features, birds.labels).weights)
        ).all()

    def test_fraud_forecasts_hold_all_along_the_slider_and_fit_their_panel(self):
        for forecast in stops("threshold", "forecast"):
            found = facts("threshold", part="sure", forecast=forecast)
            assert abs(1 - found["wrong_share"] - forecast) < 3.5 * np.sqrt(forecast * (1 - forecast) / found["total"])
            assert found["total"] <= 40 * 12

    def test_rare_fraud_has_few_false_alarms_but_low_precision(self):
        found = facts("threshold", data="fraud", threshold=0.02)
        assert found["false_alarms"] / len(simulated.payments()) < 0.1 and found["precision"] < 0.4

    def test_gentoos_get_confident_wrong_answers(self):
        assert facts("threshold", part="stranger")["sure"] > 100

    def test_six_birds_picked_at_random_usually_hold_no_mistake(self):
        assert facts("threshold")["accuracy"] ** 6 > 0.8


class TestTraining:
    def test_the_default_run_turns_and_then_grows(self):
        run = training.run_of(training.START)
        turned = run.turned_by
        assert abs(run.angle[1] - run.angle[turned]) > 35 and np.ptp(run.angle[turned:]) <= 5
        assert run.length[-1] > 2 * run.length[turned] and (np.diff(run.length) > 0).all()
        assert (np.diff(run.loss(list(STOPS))) < 0).all() and not run.separable
        assert sum(step <= turned for step in STOPS) > len(STOPS) / 2
        calls = [run.model(step).score(run.cases.features) >= 0 for step in (turned, LAST_STEP)]
        assert (calls[0] != calls[1]).sum() <= 2
        first, early, last = run.loss([0, LAST_STEP // 100, LAST_STEP])
        assert first - early > (first - last) / 2

    def test_the_first_step_points_from_centre_to_centre(self):
        run = training.run_of(training.START)
        features, labels = run.cases.features, run.cases.labels
        across, up = features[labels == 1].mean(axis=0) - features[labels == 0].mean(axis=0)
        assert run.angle[1] == pytest.approx(np.degrees(np.arctan2(up, across)))

    def test_each_experiment_ends_as_described(self):
        ends = {label: training.LESSON.facts(scene) for label, scene in training.EXPERIMENTS.items()}
        assert [end["outcome"] for end in ends.values()] == [
            "slow",
            "unbounded",
            "settled",
            "settled",
            "unstable",
            "unstable",
            "slow",
        ]
        assert ends["Large random start"]["angle"] == pytest.approx(facts("training", step=LAST_STEP)["angle"], abs=1)
        assert training.LESSON.facts(replace(training.EXPERIMENTS["Large random start"], until=0))["loss"] > 2

    def test_one_stray_point_settles_the_weights(self):
        assert facts("training", part="draw", points=(*training.DRAWN.points, (2.5, -1.0, 0)))["outcome"] == "settled"

    def test_no_setting_overflows(self):
        options = {key: list(controls_of(training.START)[key].options) for key in ("data", "rate", "penalty")}
        for data in options["data"]:
            for penalty in (options["penalty"][0], options["penalty"][-1]):
                scene = replace(training.TRIAL, data=data, penalty=penalty, rate=options["rate"][-1], start="random")
                assert np.isfinite(training.run_of(scene).path).all()


class TestPolynomial:
    def test_the_unit_circle_has_class_0_inside(self):
        view = polynomial.LESSON.view(polynomial.START)
        circle = next(mark for mark in view.panels[0].marks if mark.style.name == "Boundary")
        assert np.hypot(circle.x, circle.y) == pytest.approx(1, abs=0.002)
        assert "class 1 outside" in view.caption and view.facts["correct"] == view.facts["total"]

    def test_a_touching_line_and_a_single_point_are_drawn(self):
        touching = polynomial.LESSON.view(replace(polynomial.SHAPES, w2=0, w3=-2, b=1)).panels[0].marks
        assert next(mark for mark in touching if mark.style.name == "Boundary").x == pytest.approx([1, 1])
        lone = polynomial.LESSON.view(replace(polynomial.SHAPES, w3=-2, b=1)).panels[0].marks
        assert any(
            mark.style.kind == "points" and np.allclose([mark.x, mark.y], [[1], [0]]) for mark in lone if len(mark.x)
        )

    def test_the_boundary_is_straight_only_once_lifted(self):
        assert [facts("polynomial", part="lift", morph=morph)["straight"] for morph in (0, 0.5, 1)] == [
            False,
            False,
            True,
        ]

    def test_the_default_goes_from_underfit_through_right_to_overfit(self):
        sweep = [facts("polynomial", part="fit", degree=degree) for degree in polynomial.DEGREES]
        assert [each["verdict"] for each in sweep] == ["underfitting", "about right", *["overfitting"] * 8]
        assert (np.diff([each["training"] for each in sweep]) < 0).all()
        assert sweep[-1]["held"] > 5 * sweep[1]["held"]

    def test_the_penalty_tames_it_and_too_much_underfits(self):
        wild, tamed, crushed = (
            polynomial.LESSON.facts(polynomial.LESSON.examples[name]) for name in ("wild", "tamed", "crushed")
        )
        assert tamed["held"] < facts("polynomial", part="fit", degree=2)["held"] + 0.05 < crushed["held"] < wild["held"]
        assert tamed["largest"] < wild["largest"] / 10

    def test_degree_2_cannot_separate_the_moons(self):
        assert facts("polynomial", part="draw", degree=2)["mistakes"] > 0


class TestSoftmax:
    def test_temperature_never_changes_the_winner(self):
        sweep = [facts("softmax", temperature=temperature) for temperature in stops("softmax", "temperature")]
        assert {each["winner"] for each in sweep} == {"Adelie"} and (np.diff([each["top"] for each in sweep]) < 0).all()

    def test_a_species_without_a_region_is_named(self):
        lesson = course.lesson("softmax")
        view = lesson.view(replace(lesson.default, part="species", x="bill_depth_mm", y="body_mass_g"))
        assert "Chinstrap has no region" in view.caption and [row[2] for row in view.table.rows] == ["0"] * 3

    def test_the_separate_sigmoids_can_sum_to_much_more_or_less_than_1(self):
        sums = [
            facts("softmax", part="rest", probe=(across, up))["sum"]
            for across in np.linspace(0, 1, 9)
            for up in np.linspace(0, 1, 9)
        ]
        assert min(sums) < 0.8 and max(sums) > 1.5


class TestCalibration:
    @pytest.mark.parametrize("model", MODELS)
    def test_temperature_leaves_accuracy_and_auc_alone(self, model):
        sweep = [
            facts("calibration", part="models", model=model, temperature=temperature) for temperature in (0.2, 1, 5)
        ]
        assert len({(each["accuracy"], round(each["auc"], 9)) for each in sweep}) == 1

    def test_each_model_has_the_fault_that_it_is_named_for(self):
        def slope(name):  # 1 for a calibrated model
            return fit_standardised(forecaster(name).scores[:, None], forecaster(name).labels).weights[0]

        assert slope("overfitted") < 0.5 and slope("timid") > 2
        assert all(facts("calibration", part="models", model=name)["error"] < 0.02 for name in ("good", "real"))
        assert facts("calibration", part="models", model="real")["auc"] < 0.7
        shifted = forecaster("shifted")
        assert (sigmoid(shifted.scores) > shifted.truth).all()
        assert Forecasts(forecaster("timid").scores, forecaster("timid").labels).auc > 0.87

    def test_ninety_percent_is_not_nine_in_ten_until_it_is_cooled(self):
        assert facts("calibration")["ninety"] < 0.8
        assert facts("calibration", temperature=2.5)["ninety"] == pytest.approx(0.9, abs=0.04)

    def test_only_a_repair_with_a_bias_mends_a_changed_base_rate(self):
        errors = {
            name: facts("calibration", part="repair", model="shifted", repair=name)["error"]
            for name in calibration.REPAIRS
        }
        assert errors["temperature"] > 0.15 and max(errors["platt"], errors["isotonic"]) < 0.03

    @pytest.mark.parametrize("model", ["overfitted", "timid"])
    def test_a_temperature_mends_confidence(self, model):
        assert facts("calibration", part="repair", model=model, repair="temperature")["error"] < 0.04

    def test_a_perfect_model_looks_crooked_on_few_cases(self):
        assert facts("calibration", part="few")["error"] > 0.1
        assert all(
            facts("calibration", part="few", size=size)["error"] >= 0.02
            for size in calibration.SAMPLE_SIZES
            if size < 1400
        )
