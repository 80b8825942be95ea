"""Where a grid's table starts and ends."""

import re
from collections import Counter
from statistics import median_low

import numpy as np
import pyarrow as pa

from lib.datasets.upload import limits, markers
from lib.datasets.upload.grid import Grid
from lib.datasets.upload.numerals import matches, read_numerals

SAMPLE_ROWS = 200
TOTAL = re.compile(r"(grand )?totals?:?|sum:?", re.IGNORECASE)


class _Sample:
    """The first rows of a grid. Their lower half shows what a data row looks like."""

    def __init__(self, grid: Grid) -> None:
        self.rows = grid.first_rows(SAMPLE_ROWS)
        texts = pa.array(self.rows, pa.list_(pa.string())).flatten()
        shape = (len(self.rows), -1)
        self.filled = matches(texts, ".").reshape(shape).sum(axis=1)
        self.is_number = read_numerals(texts).is_number.reshape(shape)
        self.is_word = (matches(texts, r"\pL") & ~markers.among_numbers(texts)).reshape(shape) & ~self.is_number
        body = slice(len(self.rows) // 2, None)
        self.usual_filled = median_low(self.filled[body].tolist())
        self.number_columns = self.is_number[body].sum(axis=0) > self.is_word[body].sum(axis=0)
        self.tallies = [Counter(cell.lower() for cell in column if cell) for column in zip(*self.rows, strict=True)]

    def numbers(self, position: int) -> int:
        return int(self.is_number[position, self.number_columns].sum())

    def words_above_numbers(self, position: int) -> int:
        return int(self.is_word[position, self.number_columns].sum())

    def looks_like_names(self, position: int) -> bool:
        numbers, words = self.numbers(position), self.words_above_numbers(position)
        recurs = [
            tally[cell.lower()] > 1
            for cell, tally, numeric in zip(self.rows[position], self.tallies, self.number_columns, strict=True)
            if cell and not numeric and max(tally.values()) > 1
        ]
        if numbers:
            return not any(recurs) and (words >= numbers or self._counts_columns(position))
        if words or any(self.rows[position][column] for column in np.flatnonzero(self.number_columns)):
            return words > 0
        return 2 * sum(recurs) < len(recurs) if recurs else not self.number_columns.any()

    def _counts_columns(self, position: int) -> bool:
        """Whether a row's numbers are names such as 2019, 2020 or 0, 1, 2, unlike anything below them."""
        columns = np.flatnonzero(self.is_number[position])
        cells = [self.rows[position][column] for column in columns]
        if len(cells) < 2 or not all(cell.isdecimal() and len(cell) <= 4 for cell in cells):
            return False
        run = [int(cell) for cell in cells]
        is_index = run[0] == 0 and (len(run) >= 4 or self.words_above_numbers(position) > 0)
        is_years = 1900 <= run[0] <= 2100 and all(
            self.tallies[column][cell] == 1 for column, cell in zip(columns, cells, strict=True)
        )
        return bool((np.diff(run) == 1).all()) and (is_index or is_years)


def find_header(grid: Grid) -> int | None:
    """The position in the grid of the row of column names, if there is one."""
    sample = _Sample(grid)
    candidates = []
    for position in range(_block_start(grid, sample), min(len(sample.rows), limits.MAX_ROWS_ABOVE_DATA)):
        if sample.looks_like_names(position):
            # pandas and R leave the first column, their row labels, without a name.
            named = sample.filled[position] + (not sample.rows[position][0] and sample.is_number[-1, 0])
            if 2 * named > sample.usual_filled:
                candidates.append(position)
        elif sample.filled[position] >= sample.usual_filled:
            break
    # The fullest row beats group names above it, and the first of equals beats units below it.
    return max(candidates, key=lambda position: sample.filled[position], default=None)


def find_first_data_row(grid: Grid) -> int:
    """The position of the first row below any titles, in a grid without a header."""
    sample = _Sample(grid)
    is_title = (sample.filled == 1) & ~sample.is_number.any(axis=1) & (sample.usual_filled > 1)
    return int(is_title.argmin())


def ends_with_total(grid: Grid) -> bool:
    """Whether the last row starts with a word like Total that its column holds nowhere else."""
    column, label = next(
        ((column, cell) for column, cell in zip(grid.columns, grid.row(-1), strict=True) if cell), (grid.columns[0], "")
    )
    codes = column.indices.to_numpy()
    return bool(TOTAL.fullmatch(label)) and np.count_nonzero(codes == codes[-1]) == 1


def _block_start(grid: Grid, sample: _Sample) -> int:
    """Skip export details as wide as the table, which end at an empty line followed by a full row of names."""
    after_gaps = np.flatnonzero(np.diff(grid.row_numbers[: limits.MAX_ROWS_ABOVE_DATA]) > 1) + 1
    for position in after_gaps.tolist():
        all_words = sample.is_word[position].sum() >= sample.usual_filled
        above_numbers = sample.words_above_numbers(position) and sample.is_number[position + 1 : position + 2].any()
        if all_words and above_numbers and not any(sample.numbers(above) > 1 for above in range(position)):
            return int(position)
    return 0
