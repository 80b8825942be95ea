"""A generated problem as an ordinary card. It is marked from a stored record of what was asked, not by its skill."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, NamedTuple

import msgspec

from lib.figures import words
from lib.figures.view import View
from lib.lesson_kit.cards import EXACT, Calculate, Card, Challenge, Predict, Verdict, Wording
from lib.lesson_kit.deck import Deck, Step
from lib.lesson_kit.scene import Scene
from lib.lesson_kit.text import Text
from lib.lesson_kit.typed_numbers import read_number

SLUG = "problem"
LETTERS = "abcd"
BETWEEN = ";"  # the numbers of one answer
NO_PICTURE = View([])


class Blank(msgspec.Struct, frozen=True, array_like=True):
    """One number that is asked for."""

    answer: float
    within: float = EXACT  # room for rounding
    unit: str = ""
    label: str = ""  # where there are several


class Method(msgspec.Struct, frozen=True, array_like=True):
    """A known wrong way to an answer."""

    name: str  # for the teacher, as in "stopped at the odds"
    numbers: tuple[float, ...] = ()
    option: str = ""


class Asked(msgspec.Struct, frozen=True, omit_defaults=True, cache_hash=True):
    """Browsers, files and the database keep these, so a field never changes its meaning."""

    key: str
    skill: str
    form: int
    seed: str
    title: str
    question: str
    blanks: tuple[Blank, ...] = ()
    options: tuple[str, ...] = ()  # in the order of `LETTERS`
    right: str = ""  # an option's letter
    wrong: tuple[Method, ...] = ()
    in_review: bool = False

    @property
    def id(self) -> str:
        return f"{SLUG}/{self.key}"

    def as_text(self) -> str:
        return msgspec.json.encode(self).decode()

    def method(self, verdict: Verdict | None) -> str:
        """The name of the wrong method that leads to this verdict, if one does."""
        return next((one.name for slip, one in self.slips.items() if verdict and slip == verdict.slip), "")

    @property
    def slips(self) -> dict[str, Method]:
        return {one.option or str(place): one for place, one in enumerate(self.wrong)}


@lru_cache(maxsize=8192)
def read_asked(text: str) -> Asked | None:
    """None if it is damaged."""
    try:
        asked = msgspec.json.decode(text, type=Asked)
    except ValueError:
        return None
    has_answer = bool(asked.blanks) or asked.right in tuple(LETTERS[: len(asked.options)])
    return asked if has_answer and all(len(one.numbers) == len(asked.blanks) for one in asked.wrong) else None


class Teaching(NamedTuple):
    """What helps and explains. It can be made again from the seed, so it isn't stored."""

    hint: str = ""
    solution: str = ""
    replies: tuple[str, ...] = ()  # in the order of the wrong methods
    picture: View = NO_PICTURE
    solved: View = NO_PICTURE


@dataclass(frozen=True, eq=False, kw_only=True)
class CalculateOnce(Calculate[Scene]):
    one_try = True

    def _rounded(self, number: float) -> str:
        """As the worked solution has it, although a rougher number may pass too."""
        usual = words.number(number, 1 if abs(number) >= 10 else 3 if EXACT < self.within < 0.005 else 2)
        return max(usual.replace(",", ""), super()._rounded(number), key=len)


