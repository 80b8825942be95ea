"""What this lesson's sentences claim. Their numbers are computed; these are the statements around the numbers."""

from dataclasses import replace
from random import Random

import numpy as np
import pytest
from sklearn.calibration import calibration_curve
from sklearn.metrics import brier_score_loss, log_loss
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from lib.datasets import bundled
from lib.figures import numbers
from lib.lesson_kit import course
from lib.lessons.calibration import penguins, pictures
from lib.lessons.calibration import views as calibration
from lib.lessons.calibration.cards import DECK
from lib.lessons.calibration.forecasters import MODELS, forecaster
from lib.lessons.calibration.penguins import HELD_OUT, TRAINING
from lib.model.calibration import reliability
from lib.model.fit import fit_standardised
from lib.model.logistic import sigmoid
from lib.model.metrics import Forecasts
from lib.model.repair import repaired
from tests.lessons.scenes import facts
from tests.oracle import regression_with
from tools.scenes import random_scene

CARDS, LESSON = DECK.cards, course.lesson("calibration")


def oracle(cases, c):
    return make_pipeline(StandardScaler(), regression_with(C=c, tol=1e-10)).fit(cases.features, cases.labels)


def stretch(scores, labels):
    """What the scores should be multiplied by: below 1 if overconfident, above 1 if underconfident."""
    return regression_with(C=1e9).fit(scores[:, None], labels).coef_[0, 0]


def dots(view):
    return np.array(sorted(place for name, *place in numbers.rows(view.panels[0]) if name == "Bin"))


def test_every_picture_of_the_bins_has_scikit_learns_dots():
    probability = oracle(TRAINING, 100).predict_proba(HELD_OUT.features)[:, 1]
    expected = np.column_stack(calibration_curve(HELD_OUT.labels, probability, n_bins=5, strategy="uniform")[::-1])
    assert len(TRAINING) + len(HELD_OUT) == 333 and bundled.penguin_sexes().labels.sum() == 168
    for key, rows in (("dot", [1]), ("build", range(4)), ("diagonal", range(5)), ("sure", range(5))):
        assert dots(CARDS[key].full_picture(CARDS[key].end)) == pytest.approx(expected[list(rows)], abs=1e-4)
    placed = CARDS["build"].facts(CARDS["build"].end)
    assert [placed["across"], placed["up"]] == pytest.approx(expected[-1], abs=0.005)
    assert np.sign(np.diff(abs(expected[:, 0] - expected[:, 1]))).tolist() == [-1, -1, 1, 1]  # truest in the middle
    brier = CARDS["brier"].facts(CARDS["brier"].end)["brier"]
    assert brier == pytest.approx(brier_score_loss(HELD_OUT.labels, probability), abs=1e-5)
    assert [expected[0, 1], 1 - expected[-1, 1]] == pytest.approx([0.2, 0.2], abs=0.03)  # one bird in five


def test_the_first_cards_have_the_numbers_that_their_hints_rely_on():
    claim, dot = (CARDS[key].facts(CARDS[key].end) for key in ("claim", "dot"))
    assert claim["expected"] == 0.9 * claim["total"] > claim["really"] and 4 * dot["count"] == 100
    gather = CARDS["gather"]
    assert [place for place in range(1, 6) if gather.reached(replace(gather.scene, opened=place))] == [3]


def test_the_cards_model_is_overconfident_because_it_has_so_few_birds():
    def usual(count):
        orders = [np.random.RandomState(seed).permutation(333) for seed in range(30)]
        splits = [map(bundled.penguin_sexes().only, np.split(order, [count])) for order in orders]
        return np.median([stretch(oracle(a, 100).decision_function(b.features), b.labels) for a, b in splits])

    assert stretch(penguins.SCORES, HELD_OUT.labels) < 0.5
    assert usual(penguins.TRAINED_ON) < 0.9 < usual(200) < 1.15


def test_the_temperatures_that_meet_a_goal_are_one_stretch_on_the_right_side_of_1():
    for key, side in (("straighten", 1), ("bolder", -1)):
        card = CARDS[key]
        met = np.flatnonzero([card.reached(replace(card.scene, temperature=at)) for at in pictures.TEMPERATURES])
        assert set(np.diff(met)) == {1} and set(np.sign(np.take(pictures.TEMPERATURES, met) - 1)) == {side}


def test_too_high_a_temperature_is_underconfident_and_too_low_a_one_claims_certainty():
    timid = CARDS["timid"]
    assert timid.facts(timid.end)["slope"] > 2 and stretch(penguins.SCORES / timid.end.temperature, HELD_OUT.labels) > 2
    assert np.median(abs(CARDS["cold"].end.probability - 0.5)) > 0.49


def test_only_the_staircase_claims_certainty_and_only_on_few_cases():
    many, few = (CARDS["stairs"].facts(scene) for scene in (CARDS["stairs"].scene, CARDS["stairs"].end))
    assert few["isotonic"] == 1 > max(few["platt"], many["platt"], many["isotonic"])


def test_the_penguins_defy_the_cost_rule_because_their_model_is_underconfident():
    birds = bundled.penguins()
    model = oracle(birds, 1)
    probability = model.predict_proba(birds.features)[:, 1]
    between, shown = (probability >= 0.1) & (probability < 0.3), CARDS["rule"].facts(CARDS["rule"].end)
    assert shown["total"] == between.sum() and shown["really"] == birds.labels[between].sum() == 0
    assert stretch(model.decision_function(birds.features), birds.labels) > 1.5


