"""A lesson's cards in their order, and the words that go with them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import Any, NamedTuple

from lib.lesson_kit.cards import Card
from lib.lesson_kit.scene import S
from lib.lesson_kit.text import Text, split_options

CORE = "core"
FIRST = "start"  # in a link, stands for the first card


class Wording(NamedTuple):
    title: str
    prose: str
    options: dict[str, str]  # a prediction's, by key


@dataclass(frozen=True, eq=False, kw_only=True)
class Deck:
    slug: str
    core: tuple[Card[Any], ...]  # the last is the recap
    deeper: Mapping[str, tuple[Card[Any], ...]] = field(default_factory=dict)  # the short runs that the recap offers

    @property
    def runs(self) -> dict[str, tuple[Card[Any], ...]]:
        return {CORE: self.core, **self.deeper}

    @cached_property
    def cards(self) -> dict[str, Card[Any]]:
        return {card.key: card for run in self.runs.values() for card in run}

    @property
    def recap(self) -> Card[Any]:
        return self.core[-1]

    @property
    def text(self) -> Text:
        return Text(self.slug, "cards.md")

    def find(self, key: str) -> Card[Any] | None:
        return self.core[0] if key == FIRST else self.cards.get(key)

    def run_of(self, card: Card[Any]) -> str:
        return next(name for name, run in self.runs.items() if card in run)

    def run_title(self, name: str) -> str:
        return self.text[f"run {name}"]

    def words(self, card: Card[S], heading: str = "", now: S | None = None) -> str:
        """The card's own section, or one under it. They may quote {{start.fact}}, {{end.fact}} and {{now.fact}}."""
        scenes = {"start": card.scene, "end": card.end, "now": now or card.end}
        sources = {name: partial(card.facts, scene) for name, scene in scenes.items()}
        return self.text.filled(f"{card.key} / {heading}" if heading else card.key, sources)

    def headings(self, card: Card[Any]) -> list[str]:
        """The sections under a card's own."""
        return [name.partition(" / ")[2] for name in self.text.sections if name.startswith(f"{card.key} / ")]

    def wording(self, card: Card[Any]) -> Wording:
        """A card's first line is its title."""
        title, _, rest = self.words(card).partition("\n")
        return Wording(title.strip(), *split_options(rest))

    def hints(self, card: Card[Any]) -> list[str]:
        return [self.words(card, heading) for heading in self.headings(card) if heading.startswith("hint")]

    def ask(self, card: Card[Any]) -> str:
        """The question that a plan has learners answer in a sentence of their own. Most cards have none."""
        return self.words(card, "ask") if "ask" in self.headings(card) else ""

    def unit(self, card: Card[Any]) -> str:
        return self.words(card, "unit") if "unit" in self.headings(card) else ""
