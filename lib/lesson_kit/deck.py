"""A lesson's cards in their order, and the words that go with them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property, lru_cache, partial
from typing import Any, NamedTuple

from lib.lesson_kit.cards import Card, Verdict, Wording
from lib.lesson_kit.scene import S
from lib.lesson_kit.text import Text, split_options

CORE = "core"
WHEN = " when "
FIRST = "start"  # in a link, stands for the first card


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
        """The card's own section, or one under it, as it holds in the scene `now`. By default that is the end.

        They may quote {{start.fact}}, {{end.fact}} and {{now.fact}}.
        """
        scenes = {"start": card.scene, "end": card.end, "now": now or card.end}
        sources = {name: partial(card.facts, scene) for name, scene in scenes.items()}
        section, facts = f"{card.key} / {heading}" if heading else card.key, sources["now"]
        written = (state for state in card.when if f"{section}{WHEN}{state}" in self.text.sections)
        state = next((state for state in written if facts() and card.when[state](facts())), "")
        return self.text.filled(f"{section}{WHEN}{state}" if state else section, sources)

    def headings(self, card: Card[Any]) -> list[str]:
        """The sections under a card's own, without those that stand in for another."""
        names = (name.partition(" / ") for name in self.text.sections)
        return [heading for key, _, heading in names if key == card.key and heading and WHEN not in heading]

    def wording(self, card: Card[Any]) -> Wording:
        return _wording(self, card, self.text.saved)

    def hints(self, card: Card[S], now: S | None = None) -> list[str]:
        """By default, for a learner who has moved nothing."""
        headings = (heading for heading in self.headings(card) if heading.startswith("hint"))
        return [self.words(card, heading, now or card.scene) for heading in headings]

    def steps(self, run: str = CORE) -> tuple["Step", ...]:
        return tuple(Step(self, card) for card in self.runs[run])


@lru_cache(maxsize=512)
def _wording(deck: Deck, card: Card[Any], saved: int) -> Wording:
    """A card's first line is its title."""
    title, _, rest = deck.words(card).partition("\n")
    unit, ask = (deck.words(card, heading) if heading in deck.headings(card) else "" for heading in ("unit", "ask"))
    return Wording(title.strip(), *split_options(rest), unit, ask)


class Step(NamedTuple):
    """A card together with its words. An answer is always a text: an option's key, a typed number, or settings."""

    deck: Deck
    card: Card[Any]

    @property
    def id(self) -> str:
        """As logs and files name it."""
        return f"{self.deck.slug}/{self.card.key}"

    @property
    def slide(self) -> str:
        """As the presenter's link names it."""
        return f"{self.deck.slug}.{self.card.key}"

    @property
    def wording(self) -> Wording:
        return self.deck.wording(self.card)

    @property
    def run(self) -> tuple["Step", ...]:
        return self.deck.steps(self.deck.run_of(self.card))

    def judge(self, given: str) -> Verdict | None:
        """None if the card can't take this as an answer."""
        return self.card.challenge.judge(self.card, self.wording, given) if self.card.challenge else None

    def in_words(self, given: str) -> str:
        """An answer, as Markdown."""
        return self.card.challenge.in_words(self.card, self.wording, given) if self.card.challenge else ""

    @property
    def solution(self) -> str:
        return self.card.challenge.solution(self.card) if self.card.challenge else ""

    @property
    def wrong_answers(self) -> list[str]:
        """Those that the card expects, and has a reply to."""
        return self.card.challenge.wrong_answers(self.card, self.wording) if self.card.challenge else []

    def reply_to(self, given: str, now: Any = None) -> str:
        """What the card says to a wrong answer, if it expected that one."""
        verdict = self.judge(given)
        return self.deck.words(self.card, f"if {verdict.slip}", now) if verdict and verdict.slip else ""
