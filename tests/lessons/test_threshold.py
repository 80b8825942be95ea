"""What this lesson's sentences claim. Their numbers are computed; these are the statements around the numbers."""

import re
from dataclasses import replace
from random import Random

import numpy as np
import pytest
from sklearn.datasets import load_breast_cancer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import confusion_matrix, f1_score, recall_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from lib.datasets import bundled, simulated
from lib.lesson_kit import course
from lib.lessons.threshold import luck, pictures
from lib.lessons.threshold import views as threshold
from lib.lessons.threshold.cards import DECK
from lib.model.fit import fit_standardised
from lib.model.split import hold_out
from tests.lessons.scenes import facts, stops
from tools.scenes import random_scene


@pytest.mark.parametrize(
    ("cut", "mistakes", "accuracy"),
    [(0.1, "21", "90.4%"), (0.3, "3", "98.6%"), (0.5, "7", "96.8%"), (0.9, "17", "92.2%")],
)
def test_the_penguins_table(cut, mistakes, accuracy):
    view = threshold.LESSON.view(threshold.Threshold(threshold=cut))
    assert view.readouts == {"Mistakes": mistakes, "Accuracy": accuracy}
    assert "219 birds that the model was fitted on" in view.caption
    assert len(view.panels[0].marks[-1].x) == int(mistakes)


def test_a_miss_is_a_malignant_tumour_called_benign():
    assert (bundled.tumours().labels == 1 - load_breast_cancer().target).all()
    found = facts("threshold", data="cancer")
    assert found["misses"] + found["caught"] == (load_breast_cancer().target == 0).sum()
    assert facts("threshold", data="cancer", threshold=0.12)["accuracy"] < facts("threshold", data="cancer")["accuracy"]


def test_held_out_birds_are_not_fitted_on():
    evaluation = threshold.evaluation(threshold.Threshold(rows="held"))
    others = bundled.penguins().only(~evaluation.held)
    assert (len(evaluation.cases), len(others)) == (65, 154)
    assert evaluation.model.weights == pytest.approx(fit_standardised(others.features, others.labels, 1).weights)


@pytest.mark.parametrize(("miss", "alarm"), [(1, 1), (4, 1), (9, 1), (20, 1), (1, 4), (1, 20)])
def test_the_cost_rule_holds_on_fraud(miss, alarm):
    found = facts("threshold", part="rule", miss=miss, alarm=alarm)
    assert round(abs(found["cheapest"] - found["rule"]), 9) <= 0.06
    by_rule = facts("threshold", part="rule", miss=miss, alarm=alarm, threshold=found["rule"])
    assert by_rule["cost"] < 1.02 * found["lowest_cost"]


def test_but_not_on_the_penguins():
    assert {facts("threshold", part="costs", miss=miss)["cheapest"] for miss in range(1, 21)} == {0.29}
    assert facts("threshold", part="costs", alarm=5)["cheapest"] > 0.5
    assert facts("threshold", threshold=0.3)["misses"] == 0


def test_the_penalty_makes_the_penguin_model_underconfident():
    birds = bundled.penguins()
    assert (
        abs(threshold.evaluation(threshold.START).model.weights)
        < 0.6 * abs(fit_standardised(birds.features, birds.labels).weights)
    ).all()


def test_fraud_forecasts_hold_all_along_the_slider_and_fit_their_panel():
    for forecast in stops("threshold", "forecast"):
        found = facts("threshold", part="sure", forecast=forecast)
        assert abs(1 - found["wrong_share"] - forecast) < 3.5 * np.sqrt(forecast * (1 - forecast) / found["total"])
        assert found["total"] <= 40 * 12


def test_rare_fraud_has_few_false_alarms_but_low_precision():
    found = facts("threshold", data="fraud", threshold=0.02)
    assert found["false_alarms"] / len(simulated.payments()) < 0.1 and found["precision"] < 0.4


def test_gentoos_get_confident_wrong_answers():
    assert facts("threshold", part="stranger")["sure"] > 100


def test_six_birds_picked_at_random_usually_hold_no_mistake():
    assert facts("threshold")["accuracy"] ** 6 > 0.8


def oracle(cases, rows=slice(None)):
    model = make_pipeline(StandardScaler(), LogisticRegression(tol=1e-10)).fit(cases.features[rows], cases.labels[rows])
    return model.predict_proba(cases.features)[:, 1]


