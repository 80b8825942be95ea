"""What the trust lesson says about its pictures, worked out again with scikit-learn."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from sklearn.datasets import load_breast_cancer
from sklearn.dummy import DummyClassifier
from sklearn.metrics import confusion_matrix, precision_score, roc_auc_score, roc_curve
from sklearn.model_selection import KFold, cross_val_predict, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from lib.datasets import bundled, traps
from lib.lesson_kit import course
from lib.lessons.trust import birds, pictures, views
from lib.lessons.trust.birds import BIRDS, FEW, HIDDEN, PERFECT, Entry
from lib.model.cross_validation import deal, held_out_probability
from lib.model.split import hold_out
from tests.lessons.scenes import facts, random_scenes, right_number, right_option, stops
from tests.oracle import regression_with

CARDS = course.deck("trust").cards


def pipeline():
    return make_pipeline(StandardScaler(), regression_with(1, solver="newton-cholesky", tol=1e-10))


def fitted(cases):
    return pipeline().fit(cases.features, cases.labels)


def at(key, **settings):
    return CARDS[key].facts(replace(CARDS[key].end, **settings))


def drawn(key, name, **settings):
    view = CARDS[key].full_picture(replace(CARDS[key].end, **settings))
    (mark,) = [mark for panel in view.panels for mark in panel.marks if mark.style.name == name]
    return mark


def right_of(line, cases):
    (x1, x2), (y1, y2), (x, y) = line.x, line.y, cases.features.T
    return x > x1 + (y - y1) * (x2 - x1) / (y2 - y1)


def test_the_contests_birds_are_the_real_adelies():
    real = pd.read_csv(bundled.DATA / "penguins.csv").query("species == 'Adelie'").dropna(subset="sex")
    assert np.array_equal(BIRDS.features, real[list(bundled.BILL)]) and np.array_equal(BIRDS.labels, real.sex == "male")
    assert np.bincount(FEW.labels).tolist() == [6, 6] and len(FEW) + len(HIDDEN) == len(real)


def test_the_perfect_line_leans_right_for_one_female_and_loses_to_one_that_gets_her_wrong():
    line, sound = drawn("hidden", "The perfect line"), fitted(BIRDS)
    assert (right_of(line, FEW) == FEW.labels).all() and np.polyfit(line.y, line.x, 1)[0] > 0
    assert at("hidden")["perfect"] == pytest.approx((right_of(line, HIDDEN) == HIDDEN.labels).mean())
    assert 0.6 < at("hidden")["perfect"] < 0.75 and right_option(CARDS["hidden"]) == "fewer"
    assert (sound[-1].coef_ > 0).all(), "it leans left, and males have longer bills"
    assert FEW.features[sound.predict(FEW.features) != FEW.labels].tolist() == [[39.6, 20.7]]
    assert at("hidden")["sound"] == pytest.approx(sound.score(HIDDEN.features, HIDDEN.labels))
    left, y = ~right_of(line, HIDDEN), HIDDEN.features[:, 1]
    assert (left & (HIDDEN.labels == 1) & (y > 18)).sum() > 15 and (~left & (HIDDEN.labels == 0)).sum() > 15


def test_any_line_is_scored_as_it_is_drawn_and_the_hidden_birds_never_choose_its_sides():
    for line in np.random.default_rng(0).random((60, 4)).round(3).tolist():
        mark, found = drawn("hidden", "Your line", line=tuple(line)), at("hidden", line=tuple(line))
        before, after = ((right_of(mark, cases) == cases.labels).mean() for cases in (FEW, HIDDEN))
        if before != 0.5:
            expected = (before, after) if before > 0.5 else (1 - before, 1 - after)
            assert (found["before"], found["after"]) == pytest.approx(expected)
        assert at("contest", line=tuple(line))["mistakes"] == round(12 * (1 - found["before"]))


def test_only_a_learner_who_entered_is_told_of_their_line():
    assert not birds.hidden(Entry(), revealed=True).readouts and birds.hidden(PERFECT, revealed=True).readouts


def test_the_health_model_beats_doing_nothing_by_one_person():
    records = traps.poor_health()
    held = hold_out(records.labels, 100 / len(records), seed=3)
    training, test = records.only(~held), records.only(held)
    lazy = DummyClassifier(strategy="most_frequent").fit(training.features, training.labels)
    model, rival = (round(100 * each.score(test.features, test.labels)) for each in (fitted(training), lazy))
    assert len(test) == 100 and (at("baseline")["model"], right_number(CARDS["baseline"])) == (model, rival)
    assert model == rival + 1 and len(drawn("baseline", "Mistake").x) == 100 - rival


def test_the_crowd_is_drawn_as_it_is_counted_and_follows_bayes_rule():
    for scene in random_scenes(views.LESSON, "positive", 25):
        view = views.positive(scene)
        band, healthy, ill, *_ = view.panels[0].marks
        labels = np.repeat([0, 1], [len(healthy.y), len(ill.y)])
        flagged = np.concatenate([healthy.y, ill.y]) > band.y.min()
        assert (len(labels), labels.sum()) == (1000, scene.ill) and healthy.y.min() > view.panels[0].y.low
        assert view.facts["precision"] == pytest.approx(precision_score(labels, flagged))
        true, false = scene.ill * scene.sensitivity, (1000 - scene.ill) * (100 - scene.specificity)
        assert view.facts["precision"] == pytest.approx(true / (true + false), abs=0.02)


def test_a_rarer_disease_has_more_false_positives_and_specificity_matters_most():
    assert (at("positive")["caught"], at("positive")["flagged"], right_option(CARDS["positive"])) == (9, 108, "low")
    assert (np.diff([at("positive", ill=ill)["precision"] for ill in stops("trust", "ill")]) > 0).all()
    changes = ({}, {"sensitivity": 100}, {"specificity": 99})
    usual, sensitive, specific = (facts("trust", part="positive", **change)["precision"] for change in changes)
    assert sensitive - usual < 0.01 and specific > 5 * usual


def test_the_leak_survives_holding_out_but_not_the_patients_arrival():
    model, held = fitted(traps.infections(300, seed=0)), traps.infections(60, seed=2)
    assert at("leak", day=7)["accuracy"] == pytest.approx(model.score(held.features, held.labels))
    assert at("leak", day=7)["accuracy"] > 0.95
    for day in range(8):
        cases = traps.infections(60, seed=2, day=day)
        assert at("leak", day=day)["caught"] == model.predict(cases.features)[cases.labels == 1].sum()
    arriving = drawn("leak", "Infected")
    assert at("leak")["caught"] == 0 and not arriving.y.any() and arriving.x.max() > 38.5
    assert right_option(CARDS["leak"]) == "none"


def test_the_gaps_hide_most_of_the_frail():
    earlier, table = (
        pd.DataFrame({"speed": cases.features[:, 0], "frail": cases.labels})
        for cases in (traps.walks(400, seed=0), traps.walks(100, seed=263))
    )
    model, kept = pipeline().fit(earlier.dropna()[["speed"]], earlier.dropna().frail), table.dropna()
    caught, dropped = model.predict(kept[["speed"]])[kept.frail == 1].sum(), table[table.speed.isna()]
    assert at("gaps") == {
        "caught": caught,
        "seen": kept.frail.sum(),
        "gaps": len(dropped),
        "unseen": dropped.frail.sum(),
        "frail": table.frail.sum(),
    }
    assert 2 < kept.frail.mean() * len(dropped) < 3 and dropped.frail.mean() > 0.5
    assert right_option(CARDS["gaps"]) == "most"


@pytest.mark.parametrize(("count", "folds"), [(50, 5), (61, 4), (30, 30)])
def test_cross_validation_is_scikit_learns(count, folds):
    cases, split = bundled.tumours().only(slice(100, 100 + count)), KFold(folds, shuffle=True, random_state=7)
    expected = cross_val_predict(pipeline(), cases.features, cases.labels, cv=split, method="predict_proba")[:, 1]
    assert held_out_probability(cases.features, cases.labels, deal(count, folds, 7), 1) == pytest.approx(expected)


def test_each_round_rings_its_own_mistakes_and_the_average_is_steadier_than_a_round():
    rows, cancer, rounds = bundled.tumours().sample_rows(50), load_breast_cancer(), []
    for shuffle in stops("trust", "shuffle"):
        split = KFold(5, shuffle=True, random_state=shuffle)
        rounds.append(each := cross_val_score(pipeline(), cancer.data[rows, :2], cancer.target[rows], cv=split))
        found, rings = at("folds", shuffle=shuffle), drawn("folds", "Mistake", shuffle=shuffle)
        assert [found[fact] for fact in ("lowest", "accuracy", "highest")] == pytest.approx(
            [each.min(), each.mean(), each.max()]
        )
        assert np.bincount(-rings.y.round().astype(int), minlength=5) == pytest.approx(10 - 10 * each)
    assert np.std(np.mean(rounds, axis=1)) < np.std(rounds) / 3 and at("folds")["first"] == 1
    assert at("folds")["baseline"] == cancer.target[rows].mean() < at("folds")["accuracy"] - 0.2


def test_the_best_of_many_coins_is_still_a_coin():
    cases = traps.lottery(460, 100, seed=3)
    right = np.array(
        [
            pipeline().fit(column[:40, None], cases.labels[:40]).predict(column[:, None]) == cases.labels
            for column in cases.features.T
        ]
    )
    chosen_on, fresh = right[:, 40:60].mean(axis=1), right[:, 60:].mean(axis=1)
    for tried in stops("trust", "tried"):
        found, best = at("spoiled", tried=tried), chosen_on[:tried].argmax()
        assert (found["chosen"], found["final"]) == (chosen_on[best], fresh[best]) and abs(fresh[best] - 0.5) < 0.05
    assert at("spoiled")["chosen"] == 0.8 and right_option(CARDS["spoiled"]) == "coin"


def test_one_threshold_misses_more_women():
    cases, women = traps.heart_attacks(120, seed=13)
    chances = fitted(traps.heart_attacks(1200, seed=0)[0]).predict_proba(cases.features)[:, 1]
    for threshold in stops("trust", "threshold")[::3]:
        found = at("groups", threshold=threshold)
        men, others = (
            confusion_matrix(cases.labels[each], chances[each] >= threshold) for each in (women == 0, women == 1)
        )
        assert (found["men_missed"], found["women_missed"]) == (men[1, 0], others[1, 0])
        assert found["false_alarms"] == men[0, 1] + others[0, 1]
        assert men.sum(axis=1).tolist() == others.sum(axis=1).tolist() == [40, 20]
        assert threshold < 0.2 or found["women_missed"] > found["men_missed"]
    assert (at("groups", threshold=0.5)["men_missed"], at("groups")["men_missed"]) == (1, 0)


def test_the_roc_curve_grows_by_one_of_scikit_learns_points_for_each_patient():
    alarms, caught, _ = roc_curve(pictures.TEN.labels, pictures.TEN.probability, drop_intermediate=False)
    for passed, cut in enumerate(reversed(pictures.CUTS), 1):
        built = drawn("roc", "ROC curve", cut=cut)
        assert (built.x.tolist(), built.y.tolist()) == (alarms[:passed].tolist(), caught[:passed].tolist())
    moves = ["up" if rise else "right" for rise in np.diff(caught)]
    written = course.deck("trust").words(CARDS["roc"], "paper answer")
    assert f"go {', '.join(moves[:5])}." in written and f"on {', '.join(moves[5:])}." in written


def test_the_smaller_area_wins_where_few_false_alarms_are_allowed():
    *scores, labels = traps.rival_scores(600, seed=0)
    for allowed in range(5, 100, 5):
        found = at("compare", allowed=allowed)
        for name, score in zip("AB", scores, strict=True):
            alarms, caught, _ = roc_curve(labels, score, drop_intermediate=False)
            assert found[f"{name}_caught"] == pytest.approx(caught[alarms <= allowed / 100].max())
            assert found[f"{name}_auc"] == pytest.approx(roc_auc_score(labels, score))
        assert allowed == 15 or (found["A_caught"] > found["B_caught"]) == (allowed > 15)
    assert found["A_auc"] > found["B_auc"] and right_option(CARDS["compare"]) == "b"


def test_the_model_gets_one_of_its_own_training_birds_wrong():
    bird = drawn("remember", "This female")
    (row,) = np.flatnonzero((HIDDEN.features == (bird.x[0], bird.y[0])).all(axis=1))
    assert HIDDEN.labels[row] == 0 and right_option(CARDS["remember"]) == "male"
    assert at("remember")["chance"] == pytest.approx(fitted(HIDDEN).predict_proba(HIDDEN.features[[row]])[0, 1])


def test_only_training_again_moves_the_boundary():
    for name, cases in (("Boundary", FEW), ("If trained again", BIRDS)):
        line = drawn("learning", name)
        assert fitted(cases).predict_proba(np.column_stack([line.x, line.y])) == pytest.approx(0.5)
    assert fitted(BIRDS).score(HIDDEN.features, HIDDEN.labels) > fitted(FEW).score(HIDDEN.features, HIDDEN.labels) + 0.1


def test_the_goal_is_the_first_month_at_the_baseline():
    model, card = fitted(traps.changing_fraud(400, seed=0)), CARDS["drift"]
    for month in pictures.MONTHS:
        cases = traps.changing_fraud(80, seed=3, month=month)
        accuracy = model.score(cases.features, cases.labels)
        assert at("drift", month=month)["accuracy"] == pytest.approx(accuracy) and cases.labels.mean() == 0.25
        assert (accuracy <= 0.75) == (round(accuracy, 2) <= 0.75) == (month >= card.end.month)


@pytest.mark.parametrize("key", CARDS)
def test_every_case_is_inside_its_picture(key):
    card = CARDS[key]
    for view in (card.picture(card.scene), card.full_picture(card.end)):
        for panel in view.panels:
            for mark in (mark for mark in panel.marks if mark.style.role == "case"):
                assert (abs(np.concatenate([panel.x.share(mark.x), panel.y.share(mark.y)]) - 0.5) < 0.5).all()
