"""Long jobs on tables let the sliders' frames go first."""

import io
from unittest.mock import MagicMock

import pytest

from lib import workload
from lib.datasets.upload import read_file
from lib.own_data.results import predictions_csv
from tests.own_data.tables import simulated, study_of

TABLE = simulated(rows=12_000)


@pytest.fixture
def turns(monkeypatch):
    """Counts the times that a job joins the queue of frames."""
    monkeypatch.setattr(workload, "frames", MagicMock())
    return workload.frames.__enter__


@pytest.mark.parametrize(("name", "write", "least"), [("a.csv", TABLE.to_csv, 2), ("a.xlsx", TABLE.to_excel, 5)])
def test_reading_gives_way_as_it_goes(turns, name, write, least):
    write(file := io.BytesIO(), index=False)
    assert len(read_file(file.getvalue(), name).row_numbers) == len(TABLE) + 1
    assert turns.call_count >= least


def test_writing_gives_way_as_it_goes(turns):
    study = study_of(TABLE)
    turns.reset_mock()
    predictions_csv(study, study.predictions(False), 0.5)
    assert turns.call_count >= 3
