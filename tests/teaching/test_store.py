"""The database under a live class: its limits, its upkeep, and the ways in which hosts really offer it."""

import logging
import os

import psutil
import pytest
import sqlalchemy as sql

from lib.browser.log import Event
from lib.live_class import aliases, database, participant, state, store
from lib.live_class.classes import Classes
from lib.live_class.keys import Key
from lib.live_class.limits import KEPT_MS, MOST_LEARNERS, Refused
from lib.ui import database as settings
from tests.teaching.world import Phone, Server, start
from tools.postgres import PGBOUNCER, pooler


def run_sql(url, statement):
    engine = database.engine(url)
    with engine.connect().execution_options(isolation_level="AUTOCOMMIT") as db:
        found = db.execute(sql.text(statement))
        rows = found.all() if found.returns_rows else None
    engine.dispose()
    return rows


def wipe(url):
    for table in store.TABLES.tables:
        run_sql(url, f"DROP TABLE IF EXISTS {table}")


def reopened(server):
    again = Server(server.url, server.code)
    again.live.exchange()
    return again


def test_a_class_is_deleted_on_time_and_use_puts_that_off(url, clock):
    (idle, _), (used, teacher) = start(url, "idle"), start(url, "used")
    Phone(idle).join()
    clock.skipped = KEPT_MS - 60_000
    teacher.sync()
    clock.skipped = KEPT_MS + 60_000
    assert not reopened(idle).room and reopened(used).room
    store.Store(url).sweep()
    assert run_sql(url, "SELECT DISTINCT copy FROM boundary_lab_journal") == [(used.live.copy,)]


def test_classes_that_nobody_joined_give_way_and_starting_is_limited(url, monkeypatch):
    monkeypatch.setattr(store, "MOST_CLASSES", 3)
    joined, _ = start(url)
    Phone(joined).join()
    classes = Classes(url)
    codes = [Key(classes.start("45", False, ("tab", "school"))).code for _ in range(5)]
    assert classes.store.find([joined.code, *codes]).keys() >= {joined.code, codes[-1]}
    assert run_sql(url, "SELECT count(*) FROM boundary_lab_rooms") == [(3,)]
    with pytest.raises(Refused, match="Wait a minute"):
        classes.start("45", False, ("tab", "school"))
    classes.close()
    run_sql(url, "UPDATE boundary_lab_rooms SET joined = true")
    with pytest.raises(Refused, match="already keeps"):
        classes.store.create("BBBBBB", "id", b"", False)


def test_limits_and_a_newer_schema_are_refused_in_words(url, monkeypatch):
    monkeypatch.setattr(participant, "MOST_LEARNERS", 1)
    server, teacher = start(url)
    teacher.tell("slide", "start.penguins")
    learner = Phone(server).join()
    with pytest.raises(Refused, match="full"):
        Phone(server).join()
    monkeypatch.setattr(participant, "MOST_LOG_BYTES", 1)
    assert "any more" in learner.vote("length").side.problem and len(aliases.NAMES) > MOST_LEARNERS
    run_sql(url, f"UPDATE boundary_lab_schema SET version = {store.VERSION + 1}")
    assert "newer" in reopened(server).live.trouble


def test_a_long_journal_is_folded_up_and_a_copy_that_lags_misses_nothing(url, monkeypatch):
    monkeypatch.setattr(state, "JOURNAL_SLACK", 500)
    server, _ = start(url)
    lagging = reopened(server)
    for number in range(60):
        server.live.add(
            {
                "someone": [
                    Event("move", "start/length", f"length={number}", number),
                    Event("answer", id=str(number % 3)),
                ]
            }
        )
        server.live.exchange()
    lagging.live.add({"another": [Event("name", value="Bo")]})
    lagging.live.exchange()
    assert run_sql(url, "SELECT count(*) FROM boundary_lab_journal")[0][0] < 20
    for copy in (lagging, reopened(server)):
        assert set(copy.live.logs["someone"]) == set(server.live.logs["someone"]) and "another" in copy.live.logs


@pytest.mark.skipif(not PGBOUNCER and not os.environ.get("CI"), reason="PgBouncer is not installed.")
def test_a_transaction_pooler_and_a_database_that_is_not_utf_8_both_serve(postgres, clock):
    run_sql(postgres.url, "DROP DATABASE IF EXISTS latin WITH (FORCE)")
    run_sql(postgres.url, "CREATE DATABASE latin ENCODING 'SQL_ASCII' TEMPLATE template0")
    with pooler(postgres, connections=1) as pooled:
        for url in (pooled, postgres.url.removesuffix("postgres") + "latin"):
            server, _ = start(url, real_names=True)
            other = reopened(server)
            for number in range(8):
                Phone([server, other][number % 2]).join(f"Zoë 李 {number}")
                assert not server.live.trouble + other.live.trouble
            assert sorted(reopened(server).works()) == [f"Zoë 李 {number}" for number in range(8)]


def test_a_database_that_stalls_is_given_up_on_and_nothing_is_lost(postgres, clock, monkeypatch):
    monkeypatch.setattr(database, "DEADLINE_SECONDS", 0.3)
    server, _ = start(f"{postgres.url}?application_name=stalling")
    stopped = [
        psutil.Process(pid)
        for (pid,) in run_sql(postgres.url, "SELECT pid FROM pg_stat_activity WHERE application_name = 'stalling'")
    ]
    for process in stopped:
        process.suspend()
    try:
        server.live.add({"someone": [Event("name", value="Bo")]})
        server.live.exchange()
    finally:
        for process in stopped:
            process.resume()
    assert stopped and "someone" in reopened(server).live.logs


@pytest.mark.parametrize("password", ["p@ss/w:rd#1?", "p%40ss%2Fw%3Ard%231%3F"])
def test_a_password_is_read_whole_and_never_logged(password, caplog):
    address = f"postgresql://lab:{password}@127.0.0.1:1/db?sslmode=disable"
    assert (database.engine(address).url.password, database.engine(address).url.port) == ("p@ss/w:rd#1?", 1)
    with caplog.at_level(logging.WARNING), pytest.raises(Refused):
        store.Store(address).sweep()
    assert "127.0.0.1" in caplog.text and "w:rd" not in caplog.text


@pytest.mark.parametrize(
    ("secrets", "expected"),
    [
        ('BOUNDARY_LAB_DATABASE_URL = "postgresql://host/db"', "PostgreSQL database"),
        ('OTHER_TOKEN = "abc"', "SQLite"),
        ("BOUNDARY_LAB_DATABASE_URL = postgresql://host/db", "has a mistake"),
        ('BOUNDRY_LAB_DATABASE_URL = "host/db"', "but not as"),
        ('[connections]\nurl = "postgresql://host/db"', "but not as"),
    ],
)
def test_mistyped_secrets_never_choose_the_file_in_silence(secrets, expected, tmp_path, monkeypatch):
    from streamlit.runtime.secrets import Secrets
    from streamlit.testing.v1.util import patch_config_options

    (path := tmp_path / "secrets.toml").write_text(secrets, encoding="utf-8")
    monkeypatch.delenv(settings.SETTING)
    monkeypatch.setattr(settings.st, "secrets", Secrets())
    monkeypatch.setattr(settings.st, "get_option", lambda _: [str(path)])
    with patch_config_options({"secrets.files": [str(path)]}):
        try:
            said = settings.description()
        except Refused as problem:
            said = str(problem)
    assert expected in said
