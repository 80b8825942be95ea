"""The course's terms. Each is defined once, in the `terms` section of the lesson that teaches it."""

import re
from typing import NamedTuple

from lib.lesson_kit import course
from lib.lesson_kit.text import Text

ENTRY = re.compile(r"^- (\*\*.+?\*\*): (.+)$", re.MULTILINE)


class Term(NamedTuple):
    names: tuple[str, ...]  # the textbook's word, then others for the same thing
    meaning: str
    slug: str

    @property
    def pattern(self) -> str:
        """Matches any of its names in prose, singular or plural."""
        return rf"\b(?:{'|'.join(map(re.escape, self.names))})(?:e?s)?\b"


def terms() -> list[Term]:
    """Written "- **Name**, **another name**: meaning"."""
    return [
        Term(tuple(re.findall(r"\*\*(.+?)\*\*", names)), meaning, slug)
        for slug in course.DECKS
        for names, meaning in ENTRY.findall(Text(slug).sections.get("terms", ""))
    ]


def look_up(words: str) -> Term | None:
    return next((term for term in terms() if re.fullmatch(term.pattern, words, re.IGNORECASE)), None)
