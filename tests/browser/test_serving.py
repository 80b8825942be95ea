"""The server on a teacher's own laptop, with that laptop's limits."""

import socket
import sys
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from tools import harness


def streamlit(script):
    return [sys.executable, "-m", "streamlit", "run", script, "--server.address=127.0.0.1"]


def hold_connections(server, count):
    """Each is answered while all the earlier ones are still open."""
    with ExitStack() as stack:
        for _ in range(count):
            connection = stack.enter_context(socket.create_connection(("127.0.0.1", server.port), timeout=3))
            connection.sendall(b"GET /favicon.png HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n")
            assert connection.recv(12) == b"HTTP/1.1 200"
            connection.sendall(b"GET /")  # an idle connection would be closed after a few seconds


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such limit")
def test_a_low_limit_on_open_files_turns_nobody_away(visit):
    limited = ["sh", "-c", 'ulimit -S -n 64 && exec "$@"', "sh"]
    with harness.serve(command=[*limited, *streamlit("app.py")]) as server:
        visit("threshold", on=server).drawn().page.close()
        hold_connections(server, 150)


def test_figures_need_no_temporary_folder_and_outlast_the_first_learner(visit, tmp_path, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    with harness.serve(command=[*streamlit("app.py"), "--server.disconnectedSessionTTL=0"], prefix="~/+") as server:
        visit("threshold", on=server).drawn().page.close()
        assert list(tmp_path.iterdir()) == []
        tmp_path.rmdir()
        visit("", on=server).page.get_by_role("button", name="Download my results").wait_for()
        expect(visit("threshold?threshold=0.3", on=server).drawn().readout("Mistakes")).to_have_text("3")


def test_a_dropped_download_of_the_figures_code_is_tried_again(visit):
    learner = visit("_stcore/health")
    learner.page.route("**/media/*", lambda route: route.abort(), times=2)
    learner.open("threshold").drawn().forgive("ERR_FAILED", "404")
