"""What this lesson's sentences claim. Their numbers are computed; these are the statements around the numbers."""

from dataclasses import replace
from itertools import product
from random import Random

import numpy as np
import pytest
from scipy.special import expit, softmax
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from lib.datasets import bundled
from lib.figures import numbers, plane
from lib.lesson_kit import course
from lib.lesson_kit.drawn import as_cases
from lib.lesson_kit.scene import controls_of
from lib.lessons.softmax import pictures
from lib.lessons.softmax.cards import DECK
from lib.lessons.softmax.views import POINTS, map_of
from tests.lessons.scenes import edge_scenes, facts, right_number, stops
from tests.oracle import regression_with
from tools.scenes import random_scene

CARDS, LESSON = DECK.cards, course.lesson("softmax")
PLACES = [(across, up) for across in np.linspace(0, 1, 26) for up in np.linspace(0, 1, 26)]


def oracle(cases, c=1):
    return make_pipeline(StandardScaler(), regression_with(C=c, tol=1e-10)).fit(cases.features, cases.labels)


def test_the_two_species_model_is_almost_certain_that_a_typical_gentoo_is_a_chinstrap():
    gentoo = np.median(bundled.penguins(("Gentoo",)).features, axis=0)
    expected = oracle(bundled.penguins()).predict_proba([gentoo])[0, 1]
    assert CARDS["third"].facts(CARDS["third"].end)["chance"] == pytest.approx(expected, abs=1e-5) and expected > 0.99


def test_the_rounded_bars_give_the_true_shares():
    for scene, bars in ((CARDS["share"].scene, [3, 1.5, 0.5]), (CARDS["rival"].end, [3, 1.5, 5.5])):
        assert np.exp(scene.scores).round(1).tolist() == bars
        assert softmax(scene.scores) == pytest.approx(np.divide(bars, sum(bars)), abs=0.002)
    assert right_number(CARDS["share"]) == pytest.approx(softmax([1.1, 0.4, -0.7])[0])


@pytest.mark.parametrize("key", ["rival", "even", "add", "heat"])
def test_the_strip_shows_softmax_and_every_bar_fits_at_the_sliders_ends(key):
    card = CARDS[key]
    for control in card.controls:
        for stop in np.take(controls_of(card.scene)[control].stops, [0, -1]).tolist():
            scene = replace(card.scene, **{control: stop})
            (panel,) = card.picture(scene).panels
            strip = [np.ptp(mark.x) for mark in panel.marks if mark.style.kind == "area" and len(mark.x) == 4]
            assert strip == pytest.approx(softmax(scene.scores / scene.temperature))
            assert max(up for *_, up in numbers.rows(panel)) < 0.82 * panel.y.high


def test_two_species_trace_the_sigmoid_which_is_named_only_at_the_goal():
    card = CARDS["nine"]
    for score in pictures.DUEL:
        scene = replace(card.scene, duel=score)
        view = card.picture(scene)
        assert view.facts["share"] == pytest.approx(expit(score))
        assert any(mark.style.name == "Sigmoid" for mark in view.panels[0].marks) == card.reached(scene)


def test_no_species_reaches_a_half_only_in_a_close_contest_and_all_tie_where_the_boundaries_meet():
    card, shown = CARDS["meet"], map_of(pictures.BIRDS)
    ranked = np.sort(oracle(pictures.BIRDS).predict_proba([shown.probe(place)[0] for place in PLACES]))
    met = np.array([card.reached(replace(card.scene, probe=place)) for place in PLACES[::3]])
    assert met.any() and (met == (ranked[::3, 2] < 0.495)).all()
    assert np.diff(ranked[ranked[:, 2] < 0.495])[:, 1].max() < 0.2
    assert softmax(shown.model.scores(shown.probe(card.end.probe)[0])) == pytest.approx(1 / 3, abs=0.03)


def test_chinstraps_are_outnumbered_two_to_one_and_win_nowhere_on_depth_and_mass():
    birds = bundled.penguins(bundled.SPECIES, ("bill_depth_mm", "body_mass_g"))
    adelies, chinstraps, _ = np.bincount(birds.labels)
    assert round(adelies / chinstraps) == 2
    assert set(oracle(birds).predict([map_of(birds).probe(place)[0] for place in PLACES])) == {0, 2}


