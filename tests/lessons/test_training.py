"""What this lesson's sentences claim. Their numbers are computed; these are the statements around the numbers."""

from dataclasses import replace
from random import Random

import numpy as np
import pytest
from scipy.optimize import linprog
from scipy.special import expit
from sklearn.metrics import log_loss
from sklearn.preprocessing import scale

from lib.figures import plane
from lib.figures.run import LAST_STEP, STOPS
from lib.lesson_kit.scene import controls_of
from lib.lessons.training import pictures, valley
from lib.lessons.training import views as training
from lib.lessons.training.cards import DECK
from lib.lessons.training.pictures import Story
from lib.model.descent import descend
from tests.lessons.scenes import facts, right_number
from tests.oracle import regression_with
from tools.scenes import random_scene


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


def on_card(key, **settings):
    card = DECK.cards[key]
    return card.facts(replace(card.scene, **settings))


def test_the_computers_loss_is_scikit_learns_and_no_line_by_hand_beats_it():
    birds = pictures.BIRDS
    oracle = regression_with(C=np.inf, solver="newton-cholesky", tol=1e-10).fit(birds.features, birds.labels)
    best = log_loss(birds.labels, oracle.predict_proba(birds.features))
    assert on_card("race")["best"] == pytest.approx(best)
    for line in np.random.RandomState(0).rand(40, 4):
        assert best <= on_card("race", line=tuple(line))["loss"] < 0.7
    one, swapped = ((0.33, 0.14, 0.6, 0.84), (0.6, 0.84, 0.33, 0.14))
    assert on_card("race", line=one)["loss"] == pytest.approx(on_card("race", line=swapped)["loss"])
    assert on_card("race", line=one)["loss"] == pytest.approx(best, abs=0.002)


def test_the_valley_is_a_real_log_loss_with_its_slope_and_its_bottom():
    def oracle(weight):
        return log_loss(valley.BIRDS.labels, expit(weight * valley.FLIPPERS))

    for weight in (0, 0.5, 2.7):
        assert valley.loss(np.array([weight])) == pytest.approx(oracle(weight))
        assert valley.slope(weight) == pytest.approx((oracle(weight + 1e-5) - oracle(weight - 1e-5)) / 2e-5)
    assert valley.slope(valley.BEST) == pytest.approx(0, abs=1e-8)
    assert right_number(DECK.cards["formula"]) == pytest.approx(2.7 - 5 * 0.1, abs=0.01)


def test_the_steps_shorten_and_settle_unless_the_rate_is_too_large():
    path = valley.path(DECK.cards["stride"].end)
    assert (np.diff(path, 2) < 0).all() and path[-1] == pytest.approx(valley.BEST, abs=0.03)
    assert (np.diff(valley.path(DECK.cards["overshoot"].end) > valley.BEST) != 0).all()
    for rate in valley.RATES:
        weights = valley.path(replace(DECK.cards["overshoot"].scene, rate=rate))
        assert weights.max() < valley.WEIGHT.high and valley.loss(weights).max() < valley.LOSS.high


def test_two_steps_win_exactly_when_they_show_the_lowest_loss():
    card = DECK.cards["quick"]
    scenes = [replace(card.scene, rate=rate) for rate in valley.RATES]
    shown = [card.picture(scene).readouts["log loss"] for scene in scenes]
    assert [card.reached(scene) for scene in scenes] == [loss == min(shown) for loss in shown]


def test_on_the_penguins_the_line_turns_and_then_sharpens():
    first, middle, last = (on_card("early", step=step) for step in (1, 200, LAST_STEP))
    assert abs(first["angle"]) < 3 and abs(last["angle"] - middle["angle"]) < abs(middle["angle"] - first["angle"]) / 4
    assert last["band"] < middle["band"] / 2
    goal = [step for step in STOPS if DECK.cards["low"].reached(Story(played=step))]
    assert len(goal) >= 8 and all(abs(on_card("low", played=step)["loss"] / np.log(2) - 0.5) < 0.11 for step in goal)
    assert (np.diff(pictures.run_on(pictures.BIRDS).loss(list(range(100))), 2) > 0).all()


def test_the_first_mistakes_are_adelies_above_chinstraps_and_the_top_then_leans_right():
    card = DECK.cards["early"]
    (before,), (after,) = (card.picture(scene).panels for scene in (card.scene, card.end))
    adelies, chinstraps = (mark for mark in before.marks if mark.style.role == "case" and not mark.style.name)
    (line,) = (mark for mark in after.marks if mark.style.role == "answer")
    assert adelies.y.min() > chinstraps.y.max() and line.x[line.y.argmax()] > line.x[line.y.argmin()] + 5


def test_the_path_turns_in_one_early_stretch_and_ends_along_the_floor():
    met = np.flatnonzero([DECK.cards["long"].reached(Story(played=step)) for step in STOPS])
    assert set(np.diff(met)) == {1} and 1 < STOPS[met[0]] < STOPS[met[-1]] < 30


