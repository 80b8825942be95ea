from itertools import count
from types import SimpleNamespace

import pytest

from lib.browser import log


@pytest.fixture
def clock(monkeypatch):
    """Each look at it is a millisecond later, so that no two events tie. Set `skipped` to let time pass."""
    ticks, time = count(1_799_100_000_000), SimpleNamespace(skipped=0)
    time.time_ns = lambda: (next(ticks) + time.skipped) * 1_000_000
    monkeypatch.setattr(log, "time", time)
    monkeypatch.setattr("lib.live_class.teacher.BACKUP_SECONDS", 0)
    return time


@pytest.fixture
def file(tmp_path, clock):
    return f"sqlite:///{tmp_path}/new/classes.sqlite"


@pytest.fixture(params=["sqlite", "postgres"])
def url(request, file):
    return file if request.param == "sqlite" else request.getfixturevalue("postgres").url