@dataclass(frozen=True, eq=False, kw_only=True)
class FillIn(Challenge[Scene]):
    """Work out several numbers, such as the four boxes. The answer is right if each of them is."""

    kind = "fill in"
    invitation = "Work them out"
    one_try = True

    asked: Asked

    def blanks(self, wording: Wording) -> list[tuple[str, str]]:
        return [(blank.label, blank.unit) for blank in self.asked.blanks]

    def _each(self, wording: Wording, given: str) -> list[tuple[Blank, Calculate[Scene], Wording, str]]:
        if len(typed := given.split(BETWEEN)) != len(self.asked.blanks):
            return []
        pairs = zip(self.asked.blanks, typed, strict=True)
        return [(blank, _one(blank), wording._replace(unit=blank.unit), text.strip()) for blank, text in pairs]

    def judge(self, card: Card[Scene], wording: Wording, given: str) -> Verdict | None:
        each = self._each(wording, given)
        verdicts = [found for _, one, said, text in each if (found := one.judge(card, said, text))]
        if not each or len(verdicts) < len(each):
            return None
        meaning = BETWEEN.join(verdict.meaning for verdict in verdicts)
        if all(verdict.right for verdict in verdicts):
            return Verdict(True, meaning)
        typed = [read.values for blank, *_, text in each if (read := read_number(text, blank.unit))]
        for slip, method in self.asked.slips.items():
            triples = zip(self.asked.blanks, typed, method.numbers, strict=True)
            if all(any(abs(one - known) <= blank.within + EXACT for one in read) for blank, read, known in triples):
                return Verdict(False, meaning, slip)
        return Verdict(False, meaning)

    def doubt(self, card: Card[Scene], wording: Wording, given: str) -> tuple[str, ...]:
        doubts = (one.doubt(card, said, text) for _, one, said, text in self._each(wording, given))
        return next(filter(None, doubts), ())

    def in_words(self, card: Card[Scene], wording: Wording, given: str) -> str:
        each = self._each(wording, given)
        return ", ".join(f"{blank.label}: {one.in_words(card, said, text)}" for blank, one, said, text in each)

    def denial(self, card: Card[Scene], wording: Wording, given: str) -> str:
        each = self._each(wording, given)
        wrong = [
            blank.label
            for blank, one, said, text in each
            if not (found := one.judge(card, said, text)) or not found.right
        ]
        return "Not quite." if len(wrong) == len(each) else f"Not quite. Look again at: {', '.join(wrong)}."

    def solution(self, card: Card[Scene]) -> str:
        return BETWEEN.join(_one(blank).solution(card) for blank in self.asked.blanks)

    def wrong_answers(self, card: Card[Scene], wording: Wording) -> list[str]:
        return [
            BETWEEN.join(
                _one(Blank(number, blank.within)).solution(card)
                for blank, number in zip(self.asked.blanks, method.numbers, strict=True)
            )
            for method in self.asked.wrong
        ]


@dataclass(frozen=True, eq=False)
class _Always:
    """Stands where a card expects a function of its scene or its facts."""

    value: Any

    def __call__(self, *_: object) -> Any:
        return self.value


def _one(blank: Blank, slips: Mapping[str, Method] | None = None) -> Calculate[Scene]:
    known = {slip: _Always(method.numbers[0]) for slip, method in (slips or {}).items()}
    return CalculateOnce(end=Scene(), answer=_Always(blank.answer), within=blank.within, slips=known)


def _challenge(asked: Asked) -> Challenge[Scene]:
    if len(asked.blanks) > 1:
        return FillIn(end=Scene(), asked=asked)
    return _one(asked.blanks[0], asked.slips) if asked.blanks else Predict(end=Scene(), answer=_Always(asked.right))


@dataclass(frozen=True)
class _Words(Text):
    held: Mapping[str, str] = field(default_factory=dict)

    @property
    def sections(self) -> dict[str, str]:
        return dict(self.held)

    @property
    def saved(self) -> int:
        return 0

    def filled(self, section: str, sources: Mapping[str, Any]) -> str:
        return self.held.get(section, "")


@dataclass(frozen=True, eq=False, kw_only=True)
class _OneProblem(Deck):
    asked: Asked
    teaching: Teaching

    @property
    def text(self) -> Text:
        under = {"why": self.teaching.solution} | ({"hint": self.teaching.hint} if self.teaching.hint else {})
        under |= {f"if {slip}": reply for slip, reply in zip(self.asked.slips, self.teaching.replies, strict=False)}
        return _Words(SLUG, held={f"{self.asked.key} / {heading}": said for heading, said in under.items()})

    def wording(self, card: Card[Any]) -> Wording:
        asked = self.asked
        unit = asked.blanks[0].unit if len(asked.blanks) == 1 else ""
        return Wording(asked.title, asked.question, dict(zip(LETTERS, asked.options, strict=False)), unit, "")


def step_of(asked: Asked, teaching: Teaching) -> Step:
    pictures: dict[str, Any] = {"picture": _Always(teaching.picture), "revealed": _Always(teaching.solved)}
    card = Card(key=asked.key, scene=Scene(), challenge=_challenge(asked), **pictures)
    return Step(_OneProblem(slug=SLUG, core=(card,), asked=asked, teaching=teaching), card)


@lru_cache(maxsize=8192)
def step_to_mark(asked: Asked) -> Step:
    """With nothing but the question and its answer."""
    return step_of(asked, Teaching())
