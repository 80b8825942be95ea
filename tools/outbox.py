"""What lib/browser/frontend/outbox.js does, for the tests and the benchmark, which have learners without browsers."""

from secrets import token_hex
from typing import Any

import msgspec

from lib.browser.log import now

Json = dict[str, Any]


class Outbox:
    def __init__(self, logs: dict[str, Json] | None = None) -> None:
        self.logs: dict[str, Json] = logs or {}  # the browser's storage
        self.taps: dict[str, Json] = {}
        self.saved: dict[str, str] = {}  # downloads
        self.mail: Json = {"session": "", "logs": {}}
        self._known: dict[str, Json] = {}
        self._last: Json = {"serial": 0}
        self._applied = self._clock = 0

    def add(self, kind: str, **facts: Any) -> Json:
        times = [entry["at"] for entry in self.logs.get(facts.get("log", ""), {}).values() if "at" in entry]
        self._clock = max(now(), 1 + max(self._clock, 0, *times))
        tap: Json = facts | {"kind": kind, "id": token_hex(12), "at": self._clock}
        self.taps[tap["id"]] = tap
        return tap

    def _changes(self, name: str) -> Json:
        stored, known = self.logs.get(name, {}), self._known.get(name, {})
        return {key: stored.get(key) for key in stored | known if stored.get(key) != known.get(key)}

    def _unsent(self) -> list[Json]:
        return [tap for tap in self.taps.values() if tap.get("log", "") in ("", *self.mail["logs"])]

    @property
    def is_premature(self) -> bool:
        return any(not loaded and self._changes(name) for name, loaded in self.mail["logs"].items())

    @property
    def has_news(self) -> bool:
        return bool(self.mail.get("confirm") or self._unsent() or any(map(self._changes, self.mail["logs"])))

    def post(self) -> Json:
        logs = {name: self._changes(name) for name in self.mail["logs"]}
        self._last = {"session": self.mail["session"], "serial": self._last["serial"] + 1, "applied": self._applied}
        self._last |= {"logs": logs, "taps": self._unsent()}
        return self._last

    def receive(self, mail: Json) -> None:
        mail = msgspec.json.decode(msgspec.json.encode(mail))
        if mail["session"] != self.mail["session"]:
            self._known, self._applied = {}, 0
        self.mail = mail
        if (mail["session"], mail["serial"]) == (self._last.get("session"), self._last["serial"]):
            for name, changes in self._last.pop("logs", {}).items():
                self._known[name] = self._known.get(name, {}) | changes
        for delivery in mail["deliveries"]:
            if delivery["number"] > self._applied:
                self._applied = delivery["number"]
                self._deliver(delivery)
        for tap in mail["done"]:
            self.taps.pop(tap, None)

    def _deliver(self, delivery: Json) -> None:
        if "file" in delivery:
            self.saved[delivery["file"]] = delivery["content"]
            return
        key, event = delivery["key"], delivery["event"]
        stored, known = (each.setdefault(delivery["log"], {}) for each in (self.logs, self._known))
        known[key] = event
        if not key:
            stored.clear()
            known.clear()
        elif not event:
            stored.pop(key, None)
        elif stored.get(key, {}).get("at", 0) <= event.get("at", 0):
            stored[key] = event
