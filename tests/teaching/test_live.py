"""A live class without a browser, on both real databases."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pytest

from lib.browser.log import Event, Log
from lib.cards import card_html
from lib.cards.result import Outcome, result
from lib.figures.marks import ACCENT, INK
from lib.lesson_kit import course
from lib.lesson_kit.cards import Reach
from lib.live_class import keys, overlay, phone, private_view, tally
from lib.live_class.keys import ClassKeys
from lib.live_class.limits import Rate, Refused
from lib.live_class.room import YES
from lib.live_class.state import TEACHER
from lib.live_class.watchers import AT_ONCE, Watcher, Watchers
from lib.marking import gradebook
from lib.markup.elements import as_string
from lib.plans import plans
from lib.plans.front_page import Progress
from tests.teaching.test_store import wipe
from tests.teaching.world import Laptop, Phone, Server, linked, start
from tools.harness import ROOT

PENGUINS, SCORE, LENGTH = map(course.step, ("start/penguins", "boundary/score", "start/length"))


def outcomes(server, step):
    return {name: results[step].outcome for name, results in server.works().items()}


def on_the_phone(learner, step):
    screen = phone.screen(learner.sync().attempt(step), step.card.scene, True, learner.side.is_stored)
    return "".join(filter(None, card_html.slots(screen).values()))


def test_two_votes_are_counted_once_each_and_no_verdict_comes_before_the_reveal(url):
    server, teacher = start(url, real_names=True)
    ada, bo, cy, di = (Phone(server).join(name) for name in ("Ada", "Bo", "Cy", "Di"))
    teacher.tell("slide", PENGUINS.slide)
    for learner, given in ((ada, "length"), (bo, "depth"), (bo, "length"), (cy, "no such option"), (di, "length")):
        learner.vote(given)
    assert server.counts(PENGUINS) == [(2,), (1,)]
    assert "Your vote is in" in (held := on_the_phone(ada, PENGUINS)) and "data-tone" not in held
    teacher.tell("Vote again")
    for learner, given in ((bo, "length"), (cy, "length"), (di, "depth")):
        learner.vote(given)
    teacher.tell("Reveal")
    ada.vote("depth")
    assert server.counts(PENGUINS) == [(2, 2), (1, 1)] and "Not quite" in on_the_phone(di, PENGUINS)
    marks = {"Ada": Outcome.RIGHT, "Bo": Outcome.MENDED, "Cy": Outcome.RIGHT, "Di": Outcome.SPOILED}
    assert outcomes(server, PENGUINS) == marks
    teacher.tell("Reset the vote")
    ada.vote("depth")
    assert server.counts(PENGUINS) == [(0,), (1,)]
    teacher.tell("Undo the reset")
    assert outcomes(server, PENGUINS) == marks
    teacher.tell("Reset the vote")
    assert server.counts(PENGUINS) == [(0,), (0,)]
    teacher.tell("Undo the reset")
    assert server.counts(PENGUINS) == [(0,), (1,)]


def test_a_vote_given_offline_is_filed_under_its_own_card_and_round(file):
    server, teacher = start(file)
    teacher.tell("slide", PENGUINS.slide)
    (learner := Phone(server).join()).tap("answer", "depth")
    teacher.tell("Vote again").tell("slide", LENGTH.slide)
    learner.sync()
    assert server.counts(PENGUINS) == [(0, 0), (1, 0)]


def test_typed_votes_are_grouped_by_value_and_one_copied_from_the_slide_is_late(file):
    server, teacher = start(file, real_names=True)
    teacher.tell("slide", SCORE.slide)
    for given in ("5", "5.00", "77", "77.0", "88", "88", "99", "<b>"):
        Phone(server).join(f"Typed {given}").vote(given)
    copier = Phone(server).join("Copier")
    teacher.tell("Reveal")
    copier.tap("answer", "5")
    copier.sync()
    assert server.counts(SCORE) == [(2,), (2,), (2,), (1,)]
    works = server.works()
    assert works["Copier"][SCORE].outcome == Outcome.LATE and works["Copier"][SCORE].at_once is None
    assert works["Typed 99"][SCORE].outcome == Outcome.WRONG and works["Typed 99"][SCORE].finished
    assert "after the reveal" in on_the_phone(copier, SCORE)
    (hard,) = gradebook.hardest(server.room.plan, tally.works(server.room, server.members, None))
    assert (hard.tried, hard.missed) == (7, 5)


def test_a_missed_vote_can_be_caught_up_and_class_work_counts_at_home_once_revealed(file):
    server, teacher = start(file)
    teacher.tell("slide", PENGUINS.slide)
    voter, latecomer, own = Phone(server).join().vote("length"), Phone(server).join(), Log()
    voter.side.share(server.room, own)
    assert not result(PENGUINS, own.about(PENGUINS.id)).finished
    teacher.tell("Reveal").tell("pace", "free")
    voter.side.share(server.room, own)
    assert result(PENGUINS, own.about(PENGUINS.id)).outcome == Outcome.RIGHT
    assert latecomer.sync().attempt(PENGUINS).waiting
    front = as_string(Progress(server.room.plan, latecomer.vote("depth").attempt(PENGUINS).events_of).welcome())
    assert "slide=start.length" in front and server.counts(PENGUINS) == [(1,), (0,)]


def test_an_order_from_an_old_screen_is_dropped_and_a_repeated_one_counts_once(file):
    server, projector = start(file)
    projector.tell("slide", PENGUINS.slide)
    asleep = linked(server, projector.side.key)
    asleep.press("Back")
    projector.press("Vote again")
    projector.press("Reset the vote")  # the second half of a double click
    projector.sync()
    assert server.room.stage(PENGUINS) == (0, 2, 0)
    projector.tell("slide", SCORE.slide)
    asleep.show(asleep.run(asleep.outbox.post()))
    assert server.room.slide.step == SCORE and asleep.side.was_overtaken


def test_many_learners_on_two_copies_lose_and_double_nothing(url):
    server, teacher = start(url)
    teacher.tell("slide", PENGUINS.slide)
    copies = [server, Server(url, server.code)]

    def serve(copy):
        return [Phone(copy).join().sync().vote("length").sync() for _ in range(12)]

    with ThreadPoolExecutor(2) as pool:
        learners = [learner for found in pool.map(serve, copies) for learner in found]
    for learner in learners * 2:
        learner.sync()
    for copy in copies:
        assert copy.counts(PENGUINS) == [(24,), (0,)] and len({member.alias for member in copy.members}) == 24


def test_the_code_and_a_learners_token_give_no_power(file):
    server, _ = start(file)
    learner = Phone(server).join("not asked for")
    for secret in (server.code, server.live.id, learner.side.log.get("token").value):
        stranger = linked(server, keys.Key(secret))
        stranger.linked = keys.Key(secret)
        stranger.order("deleted", YES)
        stranger.tell("restore")
    learner.outbox.add("deleted", value=YES, revision=2**60, log=learner.side.log.name)
    learner.sync()
    assert not server.live.deleted and [member.name for member in server.members] == [""]


def test_a_removed_learner_stops_counting_until_that_is_undone(file):
    server, teacher = start(file, real_names=True)
    teacher.tell("slide", PENGUINS.slide)
    learner = Phone(server).join("<img src=x>").vote("length")
    teacher.tell("removed", YES, learner.side.id)
    roster = as_string(
        private_view.the_class(server.room, [], private_view.rows(server.room, tally.everyone(server.live)), None, None)
    )
    assert server.counts(PENGUINS) == [(0,), (0,)] and "&lt;img" in roster and "<img" not in roster
    teacher.tell("removed", "", learner.side.id)
    assert server.counts(PENGUINS) == [(1,), (0,)]


def test_a_locked_phone_stays_in_the_count_for_the_rest_of_the_sitting(file, clock):
    server, teacher = start(file)
    teacher.tell("slide", PENGUINS.slide)
    Phone(server).join()
    clock.skipped = 10 * 60_000
    Phone(server).join().vote("length")
    assert tally.progress(server.room, server.members, PENGUINS) == "1 of 2 has answered"
    assert sorted(row.state for row in private_view.rows(server.room, server.members)) == ["answered", "away"]
    clock.skipped = 24 * 3600_000
    assert tally.progress(server.room, server.members, PENGUINS) == "1 of 1 has answered"


def test_a_wiped_class_returns_when_its_teacher_asks_even_for_a_learner_who_has_left(url):
    server, teacher = start(url)
    teacher.tell("slide", PENGUINS.slide)
    Phone(server).join().vote("depth")
    staying, own_phone = Phone(server).join(), linked(server, teacher.sync().side.key)
    wipe(url)
    server.restart()
    staying.tap("answer", "length")
    assert not staying.sync().screen and not teacher.sync().screen and own_phone.sync().side.can_restore
    own_phone.tell("restore")
    assert staying.sync().screen["about"] == PENGUINS.id and server.counts(PENGUINS) == [(1,), (1,)]


def test_a_deleted_class_leaves_nothing_can_be_undone_and_stays_deleted_after_a_wipe(url):
    server, teacher = start(url, real_names=True)
    teacher.tell("slide", PENGUINS.slide)
    learner = Phone(server).join("Ada").vote("length")
    other = linked(server, teacher.side.key)
    teacher.tell("deleted", YES).tell("undelete")
    assert outcomes(server, PENGUINS) == {"Ada": Outcome.RIGHT}
    teacher.tell("deleted", YES)
    assert "Ada" not in str(learner.sync().outbox.logs) and not teacher.outbox.logs[f"backup-{server.code}"]
    assert len(entries := server.live._store.read(server.live.copy, 0)) == 1 and len(entries[0][1]) < 150
    wipe(url)
    server.restart()
    assert not other.sync().screen and not server.live.id, "nothing returns by itself"
    other.tell("restore")
    teacher.sync()
    assert server.live.deleted and not other.sync().outbox.logs[f"backup-{server.code}"]


def test_a_class_saved_as_a_file_opens_in_another_browser_on_an_empty_server(file):
    server, teacher = start(file, real_names=True)
    teacher.tell("slide", PENGUINS.slide)
    Phone(server).join("Ada").vote("length")
    _, content = keys.as_file(teacher.sync().side.key, server.live.whole())
    wipe(file)
    server.restart()
    ClassKeys((other := Laptop(server).sync()).browser).adopt(*keys.from_file(content))
    other.tell("restore").sync()
    assert outcomes(server, PENGUINS) == {"Ada": Outcome.RIGHT}
    for damaged in (b"", b"[]", content[:-9], content.replace(b"version 1", b"version 9")):
        with pytest.raises(ValueError, match="isn't a saved class"):
            keys.from_file(damaged)


def test_a_teachers_tab_is_sent_no_past_class_but_its_key(file):
    _, teacher = start(file)
    teacher.outbox.logs |= {
        f"{kind}-BBBBBB": {"backup  0": {"kind": "backup", "value": "x" * 10**6}} for kind in ("orders", "backup")
    }
    teacher.lose_session()
    posts = []
    for _ in range(4):
        posts.append(teacher.outbox.post())
        teacher.show(teacher.run(posts[-1]))
    assert teacher.screen and len(str(posts)) < 5000


def test_answers_and_orders_wait_for_a_database_that_is_down(postgres, clock):
    server, teacher = start(postgres.url)
    teacher.tell("slide", PENGUINS.slide)
    learner = Phone(server).join()
    postgres.stop()
    try:
        assert "to be sent" in on_the_phone(learner.vote("length"), PENGUINS) and learner.outbox.taps
        teacher.tell("slide", LENGTH.slide)
        assert "can't be reached" in server.live.trouble and learner.sync().screen["about"] == LENGTH.id
    finally:
        postgres.start()
    assert not learner.sync().outbox.taps
    server.restart()
    server.live.exchange()
    assert server.counts(PENGUINS) == [(1,), (0,)] and server.room.slide.step == LENGTH


def test_a_rate_stops_one_tab_long_before_it_stops_a_school():
    limit = Rate(10, 200, "Wait a minute")
    for number in range(200):
        limit.check(visitor := (f"tab {number // 10}", "school"))
        limit.count(visitor, str(number))
    for visitor in (("tab 0", "home"), ("new tab", "school")):
        with pytest.raises(Refused, match="Wait a minute"):
            limit.check(visitor)


def test_only_pages_with_news_are_woken_the_teachers_first_and_a_few_at_a_time(file):
    (server, teacher), watchers, woken = start(file), Watchers(), []

    def watch(tab, news=lambda: server.room.slide.name):
        watchers.watch(tab, Watcher(server.live, news, is_teacher=tab == "teacher", wake=lambda: not woken.append(tab)))

    for tab in (*map(str, range(AT_ONCE + 2)), "teacher"):
        watch(tab)
    watch("own pace", lambda: server.room.pace)
    teacher.tell("slide", PENGUINS.slide)
    watchers.order_given()
    watchers.wake()
    assert woken[0] == "teacher" and len(woken) == AT_ONCE
    for tab in woken:  # each redrawn page makes room for the next
        watch(tab)
        watchers.wake()
    assert len(woken) == len(set(woken)) == AT_ONCE + 3 and "own pace" not in woken


def test_a_page_can_tell_that_it_was_never_woken(file, clock):
    server, teacher = start(file)
    watcher = Watcher(server.live, lambda: server.room.slide.name)
    teacher.tell("slide", PENGUINS.slide)
    assert not watcher.was_missed
    clock.skipped = 20_000
    assert watcher.was_missed


def test_everyones_line_follows_moves_and_drops_out_after_reset_or_show_me(file):
    server, teacher = start(file)
    teacher.tell("slide", LENGTH.slide)
    learner = Phone(server).join()
    for length in range(tally.STUCK_MOVES):
        learner.tap("move", values={"length": 32 + length})
    learner.sync()
    assert [row.state for row in private_view.rows(server.room, server.members)] == ["stuck: 10 tries"]
    assert tally.progress(server.room, server.members, LENGTH) == "0 of 1 have done it"
    for kind, lengths in (("hint", [41]), ("reset", []), ("move", [50]), ("show", [])):
        learner.tap(kind, values={"length": 50})
        learner.sync()
        assert [scene.length for scene in tally.scenes(server.room, server.members, LENGTH)] == lengths


def test_the_overlay_draws_each_line_where_its_learner_left_it():
    card = LENGTH.card
    room = tuple(replace(card.scene, length=length) for length in (40, 44, 44, 50))
    (panel,) = overlay.Overlay(card, room, False)(card.scene).panels
    lines = [mark for mark in panel.marks if mark.style.kind == "line"]
    assert [(mark.x[0], mark.style.colour) for mark in lines] == [(40, ACCENT), (44, ACCENT), (50, ACCENT)]
    assert lines[1].style.size > lines[0].style.size and not any(mark.style.hollow for mark in panel.marks)


@pytest.mark.parametrize("slug", course.DECKS)
def test_every_overlay_shows_the_room_and_then_one_answer_in_black(slug):
    for card in course.deck(slug).cards.values():
        if isinstance(card.challenge, Reach) and overlay.noun(card):
            empty, room, best = (
                [mark for panel in overlay.Overlay(card, *shown)(card.scene).panels for mark in panel.marks]
                for shown in (((), False), ((card.scene, card.end), False), ((card.scene, card.end), True))
            )
            for before, after, colour in ((empty, room, ACCENT), (room, best, INK)):
                drawn = [
                    sum(np.isfinite(m.x).sum() for m in each if m.style.colour == colour) for each in (before, after)
                ]
                assert drawn[1] > drawn[0], card.key


def test_forward_alone_takes_a_class_through_every_slide_of_a_plan(file):
    (server, teacher), passed = start(file, plan="180"), set()
    while forward := teacher.screen[1].forward:
        teacher.press(forward.label)
        teacher.show(teacher.run(teacher.outbox.post()))
        passed.add(server.room.slide.step)
    assert passed >= set(plans.PLANS["180"].steps)
    assert all(server.room.stage(each).shown for each in server.room.plan.challenges)


def test_a_damaged_order_from_a_browser_changes_nothing(file):
    server, _ = start(file)
    orders = [Event("slide", value="nowhere", at=9), Event("pace", value="?", at=9), Event("take", PENGUINS.id, "-", 9)]
    server.live.add({TEACHER: orders})
    assert (server.room.slide.kind, server.room.pace, server.room.stage(PENGUINS)) == ("title", "paced", (0, 1, 0))


def test_no_page_outside_a_class_imports_the_database():
    pages = ", ".join(f"lib.ui.{page}_page" for page in ("start", "lesson", "workshop", "present", "marking"))
    subprocess.run(
        [sys.executable, "-c", f"import sys, {pages}; assert 'sqlalchemy' not in sys.modules"], cwd=ROOT, check=True
    )
