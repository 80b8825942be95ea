"""A table's names and values, as the page writes them."""

LONGEST = 48


def short(name: str) -> str:
    """One line that fits on an axis. The middle goes, because similar names tend to differ at an end."""
    line = " ".join(name.splitlines())
    return line if len(line) <= LONGEST else f"{line[: LONGEST - 16]}…{line[-15:]}"


def written(value: float | str) -> str:
    """A cell's value, with every digit."""
    return value if isinstance(value, str) else repr(float(value) + 0.0).removesuffix(".0")
