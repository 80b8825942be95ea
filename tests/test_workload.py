"""Large jobs take turns in a process of their own, and small ones don't wait for them."""

import os
import threading
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import psutil
import pytest

from lib import workload
from tests import children


def test_a_large_job_runs_in_another_process_and_a_small_one_here():
    assert workload.run(os.getpid, large=True) != workload.run(os.getpid, large=False) == os.getpid()


def test_a_jobs_own_error_reaches_the_caller():
    with pytest.raises(ValueError, match="seven"):
        workload.run(partial(int, "seven"), large=True)


def test_what_a_job_prints_does_not_spoil_its_answer():
    assert workload.apart(partial(os.write, 1, b"noise")) == 5


@pytest.mark.parametrize(
    ("job", "limits", "kind", "words"),
    [
        (children.grow, {"MOST_CHILD_BYTES": 100_000_000}, workload.TooLargeError, "more memory"),
        (children.be_killed, {}, workload.StoppedError, "interrupted"),
        (children.be_stopped, {"MOST_SECONDS": 1}, workload.StoppedError, "too long"),
    ],
)
def test_a_job_without_an_answer_says_why_and_the_next_one_runs(monkeypatch, job, limits, kind, words):
    with monkeypatch.context() as patch, pytest.raises(workload.StoppedError, match=words) as stopped:
        for name, limit in limits.items():
            patch.setattr(workload, name, limit)
        workload.run(job, large=True)
    assert stopped.type is kind and children.workers() == []
    assert workload.run(partial(int, "7"), large=True) == 7


def test_the_deadline_holds_while_a_job_is_still_being_sent(monkeypatch):
    with pytest.raises(workload.StoppedError, match="too long"), workload.Worker() as worker:
        child = psutil.Process(worker.result(worker.submit(os.getpid)))
        child.suspend()
        monkeypatch.setattr(workload, "MOST_SECONDS", 0)
        worker.result(worker.submit(partial(len, bytes(10_000_000))))
    assert not child.is_running()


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
