"""What a class covers, in which order and for how long. Slides, paper and homework all come from a plan.

In a link, a plan is the name of a ready one, as in plan=period, or its lessons with a comma between them. Each lesson
brings its core, and may name deeper runs after dots: plan=sigmoid,threshold.rates.rare.
A test alone is a plan too, with its length and its skills: plan=test.10.probability.odds.
Links get printed, so this format stays.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import accumulate, pairwise
from typing import NamedTuple

import htpy as h

from lib.cards.route import Turn
from lib.figures import words
from lib.lesson_kit import course, glossary
from lib.lesson_kit.deck import CORE, Step
from lib.lesson_kit.text import TERM, Text, split_claim
from lib.markup import bar
from lib.markup.elements import link
from lib.plans.ready import READY
from lib.plans.slots import Slot, cards
from lib.practice import catalogue
from lib.practice.exam import Exam

WRITING_MINUTES = 3  # for one written answer
QUESTION_MINUTES = 2  # of a test
QUIZ_LENGTH, LONGEST_TEST = 3, 40
TEST_PREFIX = "test."
TAUGHT = re.compile(rf"\*\*{TERM.pattern}\*\*")


class Mistake(NamedTuple):
    slug: str
    claim: str
    correction: str


@dataclass(frozen=True)
class Plan:
    is_plan = True
    is_live = False

    name: str  # as it is written in a link
    slots: tuple[Slot, ...]

    @property
    def title(self) -> str:
        if ready := READY.get(self.name):
            return ready.title or f"A workshop of {self.minutes} minutes"
        if self.is_test:
            return f"A test of {words.count(self.exam.length, 'question')}"
        return " + ".join(
            Text(run.slug)["name"] if run.run == CORE else course.deck(run.slug).run_title(run.run) for run in self.runs
        )

    @property
    def is_test(self) -> bool:
        return self.name.startswith(TEST_PREFIX)

    @cached_property
    def exam(self) -> Exam:
        """A closing quiz asks only for skills that one of the plan's own cards teaches. Any other would be unfair."""
        if self.is_test:
            return _exam(self.name)
        ids = {step.id for step in self.steps}
        taught = (key for key, skill in catalogue.every_skill().items() if skill.card in ids)
        return Exam(tuple(taught), QUIZ_LENGTH)

    @property
    def minutes(self) -> int:
        return sum(slot.minutes for slot in self.slots)

    @property
    def runs(self) -> tuple[Slot, ...]:
        return tuple(slot for slot in self.slots if slot.steps)

    @property
    def lessons(self) -> tuple[str, ...]:
        """Those whose whole core it has. The opening and the review have only cards, and aren't among them."""
        return tuple(slot.slug for slot in self.runs if slot.is_whole_core and slot.slug in course.COURSE)

    @cached_property
    def steps(self) -> tuple[Step, ...]:
        return tuple(step for slot in self.slots for step in slot.steps)

    @cached_property
    def challenges(self) -> tuple[Step, ...]:
        return tuple(step for step in self.steps if step.card.challenge)

    @property
    def asking(self) -> tuple[Step, ...]:
        """The cards that ask for a sentence."""
        return tuple(step for step in self.challenges if step.wording.ask)

    def terms(self) -> list[glossary.Term]:
        """Those that one of its cards teaches, in that order."""
        sections = (
            words
            for deck, card in self.steps
            for name, words in deck.text.sections.items()
            if name.partition(" / ")[0] == card.key
        )
        found = (glossary.look_up(term or shown) for words in sections for shown, term in TAUGHT.findall(words))
        return list(dict.fromkeys(term for term in found if term))

    def mistakes(self) -> list[Mistake]:
        """The common mistakes that its recaps correct, which are the worksheet's quiz."""
        found = (Mistake(slug, *split_claim(course.lesson(slug).text("mistake"))) for slug in self.lessons)
        return [mistake for mistake in found if mistake.claim]

    @property
    def sittings(self) -> list[tuple[Slot, ...]]:
        edges = [0, *(place for place, slot in enumerate(self.slots) if slot.kind == "sitting"), len(self.slots)]
        return [self.slots[first:end] for first, end in pairwise(edges)]

    @property
    def lengths(self) -> list[int]:
        """Each sitting's minutes."""
        return [sum(slot.minutes for slot in sitting) for sitting in self.sittings]

    @property
    def starts(self) -> list[int]:
        """The minute of its sitting at which each slot begins."""
        return [at for slots in self.sittings for at in accumulate((slot.minutes for slot in slots[:-1]), initial=0)]

    def timetable(self) -> list[tuple[str, str, str]]:
        """Each slot's start, its name and its minutes."""
        return [(clock(at), slot.name, str(slot.minutes)) for at, slot in zip(self.starts, self.slots, strict=True)]

    def run(self, step: Step) -> tuple[Step, ...]:
        return next(steps for slot in self.runs if step in (steps := slot.steps))

    def beside(self, step: Step, offset: int) -> Step | None:
        """The card that is `offset` places on, if there is one."""
        place = self.steps.index(step) + offset
        return self.steps[place] if 0 <= place < len(self.steps) else None

    def link(self, step: Step | None = None, ending: str = "") -> str:
        """To one of its cards, or else to its front page."""
        page = f"{course.card_link(step.deck.slug, step.card.key + ending)}&" if step else "./?"
        return f"{page}plan={self.name}"

    @property
    def practice(self) -> str:
        """The link to the skills that its cards teach, if they teach any."""
        return f"practice?plan={self.name}" * bool(self.exam.skills)

    def public_link(self, address: str, step: Step | None = None) -> str:
        return f"{address.rstrip('/')}/{self.link(step).removeprefix('./')}"

    def back(self, step: Step) -> Turn:
        return Turn(self.beside(step, -1) or self.link())

    def forward(self, step: Step) -> Turn:
        if not (to := self.beside(step, 1)):
            return Turn(self.link(), "Finish")
        return Turn(to, "Next" if to.deck is step.deck else f"On to: {course.title(to.deck.slug)}")

    def menu(self, step: Step) -> h.Node:
        runs = {self.link(run.steps[0]): run.name for run in self.runs}
        groups = {self.link(): "Your progress, and Hand in"}, runs, {"./": "The whole course"}
        return link(self.link(), "Your progress", look="bl-aside"), bar.menu(*groups, self.link(self.run(step)[0]))


