"""A live class without a browser, on both real databases."""

import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import UTC

import numpy as np
import pytest
import sqlalchemy as sql

from lib.plans import plans
from lib.classroom.live import guesses, keys, leading, overlay, tally
from lib.classroom.live import store as storage
from lib.classroom.live.desk import Desk
from lib.classroom.live.room import KEPT_SECONDS, MOST_LEARNERS, Deleted, Refused, Room, Unreachable, public_id
from lib.classroom.live.seat import ClassRecord, Following, Seat
from lib.classroom.live.store import Store
from lib.plans.plans import Step
from lib.classroom.record import Record
from lib.figures.marks import ACCENT, INK
from lib.lesson_kit import course
from lib.lesson_kit.cards import Reach
from lib.markup import live_desk, live_phone, live_slide
from tools.harness import ROOT


def step(name):
    slug, key = name.split("/")
    return Step(course.deck(slug), course.deck(slug).cards[key])


PENGUINS, SCORE, LENGTH = map(step, ("start/penguins", "boundary/score", "start/length"))


@pytest.fixture(autouse=True)
def _no_waiting(monkeypatch):
    monkeypatch.setattr(storage, "FRESH_SECONDS", 0)
    monkeypatch.setattr(storage, "RETRY_SECONDS", 0)
    monkeypatch.setattr("lib.classroom.live.desk.COPY_SECONDS", -1)


def run_sql(url, work):
    with storage._engine(url).begin() as db:
        work(db)


@pytest.fixture(params=["sqlite", "postgres"])
def url(request, tmp_path):
    if request.param == "sqlite":
        return f"sqlite:///{tmp_path}/new/classes.sqlite"
    return request.getfixturevalue("postgres").url


def teacher(url, real_names=False):
    desk = Desk(store := Store(url), Record(), *store.start("45", real_names))
    desk.sync()
    return desk


def learner(desk, name="", store=None):
    seat = Seat(store or desk.store, desk.room.code, Record())
    seat.join(desk.room, name)
    seat.sync()
    return seat


def at(seat, place):
    seat.sync()
    room = seat.room
    return Following(*place, ClassRecord(seat, room), room.plan, stage=room.stage(place), paced=room.pace == "paced")


def vote(seat, place, given):
    at(seat, place).answer(given)
    seat.sync()


def press(desk, label):
    back, forward, others = leading.moves(desk.room)
    desk.tell(*next(move for move in (back, forward, *others) if move.label == label)[1:])


def counts(desk, place):
    desk.sync()
    return [row.counts for row in tally.split(desk.members, place, desk.room.stage(place).rounds)]


def test_two_votes_are_counted_once_each_and_no_verdict_comes_before_the_reveal(url):
    desk = teacher(url, real_names=True)
    ada, bo, late = (learner(desk, name) for name in ("Ada", "Bo", "Cy"))
    desk.tell("go", PENGUINS.slide)
    for seat, given in ((ada, "length"), (bo, "depth"), (bo, "length"), (late, "no such option")):
        vote(seat, PENGUINS, given)
    assert counts(desk, PENGUINS) == [(1,), (1,)]
    held = "".join(live_phone.slots(ada, at(ada, PENGUINS), PENGUINS.card.scene).values())
    assert "Your vote is in" in held and "data-tone" not in held and at(ada, PENGUINS).waiting
    press(desk, "Vote again")
    for seat in (bo, late):
        vote(seat, PENGUINS, "length")
    press(desk, "Reveal")
    vote(ada, PENGUINS, "depth")
    assert counts(desk, PENGUINS) == [(1, 2), (1, 0)]
    assert [at(seat, PENGUINS).standing.outcome for seat in (ada, bo, late)] == ["right"] * 3
    results = [(work.name, work.at(PENGUINS).result) for work in tally.works(desk.room, desk.members, UTC)]
    assert results == [("Ada", "right"), ("Bo", "right in the end"), ("Cy", "right")]
    press(desk, "Reset the vote")
    vote(ada, PENGUINS, "depth")
    assert counts(desk, PENGUINS) == [(0,), (1,)]


