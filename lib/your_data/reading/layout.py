"""Which row names the columns, and which rows are cases. Every rule compares a row with the rest of the table."""

import re
from collections.abc import Iterator
from statistics import median_low

import numpy as np

from lib.model.arrays import Floats, Integers, Mask
from lib.your_data import limits
from lib.your_data.reading import vocabulary
from lib.your_data.reading.grid import Cells, Grid
from lib.your_data.reading.numerals import matches

LAST_ROWS = 8  # where totals are looked for


class Likeness:
    """For each row, how many of its cells are like the rest of their column, and how many are not."""

    def __init__(self, grid: Grid) -> None:
        self.grid, first, size = grid, grid.columns[0], len(grid.row_numbers)
        is_comment = matches(first.texts, r"(?s)#+(\s.*)?")[first.codes]
        self.is_comment: Mask = is_comment & (np.count_nonzero(~is_comment) > 1)
        # In number columns: numbers, words and marks for missing. Where labels recur: known ones and one-offs.
        self.filled, self.numbers, self.words, self.markers, self.known, self.novel = np.zeros((6, size), np.int16)
        self.number_columns: list[Cells] = []
        lower_half = ~self.is_comment & (np.cumsum(~self.is_comment) > np.count_nonzero(~self.is_comment) // 2)
        for cells in grid.columns:
            counts, below = cells.counts(~self.is_comment) * ~cells.is_empty, cells.counts(lower_half)
            self.filled += ~cells.is_empty[cells.codes]
            recurs = (counts > 1) & cells.is_word
            tallies = [counts] if recurs.any() else [counts, below]  # in a short table, titles can outnumber the cases
            if any(tally[cells.is_number].sum() > tally[cells.is_word].sum() for tally in tallies):
                self.number_columns.append(cells)
                self.known += recurs[cells.codes]
                self.numbers += cells.is_number[cells.codes]
                self.words += cells.is_word[cells.codes]
                self.markers += cells.is_marker[cells.codes]
            elif 3 * counts[counts > 1].sum() > counts.sum():
                self.known += ((counts > 1) & ~cells.is_marker)[cells.codes]
                self.novel += (counts == 1)[cells.codes]
        self.usual = median_low(self.filled[lower_half].tolist())

    @property
    def is_foreign(self) -> Mask:
        """Comments, and rows with nothing in common with the others: a second header, units, a note."""
        unlike = (self.filled == 1) | (self.novel > 1) | bool(self.number_columns)
        alike = (self.numbers + self.known > 0) | (self.markers > self.words)
        foreign: Mask = self.is_comment | (unlike & ~alike)
        return foreign

    def looks_like_names(self, row: int) -> bool:
        if self.numbers[row]:
            return not self.known[row] and bool(self.words[row] >= self.numbers[row] or self._counts_columns(row))
        if self.words[row] or self.markers[row]:
            return bool(self.words[row])
        return bool(self.novel[row] > self.known[row] or not (self.known[row] or self.number_columns))

    def _counts_columns(self, row: int) -> bool:
        """Whether a row's numbers are names such as 2019, 2020 or 0, 1, 2, unlike anything below them."""
        columns = [cells for cells in self.number_columns if re.fullmatch(r"[0-9]{1,4}", cells[row])]
        run = [int(cells[row]) for cells in columns]
        if len(run) < max(2, self.numbers[row]) or (np.diff(run) != 1).any():
            return False
        is_index = run[0] == 0 and bool(len(run) >= 4 or self.words[row])
        is_once = all(np.count_nonzero(cells.codes == cells.codes[row]) == 1 for cells in columns)
        return is_index or (1900 <= run[0] <= 2100 and is_once)


def find_header(rows: Likeness) -> tuple[int | None, list[int]]:
    """The position of the column names, if there are any, and of every row of names or titles above the data."""
    grid, top = rows.grid, min(len(rows.filled), limits.ROWS_ABOVE_DATA)
    above: list[int] = []
    for row in range(_block_start(rows, top), top):
        if rows.is_comment[row] or rows.looks_like_names(row):
            above.append(row)
        elif rows.filled[row] >= rows.usual:
            break
    # pandas and R leave the first column, their row labels, without a name.
    named = [row for row in above if 2 * (rows.filled[row] + (not grid.columns[0][row])) > rows.usual > 0]
    # The fullest row beats titles above it, and the first of equals beats units below it.
    plain = [row for row in named if not rows.is_comment[row]]
    plain = [row for row in plain if not grid.columns[0][row].startswith(("#", "%", "//")) or row == plain[-1]]
    commented = [row for row in above[-1:] if sum(map(bool, heading(grid, row))) >= rows.usual]  # as numpy writes it
    return max(plain, key=lambda row: rows.filled[row], default=next(iter(commented), None)), above


def _block_start(rows: Likeness, top: int) -> int:
    """Skip export details as wide as the table, which end at an empty line followed by a full row of names."""
    for row in (np.flatnonzero(np.diff(rows.grid.row_numbers[:top]) > 1) + 1).tolist():
        is_names = rows.words[row] and not (rows.numbers[row] or rows.known[row]) and rows.filled[row] >= rows.usual
        if is_names and rows.numbers[row + 1 :].any() and (rows.numbers[:row] <= 1).all():
            return int(row)
    return 0


def heading(grid: Grid, row: int) -> list[str]:
    """A row as names, without a comment's mark."""
    names = [" ".join(cell.split()) for cell in grid.row(row)[: grid.lengths[row]]]
    if names[0] == "#" and grid.separator == " ":
        return names[1:]
    return [re.sub(r"^#+ ?(?=\w)(?!of\b)", "", names[0]), *names[1:]]


def column_names(grid: Grid, header: int, above: list[int]) -> list[str]:
    """A header with gaps is completed from the row of names next to it. A name over several columns gives way."""
    names = heading(grid, header)
    partners = [row for row in (header + 1, header - 1) if row in above and sum(map(bool, grid.row(row))) > 1]
    if all(names) or not partners or grid.lengths[partners[0]] != len(names):
        return names
    upper, lower = (heading(grid, row) for row in sorted([header, partners[0]]))
    after = [*upper[1:], "the end"]
    return [own if own and (then or not sub) else sub for own, then, sub in zip(upper, after, lower, strict=False)]


def totals(rows: Likeness, cases: Mask) -> Iterator[tuple[Integers, bool]]:
    """Rows that seem to sum up the others, and whether that is certain."""
    places, named, rest = np.flatnonzero(cases), np.zeros_like(cases), cases.copy()
    for cells in (cells for cells in rows.grid.columns if cells.is_word.any()):
        most = np.where(matches(cells.texts, vocabulary.TOTAL), (len(places) - 1) // 2, 1)  # more make it a label
        named |= (matches(cells.texts, vocabulary.SUMMARY) & (cells.counts(cases) <= most))[cells.codes]
    tried = [*range(max(3, len(places) - LAST_ROWS), len(places)), 0] if len(places) > 3 else []
    tried = [place for place in tried if not rows.known[places[place]]]
    evidence = np.zeros((len(tried), 3), int)
    for cells in rows.number_columns if tried else ():
        marks = ".," if cells.numerals.is_ambiguous.any() else "."
        readings = [cells.numerals.values(mark)[cells.codes[places]] for mark in marks]
        evidence += [max(_sums_up(values, place) for values in readings) for place in tried]
    for place, (agree, new, beyond) in zip(tried, evidence.tolist(), strict=True):
        row = places[place]
        if new and 2 * agree > rows.numbers[row] and rest[row]:
            for one in places[place:] if place else [row]:  # means and spreads may follow a total
                if not rows.known[one]:
                    rest[one] = False
                    yield np.array([one]), bool(named[one] or (one == row and beyond > 1))
    if (named & rest).any():
        yield np.flatnonzero(named & rest), False


def _sums_up(values: Floats, place: int) -> tuple[bool, bool, bool]:
    """Is this the sum or the mean of the values before it? If so, is it none of them, and is it beyond them all?"""
    value, others = float(values[place]), values[:place] if place else values[1:]
    others = others[~np.isnan(others)]
    if np.isnan(value) or len(others) < 2 or abs(others).max() > limits.VALUE:
        return False, False, False
    rounding = 0.501 * 10.0 ** -len(f"{value:.9f}".rstrip("0").partition(".")[2])
    is_sum = abs(value - others.sum()) <= min(rounding, 0.01 * abs(value))
    if not (is_sum or abs(value - others.mean()) <= min(rounding, 0.15 * others.std())):
        return False, False, False
    return True, value not in others, not others.min() <= value <= others.max()