def clock(minutes: int) -> str:
    return f"{minutes // 60}:{minutes % 60:02}"


PLANS = {name: Plan(name, ready.slots) for name, ready in READY.items()}


def of_lessons(picks: Iterable[str]) -> Plan:
    """Each pick is "lesson" or "lesson.run". They are put in the course's order. Raises ValueError for unknown ones."""
    chosen: dict[str, set[str]] = {}
    for pick in picks:
        slug, *runs = pick.split(".")
        if slug not in course.DECKS or not set(runs) <= set(course.deck(slug).deeper):
            raise ValueError("The plan names a lesson or a deeper run that this app doesn't have.")
        chosen.setdefault(slug, {CORE}).update(runs)
    if not chosen:
        raise ValueError("Choose at least one lesson.")
    names, slots = [], list[Slot]()
    for deck in (course.deck(slug) for slug in course.DECKS if slug in chosen):
        runs = [run for run in deck.runs if run in chosen[deck.slug]]
        names.append(".".join([deck.slug, *runs[1:]]))
        slots += [cards(deck.slug, run=run) for run in runs]
    return Plan(",".join(names), tuple(slots))


def _exam(name: str) -> Exam:
    _, length, *skills = name.split(".")
    return Exam(tuple(skills), int(length) if re.fullmatch(r"\d{1,3}", length) else 0)


def of_test(exam: Exam) -> Plan:
    """Raises ValueError, in a teacher's words."""
    known = catalogue.every_skill()
    if not exam.skills or not set(exam.skills) <= known.keys():
        raise ValueError("The test names no skill, or one that this app doesn't have.")
    if not 1 <= exam.length <= LONGEST_TEST:
        raise ValueError(f"A test has from 1 to {LONGEST_TEST} questions.")
    name = TEST_PREFIX + ".".join([str(exam.length), *(key for key in known if key in exam.skills)])
    return Plan(name, (Slot("test", QUESTION_MINUTES * exam.length),))


@lru_cache(maxsize=256)
def read(name: str) -> Plan:
    """The plan that a link names. Raises ValueError, in a teacher's words, if there is none."""
    if name.startswith(TEST_PREFIX):
        return of_test(_exam(name))
    return PLANS.get(name) or of_lessons(filter(None, name.split(",")))
