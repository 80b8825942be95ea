"""One learner at one card: what they may see, and what their moves add to the record."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, Generic
from urllib.parse import urlencode

from lib.classroom.plans import Plan, Step
from lib.classroom.record import SHOWN, SOLVED, Record, Standing, standing
from lib.figures.view import View
from lib.lesson_kit import answers
from lib.lesson_kit.cards import Calculate, Card, Predict, Reach
from lib.lesson_kit.deck import Deck
from lib.lesson_kit.reveal import Revealed, way
from lib.lesson_kit.scene import S, write_link

LONGEST_NUMBER, LONGEST_SENTENCE = 30, 400
WHY = ".why"  # after a card's key in a link, opens its question for a sentence


@dataclass
class Attempt(Generic[S]):
    deck: Deck
    card: Card[S]
    record: Record
    plan: Plan | None = None  # the plan that the learner is walking, which has this card
    wants_to_write: bool = False
    hints_shown: int = 0
    hinting: bool = False  # whether a hint is newer than the last answer or move
    moved: bool = False  # whether the learner has moved a control since the card was opened or reset
    unreadable: bool = False  # whether the last thing typed was no number

    @property
    def step(self) -> Step:
        return Step(self.deck, self.card)

    @property
    def name(self) -> str:
        return self.step.name

    @property
    def standing(self) -> Standing:
        return standing(self.record.entries, self.deck, self.card)

    @property
    def waiting(self) -> bool:
        """Whether a question is still open, so that the controls and the answer are held back."""
        return self.card.is_question and not self.standing.answered

    @property
    def asks(self) -> bool:
        """Whether a sentence is due: only in a plan, and only once the challenge is done."""
        return bool(self.plan and self.deck.ask(self.card) and self.standing.done)

    @property
    def writing(self) -> bool:
        return self.wants_to_write and self.asks

    @property
    def home(self) -> S:
        """Where the controls begin."""
        return self.card.end if self.card.is_question and self.standing.answered else self.card.scene

    @property
    def controls(self) -> tuple[str, ...]:
        return () if self.waiting else self.card.controls

    @property
    def picture(self) -> Callable[[S], View]:
        return Revealed(self.card) if self.card.is_question and not self.waiting else self.card.picture

    def open(self) -> None:
        self.record.note("first", f"{self.name}/seen", "yes")
        self.record.note("latest", "last", self.name)

    def hint(self) -> None:
        self.hints_shown, self.hinting, self.unreadable = self.hints_shown + 1, True, False

    def answer(self, given: str) -> None:
        self.hinting = False
        if not self.waiting:
            return
        if isinstance(self.card.challenge, Predict) and given in self.deck.wording(self.card).options:
            self.record.note("first", self.name, given)
        elif isinstance(self.card.challenge, Calculate):
            typed = given.strip()[:LONGEST_NUMBER]
            self.unreadable = answers.read_number(typed, self.deck.unit(self.card)) is None
            if not self.unreadable and typed != self.standing.latest:
                self._count_try()
                self.record.note("first", self.name, typed)
                self.record.note("latest", f"{self.name}/latest", typed)

    def write(self, sentence: str) -> None:
        if self.writing:
            self.record.note("latest", f"{self.name}/why", " ".join(sentence.split())[:LONGEST_SENTENCE])

    def move(self, before: S, after: S) -> None:
        """Only a move into the goal solves it, so a link that is already there earns nothing."""
        self.moved, self.hinting = True, False
        if isinstance(self.card.challenge, Reach) and self.standing.outcome != "solved":
            self._count_try()
            if self.card.reached(after) and not self.card.reached(before):
                self.record.note("first", self.name, SOLVED)
            if (found := self.standing).outcome == "solved" or found.latest != SHOWN:
                self.record.note("latest", f"{self.name}/latest", urlencode(write_link(after, self.card.scene)))

    def give_up(self) -> S:
        """Shows the answer, for no credit. Gives the scene that goes with it."""
        if isinstance(self.card.challenge, Reach | Calculate) and self.standing.outcome not in ("solved", "right"):
            self.record.note("latest", f"{self.name}/latest", SHOWN)
        self.unreadable = False
        return self.card.end

    def narrowed(self, scene: S) -> S:
        """A link can set only the controls that the card offers or inherits."""
        values: dict[str, Any] = {key: getattr(scene, key) for key in (*self.controls, *self.card.inherits)}
        return replace(self.home, **values)

    def motion(self, scene: S) -> tuple[S, ...]:
        """The way from the card's start to its end."""
        inherited: dict[str, Any] = {key: getattr(scene, key) for key in self.card.inherits}
        return tuple(replace(passed, **inherited) for passed in way(self.card))

    def _count_try(self) -> None:
        self.record.note("latest", f"{self.name}/tries", str(self.standing.tries + 1))
