"""A class's test: what each learner was asked, and which of their answers count.

The teacher's log has the `questions`, with the secret from which every learner's numbers follow, and whether the test
is `closed`. A learner's log has each `answer`, and `finish` once they have asked for their marks. The class's copy of
that log also has what they were `asked`, with its answer. That never goes to their phone, and never comes from it.
"""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import msgspec

from lib.browser.browser import Tap
from lib.browser.log import Event, Log, now
from lib.browser.typed import one_line
from lib.cards.events import ASKED, LONGEST_NUMBER
from lib.figures import words
from lib.lesson_kit.problems import BETWEEN, SLUG, Asked, read_asked, step_to_mark
from lib.lesson_kit.typed_numbers import read_number
from lib.live_class.codes import public_id
from lib.live_class.room import Room
from lib.live_class.state import LiveClass
from lib.plans.slides import TEST
from lib.practice.catalogue import every_skill
from lib.practice.skill import Skill

FINISH = "finish"
QUESTION = re.compile(rf"{SLUG}/\d\d?")


class ClassExam(NamedTuple):
    secret: str
    questions: tuple[tuple[str, int], ...]  # each one's skill and form
    closed: int = 0  # when

    @property
    def numbers(self) -> range:
        return range(1, len(self.questions) + 1)

    def skill(self, number: int) -> Skill:
        return every_skill()[self.questions[number - 1][0]]


class Answer(NamedTuple):
    """The one that counts, if there is one."""

    given: str = ""
    right: bool = False
    method: str = ""  # the known wrong one that leads to it
    late: bool = False  # whether it arrived after the close


def opening(room: Room, orders: Sequence[Event], teachers_secret: str) -> list[Event]:
    """What goes with the orders that first show the test. Any server would write the same."""
    if room.orders.get("questions").value or not any((each.kind, each.value) == ("slide", TEST) for each in orders):
        return []
    questions = tuple((skill.key, form) for skill, form in room.plan.exam.questions)
    begun = ClassExam(public_id(f"{TEST} {teachers_secret}"), questions)
    return [Event("questions", value=msgspec.json.encode(begun).decode(), at=1)]


@lru_cache(maxsize=256)
def _read(text: str, closed: int) -> ClassExam | None:
    try:
        found = msgspec.json.decode(text, type=ClassExam)._replace(closed=closed)
    except ValueError:
        return None
    return found if found.questions and all(key in every_skill() for key, _ in found.questions) else None


def of(room: Room) -> ClassExam | None:
    """None until the test has begun."""
    closed = room.orders.get("closed")
    return _read(room.orders.get("questions").value, closed.at if closed.value else 0)


def showing(room: Room) -> ClassExam | None:
    """The test, while phones show it. They keep it when the teacher goes on to the last slide."""
    return of(room) if room.slide.kind == "test" or (room.slide.kind == "end" and room.pace != "free") else None


def of_tap(tap: Tap, room: Room, heard: int) -> list[Event]:
    """An answer is kept unjudged, even by a server that has yet to hear that the test has begun."""
    if tap.kind == "answer" and QUESTION.fullmatch(tap.about):
        given = one_line(tap.value[: 10 * LONGEST_NUMBER])[:LONGEST_NUMBER]
        return [Event("answer", tap.about, given, tap.at, tap.id[:40], heard=heard)]
    if tap.kind == FINISH and room.orders.get("closed").value:
        return [Event(FINISH, TEST, at=tap.at, id=tap.id[:40])]
    return []


def admits(held: Log, event: Event) -> bool:
    """Whether the class takes this from a phone. A phone's answers all arrive with its `finish`, or before it."""
    return event.kind != ASKED and not (held.about(TEST) and QUESTION.fullmatch(event.about))


def meanings(asked: Asked, given: str) -> tuple[str, ...]:
    """Of a number such as 1,250. A card asks only when one of them is right, which on a test would tell."""
    for blank, text in zip(asked.blanks, given.split(BETWEEN), strict=False):
        reading, has_decimal_point = read_number(text.strip(), blank.unit), "." in text and "," not in text
        if reading and reading.rival is not None and not has_decimal_point:
            return tuple(words.minus(f"{number:g}") for number in (reading.values[0], reading.rival))
    return ()


@lru_cache(maxsize=8192)
def _marked(asked: Asked, given: str) -> Answer | None:
    verdict = None if meanings(asked, given) else step_to_mark(asked).judge(given)
    return verdict and Answer(given, verdict.right, asked.method(verdict))


class Paper(NamedTuple):
    """One learner's test, as the class holds it."""

    exam: ClassExam
    live: LiveClass
    learner: str

    @property
    def _log(self) -> Log:
        return self.live.logs.get(self.learner) or Log()

    @property
    def finished(self) -> int:
        """When they asked for their marks, in the order of their own taps. No later answer counts."""
        return next((event.at for event in self._log.about(TEST)), 0)

    @property
    def is_begun(self) -> bool:
        return any(self._log.about(f"{SLUG}/{number}") for number in self.exam.numbers)

    def asked(self, number: int) -> Asked:
        """It is made when it is first needed. Of two that were stored, the log keeps the one that was heard first."""
        if asked := read_asked(self._log.get(ASKED, f"{SLUG}/{number}").value):
            return asked
        seed = public_id(f"{self.exam.secret} {self.learner} {number}")
        asked, _ = self.exam.skill(number).ask(self.exam.questions[number - 1][1], seed, str(number))
        self.live.add({self.learner: [Event(ASKED, asked.id, asked.as_text(), 1, heard=now())]}, urgent=False)
        return asked

    def tries(self, number: int) -> list[Event]:
        """The newest first."""
        until, events = self.finished or float("inf"), self._log.about(f"{SLUG}/{number}")
        return [event for event in reversed(events) if event.kind == "answer" and event.at < until]

    @property
    def answers(self) -> tuple[Answer, ...]:
        return _answers(self, (log := self._log), log.version)


@lru_cache(maxsize=2048)
def _answers(paper: Paper, log: Log, version: int) -> tuple[Answer, ...]:
    closed = paper.exam.closed or float("inf")

    def last(number: int) -> Answer:
        for event in paper.tries(number):
            if found := _marked(paper.asked(number), event.value):
                return found._replace(late=event.heard > closed)
        return Answer()

    return tuple(map(last, paper.exam.numbers))


def answered(answers: Sequence[Answer]) -> int:
    return sum(bool(answer.given) for answer in answers)


def mark(answers: Sequence[Answer]) -> int:
    return sum(answer.right for answer in answers)
