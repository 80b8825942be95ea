"""The file that a learner hands in. Teachers keep these, so every version stays readable: see docs/hand-in.md.

What a learner typed stands between curly quotes, where no spreadsheet takes it for a formula, a date or a number.
"""

import csv
import io
import re
import zipfile
from collections.abc import Sequence
from datetime import datetime
from typing import cast, get_args

from lib.classroom import plans
from lib.classroom.attempt import LONGEST_NUMBER, LONGEST_SENTENCE
from lib.classroom.plans import Step
from lib.classroom.work import LONGEST_NAME, Answer, Result, Work, one_line
from lib.lesson_kit.text import without_term_marks

MARK, VERSION = "Boundary Lab hand-in", "version 1"
COLUMNS = ("Card", "Title", "Result", "First answer", "Last answer", "Tries", "Settings reached", "Why")
WHEN = "%Y-%m-%d at %H:%M:%S (UTC%z)"
MOST_BYTES = 2**20
NOT_ONE = "It isn't a hand-in. Learners make one with “Hand in”, at the plan's link."
DAMAGED = "It was changed so much that it can't be read. Ask for it again."

Rows = list[list[str]]


def quoted(typed: str) -> str:
    return f"“{one_line(typed)}”" if typed else ""


def _unquoted(cell: str, longest: int) -> str:
    return one_line(cell).removeprefix("“").removesuffix("”")[:longest]


def plain(markdown: str) -> str:
    return one_line(re.sub(r"\*\*|\$", "", without_term_marks(markdown)))


def _row(step: Step, answer: Answer) -> list[str]:
    wording = step.deck.wording(step.card)
    option = wording.options.get(answer.first)
    first = f"{quoted(plain(option))} [{answer.first}]" if option else quoted(answer.first)
    rest = [quoted(answer.last), str(answer.tries), answer.settings, quoted(answer.sentence)]
    return [step.name, plain(wording.title), answer.result, first, *rest]


def as_csv(rows: Sequence[Sequence[object]], quote_text: bool = False) -> bytes:
    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC if quote_text else csv.QUOTE_MINIMAL).writerows(rows)
    return text.getvalue().encode("utf-8-sig")


def write(work: Work) -> bytes:
    top = [[MARK, VERSION], ["Name", quoted(work.name)], ["Date", work.when.strftime(WHEN)], ["Plan", work.plan.name]]
    return as_csv([*top, [], COLUMNS, *(_row(step, work.at(step)) for step in work.plan.challenges)])


def file_name(work: Work) -> str:
    name = "-".join(re.findall(r"[^\s<>:\"/\\|?*.,;'=+@-]+", work.name))
    return f"{name or 'learner'}-boundary-lab-{work.when:%Y-%m-%d}.csv"


def _workbook_rows(content: bytes) -> Rows:
    from python_calamine import CalamineError, CalamineWorkbook  # learners, who only write, needn't wait for it

    try:
        if sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(content)).infolist()) > 2 * MOST_BYTES:
            raise ValueError(NOT_ONE)
        sheet = CalamineWorkbook.from_filelike(io.BytesIO(content)).get_sheet_by_index(0, load_merged_cells=False)
    except (CalamineError, zipfile.BadZipFile):
        raise ValueError(NOT_ONE) from None
    return [[str(cell).removesuffix(".0") for cell in row[:50]] for row in sheet.to_python(nrows=1000)]


def _text_rows(content: bytes) -> Rows:
    import chardet

    encodings = ("utf-8", "utf-8-sig", "utf-16", "cp1252")
    encoding = chardet.detect(content, max_bytes=len(content) + 1, include_encodings=encodings)["encoding"]
    text = content.decode(encoding or "utf-8", errors="replace")
    opening = re.match(rf'("?){MARK}"?([,;\t])', text)
    if not opening:
        raise ValueError(NOT_ONE)
    # A spreadsheet that expects semicolons keeps each line whole, and saves it with its own quotes and semicolons.
    whole_lines = opening[2] == "," and not opening[1] and re.search(r'^"|;\r?$', text, re.MULTILINE)
    return list(csv.reader(io.StringIO(text, newline=""), delimiter=";" if whole_lines else opening[2]))


def _rows(content: bytes) -> dict[str, list[str]]:
    """Each row by its first cell, so that sorting them does no harm."""
    try:
        rows = _workbook_rows(content) if content.startswith(b"PK") else _text_rows(content)
        if rows and rows[0] and rows[0][0].startswith(f"{MARK},"):
            rows = list(csv.reader(";".join(row).rstrip(";") for row in rows))
    except csv.Error:
        raise ValueError(DAMAGED) from None
    return {row[0].strip(): [cell.strip() for cell in row[1:]] + [""] * len(COLUMNS) for row in rows if row}


def _answer(cells: list[str]) -> Answer:
    _, result, first, last, tries, settings, sentence, *_ = cells
    if result not in get_args(Result) or not re.fullmatch(r"\d{1,9}", tries):
        raise ValueError(DAMAGED)
    option = re.search(r"\[(\w+)\]$", first)
    return Answer(
        cast(Result, result),
        option[1] if option else _unquoted(first, LONGEST_NUMBER),
        _unquoted(last, LONGEST_NUMBER),
        int(tries),
        one_line(settings)[:LONGEST_SENTENCE],
        _unquoted(sentence, 2 * LONGEST_SENTENCE),
    )


def read(content: bytes) -> Work:
    """Raises ValueError, in a teacher's words, if it can't be read."""
    rows = _rows(content) if len(content) <= MOST_BYTES else {}
    if MARK not in rows:
        raise ValueError(NOT_ONE)
    if rows[MARK][0] != VERSION:
        raise ValueError("It comes from a newer version of Boundary Lab. Update this app to read it.")
    try:
        name, when = _unquoted(rows["Name"][0], LONGEST_NAME), datetime.strptime(rows["Date"][0], WHEN)
        plan_name, columns = rows["Plan"][0], rows[COLUMNS[0]]
    except (KeyError, ValueError):
        raise ValueError(DAMAGED) from None
    plan = plans.read(plan_name)
    answers = {step.name: _answer(rows[step.name]) for step in plan.challenges if step.name in rows}
    if not name or not answers or tuple(columns[: len(COLUMNS) - 1]) != COLUMNS[1:]:
        raise ValueError(DAMAGED)
    return Work(name, when, plan, answers)
