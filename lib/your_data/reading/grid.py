"""Text to a grid of cells, before anything is decided about their meaning."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

import chardet
import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lib.model.arrays import Integers, Mask
from lib.your_data import limits
from lib.your_data.limits import Refusal
from lib.your_data.reading import vocabulary
from lib.your_data.reading.numerals import Numerals, matches
from lib.your_data.reading.questions import Reading

# A table has too few accented letters to tell more code pages apart: with more allowed, año is read as ańo.
GUESSED_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252", "cp1251")
SEPARATORS = {"\t": "Tab", ";": "Semicolon", "|": "Bar", ",": "Comma", " ": "Spaces"}  # the first wins a tie
BADLY_SPLIT = re.compile(r'(?![-+]?[\d.,]*\d$).*([,;\t|"]|\d +-?\d)')
NOT_TEXT = "This file is not readable text. Save it from your spreadsheet as “CSV UTF-8” or .xlsx."
CELLS_PER_BATCH = 20_000

# Arrow's own allocator holds on to several times a table's size after a read.
pa.set_memory_pool(pa.system_memory_pool())


class Cells:
    """One column. Each distinct text is looked at once, and `codes` says which of them each row holds."""

    def __init__(self, cells: pa.StringArray) -> None:
        encoded = pc.utf8_trim_whitespace(cells.fill_null("")).dictionary_encode()
        self.texts = encoded.dictionary
        self.codes = encoded.indices.to_numpy().astype(np.min_scalar_type(len(self.texts)))
        self.numerals = Numerals(self.texts)
        self.is_number, self.is_empty = self.numerals.is_number, matches(self.texts, "")
        self.is_marker = matches(self.texts, vocabulary.MISSING_NUMBER)
        self.is_word = ~(self.is_number | self.is_empty | self.is_marker)

    def __getitem__(self, position: int) -> str:
        return str(self.texts[int(self.codes[position])].as_py())

    def counts(self, rows: Mask) -> Integers:
        return np.bincount(self.codes[rows], minlength=len(self.texts))


@dataclass(frozen=True, eq=False)
class Grid:
    """Has no empty rows. A position counts its rows from 0; a row number is the line in the file, from 1."""

    columns: list[Cells]
    row_numbers: Integers
    lengths: Integers
    separator: str

    def row(self, position: int) -> list[str]:
        return [column[position] for column in self.columns]


def guess_encoding(content: bytes) -> str:
    encoding = chardet.detect(content, max_bytes=len(content) + 1, include_encodings=GUESSED_ENCODINGS)["encoding"]
    if encoding is None:
        raise Refusal(NOT_TEXT)
    return encoding


def read_grid(content: bytes, reading: Reading) -> Grid:
    separator = reading.separator or _guess_separator(list(islice(_lines(content, reading.encoding), 200)))
    batches = list(_batches(_rows(_lines(content, reading.encoding), separator)))
    if not batches:
        raise Refusal("There is no data here: every cell is empty. Choose another file or sheet.")
    numbers, cells = (pa.concat_arrays(parts) for parts in zip(*batches, strict=True))
    del batches
    offsets = cells.offsets.to_numpy()
    lengths = np.diff(offsets)
    places = (pa.array(offsets[:-1] + place, mask=lengths <= place) for place in range(lengths.max()))
    return Grid([Cells(cells.values.take(place)) for place in places], numbers.to_numpy(), lengths, separator)


def _guess_separator(lines: list[str]) -> str:
    """The one that splits the most rows into the same number of cells, and leaves no other separator inside them."""

    def merit(separator: str) -> float:
        by_width: Counter[int] = Counter()
        with suppress(csv.Error):
            for row in csv.reader(_tidied(lines, separator), delimiter=separator, skipinitialspace=True):
                if len(row) > 1 and not row[0].startswith("# "):
                    by_width[len(row)] += 100 * sum(not BADLY_SPLIT.match(cell) for cell in row) // len(row)
        return max(by_width.values(), default=0) * (0.8 if separator == " " else 1)  # labels hold spaces too

    return max(SEPARATORS, key=merit)


def _lines(content: bytes, encoding: str) -> Iterator[str]:
    # With the wrong encoding, labels must still differ from each other until the learner has corrected it.
    text = io.TextIOWrapper(io.BytesIO(content), encoding, errors="backslashreplace")
    for number, line in enumerate(iter(lambda: text.readline(limits.LINE_CHARACTERS), ""), start=1):
        if number > limits.LINES:
            raise Refusal(f"The file has more than {limits.LINES:,} lines. Delete the empty ones.")
        if len(line) == limits.LINE_CHARACTERS:
            raise Refusal(f"Line {number:,} is too long to be a row of a table. Put each row on its own line.")
        if "\0" in line:
            raise Refusal(NOT_TEXT)
        yield "\n" if line.startswith("```") else line.removeprefix("\ufeff")


def _tidied(lines: Iterable[str], separator: str) -> Iterator[str]:
    if separator == " ":
        return (line.replace("\t", " ").strip() + "\n" for line in lines)
    spaces_after_quote = re.compile(f'" +(?=[{separator}]|$)')
    return (spaces_after_quote.sub('"', line) if '" ' in line else line for line in lines)


def _rows(lines: Iterable[str], separator: str) -> Iterator[tuple[int, list[str]]]:
    # Without strict, a quote that never closes would swallow the rows below it.
    reader = csv.reader(_tidied(lines, separator), delimiter=separator, skipinitialspace=True, strict=True)
    number = 1
    try:
        for row in reader:
            if "".join(row).strip():
                yield number, row
            number = reader.line_num + 1
    except csv.Error:
        raise Refusal(
            f'Line {number:,} has a quotation mark (") that does not close at the end of its cell, or an extremely '
            "long cell. Correct that line, or save the file again from a spreadsheet."
        ) from None


def _batches(rows: Iterator[tuple[int, list[str]]]) -> Iterator[tuple[pa.Array, pa.ListArray]]:
    """Move rows into Arrow a few at a time, so that few Python strings are alive and limits stop a read early."""
    count = width = 0
    while batch := list(islice(rows, CELLS_PER_BATCH // (width or limits.COLUMNS))):
        numbers, cells = zip(*batch, strict=True)
        count, width = count + len(cells), max(width, *map(len, cells))
        limits.check_shape(count - limits.ROWS_ABOVE_DATA, width)
        yield pa.array(numbers, pa.int32()), pa.array(cells, pa.list_(pa.string()))
