"""The log, the result of a card, and the learner whose log it is."""

from dataclasses import replace

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lib.browser import typed
from lib.browser.browser import Browser, Post, Tap
from lib.browser.log import Event, Log
from lib.cards import learner
from lib.cards.learner import Learner
from lib.cards.result import Outcome, result
from lib.cards.screen import for_learner
from lib.lesson_kit import course
from lib.marking import hand_in
from tests.teaching.learners import answering, attempt, move, tap
from tools.outbox import Outbox

RAISE, ACCURACY, SCREEN = map(course.step, ("threshold/raise", "threshold/accuracy", "threshold/screen"))
EVENTS = st.builds(Event, *(st.sampled_from(["", "a", "b"]),) * 3, st.integers(0, 3), heard=st.integers(0, 2))


@given(st.lists(EVENTS), st.randoms())
def test_logs_merge_to_the_same_in_any_order_and_any_number_of_times(events, random):
    one, other = Log(events), Log(random.sample(events * 2, 2 * len(events)))
    assert (
        set(one) == set(other) and one.size == other.size and all(one.about(each) == other.about(each) for each in "ab")
    )


def test_asking_for_the_answer_is_never_forgotten():
    log, (_, card) = Log(), SCREEN
    tap(log, SCREEN, "show")
    move(log, SCREEN, card.end, card.scene)
    assert move(log, SCREEN, card.scene, card.end).outcome == Outcome.SHOWN
    tap(log, ACCURACY, "show")
    assert tap(log, ACCURACY, "answer", ACCURACY.solution).outcome == Outcome.SHOWN


def test_a_goal_keeps_the_settings_that_met_it_or_else_the_last_ones():
    log, start = Log(), SCREEN.card.scene
    seen = [move(log, SCREEN, start, replace(start, threshold=threshold)) for threshold in (0.4, 0.1, 0.9)]
    assert [(each.outcome, each.tries, each.settings) for each in seen] == [
        (Outcome.TRYING, 1, "threshold=0.4"),
        *[(Outcome.SOLVED, 2, "threshold=0.1")] * 2,
    ]
    assert tap(log, SCREEN, "show").outcome == Outcome.SOLVED


def test_taps_that_arrive_again_change_nothing():
    values = [0.4, 0.1, 0.9]
    taps = [Tap(str(at), at, "move", SCREEN.id, values={"threshold": value}) for at, value in enumerate(values, 1)]
    taps += [Tap("a", 5, "answer", ACCURACY.id, "3"), Tap("b", 6, "answer", ACCURACY.id, "4")]
    learner.record(once := Log(), taps)
    learner.record(often := Log(), [taps[0], *taps[:2], *taps, *taps])
    assert set(once) == set(often) and result(ACCURACY, once.about(ACCURACY.id)).tries == 2


def test_a_deeper_run_is_ticked_only_once_it_is_done():
    deck, log = course.deck("threshold"), Log()
    recap, run = deck.steps()[-1], deck.steps(next(iter(deck.deeper)))
    for step in run:
        log.note("open", step.id)
    assert not for_learner(attempt(log, recap), recap.card.scene).deeper[0].label.startswith("✓")
    for step in run:
        tap(log, step, "answer", step.solution) if step.card.is_question else tap(log, step, "show")
    assert for_learner(attempt(log, recap), recap.card.scene).deeper[0].label.startswith("✓")


@pytest.mark.parametrize("blank", ["", "  ", "\u200b", "\ufeff\u2060", "\u3164", "\u2800", "\u200d", "..."])
def test_what_shows_no_letter_is_no_name(blank):
    assert typed.name(blank) == ""


def test_a_name_keeps_its_spelling():
    assert typed.name("\u200b Zoë  Ng\n") == "Zoë Ng" and typed.name("علی\u200cرضا") == "علی\u200cرضا"
    assert typed.folded("ZOË") == typed.folded("zoe\u0308")


def visit(outbox, doing=lambda me: None):
    """In a new session."""
    me = Learner(browser := Browser())
    for turn in range(6):
        browser.receive(msgspec.convert(outbox.post(), Post))
        if turn == 3:
            doing(me)
        me.hear()
        outbox.receive(browser.mail())
    return me


def outcome(me):
    return result(RAISE, me.events_of(RAISE)).outcome


def test_people_who_share_a_computer_keep_their_own_work_and_erasing_can_be_undone():
    outbox = Outbox()
    outbox.add("answer", log="results", about=RAISE.id, value="up")
    visit(outbox, lambda me: me.identify("Ada"))
    assert (ada := visit(outbox)).name == "Ada" and ada.may_be_another
    assert outcome(bo := visit(outbox, Learner.switch)) == Outcome.UNSEEN and not bo.name
    assert outcome(visit(outbox, lambda me: me.switch(me.others[0].about))) == Outcome.RIGHT
    visit(outbox, lambda me: (me.erase(), me.restore()))
    assert outcome(visit(outbox)) == Outcome.RIGHT
    visit(outbox, Learner.erase)
    assert "Ada" not in str(outbox.logs)


def test_a_tap_that_asks_for_a_file_waits_for_the_right_persons_log():
    outbox = Outbox()
    visit(outbox, lambda me: (me.switch(), me.identify("Bo")))
    outbox.add("hand-in")
    me, names = Learner(browser := Browser()), []
    for _ in range(4):
        browser.receive(msgspec.convert(outbox.post(), Post))
        me.hear()
        names += [me.name for _ in browser.taps("hand-in")]
        outbox.receive(browser.mail())
    assert names == ["Bo"] and not outbox.taps


def test_a_file_joins_ones_own_work_and_never_another_persons():
    saved = answering({RAISE.id: "down"})
    saved.note("name", value="Ada")
    loaded, outbox = hand_in.read_log(hand_in.write_results(saved)[1]), Outbox()
    outbox.add("answer", log="results", about=ACCURACY.id, value="3")
    me = visit(outbox, lambda me: me.load(loaded))
    assert me.name == "Ada" and outcome(me) == Outcome.WRONG and me.events_of(ACCURACY)
    visit(outbox, Learner.identify)
    adas_file = Log(visit(outbox).log)
    saved.note("name", value="Bo")
    me = visit(outbox, lambda me: me.load(saved))
    assert me.name == "Bo" and not me.events_of(ACCURACY) and [other.value for other in me.others] == ["Ada"]
    me = visit(outbox, lambda me: me.load(adas_file))
    assert me.name == "Ada" and [other.value for other in me.others] == ["Bo"]