def test_bins_that_crowd_against_0_and_1_have_readable_and_distinct_headings():
    table = LESSON.view(replace(LESSON.default, part="bins", bins=20, binning="count", temperature=0.2)).table
    assert len(set(table.header)) == len(table.header)
    assert table.rows[0][2] == "under 0.1%" and table.rows[0][-1] == "over 99.9%"
    assert sum(map(int, table.rows[2][1:])) == 2000


@pytest.mark.parametrize("name", MODELS)
def test_a_staircases_figures_are_those_of_its_exact_steps(name):
    model = forecaster(name)
    steps = repaired("isotonic", model.repair_scores, model.repair_labels, model.scores)
    shown = facts("calibration", part="repair", model=name, repair="isotonic", bins=20)
    assert shown["error"] == reliability(steps, model.labels, 20).error
    assert (shown["loss"] == np.inf) == (steps == 1 - model.labels).any() and log_loss(model.labels, steps) < np.inf


def test_scikit_learn_settles_a_tie_the_other_way():
    probability, labels = np.array([0.25, 0.5, 0.75]), np.array([0, 1, 1])
    assert calibration_curve(labels, probability, n_bins=2, strategy="uniform")[0].tolist() == [0.5, 1]
    assert reliability(probability, labels, 2).counts.tolist() == [1, 2]


@pytest.mark.parametrize("model", MODELS)
def test_temperature_leaves_accuracy_and_auc_alone(model):
    sweep = [facts("calibration", part="models", model=model, temperature=temperature) for temperature in (0.2, 1, 5)]
    assert len({(each["accuracy"], round(each["auc"], 9)) for each in sweep}) == 1


def test_each_model_has_the_fault_that_it_is_named_for():
    def slope(name):  # 1 for a calibrated model
        return fit_standardised(forecaster(name).scores[:, None], forecaster(name).labels).weights[0]

    assert slope("overfitted") < 0.5 and slope("timid") > 2
    assert all(facts("calibration", part="models", model=name)["error"] < 0.02 for name in ("good", "real"))
    assert facts("calibration", part="models", model="real")["auc"] < 0.7
    shifted = forecaster("shifted")
    assert (sigmoid(shifted.scores) > shifted.truth).all()
    assert Forecasts(forecaster("timid").scores, forecaster("timid").labels).auc > 0.87


def test_ninety_percent_is_not_nine_in_ten_until_it_is_cooled():
    assert facts("calibration")["ninety"] < 0.8
    assert facts("calibration", temperature=2.5)["ninety"] == pytest.approx(0.9, abs=0.04)


def test_only_a_repair_with_a_bias_mends_a_changed_base_rate():
    errors = {
        name: facts("calibration", part="repair", model="shifted", repair=name)["error"] for name in calibration.REPAIRS
    }
    assert errors["temperature"] > 0.15 and max(errors["platt"], errors["isotonic"]) < 0.03


@pytest.mark.parametrize("model", ["overfitted", "timid"])
def test_a_temperature_mends_confidence(model):
    assert facts("calibration", part="repair", model=model, repair="temperature")["error"] < 0.04


def test_a_perfect_model_looks_crooked_on_few_cases():
    assert facts("calibration", part="few")["error"] > 0.1
    assert all(
        facts("calibration", part="few", size=size)["error"] >= 0.02 for size in calibration.SAMPLE_SIZES if size < 1400
    )


@pytest.mark.parametrize(
    ("across", "up", "slip"),
    [(0.95, 0.78, ""), (0.95, 0.95, "promised"), (0.78, 0.95, "swapped"), (0.88, 0.78, "aside")],
)
def test_each_likely_place_for_the_last_dot_has_its_reply(across, up, slip):
    place = float(pictures.SAID.share(across)), float(pictures.HAPPENED.share(up))
    verdict = course.step("calibration/build").judge(CARDS["build"].settings(pictures.Story(dot=place)))
    assert (verdict.right, verdict.slip) == (not slip, slip)


def test_a_count_keeps_its_space_in_the_split_of_a_vote():
    assert course.step("calibration/claim").in_words("18") == "18 birds"


@pytest.mark.parametrize("part", ["check", "models", "few"])
def test_explores_error_is_the_percentage_that_its_dots_show_on_random_scenes(part):
    random = Random(part)
    for scene in [random_scene(LESSON, part, random) for _ in range(15)]:
        view, model = LESSON.view(scene), forecaster(scene.model)
        chances, labels = sigmoid(model.scores / scene.temperature), model.labels
        chances, labels = calibration.perfect_forecasts(scene) if part == "few" else (chances, labels)
        really, said = calibration_curve(labels, chances, n_bins=int(scene.bins), strategy="uniform")
        counts = np.histogram(chances, int(scene.bins), (0, 1))[0]
        assert dots(view) == pytest.approx(np.column_stack([said, really]))
        assert view.readouts["Calibration error"] == f"{np.average(abs(said - really), weights=counts[counts > 0]):.1%}"
        ninety = labels[abs(chances - 0.9) < 0.05]
        if part != "few":
            assert (f"{ninety.sum():,} of those were class 1" if len(ninety) else "none got") in view.caption
