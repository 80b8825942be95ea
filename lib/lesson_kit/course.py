"""The lessons in their order. A lesson is imported only when it is needed, so that a first page opens quickly."""

from functools import lru_cache
from importlib import import_module
from typing import Any

from lib.lesson_kit.lesson import LESSONS, Lesson
from lib.lesson_kit.text import read_sections

COURSE = ("linear_failure", "sigmoid", "boundary", "threshold", "training", "polynomial", "softmax", "calibration")


def lesson(slug: str) -> Lesson[Any]:
    found: Lesson[Any] = import_module(f"lib.lessons.{slug}.views").LESSON
    return found


@lru_cache(maxsize=32)
def outline(slug: str) -> dict[str, str]:
    """A lesson's text, unfilled: enough to list it without loading it."""
    return read_sections(LESSONS / slug / "text.md")


def title(slug: str) -> str:
    return outline(slug)["title"]


def challenge_keys(slug: str) -> list[str]:
    return [heading.removeprefix("challenge ") for heading in outline(slug) if heading.startswith("challenge ")]
