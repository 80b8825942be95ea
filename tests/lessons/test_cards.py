"""What must hold for every card, whatever it teaches."""

import csv
import io
import json
import re
import runpy
from collections import defaultdict
from dataclasses import replace
from functools import cache
from itertools import product
from pathlib import Path
from random import Random

import pytest

from lib.browser.log import Log
from lib.cards import card_html, version_1
from lib.cards.result import Outcome
from lib.cards.screen import for_learner
from lib.lesson_kit import course, glossary
from lib.lesson_kit.cards import Calculate, Predict, Reach
from lib.lesson_kit.controls import Slider
from lib.lesson_kit.deck import WHEN, Step
from lib.lesson_kit.reveal import Revealed, way
from lib.lesson_kit.scene import controls_of, read_link, write_link
from lib.lesson_kit.text import TERM, without_term_marks
from lib.live_figure.reply import LIVE
from lib.marking import hand_in
from lib.markup.elements import prose
from tests.lessons.scenes import assert_drawable, extremes
from tests.teaching.learners import attempt, move, tap
from tools.scenes import random_value

DECKS = [course.deck(slug) for slug in course.DECKS]
every_deck = pytest.mark.parametrize("deck", DECKS, ids=course.DECKS)
# What results in learners' browsers can hold, and what each means. Add to it, but never change an entry.
RELEASED = json.loads(Path(__file__).with_name("released_results.json").read_text(encoding="utf-8"))

# An order to move one way. Saying where something is, or what a change would do, is true from anywhere.
DIRECTION = re.compile(
    r"(?:^|[.:,] |\b(?:so|then|and) )(?:raise|lower|shrink|keep going|come back|go (?:on|back)"
    r"|(?:drag|move|slide|pull|bring|lean|turn|go)\b[^.,]*\b(?:left|right|up|down|further|back|smaller|larger))\b",
    re.IGNORECASE,
)
WON_AT_AN_END = {
    "polynomial/perfect",  # the trap that the next card springs: more and more bends do get every nest right
}
JUDGED_BY_THE_PLOT = {
    "linear_failure/break",  # the outlier's size counts too, and is written beside it
}


def every_card(*kinds):
    found = [(deck, card) for deck in DECKS for card in deck.cards.values()]
    return pytest.mark.parametrize(
        ("deck", "card"),
        [
            pytest.param(deck, card, id=f"{deck.slug}-{card.key}")
            for deck, card in found
            if not kinds or isinstance(card.challenge, kinds)
        ],
    )


def slots(log, step, scene):
    return card_html.slots(for_learner(attempt(log, step), scene))


def count_words(text):
    return len(re.findall(r"\S*\w\S*", re.sub(r"\$[^$]*\$", "formula", without_term_marks(text))))


def drawn_words(view):
    texts = [*view.readouts, *(text for panel in view.panels for mark in panel.marks for text in mark.text)]
    texts += [words for panel in view.panels for words in (panel.x.label, panel.y.label, panel.shading)]
    return texts + [panel.title for panel in view.panels if len(view.panels) > 1]


def on_screen(deck, card):
    return [name for name in deck.headings(card) if name not in ("paper", "paper answer", "not on paper", "formula")]


def stand_ins(deck, card):
    names = [name.removeprefix(f"{card.key} / ") for name in deck.text.sections if name.startswith(f"{card.key} / ")]
    return [name.split(WHEN) for name in names if WHEN in name]


def with_stand_ins(deck, card):
    return on_screen(deck, card) + [WHEN.join(pair) for pair in stand_ins(deck, card)]


def sliders(card):
    declared = controls_of(card.scene)
    return {key: declared[key].stops for key in card.controls if isinstance(declared[key], Slider)}


@cache
def positions(card):
    """Every stop of a single slider. Otherwise a sample, with some that are one control away from the answer."""
    random, declared = Random(card.key), controls_of(card.scene)
    if len(card.controls) == len(sliders(card)) == 1:
        return [replace(card.end, **{key: stop}) for key, stops in sliders(card).items() for stop in stops]
    values = [
        [getattr(card.scene, key), getattr(card.end, key), *extremes(declared[key])]
        + [random_value(declared[key], random) for _ in range(30 if len(card.controls) == 1 else 4)]
        for key in card.controls
    ]
    scenes = (replace(card.end, **dict(zip(card.controls, chosen, strict=True))) for chosen in product(*values))
    return [scene for scene in dict.fromkeys(scenes) if card.facts(scene)]


