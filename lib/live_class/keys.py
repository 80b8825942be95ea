"""What a teacher's browser keeps of each of their classes.

The log "teaching" lists them, with their secrets. Each class has two more logs, which are read only when it is opened:
the teacher's orders, and a backup of the learners' logs from which a wiped database is restored.
"""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import partial
from secrets import token_hex
from typing import Annotated

import msgspec

from lib.browser.browser import EXPIRY, Browser, StoredLog
from lib.browser.log import Event, as_text, from_text, now
from lib.live_class import version_1
from lib.live_class.codes import code_of, public_id
from lib.live_class.limits import KEPT_MS, USE_MS
from lib.live_class.state import TEACHER, Batch
from lib.plans import plans

FILE_MARK = "Boundary Lab class, version 1"
ORDERS_LOG, BACKUP_LOG = "orders-{}", "backup-{}"  # with a class's code
NOT_A_CLASS = "This isn't a saved class, or it comes from a newer Boundary Lab."


class Key(msgspec.Struct, frozen=True):
    secret: str
    plan: str = ""  # empty once the class is deleted
    started: Annotated[int, msgspec.Meta(ge=0, le=10**13)] = 0
    learners: int = 0
    copy: str = ""  # of the class in the database, once that has been given all of this browser's backup
    deleted: int = 0  # when

    @property
    def id(self) -> str:
        return public_id(self.secret)

    @property
    def code(self) -> str:
        return code_of(self.id)


class ClassKeys:
    def __init__(self, browser: Browser) -> None:
        self.browser, self._listed = browser, browser.log("teaching")
        self._listed.migrate(partial(_from_version_1, browser))

    def get(self, code: str) -> Key | None:
        with suppress(ValueError):
            key = msgspec.json.decode(self._listed.get("class", code).value, type=Key)
            return key if key.code == code and (not key.plan or plans.read(key.plan)) else None
        return None

    def all(self) -> list[Key]:
        """The newest first."""
        return sorted(filter(None, (self.get(event.about) for event in self._listed)), key=lambda key: -key.started)

    def keep(self, key: Key) -> None:
        """The browser deletes it when it has not been used for as long as the server would keep it."""
        held, text, until = self._listed.get("class", key.code), msgspec.json.encode(key).decode(), now() + KEPT_MS
        if held.value != text or held.until < until - USE_MS:
            self._listed.note("class", key.code, text, until=until)
            for log in _logs(self.browser, key.code):
                log.note(EXPIRY, until=until)

    def orders(self, code: str) -> StoredLog:
        return self.browser.log(ORDERS_LOG.format(code), insist=True)

    def backup(self, code: str) -> Batch | None:
        """None until the browser has sent it."""
        log = self.browser.log(BACKUP_LOG.format(code), insist=True)
        found: Batch = {}
        for part in log:
            with suppress(ValueError):
                for who, events in from_text(part.value, Batch).items():
                    found.setdefault(who, []).extend(events)
        return found if log.loaded else None

    def back_up(self, code: str, logs: Batch, afresh: bool) -> int:
        """Adds these events to the backup, or with `afresh` puts them in its place. Gives their size."""
        if afresh:
            self.browser.drop_log(BACKUP_LOG.format(code))
        log = self.browser.unread_log(BACKUP_LOG.format(code))
        text = as_text({who: new for who, new in logs.items() if who != TEACHER})
        log.note("backup", token_hex(4), text)
        log.note(EXPIRY, until=now() + KEPT_MS)
        return len(text)

    def forget(self, code: str) -> None:
        self._listed.remove([self._listed.get("class", code)])
        for log in _logs(self.browser, code):
            self.browser.drop_log(log.name)

    def bury(self, key: Key, deletion: Event) -> None:
        """Only the order that deleted it stays, so that this browser can delete it again if it ever returns."""
        self.forget(key.code)
        self.keep(Key(key.secret, deleted=deletion.at))
        self.browser.drop_log(BACKUP_LOG.format(key.code))
        self.browser.unread_log(ORDERS_LOG.format(key.code)).add([deletion])

    def adopt(self, key: Key, logs: Batch) -> None:
        self.keep(key)
        self.browser.unread_log(ORDERS_LOG.format(key.code)).add(logs.get(TEACHER, ()))
        self.back_up(key.code, logs, afresh=False)


def as_file(key: Key, logs: Batch) -> tuple[str, bytes]:
    return f"boundary-lab-class-{key.code}.json", msgspec.json.encode(
        {"mark": FILE_MARK, "class": as_text((key, logs))}
    )


def from_file(content: bytes) -> tuple[Key, Batch]:
    """Raises ValueError, in a teacher's words."""
    with suppress(ValueError, KeyError):
        held = msgspec.json.decode(content.decode("utf-8-sig"), type=dict[str, str])
        key, logs = from_text(held["class"], tuple[Key, Batch])
        if held["mark"] == FILE_MARK and plans.read(key.plan):
            return msgspec.structs.replace(key, copy=""), logs
    raise ValueError(NOT_A_CLASS)


def _logs(browser: Browser, code: str) -> tuple[StoredLog, StoredLog]:
    return browser.unread_log(ORDERS_LOG.format(code)), browser.unread_log(BACKUP_LOG.format(code))


def _from_version_1(browser: Browser, entries: Mapping[str, str]) -> Iterator[Event]:
    for code, text in entries.items():
        with suppress(ValueError, KeyError, TypeError):
            held = msgspec.json.decode(text)
            room, used, answers = msgspec.json.decode(held["room"]), held["used"], entries.get(f"{code} answers", "")
            logs = version_1.in_a_teachers_browser(answers, used) if answers else {}
            key = Key(held["secret"], room["plan_name"], int(1000 * used), len(logs), answers.partition(" ")[0])
            (orders, backup), until = _logs(browser, code), key.started + KEPT_MS
            orders.add([*version_1.orders(room), Event(EXPIRY, until=until)])
            backup.add([Event("backup", value=as_text(logs)), Event(EXPIRY, until=until)])
            yield Event("class", code, msgspec.json.encode(key).decode(), until=until)
