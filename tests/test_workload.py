"""Large jobs take turns in a process of their own, and small ones don't wait for them."""

import os
import threading
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numpy as np
import pytest

from lib import workload


def test_a_large_job_runs_in_another_process_and_a_small_one_here():
    assert workload.run(os.getpid, large=True) != workload.run(os.getpid, large=False) == os.getpid()


def test_a_jobs_own_error_reaches_the_caller():
    with pytest.raises(ValueError, match="seven"):
        workload.run(partial(int, "seven"), large=True)


def test_a_job_that_grows_too_large_is_stopped_and_the_next_one_runs(monkeypatch):
    monkeypatch.setattr(workload, "MOST_CHILD_BYTES", 100_000_000)
    with pytest.raises(workload.StoppedError):
        workload.run(partial(np.random.RandomState(0).standard_normal, 50_000_000), large=True)
    assert workload.run(partial(int, "7"), large=True) == 7


def test_a_large_job_waits_its_turn_and_a_small_one_goes_ahead():
    waiting, order = threading.Event(), []

    def second():
        with workload.large_job(waiting.set):
            order.append("second")

    with ThreadPoolExecutor(1) as pool, workload.large_job():
        pool.submit(second)
        assert waiting.wait(30)
        workload.run(lambda: order.append("small"), large=False)
        order.append("first")
    assert order == ["small", "first", "second"]


def test_a_waiting_job_can_give_up():
    def give_up():
        raise InterruptedError

    with workload.large_job(), pytest.raises(InterruptedError), workload.large_job(give_up):
        pytest.fail("Two large jobs ran at once.")
    with workload.large_job(give_up):
        pass
