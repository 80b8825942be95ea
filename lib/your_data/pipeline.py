"""Bytes to a table, and a table to a fit: each done once, in its turn, and in a child process if it is large."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import TypeVar

from lib import workload
from lib.your_data import limits, store
from lib.your_data.fitting.problem import Problem, Request
from lib.your_data.fitting.study import Study
from lib.your_data.limits import Interruption, Refusal
from lib.your_data.original import Original
from lib.your_data.reading import workbook
from lib.your_data.reading.questions import Reading
from lib.your_data.reading.table import DataTable, read_table
from lib.your_data.store import File

T = TypeVar("T")


def sheets(file: File) -> list[str]:
    """A workbook's sheets. A text file has none."""
    names = partial(_unpack, file, partial(workbook.sheet_names, file.content))
    return store.once(file, "sheets", names) if workbook.is_workbook(file.content) else []


def table(file: File, reading: Reading) -> DataTable:
    def read() -> DataTable:
        text, settled = _text(file, reading)
        return _run(partial(read_table, text, settled), len(text) > limits.SMALL_BYTES)

    return store.once(file, reading, read)


def study(file: File, reading: Reading, request: Request) -> Study:
    def fit() -> Study:
        problem = workload.run(partial(Problem, table(file, reading), request), large=False)
        return _run(partial(Study, problem), problem.work > limits.SMALL_CELLS)

    return store.once(file, (reading, request), fit)


def download(write: Callable[[], bytes], cells: int) -> bytes:
    """Writing a cell as text takes about ten times as long as fitting it."""
    return _run(write, 10 * cells > limits.SMALL_CELLS)


def download_with_original(file: File, reading: Reading, write: Callable[[Original], bytes]) -> bytes:
    """The file is read again, because a table keeps what its cells mean and not how they were written."""
    read = table(file, reading)
    job = partial(_with_original, write, _text(file, read.reading)[0], read)
    return download(job, len(read.row_numbers) * len(read.columns))


def _with_original(write: Callable[[Original], bytes], text: bytes, read: DataTable) -> bytes:
    return write(Original(text, read))


def _text(file: File, reading: Reading) -> tuple[bytes, Reading]:
    if not workbook.is_workbook(file.content):
        return file.content, reading
    sheet, text = _unpack(file, partial(workbook.sheet_as_text, file.content, reading.sheet))
    return text, reading._replace(sheet=sheet, encoding="utf-8", separator="\t")


def _run(job: Callable[[], T], large: bool) -> T:
    with _explaining_stops("Keep fewer rows or columns."):
        return workload.run(job, large)


def _unpack(file: File, job: Callable[[], T]) -> T:
    """Always apart, because even a tiny workbook can ask for gigabytes."""
    turn = workload.large_job() if len(file.content) > limits.SMALL_BYTES / 2 else workload.small_job
    with _explaining_stops(workbook.TRIM), turn:
        return workload.apart(job)


@contextmanager
def _explaining_stops(how_to_shrink: str) -> Iterator[None]:
    try:
        yield
    except workload.TooLargeError as stopped:
        raise Refusal(f"{stopped} {how_to_shrink}") from None
    except workload.StoppedError as stopped:
        raise Interruption(str(stopped)) from None
