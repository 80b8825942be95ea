"""What a teacher asks to have printed, and what comes back."""

import unicodedata
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

from lib.lesson_kit.links import checked_address
from lib.plans.plans import Plan
from lib.practice.catalogue import every_skill
from lib.practice.exam import Exam

PAPERS = {"a4": "A4", "letter": "US Letter"}
DEFAULT_TITLE = "Logistic regression workshop"
LONGEST_TITLE = 80
LONGEST_ADDRESS = 200
VARIANTS = range(1, 100)
MOST_VERSIONS = 40
LENGTHS = range(1, 11)  # ten questions fit on two pages, even if each has a picture
USUAL_LENGTH = 8


def _check(title: str, paper: str, *variants: int) -> None:
    if len(title) > LONGEST_TITLE:
        raise ValueError(f"Keep the title to {LONGEST_TITLE} characters.")
    if paper not in PAPERS:
        raise ValueError(f"The paper must be {' or '.join(PAPERS)}.")
    if not all(variant in VARIANTS for variant in variants):
        raise ValueError(f"The variant must be from {VARIANTS[0]} to {VARIANTS[-1]}.")


def heading(title: str) -> str:
    """On one line, with each accent joined to its letter."""
    return unicodedata.normalize("NFC", " ".join(title.split())) or DEFAULT_TITLE


@dataclass(frozen=True)
class Order:
    """Raises ValueError, in a teacher's words, if it can't be printed."""

    template: ClassVar[str] = "handout.typ"

    plan: Plan
    address: str
    title: str = DEFAULT_TITLE
    paper: str = "a4"
    variant: int = 1
    short: bool = False

    def __post_init__(self) -> None:
        if len(checked_address(self.address)) > LONGEST_ADDRESS:
            raise ValueError(f"Keep the address to {LONGEST_ADDRESS} characters.")
        _check(self.title, self.paper, self.variant)

    @property
    def file_names(self) -> tuple[str, str]:
        """The worksheet's and the key's."""
        short = "short-" if self.short else ""
        return f"{short}worksheet-{self.variant}.pdf", f"{short}answer-key-{self.variant}.pdf"


@dataclass(frozen=True)
class ExamOrder:
    """Versions of a test, from `variant` on. Raises ValueError, in a teacher's words, if they can't be printed."""

    template: ClassVar[str] = "exam.typ"

    exam: Exam
    title: str = DEFAULT_TITLE
    paper: str = "a4"
    variant: int = 1
    versions: int = 1

    def __post_init__(self) -> None:
        if unknown := [key for key in self.exam.skills if key not in every_skill()]:
            raise ValueError(f"There is no skill “{unknown[0]}”. The skills are: {', '.join(every_skill())}.")
        if not self.exam.skills:
            raise ValueError("Choose at least one skill.")
        if self.exam.length not in LENGTHS:
            raise ValueError(f"A test's two pages hold from {LENGTHS[0]} to {LENGTHS[-1]} questions.")
        if not 1 <= self.versions <= MOST_VERSIONS:
            raise ValueError(f"Print from 1 to {MOST_VERSIONS} versions at a time.")
        _check(self.title, self.paper, self.variant, self.variants[-1])

    @property
    def variants(self) -> range:
        return range(self.variant, self.variant + self.versions)

    @property
    def file_names(self) -> tuple[str, str]:
        """The test's and the key's."""
        numbers = f"{self.variant}-to-{self.variants[-1]}" if self.versions > 1 else self.variant
        return f"test-{numbers}.pdf", f"test-key-{numbers}.pdf"


AnyOrder = Order | ExamOrder


class Handouts(NamedTuple):
    worksheet: bytes  # or the test
    key: bytes
