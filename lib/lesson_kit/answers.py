"""Working out a prediction's answer from the facts, and reading a number that a learner typed."""

import re
from collections.abc import Callable

from lib.figures.view import Facts

DECIMAL = r"[-+]?(?:\d{1,9}(?:[.,]\d{0,9})?|[.,]\d{1,9})"
TYPED = re.compile(rf"({DECIMAL})(?:/({DECIMAL}))?(%?)")


def trend(fact: str, tolerance: float = 1e-9) -> Callable[[Facts, Facts], str]:
    """An answer to "what happens to this number?": up, down or same."""

    def answer(before: Facts, after: Facts) -> str:
        change = after[fact] - before[fact]
        return "same" if abs(change) <= tolerance else "up" if change > 0 else "down"

    return answer


def nearest(fact: str, **options: float) -> Callable[[Facts, Facts], str]:
    """An answer to "about how much?": the option closest to the fact after the change."""
    return lambda _, after: min(options, key=lambda key: abs(options[key] - after[fact]))


def read_number(typed: str, unit: str = "") -> float | None:
    """A decimal with a point or a comma, a fraction or a percentage, in the card's unit. None if it is no number.

    Where a percentage is asked for, 0.75 and 3/4 both mean 75%.
    """
    found = TYPED.fullmatch(re.sub("[−–]", "-", "".join(typed.split())).removesuffix(unit))
    if not found:
        return None
    top, bottom = (float(part.replace(",", ".")) for part in (found[1], found[2] or "1"))
    is_share = found[2] or (0 < top < 1 and "%" not in typed)
    scale = 0.01 if found[3] else 100 if unit == "%" and is_share else 1
    return scale * top / bottom if bottom else None
