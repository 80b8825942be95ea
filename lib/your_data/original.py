"""A table's cells as its file has them, for the downloads that must line up with that file."""

from typing import NamedTuple

import numpy as np

from lib.model.arrays import Floats, Integers
from lib.your_data.reading.columns import Column
from lib.your_data.reading.grid import Cells, read_grid
from lib.your_data.reading.table import DataTable


class Written(NamedTuple):
    place: int  # in the file
    cells: Cells
    codes: Integers  # each case's place in `cells.texts`
    meant: Column

    def meanings(self) -> tuple[Integers, Floats]:
        """The places of the texts that cases hold, and the value that each was read as."""
        places, first_rows = np.unique(self.codes, return_index=True)
        return places, self.meant.values()[first_rows]


class Original:
    def __init__(self, text: bytes, table: DataTable) -> None:
        self.table, self.grid = table, read_grid(text, table.reading)
        cases = np.isin(self.grid.row_numbers, table.row_numbers)
        self.columns = {
            name: Written(place, self.grid.columns[place], self.grid.columns[place].codes[cases], column)
            for (name, column), place in zip(table.columns.items(), table.places, strict=True)
        }