def test_separable_birds_run_away_and_a_penalty_settles_them_where_scikit_learn_does():
    assert on_card("apart")["mistakes"] == 0 and (np.diff(pictures.run_on(pictures.FEW).length) > 0).all()
    stops = controls_of(Story())["penalty"].stops
    taming = [penalty for penalty in stops if DECK.cards["tame"].reached(Story(step=LAST_STEP, penalty=penalty))]
    assert len(taming) == 2
    for penalty in taming:
        oracle = regression_with(C=1 / (penalty * len(pictures.FEW)), tol=1e-10)
        oracle.fit(scale(pictures.FEW.features), pictures.FEW.labels)
        found = on_card("tame", penalty=penalty)
        assert found["mistakes"] == 0 and found["outcome"] == "settled"
        assert found["length"] == pytest.approx(np.hypot(*oracle.coef_[0]), rel=1e-3)


def test_the_run_in_millimetres_says_that_it_is_chaotic_and_jumps_whatever_the_rounding():
    said = {label for label, scene in training.EXPERIMENTS.items() if "chaotic" in training.LESSON.view(scene).caption}
    assert said == {"Penguins in mm"}
    birds = pictures.BIRDS
    paths = [descend(birds.features, birds.labels, np.full(3, nudge), 0.5, 60) for nudge in (0, 1e-15, -1e-14, 1e-13)]
    for path in paths:
        scores = path[:, :2] @ birds.features.T + path[:, 2:]
        losses = np.logaddexp(0, scores * (1 - 2 * birds.labels)).mean(axis=1)
        assert (np.diff(losses) > 10).sum() > 10
    assert np.ptp(paths, axis=0).max() > 0.1


def test_no_goal_is_met_just_by_letting_a_run_play_to_its_end():
    playable = [card for card in DECK.cards.values() if "played" in card.controls]
    assert playable and not any(card.reached(replace(card.scene, played=LAST_STEP)) for card in playable)


def test_the_slider_takes_single_steps_up_to_60_as_the_text_says():
    assert STOPS[:62] == (*range(61), 62)


def test_both_classes_on_one_spot_of_a_separating_line_have_no_best_weights():
    points = ((-2, 0, 0), (2, 0, 1), (0, 0, 0), (0, 0, 1))
    assert facts("training", part="draw", points=points)["outcome"] == "touching"


def test_a_line_that_has_not_found_a_narrow_gap_is_not_in_place():
    scene = replace(training.DRAWN, points=((-2, 0, 0), (0, 0.05, 1), (2, 0, 0)))
    assert "has not found it yet" in training.LESSON.view(scene).caption


def nearly_in_a_row(random):
    slope, across = random.uniform(-0.6, 0.6), sorted(random.uniform(-4, 4) for _ in range(random.choice([3, 3, 4, 5])))
    points = [(x, slope * x + random.uniform(-0.15, 0.15), place % 2) for place, x in enumerate(across)]
    return replace(training.DRAWN, points=tuple((round(x, 2), round(y, 2), label) for x, y, label in points))


@pytest.mark.parametrize("kind", ["watch", "experiments", "draw", "row"])
def test_each_verdict_is_true_of_its_picture_on_random_scenes(kind):
    random = Random(kind)
    for _ in range(30):
        scene = nearly_in_a_row(random) if kind == "row" else random_scene(training.LESSON, kind, random)
        scene = replace(scene, until=random.choice([scene.until, LAST_STEP]))
        if not (view := training.LESSON.view(scene)).facts:
            continue
        (features, labels), penalty = (scene.cases.features, scene.cases.labels), float(scene.penalty)
        panel, said = view.panels[0], view.caption
        (line,) = (mark for mark in panel.marks if mark.style.name.startswith("Boundary"))
        (rings,) = (mark for mark in panel.marks if mark.style.role == "mistake")
        signed = np.column_stack([features, np.ones(len(labels))]) * (2 * labels - 1)[:, None]
        separable = linprog(np.zeros(3), -signed, -np.ones(len(labels)), bounds=(None, None)).success
        runs_away = separable and not penalty
        best = regression_with(C=1 / (penalty * len(labels)) if penalty else 1e9, solver="newton-cholesky", tol=1e-10)

        assert (not len(line.x)) == ("no line" in said or "outside the picture" in said), scene
        if kind != "watch" and "unstable" not in said:
            assert ("linearly separable" in said) == runs_away, scene
        if "not found it yet" in said:
            assert runs_away and len(rings.x), scene
        if "in place" in said and runs_away:
            assert not len(rings.x), scene
        elif "in place" in said:
            places = plane.grid_points(panel.x, panel.y, 60)
            drawn = training.run_of(scene).model(view.facts["step"]).score(places) >= 0
            assert (drawn != best.fit(features, labels).predict(places)).mean() < 0.06, scene
        if "have settled" in said or "creeping" in said:
            aim = np.append(best.fit(features, labels).coef_, best.intercept_)
            off = np.linalg.norm(training.run_of(scene).path[-1] - aim) / np.linalg.norm(aim)
            assert off < 0.02 if "have settled" in said else off > 1e-5, scene
