"""From text to a table of cases."""

from typing import NamedTuple

import numpy as np

from lib.model.arrays import Integers, Mask
from lib.your_data import limits
from lib.your_data.limits import Refusal
from lib.your_data.names import quote, short, shortened, unique
from lib.your_data.reading.columns import Column, ColumnReader
from lib.your_data.reading.grid import Grid, guess_encoding, read_grid
from lib.your_data.reading.layout import Likeness, column_names, find_header, totals
from lib.your_data.reading.numerals import DATE_OR_TIME, matches
from lib.your_data.reading.questions import Question, Reading

FIRST_ROWS, LAST_ROWS = 5, 4
Doubts = list[tuple[Question, Integers]]  # each with the row numbers that it is about


class DataTable(NamedTuple):
    columns: dict[str, Column]
    places: list[int]  # of those columns in the file
    row_numbers: Integers  # of the cases
    not_cases: Integers  # row numbers below the header
    reading: Reading  # with the sheet, the encoding, the separator and the header row that were used
    doubts: Doubts
    ends: dict[int, list[str]]  # the first and last rows as they are written, by row number

    def question(self, outcome: str, features: tuple[str, ...] = ()) -> Question | None:
        """What must be answered before these columns can be fitted."""
        used = [self.columns[name] for name in (outcome, *features)]
        for question, rows in self.doubts:
            if np.isfinite(used[0].values()[np.isin(self.row_numbers, rows)]).any():
                return question
        questions = [used[0].question, used[0].question_as_outcome, *(column.question for column in used[1:])]
        return next(filter(None, questions), None)


def read_table(content: bytes, reading: Reading) -> DataTable:
    reading = reading._replace(encoding=reading.encoding or guess_encoding(content))
    grid = read_grid(content, reading)
    rows, numbers = Likeness(grid), grid.row_numbers
    header, above = find_header(rows)
    if reading.header_row is not None:
        if reading.header_row and reading.header_row not in numbers:
            raise Refusal(f"Row {reading.header_row:,} is empty, so it cannot hold the column names.")
        header, above = int(numbers.searchsorted(reading.header_row)) if reading.header_row else None, []
    below = np.arange(len(numbers)) > (-1 if header is None else header)
    cases, doubts = _cases(rows, below, header, above, reading)
    if not cases.any():
        raise Refusal("There are column names but no rows of data below them. Check the file and the header row.")
    headings = [] if header is None else column_names(grid, header, above)
    headings = _lined_up(grid, cases, headings, reading, doubts) + [""] * len(grid.columns)
    filled = [place for place, cells in enumerate(grid.columns) if cells.counts(cases)[~cells.is_empty].any()]
    limits.check_shape(int(cases.sum()), len(filled))
    if len(filled) < 2:
        raise Refusal("Only one column was found, and a fit needs at least two. Check what separates the columns.")

    names, row_numbers = unique([headings[at] or f"Column {nth}" for nth, at in enumerate(filled, 1)]), numbers[cases]
    named = zip(names, shortened(names), (grid.columns[place] for place in filled), strict=True)
    readers = [ColumnReader(*column, cases, row_numbers, reading) for column in named]
    marks = _decimal_marks(readers, grid.separator, reading)
    columns = {reader.name: Column(reader, mark) for reader, mark in zip(readers, marks, strict=True)}
    shown = sorted({*np.flatnonzero(below)[:FIRST_ROWS].tolist(), *np.flatnonzero(below)[-LAST_ROWS:].tolist()})
    ends = {int(numbers[row]): [short(grid.columns[place][row]) for place in filled] for row in shown}
    reading = reading._replace(separator=grid.separator, header_row=0 if header is None else int(numbers[header]))
    return DataTable(columns, filled, row_numbers, numbers[below & ~cases], reading, doubts, ends)


