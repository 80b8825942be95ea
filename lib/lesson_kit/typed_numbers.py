"""Reading a number as people type it: in any script, with its unit, or as the sum that gives it."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from lib.lesson_kit.arithmetic import value_of

MOST_CHARACTERS = 200
SIGNS = str.maketrans("−–—‐×⋅∗÷⁄∕∶[]{}٫。،٪≈", "----***///:()()..,%=", "٬")
# In this order, each pattern becomes what `value_of` knows.
SPELLINGS = {
    r"[ .=!?]+$|^.*=(?=.*\d)": "",  # the end of a sentence, and a name or the working before the answer
    r"^ ?(~|about|roughly|around|approx(imately|\.)?)": "",
    r"per ?cent|pct": "%",
    r"\*\*": "^",
    r"√": "sqrt",
    r"x(?!p)|times|(?<!\d)·|·(?!\d)": "*",  # between two digits, a raised dot may be a decimal point
    r"out of|over|(?<=[\d ])in(?=[\d ])": "/",
    r"(?<=\d) ?([.,]) ?(?=\d)": r"\1",
    r"(?<![\d.,])(\d+) (?:and )?(\d+) ?/ ?(\d+)(?![\d.,])": r"(\1+\2/\3)",
}
UNITS_IN_WORDS = {"mm": "millimet(?:re|er)"}
DIGITS = re.compile(r"[.,]?\d+(?:[.,]\d+| \d{3}\b)*")
POINT = re.compile(r"\( ?-?[\d.]+,-?[\d.]+ ?\)")  # (0, 2) is a place, and no way of writing 0.2
THOUSANDS = re.compile(r"[1-9]\d{0,2}([., ])\d{3}(?:\1\d{3})*(?:(?!\1)[.,]\d+)?")


class Reading(NamedTuple):
    values: tuple[float, ...]  # the likeliest first. Where a percentage is asked for, 0.75 is 75%, or else 0.75%.
    rival: float | None = None  # what another person would mean by it: a thousand by 1,000, or 18 birds by 18/20


@lru_cache(maxsize=4096)
def read_number(typed: str, unit: str = "") -> Reading | None:
    """In the card's unit. None if it is no number."""
    if len(typed) > MOST_CHARACTERS:
        return None
    text = _spelled_out(typed, unit)
    if POINT.fullmatch(text) or not (values := _values(_with_points(text, prefer_thousands=False), unit)):
        return None
    if unit.isalpha() and (part := re.fullmatch(r"(\d+) ?/ ?\d+", text)):
        return Reading(values, float(part[1]))
    others = _values(_with_points(text, prefer_thousands=True), unit)
    return Reading(values, others[0] if others and others != values else None)


def _plain(character: str) -> str:
    if unicodedata.category(character) == "Cf" or "VARIATION SELECTOR" in unicodedata.name(character, ""):
        return ""
    apart = " " * unicodedata.decomposition(character).startswith("<fraction>")  # 2½ is not 21/2
    return apart + unicodedata.normalize("NFKC", str(unicodedata.decimal(character, character)))


def _spelled_out(typed: str, unit: str) -> str:
    raised = re.sub("⁻?[⁰¹²³⁴-⁹]+", r"^\g<0>", typed)
    text = " ".join("".join(map(_plain, raised)).translate(SIGNS).casefold().split())
    if unit.isalpha():
        text = re.sub(rf"(?:{UNITS_IN_WORDS.get(unit, unit)}|{unit.casefold().removesuffix('s')})s?\b", "", text)
    # In odds, a colon parts the two sides. Elsewhere it is how many countries write a division.
    text = text.replace("to", ":") if unit == "to 1" else text.replace(":", "/")
    for pattern, replacement in SPELLINGS.items():
        text = re.sub(pattern, replacement, text)
    return text.strip()


def _with_points(text: str, prefer_thousands: bool) -> str:
    """Each number with a decimal point, and with nothing between its thousands."""

    def rewritten(digits: re.Match[str]) -> str:
        number, grouped = digits[0], THOUSANDS.fullmatch(digits[0])
        if grouped and (prefer_thousands or not re.fullmatch(r"\d+[.,]\d+", number)):
            number = number.replace(grouped[1], "")
        return number.replace(",", ".") if len(re.findall(r"\D", number)) < 2 else "?"

    return DIGITS.sub(rewritten, text)


def _values(text: str, unit: str) -> tuple[float, ...]:
    value = value_of(text, percent=1 if unit == "%" else 0.01)
    if value is None or unit != "%":
        return () if value is None else (value,)
    is_fraction = "/" in text
    share = value if is_fraction and 0 < value <= 1 else value_of(text) or 0
    return (100 * share, value) if 0 < share < 1 or (share == 1 and is_fraction) else (value,)
