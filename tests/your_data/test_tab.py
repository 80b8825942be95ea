import asyncio
import gc
import subprocess
import sys
import weakref
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import numpy as np
import pytest
from starlette.requests import Request

from lib import workload
from lib.ui.your_data import tab
from lib.your_data import limits, pipeline, store
from lib.your_data.fitting.problem import Request as Choices
from lib.your_data.limits import Interruption, Refusal
from lib.your_data.reading.questions import Reading
from tests import children
from tests.your_data.tables import Y_IS_ONE, simulated
from tools.harness import ROOT


def test_a_large_upload_never_reaches_a_temporary_file():
    body = b'--b\r\nContent-Disposition: form-data; name="f"; filename="a.csv"\r\n\r\n%s\r\n--b--\r\n' % bytes(
        2_000_000
    )

    async def receive():
        return {"type": "http.request", "body": body}

    async def parse():
        scope = {"type": "http", "headers": [(b"content-type", b"multipart/form-data; boundary=b")]}
        async with Request(scope, receive).form() as form:
            return form["f"].size, form["f"].file.name

    with ThreadPoolExecutor() as apart:  # the browser tests keep an event loop running on this thread
        assert apart.submit(asyncio.run, parse()).result() == (2_000_000, None)


def loaded(content):
    mine = tab.DataTab()
    mine.receive("a.csv", content)
    mine.adopt()
    return mine


def fit(mine, *features):
    return pipeline.study(mine.loaded.file, Reading(), Choices(Y_IS_ONE, features))


def test_the_same_file_is_held_and_fitted_once_and_freed_with_its_last_tab():
    first, second = (loaded(simulated(seed=71).to_csv(index=False).encode()) for _ in range(2))
    assert fit(first, "a") is fit(second, "a") is not fit(second, "b")
    watched = [weakref.ref(first.loaded.file), weakref.ref(fit(first, "a"))]
    gc.disable()
    try:
        first.release()
        store.sweep()
        assert fit(second, "a") is watched[1]()
        second.release()
        store.sweep()
        assert [held() for held in watched] == [None, None]
    finally:
        gc.enable()


@pytest.mark.parametrize(("job", "words"), [(children.be_killed, "interrupted"), (children.be_stopped, "too long")])
def test_a_reading_that_was_cut_short_can_be_tried_again(monkeypatch, job, words):
    file = store.admit(simulated(seed=len(words)).to_csv(index=False).encode())
    monkeypatch.setattr(limits, "SMALL_BYTES", 0)
    with monkeypatch.context() as patch, pytest.raises(Interruption, match=words):
        patch.setattr(pipeline, "read_table", job)
        patch.setattr(workload, "MOST_SECONDS", 1 if job is children.be_stopped else workload.MOST_SECONDS)
        pipeline.table(file, Reading())
    assert "a" in pipeline.table(file, Reading()).columns


def test_a_file_that_needs_too_much_memory_is_not_read_twice(monkeypatch):
    file = store.admit(b"a,y\n1,0\n2,1\n")
    monkeypatch.setattr(limits, "SMALL_BYTES", 0)
    monkeypatch.setattr(workload, "MOST_CHILD_BYTES", 100_000_000)
    for job in (children.grow, children.be_killed):
        monkeypatch.setattr(pipeline, "read_table", job)
        with pytest.raises(Refusal, match="more memory"):
            pipeline.table(file, Reading())


def test_results_stay_within_their_bound_and_come_back_when_wanted():
    file, made = store.admit(b"any file"), []

    def result(key):
        return store.once(file, key, lambda: made.append(key) or np.zeros(limits.RESULTS_BYTES // 20))

    for key in (1, 2, 1, 3, 1, 2):
        result(key)
    assert made == [1, 2, 3, 2]


def test_large_files_leave_room_for_small_ones_and_nobody_is_pushed_out(monkeypatch):
    gc.collect()
    size = limits.SMALL_BYTES + 1
    monkeypatch.setattr(limits, "LARGE_FILES_BYTES", 1.9 * size)
    first, second = loaded(b"1" * size), loaded(b"small")
    second.receive("b.csv", b"2" * size)
    assert "too many other files" in second.notice and second.loaded.file.content == b"small"
    assert loaded(b"1" * size).loaded.file is first.loaded.file
    first.release()
    assert store.admit(b"2" * size)
    with pytest.raises(Refusal, match="20 MB"):
        store.admit(bytes(limits.FILE_BYTES + 1))


@pytest.mark.parametrize(
    ("connected", "seconds", "kept"), [(False, 29, True), (False, 31, False), (True, 31, True), (True, 3601, False)]
)
def test_data_is_released_when_its_tab_has_gone_or_is_idle(monkeypatch, connected, seconds, kept):
    mine = loaded(b"x,y")
    monkeypatch.setattr(tab, "_watched", {mine: SimpleNamespace(is_connected=connected)})
    tab.release_abandoned(seconds)
    assert (mine.loaded is not None, mine.notice) == (kept, "" if kept else tab.RELEASED)


def test_the_empty_page_loads_no_table_library():
    code = "import sys, lib.ui.your_data.page; print({'pandas', 'pyarrow', 'scipy', 'sklearn'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True).strip() == "set()"
