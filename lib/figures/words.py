"""Numbers as a learner should read them."""

from collections.abc import Iterable


def minus(text: str) -> str:
    """A real minus sign, and none in front of zero."""
    return text.removeprefix("-") if not text.strip("-0.%") else text.replace("-", "−")


def fixed(value: float, places: int = 2) -> str:
    return minus(f"{value:,.{places}f}")


def number(value: float, places: int = 2) -> str:
    """Up to `places` decimals, without trailing zeros."""
    text = fixed(value, places)
    return text.rstrip("0").rstrip(".") if places else text


def raised(power: int) -> str:
    return str(power).translate(str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹"))


def product(names: Iterable[str], powers: Iterable[int], times: str = "") -> str:
    """("x", "y"), (2, 1) as "x²y"."""
    factors = zip(names, powers, strict=True)
    return times.join(name + (raised(power) if power > 1 else "") for name, power in factors if power)


def significant(value: float, digits: int = 3) -> str:
    """For values of any size: never rounds a small one to zero."""
    text = f"{value:,.0f}" if 10**digits - 1 <= abs(value) < 1e9 else f"{value:.{digits}g}"
    size, _, power = text.partition("e")  # to a learner, e is 2.718
    return minus(f"{size} × 10{raised(int(power))}" if power else text)


def percent(value: float | None) -> str:
    """Never rounds up to 100% or down to 0%, which would claim there are no exceptions."""
    if value is None:
        return "undefined"
    return "over 99.9%" if 0.9995 <= value < 1 else "under 0.1%" if 0 < value < 0.0005 else f"{value:.1%}"


def chance(probability: float) -> str:
    """A model's probability. It is never exactly 0 or 1, so it is never printed as either."""
    return "over 0.999" if probability >= 0.9995 else "under 0.001" if probability < 0.0005 else f"{probability:.3f}"


def bracketed(value: float, places: int = 2) -> str:
    text = number(value, places)
    return f"({text})" if text.startswith("−") else text


def count(amount: int, singular: str, plural: str = "") -> str:
    return f"{amount:,} {singular if amount == 1 else plural or singular + 's'}"


def mistakes(amount: int, label: str = "{}") -> dict[str, str]:
    """A card's readout, as in "3 mistakes, ringed". `label` is the words around the noun."""
    return {label.format("mistake" if amount == 1 else "mistakes"): str(amount)}


def spreadsheet_text(text: str) -> str:
    """With an apostrophe in front if a spreadsheet would otherwise run it as a formula."""
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text


def weighted_sum(terms: Iterable[tuple[float, str]]) -> str:
    """[(1, "x"), (0, "y"), (-3, "")] as "x − 3"."""
    text = ""
    for weight, name in terms:
        if weight == 0:
            continue
        size = number(abs(weight))
        size = significant(abs(weight), 1) if size == "0" else size
        sign = (" − " if weight < 0 else " + ") if text else ("−" if weight < 0 else "")
        text += sign + (name if name and size == "1" else size + name)
    return text or "0"
