"""A card is one screen of a lesson: a scene, a picture of it, and perhaps a challenge. Its words are in cards.md."""

import math
import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache
from typing import ClassVar, Generic, NamedTuple
from urllib.parse import parse_qsl, urlencode

from lib.figures import words
from lib.figures.marks import Mark
from lib.figures.view import Facts, View
from lib.lesson_kit.scene import S, controls_of, read_link, write_link
from lib.lesson_kit.text import literal
from lib.lesson_kit.typed_numbers import read_number

EXACT = 1e-9  # all that floating point may be out by
LARGEST_COUNT = 1000


def no_picture(scene: object) -> View:
    return View([])


class Wording(NamedTuple):
    title: str
    prose: str
    options: dict[str, str]  # a prediction's, by key
    unit: str  # a calculation's
    ask: str  # the question that a plan has learners answer in a sentence of their own. Most cards have none.


class Verdict(NamedTuple):
    right: bool
    meaning: str  # the same for answers that say the same, such as 0.5 and 1/2
    slip: str = ""  # the name of a wrong answer that has its own reply


class Contest(NamedTuple):
    """The facts that score a learner's settings, before a question's reveal and after it. The higher share wins."""

    before: str
    after: str


@dataclass(frozen=True, eq=False, kw_only=True)
class Challenge(ABC, Generic[S]):
    """Each kind judges its own answers, and puts them in words."""

    kind: ClassVar[str]
    invitation: ClassVar[str]
    is_question: ClassVar[bool] = True  # whether the picture and the controls wait for the answer
    one_try: ClassVar[bool] = False

    end: S

    @abstractmethod
    def judge(self, card: "Card[S]", wording: Wording, given: str) -> Verdict | None: ...

    @abstractmethod
    def in_words(self, card: "Card[S]", wording: Wording, given: str) -> str: ...

    @abstractmethod
    def solution(self, card: "Card[S]") -> str: ...

    def wrong_answers(self, card: "Card[S]", wording: Wording) -> list[str]:
        return []

    def denial(self, card: "Card[S]", wording: Wording, given: str) -> str:
        """The first words about a wrong answer that has no reply of its own."""
        return f"It isn't {self.in_words(card, wording, given)}."

    def blanks(self, wording: Wording) -> list[tuple[str, str]]:
        """The label and the unit of each number that is typed."""
        return [("", wording.unit)]

    def doubt(self, card: "Card[S]", wording: Wording, given: str) -> tuple[str, ...]:
        """The things that an answer may mean, if they would be marked differently. It is then asked for again."""
        return ()


@dataclass(frozen=True, eq=False, kw_only=True)
class Predict(Challenge[S]):
    """Choose an option. Then the picture moves from the card's scene to `end`, and the controls appear."""

    kind = "predict"
    invitation = "Predict"
    one_try = True

    answer: Callable[[Facts, Facts], str]  # the right option's key, from the facts at the start and at the end

    def judge(self, card: "Card[S]", wording: Wording, given: str) -> Verdict | None:
        right = given == self.solution(card)
        return Verdict(right, given, "" if right else given) if given in wording.options else None

    def in_words(self, card: "Card[S]", wording: Wording, given: str) -> str:
        return wording.options.get(given) or literal(given)

    def solution(self, card: "Card[S]") -> str:
        return self.answer(card.facts(card.scene), card.facts(self.end))

    def wrong_answers(self, card: "Card[S]", wording: Wording) -> list[str]:
        return [key for key in wording.options if key != self.solution(card)]


