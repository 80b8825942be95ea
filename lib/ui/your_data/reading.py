"""What was understood of the file, and the learner's corrections."""

import pandas as pd
import streamlit as st

from lib.datasets.upload import Table
from lib.figures import words
from lib.own_data.document import Corrections, Document
from lib.own_data.names import short, written
from lib.ui.your_data import remembered
from lib.ui.your_data.tab import workspace

PREVIEW_ROWS = 5
HEADER_ROWS = 50
MARKS = {"": "Work it out", ".": "Point, as in 1.5", ",": "Comma, as in 1,5"}
KINDS = {
    "categories": ("Read as categories", "For numbers that are only codes, such as 1, 2, 3 for three schools."),
    "numbers": ("Read as numbers", "Cells that aren't numbers then count as missing."),
    "verbatim": ("Keep labels exactly as written", "Keeps Aa and aa apart, and keeps NA as a label."),
}


def only_here(name: str, sheet: str | None) -> str:
    """The name to remember a choice under, if it must not carry over to another file or sheet."""
    return f"{name} {workspace().token} {sheet}"


def choose_sheet(document: Document) -> str | None:
    if len(document.sheets) > 1:
        return remembered.one_of("Sheet", document.sheets, document.sheets[0], name=only_here("sheet", None))
    return next(iter(document.sheets), None)


def corrections(sheet: str | None) -> Corrections:
    header_row, decimal_mark = (remembered.recall(only_here(name, sheet)) for name in ("header", "mark"))
    kinds = {kind: tuple(remembered.recall(only_here(kind, sheet), ())) for kind in KINDS}
    return Corrections(None if header_row == -1 else header_row, decimal_mark or None, **kinds)


def preview(document: Document, table: Table) -> None:
    st.subheader("What was read", anchor=False)
    header = f" The column names come from row {table.header_row:,}." if table.header_row else ""
    size = f"{words.count(len(table.frame), 'row')} and {words.count(len(table.columns), 'column')}"
    st.text(" ".join([f"{short(document.name)}: {size}.{header}", *table.notes]))
    top = table.frame.head(PREVIEW_ROWS)
    cells = {
        name: [column.kind, *("" if pd.isna(cell) else short(written(cell)) for cell in top[name])]
        for name, column in table.columns.items()
    }
    st.dataframe(pd.DataFrame(cells, pd.Index(["Type", *(f"Row {row}" for row in top.index)])), alt="The first rows")


def correct(document: Document, table: Table | None, sheet: str | None) -> None:
    if document.grid is None:
        return
    folder = st.expander("Correct how it was read", key="your_data-corrections", on_change="rerun")
    if not folder.open:
        return
    with folder:
        header, mark = st.columns(2)
        with header:
            rows = [-1, 0, *document.grid.row_numbers[:HEADER_ROWS].tolist()]
            remembered.one_of("Header row", rows, -1, _header_text, only_here("header", sheet))
        with mark:
            remembered.one_of("Decimal mark", list(MARKS), "", MARKS.__getitem__, only_here("mark", sheet))
        if table:
            _correct_kinds(table, sheet)
        st.caption("The top of the file, as it is written:")
        st.dataframe(document.grid.preview(10).map(short), alt="The top of the file")


def _correct_kinds(table: Table, sheet: str | None) -> None:
    for place, (kind, (label, hint)) in zip(st.columns(len(KINDS)), KINDS.items(), strict=True):
        with place:
            remembered.some_of(label, list(table.columns), name=only_here(kind, sheet), hint=hint)


def _header_text(row: int) -> str:
    return {-1: "Work it out", 0: "No header"}.get(row, f"Row {row}")
