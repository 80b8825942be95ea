import csv
import io
import re

import numpy as np
import pandas as pd
import pytest

from lib.datasets.bundled import DATA
from lib.your_data.fitting.outcome import OutcomeRule
from lib.your_data.fitting.problem import Request
from lib.your_data.scene import YourData
from lib.your_data.showing import script
from lib.your_data.showing.downloads import coefficients_csv, predictions_csv
from tests.lessons.test_scripts import run
from tests.your_data.tables import D8, SEVERAL, Y_IS_ONE, downloaded, estimates, simulated, study_of, view_of

NAME = '=HYPERLINK("x") """ \\ $fold {0}'
AWKWARD = (
    simulated()
    .replace(
        {"group": {"p": "None", "q": "@a,'b'\n\nDATA = ...", "r": "007 größe"}, "y": {0: "-2+3 no", 1: "=1+1 yes"}}
    )
    .rename(columns={"a": NAME, "b": "fold"})
)
YES = OutcomeRule("y", "rest", "=1+1 yes")
CASES = {
    "default": (simulated(), {}, {}),
    "tie": (D8, {}, {"threshold": 0.75}),
    "changed": (simulated(), {"degree": 3, "penalty": 0.1}, {"rows": "held", "threshold": 0.3, "miss": 5}),
    "separated": ({"x": [1, 2, 3, 4], "y": [0, 0, 1, 1]}, {}, {}),
    "separated in a fold": ({"x": range(12), "y": [0] * 5 + [1, 0] + [1] * 5}, {}, {"rows": "held"}),
    "category": (simulated()[["group", "y"]], {"degree": 2}, {}),
    "softmax": (simulated(classes=3), {"outcome": SEVERAL}, {"rows": "held"}),
    "large": (simulated(rows=26_000), {}, {}),
    "high powers": (
        pd.read_csv(DATA / "penguins.csv")[["bill_depth_mm", "body_mass_g", "sex"]],
        {"outcome": OutcomeRule("sex", "rest", "male"), "degree": 6},
        {"rows": "held"},
    ),
    "awkward": (AWKWARD, {"outcome": YES}, {"rows": "held"}),
}


@pytest.mark.parametrize("case", CASES)
def test_the_script_prints_what_the_page_shows(case, capsys):
    columns, options, settings = CASES[case]
    study, scene, names = study_of(columns, cross_validated="rows" in settings, **options), YourData(**settings), {}
    exec(script.source(study, scene), names)
    printed = capsys.readouterr().out
    np.testing.assert_allclose(names["probability"], study.probability, atol=1e-5 if case == "high powers" else 1e-6)
    fit = view_of(study, **settings)
    assert f"Accuracy: {fit.readouts['Accuracy']}" in printed
    if study.has_two_classes:
        assert "[[{cleared}, {false_alarms}], [{misses}, {caught}]]".format(**fit.facts) in printed
        assert f"AUC: {view_of(study, part='curves', **settings).facts['auc']:.3f}" in printed
        assert f"Cost: {view_of(study, part='costs', **settings).facts['cost']:.0f}\n" in printed
        assert f"Brier score: {view_of(study, part='calibration', **settings).readouts['Brier score']}" in printed
    else:
        assert str(fit.facts["matrix"]) in printed
    if case not in ("changed", "high powers"):
        np.testing.assert_allclose(names["coefficients"].ravel(), estimates(study), rtol=1e-5)


@pytest.mark.install
def test_the_scripts_print_the_same_on_colabs_packages_and_never_warn(colab, tmp_path):
    sources = [
        script.source(study_of(columns, cross_validated="rows" in settings, **options), YourData(**settings)).decode()
        for columns, options, settings in CASES.values()
    ]
    for case, *results in zip(CASES, run(sources, tmp_path), run(sources, tmp_path, colab), strict=True):
        assert [result.get("error") for result in results] == [None, None], case
        ours, theirs = (re.findall(r"-?\d+\.?\d*(?:e[-+]\d+)?", result["printed"]) for result in results)
        assert list(map(float, theirs)) == pytest.approx(list(map(float, ours)), rel=1e-5, abs=1e-9), case


def predictions(columns, outcome=Y_IS_ONE):
    table = pd.DataFrame(columns)
    request = Request(outcome, tuple(name for name in table if name not in (outcome.column, "note")))
    return downloaded(predictions_csv, table.to_csv(index=False), request)


def test_no_downloaded_cell_is_a_formula():
    table, outcome = AWKWARD.rename(columns={"y": "=y"}), YES._replace(column="=y")
    for file in (coefficients_csv(study_of(table, outcome=outcome)), predictions(table.assign(note="-A1+2"), outcome)):
        rows = csv.reader(io.StringIO(file.decode("utf-8-sig")), quoting=csv.QUOTE_NONNUMERIC)
        texts = [cell for row in rows for cell in row if isinstance(cell, str)]
        assert any(text.startswith("'=") for text in texts)
        assert not any(re.match(r"[=+@]|-(?![\d.e-]+$)", text) for text in texts)


def test_every_row_has_its_own_cells_and_a_prediction_or_a_reason():
    notes = ["two\nlines", "007", "-1.50", *"abcdef"]
    table = pd.read_csv(io.BytesIO(predictions({"x": ["?", *D8["x"]], "note": notes, "y": [1, *D8["y"]]})))
    assert table["Row"].tolist() == list(range(2, 11))
    assert table["note"].tolist() == notes and table["x"][0] == "?"
    assert table["Left out because"][0] == "“x” is marked as missing"
    assert table["Probability that y is 1 (fitted)"][1:].tolist() == [0.25] * 4 + [0.75] * 4
    assert table["Predicted at threshold 0.5"][1:].tolist() == ["y is 0"] * 4 + ["y is 1"] * 4


def test_long_names_are_distinct_on_screen_and_whole_in_downloads():
    one, other = (f"How satisfied are you with the quality of the {what}, from 1 to 10?" for what in ("bus", "train"))
    no, yes = (f"After thinking it over for a long while, I {what} come again next year" for what in ("won't", "will"))
    data = simulated().rename(columns={"a": one, "b": other}).replace({"y": {0: no, 1: yes}})
    study = study_of(data, [one, other], OutcomeRule("y", "rest", yes))
    panel = view_of(study).panels[0]
    assert "bus" in panel.x.label and "train" in panel.y.label
    assert "won't" in study.cases.class_names[0] and "will" in study.cases.class_names[1]
    for file in (
        coefficients_csv(study),
        script.source(study, YourData()),
        predictions(data, study.problem.request.outcome),
    ):
        assert all(name in file.decode() for name in (one, other, no, yes))


def test_a_large_file_is_written_apart_and_has_every_row():
    file = predictions(simulated(rows=26_000))
    assert file.startswith(b'\xef\xbb\xbf"Row"') and file.count(b"\xef\xbb\xbf") == 1
    assert pd.read_csv(io.BytesIO(file))["Row"].tolist() == list(range(2, 26_002))
