"""One file and what has been worked out from it. Each stage is redone only when its own choices change."""

import threading
from collections.abc import Callable
from dataclasses import dataclass

from lib.datasets.upload import (
    DecimalMark,
    Grid,
    Kind,
    Table,
    list_sheets,
    read_file,
    read_pasted,
    read_table,
    unpacked_size,
)
from lib.own_data import defaults, limits
from lib.own_data.picture import Picture, picture_of
from lib.own_data.problem import Problem, Request
from lib.own_data.study import Study

Hold = Callable[[int], None]  # claims this many bytes in all, or refuses


@dataclass(frozen=True)
class Corrections:
    header_row: int | None = None  # None finds it, and 0 says that there is none
    decimal_mark: DecimalMark | None = None
    numbers: tuple[str, ...] = ()
    categories: tuple[str, ...] = ()
    verbatim: tuple[str, ...] = ()


class Document:
    def __init__(self, name: str, content: bytes | str) -> None:
        self.name, self._content = name, content
        self.sheets = [] if isinstance(content, str) else list_sheets(content, name)
        self.grid: Grid | None = None
        self.picture: Picture | None = None
        self.likely_outcome = ""
        self.revision = 0  # counts the pictures made
        self._table: tuple[Corrections, Table] | None = None
        self._study: Study | None = None
        # A click starts a new run while the last may still be working: they take turns and share the result.
        self._turn = threading.Lock()

    def read(self, sheet: str | None, corrections: Corrections, hold: Hold) -> Table:
        with self._turn:
            if self.grid is None or self.grid.sheet != sheet:
                self.grid = self._table = self._study = self.picture = None
                content = self._content
                if self.sheets and isinstance(content, bytes):
                    scratch = round(limits.BYTES_PER_UNPACKED_BYTE * unpacked_size(content))
                    hold(len(content) + max(0, scratch - limits.JOB_BYTES))
                grid = read_pasted(content) if isinstance(content, str) else read_file(content, self.name, sheet)
                hold(len(content) * (len(self.sheets) > 1) + grid.nbytes)
                self.grid, self._content = grid, content if len(self.sheets) > 1 else b""
            if self._table is None or self._table[0] != corrections:
                self._table = self._study = self.picture = None
                table = _interpret(self.grid, corrections)
                hold(self._size(table))
                self.likely_outcome = defaults.likely_outcome(table)
                self._table = corrections, table
            return self._table[1]

    def fit(self, table: Table, request: Request, hold: Hold) -> Study:
        with self._turn:
            if self._study is None or self._study.problem.request != request:
                self._study = self.picture = None
                problem = Problem(table, request)
                hold(self._size(table) + Study.size(problem))
                self._study = Study(problem)
            return self._study

    def draw(self, study: Study, shown: tuple[int, ...]) -> Picture:
        with self._turn:
            if self.picture is None or (self.picture.study, self.picture.shown) != (study, shown):
                self.picture = picture_of(study, shown)
                self.revision += 1
            return self.picture

    def _size(self, table: Table) -> int:
        return len(self._content) + (self.grid.nbytes if self.grid else 0) + table.nbytes + limits.PICTURE_BYTES


def _interpret(grid: Grid, corrections: Corrections) -> Table:
    kinds: dict[str, Kind] = dict.fromkeys(corrections.numbers, "number")
    kinds.update(dict.fromkeys(corrections.categories + corrections.verbatim, "category"))
    return read_table(
        grid,
        header_row="auto" if corrections.header_row is None else corrections.header_row or None,
        decimal_mark=corrections.decimal_mark,
        kinds=kinds,
        verbatim=corrections.verbatim,
    )
