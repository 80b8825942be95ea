"""Text that a person typed, made fit to keep."""

import re
import unicodedata

LONGEST_NAME = 60
NO_NAME = "Type your name first, so that your teacher knows whose work it is."
JOINERS = "\u200c\u200d"  # invisible, but part of the spelling in some scripts
BARE_LETTER = re.compile(r"LATIN SMALL (?:LETTER|LIGATURE) (?:DOTLESS )?(\w\w?)\b")
BLANK_LETTERS = "\u115f\u1160\u3164\uffa0"


def _is_invisible(character: str) -> bool:
    return character in BLANK_LETTERS or unicodedata.category(character) in ("Cf", "Cs")


def one_line(text: str) -> str:
    """With a space after each semicolon, so that a spreadsheet that splits there finds no formula."""
    shown = "".join(character for character in text if character in JOINERS or not _is_invisible(character))
    return " ".join(re.sub(r"[\x00-\x1f]", " ", shown).replace(";", "; ").split())


def name(typed: str) -> str:
    """Empty if there is no letter or digit to be seen."""
    cleaned = one_line(typed[: 10 * LONGEST_NAME])[:LONGEST_NAME].strip(f" {JOINERS}")
    return cleaned if any(map(str.isalnum, cleaned)) else ""


def alphabetical(name: str) -> tuple[str, str]:
    """A key for sorting, by which É stands with E, and Ł with L."""
    plain = ((BARE_LETTER.match(unicodedata.name(each, "")) or ["", each])[1] for each in folded(name))
    return "".join(plain).lower(), folded(name)


def folded(text: str) -> str:
    """Equal for names that look the same."""
    return "".join(each for each in unicodedata.normalize("NFKC", text).casefold() if not _is_invisible(each))