def shown_at(deck, card, heading):
    """The positions at which a learner can read this section."""
    if card.is_question:
        return [card.scene] if heading.startswith("hint") else positions(card)
    if heading.startswith("if "):
        step = Step(deck, card)
        return [scene for scene in positions(card) if f"if {step.judge(card.settings(scene)).slip}" == heading]
    return [scene for scene in positions(card) if card.reached(scene) == (heading == "why")]


def section_at(deck, card, heading, scene):
    """As it is written, with its placeholders."""
    states = [state for state in card.when if [heading, state] in stand_ins(deck, card)]
    held = [WHEN + state for state in states if card.when[state](card.facts(scene))]
    return deck.text.sections[f"{card.key} / {heading}{held[0] if held else ''}"]


@every_deck
def test_a_lesson_is_a_short_core_with_a_recap_and_short_deeper_runs(deck):
    keys = [card.key for run in deck.runs.values() for card in run]
    assert len(set(keys)) == len(keys) and all(re.fullmatch("[a-z]+", key) for key in keys) and "start" not in keys
    assert deck.recap.key == "recap" and not deck.recap.challenge
    assert 6 <= len(deck.core) <= 10 or deck.slug == course.OPENING
    assert all(1 <= len(run) <= 4 and deck.run_title(name) for name, run in deck.deeper.items())
    written = {
        name.partition(" / ")[0] for name in deck.text.sections if not name.startswith(("run ", "retired ", "short "))
    }
    assert written == set(keys)


@every_card()
def test_a_card_is_short_and_has_a_picture_and_something_to_do(deck, card):
    wording = deck.wording(card)
    assert count_words(wording.prose) <= 45 and len(wording.title) <= 28
    assert len(card.controls) <= 2 and len(card.full_picture(card.scene).panels) <= 2
    assert card.drawing or card.picture(card.scene).caption, "a screen reader needs the picture in words"
    assert card.challenge or card.controls or card is deck.recap
    assert all(isinstance(controls_of(card.scene)[key], LIVE) for key in card.controls)
    assert all(count_words(deck.words(card, heading)) <= 35 for heading in with_stand_ins(deck, card))
    for heading, state in stand_ins(deck, card):
        assert heading in on_screen(deck, card) and state in card.when


@every_card()
def test_every_scene_of_a_card_can_be_drawn_and_linked_and_its_axes_hold_still(deck, card):
    draw, home = (Revealed(card), card.end) if card.is_question else (card.picture, card.scene)
    random, declared = Random(card.key), controls_of(home)
    scenes = [replace(home, **{key: value}) for key in card.controls for value in extremes(declared[key])]
    scenes += [replace(home, **{key: random_value(declared[key], random) for key in card.controls}) for _ in range(5)]
    for scene in [home, *scenes, *way(card)[::6]] if draw(home).panels else []:
        assert_drawable(draw(scene))
    for scene in scenes:
        assert read_link(home, write_link(scene, home)) == (scene, [])
        assert slots(Log(), Step(deck, card), scene)["onward"]
    for key in card.controls:
        if isinstance(slider := declared[key], Slider):
            views = [draw(replace(home, **{key: stop})) for stop in (slider.stops[0], slider.stops[-1])]
            assert len({tuple((panel.x.ends, panel.y.ends) for panel in view.panels) for view in views}) == 1
            assert all(len(panel.targets) == len(slider.stops) for panel in views[0].panels if panel.control == key)


@every_card(Predict)
def test_each_wrong_option_has_its_own_reply_and_the_computed_answer_has_none(deck, card):
    options, step = deck.wording(card).options, Step(deck, card)
    assert step.solution in options and 2 <= len(options) <= 4
    replies = set(on_screen(deck, card)) - {"ask"}
    assert replies == {"why"} | {f"if {key}" for key in options if key != step.solution}
    assert len({deck.words(card, heading) for heading in replies}) == len(options)
    for key in options:
        log, tone = Log(), "right" if key == step.solution else "wrong"
        assert not attempt(log, step).controls and "bl-note" not in str(slots(log, step, card.scene))
        assert tap(log, step, "answer", key).outcome == tone
        assert f'data-tone="{tone}"' in slots(log, step, card.end)["words"]