def test_a_bird_is_claimed_twice_exactly_where_two_separate_models_say_yes():
    birds, shown = pictures.BIRDS, map_of(pictures.BIRDS)
    places = [shown.probe(place)[0] for place in PLACES]
    models = [oracle(replace(birds, labels=birds.labels == species)) for species in range(3)]
    answers = np.column_stack([model.predict_proba(places)[:, 1] for model in models])
    met = [CARDS["excess"].reached(replace(CARDS["excess"].scene, probe=place)) for place in PLACES[::3]]
    assert any(met) and met == ((answers[::3] >= 0.495).sum(axis=1) == 2).tolist()


def test_only_equal_scores_are_a_tie():
    card, near = CARDS["even"], [score for score in pictures.SCORES if 0.7 < score < 1.5]
    ties = [
        pair for pair in product(near, near) if card.reached(replace(card.scene, chinstrap=pair[0], gentoo=pair[1]))
    ]
    assert ties == [(1.1, 1.1)]


@pytest.mark.parametrize("part", ["species", "draw"])
def test_the_mistakes_and_the_classes_without_a_region_are_scikit_learns_on_random_scenes(part):
    random = Random(part)
    for scene in [random_scene(LESSON, part, random) for _ in range(20)]:
        if not (view := LESSON.view(scene)).facts:
            continue
        cases = (
            as_cases(POINTS, scene.points) if part == "draw" else bundled.penguins(bundled.SPECIES, (scene.x, scene.y))
        )
        present, panel = np.unique(cases.labels), view.panels[0]
        # With two classes scikit-learn fits one weight vector, which halves the penalty that two would pay.
        model = oracle(cases, 2 if len(present) == 2 else 1)
        winners = set(model.predict(plane.grid_points(panel.x, panel.y, 300)))
        (rings,) = (mark for mark in panel.marks if mark.style.role == "mistake")
        assert len(rings.x) == view.facts["mistakes"] == (model.predict(cases.features) != cases.labels).sum(), scene
        landless = {label for label in present if f"{cases.class_names[label]} has no region" in view.caption}
        assert landless == set(present) - winners and view.facts["regions"] == len(winners), scene


@pytest.mark.parametrize("others", [(), ((-1, -1, 2),)])
def test_two_classes_on_one_spot_have_one_region_between_them(others):
    view = LESSON.view(replace(LESSON.default, part="draw", points=((1, 1, 0), (1, 1, 1), *others)))
    assert view.facts["regions"] == 1 + len(others) and "Class 1 has no region" in view.caption


def test_the_largest_share_goes_to_the_tallest_bars_on_random_scenes():
    random = Random(0)
    for scene in [random_scene(LESSON, part, random) for part in ("shares", "shift") * 30]:
        view = LESSON.view(scene)
        shares = {name: up for name, _, up in numbers.rows(view.panels[2])}
        assert list(shares.values()) == pytest.approx(softmax(scene.scores / scene.temperature))
        assert all((name in view.caption) == (up == max(shares.values())) for name, up in shares.items())


@pytest.mark.parametrize("part", ["shares", "shift"])
def test_the_figures_numbers_hold_every_bar_at_its_true_size(part):
    for scene in edge_scenes(LESSON, part):
        scores, sizes, shares = ([up for *_, up in numbers.rows(panel)] for panel in LESSON.view(scene).panels)
        assert scores == pytest.approx(scene.scores)
        assert sizes == pytest.approx(np.exp(scene.scores / scene.temperature))
        assert shares == pytest.approx(softmax(scene.scores / scene.temperature))


@pytest.mark.parametrize("part", ["shares", "shift", "rest"])
def test_the_tallest_bar_leaves_a_quarter_of_its_panel_for_its_label(part):
    for scene in edge_scenes(LESSON, part):
        for panel in LESSON.view(scene).panels:
            assert all(panel.y.share(mark.y[1]) <= 0.75 for mark in panel.marks if mark.style.shape == "bar")


def test_temperature_never_changes_the_winner():
    sweep = [facts("softmax", temperature=temperature) for temperature in stops("softmax", "temperature")]
    assert {each["winner"] for each in sweep} == {"Adelie"} and (np.diff([each["top"] for each in sweep]) < 0).all()


def test_a_species_without_a_region_is_named():
    lesson = course.lesson("softmax")
    view = lesson.view(replace(lesson.default, part="species", x="bill_depth_mm", y="body_mass_g"))
    assert "Chinstrap has no region" in view.caption and [row[2] for row in view.table.rows] == ["0"] * 3


def test_the_separate_sigmoids_can_sum_to_much_more_or_less_than_1():
    sums = [
        facts("softmax", part="rest", probe=(across, up))["sum"]
        for across in np.linspace(0, 1, 9)
        for up in np.linspace(0, 1, 9)
    ]
    assert min(sums) < 0.8 and max(sums) > 1.5
