"""A standalone script, as a .py file and as a notebook."""

import csv
import json
import re
from collections.abc import Iterable, Mapping
from itertools import islice
from pathlib import Path
from string import Template
from types import SimpleNamespace
from typing import Any, NamedTuple

TEMPLATES = Path(__file__).with_name("templates")
DATA_PLACE = "DATA = ..."
PREVIEW_ROWS = 3


class Script(NamedTuple):
    code: str  # its line `DATA = ...` is replaced by the table, as CSV text
    table: Mapping[str, Iterable[Any]] | None = None  # by column

    def source(self, rows: int | None = None) -> str:
        """The whole script, or for display the same with only the table's first rows."""
        return re.sub(f"^{re.escape(DATA_PLACE)}$", lambda _: self._data(rows), self.code, count=1, flags=re.MULTILINE)

    def then(self, name: str, **values: Any) -> "Script":
        """This script, continued by another template."""
        return self._replace(code=f"{self.code}\n{from_template(name, **values).code}")

    def preview(self) -> str:
        return self.source(PREVIEW_ROWS)

    def notebook(self) -> str:
        """One cell for each paragraph of the script."""
        paragraphs = [self._data(None) if text == DATA_PLACE else text for text in self.code.strip().split("\n\n")]
        cells: list[dict[str, object]] = [
            {
                "cell_type": "code",
                "id": f"cell-{place}",
                "metadata": {},
                "execution_count": None,
                "outputs": [],
                "source": text,
            }
            for place, text in enumerate(paragraphs)
        ]
        kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
        return json.dumps(
            {"nbformat": 4, "nbformat_minor": 5, "metadata": {"kernelspec": kernel}, "cells": cells}, indent=1
        )

    def _data(self, rows: int | None) -> str:
        # A writer hands back what its file's `write` does, so a large table is never held in several copies.
        table, write = self.table or {}, csv.writer(SimpleNamespace(write=_escaped)).writerow
        lines = map(write, islice(zip(*table.values(), strict=True), rows))
        more = [] if rows is None else ["... the download has every row"]
        return "\n".join(['DATA = """\\', write(table), *lines, *more, '"""'])


def _escaped(line: str) -> str:
    """As Python would write it, so that a learner's labels can never end the string."""
    return repr(line.removesuffix("\r\n"))[1:-1].replace('"', '\\"')


def from_template(name: str, table: Mapping[str, Iterable[Any]] | None = None, **values: object) -> Script:
    """Fill templates/<name>.txt. Each $value is written as a Python literal, so text stays text."""
    template = Template((TEMPLATES / f"{name}.txt").read_text(encoding="utf-8"))
    return Script(template.substitute({key: repr(value) for key, value in values.items()}), table)
