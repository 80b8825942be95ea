"""Classes in a database: SQLite for one server, or PostgreSQL for several. It holds no secret, only their hashes."""

import logging
import threading
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from secrets import token_hex, token_urlsafe

import msgspec
import sqlalchemy as sql
from cachetools import TTLCache
from platformdirs import user_data_path
from sqlalchemy.exc import ArgumentError, IntegrityError, SQLAlchemyError

from lib.classroom.live import names
from lib.classroom.live.room import (
    KEPT_SECONDS,
    MOST_CLASSES,
    MOST_LEARNERS,
    SECOND,
    Deleted,
    Refused,
    Room,
    Unreachable,
    code_of,
    public_id,
)
from lib.classroom.live.tally import Member

VERSION = 1
FRESH_SECONDS = 0.2  # a room is read once for all the learners who ask within this time
RETRY_SECONDS = 2  # after a failure, nobody waits for the database again until then
TRIAL_SECONDS = 15  # nor while one visitor's request is finding out whether it is back
SWEEP_SECONDS = 3600
MOST_RECORD_BYTES = 100_000
NO_ANSWER = "The class's database can't be reached just now."
NEWER = "The class's database was made by a newer Boundary Lab. Update this app."
NOT_YOURS = "Only this class's teacher can do that."

TABLES = sql.MetaData()
SCHEMA = sql.Table("boundary_lab_schema", TABLES, sql.Column("version", sql.Integer, primary_key=True))
CLASSES = sql.Table(
    "boundary_lab_classes",
    TABLES,
    sql.Column("code", sql.String(16), primary_key=True),
    sql.Column("id", sql.String(32), nullable=False, unique=True),
    sql.Column("room", sql.Text),  # empty once it is deleted, so that no browser restores it
    sql.Column("used", sql.Double, nullable=False),
)
LEARNERS = sql.Table(
    "boundary_lab_learners",
    TABLES,
    sql.Column("class_id", sql.String(32), primary_key=True),
    sql.Column("id", sql.String(32), primary_key=True),
    sql.Column("alias", sql.Text, nullable=False),
    sql.Column("name", sql.Text, nullable=False),
    sql.Column("entries", sql.Text, nullable=False),
    sql.Column("seen", sql.Double, nullable=False),
)

_read_room = lru_cache(maxsize=256)(Room.read)


def _engine(address: str) -> sql.Engine:
    default = sql.URL.create("sqlite", database=str(user_data_path("boundary-lab", False) / "classes.sqlite"))
    url = sql.make_url(address or default)
    if url.drivername == "sqlite":
        # A connection that stayed open would go on writing to a file that has been wiped.
        engine = sql.create_engine(url, poolclass=sql.NullPool, hide_parameters=True)
        sql.event.listen(engine, "connect", lambda connection, _: connection.execute("PRAGMA secure_delete = ON"))
        return engine
    if not url.drivername.startswith("postgres"):
        raise ArgumentError("neither SQLite nor PostgreSQL")
    return sql.create_engine(
        url.set(drivername="postgresql+psycopg"),
        connect_args={"connect_timeout": 3, "tcp_user_timeout": 5000},
        pool_pre_ping=True,
        pool_timeout=5,
        hide_parameters=True,
    )


def _is_final(name: str) -> bool:
    """A first answer, and the answer in a second vote."""
    return name.count("/") == 1 or name.endswith(SECOND)


