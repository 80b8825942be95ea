"""Every skill, in the order of the course. Within a lesson, those of its core come first."""

import pkgutil
from functools import cache, lru_cache
from importlib import import_module

from lib.lesson_kit import course
from lib.lesson_kit.deck import Step
from lib.lesson_kit.problems import Asked, Teaching, step_of
from lib.practice import skills
from lib.practice.skill import Skill


@cache
def every_skill() -> dict[str, Skill]:
    modules = (import_module(f"{skills.__name__}.{each.name}") for each in pkgutil.iter_modules(skills.__path__))
    found: list[Skill] = [skill for module in modules for skill in module.SKILLS]
    found.sort(key=lambda skill: (course.DECKS.index(skill.lesson), skill.is_deeper))
    return {skill.key: skill for skill in found}


def of_lessons(*slugs: str) -> list[Skill]:
    return [skill for skill in every_skill().values() if skill.lesson in slugs]


@lru_cache(maxsize=2048)
def step_to_show(asked: Asked) -> Step:
    """With its picture, hint and solution, unless its skill has changed and they would be another problem's."""
    skill = every_skill().get(asked.skill)
    again, teaching = skill.ask(asked.form, asked.seed, asked.key, asked.in_review) if skill else (None, Teaching())
    return step_of(asked, teaching if again == asked else Teaching())
