"""A learner's file as rows of text, whatever spreadsheet has saved it since."""

import csv
import io
import re
from collections.abc import Sequence
from functools import partial

from lib import workload

MARK = "Boundary Lab hand-in"
MOST_BYTES = 2**20
NOT_ONE = "It isn't a hand-in. Learners make one with “Hand in”, at the plan's link."
DAMAGED = "It was changed so much that it can't be read. Ask for it again."
WIDTH = 10  # more cells than any row has


def as_csv(rows: Sequence[Sequence[object]], quote_text: bool = False, separator: str = ",") -> bytes:
    text = io.StringIO()
    writer = csv.writer(text, delimiter=separator, quoting=csv.QUOTE_NONNUMERIC if quote_text else csv.QUOTE_MINIMAL)
    writer.writerows(rows)
    return text.getvalue().encode("utf-8-sig")


def _sheet(content: bytes) -> bytes:
    from lib.your_data.reading import workbook  # learners, who only write, needn't wait for it

    _, text = workbook.sheet_as_text(content, "")
    if len(text) > MOST_BYTES:
        raise ValueError(NOT_ONE)
    return text


def text_of(content: bytes) -> str:
    """A workbook's has tabs between its cells."""
    import chardet

    if content.startswith((b"PK", b"\xd0\xcf")):
        try:
            with workload.small_job:  # apart, because even a tiny workbook can ask for gigabytes
                return workload.apart(partial(_sheet, content)).decode()
        except (ValueError, workload.TooLargeError):
            raise ValueError(NOT_ONE) from None
        except workload.StoppedError as stopped:
            raise ValueError(f"{stopped} Drop it in again.") from None
    encodings = ("utf-8", "utf-8-sig", "utf-16", "cp1252")
    encoding = chardet.detect(content, max_bytes=len(content) + 1, include_encodings=encodings)["encoding"]
    return content.decode(encoding or "utf-8", errors="replace")


def read(content: bytes) -> dict[str, list[str]]:
    """Each row by its first cell, so that sorting them does no harm. Raises ValueError, in a teacher's words."""
    text = text_of(content) if len(content) <= MOST_BYTES else ""
    if not (opening := re.search(rf'^("?)(?:{MARK}|Lesson)"?([,;\t])', text, re.MULTILINE)):
        raise ValueError(NOT_ONE)
    # A spreadsheet that expects semicolons keeps each line whole, or splits it at them, and saves it in its own way.
    whole_lines = opening[2] == "," and not opening[1] and re.search(r'^"|[;\t]\r?$', text, re.MULTILINE)
    separator = opening[2] if not whole_lines else "\t" if "\t" in text else ";"
    try:
        rows = list(csv.reader(io.StringIO(text, newline=""), delimiter=separator))
        if any(row and row[0].startswith((f"{MARK},", "Lesson,")) for row in rows):
            rows = list(csv.reader(";".join(row).rstrip(";") for row in rows))
    except csv.Error:
        raise ValueError(DAMAGED) from None
    return {row[0].strip(): [cell.strip() for cell in row[1:WIDTH]] + [""] * WIDTH for row in rows if row}
