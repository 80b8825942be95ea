"""The way to the database: SQLite for one server, or PostgreSQL for several, perhaps far away and behind a pooler."""

import logging
import re
import socket
import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from pathlib import Path
from typing import TypeVar
from urllib.parse import quote, unquote

import sqlalchemy as sql
from sqlalchemy.exc import ArgumentError, SQLAlchemyError

from lib.live_class.limits import Refused

T = TypeVar("T")
DEADLINE_SECONDS = 15
NO_ANSWER = "The class's database can't be reached just now."
NO_URL = "The database address in this app's settings isn't a PostgreSQL URL."


def engine(address: str) -> sql.Engine:
    # People paste a password as it is. Left like that, the part after an @ would be taken for the host, and logged.
    escaped = re.sub(r"^(\w[^:]*://[^:/]*:)(.*)(?=@)", lambda found: found[1] + quote(unquote(found[2]), ""), address)
    try:
        url = sql.make_url(escaped)
    except (ArgumentError, ValueError):
        raise Refused(NO_URL) from None
    if url.drivername == "sqlite":
        # A connection that stayed open would go on writing to a file that has been wiped.
        found = sql.create_engine(url, poolclass=sql.NullPool, hide_parameters=True)
        sql.event.listen(found, "connect", lambda connection, _: connection.execute("PRAGMA secure_delete = ON"))
        return found
    if not url.drivername.startswith("postgres"):
        raise Refused(NO_URL)
    # A transaction pooler can't keep prepared statements.
    options = {"connect_timeout": 5, "prepare_threshold": None, "client_encoding": "utf8"}
    url = url.set(drivername="postgresql+psycopg")
    return sql.create_engine(url, connect_args=options, pool_timeout=DEADLINE_SECONDS, hide_parameters=True)


@contextmanager
def _deadline(connection: sql.Connection) -> Iterator[None]:
    """A database that has stalled sends no error, and a pooler passes on no time limit, so we hang up."""
    driver = connection.connection.driver_connection

    def hang_up() -> None:
        with suppress(Exception), socket.fromfd(driver.fileno(), socket.AF_INET, socket.SOCK_STREAM) as line:  # type: ignore[union-attr]
            line.shutdown(socket.SHUT_RDWR)

    timer = threading.Timer(DEADLINE_SECONDS, hang_up)
    timer.daemon = True
    timer.start()
    try:
        yield
    finally:
        timer.cancel()


class Database:
    def __init__(self, address: str, prepare: Callable[[sql.Connection], None]) -> None:
        self._engine, self._prepare, self._prepared = engine(address), prepare, False
        self._is_file = self._engine.name == "sqlite"
        # SQLite has one writer at a time. Threads that queue here don't have to poll for their turn.
        self._turn: AbstractContextManager[object] = threading.Lock() if self._is_file else nullcontext()
        self._preparing = threading.Lock()

    def _once(self, work: Callable[[sql.Connection], T], atomic: bool) -> T:
        with self._turn, self._engine.connect() as db, nullcontext() if self._is_file else _deadline(db):
            if not atomic and not self._is_file:
                db.execution_options(isolation_level="AUTOCOMMIT")  # one round trip, where a transaction takes three
            with db.begin():
                return work(db)

    def _ready(self) -> None:
        with self._preparing:
            if not self._prepared:
                if self._is_file:
                    Path(self._engine.url.database or "").parent.mkdir(mode=0o700, parents=True, exist_ok=True)
                self._once(self._prepare, atomic=True)
                self._prepared = True

    def run(self, work: Callable[[sql.Connection], T], atomic: bool = False) -> T:
        """Raises Refused. A second try finds a new connection, and makes the tables again if they were wiped."""
        for _ in range(2):
            try:
                self._ready()
                return self._once(work, atomic)
            except (SQLAlchemyError, OSError) as problem:
                self._prepared, cause = False, getattr(problem, "orig", problem)
        logging.getLogger(__name__).warning("%s %s", NO_ANSWER, cause)
        raise Refused(NO_ANSWER)
