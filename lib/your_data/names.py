"""A table's names and values, as the page writes them."""

from collections.abc import Collection, Sequence

LONGEST = 36
START = 13


def _shared_start(one: str, other: str) -> int:
    differences = (place for place, (a, b) in enumerate(zip(one, other, strict=False)) if a != b)
    return next(differences, min(len(one), len(other)))


def short(name: str, others: Collection[str] = ()) -> str:
    """One line that fits on an axis, and keeps the words in which it differs from the most similar other name."""
    if len(name) <= LONGEST:
        return name
    shared = max((_shared_start(name, other) for other in others if other != name), default=0)
    if shared < LONGEST - 6:
        return f"{name[: LONGEST - 1]}…"
    rest = name[max(name.rfind(" ", 0, shared) + 1, shared - 10) :]
    return f"{name[:START]}…{rest if len(rest) < LONGEST - START else rest[: LONGEST - START - 2] + '…'}"


def shortened(names: Sequence[str]) -> list[str]:
    return unique([short(name, names) for name in names])


def unique(names: Sequence[str]) -> list[str]:
    """Repeats are numbered: age, age (2)."""
    made: list[str] = []
    for name in names:
        candidate, repeat = name, 1
        while candidate in made or (repeat > 1 and candidate in names):
            repeat += 1
            candidate = f"{name} ({repeat})"
        made.append(candidate)
    return made


def quote(text: str) -> str:
    """A cell or a name, for use in a message."""
    line = " ".join(text.split())
    return f"“{line[:59]}…”" if len(line) > 60 else f"“{line}”"


def written(value: float) -> str:
    """A number with every digit."""
    return repr(float(value) + 0.0).removesuffix(".0")
