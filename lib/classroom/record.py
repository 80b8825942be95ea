"""A learner's record: short texts by name, as their browser keeps them.

"lesson/card"         the first answer: an option's key, a number as it was typed, or SOLVED for a goal
"lesson/card/latest"  the newest number, the settings that met the goal or else the newest ones, or SHOWN
"lesson/card/tries"   how many numbers or settings were tried
"lesson/card/why"     the learner's own sentence, where a card asks for one
"lesson/card/seen"    there once the card was opened
"last"                "lesson/card" for the card that was opened last
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple
from urllib.parse import parse_qsl, urlencode

from lib.lesson_kit import answers
from lib.lesson_kit.cards import Calculate, Card, Predict, Reach
from lib.lesson_kit.deck import Deck
from lib.lesson_kit.scene import write_link

SOLVED, SHOWN = "solved", "shown"
MOST_ENTRIES, MOST_CHARACTERS = 5000, 2000

Outcome = Literal["not started", "seen", "right", "solved", "wrong", "shown"]


class Change(NamedTuple):
    how: Literal["first", "latest", "erase"]  # "first" leaves an earlier value standing
    name: str = ""
    value: str = ""


@dataclass
class Record:
    """This tab's copy. The browser is told each change once, and never the whole, so no tab can undo another's work."""

    entries: dict[str, str] = field(default_factory=dict)
    changes: list[Change] = field(default_factory=list)
    longest: int = MOST_CHARACTERS

    def apply(self, change: Change) -> None:
        if change.how == "erase":
            self.entries.clear()
        elif change.how == "latest" or change.name not in self.entries:
            self.entries[change.name] = change.value

    def note(self, how: Literal["first", "latest", "erase"], name: str = "", value: str = "") -> None:
        before, change = dict(self.entries), Change(how, name, value)
        self.apply(change)
        if how == "erase" or self.entries != before:
            self.changes.append(change)

    def take(self, stored: Mapping[str, Any], applied: int) -> None:
        """Adopt what the browser holds, once it has had the first `applied` changes."""
        texts = [(name, value) for name, value in stored.items() if isinstance(value, str)][:MOST_ENTRIES]
        self.entries = {name[:MOST_CHARACTERS]: value[: self.longest] for name, value in texts}
        for change in self.changes[applied:]:
            self.apply(change)


class Standing(NamedTuple):
    """What a record says of one card."""

    outcome: Outcome
    first: str = ""
    latest: str = ""
    tries: int = 0
    answered: bool = False  # whether a question's answer may be shown
    sentence: str = ""

    @property
    def done(self) -> bool:
        return self.answered or self.outcome in ("solved", "shown")


def standing(entries: Mapping[str, str], deck: Deck, card: Card[Any]) -> Standing:
    name = f"{deck.slug}/{card.key}"
    first, latest, tries, why = (entries.get(name + ending, "") for ending in ("", "/latest", "/tries", "/why"))
    opened: Outcome = "seen" if f"{name}/seen" in entries else "not started"
    so_far = Standing(opened, first, latest, _count(tries), sentence=why)
    if isinstance(card.challenge, Predict):
        if first not in deck.wording(card).options:
            return so_far
        return so_far._replace(outcome="right" if first == card.right_option else "wrong", tries=1, answered=True)
    if isinstance(card.challenge, Calculate):
        numbers = [answers.read_number(typed, deck.unit(card)) for typed in (first, latest)]
        at_once, at_last = (number is not None and answers.judge(card, number) == "right" for number in numbers)
        if at_once or at_last or latest == SHOWN:
            return so_far._replace(outcome="right" if at_once else "solved" if at_last else "shown", answered=True)
        return so_far._replace(outcome="wrong") if first else so_far
    if card.challenge and (first == SOLVED or latest == SHOWN):
        return so_far._replace(outcome="solved" if first == SOLVED else "shown")
    return so_far


def own_settings(entries: Mapping[str, str], deck: Deck, card: Card[Any]) -> str:
    """The end of a link back to this card: the learner's solution, or what it inherits from the card before."""
    run = deck.runs[deck.run_of(card)]
    source = run[run.index(card) - 1] if card.inherits else card
    found = standing(entries, deck, source)
    if not isinstance(source.challenge, Reach) or not (card.inherits or found.outcome == "solved"):
        return ""
    settings = write_link(source.end, source.scene).items() if found.latest == SHOWN else parse_qsl(found.latest)
    return "".join(f"&{urlencode([pair])}" for pair in settings if pair[0] in (card.inherits or card.controls))


def _count(text: str) -> int:
    return int(text) if text.isdecimal() else 0
