"""A skill makes a problem from a seed. Its forms differ in what is given and what is asked."""

import math
import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from random import Random
from typing import Any, NamedTuple

from lib.figures.view import View
from lib.lesson_kit import course
from lib.lesson_kit.cards import EXACT
from lib.lesson_kit.problems import LETTERS, NO_PICTURE, Asked, Blank, Method, Teaching

MOST_DRAWS = 500
ROUNDING = re.compile("decimal|nearest|whole number")
PLACES = ("a whole number", "one decimal", "two decimals", "three decimals", "four decimals")


class Wrong(NamedTuple):
    method: str  # for the teacher: "stopped at the odds"
    gives: float | tuple[float, ...] | str  # a number for each blank, or an option's words
    reply: str  # for the learner


@dataclass(frozen=True, kw_only=True)
class Problem:
    """Its words are Markdown."""

    question: str
    answer: Blank | tuple[Blank, ...] | str  # the words of the right option, whose rivals are in `wrong`
    wrong: Sequence[Wrong]
    hint: str  # the first step
    solution: str  # with the learner's own numbers
    solved: View  # the picture in which the solution ends
    picture: View = NO_PICTURE  # a plot or a table that the question needs
    given: Mapping[str, Any] = field(default_factory=dict)  # the numbers as they are shown, for checking the answer

    @property
    def blanks(self) -> tuple[Blank, ...]:
        return () if isinstance(self.answer, str) else self.answer if isinstance(self.answer, tuple) else (self.answer,)

    @property
    def places(self) -> int | None:
        """The decimals that are enough for each answer that may be rounded. They don't hint at what it is."""
        rooms = [one.within for one in self.blanks if one.within > EXACT]
        return max(0, math.ceil(math.log10(0.5 / min(rooms)))) if rooms else None

    @property
    def asking(self) -> str:
        """Nobody may lose a mark for a rounding that the question didn't rule out."""
        if self.places is None or ROUNDING.search(self.question):
            return self.question
        return f"{self.question} You may round to {PLACES[self.places]}."

    def numbers(self, wrong: Wrong) -> tuple[float, ...]:
        return tuple(map(float, wrong.gives if isinstance(wrong.gives, tuple) else [wrong.gives]))


class RedrawError(Exception):
    pass


def require(condition: object) -> None:
    """Draws the problem's numbers again, unless this holds."""
    if not condition:
        raise RedrawError


Form = Callable[[Random], Problem]


def _checked(problem: Problem) -> Problem:
    """No wrong method may lead to the right answer, or come so near that rounding would hide which was used."""
    if isinstance(problem.answer, str):
        require(len({problem.answer, *(one.gives for one in problem.wrong)}) == len(problem.wrong) + 1)
        return problem
    found = [tuple(blank.answer for blank in problem.blanks), *map(problem.numbers, problem.wrong)]
    require(all(math.isfinite(number) for numbers in found for number in numbers))
    if (places := problem.places) is not None:  # people and computers round a half differently
        require(all(abs(number * 10**places % 1 - 0.5) > 1e-6 for number in found[0]))
    for place, one in enumerate(found):
        for other in found[:place]:
            require(
                any(abs(a - b) > 2.5 * blank.within for a, b, blank in zip(one, other, problem.blanks, strict=True))
            )
    return problem


class Skill(NamedTuple):
    key: str  # printed in links and stored, so it never changes
    title: str
    card: str  # the id of the card that teaches it
    forms: tuple[Form, ...]  # about equally hard

    @property
    def lesson(self) -> str:
        return self.card.partition("/")[0]

    @property
    def is_deeper(self) -> bool:
        """Whether its card is outside the lesson's core."""
        return all(f"{self.lesson}/{card.key}" != self.card for card in course.deck(self.lesson).core)

    def problem(self, form: int, seed: str) -> Problem:
        random = Random(f"{self.key} {form} {seed}")
        for _ in range(MOST_DRAWS):
            with suppress(RedrawError):
                return _checked(self.forms[form % len(self.forms)](random))
        raise RuntimeError(f"The skill {self.key} can't find numbers for its form {form}.")

    def ask(self, form: int, seed: str, key: str, in_review: bool = False) -> tuple[Asked, Teaching]:
        """`key` names the problem in a log, and reaches the browser. The seed doesn't have to."""
        return self.pose(self.problem(form, seed), form, seed, key, in_review)

    def pose(self, problem: Problem, form: int, seed: str, key: str, in_review: bool = False) -> tuple[Asked, Teaching]:
        options, right = list[str](), ""
        if isinstance(problem.answer, str):
            options = [problem.answer, *(str(one.gives) for one in problem.wrong)]
            Random(f"{self.key} {seed}").shuffle(options)
            if all(re.fullmatch(r"\w+ [A-Z1-4]", option) for option in options):  # Model A, Model B
                options.sort()
            letters = dict(zip(options, LETTERS, strict=False))
            right, wrong = (
                letters[problem.answer],
                [Method(one.method, (), letters[str(one.gives)]) for one in problem.wrong],
            )
        else:
            wrong = [Method(one.method, problem.numbers(one)) for one in problem.wrong]
        blanks = tuple(Blank(float(one.answer), float(one.within), one.unit, one.label) for one in problem.blanks)
        asked = Asked(
            key,
            self.key,
            form,
            seed,
            self.title,
            problem.asking,
            blanks,
            tuple(options),
            right,
            tuple(wrong),
            in_review,
        )
        replies = tuple(one.reply for one in problem.wrong)
        solved = replace(problem.solved, table=problem.solved.table or problem.picture.table)  # the working quotes it
        return asked, Teaching(problem.hint, problem.solution, replies, problem.picture, solved)
