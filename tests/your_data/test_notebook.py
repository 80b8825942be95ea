"""The notebook reads the learner's file as the page did, does the job on it, and can be used again."""

import io
import re

import nbformat
import numpy as np
import pandas as pd
import pytest

from lib.your_data.fitting.outcome import OutcomeRule
from lib.your_data.fitting.problem import Problem, Request
from lib.your_data.reading.questions import Reading
from lib.your_data.showing.notebook import notebook
from lib.your_data.showing.notebook_reading import date_columns
from tests.lessons.test_scripts import run
from tests.your_data.tables import SEVERAL, customers, downloaded, read, simulated
from tests.your_data.test_downloads import AWKWARD, NAME, YES
from tests.your_data.test_right_or_ask import ASKED, RIGHT
from tests.your_data.test_text_files import SPELLINGS

LEFT = Request(OutcomeRule("left", "rest", "Yes"), ("months", "bill", "survey", "plan"))
JOBS = {
    "at random": (customers(rows=1500), LEFT, ""),
    "by date": (customers(rows=1500), LEFT._replace(degree=2, penalty=10.0), "joined"),
    "split": (simulated(), Request(OutcomeRule("a", "split", "at most", split=50_000), ("group",)), ""),
    "several": (simulated(classes=3), Request(SEVERAL, ("a", "b", "group")), ""),
    "awkward": (AWKWARD, Request(YES, (NAME, "fold", "group")), ""),
}


def code_cells(content, request, folder, date="", reading=None, name="mine.csv"):
    (folder / name).write_bytes(content)
    book = nbformat.reads(downloaded(notebook, content, request, name, date, reading=reading).decode(), 4)
    nbformat.validate(book)
    return [cell.source for cell in book.cells if cell.cell_type == "code"]


def assert_read_alike(content, folder, answers=None, name="mine.csv"):
    table, names = read(content, answers), {}
    outcome = table.columns["y" if "y" in table.columns else "passed"]
    features = tuple(one.name for one in table.columns.values() if one.is_number and one is not outcome)
    request = Request(OutcomeRule(outcome.name, "rest", outcome.text(outcome.distinct[-1])), features, fills_gaps=True)
    exec("\n".join(code_cells(content, request, folder, "", Reading().answered(answers or {}), name)[:2]), names)
    problem = Problem(table, request)
    assert names["y"].tolist() == problem.labels.tolist()
    np.testing.assert_array_equal(names["X"].T, [table.columns[one].values()[problem.used] for one in features])


@pytest.fixture(autouse=True)
def _in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.filterwarnings("error")
def test_every_spelling_and_every_answer_is_read_as_the_page_read_it(tmp_path, subtests):
    for name, text in (SPELLINGS | RIGHT).items():
        with subtests.test(name):
            assert_read_alike(text.encode(), tmp_path)
    for name, (text, _, answer) in ASKED.items():
        with subtests.test(name):
            assert_read_alike(text.encode(), tmp_path, {read(text).question("y", ("x",)).topic: answer})
    for encoding in ("utf-8-sig", "utf-16", "cp1252"):
        assert_read_alike(SPELLINGS["title"].encode(encoding), tmp_path)


@pytest.mark.parametrize("header", [["x", "z", "y"], ["x", "x", "y"]])
def test_a_sheet_that_starts_anywhere_is_read_alike(tmp_path, header):
    table = pd.DataFrame([[1.234, "7,5", "no"], [2, None, "yes"], [-3, 9, "no"], [0.5, 1, "yes"]], columns=header)
    table.to_excel(file := io.BytesIO(), sheet_name="Marks", index=False, startrow=2, startcol=1)
    assert_read_alike(file.getvalue(), tmp_path, name="mine.xlsx")


@pytest.mark.parametrize("date", ["", "joined"])
def test_it_holds_rows_out_beats_the_baseline_and_scores_a_new_file(tmp_path, date):
    table, names = customers(), {}
    new = customers(seed=1, rows=40).drop(columns="left").iloc[:, ::-1].assign(plan="a plan never seen")
    new.to_csv("new.csv", index=False)
    code = "\n".join(code_cells(table.to_csv(index=False).encode(), LEFT, tmp_path, date))
    exec(code.replace("NEW_FILE = None", "NEW_FILE = 'new.csv'"), names)
    train, test, report = names["X_train"].index, names["X_test"].index, names["report"]
    assert sorted([*train, *test]) == list(range(5000)) and len(test) == pytest.approx(1000, abs=15)
    joined = pd.to_datetime(table["joined"], format="%d/%m/%Y")
    assert (joined[train].max() < joined[test].min()) == bool(date)
    assert report["Model"]["Recall (sensitivity)"] > 0.5 and report["Model"]["Cost"] < report.iloc[-1, 1]
    scored = pd.read_csv("scored.csv")
    assert scored.iloc[:, -1].str.endswith("plan").all()
    assert scored["months"].equals(new["months"]) and scored["Probability that left is Yes"].between(0, 1).all()


@pytest.mark.parametrize("form", ["01/%m/%Y", "%m/01/%Y", "%m/%d/%y", "%d.%m.%Y", "%Y-%m-%d"])
def test_the_latest_rows_are_found_however_dates_are_written(tmp_path, form):
    table, names = customers(rows=400), {}
    joined = pd.to_datetime(table["joined"], format="%d/%m/%Y")
    content = table.assign(joined=joined.dt.strftime(form)).to_csv(index=False).encode()
    exec("\n".join(code_cells(content, LEFT, tmp_path, "joined")[:3]), names)
    assert joined[names["X_train"].index].max() < joined[names["X_test"].index].min()


def test_only_dates_and_years_are_offered_for_the_test_set():
    text = "iso,slashes,year,named,count,word\n" + "2026-03-01 09:00,3/14/26,2019,14 March 2026,20,May\n" * 3
    assert date_columns(read(text)) == ["iso", "slashes", "year", "named"]


def sources(folder):
    return [
        "\n".join(code_cells(table.to_csv(index=False).encode(), request, folder, date, name=f"{name}.csv")).replace(
            "NEW_FILE = None", "NEW_FILE = FILE"
        )
        for name, (table, request, date) in JOBS.items()
    ]


def test_every_kind_of_notebook_runs_without_a_warning(tmp_path):
    results = run(sources(tmp_path), tmp_path)
    assert [result.get("error") for result in results] == [None] * len(JOBS)
    assert all("Saved" in result["printed"] for result in results)


@pytest.mark.install
def test_the_notebooks_print_the_same_on_colabs_packages(colab, tmp_path):
    made = sources(tmp_path)
    for job, *results in zip(JOBS, run(made, tmp_path), run(made, tmp_path, colab), strict=True):
        assert [result.get("error") for result in results] == [None, None], job
        ours, theirs = ([*map(float, re.findall(r"\d+\.?\d*", result["printed"]))] for result in results)
        assert theirs == pytest.approx(ours, abs=0.002), job
