"""The value of a short sum, such as 1/(1 + e^-2). Nothing that a person types is ever run as code."""

import math
import re
from collections.abc import Callable

FUNCTIONS: dict[str, Callable[[float], float]] = {"exp": math.exp, "ln": math.log, "sqrt": math.sqrt}
NUMBER = r"(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?"
TOKEN = re.compile(rf"{NUMBER}|{'|'.join(FUNCTIONS)}|\S")
MOST_TOKENS = 100  # which also limits how deep brackets go


def value_of(text: str, percent: float = 0.01) -> float | None:
    """None if it is no sum, or has no finite value. A % multiplies the number before it by `percent`."""
    if len(tokens := TOKEN.findall(text)) > MOST_TOKENS:
        return None
    parser = _Parser(tokens, percent)
    try:
        value = parser.ratio()
    except (ValueError, ArithmeticError):
        return None
    return value if math.isfinite(value) and not parser.next else None


class _Parser:
    """One method for each level of precedence, the loosest first."""

    def __init__(self, tokens: list[str], percent: float) -> None:
        self._tokens, self._percent = tokens, percent

    @property
    def next(self) -> str:
        return self._tokens[0] if self._tokens else ""

    def _take(self, *wanted: str) -> str:
        return self._tokens.pop(0) if self.next in wanted else ""

    def ratio(self) -> float:
        value = self._sum()
        return value / self._sum() if self._take(":") else value

    def _sum(self) -> float:
        value = self._product()
        while self.next in ("+", "-"):
            value += self._product()
        return value

    def _product(self) -> float:
        value, sign = self._signed(), ""
        # A bracket multiplies without a sign, except after a division: people disagree about 6/2(3).
        while (sign := self._take("*", "/") or "*" * (sign != "/" and self.next in ("(", *FUNCTIONS))) != "":
            value = value / self._signed() if sign == "/" else value * self._signed()
        return value

    def _signed(self) -> float:
        if sign := self._take("+", "-"):
            return -self._signed() if sign == "-" else self._signed()
        value = self._atom() * (self._percent if self._take("%") else 1)
        return math.pow(value, self._signed()) if self._take("^") else value

    def _atom(self) -> float:
        if name := self._take(*FUNCTIONS):
            return FUNCTIONS[name](self._atom())
        if self._take("e"):
            return math.e
        if self._take("("):
            value = self.ratio()
            if self._take(")"):
                return value
        elif re.fullmatch(NUMBER, self.next):
            return float(self._tokens.pop(0))
        raise ValueError("not a sum")
