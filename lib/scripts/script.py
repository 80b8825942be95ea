"""A standalone script, as a .py file and as a notebook."""

import csv
import json
import re
import sys
from collections.abc import Iterable, Mapping
from itertools import islice
from types import SimpleNamespace
from typing import Any, NamedTuple

DATA_PLACE = "DATA = ..."
PROSE = "[markdown]\n"
PREVIEW_ROWS = 3


class Script(NamedTuple):
    code: str  # its line `DATA = ...` is replaced by the table, as CSV text
    table: Mapping[str, Iterable[Any]] | None = None  # by column

    def source(self, rows: int | None = None) -> str:
        """The whole script, or for display the same with only the table's first rows."""
        return re.sub(f"^{re.escape(DATA_PLACE)}$", lambda _: self._data(rows), self.code, count=1, flags=re.MULTILINE)

    def preview(self) -> str:
        return self.source(PREVIEW_ROWS)

    @property
    def packages(self) -> list[str]:
        """What to install with pip."""
        modules = set(re.findall(r"^(?:from|import) (\w+)", self.code, re.MULTILINE)) - sys.stdlib_module_names
        return sorted("scikit-learn" if module == "sklearn" else module for module in modules)

    def notebook(self) -> str:
        """A cell starts at each `# %%` line. A script that has none gets a cell for each paragraph."""
        texts = re.split(r"^# %%" if self.code.startswith("# %%") else r"\n\n", self.code, flags=re.MULTILINE)
        cells = [{"id": f"cell-{place}", **self._cell(text.strip())} for place, text in enumerate(texts) if text]
        kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
        return json.dumps(
            {"nbformat": 4, "nbformat_minor": 5, "metadata": {"kernelspec": kernel}, "cells": cells}, indent=1
        )

    def _cell(self, text: str) -> dict[str, object]:
        if text.startswith(PROSE):
            prose = re.sub("^# ?", "", text.removeprefix(PROSE), flags=re.MULTILINE)
            return {"cell_type": "markdown", "metadata": {}, "source": prose}
        cell: dict[str, object] = {"cell_type": "code", "metadata": {}, "execution_count": None, "outputs": []}
        if text == DATA_PLACE:  # long, so it starts folded, in Jupyter's way and in Colab's
            folded = {"jupyter": {"source_hidden": True}, "cellView": "form"}
            return cell | {"metadata": folded, "source": f"# @title The data\n{self._data(None)}"}
        return cell | {"source": text}

    def _data(self, rows: int | None) -> str:
        # A writer hands back what its file's `write` does, so a large table is never held in several copies.
        table, write = self.table or {}, csv.writer(SimpleNamespace(write=_escaped)).writerow
        lines = map(write, islice(zip(*table.values(), strict=True), rows))
        more = [] if rows is None else ["... the download has every row"]
        return "\n".join(['DATA = """\\', write(table), *lines, *more, '"""'])


def _escaped(line: str) -> str:
    """As Python would write it, so that a learner's labels can never end the string."""
    return repr(line.removesuffix("\r\n"))[1:-1].replace('"', '\\"')
