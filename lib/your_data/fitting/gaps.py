"""Filling the gaps in features, so that no row is left out for having one."""

from typing import NamedTuple

import numpy as np

from lib.model.arrays import Floats, Mask
from lib.your_data.limits import Refusal
from lib.your_data.names import quote, unique
from lib.your_data.reading.columns import Column

GAP = "(missing)"
FEWEST_MARKED = 20  # fewer gaps can't pin down a coefficient of their own, and are often all of one class


class Filled(NamedTuple):
    """Stands in for a `Column`."""

    name: str
    short: str
    levels: list[str]
    whole: Floats
    source: str  # the column that it is made from
    made_up: Mask

    @property
    def is_number(self) -> bool:
        return not self.levels

    def values(self) -> Floats:
        return self.whole

    def text(self, value: float) -> str:
        return self.levels[int(value)]


def filled(columns: list[Column], used: Mask) -> list[Column | Filled]:
    """Gaps get the median, or the commonest level. Many are marked too, by a further feature or level."""
    made: list[Column | Filled] = []
    flags: dict[bytes, Filled] = {}  # two columns with the same gaps share one, or it would be redundant
    for column in columns:
        values, levels = column.values(), column.levels
        gaps = np.isnan(values)
        if not len(known := values[used & ~gaps]):
            raise Refusal(f"{quote(column.short)} is missing in every row used. Remove it from the features.")
        if not gaps[used].any() or not (column.is_number or levels):
            made.append(column)
            continue
        filler = float(np.bincount(known.astype(int)).argmax() if levels else np.median(known))
        if gaps[used].sum() >= FEWEST_MARKED and levels:
            filler, levels = len(levels), unique([*levels, GAP])
        elif gaps[used].sum() >= FEWEST_MARKED:
            names = f"Gap in {column.name}", f"Gap in {column.short}"
            flags.setdefault(gaps[used].tobytes(), Filled(*names, ["no", "yes"], 1.0 * gaps, column.name, ~used))
        made.append(Filled(column.name, column.short, levels, np.where(gaps, filler, values), column.name, gaps))
    return [*made, *flags.values()]
