"""Text to a grid of cells, before anything is decided about their meaning."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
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

    def among(self, texts: list[str]) -> Mask:
        return np.asarray(pc.is_in(self.texts, pa.array(texts, pa.string())))

    def counts(self, rows: Mask) -> Integers:
        return np.bincount(self.codes[rows], minlength=len(self.texts))


@dataclass(frozen=True, eq=False)
class Grid:
    """Has no empty rows. A position counts its rows from 0; a row number is what a spreadsheet would show."""

    columns: list[Cells]
    row_numbers: Integers
    lengths: Integers
    separator: str

    def row(self, position: int) -> list[str]:
        return [column[position] for column in self.columns]


def guess_encoding(content: bytes) -> str:
    if found := chardet.detect(content, max_bytes=len(content) + 1, include_encodings=GUESSED_ENCODINGS)["encoding"]:
        return found
    raise Refusal(NOT_TEXT)


def read_grid(content: bytes, reading: Reading) -> Grid:
    separator = reading.separator or _guess_separator("".join(islice(_lines(content, reading.encoding), 100)))
    if not (batches := list(_batches(_rows(_lines(content, reading.encoding), separator)))):
        raise Refusal("There is no data here: every cell is empty. Choose another file or sheet.")
    numbers, cells = (pa.concat_arrays(parts) for parts in zip(*batches, strict=True))
    del batches
    offsets = cells.offsets.to_numpy()
    lengths = np.diff(offsets)
    places = (pa.array(offsets[:-1] + place, mask=lengths <= place) for place in range(lengths.max()))
    return Grid([Cells(cells.values.take(place)) for place in places], numbers.to_numpy(), lengths, separator)


def _guess_separator(start: str) -> str:
    """The sniffer sees no quoted text or comment, and a middle row so often that a title or a note can't sway it."""
    bare = re.sub(r"[^,;\t| \n]+", "x", re.sub(r'(?m)"[^"]*"|^# .*|^ +| +(?= |$)', "", start))
    lines = [line[: limits.SNIFFED_CHARACTERS] for line in bare.split("\n") if line]
    sniffer = csv.Sniffer()
    sniffer.preferred = list(SEPARATORS)
    try:
        return sniffer.sniff("\n".join(lines + 20 * len(lines) * lines[len(lines) // 2 :][:1]), ",;\t| ").delimiter
    except csv.Error:
        return ","  # there is only one column, as the table will say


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
    # A copied cell may only begin with a quoted word, and a typed one may have spaces after its closing quote.
    loose = re.compile(f'(?:^|(?<=[{separator}]))"([^"{separator}]+)"(?=[^"\n{separator}])|(") +(?=[{separator}]|$)')
    return (loose.sub(r"\1\2", line) if '"' in line else line for line in lines)


def _rows(lines: Iterable[str], separator: str) -> Iterator[tuple[int, list[str]]]:
    # Without strict, a quote that never closes would swallow the rows below it.
    reader = csv.reader(_tidied(lines, separator), delimiter=separator, skipinitialspace=True, strict=True)
    number = 0
    try:
        for number, row in enumerate(reader, start=1):
            if "".join(row).strip():
                yield number, row
    except csv.Error:
        raise Refusal(
            f'Row {number + 1:,} has a quotation mark (") that does not close at the end of its cell, or an extremely '
            "long cell. Correct that row, or save the file again from a spreadsheet."
        ) from None


def _batches(rows: Iterator[tuple[int, list[str]]]) -> Iterator[tuple[pa.Array, pa.ListArray]]:
    """Move rows into Arrow a few at a time, so that few Python strings are alive and limits stop a read early."""
    count = width = 0
    while batch := list(islice(rows, CELLS_PER_BATCH // (width or limits.COLUMNS))):
        numbers, cells = zip(*batch, strict=True)
        count, width = count + len(cells), max(width, *map(len, cells))
        limits.check_shape(count - limits.ROWS_ABOVE_DATA, width)
        yield pa.array(numbers, pa.int32()), pa.array(cells, pa.list_(pa.string()))
