"""Classes in the database. A class is a journal of numbered entries, each a batch of events for some of its logs.

Adding an entry and asking for the new ones are one statement each, so a distant database costs one round trip.
"""

from collections.abc import Collection
from secrets import token_hex
from typing import NamedTuple

import msgspec
import sqlalchemy as sql
from sqlalchemy.exc import IntegrityError

from lib.browser.log import Event, now, packed
from lib.live_class import version_1
from lib.live_class.database import Database
from lib.live_class.limits import KEPT_MS, MOST_CLASSES, Refused
from lib.live_class.room import YES
from lib.live_class.state import TEACHER

VERSION = 2
NEWER = "The class's database was made by a newer Boundary Lab. Update this app."
FULL = f"This server already keeps {MOST_CLASSES:,} classes. Delete one, or try another day."

TABLES = sql.MetaData()
SCHEMA = sql.Table("boundary_lab_schema", TABLES, sql.Column("version", sql.Integer, primary_key=True))
ROOMS = sql.Table(
    "boundary_lab_rooms",
    TABLES,
    sql.Column("code", sql.String(16), primary_key=True),
    sql.Column("id", sql.String(32), nullable=False),
    sql.Column("copy", sql.String(32), nullable=False),  # new each time that the class is put in a database
    sql.Column("expires", sql.BigInteger, nullable=False),
    sql.Column("joined", sql.Boolean, nullable=False),
    sql.Column("deleted", sql.Boolean, nullable=False),
)
JOURNAL = sql.Table(
    "boundary_lab_journal",
    TABLES,
    sql.Column("copy", sql.String(32), primary_key=True),
    sql.Column("number", sql.Integer, primary_key=True, autoincrement=False),
    sql.Column("body", sql.LargeBinary, nullable=False),  # bytes, so that the database's encoding doesn't matter
)
# A number is given only after the one before is committed, so a reader that has seen one has missed none below it.
APPEND = sql.text(
    "INSERT INTO boundary_lab_journal SELECT copy, number + 1, :body FROM boundary_lab_journal"
    " WHERE copy = :copy ORDER BY number DESC LIMIT 1 RETURNING number"
)
READ = sql.text(
    "SELECT number, CASE WHEN number > :after THEN body END FROM boundary_lab_journal"
    " WHERE copy = :copy AND number >= :after ORDER BY number"
)


class Listing(NamedTuple):
    id: str
    copy: str
    deleted: bool


def _insert(db: sql.Connection, code: str, listing: Listing, body: bytes, used: int, joined: bool) -> None:
    db.execute(ROOMS.insert().values(code=code, expires=used + KEPT_MS, joined=joined, **listing._asdict()))
    db.execute(JOURNAL.insert().values(copy=listing.copy, number=1, body=body))


def _from_version_1(db: sql.Connection) -> None:
    members = sql.text("SELECT id, alias, name, entries, seen FROM boundary_lab_learners WHERE class_id = :id")
    for code, class_id, text, used in db.execute(
        sql.text("SELECT code, id, room, used FROM boundary_lab_classes")
    ).all():
        room = msgspec.json.decode(text) if text else {}
        logs = {TEACHER: version_1.orders(room) if room else [Event("deleted", value=YES, at=int(1000 * used))]}
        for who, alias, name, entries, seen in db.execute(members, {"id": class_id}):
            logs[who] = version_1.learner(alias, name, msgspec.json.decode(entries), seen)
        listing = Listing(class_id, room.get("copy") or token_hex(8), not room)
        _insert(db, code, listing, packed(logs), int(1000 * used), len(logs) > 1)
    for table in ("learners", "classes"):
        db.execute(sql.text(f"DROP TABLE boundary_lab_{table}"))


def _prepare(db: sql.Connection) -> None:
    if db.dialect.name != "sqlite":
        db.execute(sql.select(sql.func.pg_advisory_xact_lock(1)))  # two copies of the app may start together
    SCHEMA.create(db, checkfirst=True)
    version = db.scalar(sql.select(SCHEMA.c.version))
    if version and version > VERSION:
        raise Refused(NEWER)
    if version != VERSION:
        db.execute(SCHEMA.delete())
        db.execute(SCHEMA.insert().values(version=VERSION))
    TABLES.create_all(db, [ROOMS, JOURNAL])
    if version == 1:
        _from_version_1(db)


def _drop(db: sql.Connection, which: sql.ColumnElement[bool]) -> int:
    copies = db.scalars(ROOMS.delete().where(which).returning(ROOMS.c.copy)).all()
    if copies:
        db.execute(JOURNAL.delete().where(JOURNAL.c.copy.in_(copies)))
    return len(copies)


class Store:
    """Every method may raise Refused."""

    def __init__(self, address: str) -> None:
        self._run = Database(address, _prepare).run

    def find(self, codes: Collection[str]) -> dict[str, Listing]:
        wanted = sql.select(ROOMS).where(ROOMS.c.code.in_(codes), ROOMS.c.expires > now())
        rows = self._run(lambda db: db.execute(wanted).all())
        return {row.code: Listing(row.id, row.copy, row.deleted) for row in rows}

    def create(self, code: str, class_id: str, body: bytes, deleted: bool) -> Listing | None:
        """None if another copy of the app was quicker."""

        def create(db: sql.Connection) -> Listing:
            _drop(db, ROOMS.c.expires <= now())
            if (
                not deleted
                and db.execute(sql.select(sql.func.count()).where(~ROOMS.c.deleted)).scalar_one() >= MOST_CLASSES
            ):
                unused = sql.select(ROOMS.c.code).where(~ROOMS.c.joined, ~ROOMS.c.deleted).order_by(ROOMS.c.expires)
                if not _drop(db, ROOMS.c.code.in_(unused.limit(1))):
                    raise Refused(FULL)
            _insert(db, code, listing := Listing(class_id, token_hex(8), deleted), body, now(), joined=False)
            return listing

        return None if self.find([code]) else self._run(create, atomic=True)

    def append(self, copy: str, body: bytes) -> int | None:
        """The entry's number. None if the class is gone, or another copy of the app took that number."""

        def append(db: sql.Connection) -> int | None:
            try:
                return db.scalar(APPEND, {"copy": copy, "body": body})  # type: ignore[no-any-return]
            except IntegrityError:
                return None

        return self._run(append)

    def read(self, copy: str, after: int) -> list[tuple[int, bytes]] | None:
        """None if the class is gone."""
        rows = self._run(lambda db: db.execute(READ, {"copy": copy, "after": after}).all())
        return [(number, bytes(body)) for number, body in rows if body is not None] if rows else None

    def replace(self, copy: str, up_to: int, body: bytes, deleted: bool) -> int | None:
        """Puts one entry with the whole class in the place of many."""

        def replace(db: sql.Connection) -> int | None:
            number: int | None = db.scalar(APPEND, {"copy": copy, "body": body})
            db.execute(JOURNAL.delete().where(JOURNAL.c.copy == copy, JOURNAL.c.number <= up_to))
            db.execute(ROOMS.update().where(ROOMS.c.copy == copy).values(deleted=deleted))
            return number

        return self._run(replace, atomic=True)

    def keep(self, copy: str, joined: bool) -> None:
        self._run(
            lambda db: db.execute(
                ROOMS.update().where(ROOMS.c.copy == copy).values(expires=now() + KEPT_MS, joined=joined)
            )
        )

    def sweep(self) -> None:
        """Deletes the classes whose time is up."""
        self._run(lambda db: _drop(db, ROOMS.c.expires <= now()), atomic=True)
