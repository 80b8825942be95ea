"""What this lesson's sentences claim. Their numbers are computed; these are the statements around the numbers."""

import pytest

from lib.lessons.calibration import views as calibration
from lib.lessons.calibration.forecasters import MODELS, forecaster
from lib.model.fit import fit_standardised
from lib.model.logistic import sigmoid
from lib.model.metrics import Forecasts
from tests.lessons.scenes import facts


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
