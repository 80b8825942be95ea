"""A lesson's words: Markdown in sections, with {{placeholders}} for computed numbers."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

from lib.figures import words

HEADING = re.compile(r"^#{1,2} +(.+?) *\n", re.MULTILINE)
PLACEHOLDER = re.compile(r"\{\{([A-Za-z][\w.]*)(?::([^{}]+))?\}\}")
QUOTED = re.compile(r"\{\{>(.+?)\}\}")
OPTION = re.compile(r"^- (\w+): (.+)$", re.MULTILINE)


def read_sections(path: Path) -> dict[str, str]:
    """The text under each first- or second-level heading, by heading. {{>heading}} repeats another section."""
    _, *pieces = HEADING.split(path.read_text(encoding="utf-8"))
    sections = {heading: body.strip() for heading, body in zip(pieces[::2], pieces[1::2], strict=True)}
    return {heading: QUOTED.sub(lambda match: sections[match[1]], body) for heading, body in sections.items()}


def fill(text: str, look_up: Callable[[str], Any]) -> str:
    """Replace each {{name}} or {{name:format}}; the format is Python's, as in .2f or .0%."""

    def written(match: re.Match[str]) -> str:
        value = look_up(match[1])
        if isinstance(value, str):
            return value
        return words.minus(format(value, match[2])) if match[2] else words.number(value)

    return PLACEHOLDER.sub(written, text)


def split_options(text: str) -> tuple[str, dict[str, str]]:
    """A question, and its options, which are written "- key: words"."""
    return OPTION.sub("", text).strip(), dict(OPTION.findall(text))