def test_typed_numbers_are_grouped_by_their_value(tmp_path):
    desk, right = teacher(f"sqlite:///{tmp_path}/db"), SCORE.card.right_number
    for given in (f"{right:g}", f"{right:.2f}", "77", "77.0", "88", "88", "99", "<b>"):
        vote(learner(desk), SCORE, given)
    assert counts(desk, SCORE) == [(2,), (2,), (2,), (1,)]


def test_many_learners_on_two_copies_lose_and_double_nothing(url):
    desk = teacher(url)
    copies = [desk.store, Store(url) if url.startswith("postgres") else desk.store]

    def tab(number):
        store, token = copies[number % 2], f"learner {number // 2}"
        store.join(desk.room.id, token)
        store.save(desk.room.id, token, {PENGUINS.name: ("length", "depth")[number % 2], f"a/b/{number % 2}": "yes"})

    with ThreadPoolExecutor(12) as pool:
        list(pool.map(tab, range(60)))
    assert sum(count for (count,) in counts(desk, PENGUINS)) == 30
    assert len({member.alias for member in desk.members}) == 30
    assert all(len(member.entries) == 3 for member in desk.members)


def test_the_code_and_a_learners_token_give_no_power(url):
    desk, other = teacher(url), teacher(url)
    seat, store = learner(desk, "not asked for"), desk.store
    for secret in (desk.room.code, desk.room.id, seat.own("token"), ""):
        assert store.members(secret) == []
        for action in (store.tell, store.delete, lambda key: store.restore(key, replace(desk.room, revision=9))):
            with pytest.raises(Refused):
                action(secret)
        with pytest.raises(Refused):
            store.restore_members(secret, [])
    assert not store.save(desk.room.id, public_id(seat.own("token")), {PENGUINS.name: "depth"})
    assert not store.save(other.room.id, seat.own("token"), {PENGUINS.name: "depth"})
    assert store.members(other.secret) == []
    assert [(member.name, member.entries) for member in store.members(desk.secret)] == [("", {})]


def test_a_removed_learner_stops_counting_until_that_is_undone(url):
    desk = teacher(url, real_names=True)
    vote(seat := learner(desk, "<img src=x>"), PENGUINS, "length")
    desk.tell("remove", public_id(seat.own("token")))
    seat.sync()
    assert seat.removed and counts(desk, PENGUINS) == [(0,), (0,)]
    assert "&lt;img" in live_desk.roster(desk) and "<img" not in live_desk.roster(desk)
    desk.tell("readmit", public_id(seat.own("token")))
    assert counts(desk, PENGUINS) == [(1,), (0,)]


def test_browsers_restore_a_wiped_store_even_for_a_learner_who_has_left(url):
    desk = teacher(url)
    gone, staying = learner(desk), learner(desk)
    desk.tell("go", PENGUINS.slide)
    vote(gone, PENGUINS, "depth")
    desk.sync()
    run_sql(url, storage.TABLES.drop_all)
    vote(staying, PENGUINS, "length")
    assert staying.trouble
    key = keys.key_to(desk.kept, desk.room.code)
    again = Desk(Store(url), desk.kept, key.secret, key.room)
    again.sync()
    staying.sync()
    assert not staying.trouble and staying.room.slide_name == PENGUINS.slide
    assert counts(again, PENGUINS) == [(1,), (1,)]
    assert {member.alias for member in again.members} == {gone.own("alias"), staying.own("alias")}


def test_answers_and_orders_wait_for_a_database_that_is_down(postgres):
    desk = teacher(postgres.url)
    seat = learner(desk)
    postgres.stop()
    try:
        vote(seat, PENGUINS, "length")
        desk.tell("go", LENGTH.slide)
        assert seat.trouble == desk.trouble == storage.NO_ANSWER and desk.room.slide.step == LENGTH
        assert "to be sent" in live_phone.slots(seat, at(seat, PENGUINS), PENGUINS.card.scene)["answers"]
    finally:
        postgres.start()
    seat.sync()
    assert counts(desk, PENGUINS) == [(1,), (0,)] and desk.store.find(desk.room.code).slide.step == LENGTH