class Store:
    """Every method may raise Unreachable. What needs a teacher takes their secret, and finds the class by it."""

    def __init__(self, address: str = "") -> None:
        try:
            self._engine = _engine(address)
        except (ArgumentError, ValueError):
            raise Unreachable("The database address in this app's settings isn't a PostgreSQL URL.") from None
        self._is_file = self._engine.name == "sqlite"
        # SQLite has one writer at a time. Threads that queue here don't have to poll for their turn.
        self._turn: AbstractContextManager[object] = threading.Lock() if self._is_file else nullcontext()
        self._preparing, self._reading = threading.Lock(), threading.Lock()
        self._prepare_at = self._retry_at = 0.0
        self._down = ""
        self._rooms: TTLCache[str, tuple[str | None] | None] = TTLCache(MOST_CLASSES, FRESH_SECONDS)

    def _prepare(self) -> None:
        """Makes the tables if they are missing, and deletes the classes whose time is up."""
        if self._is_file:
            Path(self._engine.url.database or "").parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with self._engine.begin() as db:
            if not self._is_file:
                db.execute(sql.select(sql.func.pg_advisory_xact_lock(VERSION)))  # two copies may start together
            SCHEMA.create(db, checkfirst=True)
            version = db.scalar(sql.select(SCHEMA.c.version))
            if version is None:
                db.execute(SCHEMA.insert().values(version=VERSION))
            elif version != VERSION:
                raise Unreachable(f"Its schema has version {version}.")
            TABLES.create_all(db)
            db.execute(CLASSES.delete().where(CLASSES.c.used < time.time() - KEPT_SECONDS))
            db.execute(LEARNERS.delete().where(LEARNERS.c.class_id.not_in(sql.select(CLASSES.c.id))))

    def _fail(self, why: str, problem: object) -> Unreachable:
        logging.getLogger(__name__).warning("%s %s", why, getattr(problem, "orig", problem))
        self._down, self._prepare_at, self._retry_at = why, 0, time.time() + RETRY_SECONDS
        return Unreachable(why)

    def _check(self) -> None:
        if time.time() < self._retry_at:
            raise Unreachable(self._down)

    def _ready(self) -> None:
        self._check()
        with self._preparing:
            self._check()
            if time.time() < self._prepare_at:
                return
            if self._down:
                self._retry_at = time.time() + TRIAL_SECONDS
            try:
                self._prepare()
            except (SQLAlchemyError, OSError, Unreachable) as problem:
                raise self._fail(NEWER if isinstance(problem, Unreachable) else NO_ANSWER, problem) from None
            self._down, self._retry_at, self._prepare_at = "", 0, time.time() + SWEEP_SECONDS

    @contextmanager
    def _transaction(self) -> Iterator[sql.Connection]:
        """One that changes a row begins by updating it, which in either database makes other writers wait."""
        with self._turn:
            self._ready()
            try:
                with self._engine.begin() as db:
                    yield db
            except IntegrityError:
                raise Refused("Another class has this code. Please start a new class.") from None
            except SQLAlchemyError as problem:
                raise self._fail(NO_ANSWER, problem) from None

    def _held(self, db: sql.Connection, class_id: str) -> Room | None:
        """Counts as a use of the class."""
        mine = CLASSES.c.id == class_id
        db.execute(CLASSES.update().where(mine, CLASSES.c.room.is_not(None)).values(used=time.time()))
        row = db.execute(sql.select(CLASSES.c.room).where(mine)).first()
        if row and row.room is None:
            raise Deleted
        return _read_room(row.room) if row else None

    def _changed(self, class_id: str) -> None:
        with self._reading:
            self._rooms.pop(code_of(class_id), None)

    def find(self, code: str) -> Room | None:
        self._check()
        with self._reading:
            try:
                found = self._rooms[code]
            except KeyError:
                with self._transaction() as db:
                    row = db.execute(sql.select(CLASSES.c.room).where(CLASSES.c.code == code)).first()
                found = self._rooms[code] = (row.room,) if row else None
        if found and found[0] is None:
            raise Deleted
        return _read_room(found[0]) if found else None

    def start(self, plan_name: str, real_names: bool = False) -> tuple[str, Room]:
        """The teacher's secret, and the new room."""
        while True:
            secret = token_urlsafe(24)
            room = Room(public_id(secret), plan_name, real_names)
            with self._transaction() as db:
                taken = db.scalar(sql.select(CLASSES.c.id).where(CLASSES.c.code == room.code))
            if not taken:
                return secret, self.restore(secret, room)

    def restore(self, secret: str, room: Room) -> Room:
        """Puts a teacher's copy in the store, unless the store's own is as new."""
        if room.id != public_id(secret):
            raise Refused(NOT_YOURS)
        with self._transaction() as db:
            held = self._held(db, room.id)
            if held and held.revision >= room.revision:
                return held
            room = replace(room, copy=token_hex(8))
            if held:
                db.execute(CLASSES.update().where(CLASSES.c.id == room.id).values(room=room.write()))
            elif db.execute(sql.select(sql.func.count(CLASSES.c.room))).scalar_one() >= MOST_CLASSES:
                raise Refused(f"This server already keeps {MOST_CLASSES:,} classes. Delete one, or try another day.")
            else:
                db.execute(CLASSES.insert().values(code=room.code, id=room.id, room=room.write(), used=time.time()))
        self._changed(room.id)
        return room

    def restore_members(self, secret: str, members: Sequence[Member]) -> None:
        """Adds what the store lacks, from a teacher's copy. What learners have sent since is newer, and stays."""
        class_id = public_id(secret)
        ours = LEARNERS.c.class_id == class_id
        with self._transaction() as db:
            if not self._held(db, class_id):
                raise Refused(NOT_YOURS)
            rows = db.execute(sql.select(LEARNERS.c.id, LEARNERS.c.entries).where(ours).with_for_update())
            held = {row.id: msgspec.json.decode(row.entries) for row in rows}
            for member in members:
                entries = {**member.entries, **held.get(member.id, {})}
                if len(text := msgspec.json.encode(entries).decode()) > MOST_RECORD_BYTES:
                    continue
                if member.id in held:
                    db.execute(LEARNERS.update().where(ours, LEARNERS.c.id == member.id).values(entries=text))
                elif len(held) < MOST_LEARNERS:
                    db.execute(LEARNERS.insert().values(member._asdict() | {"class_id": class_id, "entries": text}))
                    held[member.id] = entries

    def tell(self, secret: str, order: str = "", value: str = "") -> Room:
        """With no order, it only counts as a use."""
        with self._transaction() as db:
            if not (room := self._held(db, public_id(secret))):
                raise Refused(NOT_YOURS)
            room = room.told(order, value)
            db.execute(CLASSES.update().where(CLASSES.c.id == room.id).values(room=room.write()))
        self._changed(room.id)
        return room

    def members(self, secret: str) -> list[Member]:
        with self._transaction() as db:
            rows = db.execute(LEARNERS.select().where(LEARNERS.c.class_id == public_id(secret))).all()
        return [Member(row.id, row.alias, row.name, msgspec.json.decode(row.entries), row.seen) for row in rows]

    def delete(self, secret: str) -> None:
        class_id = public_id(secret)
        with self._transaction() as db:
            if not self._held(db, class_id):
                raise Refused(NOT_YOURS)
            db.execute(LEARNERS.delete().where(LEARNERS.c.class_id == class_id))
            db.execute(CLASSES.update().where(CLASSES.c.id == class_id).values(room=None))
        self._changed(class_id)

    def join(self, class_id: str, token: str, name: str = "", alias: str = "") -> str:
        """The learner's friendly name. Joining again with the same token changes nothing."""
        with self._transaction() as db:
            if not (room := self._held(db, class_id)):
                raise Unreachable(NO_ANSWER)  # wiped just now
            listed = db.execute(sql.select(LEARNERS.c.id, LEARNERS.c.alias).where(LEARNERS.c.class_id == class_id))
            aliases: dict[str, str] = {row.id: row.alias for row in listed}
            if (learner := public_id(token)) in aliases:
                return aliases[learner]
            if len(aliases) >= MOST_LEARNERS:
                raise Refused(f"This class is full: it has {MOST_LEARNERS} learners.")
            alias = names.choose(aliases.values(), alias)
            row = {"id": learner, "alias": alias, "name": name * room.real_names, "entries": "{}", "seen": time.time()}
            db.execute(LEARNERS.insert().values(class_id=class_id, **row))
        return alias

    def save(self, class_id: str, token: str, entries: Mapping[str, str]) -> bool:
        """Adds to a learner's record, where a first answer stands for good. False if the store doesn't know them."""
        mine = sql.and_(LEARNERS.c.class_id == class_id, LEARNERS.c.id == public_id(token))
        with self._transaction() as db:
            if not db.execute(LEARNERS.update().where(mine).values(seen=time.time())).rowcount:
                return False
            if entries:
                held = msgspec.json.decode(db.execute(sql.select(LEARNERS.c.entries).where(mine)).scalar_one())
                merged = msgspec.json.encode(
                    {**held, **entries} | {name: held[name] for name in filter(_is_final, held)}
                )
                if len(merged) > MOST_RECORD_BYTES:
                    raise Refused("This class can't keep any more of your answers.")
                db.execute(LEARNERS.update().where(mine).values(entries=merged.decode()))
        return True
