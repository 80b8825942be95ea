import asyncio
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace
from unittest.mock import Mock

from starlette.requests import Request

from lib.own_data.room import Room
from lib.own_data.workspace import Workspace
from lib.ui.your_data import tab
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


def test_data_is_released_when_its_tab_has_gone(monkeypatch):
    server = SimpleNamespace(is_active_session=lambda _: False, media_file_mgr=Mock())
    monkeypatch.setattr(tab.runtime, "get_instance", lambda: server)
    monkeypatch.setattr(tab, "GRACE_SECONDS", 0.01)
    mine = Workspace(Room(), choices={"Outcome": "y"})
    mine.receive("a.csv", b"x,y")
    tab._Watcher("gone", mine).run()
    assert (mine.is_empty, mine.choices, mine.notice) == (True, {}, tab.RELEASED)


def test_the_empty_page_loads_no_table_library():
    code = "import sys, lib.ui.your_data.page; print({'pandas', 'pyarrow', 'scipy', 'sklearn'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True).strip() == "set()"