def test_a_deleted_or_expired_class_is_gone_and_no_browser_brings_it_back(url):
    desk, old = teacher(url), teacher(url)
    seat, _ = learner(desk), learner(old)
    phone = Desk(desk.store, Record(), desk.secret, desk.room)
    desk.delete()
    phone.sync()
    seat.sync()
    assert phone.deleted and seat.deleted and seat.kept.entries == {} and not any(desk.kept.entries.values())
    with pytest.raises(Deleted):
        desk.store.restore(desk.secret, replace(desk.room, revision=99))
    long_ago = time.time() - KEPT_SECONDS - 60
    run_sql(url, lambda db: db.execute(storage.CLASSES.update().values(used=long_ago)))
    keys.keep(old.kept, keys.Key(old.secret, old.room, long_ago))
    (later := Desk(Store(url), old.kept, old.secret, old.room)).sync()
    assert later.deleted and later.store.find(old.room.code) is None
    assert later.store.members(old.secret) == later.store.members(desk.secret) == []


def test_limits_and_a_newer_schema_are_refused_in_words(url, monkeypatch):
    monkeypatch.setattr(storage, "MOST_LEARNERS", 1)
    monkeypatch.setattr(storage, "MOST_CLASSES", 1)
    seat = learner(desk := teacher(url))
    with pytest.raises(Refused, match="full"):
        learner(desk)
    with pytest.raises(Refused, match="already keeps"):
        desk.store.start("45")
    with pytest.raises(Refused, match="any more"):
        desk.store.save(desk.room.id, seat.own("token"), {"long": "x" * storage.MOST_RECORD_BYTES})
    run_sql(url, lambda db: db.execute(sql.update(storage.SCHEMA).values(version=storage.VERSION + 1)))
    with pytest.raises(Unreachable, match="newer"):
        Store(url).find(desk.room.code)
    assert len(storage.names.NAMES) > MOST_LEARNERS


def test_wrong_codes_stop_one_tab_long_before_they_stop_a_school():
    limit = guesses.Guesses()
    for number in range(guesses.MOST_FROM_AN_ADDRESS):
        limit.check(f"tab {number // guesses.MOST_FROM_A_TAB}", "school")
        limit.missed(f"tab {number // guesses.MOST_FROM_A_TAB}", "school", str(number))
    for who in (("tab 0", "home"), ("new tab", "school")):
        with pytest.raises(Refused, match="Wait a minute"):
            limit.check(*who)


def test_a_saved_room_reads_back_and_a_damaged_one_is_refused():
    room = Room(public_id("secret"), "45").told("go", LENGTH.slide).told("stage", "start/length 2 1 1")
    assert Room.read(room.write()) == room == room.told("go", "nowhere").told("stage", "no/card 0 1 1")
    for text in ("", "[]", "{}", room.write().replace('"45"', '"nothing"')):
        with pytest.raises(ValueError):
            Room.read(text)


def test_a_learner_who_keeps_trying_is_shown_as_stuck(tmp_path):
    desk = teacher(f"sqlite:///{tmp_path}/db")
    desk.tell("go", LENGTH.slide)
    attempt = at(seat := learner(desk), LENGTH)
    for length in range(tally.STUCK_MOVES):
        attempt.move(LENGTH.card.scene, moved := replace(LENGTH.card.scene, length=32 + length))
    seat.sync()
    desk.sync()
    assert "1 stuck" in live_desk.roster(desk) and live_slide.progress(desk, LENGTH) == "0 of 1 have done it"
    assert overlay.scenes(desk.members, LENGTH) == (moved,)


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


def test_forward_alone_takes_a_class_through_every_slide_of_a_plan():
    room, passed = Room(public_id("secret"), "180"), set()
    while forward := leading.moves(room).forward:
        room = room.told(*forward[1:])
        passed.add(room.slide.step)
    assert passed >= set(plans.PLANS[180].steps) and all(room.stage(each).shown for each in room.plan.challenges)


def test_no_page_outside_a_class_imports_the_database():
    pages = ", ".join(f"lib.ui.{page}_page" for page in ("start", "lesson", "workshop", "present", "marking"))
    subprocess.run(
        [sys.executable, "-c", f"import sys, {pages}; assert 'sqlalchemy' not in sys.modules"], cwd=ROOT, check=True
    )
