"""What this lesson's sentences claim. Their numbers are computed; these are the statements around the numbers."""

import numpy as np
import pytest
from sklearn.datasets import load_breast_cancer

from lib.datasets import bundled, simulated
from lib.lessons.threshold import views as threshold
from lib.model.fit import fit_standardised
from tests.lessons.scenes import facts, stops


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
    study = threshold.study(threshold.Threshold(rows="held"))
    others = bundled.penguins().only(~study.held)
    assert (len(study.cases), len(others)) == (65, 154)
    assert study.model.weights == pytest.approx(fit_standardised(others.features, others.labels, 1).weights)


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
        abs(threshold.study(threshold.START).model.weights)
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
