"""Each lesson's script is run outside the project, and the numbers that it prints are held to the page's."""

import json
import math
import os
import re
import subprocess
import sys
from dataclasses import replace
from itertools import cycle, product
from pathlib import Path
from random import Random

import nbformat
import pytest

from lib.lesson_kit import course
from lib.lesson_kit.controls import Choice
from lib.lesson_kit.scene import controls_of, write_link
from lib.lesson_kit.text import LESSONS
from lib.lessons.boundary.views import POINTS
from lib.scripts.lessons import filled, script_for
from lib.scripts.script import Script
from tests.lessons.scenes import every_lesson
from tools.scenes import random_scene

# For each lesson: a label that its script prints, and the fact that must follow it wherever the page has that fact.
FACTS = {
    "linear_failure": {
        "Mistakes by the line": "line_mistakes",
        "Mistakes by the curve": "curve_mistakes",
        "The line crosses 0.5 at": "line_cut",
        "The curve crosses 0.5 at": "curve_cut",
        "Prediction for the outlier": "predicted",
        "Its squared error": "charge",
        "The other eight together": "others",
        "Its squared error after the refit": "after",
    },
    "sigmoid": {
        "Score": "score",
        "Odds": "odds",
        "Probability": "p",
        "The curve passes 0.5 at x": "midpoint",
        "Each step multiplies the odds by": "factor",
        "The first step changes the probability by": "gain",
        "Log loss": "log",
        "Squared error": "squared",
        "Your log loss": "loss",
        "Lowest log loss": "lowest",
        "Best weight": "best_w",
        "Best bias": "best_b",
    },
    "boundary": {
        "Correct": "correct",
        "Log loss": "loss",
        "Angle of w, in degrees": "direction",
        "Slope": "slope",
        "Intercept": "intercept",
        "Score": "score",
        "Probability": "p",
    },
    "threshold": {
        "False negatives (misses)": "misses",
        "False positives (false alarms)": "false_alarms",
        "Mistakes": "mistakes",
        "Accuracy": "accuracy",
        "Precision": "precision",
        "Recall": "recall",
        "AUC": "auc",
        "Cost at this threshold": "cost",
        "Cheapest threshold": "cheapest",
        "The cost rule says": "rule",
        "Mistakes among these six": "near_mistakes",
        "Cases with about this forecast": "total",
        "Really negative": "wrong_share",
        "Gentoos predicted positive": "called",
        "Gentoos given 0.97 or more": "sure",
    },
    "training": {"Log loss": "loss", "Length of w": "length", "Angle of w, in degrees": "angle"},
    "polynomial": {
        "Correct": "correct",
        "Terms": "terms",
        "Training loss": "training",
        "Held-out loss": "held",
        "Size of the largest weight": "largest",
    },
    "softmax": {
        "Adelie": "adelie",
        "Chinstrap": "chinstrap",
        "Gentoo": "gentoo",
        "The exponentials add up to": "total",
        "Gap": "gap",
        "Softmax": "softmax",
        "Sigmoid of the gap": "sigmoid",
        "Mistakes": "mistakes",
        "Highest probability": "top",
        "The three sigmoids add up to": "sum",
    },
    "calibration": {
        "Calibration error": "error",
        "Accuracy": "accuracy",
        "AUC": "auc",
        "Brier score": "brier",
        "Log loss": "loss",
        "Forecasts of about 90%": "said",
        "Of those, really class 1": "happened",
    },
    "reading": {
        "Odds ratio": "ratio",
        "Relative risk": "relative",
        "Coefficient": "coefficient",
        "e to the coefficient": "ratio",
        "Its 95% interval starts at": "low",
        "Its 95% interval ends at": "high",
        "Lowest coefficient": "lowest",
        "Highest coefficient": "highest",
        "The last study's standard error": "error",
        "Intercept": "intercept",
        "Deviance": "deviance",
        "AIC": "aic",
    },
    "trust": {
        "Worst round": "lowest",
        "Best round": "highest",
        "Accuracy": "accuracy",
        "Baseline": "baseline",
        "Ill and positive": "caught",
        "False alarms": "false_alarms",
        "Share of the positives who are ill": "precision",
        "The winner, on the cases that chose it": "chosen",
        "The winner, on fresh cases": "final",
        "Men missed": "men_missed",
        "Women missed": "women_missed",
    },
}


@pytest.fixture(scope="module", params=["pinned", pytest.param("colab", marks=pytest.mark.install)])
def python(request):
    return sys.executable if request.param == "pinned" else request.getfixturevalue("colab")


