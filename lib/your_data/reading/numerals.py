"""Numbers as people write them."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lib.model.arrays import Floats, Mask

PLAIN = r"[+-]?(\d+\.?|\d*[.,]\d+)([eE][+-]?\d+)?"
THREE_DECIMALS = r"[+-]?[1-9]\d{0,2}[.,]\d{3}"  # the only plain numbers whose value depends on the decimal mark
FULL_WIDTH = r".*[０-９].*"
OUT_OF = r"^(?P<mark>[\d.,]+) ?/ ?(?P<whole>\d+)$"  # 7 / 10 is a mark of 7, if all are out of 10
SIGN = "[%$€£¥₹]"
RESPELLINGS = (
    ("[−–]", "-"),
    ("[\u00a0\u202f\u2009]", " "),
    (rf"^(\(?-?){SIGN} ?| ?{SIGN}$", r"\1"),
    (r"^\((.+)\)$", r"-\1"),
    (r"^(.+)-$", r"-\1"),
)
NOTATIONS = {
    ".": r"[+-]?((\d+|[1-9]\d{0,2}([, '’]\d{3})+|[1-9]\d?(,\d\d)+,\d{3})(\.\d*)?|\.\d+)([eE][+-]?\d+)?",
    ",": r"[+-]?((\d+|[1-9]\d{0,2}([. '’]\d{3})+)(,\d+)?|,\d+)([eE][+-]?\d+)?",
}
MONTH = r"(0?[1-9]|1[0-2])\.(19|20)\d\d"
# 01.2024, 2024.01, 24.12. and 9.30 have a point, but not a decimal one.
DATE_OR_TIME = rf"{MONTH}|(19|20)\d\d\.\d\d?|([0-2]?\d|3[01])\.[0-5]\d\.?|([1-9]|[12]\d|3[01])\.\d?\.?"


def matches(texts: pa.StringArray, pattern: str) -> Mask:
    return np.asarray(pc.match_substring_regex(texts, f"^(?:{pattern})$"), dtype=bool)


class Numerals:
    """Each text's value with a decimal point and with a decimal comma: NaN where it can't be read that way."""

    def __init__(self, texts: pa.StringArray) -> None:
        texts = pc.if_else(matches(texts, FULL_WIDTH), pc.utf8_normalize(texts, "NFKC"), texts)
        if len(pc.struct_field(pc.extract_regex(texts, OUT_OF), "whole").drop_null().unique()) == 1:
            texts = pc.replace_substring_regex(texts, OUT_OF, r"\1")
        # Most cells are plain numbers, and skip the slower respelling.
        plain = matches(texts, PLAIN) & ~matches(texts, THREE_DECIMALS)
        values = np.full(len(texts), np.nan)
        values[plain] = _floats(pc.replace_substring(texts.filter(plain), ",", "."))
        self.read = {
            mark: np.where(pc.match_substring(texts, other), np.nan, values) for mark, other in ((".", ","), (",", "."))
        }
        styled = ~plain & matches(texts, r"[^a-zA-Z]*\d([eE][+-]?\d+|[^a-zA-Z]*)")
        if styled.any():
            respelled = texts.filter(styled)
            for pattern, replacement in RESPELLINGS:
                respelled = pc.replace_substring_regex(respelled, pattern, replacement)
            for mark, read in self.read.items():
                read[styled] = _read(respelled, mark)
        self.is_number: Mask = ~np.isnan(self.values("."))
        self.is_ambiguous: Mask = self.is_number & (self.values(".") != self.values(","))

    def values(self, mark: str) -> Floats:
        """A text that can be read in only one way is read in that way."""
        return np.where(np.isnan(self.read[mark]), self.read["," if mark == "." else "."], self.read[mark])

    def marks(self, chosen: Mask) -> set[str]:
        """The decimal marks that some of these texts can't do without."""
        return {"," if mark == "." else "." for mark, read in self.read.items() if np.isnan(read[chosen]).any()}


def _read(texts: pa.StringArray, mark: str) -> Floats:
    valid = matches(texts, NOTATIONS[mark])
    digits = pc.replace_substring_regex(texts.filter(valid), rf"[^\deE+{mark}-]", "")
    values = np.full(len(texts), np.nan)
    values[valid] = _floats(pc.replace_substring(digits, mark, "."))
    return values


def _floats(texts: pa.StringArray) -> Floats:
    values = np.asarray(texts.cast(pa.float64()))
    return np.where(np.isfinite(values), values, np.nan)
