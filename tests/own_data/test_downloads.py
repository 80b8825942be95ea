import csv
import io
import subprocess
import sys

import nbformat
import numpy as np
import pandas as pd
import pytest

from lib.own_data.outcome import Outcome
from lib.own_data.results import ROWS_PER_PIECE, coefficient_table, coefficients_csv, predictions_csv
from lib.own_data.scene import YourData
from lib.own_data.script import your_data_script
from tests.own_data.tables import D8, SEVERAL, simulated, study_of, view_of

NAME = '=HYPERLINK("x") """ \\ $fold {0}'
AWKWARD = (
    simulated()
    .replace(
        {"group": {"p": "None", "q": "@a,'b'\n\nDATA = ...", "r": "007 größe"}, "y": {0: "-2+3 no", 1: "=1+1 yes"}}
    )
    .rename(columns={"a": NAME, "b": "fold"})
)
YES = Outcome("y", "rest", "=1+1 yes")
CASES = {
    "default": (simulated(), {}, {}),
    "tie": (D8, {}, {"threshold": 0.75}),
    "changed": (simulated(), {"degree": 3, "penalty": 0.1}, {"rows": "held", "threshold": 0.3, "miss": 5}),
    "separated": ({"x": [1, 2, 3, 4], "y": [0, 0, 1, 1]}, {}, {}),
    "separated in a fold": ({"x": range(12), "y": [0] * 5 + [1, 0] + [1] * 5}, {}, {"rows": "held"}),
    "category": (simulated()[["group", "y"]], {"degree": 2}, {}),
    "softmax": (simulated(classes=3), {"outcome": SEVERAL}, {"rows": "held"}),
    "large": (simulated(rows=26_000), {}, {}),
    "awkward": (AWKWARD, {"outcome": YES}, {"rows": "held"}),
}


@pytest.mark.parametrize("case", CASES)
def test_the_script_prints_what_the_page_shows(case, capsys):
    columns, options, settings = CASES[case]
    study, scene, names = study_of(columns, **options), YourData(**settings), {}
    exec(your_data_script(study, scene).source(), names)
    printed = capsys.readouterr().out
    np.testing.assert_allclose(names["probability"], study.predictions(scene.cross_validated).probability, atol=1e-6)
    fit = view_of(study, **settings)
    assert f"Accuracy: {fit.readouts['Accuracy']}" in printed
    if study.has_two_classes:
        assert "[[{cleared}, {false_alarms}], [{misses}, {caught}]]".format(**fit.facts) in printed
        assert f"AUC: {view_of(study, part='curves', **settings).facts['auc']:.3f}" in printed
        assert f"Cost: {view_of(study, part='costs', **settings).facts['cost']:.0f}\n" in printed
        assert f"Brier score: {view_of(study, part='calibration', **settings).readouts['Brier score']}" in printed
    else:
        assert str(fit.facts["matrix"]) in printed
    if case != "changed":
        np.testing.assert_allclose(names["coefficients"].ravel(), coefficient_table(study)["Coefficient"], rtol=1e-5)


def test_the_notebook_stands_alone_and_prints_the_same(tmp_path, capsys):
    script = your_data_script(study_of(AWKWARD, outcome=YES), YourData())
    notebook = nbformat.reads(script.notebook(), 4)
    nbformat.validate(notebook)
    (tmp_path / "cells.py").write_text("\n".join(cell.source for cell in notebook.cells), encoding="utf-8")
    command = [sys.executable, "-X", "utf8", "cells.py"]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8", check=True)
    exec(script.source(), {})
    assert run.stdout == capsys.readouterr().out


def test_no_downloaded_cell_is_a_formula():
    study = study_of(AWKWARD, outcome=YES)
    for file in (coefficients_csv(study), predictions_csv(study, study.predictions(False), 0.5)):
        rows = csv.reader(io.StringIO(file.decode("utf-8-sig")), quoting=csv.QUOTE_NONNUMERIC)
        texts = [cell for row in rows for cell in row if isinstance(cell, str)]
        assert any(text.startswith("'=") for text in texts)
        assert not any(text.startswith(("=", "+", "-", "@")) for text in texts)


def test_every_row_has_a_prediction_or_a_reason():
    study = study_of({"x": ["?", *D8["x"]], "y": [1, *D8["y"]]})
    table = pd.read_csv(io.BytesIO(predictions_csv(study, study.predictions(False), 0.5)))
    assert table["Row"].tolist() == list(range(2, 11))
    assert table["Left out because"][0] == "“x” is marked as missing"
    assert table["Probability of Class 1 (fitted)"][1:].tolist() == [0.25] * 4 + [0.75] * 4
    assert table["Called at threshold 0.5"][1:].tolist() == ["Class 0"] * 4 + ["Class 1"] * 4


def test_a_file_written_in_pieces_has_one_header_and_every_row():
    study = study_of(simulated(rows=2 * ROWS_PER_PIECE + 1))
    file = predictions_csv(study, study.predictions(False), 0.5)
    assert file.startswith(b'\xef\xbb\xbf"Row"') and file.count(b"\xef\xbb\xbf") == 1
    assert pd.read_csv(io.BytesIO(file))["Row"].tolist() == list(range(2, 2 * ROWS_PER_PIECE + 3))
