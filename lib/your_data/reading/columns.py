"""What a column holds: numbers or categories, which cells are missing, and what must be asked before it is used."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence

import numpy as np

from lib.model.arrays import Floats, Integers, Mask
from lib.your_data.names import quote, written
from lib.your_data.reading import doubts, vocabulary
from lib.your_data.reading.grid import Cells
from lib.your_data.reading.numerals import MONTH, matches
from lib.your_data.reading.questions import MISSING, REAL, Question, Reading
from lib.your_data.reading.vocabulary import says

MOST_CODES = 10
MOST_SPELLINGS = 200  # a column with more labels is free text, which can't be fitted
REASONS = EMPTY, MARKED, UNREADABLE = "is empty", "is marked as missing", "is not a number"


class Column:
    """Keeps each distinct value once. A category's values are places in `levels`."""

    def __init__(self, reader: "ColumnReader", mark: str) -> None:
        self.name, self.short, self.is_number, self._codes = reader.name, reader.short, reader.is_number, reader.codes
        self._values, self.levels = (reader.as_numbers(mark), []) if self.is_number else reader.as_labels()
        self._missing, (self.question, self.question_as_outcome) = reader.missing, reader.questions
        self._values[~reader.present] = np.nan
        self.variety, self.filled = len(self.distinct), int(reader.counts[reader.present].sum())
        self.missing_texts: list[str] = reader.cells.texts.filter(reader.missing[MARKED] & reader.used).to_pylist()

    def values(self) -> Floats:
        """One for each case, and NaN where it is missing."""
        return np.asarray(self._values[self._codes])

    def missing(self, reason: str) -> Mask:
        return np.asarray(self._missing[reason][self._codes])

    @property
    def distinct(self) -> Floats:
        return np.unique(self._values[~np.isnan(self._values)])

    def text(self, value: float) -> str:
        return self.levels[int(value)] if self.levels else written(value)


