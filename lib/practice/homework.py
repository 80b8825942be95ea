"""Some skills that a teacher has set."""

from collections.abc import Iterable
from dataclasses import dataclass

from lib.figures import words
from lib.practice.catalogue import every_skill
from lib.practice.skill import Skill

PREFIX = "practice."  # of its name in a hand-in file, where a plan's would stand


@dataclass(frozen=True)
class Homework:
    skills: tuple[Skill, ...]

    @classmethod
    def of(cls, keys: Iterable[str]) -> "Homework":
        """In the course's order. Raises ValueError, in a teacher's words, if a skill is unknown."""
        if not (wanted := set(keys) - {""}) or not wanted <= every_skill().keys():
            raise ValueError("It names a skill that this app doesn't have.")
        return cls(tuple(skill for key, skill in every_skill().items() if key in wanted))

    @property
    def name(self) -> str:
        return PREFIX + ".".join(skill.key for skill in self.skills)

    @property
    def title(self) -> str:
        more = f" and {words.count(len(self.skills) - 1, 'more skill')}" if self.skills[1:] else ""
        return f"Practice: {self.skills[0].title}{more}"
