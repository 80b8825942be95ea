"""Numbers as people write them."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

DecimalMark = Literal[".", ","]

PLAIN = r"^[+-]?(\d+\.?|\d*[.,]\d+)([eE][+-]?\d+)?$"
SIGN = "[%$€£¥₹]"
RESPELLINGS = (
    ("[−–]", "-"),
    ("[\u00a0\u202f\u2009]", " "),
    (rf"^(\(?-?){SIGN} ?| ?{SIGN}$", r"\1"),
    (r"^\((.+)\)$", r"-\1"),
    (r"^(.+)-$", r"-\1"),
)
NOTATIONS: dict[DecimalMark, str] = {
    ".": r"^[+-]?((\d+|[1-9]\d{0,2}([, '’]\d{3})+|[1-9]\d?(,\d\d)+,\d{3})(\.\d*)?|\.\d+)([eE][+-]?\d+)?$",
    ",": r"^[+-]?((\d+|[1-9]\d{0,2}([. '’]\d{3})+)(,\d+)?|,\d+)([eE][+-]?\d+)?$",
}
# The only plain numbers whose value depends on the decimal mark.
THREE_DECIMALS = r"^[+-]?[1-9]\d{0,2}[.,]\d{3}$"


@dataclass(frozen=True)
class Numerals:
    """Each text's value if 1.234 and 1,234 are read with either decimal mark, NaN where it is no number."""

    values: dict[DecimalMark, NDArray[np.float64]]
    proven_marks: frozenset[DecimalMark]

    @property
    def is_number(self) -> NDArray[np.bool_]:
        return ~np.isnan(self.values["."])

    @property
    def is_ambiguous(self) -> NDArray[np.bool_]:
        ambiguous: NDArray[np.bool_] = self.is_number & (self.values["."] != self.values[","])
        return ambiguous


def matches(texts: pa.StringArray, pattern: str) -> NDArray[np.bool_]:
    return np.asarray(pc.match_substring_regex(texts, pattern), dtype=bool)


def read_numerals(texts: pa.StringArray) -> Numerals:
    # Most cells are plain numbers, and skip the slower respelling.
    plain = matches(texts, PLAIN) & ~matches(texts, THREE_DECIMALS)
    values = np.full(len(texts), np.nan)
    values[plain] = _floats(pc.replace_substring(texts.filter(plain), ",", "."))
    with_point = np.where(matches(texts, ","), np.nan, values)
    with_comma = np.where(matches(texts, r"\."), np.nan, values)

    styled = ~plain
    styled[styled] = matches(texts.filter(styled), r"^[^a-zA-Z]*\d([eE][+-]?\d+|[^a-zA-Z]*)$")
    if styled.any():
        respelled = texts.filter(styled)
        for pattern, replacement in RESPELLINGS:
            respelled = pc.replace_substring_regex(respelled, pattern, replacement)
        with_point[styled], with_comma[styled] = _read(respelled, "."), _read(respelled, ",")

    only: dict[DecimalMark, NDArray[np.bool_]] = {
        ".": ~np.isnan(with_point) & np.isnan(with_comma),
        ",": np.isnan(with_point) & ~np.isnan(with_comma),
    }
    return Numerals(
        {".": np.where(only[","], with_comma, with_point), ",": np.where(only["."], with_point, with_comma)},
        frozenset(mark for mark, cells in only.items() if cells.any()),
    )


def _read(texts: pa.StringArray, mark: DecimalMark) -> NDArray[np.float64]:
    valid = matches(texts, NOTATIONS[mark])
    digits = pc.replace_substring_regex(texts.filter(valid), rf"[^\deE+{mark}-]", "")
    values = np.full(len(texts), np.nan)
    values[valid] = _floats(pc.replace_substring(digits, mark, "."))
    return values


def _floats(texts: pa.StringArray) -> NDArray[np.float64]:
    values = np.asarray(texts.cast(pa.float64()))
    return np.where(np.isfinite(values), values, np.nan)
