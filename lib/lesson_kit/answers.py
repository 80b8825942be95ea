"""Working out a prediction's answer from the facts."""

from collections.abc import Callable

from lib.figures.view import Facts


def trend(fact: str, tolerance: float = 1e-9) -> Callable[[Facts, Facts], str]:
    """An answer to "what happens to this number?": up, down or same."""

    def answer(before: Facts, after: Facts) -> str:
        change = after[fact] - before[fact]
        return "same" if abs(change) <= tolerance else "up" if change > 0 else "down"

    return answer


def nearest(fact: str, **options: float) -> Callable[[Facts, Facts], str]:
    """An answer to "about how much?": the option closest to the fact after the change."""
    return lambda _, after: min(options, key=lambda key: abs(options[key] - after[fact]))
