"""The first format of a learner's record, as events. It was short texts by name:

"lesson/card"         the first answer: an option's key, a number as it was typed, or "solved" for a goal
"lesson/card/latest"  the newest number, the settings that met the goal or else the newest ones, or "shown"
"lesson/card/tries"   how many numbers or settings were tried
"lesson/card/why"     the learner's own sentence
"lesson/card/seen"    there once the card was opened
"last"                "lesson/card" for the card that was opened last

A class added "/second" for a second vote, "/now" for a goal's settings and "/hinted", and after a card's reset
wrote "1:" in front of its names.
"""

import re
from collections.abc import Iterator, Mapping

from lib.browser.log import Event

NAME = re.compile(r"(?:(\d{1,4}):)?(\w+/\w+)(?:/(\w+))?")
ORDER = ("hint", "first", "move", "latest", "second", "solved", "show", "now", "write", "open", "last")


def _of_card(card: str, take: int, held: Mapping[str, str], in_class: bool, is_last: bool) -> Iterator[Event]:
    first, latest, second, count = (held.get(ending, "") for ending in ("", "latest", "second", "tries"))
    tries = int(count) if re.fullmatch(r"\d{1,9}", count) else 0

    def event(place: str, kind: str, value: str = "", vote: int = 0) -> Event:
        kept = f"1 {take} {card} {place} {value}"[:80] if kind in ("answer", "solved", "show") else ""
        return Event(kind, card, value, ORDER.index(place) + 1, kept, take, vote, tries)

    settings = latest if "=" in latest else ""
    number = latest if not settings and latest not in (first, second, "shown") else ""
    if first == "solved":
        yield event("solved", "solved", settings)
    elif first:
        yield event("first", "answer", first, vote=int(in_class and not number and latest != "shown"))
    elif tries and not second:
        yield event("move", "move", settings)
    if number:
        yield event("latest", "answer", number)
    if second:
        yield event("second", "answer", second, vote=2)
    if latest == "shown":
        yield event("show", "show")
    for ending, place, kind in (("now", "now", "move"), ("why", "write", "write"), ("hinted", "hint", "hint")):
        if ending in held:
            yield event(place, kind, held[ending])
    if "seen" in held:
        yield event("last" if is_last else "open", "open")


def events(entries: Mapping[str, str], in_class: bool = False) -> list[Event]:
    cards: dict[tuple[str, int], dict[str, str]] = {}
    for name, value in entries.items():
        if found := NAME.fullmatch(name):
            cards.setdefault((found[2], int(found[1] or 0)), {})[found[3] or ""] = value
    last = entries.get("last")
    return [each for (card, take), held in cards.items() for each in _of_card(card, take, held, in_class, card == last)]