def run(sources, folder, python=sys.executable):
    command = [python, "-I", Path(__file__).with_name("run_scripts.py")]
    one_thread = os.environ | {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"}
    return json.loads(subprocess.check_output(command, input=json.dumps(sources).encode(), cwd=folder, env=one_thread))


def scenes_of(lesson):
    """Each part as it opens and at random, and then every option of every menu, in one of the parts that offer it."""
    random = Random(lesson.slug)
    scenes = [scene for part in lesson.parts for scene in (lesson.opening(part), random_scene(lesson, part, random))]
    scenes = [scene for scene in scenes if lesson.facts(scene)]
    for key, control in controls_of(lesson.default).items():
        offering = [name for name, part in lesson.parts.items() if key in part.controls]
        if isinstance(control, Choice) and offering:
            for option, part in zip(control.options, cycle(offering)):
                tries = (
                    lesson.narrowed(replace(random_scene(lesson, part, random), **{key: option})) for _ in range(99)
                )
                scenes.append(next(scene for scene in tries if key in lesson.controls(scene) and lesson.facts(scene)))
    if lesson.slug == "boundary":  # points in a row, and two classes on one spot
        drawings = ("0_0_0~1_0_1~2_0_0", "1_1_0~1_1_1", "1_1_0~2_2_0~2_2_1~3_4_1")
        scenes += [replace(lesson.opening("draw"), points=POINTS.read(text)) for text in drawings]
    if lesson.slug == "calibration":
        pairs = product(*(controls_of(lesson.default)[key].options for key in ("model", "repair")))
        scenes += [replace(lesson.opening("repair"), model=model, repair=repair) for model, repair in pairs]
    if lesson.slug == "softmax":  # with two classes, scikit-learn's C is not softmax's
        for scene in [random_scene(lesson, "draw", random) for _ in range(12)]:
            pair = replace(scene, points=tuple((x, y, place % 2 * 3) for place, (x, y, _) in enumerate(scene.points)))
            scenes.append(pair)
    # A chaotic run magnifies rounding, and its script says so. Its first steps must still agree.
    return [replace(scene, until=3) if "chaotic" in script_for(lesson, scene).code else scene for scene in scenes]


def agrees(text, value):
    """Whether this is the value, to the digits that were printed."""
    if text == "inf":
        return value == math.inf
    _, decimals, exponent, percent = re.fullmatch(r"(-?\d+)\.?(\d*)(?:e([-+]\d+))?(%?)", text).groups()
    rounding = 0.51 * 10.0 ** (int(exponent or 0) - len(decimals))
    return abs(float(text.rstrip("%")) - value * (100 if percent else 1)) <= rounding + 1e-5 * abs(value)


@every_lesson
def test_a_script_draws_a_picture_and_prints_the_pages_numbers(lesson, python, tmp_path):
    scenes, labels, compared = scenes_of(lesson), FACTS[lesson.slug], set()
    results = run([script_for(lesson, scene).source() for scene in scenes], tmp_path, python)
    for scene, result in zip(scenes, results, strict=True):
        link, facts = write_link(scene), lesson.facts(scene)
        assert "error" not in result, f"{link}\n{result['error']}"
        assert result["pictures"] and all(result["pictures"]), link
        printed = dict(re.findall(r"^ *(.+): (\S+)$", result["printed"], re.MULTILINE))  # after a repair, the last
        shared = {
            label: facts[name] for label, name in labels.items() if label in printed and facts.get(name) is not None
        }
        assert shared and "nan" not in printed.values(), link
        assert {
            label: (printed[label], value) for label, value in shared.items() if not agrees(printed[label], value)
        } == {}, link
        compared |= shared.keys()
    assert compared == labels.keys()


def test_each_notebook_file_runs_as_it_stands():
    sources = [(LESSONS / slug / "notebook.py").read_text(encoding="utf-8") for slug in course.COURSE]
    assert [result.get("error") for result in run(sources, LESSONS.parents[1])] == [None] * len(sources)


def test_every_download_is_small_and_passes_the_linter(tmp_path):
    for lesson in map(course.lesson, course.COURSE):
        for place, scene in enumerate(scenes_of(lesson)):
            source = script_for(lesson, scene).source()
            assert len(source) < 20_000 and "tags=" not in source
            (tmp_path / f"{lesson.slug}_{place}.py").write_text(source, encoding="utf-8")
    lint = [sys.executable, "-m", "ruff", "check", "--isolated", "--select=E,F,W", "--line-length=120", tmp_path]
    assert subprocess.run(lint, cwd=tmp_path).returncode == 0


def test_a_notebook_has_prose_and_does_what_its_script_does(tmp_path):
    lesson = course.lesson("threshold")
    script = script_for(lesson, replace(lesson.default, threshold=0.3))
    notebook = nbformat.reads(script.notebook(), as_version=4)
    nbformat.validate(notebook)
    assert notebook.cells[0].cell_type == "markdown" and notebook.cells[0].source.startswith("# The model forecasts")
    assert script.packages == ["matplotlib", "numpy", "pandas", "scikit-learn"]

    code = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "code")
    from_cells, from_script = run([code, script.source()], tmp_path)
    assert from_cells == from_script and "Mistakes: 3\nAccuracy: 98.6%" in from_script["printed"]


def test_a_setting_that_the_notebook_lacks_is_named():
    with pytest.raises(KeyError, match=r"sigmoid/notebook\.py has no setting called WIEGHT"):
        filled("sigmoid", {"path"}, WIEGHT=2)


@pytest.mark.parametrize("label", ['"""', "ends with \\", "two\n\nlines", "it's", "größe", 'a "quoted" word'])
def test_data_stays_text_inside_a_script(label):
    code = "import csv, io\nDATA = ...\nrows = list(csv.reader(io.StringIO(DATA)))\n"
    found = {}
    exec(Script(code, {label: [label]}).source(), found)
    assert found["rows"] == [[label], [label]]
