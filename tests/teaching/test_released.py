"""What the first release stored opens whole."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import msgspec
import pytest
import sqlalchemy as sql

from lib.browser.browser import Browser, Post
from lib.cards.learner import Learner
from lib.cards.result import WORDS, result
from lib.lesson_kit import course
from lib.live_class import database, tally
from lib.live_class.keys import Key
from lib.marking import hand_in
from lib.marking.work import answers_in_words
from tests.teaching.test_store import reopened, run_sql
from tests.teaching.world import Laptop, Phone, Server
from tools.outbox import Outbox

RELEASED = Path(__file__).parents[1] / "released" / "1"
EXPECTED, BROWSERS = (json.loads((RELEASED / f"{name}.json").read_bytes()) for name in ("expected", "class_browsers"))
CLASS = EXPECTED["class"]


def storage(held):
    return {
        key.removeprefix("boundary-lab-"): json.loads(text)
        for key, text in held.items()
        if key.startswith("boundary-lab-")
    }


def as_then(step, found):
    last, settings = found.last * (found.last != found.first), answers_in_words(step, found)[2]
    said = {"result": WORDS[found.outcome], "first": found.first, "last": last, "tries": found.tries}
    return said | {"settings": settings, "sentence": found.sentence}


def test_a_browsers_results_open_whole_and_are_stored_in_the_new_form():
    outbox = Outbox(storage(json.loads((RELEASED / "browser_results.json").read_bytes())))
    for _ in range(2):  # the second session reads what the first one wrote
        learner = Learner(browser := Browser())
        for _ in range(3):
            browser.receive(msgspec.convert(outbox.post(), Post))
            log = learner.log
            outbox.receive(browser.mail())
        expected, opened = EXPECTED["browser_results"], sorted((e for e in log if e.kind == "open"), key=lambda e: e.at)
        steps = map(course.step, expected["answers"])
        assert {step.id: as_then(step, result(step, log.about(step.id))) for step in steps} == expected["answers"]
        assert {event.about for event in opened} == set(expected["opened"]) and opened[-1].about == expected["last"]
        assert all(isinstance(entry, dict) for entry in outbox.logs["results"].values())


@pytest.mark.parametrize("name", EXPECTED["hand_ins"])
def test_a_hand_in_opens_whole(name):
    work, expected = hand_in.read((RELEASED / name).read_bytes()), EXPECTED["hand_ins"][name]
    assert (work.name, work.plan.name) == (expected["name"], expected["plan"])
    assert {step.id: as_then(step, found) for step, found in work.results.items()} == expected["answers"]


def assert_whole(server):
    room = server.room
    assert (room.plan.name, room.real_names, room.slide.name, room.pace) == tuple(
        CLASS[key] for key in ("plan", "real_names", "slide", "pace")
    )
    listed = {each.id: (each.alias, each.name, room.has_removed(each.id)) for each in tally.everyone(server.live)}
    assert listed == {each["id"]: (each["alias"], each["name"], each["removed"]) for each in CLASS["learners"]}
    for card, rows in CLASS["splits"].items():
        assert sorted(map(list, server.counts(course.step(card)))) == sorted(row["counts"] for row in rows)
    changed = set()
    for name, results in server.works().items():
        now = {step.id: as_then(step, found) for step, found in results.items() if WORDS[found.outcome] != "not done"}
        assert now.keys() == CLASS["answers"][name].keys()
        for card, then in CLASS["answers"][name].items():
            assert [now[card][key] for key in ("first", "settings", "sentence")] == [
                then[key] for key in ("first", "settings", "sentence")
            ]
            changed |= {(then["result"], now[card]["result"])} - {(then["result"],) * 2}
    # That release hid a second vote that was changed for the worse, and left a wrong typed vote unfinished.
    assert changed == {("right", "changed to wrong"), ("not solved", "wrong")}


def test_a_class_database_opens_whole_and_its_browsers_add_nothing_twice(url, tmp_path):
    with closing(sqlite3.connect(":memory:")) as saved:
        saved.executescript((RELEASED / "class.sql").read_text(encoding="utf-8"))
        (tmp_path / "new").mkdir()
        with database.engine(url).begin() as db:
            for name, declaration in saved.execute(
                "SELECT name, sql FROM sqlite_master WHERE type = 'table'"
            ).fetchall():
                db.execute(sql.text(declaration.replace("DOUBLE", "DOUBLE PRECISION")))
                for row in saved.execute(f"SELECT * FROM {name}"):
                    values = {f"v{place}": value for place, value in enumerate(row)}
                    db.execute(
                        sql.text(f"INSERT INTO {name} VALUES ({', '.join(':' + key for key in values)})"), values
                    )
    server = reopened(Server(url, CLASS["code"]))
    assert_whole(server)
    assert reopened(Server(url, CLASS["deleted_code"])).live.deleted and run_sql(
        url, "SELECT * FROM boundary_lab_schema"
    ) == [(2,)]
    assert Laptop(server, storage(BROWSERS["teacher"])).sync().screen
    assert all(Phone(server, storage(held)).sync().screen for held in BROWSERS["learners"])
    assert_whole(reopened(server))


def test_the_teachers_browser_alone_restores_the_class(file):
    teacher = Laptop(server := Server(file, CLASS["code"]), storage(BROWSERS["teacher"]))
    teacher.tell("restore").sync()
    assert teacher.side.key.id == Key(CLASS["secret"]).id
    assert_whole(reopened(server))
