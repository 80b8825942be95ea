"""A lesson's words: Markdown in sections, with {{placeholders}} for computed numbers."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from lib.figures import words
from lib.figures.view import Facts

LESSONS = Path(__file__).resolve().parents[1] / "lessons"
HEADING = re.compile(r"^(#{1,3}) +(.+?) *\n", re.MULTILINE)
PLACEHOLDER = re.compile(r"\{\{ *([A-Za-z][^{}:]*?) *(?::([^{}]*))?\}\}")
QUOTED = re.compile(r"\{\{>(.+?)\}\}")
OPTION = re.compile(r"^- (\w+): (.+)$", re.MULTILINE)
CLAIM = re.compile(r"""(["“].+?["”])\s+(.+)""", re.DOTALL)
TERM = re.compile(r"\[\[([^]|]+)(?:\|([^]]+))?\]\]")  # [[the words on the page|the glossary's term, if it differs]]


class TextError(Exception):
    """A mistake in a text file. The message is for the teacher who is editing it."""


_path = lru_cache(maxsize=64)(Path)


@lru_cache(maxsize=64)
def _sections(path: Path, saved: int) -> dict[str, str]:
    _, *pieces = HEADING.split(path.read_text(encoding="utf-8-sig"))
    sections, parent = {}, ""
    for level, heading, body in zip(pieces[::3], pieces[1::3], pieces[2::3], strict=True):
        parent = parent if level == "###" else heading
        sections[f"{parent} / {heading}" if level == "###" else heading] = body.strip()
    return sections


@dataclass(frozen=True)
class Text:
    slug: str
    file: str = "text.md"

    @property
    def sections(self) -> dict[str, str]:
        """The text under each heading, as it was last saved. A third-level heading is named "parent / heading"."""
        return _sections(_path(LESSONS, self.slug, self.file), self.saved)

    @property
    def saved(self) -> int:
        return _path(LESSONS, self.slug, self.file).stat().st_mtime_ns

    def error(self, section: str, what: str) -> TextError:
        return TextError(f"In lib/lessons/{self.slug}/{self.file}, the section “{section}” {what}.")

    def __getitem__(self, section: str) -> str:
        """A section with its placeholders still in it. {{>heading}} repeats another section."""
        sections = self.sections
        if section not in sections:
            raise self.error(section, "is missing")
        return QUOTED.sub(lambda match: sections.get(match[1]) or f"{{{{{match[1]}}}}}", sections[section])

    def filled(self, section: str, sources: Mapping[str, Callable[[], Facts]]) -> str:
        """Replace each {{source.fact}} or {{source.fact:format}}. The format is Python's, as in .2f or .0%."""

        def written(match: re.Match[str]) -> str:
            source, _, fact = match[1].rpartition(".")
            facts = sources[source]() if source in sources else {}
            if fact not in facts:
                known = ", ".join(facts or filter(None, sources))
                raise self.error(section, f"has {match[0]}, which names nothing. The choices are: {known}")
            if isinstance(value := facts[fact], str):
                return value
            if value is None:
                return "undefined"
            try:
                return words.minus(format(value, match[2])) if match[2] else words.number(value)
            except ValueError:
                raise self.error(section, f"has {match[0]}, whose format is not one like .2f or .0%") from None

        text = PLACEHOLDER.sub(written, self[section])
        if broken := re.search(r"\{\{\S*|\S*\}\}", re.sub(r"\$+[^$]*\$+", "", text)):
            raise self.error(section, f"has {broken[0]}, which needs two braces on each side")
        return text


def last_saved() -> int:
    """Changes whenever any lesson's words do."""
    return max(path.stat().st_mtime_ns for path in LESSONS.glob("*/*.md"))


def split_options(text: str) -> tuple[str, dict[str, str]]:
    """A question, and its options, which are written "- key: words"."""
    return OPTION.sub("", text).strip(), dict(OPTION.findall(text))


def split_claim(text: str) -> tuple[str, str]:
    """A common mistake is a claim in double quotes, and then its correction. With no claim, the first is empty."""
    found = CLAIM.fullmatch(text)
    return (found[1], found[2]) if found else ("", text)


def without_term_marks(text: str) -> str:
    return TERM.sub(r"\1", text)


def literal(typed: str) -> str:
    """Markdown that shows exactly this text."""
    return re.sub(r"([\\`*_$&<\[\]'\"])", r"\\\1", typed)


def plain(markdown: str) -> str:
    """For a spreadsheet or a tooltip."""
    return " ".join(re.sub(r"\\(\W|_)|\*\*|\$", r"\1", without_term_marks(markdown)).split())