class ColumnReader:
    """Reads a column's cells in the rows that are cases. Its arrays have one entry for each distinct text."""

    def __init__(self, name: str, short: str, cells: Cells, cases: Mask, rows: Integers, reading: Reading) -> None:
        self.name, self.short, self.cells, self.row_numbers = name, short, cells, rows
        self.codes, self.counts = cells.codes[cases], cells.counts(cases)
        self.kind, self.told, self.used = reading.answer("kind", name), reading.cells(name), self.counts > 0
        self.numbers: Mask = self.used & cells.is_number
        mostly_numbers = self.counts[cells.is_number].sum() > self.counts[cells.is_word].sum()
        months = matches(cells.texts.filter(self.numbers), MONTH).all()
        self.is_number = self.kind == "number" if self.kind else bool(mostly_numbers and not months)
        self.missing: dict[str, Mask] = {reason: cells.is_empty & (reason == EMPTY) for reason in REASONS}
        self.questions: list[Question | None] = [None, None]  # for any use, and for use as the outcome

    @property
    def present(self) -> Mask:
        return self.used & ~(self.missing[EMPTY] | self.missing[MARKED] | self.missing[UNREADABLE])

    def as_numbers(self, mark: str) -> Floats:
        cells, values = self.cells, self.cells.numerals.values(mark or ".")
        gone, zero = ([text for text in self.told if self.told[text] == answer] for answer in (MISSING, "=0"))
        values[is_zero := cells.among(zero)] = 0
        self.missing[MARKED] = (cells.is_marker | cells.among(gone)) & ~is_zero
        self.missing[MARKED] |= np.isin(values, [float(text) for text in gone if says(r"-?\d+(\.\d+)?", text)])
        self.missing[UNREADABLE] = cells.is_word & ~self.missing[MARKED] & ~is_zero
        distinct, places = np.unique(values[self.present], return_inverse=True)
        counts = np.bincount(places, self.counts[self.present]).astype(np.int64)
        few = dict(zip(map(written, distinct), counts.tolist(), strict=True)) if len(distinct) <= MOST_CODES else {}
        outermost = [text for text in doubts.strays(few) if float(text) in distinct[[0, -1]]]
        codes = {*doubts.number_codes(distinct, counts), *(text for text in outermost if doubts.is_code(float(text)))}
        for use, odd in enumerate((sorted(codes, key=float), outermost)):
            if texts := self._open(odd)[: 1 if use else None]:
                self.questions[use] = self._ask_cell(texts, values == float(texts[0]), "A real value")
        earlier = self._ask_mark(mark) or self._ask_zero(distinct) or self._ask_kind(bool(few))
        self.questions[0] = earlier or self.questions[0]
        return values

    def as_labels(self) -> tuple[Floats, list[str]]:
        places, values = np.flatnonzero(self.present), np.arange(len(self.used), dtype=float)
        if len(places) > MOST_SPELLINGS:
            return values, []
        labels, numbers = self._labels(places), self.cells.numerals.values(".")
        size = {label: np.nan_to_num(numbers[place], nan=np.inf) for place, label in labels.items()}
        levels, counts = sorted(size, key=lambda label: (size[label], label.casefold(), label)), Counter[str]()
        for place, label in labels.items():
            values[place], counts[label] = levels.index(label), counts[label] + int(self.counts[place])
        for use, odd in enumerate((doubts.odd_labels(counts), doubts.non_answers(counts))):
            for text in self._open(odd)[:1] if self.kind != "verbatim" else ():
                main = [other for other in levels if other not in odd]
                same = doubts.twins(text, counts) or (main if len(main) == 2 else [])
                self.questions[use] = self._ask_cell([text], values == levels.index(text), "A group of its own", same)
        return values, levels

    def _labels(self, places: Integers) -> dict[int, str]:
        """The label at each place that isn't missing. Of several spellings, the commonest stands for all."""
        places, tidy = places[np.argsort(-self.counts[places], kind="stable")], self.kind != "verbatim"
        texts = self.cells.texts.take(places).to_pylist()
        # NA is how R writes a missing label, but beside EU or Europe it may be North America.
        na_is_unclear = any(says(vocabulary.BESIDE_NORTH_AMERICA, text) for text in texts)
        missing, labels, spellings = vocabulary.MISSING + ("" if na_is_unclear else "|NA"), {}, dict[str, str]()
        for place, text in zip(places.tolist(), texts, strict=True):
            label = spellings.setdefault(_gist(text), _tidy(text)) if tidy else text
            answer = self.told.get(text) or self.told.get(label) or (MISSING if tidy and says(missing, text) else REAL)
            self.missing[MARKED][place] = answer == MISSING
            if answer != MISSING:
                labels[place] = label if answer == REAL else answer[1:]
        return labels

    def _open(self, texts: list[str]) -> list[str]:
        return [text for text in texts if text not in self.told]

    def _point_to(self, chosen: Mask) -> tuple[int, str]:
        """The first of these cells, and a sentence that names it."""
        row = int(chosen[self.codes].argmax())
        text = self.cells.texts[place := int(self.codes[row])].as_py()
        return place, f"Row {self.row_numbers[row]:,} has {quote(text)} in the column {quote(self.short)}."

    def _ask_cell(self, texts: list[str], first: Mask, real: str = "", same: Sequence[str] = ()) -> Question:
        answers = {f"={other}": f"The same as {quote(other)}" for other in same}
        answers |= {MISSING: "The value is missing"} | ({REAL: real} if real else {})
        more = f" Your answer also goes for {', '.join(texts[1:])}." if texts[1:] else ""
        return Question(("cell", self.name, *texts), f"{self._point_to(first)[1]} What does it mean?{more}", answers)

    def _ask_zero(self, distinct: Floats) -> Question | None:
        """None, or a dash, where the numbers come close to 0 and never reach it."""
        words = self.cells.texts.filter(self.used & matches(self.cells.texts, vocabulary.MAYBE_ZERO)).to_pylist()
        texts, is_near = self._open(words)[:1], len(distinct) and 0 < distinct[0] <= max(1, np.ptp(distinct))
        return self._ask_cell(texts, self.cells.among(texts), same=["0"]) if texts and is_near else None

    def _ask_mark(self, mark: str) -> Question | None:
        if mark or not (unclear := self.present & self.cells.numerals.is_ambiguous).any():
            return None
        (place, where), answers = self._point_to(unclear), {}
        for option in ".,":
            value = self.cells.numerals.values(option)[place]
            answers[option] = f"About {value:.0f}, with three decimals" if abs(value) < 1000 else f"Exactly {value:.0f}"
        return Question(("mark",), f"{where} Which number is that?", answers)

    def _ask_kind(self, is_coded: bool) -> Question | None:
        """A one-off remark among numbers is missing. But <5 says something, and so may a word that keeps coming."""
        recurs = (self.counts > 1) & is_coded
        telling = self.used & self.missing[UNREADABLE] & (recurs | matches(self.cells.texts, r".*\d.*"))
        if self.kind or not telling.any():
            return None
        answers = {"number": "Leave out rows like this", "category": "Read the whole column as categories"}
        text = f"{self._point_to(telling)[1]} Most cells there are plain numbers. What should happen to it?"
        return Question(("kind", self.name), text, answers)


def _tidy(text: str) -> str:
    return re.sub(r"^(-?\d+)[.,]00?$", r"\1", unicodedata.normalize("NFC", " ".join(text.split())))


def _gist(text: str) -> str:
    """Capitals don't tell labels apart, except in genotypes such as Aa and aa."""
    return text if says(r"(?i:(([a-z])\2)+)", text) else _tidy(text).casefold()
