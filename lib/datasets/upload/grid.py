"""A file's cells as text, before anything is decided about their meaning."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from lib import workload
from lib.datasets.upload import limits
from lib.datasets.upload.errors import UploadError

NumberedRow = tuple[int, list[str]]

CELLS_PER_BATCH = 20_000


@dataclass(frozen=True, eq=False)
class Grid:
    """Trimmed cells, without empty rows. Row numbers are the file's lines or the sheet's rows, from 1."""

    columns: tuple[pa.DictionaryArray, ...]
    row_numbers: NDArray[np.int32]
    row_lengths: NDArray[np.int32]
    delimiter: str | None = None
    encoding: str | None = None
    sheet: str | None = None

    @property
    def nbytes(self) -> int:
        return int(sum(column.nbytes for column in self.columns)) + self.row_numbers.nbytes + self.row_lengths.nbytes

    def first_rows(self, count: int) -> list[tuple[str, ...]]:
        return list(zip(*(column[:count].dictionary_decode().to_pylist() for column in self.columns), strict=True))

    def row(self, position: int) -> list[str]:
        return [column[position].as_py() for column in self.columns]

    def preview(self, count: int = 20) -> pd.DataFrame:
        """The first rows as written, indexed by row number, from which to choose a header row."""
        return pd.DataFrame(self.first_rows(count), self.row_numbers[:count], range(1, len(self.columns) + 1))


def build_grid(
    rows: Iterable[NumberedRow], *, delimiter: str | None = None, encoding: str | None = None, sheet: str | None = None
) -> Grid:
    batches = list(_batches(rows))
    if not batches:
        raise UploadError("There is no data here: every cell is empty. Choose another file or sheet.")
    numbers, cells = (pa.concat_arrays(parts) for parts in zip(*batches, strict=True))
    del batches
    offsets = cells.offsets.to_numpy()
    lengths = np.diff(offsets)
    columns = tuple(
        _encode(cells.values.take(pa.array(offsets[:-1] + position, mask=lengths <= position)))
        for position in range(lengths.max())
    )
    return Grid(columns, numbers.to_numpy(), lengths, delimiter, encoding, sheet)


def _batches(rows: Iterable[NumberedRow]) -> Iterator[tuple[pa.Array, pa.ListArray]]:
    """Move rows into Arrow a few at a time, so that few Python strings are alive and limits stop a read early."""
    numbers: list[int] = []
    batch: list[list[str]] = []
    row_count = width = 0
    for number, row in rows:
        if not "".join(row).strip():
            continue
        numbers.append(number)
        batch.append(row)
        row_count += 1
        width = max(width, len(row))
        limits.check_shape(row_count - limits.MAX_ROWS_ABOVE_DATA, width)
        if len(batch) * width >= CELLS_PER_BATCH:
            yield pa.array(numbers, pa.int32()), pa.array(batch, pa.list_(pa.string()))
            numbers, batch = [], []
            workload.give_way()
    if batch:
        yield pa.array(numbers, pa.int32()), pa.array(batch, pa.list_(pa.string()))


def _encode(cells: pa.StringArray) -> pa.DictionaryArray:
    encoded = pc.utf8_trim_whitespace(cells.fill_null("")).dictionary_encode()
    smallest_index = pa.from_numpy_dtype(np.min_scalar_type(-len(encoded.dictionary)))
    return encoded.cast(pa.dictionary(smallest_index, pa.string()))
