"""The lessons in their order. A lesson is imported only when it is needed, so that a first page opens quickly."""

from functools import cache
from importlib import import_module
from typing import Any

from lib.lesson_kit.deck import Deck, Step
from lib.lesson_kit.lesson import Lesson
from lib.lesson_kit.text import Text

COURSE = (
    "linear_failure",
    "sigmoid",
    "boundary",
    "threshold",
    "training",
    "polynomial",
    "softmax",
    "calibration",
    "reading",
    "trust",
)
OPENING, REVIEW = "start", "review"
DECKS = (OPENING, *COURSE, REVIEW)  # all that has cards
AFTERWARDS = "your_data"


def lesson(slug: str) -> Lesson[Any]:
    found: Lesson[Any] = import_module(f"lib.lessons.{slug}.views").LESSON
    return found


@cache
def deck(slug: str) -> Deck:
    found: Deck = import_module(f"lib.lessons.{slug}.cards").DECK
    return found


def step(card_id: str) -> Step | None:
    slug, _, key = card_id.partition("/")
    return Step(deck(slug), deck(slug).cards[key]) if slug in DECKS and key in deck(slug).cards else None


def title(slug: str) -> str:
    return Text(slug)["title"]


def numbered_title(slug: str) -> str:
    return f"{COURSE.index(slug) + 1} · {title(slug)}" if slug in COURSE else title(slug)


def following(slug: str) -> str:
    """The deck that comes next, or after the last one the page to go on to."""
    return (*DECKS, AFTERWARDS)[DECKS.index(slug) + 1]


def path(slug: str) -> str:
    """The page's address, from any other page."""
    return "./" if slug == OPENING else slug


def card_link(slug: str, key: str = "start") -> str:
    return f"{path(slug)}?learn={key}"