def _cases(rows: Likeness, below: Mask, header: int | None, above: list[int], reading: Reading) -> tuple[Mask, Doubts]:
    grid, numbers, cases = rows.grid, rows.grid.row_numbers, below.copy()
    if reading.not_cases is not None:
        for span in reading.not_cases:
            cases[slice(*numbers.searchsorted([span.start, span.stop]))] = False
        return cases, []
    cases &= ~rows.is_foreign
    cases[[row for row in above if rows.words[row]]] = False
    if header is not None:  # files that were joined repeat their header
        cases &= np.logical_or.reduce([cells.codes != cells.codes[header] for cells in grid.columns])
    suspects = [(*found, "It looks like a total or an average.") for found in totals(rows, cases)]
    usual = np.bincount(grid.lengths[cases], minlength=1).argmax()
    # Between other separators, a short line under a header has only lost its empty cells at the end.
    if (grid.separator == " " or header is None) and len(uneven := np.flatnonzero(cases & (grid.lengths != usual))):
        suspects.append((uneven, False, f"Most rows have {usual} cells, so its values may be in the wrong columns."))
    doubts: Doubts = []
    for found, certain, why in suspects:
        topic = ("row", str(numbers[found[0]]))
        if certain or reading.answer(*topic) == "no":
            cases[found] = False
        elif not reading.answer(*topic):
            cells = quote(", ".join(filter(None, grid.row(found[0]))))
            more = f" Your answer also goes for {len(found) - 1:,} more like it." if len(found) > 1 else ""
            text = f"Row {numbers[found[0]]:,} reads {cells}. {why} Is it one of your cases?{more}"
            doubts.append((Question(topic, text, {"no": "No, leave it out", "yes": "Yes, keep it"}), numbers[found]))
    return cases, doubts


def _lined_up(grid: Grid, cases: Mask, headings: list[str], reading: Reading, doubts: Doubts) -> list[str]:
    """R leaves its row names without a heading. Any other extra cell may have shifted the cells after it."""
    width = len(headings)
    extra = [cases & ~cells.is_empty[cells.codes] for cells in grid.columns[width:]]
    if not width or not np.any(extra):
        return headings
    row, first = int(np.any(extra, axis=0).argmax()), grid.columns[0]
    problem = f"Row {grid.row_numbers[row]:,} has {grid.lengths[row]} cells but the header has {width}."
    if (grid.lengths[cases] != width + 1).any() or first.counts(cases).max() > 1:
        raise Refusal(f"{problem} Put quotes around values that hold the separator, or add the missing column name.")
    counts_rows = (first.numerals.values(".")[first.codes[cases]] == np.arange(np.count_nonzero(cases)) + 1).all()
    if not (counts_rows or reading.answer("unnamed")):
        answers = {"first": f"The first, with {quote(first[row])}", "last": "The last"}
        doubts.append((Question(("unnamed",), f"{problem} Which column has no name?", answers), grid.row_numbers))
    return headings if reading.answer("unnamed") == "last" else ["Row name", *headings]


def _decimal_marks(readers: list[ColumnReader], separator: str, reading: Reading) -> list[str]:
    """For each column, the mark that says what 1.234 and 1,234 are. It is empty where that must be asked."""
    chosen = reading.answer("mark")
    # A sheet's stored numbers say nothing about numbers that were typed into it as text.
    if reading.sheet or not any((one.used & one.cells.numerals.is_ambiguous).any() for one in readers):
        return [chosen] * len(readers)
    elsewhere: set[str] = set()
    for one in (one for one in readers if one.is_number):
        elsewhere |= one.cells.numerals.marks(one.numbers & ~matches(one.cells.texts, DATE_OR_TIME))
    marks = []
    for one in readers:
        has_commas = (one.numbers & matches(one.cells.texts, ".*,.*")).any() if separator == "," else True
        evidence = (one.cells.numerals.marks(one.numbers), set(chosen), elsewhere, set() if has_commas else {"."})
        marks.append(next((min(found) for found in evidence if len(found) == 1), ""))
    return marks
