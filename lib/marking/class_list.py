"""The class list that a learning platform exported, given back with marks in it. A doubtful match is never made."""

import csv
import io
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from lib.browser.typed import alphabetical
from lib.figures.words import spreadsheet_text
from lib.marking.rows import MARK, MOST_BYTES, as_csv, text_of

MOST_ROWS = 2000
SHORTEST_NUMBER = 4  # a shorter one may well be a mark
NOT_A_LIST = "That isn't a class list. Export one from your platform's gradebook, as a CSV file or a workbook."
TOTALS_ROW = "points possible"  # Canvas's

Key = tuple[str, ...]


class Marks(NamedTuple):
    title: str
    counts: str  # as in "skills learned"
    out_of: int
    scores: Mapping[str, int]  # by what each learner typed as their name


class Filled(NamedTuple):
    content: bytes
    matched: int
    unmatched: list[str]  # learners who have a mark, and no row that is surely theirs
    blank: list[str]  # rows that got no mark


def _key(text: str) -> Key:
    """An email or a number is taken whole. A name's words may come in any order, with or without accents."""
    plain = alphabetical(text.strip())[0]
    if re.fullmatch(r"\S*[@\d]\S*", plain):
        return (plain.lstrip("0"),) if len(plain) >= SHORTEST_NUMBER else ()
    parts = re.findall(r"\w+", re.sub("['’]", "", plain))
    # One word in Latin letters may be one learner's first name and another's last.
    return tuple(sorted(parts)) if len(parts) > 1 or not plain.isascii() else ()


def _keys(row: Sequence[str]) -> Iterator[Key]:
    """A platform may give the first name and the last a column each."""
    return filter(None, map(_key, [*row, *(f"{one} {other}" for one, other in pairwise(row))]))


def _places(names: Sequence[str], rows: Sequence[Sequence[str]]) -> dict[str, int]:
    """Only where one name fits one row, and no other name fits it."""
    having = defaultdict[Key, set[int]](set)
    for place, row in enumerate(rows):
        for key in _keys(row):
            having[key].add(place)
    # Namesakes are told apart by an ending in brackets, which the list doesn't have.
    fitting = {name: having.get(_key(re.sub(r" \([^()]*\)$", "", name)), set()) for name in names}
    claims = Counter(place for places in fitting.values() for place in places)
    return {name: min(places) for name, places in fitting.items() if len(places) == 1 and claims[min(places)] == 1}


def _read(content: bytes) -> tuple[list[list[str]], str]:
    if len(content) > MOST_BYTES:
        raise ValueError("A class list may be up to 1 MB.")
    try:
        text = text_of(content)
        separator = max(",;\t", key=text.partition("\n")[0].count)
        rows = [row for row in csv.reader(io.StringIO(text, newline=""), delimiter=separator) if any(row)]
    except (ValueError, csv.Error):
        raise ValueError(NOT_A_LIST) from None
    if len(rows) < 2 or MARK in text or "\0" in text:
        raise ValueError(NOT_A_LIST)
    if len(rows) > MOST_ROWS:
        raise ValueError(f"A class list may have {MOST_ROWS:,} rows.")
    return rows, ";" if separator == ";" else ","


def _as_text(cell: str) -> str:
    """A dash and a negative number are marks, which the platform must find unchanged."""
    return cell if re.fullmatch(r"-[\d.,]*", cell) else spreadsheet_text(cell)


def fill_in(content: bytes, columns: Sequence[Marks]) -> Filled:
    """Each of `columns` is added, or replaces its own earlier one. Raises ValueError, in a teacher's words."""
    table, separator = _read(content)
    titles = [f"Boundary Lab: {column.title} ({column.counts}, of {column.out_of})" for column in columns]
    width = max(map(len, table))
    kept = [place for place, title in enumerate(table[0] + [""] * (width - len(table[0]))) if title not in titles]
    header, *rows = ([row[place] if place < len(row) else "" for place in kept] for row in table)
    names = list(dict.fromkeys(name for column in columns for name in column.scores))
    owners = {place: name for name, place in _places(names, rows).items()}
    written: list[Sequence[object]] = [[*map(_as_text, header), *titles]]
    blank = []
    for place, row in enumerate(rows):
        scores: Sequence[object] = [column.scores.get(owners.get(place, ""), "") for column in columns]
        if any(cell.strip().casefold() == TOTALS_ROW for cell in row):
            scores = [column.out_of for column in columns]
        elif place not in owners and (words := [cell.strip() for cell in row[:2] if re.search(r"[^\W\d]", cell)]):
            blank.append(" ".join(words))
        written.append([*map(_as_text, row), *scores])
    unmatched = [name for name in names if name not in owners.values()]
    return Filled(as_csv(written, separator=separator), len(owners), unmatched, blank)
