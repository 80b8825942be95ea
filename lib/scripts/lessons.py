"""A scene's script: the sections of its lesson's notebook.py that apply, with the scene's settings filled in."""

import ast
import csv
import re
from collections.abc import Set
from functools import cache
from importlib import import_module
from pprint import pformat

from lib.datasets import bundled
from lib.lesson_kit.lesson import Lesson
from lib.lesson_kit.scene import S
from lib.lesson_kit.text import LESSONS
from lib.scripts.script import DATA_PLACE, Script

SECTION = re.compile(r"^# %% \[markdown\](?: tags=(.*))?\n", re.MULTILINE)  # a prose cell, and the code after it
SETTING = re.compile(r"^([A-Z][A-Z_\d]*) = .*?(  # .*)?$", re.MULTILINE)
IMPORT = re.compile(r"^((?:from \S+ )?import )(.*)\n", re.MULTILINE)
READS_PENGUINS = 'DATA = Path("data/penguins.csv").read_text(encoding="utf-8")'


def script_for(lesson: Lesson[S], scene: S) -> Script:
    script: Script = import_module(f"lib.lessons.{lesson.slug}.script").script(lesson.narrowed(scene))
    return script


def filled(slug: str, tags: Set[str], **settings: object) -> Script:
    """Keeps each section that has no tags, or one of these. A setting replaces the value of the name in capitals."""
    whole = (LESSONS / slug / "notebook.py").read_text(encoding="utf-8")
    if unknown := settings.keys() - {name for name, _ in SETTING.findall(whole)}:
        raise KeyError(f"{slug}/notebook.py has no setting called {', '.join(sorted(unknown))}")

    def fill(line: re.Match[str]) -> str:
        return f"{line[1]} = {_literal(settings[line[1]])}{line[2] or ''}" if line[1] in settings else line[0]

    _, *pieces = SECTION.split(whole)
    code = "".join(
        f"# %% [markdown]\n{section}"
        for its_tags, section in zip(pieces[::2], pieces[1::2], strict=True)
        if not its_tags or tags & set(ast.literal_eval(its_tags))
    )
    code = _without_unused_imports(SETTING.sub(fill, code).replace(READS_PENGUINS, DATA_PLACE))
    return Script(code.rstrip() + "\n", _penguins())


def _literal(value: object) -> str:
    text = pformat(value, width=110, compact=True, sort_dicts=False).replace("'", '"')
    if "\n" in text:
        return f"{text[0]}\n    " + text[1:-1].replace("\n ", "\n    ") + f",\n{text[-1]}"
    return "np.inf" if text == "inf" else text


def _without_unused_imports(code: str) -> str:
    used = {node.id for node in ast.walk(ast.parse(code)) if isinstance(node, ast.Name)}

    def prune(line: re.Match[str]) -> str:
        needed = [name for name in line[2].split(", ") if name.split()[-1] in used]
        return f"{line[1]}{', '.join(needed)}\n" if needed else ""

    return IMPORT.sub(prune, code).replace("# %%\n\nimport", "# %%\nimport")


@cache
def _penguins() -> dict[str, list[str]]:
    rows = list(csv.DictReader((bundled.DATA / "penguins.csv").read_text(encoding="utf-8").splitlines()))
    return {column: [row[column] for row in rows] for column in ("species", *bundled.PENGUIN_MEASUREMENTS)}
