"""What pandas must be told to read a learner's file as the page did. A plain file needs next to nothing."""

import re
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lib.your_data.names import written
from lib.your_data.original import Original, Written
from lib.your_data.reading.numerals import OUT_OF, RESPELLINGS, matches
from lib.your_data.reading.table import DataTable

READ_BY_PANDAS = r"[+-]?((\d+\.?\d*|\.\d+)([eE][+-]?\d+)?|(?i:inf(inity)?))"
MARKS = {".": [("[, '’]", "")], ",": [("[. '’]", ""), (",", ".")]}
DATE = r"(19|20)\d\d([-/.]\d\d?\b.*|Q\d)?|\d\d?[-/.]\d\d?[-/.]\d\d(\d\d)?\b.*|.*\b[A-Za-z]{3,9}\b.*\b(19|20)\d\d\b.*"


def date_columns(table: DataTable) -> list[str]:
    rows = [cells for number, cells in table.ends.items() if number not in table.not_cases]
    firsts = (list(filter(None, cells)) for cells in zip(*rows, strict=True))
    dated = (2 * sum(bool(re.fullmatch(DATE, cell)) for cell in cells) > len(cells) for cells in firsts)
    return [name for name, is_dated in zip(table.columns, dated, strict=False) if is_dated]


def is_day_first(column: Written) -> bool:
    """Unless some month would be over 12. If neither would, these are months, and the day is what varies less."""
    parts = (re.match(r"(\d\d?)[-/.](\d\d?)[-/.]", text) for text in column.cells.texts.to_pylist())
    if not (pairs := [(int(found[1]), int(found[2])) for found in parts if found]):
        return False
    first, second = map(set, zip(*pairs, strict=True))
    return max(second) <= 12 and (max(first) > 12 or len(first) < len(second))


def reader(original: Original, used: list[str], engine: str) -> tuple[str, str]:
    """The call that reads `path` without the rows in `skip`, and what its columns must then be renamed by."""
    grid, reading = original.grid, original.table.reading
    header, options = reading.header_row or 0, dict[str, Any](dtype="str", keep_default_na=False)
    position = int(grid.row_numbers.searchsorted(header))
    names = [" ".join(cell.split()) for cell in grid.row(position)[: grid.lengths[position]]] if header else []
    is_even = grid.lengths[np.isin(grid.row_numbers, original.table.row_numbers)].max() <= len(names)
    by_name = is_even and all(names.count(name) == 1 and names[original.columns[name].place] == name for name in used)
    if not by_name:
        options |= {"header": None} if reading.sheet else {"header": None, "names": list(range(len(grid.columns)))}
    if reading.sheet:
        options |= {"sheet_name": reading.sheet, "engine": engine}
    else:
        separator = r"\s+" if reading.separator == " " else reading.separator
        options |= {"sep": separator, "encoding": reading.encoding, "skipinitialspace": True}
    above = f"[*range({header - by_name}), *skip]" if header > by_name else "skip"
    arguments = ", ".join(f"{key}={value!r}" for key, value in options.items())
    places = {column.place: name for name, column in original.columns.items()}
    renaming = 'lambda name: " ".join(str(name).split())' if by_name else repr(places)
    return f"pd.read_{'excel' if reading.sheet else 'csv'}(path, skiprows={above}, {arguments})", renaming


def corrections(column: Written) -> tuple[dict[str, str], list[tuple[str, str]]]:
    """The cells that are replaced whole, and then for numbers the patterns that make the rest plain."""
    places, meant = column.meanings()
    texts = column.cells.texts.take(places)
    if not column.meant.is_number:
        labels = ("" if np.isnan(value) else column.meant.text(value) for value in meant)
        return {text: label for text, label in zip(texts.to_pylist(), labels, strict=True) if text != label}, []
    agreeing = {mark: (read[places] == meant).sum() for mark, read in column.cells.numerals.read.items()}
    patterns, plain = [], texts
    for pattern, replacement in [(OUT_OF, r"\1"), *RESPELLINGS, *MARKS[max(agreeing, key=agreeing.__getitem__)]]:
        changed = pc.replace_substring_regex(plain, pattern, replacement)
        if (np.asarray(pc.not_equal(changed, plain)) & ~np.isnan(meant)).any():
            patterns.append((pattern, replacement))
            plain = changed
    read = np.asarray(pc.if_else(matches(plain, READ_BY_PANDAS), plain, "nan").cast(pa.float64()))
    wrong = (read != meant) & ~(np.isnan(read) & np.isnan(meant))
    right = ("" if np.isnan(value) else written(value) for value in meant[wrong])
    marked = (text.replace(".", ",") if MARKS[","][1] in patterns else text for text in right)
    return dict(zip(texts.filter(wrong).to_pylist(), marked, strict=True)), patterns
