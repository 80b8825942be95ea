"""The second stage: a grid, and any corrections by the learner, to a typed table."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from lib.datasets.upload import layout, limits
from lib.datasets.upload.columns import Column, ColumnReader, Kind
from lib.datasets.upload.errors import UploadError, quote
from lib.datasets.upload.grid import Grid
from lib.datasets.upload.memory import one_at_a_time
from lib.datasets.upload.numerals import DecimalMark


@dataclass(frozen=True, eq=False)
class Table:
    """Float and categorical columns, indexed by each row's number in the file, and how they were read."""

    frame: pd.DataFrame
    columns: Mapping[str, Column]
    header_row: int | None
    decimal_mark: DecimalMark | None
    notes: tuple[str, ...]

    @property
    def nbytes(self) -> int:
        return int(self.frame.memory_usage(deep=True).sum()) + self.frame.size

    def select(self, names: Sequence[str]) -> pd.DataFrame:
        """The columns to fit. Raises `UploadError` if one of them needs the decimal mark."""
        for name in names:
            if question := self.columns[name].question:
                raise UploadError(question)
        return self.frame[list(names)]


def read_table(
    grid: Grid,
    *,
    header_row: int | Literal["auto"] | None = "auto",
    decimal_mark: DecimalMark | None = None,
    kinds: Mapping[str, Kind] | None = None,
    verbatim: Collection[str] = (),
) -> Table:
    """Interpret a grid.

    `header_row` is a row number in the file, or None for no header. In the category columns named in `verbatim`,
    every distinct text is a label. Names that the table does not have are ignored.
    """
    with one_at_a_time(grid.nbytes <= 2 * limits.LIGHT_BYTES):
        return _interpret(grid, _header_position(grid, header_row), decimal_mark, kinds or {}, verbatim)


def _interpret(
    grid: Grid,
    header: int | None,
    decimal_mark: DecimalMark | None,
    kinds: Mapping[str, Kind],
    verbatim: Collection[str],
) -> Table:
    start = layout.find_first_data_row(grid) if header is None else header + 1
    rows = slice(start, len(grid.row_numbers) - layout.ends_with_total(grid))
    row_numbers = grid.row_numbers[rows]
    if not len(row_numbers):
        raise UploadError("There are column names but no rows of data below them. Check the file and the header row.")
    limits.check_shape(len(row_numbers), len(grid.columns))
    width = int(np.bincount(grid.row_lengths[rows]).argmax() if header is None else grid.row_lengths[header])
    if header is not None:
        _check_no_extra_cells(grid, rows, width)

    filled = [position for position, cells in enumerate(grid.columns) if _is_filled(cells[rows]).any()]
    headings = [""] * len(grid.columns) if header is None else grid.row(header)
    names = _unique_names([headings[position] for position in filled])
    readers = [
        ColumnReader(name, grid.columns[position][rows], row_numbers)
        for name, position in zip(names, filled, strict=True)
    ]
    numeric = [reader for reader in readers if kinds.get(reader.name, reader.likely_kind()) == "number"]
    decimal_mark = decimal_mark or _proven_mark(grid, numeric)
    results = [
        reader.as_numbers(_proven_mark(grid, [reader]) or decimal_mark or _customary_mark(grid, reader))
        if reader in numeric
        else reader.as_categories(reader.name in verbatim)
        for reader in readers
    ]
    index = pd.Index(row_numbers, name="row")
    empty_headings = [heading for position, heading in enumerate(headings) if heading and position not in filled]
    return Table(
        frame=pd.DataFrame({column.name: values for column, values in results}, index, copy=False),
        columns={column.name: column for column, _ in results},
        header_row=None if header is None else int(grid.row_numbers[header]),
        decimal_mark=decimal_mark,
        notes=_notes(grid, header, rows, width, empty_headings),
    )


def _header_position(grid: Grid, header_row: int | Literal["auto"] | None) -> int | None:
    if header_row == "auto":
        return layout.find_header(grid)
    if header_row is None:
        return None
    positions = np.flatnonzero(grid.row_numbers == header_row)
    if not len(positions):
        raise UploadError(f"Row {header_row:,} is empty, so it cannot hold the column names. Choose another row.")
    return int(positions[0])


def _is_filled(cells: pa.DictionaryArray) -> NDArray[np.bool_]:
    return np.asarray(pc.not_equal(cells.dictionary, "").take(cells.indices), dtype=bool)


def _check_no_extra_cells(grid: Grid, rows: slice, width: int) -> None:
    """A row longer than the header has probably been split inside a value, which shifts the cells after it."""
    for cells in grid.columns[width:]:
        extra = np.flatnonzero(_is_filled(cells[rows]))
        if len(extra):
            position = rows.start + int(extra[0])
            raise UploadError(
                f"Line {grid.row_numbers[position]:,} has {grid.row_lengths[position]} cells but the header has "
                f"{width}, which leaves {quote(cells[position].as_py())} without a column. Put quotation marks around "
                "values that contain the separator, add the missing column name, or choose another header row."
            )


def _unique_names(headings: list[str]) -> list[str]:
    written = [" ".join(heading.split()) for heading in headings]
    names: list[str] = []
    for number, heading in enumerate(written, start=1):
        name = stem = heading or f"Column {number}"
        repeat = 1
        while name in names or (name != heading and name in written):
            repeat += 1
            name = f"{stem} ({repeat})"
        names.append(name)
    return names


def _proven_mark(grid: Grid, readers: list[ColumnReader]) -> DecimalMark | None:
    # A sheet's stored numbers say nothing about the notation of numbers typed into it as text.
    marks = {mark for reader in readers for mark in reader.numerals.proven_marks}
    return marks.pop() if len(marks) == 1 and grid.sheet is None else None


def _customary_mark(grid: Grid, reader: ColumnReader) -> DecimalMark | None:
    """Between commas, 1.234 has a decimal point. A quoted 1,234 could still be either."""
    has_commas = pc.any(pc.match_substring(reader.texts.filter(reader.numerals.is_number), ",")).as_py()
    return "." if grid.delimiter == "," and not has_commas else None


def _notes(grid: Grid, header: int | None, rows: slice, width: int, empty_headings: list[str]) -> tuple[str, ...]:
    notes = []
    top = rows.start if header is None else header
    if top:
        notes.append(f"The table starts in row {grid.row_numbers[top]:,}. The text above it is left out.")
    if header is None:
        notes.append("No row is used as column names, so the columns are numbered.")
    if rows.stop < len(grid.row_numbers):
        notes.append(f"Row {grid.row_numbers[-1]:,} holds totals and is left out.")
    uneven = grid.row_numbers[rows][
        grid.row_lengths[rows] != width if header is None else grid.row_lengths[rows] < width
    ]
    if len(uneven):
        notes.append(
            f"Lines with an unexpected number of cells: {len(uneven):,}, starting at line {uneven[0]:,}. "
            "Their cells fill the columns from the left, so check that they line up."
        )
    if empty_headings:
        notes.append(f"Columns with no values are left out: {', '.join(map(quote, empty_headings))}.")
    return tuple(notes)