@dataclass(frozen=True, eq=False, kw_only=True)
class Calculate(Challenge[S]):
    """Work out a number. Once it is right, the picture moves to `end`, and the controls appear."""

    kind = "calculate"
    invitation = "Work it out"

    answer: Callable[[Facts], float]  # from the facts at the end, in the unit that the card names
    within: float = 1e-9  # room for rounding, in the answer or in the numbers that the card shows
    slips: Mapping[str, Callable[[Facts], float]] = field(default_factory=dict)  # wrong numbers with their own reply

    def judge(self, card: "Card[S]", wording: Wording, given: str) -> Verdict | None:
        if not (reading := read_number(given, wording.unit)):
            return None
        if any(self._is_right(card, number) for number in reading.values):
            return Verdict(True, self.solution(card))
        number = reading.values[0]
        for slip, work_out in self.slips.items():
            if abs((known := work_out(card.facts(self.end))) - number) <= self.within + EXACT:
                return Verdict(False, self._rounded(known), slip)
        # With enough digits that a near miss never reads as the answer.
        digits = next((n for n in range(3, 17) if not self._is_right(card, float(f"{number:.{n}g}"))), 17)
        return Verdict(False, words.significant(number, digits))

    def doubt(self, card: "Card[S]", wording: Wording, given: str) -> tuple[str, ...]:
        reading = read_number(given, wording.unit)
        if not reading or reading.rival is None:
            return ()
        is_right = any(self._is_right(card, number) for number in reading.values)
        # The cards write decimal points themselves, so a right 2.194 is beyond doubt.
        if is_right == self._is_right(card, reading.rival) or (is_right and "," not in given):
            return ()
        return tuple(words.minus(f"{number:g}") for number in (reading.values[0], reading.rival))

    def in_words(self, card: "Card[S]", wording: Wording, given: str) -> str:
        """A bare number gets the unit, unless it stands for a percentage, as 0.75 may."""
        reading, unit = read_number(given, wording.unit), wording.unit
        is_share = reading and len(reading.values) > 1 and not self._is_right(card, reading.values[1])
        if is_share or not unit or not re.fullmatch(r"[-−]?[\d.,]*\d", given):
            return literal(given)
        return f"{given} {unit}" if unit[0].isalpha() else given + unit

    def solution(self, card: "Card[S]") -> str:
        return self._rounded(self.answer(card.facts(self.end)))

    def wrong_answers(self, card: "Card[S]", wording: Wording) -> list[str]:
        return [self._rounded(work_out(card.facts(self.end))) for work_out in self.slips.values()]

    def _is_right(self, card: "Card[S]", number: float) -> bool:
        """A ratio of counts can be worked out exactly, so only its last digit may be a little out.

        For 216/219, that lets in 99%, 98.5% and 98.63%, but neither 215/219 nor its 98.2%.
        """
        answer, room = float(self.answer(card.facts(self.end))), self.within
        if math.isclose(answer, Fraction(answer).limit_denominator(LARGEST_COUNT), rel_tol=1e-13):
            places = next((places for places in range(9) if abs(round(number, places) - number) < EXACT), 9)
            room = min(room, 1.5 * 10**-places)
        return abs(number - answer) <= room + EXACT

    def _rounded(self, number: float) -> str:
        """As a learner would write it: with the fewest decimals that the card accepts."""
        places = next(places for places in range(10) if abs(round(number, places) - number) <= self.within)
        return words.minus(f"{number:.{places}f}")


@dataclass(frozen=True, eq=False, kw_only=True)
class Reach(Challenge[S]):
    """Move the card's controls until `goal` holds. `end` is one way to do it."""

    kind = "reach"
    invitation = "Your turn"
    is_question = False

    goal: Callable[[Facts], bool]
    slips: Mapping[str, Callable[[Facts], bool]] = field(default_factory=dict)  # ways to miss it, with their own reply
    best_fit: Callable[[], Mark] | None = None  # the computer's line or curve, to draw over a live class's

    def judge(self, card: "Card[S]", wording: Wording, given: str) -> Verdict:
        if card.reached(scene := card.at(given)):
            return Verdict(True, given)
        facts = card.facts(scene)
        return Verdict(
            False, given, next((name for name, applies in self.slips.items() if facts and applies(facts)), "")
        )

    def in_words(self, card: "Card[S]", wording: Wording, given: str) -> str:
        if given and not dict(parse_qsl(given)).keys() & set(card.controls):
            return ""  # stored by a release in which the card had other controls
        scene, declared = card.at(given), controls_of(card.scene)
        return ", ".join(
            f"{declared[key].label}: {declared[key].describe(getattr(scene, key))}" for key in card.controls
        )

    def solution(self, card: "Card[S]") -> str:
        return card.settings(self.end)


@dataclass(frozen=True, eq=False, kw_only=True)
class Card(Generic[S]):
    key: str  # printed in links and stored with results, so it never changes
    scene: S
    picture: Callable[[S], View] = no_picture
    controls: tuple[str, ...] = ()
    challenge: Challenge[S] | None = None
    revealed: Callable[[S], View] | None = None  # the picture once a question is answered, if it shows more
    ghost: bool = True  # whether an answered question keeps a trace of how things stood
    drawing: str = ""  # an SVG file in the lesson's folder, shown while there is no picture
    inherits: tuple[str, ...] = ()  # controls that keep the values which the learner gave them on the card before
    contest: Contest | None = None  # ranks a live class by the settings that this question inherits
    # States of the picture. While one holds, a section such as "hint when past" takes the place of "hint".
    when: Mapping[str, Callable[[Facts], bool]] = field(default_factory=dict)

    @property
    def end(self) -> S:
        return self.challenge.end if self.challenge else self.scene

    @property
    def is_question(self) -> bool:
        return bool(self.challenge and self.challenge.is_question)

    def full_picture(self, scene: S) -> View:
        return (self.revealed or self.picture)(scene)

    def facts(self, scene: S) -> Facts:
        return _facts(self, scene)

    def reached(self, scene: S) -> bool:
        return isinstance(self.challenge, Reach) and bool((facts := self.facts(scene)) and self.challenge.goal(facts))

    def settings(self, scene: S) -> str:
        """Where the controls stand, written as in a link."""
        return urlencode({key: value for key, value in write_link(scene, self.scene).items() if key in self.controls})

    def at(self, settings: str) -> S:
        """They can set only the card's own controls."""
        scene: S = _at(self, settings)
        return scene


@lru_cache(maxsize=1024)
def _at(card: Card[S], settings: str) -> S:
    return read_link(card.scene, {key: value for key, value in parse_qsl(settings) if key in card.controls})[0]


@lru_cache(maxsize=1024)
def _facts(card: Card[S], scene: S) -> Facts:
    return card.full_picture(scene).facts
