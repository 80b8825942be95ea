"""What a teacher's browser keeps of each of their classes: its secret, and a copy from which it can be restored."""

import base64
import time
import zlib
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import msgspec

from lib.classroom.live.room import KEPT_SECONDS, MOST_LEARNERS, Room, public_id
from lib.classroom.live.tally import Member
from lib.classroom.record import Record
from lib.classroom.work import LONGEST_NAME, one_line

ANSWERS = " answers"  # after a class's code, names the copy of its learners' records
MOST_BYTES = 20_000_000  # of that copy, unpacked


class Key(NamedTuple):
    secret: str
    room: Room
    used: float

    @property
    def expired(self) -> bool:
        return time.time() - self.used > KEPT_SECONDS


def keep(kept: Record, key: Key) -> None:
    held = {"secret": key.secret, "room": key.room.write(), "used": key.used}
    kept.note("latest", key.room.code, msgspec.json.encode(held).decode())


@lru_cache(maxsize=64)
def _read(text: str) -> Key | None:
    try:
        held = msgspec.json.decode(text)
        key = Key(str(held["secret"]), Room.read(held["room"]), float(held["used"]))
    except (ValueError, KeyError, TypeError):
        return None
    return key if key.room.id == public_id(key.secret) else None


def key_to(kept: Record, code: str) -> Key | None:
    key = _read(kept.entries.get(code, ""))
    return key if key and key.room.code == code else None


def every_key(kept: Record) -> list[Key]:
    """The newest first. The answers of a class whose time is up are dropped on the way."""
    found = [key for code in kept.entries if not code.endswith(ANSWERS) and (key := key_to(kept, code))]
    for key in found:
        if key.expired:
            kept.note("latest", key.room.code + ANSWERS, "")
    return sorted(found, key=lambda key: -key.used)


def forget(kept: Record, code: str) -> None:
    for name in (code, code + ANSWERS):
        kept.note("latest", name, "")


def keep_answers(kept: Record, room: Room, members: Sequence[Member]) -> None:
    """Without the times, so that it changes only when an answer does."""
    rows = sorted(member[:-1] for member in members)
    packed = base64.b64encode(zlib.compress(msgspec.json.encode(rows))).decode()
    kept.note("latest", room.code + ANSWERS, f"{room.copy} {packed}")


def _short(text: str) -> str:
    return one_line(text)[:LONGEST_NAME]


def answers_to_restore(kept: Record, room: Room, seen: float) -> list[Member]:
    """Empty if they were copied from the very store that holds the room now."""
    copy, _, packed = kept.entries.get(room.code + ANSWERS, "").partition(" ")
    if copy == room.copy:
        return []
    try:
        rows = msgspec.json.decode(zlib.decompressobj().decompress(base64.b64decode(packed), MOST_BYTES))
        return [
            Member(_short(who)[:32], _short(alias), _short(name), {k: str(v) for k, v in entries.items()}, seen)
            for who, alias, name, entries in rows[:MOST_LEARNERS]
        ]
    except (ValueError, TypeError, AttributeError, KeyError, zlib.error):
        return []
