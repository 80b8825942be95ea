"""A test: the same skills and forms for everyone, so that it is equally hard, and each version's own numbers."""

from collections import deque
from collections.abc import Iterator, Sequence
from itertools import count, cycle, islice
from typing import NamedTuple

from lib.lesson_kit.problems import Asked, Teaching
from lib.practice.catalogue import every_skill
from lib.practice.skill import Skill

NEAR = 10  # a question differs from those of this many versions on either side, which covers the next row of desks
BESIDE = 2  # and so does its answer, if it is a number
DRAWS = 30

Posed = tuple[Asked, Teaching]


def _as_shown(asked: Asked, teaching: Teaching) -> int:
    """The same for two questions that look the same, whatever the order of their options."""
    view = teaching.picture
    drawn = ((mark.x.tobytes(), mark.y.tobytes(), mark.text) for panel in view.panels for mark in panel.marks)
    return hash((asked.question, frozenset(asked.options), repr(view.table), *view.readouts.items(), *drawn))


def _can_be_copied(asked: Asked, other: Asked) -> bool:
    pairs = zip(asked.blanks, other.blanks, strict=False)
    return bool(asked.blanks) and all(abs(one.answer - two.answer) <= one.within + two.within for one, two in pairs)


def _fresh(skill: Skill, form: int, seed: str, seen: set[int], beside: Sequence[Asked]) -> Posed:
    """Kind numbers repeat by chance, so they are drawn again. If none is fresh, the least harmful repeat stands."""
    tried: dict[tuple[bool, bool], Posed] = {}
    for draw in range(DRAWS):
        asked, _ = posed = skill.ask(form, f"{seed} {draw}", "paper")
        faults = _as_shown(*posed) in seen, any(_can_be_copied(asked, other) for other in beside)
        tried.setdefault(faults, posed)
        if not any(faults):
            break
    return tried[min(tried)]


class Exam(NamedTuple):
    skills: tuple[str, ...]
    length: int

    @property
    def questions(self) -> list[tuple[Skill, int]]:
        """Each with its form. A short test spreads over the skills, and a long one returns to them in other forms."""
        known = [skill for key, skill in every_skill().items() if key in self.skills]
        if self.length < len(known):
            known = [known[(2 * place + 1) * len(known) // (2 * self.length)] for place in range(self.length)]
        return [(skill, place // len(known)) for place, skill in enumerate(islice(cycle(known), self.length))]

    def on_paper(self) -> Iterator[list[Posed]]:
        """Version 1, 2 and so on. Each depends only on those before it, so it is the same alone as in a batch."""
        questions, near = self.questions, deque[list[Posed]](maxlen=NEAR)
        for variant in count(1):
            seen, version = {_as_shown(*posed) for other in near for posed in other}, list[Posed]()
            for place, (skill, form) in enumerate(questions):
                beside = [other[place][0] for other in islice(near, BESIDE)]
                version.append(_fresh(skill, form, f"paper {variant} {place}", seen, beside))
                seen.add(_as_shown(*version[-1]))
            near.appendleft(version)
            yield version
