"""What a column holds: numbers or categories, and why cells are missing."""

import copy
from dataclasses import dataclass
from enum import IntEnum
from typing import Any, Literal

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from lib.datasets.upload import markers
from lib.datasets.upload.errors import quote
from lib.datasets.upload.numerals import SIGN, DecimalMark, matches, read_numerals

Kind = Literal["number", "category"]

MOST_CODES = 10


class Missing(IntEnum):
    NO = 0
    EMPTY = 1
    MARKER = 2
    UNREADABLE = 3
    AMBIGUOUS = 4

    @property
    def description(self) -> str:
        return ("present", "empty", "marked as missing", "not a number", "unclear without the decimal mark")[self]


@dataclass(frozen=True, eq=False)
class Column:
    """How a column was read. `missing` has a `Missing` code per row, and `question` is set while it is unusable."""

    name: str
    kind: Kind
    missing: NDArray[np.int8]
    notes: tuple[str, ...]
    question: str | None = None

    @property
    def missing_counts(self) -> dict[Missing, int]:
        return {Missing(code): int(count) for code, count in enumerate(np.bincount(self.missing)) if code and count}


class ColumnReader:
    """Reads a column's data cells, working on each distinct text once."""

    def __init__(self, name: str, cells: pa.DictionaryArray, row_numbers: NDArray[np.int32]) -> None:
        self.name = name
        self.row_numbers = row_numbers
        codes = cells.indices.to_numpy()
        counts = np.bincount(codes, minlength=len(cells.dictionary))
        used = counts > 0
        self.texts = cells.dictionary.filter(used)
        self.counts = counts[used]
        self.codes = (np.cumsum(used) - 1).astype(codes.dtype)[codes]
        self.is_empty = np.asarray(pc.equal(self.texts, ""), dtype=bool)
        self.numerals = read_numerals(self.texts)
        self.is_marker = markers.among_numbers(self.texts)
        self.is_word = ~(self.numerals.is_number | self.is_empty | self.is_marker)

    def likely_kind(self) -> Kind:
        numbers, words = self.counts[self.numerals.is_number], self.counts[self.is_word]
        # In 0, 1, 2, 3+ the text that keeps coming back is a label, not a slip.
        is_coded = len(numbers) <= MOST_CODES and (words > 1).any()
        return "number" if numbers.sum() > words.sum() and not is_coded else "category"

    def as_numbers(self, mark: DecimalMark | None) -> tuple[Column, NDArray[np.float64]]:
        undecided = self.numerals.is_ambiguous & (mark is None)
        question = None
        if undecided.any():
            question = (
                f"In the column {quote(self.name)}, {self._example(undecided)} could have three decimals or a "
                "thousands separator. Choose the decimal mark: point or comma."
            )
        notes = (
            self._note(self.is_word, "Not a number, so treated as missing")
            + self._note(self.is_marker, "Treated as missing")
            + self._note(self.numerals.is_number & matches(self.texts, SIGN), "Read without the % or currency sign")
        )
        missing = np.select(
            [self.is_empty, self.is_marker, self.is_word, undecided],
            [Missing.EMPTY, Missing.MARKER, Missing.UNREADABLE, Missing.AMBIGUOUS],
        ).astype(np.int8)
        values = np.where(undecided, np.nan, self.numerals.values[mark or "."])
        return Column(self.name, "number", missing[self.codes], notes, question), values[self.codes]

    def as_categories(self, verbatim: bool) -> tuple[Column, "pd.Categorical[Any]"]:
        is_marker = np.zeros_like(self.is_empty) if verbatim else markers.among_labels(self.texts)
        is_label = ~(self.is_empty | is_marker)
        spellings = self.texts if verbatim else pc.replace_substring_regex(self.texts, r"^(-?\d+)[.,]00?$", r"\1")
        keys = spellings if verbatim else pc.utf8_lower(pc.utf8_normalize(_single_spaced(spellings), "NFC"))
        groups = keys.dictionary_encode().indices.to_numpy()

        by_frequency = np.flatnonzero(is_label)[np.argsort(-self.counts[is_label], kind="stable")]
        commonest = by_frequency[np.unique(groups[by_frequency], return_index=True)[1]]
        alphabetical = commonest[pc.sort_indices(keys.take(commonest)).to_numpy()]
        levels = alphabetical[np.argsort(self.numerals.values["."][alphabetical], kind="stable")]
        level_of_group = np.full(len(groups), -1)
        level_of_group[groups[levels]] = np.arange(len(levels))
        codes = np.where(is_label, level_of_group[groups], -1)
        # Validating the levels leaves a Python string for each in the index's cache, which a copy does not keep.
        dtype: Any = copy.deepcopy(pd.CategoricalDtype(pd.Index(spellings.take(levels), dtype="str")))

        is_merged = is_label.copy()
        is_merged[levels] = False
        notes = (
            self._note(is_marker, "Treated as missing")
            + self._note(is_label & self.is_marker, "Kept as a label, not treated as missing")
            + self._note(is_merged, "Joined to a label that differs only in capitals, spacing or a final .0")
        )
        missing = np.select([self.is_empty, is_marker], [Missing.EMPTY, Missing.MARKER]).astype(np.int8)
        column = Column(self.name, "category", missing[self.codes], notes)
        return column, pd.Categorical.from_codes(codes[self.codes], dtype=dtype)

    def _note(self, chosen: NDArray[np.bool_], what: str) -> tuple[str, ...]:
        count = int(self.counts[chosen].sum())
        if not count:
            return ()
        others = {1: "", 2: " and 1 other cell"}.get(count, f" and {count - 1:,} other cells")
        return (f"{what}: {self._example(chosen)}{others}.",)

    def _example(self, chosen: NDArray[np.bool_]) -> str:
        row = chosen[self.codes].argmax()
        return f"{quote(self.texts[int(self.codes[row])].as_py())} in row {self.row_numbers[row]:,}"


def _single_spaced(texts: pa.StringArray) -> pa.StringArray:
    return pc.replace_substring_regex(texts, r"[\s\pZ]+", " ")
