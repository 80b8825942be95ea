"""Each lesson's script is run, and what it prints is looked for on the page."""

import ast
import io
import re
import subprocess
import sys
from contextlib import redirect_stdout
from dataclasses import replace
from random import Random

import nbformat
import pytest

from lib.lesson_kit import course
from lib.scripts.lessons import script_for
from lib.scripts.script import Script
from tests.lessons.scenes import every_part
from tools.scenes import random_scene

NUMBER = re.compile(r"(?<![\w.])-?\d[\d,]*(?:\.(\d+))?(?:e([-+]\d+))?")


def numbers(text):
    """Each number in the text, and how far rounding may have moved it."""
    text = text.replace(" × 10⁻", "e-").replace(" × 10", "e+").translate(str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹", "0123456789"))
    text = text.replace("−", "-").replace("over 0.999", "1.000").replace("under 0.001", "0.000")
    return [
        (float(match[0].replace(",", "")), 0.51 * 10.0 ** (int(match[2] or 0) - len(match[1] or "")))
        for match in NUMBER.finditer(text)
    ]


def printed(source):
    with redirect_stdout(io.StringIO()) as output:
        exec(source, {})
    return output.getvalue()


def assert_page_shows(view, output):
    cells = [cell for row in view.table.rows for cell in row] if view.table else []
    results = [line.rpartition(": ") for line in output.splitlines() if "There is no slope" not in line]
    assert results or view.facts["slope"] is None
    for label, _, value in results:
        readouts = [text for name, text in view.readouts.items() if name.startswith(label)]
        shown = numbers(readouts[0])[:1] if readouts else numbers(" ; ".join([*view.readouts.values(), *cells]))
        ((result, rounding),) = numbers(value)
        if value.isdigit() and not label.startswith("Odds"):  # a count
            assert result in [number for number, _ in shown], (label, value, shown)
        else:  # the page drops trailing zeros, so "8" is held to three digits
            slack = [min(error, 0.0051 * max(1, abs(number))) + min(rounding, 0.051) for number, error in shown]
            assert any(abs(result - number) <= room for (number, _), room in zip(shown, slack, strict=True)), (
                label,
                value,
            )


@every_part
def test_a_script_prints_what_the_page_shows(lesson, part):
    start, random = replace(lesson.default, part=part), Random(part)
    presets = [preset(start) for preset in lesson.parts[part].presets.values()]
    for scene in [start, *presets, *(random_scene(lesson, part, random) for _ in range(3))]:
        if lesson.facts(scene):
            source = script_for(lesson, scene).source()
            assert_page_shows(lesson.view(scene), printed(source))
            imported = re.findall(r"^(?:from|import) (\w+)", source, re.MULTILINE)
            assert set(imported) <= {"io", "numpy", "pandas", "sklearn"}


def test_a_script_and_its_notebook_stand_alone(tmp_path):
    lesson = course.lesson("threshold")
    script = script_for(lesson, replace(lesson.default, threshold=0.3))
    (tmp_path / "alone.py").write_text(script.source(), encoding="utf-8")
    run = subprocess.run([sys.executable, "-I", "alone.py"], cwd=tmp_path, capture_output=True, text=True, check=True)
    assert run.stdout.splitlines() == ["Mistakes: 3", "Accuracy: 98.6%"]

    notebook = nbformat.reads(script.notebook(), as_version=4)
    nbformat.validate(notebook)
    assert all(ast.parse(cell.source).body for cell in notebook.cells)
    assert printed("\n".join(cell.source for cell in notebook.cells)) == run.stdout


@pytest.mark.parametrize("label", ['"""', "ends with \\", "two\n\nlines", "it's", "größe", 'a "quoted" word'])
def test_data_stays_text_inside_a_script(label):
    code = "import csv, io\nDATA = ...\nrows = list(csv.reader(io.StringIO(DATA)))\n"
    found = {}
    exec(Script(code, {label: [label]}).source(), found)
    assert found["rows"] == [[label], [label]]
