"""What a teacher asks to have printed, and what comes back."""

import unicodedata
from dataclasses import dataclass
from typing import NamedTuple

from lib.lesson_kit.links import checked_address
from lib.plans.plans import Plan

PAPERS = {"a4": "A4", "letter": "US Letter"}
DEFAULT_TITLE = "Logistic regression workshop"
LONGEST_TITLE = 80
LONGEST_ADDRESS = 200
VARIANTS = range(1, 100)


@dataclass(frozen=True)
class Order:
    """Raises ValueError, in a teacher's words, if it can't be printed."""

    plan: Plan
    address: str
    title: str = DEFAULT_TITLE
    paper: str = "a4"
    variant: int = 1
    short: bool = False

    def __post_init__(self) -> None:
        if len(checked_address(self.address)) > LONGEST_ADDRESS:
            raise ValueError(f"Keep the address to {LONGEST_ADDRESS} characters.")
        if len(self.title) > LONGEST_TITLE:
            raise ValueError(f"Keep the title to {LONGEST_TITLE} characters.")
        if self.paper not in PAPERS:
            raise ValueError(f"The paper must be {' or '.join(PAPERS)}.")
        if self.variant not in VARIANTS:
            raise ValueError(f"The variant must be from {VARIANTS[0]} to {VARIANTS[-1]}.")

    @property
    def heading(self) -> str:
        """The title on one line, with each accent joined to its letter."""
        return unicodedata.normalize("NFC", " ".join(self.title.split())) or DEFAULT_TITLE

    @property
    def file_names(self) -> tuple[str, str]:
        """The worksheet's and the key's."""
        short = "short-" if self.short else ""
        return f"{short}worksheet-{self.variant}.pdf", f"{short}answer-key-{self.variant}.pdf"


class Handouts(NamedTuple):
    worksheet: bytes
    key: bytes
