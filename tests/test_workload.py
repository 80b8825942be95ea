"""Large jobs take turns, and let the sliders' frames go first."""

import io
import threading
from concurrent.futures import ThreadPoolExecutor
from unittest.mock import Mock

import pytest

from lib import workload
from lib.datasets.upload import read_file
from lib.own_data.results import predictions_csv
from tests.own_data.tables import simulated, study_of

TABLE = simulated(rows=12_000)


@pytest.fixture
def chances(monkeypatch):
    """Counts the places at which a job could pause."""
    monkeypatch.setattr(workload, "give_way", Mock())
    return workload.give_way


@pytest.mark.parametrize(("name", "write", "least"), [("a.csv", TABLE.to_csv, 2), ("a.xlsx", TABLE.to_excel, 5)])
def test_reading_gives_way_as_it_goes(chances, name, write, least):
    write(file := io.BytesIO(), index=False)
    assert len(read_file(file.getvalue(), name).row_numbers) == len(TABLE) + 1
    assert chances.call_count >= least


def test_fitting_and_writing_give_way_as_they_go(chances):
    study = study_of(TABLE)
    chances.reset_mock()
    predictions = study.predictions(True)
    assert chances.call_count >= 25  # five stages in each of five folds
    chances.reset_mock()
    predictions_csv(study, predictions, 0.5)
    assert chances.call_count >= 3


def large_job_that_gives_way(started):
    with workload.large_job():
        started.set()
        workload.give_way()


def test_a_large_job_pauses_while_frames_are_wanted_and_a_small_one_does_not(monkeypatch):
    monkeypatch.setattr(workload, "LONGEST_PAUSE_SECONDS", 60)
    with ThreadPoolExecutor(2) as pool:
        with workload.slider_frames():
            large = pool.submit(large_job_that_gives_way, started := threading.Event())
            started.wait()
            pool.submit(workload.give_way).result(timeout=30)
            with pytest.raises(TimeoutError):
                large.result(timeout=0.1)
        large.result(timeout=30)


def test_a_large_job_moves_on_even_if_frames_are_always_wanted():
    with ThreadPoolExecutor(1) as pool, workload.slider_frames():
        assert pool.submit(large_job_that_gives_way, threading.Event()).exception(timeout=30) is None


def test_a_second_large_job_waits_and_can_give_up():
    with workload.large_job(), pytest.raises(InterruptedError), workload.large_job(Mock(side_effect=InterruptedError)):
        pytest.fail("Two large jobs ran at once.")
    with workload.large_job(Mock(side_effect=InterruptedError)):
        pass
