"""The first format of a class, in the database and in its browsers, as logs."""

import base64
from collections.abc import Mapping
from typing import Any

from lib.browser.log import Event, unpacked
from lib.cards import version_1
from lib.live_class.room import YES


def orders(room: Mapping[str, Any]) -> list[Event]:
    """A later revision outranks an earlier one, and every order given since outranks both."""
    at = int(room["revision"]) + 1
    said = {
        "plan": room["plan_name"],
        "names": YES * room["real_names"],
        "slide": room["slide_name"],
        "pace": room["pace"],
    }
    found = [Event(kind, value=value, at=at) for kind, value in said.items()]
    for card, (take, vote, shown) in room["stages"].items():
        found.append(Event("take", card, str(take), at))
        found += [Event(kind, card, str(value), at, take=take) for kind, value in (("vote", vote), ("shown", shown))]
        found += [Event("revealed", card, at=at, take=take)] * bool(shown)
    return found + [Event("removed", learner, YES, at) for learner in room["removed"]]


def learner(alias: str, name: str, entries: Mapping[str, str], seen: float = 0) -> list[Event]:
    about_them = [
        Event("alias", value=alias, at=1),
        Event("name", value=name, at=1),
        Event("here", at=int(1000 * seen)),
    ]
    return about_them + version_1.events(entries, in_class=True)


def in_a_learners_browser(entries: Mapping[str, str]) -> list[Event]:
    seat = [Event(kind, value=entries.get(f"seat {kind}", ""), at=1) for kind in ("token", "class")]
    return seat + learner(entries.get("seat alias", ""), entries.get("seat name", ""), entries)


def in_a_teachers_browser(answers: str, seen: float) -> dict[str, list[Event]]:
    rows = unpacked(base64.b64decode(answers.partition(" ")[2]), list[tuple[str, str, str, dict[str, str]]])
    return {who: learner(alias, name, entries, seen) for who, alias, name, entries in rows}