@every_card(Reach)
def test_a_goal_is_unmet_at_the_start_and_the_hand_can_meet_it(deck, card):
    assert deck.hints(card) and not card.reached(card.scene) and card.reached(card.end)
    log, step, declared = Log(), Step(deck, card), controls_of(card.scene)
    assert step.judge(step.solution).right
    assert attempt(log, step).narrowed(card.end) == card.end, "the solution needs a control that the card doesn't offer"
    snapped = {
        key: min(declared[key].stops, key=lambda stop: abs(stop - getattr(card.end, key)))
        for key in card.controls
        if isinstance(declared[key], Slider)
    }
    assert move(log, step, card.scene, replace(card.end, **snapped)).outcome == Outcome.SOLVED
    assert all(
        deck.words(card, f"if {name}") and not slip(card.facts(card.end)) for name, slip in card.challenge.slips.items()
    )
    assert "You did it" in slots(log, step, card.end)["verdict"]


@every_card(Reach)
def test_a_goal_is_not_won_by_dragging_its_slider_to_an_end(deck, card):
    if len(card.controls) == len(sliders(card)) == 1:
        won = card.reached(positions(card)[0]) or card.reached(positions(card)[-1])
        assert won == (Step(deck, card).id in WON_AT_AN_END)


@every_card(Reach)
def test_the_same_readouts_never_get_different_marks(deck, card):
    marks = defaultdict(set)
    for scene in positions(card):
        marks[tuple(card.picture(scene).readouts.items())].add(card.reached(scene))
    unfair = [readouts for readouts, given in marks.items() if readouts and len(given) > 1]
    assert bool(unfair) == (Step(deck, card).id in JUDGED_BY_THE_PLOT), unfair


@every_card(Reach)
def test_a_direction_is_given_on_one_side_of_the_goal_only(deck, card):
    for heading in set(on_screen(deck, card)) - {"why", "ask"}:
        places = defaultdict(list)
        for scene in shown_at(deck, card, heading):
            places[section_at(deck, card, heading, scene)].append(scene)
        for text in filter(DIRECTION.search, places):
            sides = [{getattr(scene, key) > getattr(card.end, key) for scene in places[text]} for key in sliders(card)]
            assert any(len(side) == 1 for side in sides) if sides else len(places) > 1, text


@every_card(Predict, Calculate, Reach)
def test_a_reply_that_quotes_the_answers_numbers_stays_true_while_the_controls_move(deck, card):
    """Away from the answer, it must name the setting that it speaks of, and can't say "now"."""
    declared = controls_of(card.scene)
    settings = [re.escape(declared[key].describe(getattr(card.end, key))) for key in sliders(card)]
    for heading in [name for name in on_screen(deck, card) if name.startswith(("why", "if ")) and card.controls]:
        for scene in shown_at(deck, card, heading):
            quoted = re.findall(r"\{\{end\.(\w+)", section_at(deck, card, heading, scene))
            if any(card.facts(scene).get(fact) != pytest.approx(card.facts(card.end)[fact]) for fact in quoted):
                text = deck.words(card, heading, scene)
                assert card.is_question and not re.search(r"\bnow\b", text), text
                assert any(re.search(rf"(?<![\d.]){setting}(?!\.?\d)", text) for setting in settings), text


@every_card()
def test_every_hint_and_reply_that_is_written_can_be_seen(deck, card):
    assert set(card.when) == {state for _, state in stand_ins(deck, card)}
    for heading in {heading for heading, _ in stand_ins(deck, card)}:
        seen = {section_at(deck, card, heading, scene) for scene in shown_at(deck, card, heading)}
        assert len(seen) == 1 + [name for name, _ in stand_ins(deck, card)].count(heading), heading


@every_card(Calculate)
def test_a_number_is_not_on_its_card_and_each_slip_has_its_reply(deck, card):
    view, step, log = card.picture(card.scene), Step(deck, card), Log()
    shown = " ".join([deck.wording(card).prose, view.caption, *view.readouts.values(), *drawn_words(view)])
    assert deck.hints(card) and not any(step.judge(found).right for found in re.findall(r"[−-]?\d+(?:\.\d+)?", shown))
    for name, given in zip(card.challenge.slips, step.wrong_answers, strict=True):
        assert step.judge(given).slip == name and not tap(log, step, "answer", given).finished
        assert step.reply_to(given) and "Not quite" in slots(log, step, card.scene)["verdict"]
    tap(log, step, "answer", step.solution)
    assert 'data-tone="right"' in slots(log, step, card.end)["words"]


