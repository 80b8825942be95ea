"""What was understood of the file: questions about it, and the learner's corrections."""

import codecs
import re
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import streamlit as st

from lib.figures import view, words
from lib.model.arrays import Integers
from lib.ui.your_data.plain import bound, literal, menu, one_of, show_table
from lib.ui.your_data.tab import this_tab
from lib.your_data import limits, pipeline
from lib.your_data.fitting.outcome import levels_of
from lib.your_data.reading.columns import Column
from lib.your_data.reading.grid import SEPARATORS
from lib.your_data.reading.questions import MISSING, REAL, Question, Reading, Topic
from lib.your_data.reading.table import LAST_ROWS, DataTable
from lib.your_data.reading.workbook import is_workbook
from lib.your_data.store import File

AUTOMATIC = {"": "Work it out"}
MARKS = AUTOMATIC | {".": "Point, as in 1.5", ",": "Comma, as in 1,5"}
KINDS = AUTOMATIC | {"number": "Numbers", "category": "Categories", "verbatim": "Categories, exactly as written"}
ENCODINGS = AUTOMATIC | {
    **{"utf-8": "Unicode, UTF-8", "utf-16-le": "Unicode, UTF-16", "cp1252": "Western", "mac-roman": "Western, Mac"},
    **{"cp850": "Western, DOS", "cp1250": "Central European", "cp1251": "Cyrillic", "cp1253": "Greek"},
    **{"cp1254": "Turkish", "cp1255": "Hebrew", "cp1256": "Arabic", "cp1257": "Baltic", "cp874": "Thai"},
    **{"cp932": "Japanese", "gb18030": "Simplified Chinese", "cp950": "Traditional Chinese", "cp949": "Korean"},
}


def _set(field: str, value: Any) -> None:
    this_tab().reading = this_tab().reading._replace(**{field: value})


def answer(topic: Topic, given: str) -> None:
    this_tab().reading = this_tab().reading.answered({topic: given})


def leave_out(row_numbers: list[int]) -> None:
    _set("not_cases", tuple(range(number, number + 1) for number in sorted(row_numbers)))


def treat_as_groups(name: str, features: tuple[str, ...]) -> None:
    this_tab().choices["Features"] = list(features)  # a guess would now pass over it
    answer(("kind", name), "category")


def ask(question: Question) -> None:
    question_box(str(question.topic), question.text, question.answers, partial(answer, question.topic))


def question_box(about: str, text: str, answers: dict[str, str], answered: Callable[[str], None]) -> None:
    with st.container(border=True, key="your_data-question"):
        st.subheader("One question first", anchor=False)
        st.text(text)
        buttons = st.container(horizontal=True)
        for given, label in answers.items():
            key = f"{about} {given}"  # a second tap must not answer the next question
            buttons.button(literal(label), key, on_click=answered, args=(given,))
        st.caption("The fit depends on your answer. You can undo it later, under “Correct how it was read”.")


def sheet_menu(file: File, table: DataTable | None) -> None:
    tab = this_tab()
    if len(sheets := pipeline.sheets(file)) > 1:
        sheet = table.reading.sheet if table else tab.reading.sheet or None
        st.selectbox("Sheet", sheets, **bound("Sheet", sheet, lambda new: setattr(tab, "reading", Reading(new or ""))))


def has_code_page(file: File, table: DataTable | None) -> bool:
    """Then the encoding is a weak guess, and its menu belongs in plain sight."""
    return bool(table and not table.reading.encoding.lower().startswith("utf") and not file.content.isascii())


def encoding_menu(file: File, table: DataTable) -> None:
    """Each choice shows the file's first unusual word, so that the right one can be recognised."""
    word = next(re.finditer(rb"[A-Za-z]{0,9}[\x80-\xff][^\0-@]{0,9}", file.content))[0]
    options = {name: f"{word.decode(name, 'replace')} ({label})" for name, label in ENCODINGS.items() if name}
    used = codecs.lookup(table.reading.encoding).name
    menu("Encoding: which letters look right?", options, used, partial(_set, "encoding"))


def _spans(rows: Integers) -> str:
    runs = np.split(rows, np.flatnonzero(np.diff(rows) > 1) + 1) if len(rows) else []
    return ", ".join(f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)


def _leave_out_typed(text: str) -> None:
    spans = re.findall(r"(\d{1,9})(?:\s*(?:[-–]|to)\s*(\d{1,9}))?", text)
    _set("not_cases", tuple(range(int(first), int(last or first) + 1) for first, last in spans))


def preview(table: DataTable) -> None:
    st.subheader("What was read", anchor=False)
    text = f"{words.count(len(table.row_numbers), 'case')} in {words.count(len(table.columns), 'column')}. "
    header = table.reading.header_row
    text += f"The column names come from row {header:,}." if header else "No row holds names, so columns are numbered."
    if len(table.not_cases):
        text += f" These rows are not cases: {_spans(table.not_cases[:20])}{' and more' * (len(table.not_cases) > 20)}."
    rows = [(f"{row:,}{' (left out)' * (row in table.not_cases)}", *cells) for row, cells in table.ends.items()]
    rows.insert(0, ("Holds", *("numbers" if column.is_number else "categories" for column in table.columns.values())))
    if len(table.ends) < len(table.row_numbers) + len(table.not_cases):
        rows.insert(-LAST_ROWS, ("…", *[""] * len(table.columns)))
    show_table(view.Table(text, ("Row", *(column.short for column in table.columns.values())), rows))


def correct(file: File, table: DataTable | None) -> None:
    reading = this_tab().reading
    with st.container(horizontal=True, key="your_data-row-file"):
        if not is_workbook(file.content):
            menu("Separator", AUTOMATIC | SEPARATORS, reading.separator, partial(_set, "separator"))
            if not has_code_page(file, table):
                menu("Encoding", ENCODINGS, reading.encoding, partial(_set, "encoding"))
        menu("Decimal mark", MARKS, reading.answer("mark"), partial(answer, ("mark",)))
        header = bound("header", (table.reading if table else reading).header_row, partial(_set, "header_row"))
        st.number_input("Header row (0 for none)", 0, limits.LINES, None, **header)
        rows = bound("rows", _spans(table.not_cases) if table else "", _leave_out_typed)
        st.text_input("Rows that are not cases", placeholder="such as 2, 10-12", **rows)
    if table:
        with st.container(horizontal=True, key="your_data-row-column"):
            names = {name: column.short for name, column in table.columns.items()}
            _correct_column(table.columns[one_of("In the column", names)], reading)
    if reading != (start := Reading(reading.sheet)):
        st.button("Undo my answers and corrections", on_click=setattr, args=(this_tab(), "reading", start))


def _correct_column(column: Column, reading: Reading) -> None:
    menu("The cells are", KINDS, reading.answer("kind", column.name), partial(answer, ("kind", column.name)))
    told = [text for text, given in reading.cells(column.name).items() if given == MISSING]
    missing = list(dict.fromkeys([*column.missing_texts[: limits.LEVELS], *told]))

    def changed(chosen: list[str]) -> None:
        for text in {*missing} ^ {*chosen}:
            answer(("cell", column.name, text), MISSING if text in chosen else REAL)

    options = list(dict.fromkeys([*missing, *levels_of(column)]))
    look = bound(f"missing in {column.name}", missing, changed)
    st.multiselect("These values mean missing", options, accept_new_options=True, select_all=False, **look)
