"""A test: the same skills and forms for everyone, so that it is equally hard, and each version's own numbers."""

from itertools import cycle, islice
from typing import NamedTuple

from lib.practice.catalogue import every_skill
from lib.practice.skill import Skill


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