def test_only_a_term_and_its_punctuation_are_kept_on_one_line():
    html = prose("Move the [[threshold]] to find the [[outlier]].", DECKS[0].text, "test")
    assert re.findall(r'"bl-unbroken"><button[^>]*>(.*?)</span>', html) == ["outlier</button>."]


def everything_on(deck, card):
    texts = [deck.words(card, heading) for heading in ("", *with_stand_ins(deck, card))]
    texts += drawn_words(card.picture(card.scene)) + drawn_words(card.full_picture(card.end))
    texts += [controls_of(card.scene)[key].label for key in card.controls]
    if card is deck.recap and deck.slug in course.COURSE:
        texts.append(course.lesson(deck.slug).text("mistake"))
    return " ¶ ".join(texts)


def taught_by(text):
    """A card teaches the terms that it writes in bold."""
    return {glossary.look_up(term or words) for words, term in re.findall(rf"\*\*{TERM.pattern}\*\*", text)}


@every_deck
def test_the_core_path_uses_no_term_before_the_card_that_teaches_it(deck):
    before = [(other, card) for other in DECKS[: DECKS.index(deck)] for card in other.core]
    known = set().union(*(taught_by(everything_on(*pair)) for pair in before))
    early = []
    for card in deck.core:
        text = everything_on(deck, card)
        known |= taught_by(text)
        # A known term may contain a later one, as "decision boundary" contains "boundary".
        for term in sorted(glossary.terms(), key=lambda term: -len(term.names[0])):
            if term not in known and re.search(term.pattern, text, re.IGNORECASE):
                early.append((card.key, term.names[0]))
            text = re.sub(term.pattern, "", text, flags=re.IGNORECASE)
    assert early == []


@every_deck
def test_each_term_is_defined_once_and_taught_on_a_card_of_its_lesson(deck):
    names = [name.casefold() for term in glossary.terms() for name in term.names]
    assert len(names) == len(set(names))
    taught = set().union(*(taught_by(everything_on(deck, card)) for card in deck.cards.values()))
    # A learner may have skipped an earlier lesson's deeper run, so a core that needs its term must teach it again.
    earlier = DECKS[: DECKS.index(deck)]
    deeper = [(other, card) for other in earlier for run in other.deeper.values() for card in run]
    taught -= set().union(*(taught_by(everything_on(*pair)) for pair in deeper))
    assert taught == {term for term in glossary.terms() if term.slug == deck.slug}


@pytest.mark.parametrize("name", RELEASED)
def test_a_result_stored_by_an_earlier_release_keeps_its_meaning(name):
    for stored, meaning in RELEASED[name].items():
        _, sheet = hand_in.write_results(Log(version_1.events({name: stored})))
        rows = list(csv.reader(io.StringIO(sheet.decode("utf-8-sig"))))[1:]
        assert [row[2] for row in rows if len(row) > 2 and row[2] != "not done"] == [meaning]


def test_going_past_a_goal_gets_its_own_reply():
    step, log = course.step("linear_failure/break"), Log()
    move(log, step, step.card.scene, too_far := replace(step.card.scene, outlier=88))
    assert "too far" in slots(log, step, too_far)["verdict"]


def test_the_manuals_minimal_lesson_works_as_it_is_printed(tmp_path, monkeypatch):
    manual = (Path(__file__).parents[2] / "docs/architecture.md").read_text(encoding="utf-8")
    blocks, folder = dict(re.findall(r"^```(python|markdown)\n(.*?)^```", manual, re.S | re.M)), tmp_path / "example"
    folder.mkdir()
    (folder / "cards.py").write_text(blocks["python"], encoding="utf-8")
    (folder / "cards.md").write_text(blocks["markdown"], encoding="utf-8")
    monkeypatch.setattr("lib.lesson_kit.text.LESSONS", tmp_path)
    deck = runpy.run_path(str(folder / "cards.py"))["DECK"]
    question = deck.core[0]
    assert "is 0.73." in deck.wording(question).prose and deck.words(question, "why") == "It rises to 0.95."
    assert Step(deck, question).solution == "up" and deck.wording(deck.recap).title == "What you found"
