"""What this lesson's sentences claim. Their numbers are computed; these are the statements around the numbers."""

from dataclasses import replace

import numpy as np
import pytest

from lib.figures.run import LAST_STEP, STOPS
from lib.lesson_kit.scene import controls_of
from lib.lessons.training import views as training
from tests.lessons.scenes import facts


def test_the_default_run_turns_and_then_grows():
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


def test_the_first_step_points_from_centre_to_centre():
    run = training.run_of(training.START)
    features, labels = run.cases.features, run.cases.labels
    across, up = features[labels == 1].mean(axis=0) - features[labels == 0].mean(axis=0)
    assert run.angle[1] == pytest.approx(np.degrees(np.arctan2(up, across)))


def test_each_experiment_ends_as_described():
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


def test_one_stray_point_settles_the_weights():
    assert facts("training", part="draw", points=(*training.DRAWN.points, (2.5, -1.0, 0)))["outcome"] == "settled"


def test_no_setting_overflows():
    options = {key: list(controls_of(training.START)[key].options) for key in ("data", "rate", "penalty")}
    for data in options["data"]:
        for penalty in (options["penalty"][0], options["penalty"][-1]):
            scene = replace(training.TRIAL, data=data, penalty=penalty, rate=options["rate"][-1], start="random")
            assert np.isfinite(training.run_of(scene).path).all()
