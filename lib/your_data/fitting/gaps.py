"""Filling the gaps in features, so that no row is left out for having one."""

from typing import NamedTuple

import numpy as np

from lib.model.arrays import Floats, Mask
from lib.your_data.limits import Refusal
from lib.your_data.names import quote, unique
from lib.your_data.reading.columns import Column

GAP = "(missing)"


class Filled(NamedTuple):
    """Stands in for a `Column`."""

    name: str
    short: str
    levels: list[str]
    whole: Floats
    source: str  # the column that it is made from

    @property
    def is_number(self) -> bool:
        return not self.levels

    def values(self) -> Floats:
        return self.whole

    def text(self, value: float) -> str:
        return self.levels[int(value)]


def filled(columns: list[Column], used: Mask) -> list[Column | Filled]:
    """A category's gaps become a level. A number's get its median, and a further feature says where they were."""
    made: list[Column | Filled] = []
    flags: dict[bytes, Filled] = {}  # two columns with the same gaps share one, or it would be redundant
    for column in columns:
        values = column.values()
        gaps = np.isnan(values)
        if gaps[used].all():
            raise Refusal(f"{quote(column.short)} is missing in every row used. Remove it from the features.")
        if not gaps[used].any() or not (column.is_number or column.levels):
            made.append(column)
            continue
        filler = np.median(values[used & ~gaps]) if column.is_number else len(column.levels)
        levels = [] if column.is_number else unique([*column.levels, GAP])
        made.append(Filled(column.name, column.short, levels, np.where(gaps, filler, values), column.name))
        flag = Filled(f"Gap in {column.name}", f"Gap in {column.short}", ["no", "yes"], 1.0 * gaps, column.name)
        if column.is_number:
            flags.setdefault(gaps[used].tobytes(), flag)
    return [*made, *flags.values()]