@pytest.mark.parametrize("cut", [0.1, 0.3, 0.63, 0.9])
def test_each_box_of_the_matrix_holds_the_birds_that_it_counts(cut):
    birds = bundled.penguins()
    predicted, view = oracle(birds) >= cut, pictures.boxes(pictures.Story(threshold=cut))
    boxes = [mark for mark in view.panels[0].marks if mark.style.kind == "points"]
    assert [len(box.x) for box in boxes] == confusion_matrix(birds.labels, predicted).ravel().tolist()
    assert all((box.x // 1 == place % 2).all() for place, box in enumerate(boxes))
    assert view.facts["F1"] == pytest.approx(f1_score(birds.labels, predicted))
    assert view.facts["specificity"] == pytest.approx(recall_score(birds.labels, predicted, pos_label=0))


def test_one_split_is_lucky_and_a_tuned_threshold_does_worse_on_average():
    birds, (fitted, held) = bundled.penguins(), luck.accuracies().T
    assert (
        held[0] == 1 > fitted[0] and 0.005 < fitted.mean() - held.mean() < 0.02 and 0.2 < (held > fitted).mean() < 0.35
    )
    for seed in range(5):
        out = hold_out(birds.labels, seed=seed)
        right = (oracle(birds, ~out) >= np.arange(1, 100)[:, None] / 100) == birds.labels
        tuned = right[right[:, ~out].sum(axis=1).argmax()]
        assert (fitted[seed], held[seed]) == pytest.approx((tuned[~out].mean(), tuned[out].mean()))


@pytest.mark.parametrize("cut", [0.1, 0.5, 0.9])
def test_the_cases_worth_a_second_look_are_nearest_the_threshold_in_use(cut):
    nearest = np.sort(abs(oracle(bundled.penguins()) - cut))[:6]
    shown = threshold.evaluation(threshold.START)
    assert abs(shown.forecasts.probability[threshold.closest(shown, cut)] - cut) == pytest.approx(nearest, abs=1e-5)


def test_a_dearer_miss_never_draws_a_lower_cost():
    card = DECK.cards["cheap"]
    before, after = (card.picture(scene).panels[0].marks[0].y for scene in (card.scene, card.end))
    assert (after >= before).all()


def test_each_verdict_holds_wherever_its_goal_is_met():
    def meeting(key):
        card = DECK.cards[key]
        scenes = [replace(card.scene, threshold=cut) for cut in stops("threshold", "threshold")]
        return [card.facts(scene) for scene in scenes if card.reached(scene)]

    assert {(found["false_alarms"], found["misses"]) for found in meeting("fewest")} == {(3, 0)}
    assert max(found["accuracy"] for found in meeting("screen")) < facts("threshold", data="cancer")["accuracy"]
    assert 0.4 < facts("threshold", part="rule")["cheapest"] < 0.6, "for another model, 0.5 makes the fewest mistakes"


def test_the_hidden_birds_results_wait_for_the_answer():
    card = DECK.cards["luck"]
    view = card.picture(card.scene)
    assert "%" not in " ".join([view.caption, *view.readouts.values()]) and view.panels[0].x.label != "Accuracy"


def test_a_bird_that_fools_the_model_is_far_from_every_real_one():
    birds, card = bundled.penguins(), DECK.cards["refuse"]
    model = make_pipeline(StandardScaler(), LogisticRegression(tol=1e-10)).fit(birds.features, birds.labels)
    scenes = [replace(card.scene, bird=tuple(place)) for place in np.random.RandomState(0).rand(200, 2)]
    bills = np.array([[card.facts(scene)[name] for name in ("length", "depth")] for scene in scenes])
    fooling = (model.predict_proba(bills)[:, 1] >= 0.9) & (bills[:, 0] < 40)
    assert fooling.any() and fooling.tolist() == [card.reached(scene) for scene in scenes]
    assert bills[fooling, 1].max() < birds.features[:, 1].min() - 1 and birds.features[birds.labels == 1, 0].min() > 40


@pytest.mark.parametrize(
    ("key", "right", "total", "rounded"), [("accuracy", 216, 219, ("99", "98.6", "98.63")), ("recall", 51, 68, ("75",))]
)
def test_a_rounded_percentage_passes_but_one_bird_more_or_fewer_does_not(key, right, total, rounded):
    step = course.step(f"threshold/{key}")
    assert all(step.judge(typed).right for typed in (*rounded, f"{right}/{total}"))
    for typed in (f"{right - 1}/{total}", f"{right + 1}/{total}", f"{100 * (right + 1) / total:.1f}"):
        assert not step.judge(typed).right
    assert not step.judge(f"{100 * (right - 1) / total:.1f}").right


@pytest.mark.parametrize("part", ["decide", "counts", "doubt"])
def test_explores_counts_and_rings_are_scikit_learns_on_random_scenes(part):
    random = Random(part)
    for scene in [random_scene(threshold.LESSON, part, random) for _ in range(12)]:
        if not (view := threshold.LESSON.view(scene)).panels:
            continue
        cases = scene.cases
        held = hold_out(cases.labels) if scene.rows == "held" else None
        fitted, judged = (slice(None),) * 2 if held is None else (~held, held)
        chances, labels = oracle(cases, fitted)[judged], cases.labels[judged]
        wrong, nearest = (chances >= scene.threshold) != labels, np.argsort(abs(chances - scene.threshold))[:6]
        alarms, misses = (wrong & (labels == 0)).sum(), (wrong & (labels == 1)).sum()
        if part == "doubt":
            assert f"hold {wrong[nearest].sum()} of the {wrong.sum():,} mistakes" in view.caption
        else:
            assert re.search(f"has {alarms:,} false alarms? and {misses:,} miss", view.caption)
        (rings,) = (mark for mark in view.panels[0].marks if mark.style.role == "mistake")
        assert len(rings.x) == wrong.sum() or "are drawn" in view.caption


def test_the_model_gives_some_chinstraps_too_low_a_chance():
    birds = bundled.penguins()
    model = make_pipeline(StandardScaler(), LogisticRegression()).fit(birds.features, birds.labels)
    chances = model.predict_proba(birds.features)[:, 1]
    between = (chances >= 0.3) & (chances < 0.5)
    assert birds.labels[between].mean() > 0.8 and chances[between].mean() < 0.5
