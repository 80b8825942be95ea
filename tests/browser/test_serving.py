"""The server on a teacher's own laptop, with that laptop's limits."""

import socket
import sys
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from tests.browser.learner import PHONE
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
@pytest.mark.parametrize("script", ["app.py", "launcher.py"])
def test_a_low_limit_on_open_files_turns_nobody_away(visit, script):
    limited = ["sh", "-c", 'ulimit -S -n 64 && exec "$@"', "sh"]
    with harness.serve(command=[*limited, *streamlit(script)]) as server:
        if script == "app.py":  # none of our code runs before the first visit
            visit("", on=server).page.get_by_role("heading", level=1).wait_for()
        hold_connections(server, 150)


def test_figures_need_no_temporary_folder_and_outlast_the_first_learner(visit, tmp_path, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    with harness.serve(command=[*streamlit("app.py"), "--server.disconnectedSessionTTL=0"], prefix="~/+") as server:
        visit("threshold", on=server).drawn().page.close()
        assert list(tmp_path.iterdir()) == []
        tmp_path.rmdir()
        visit("", on=server).page.get_by_text("Load my file", exact=True).wait_for()
        expect(visit("threshold?threshold=0.3", on=server).drawn().readout("Mistakes")).to_have_text("3")


@pytest.mark.parametrize("started", ["server", "bare"])
def test_a_dropped_download_of_the_figures_code_is_tried_again(visit, request, started):
    learner = visit("_stcore/health", on=request.getfixturevalue(started))
    learner.page.route("**/media/*", lambda route: route.abort(), times=2)
    learner.open("threshold").drawn().forgive("ERR_FAILED", "404")


def fetched(learner):
    entries = "performance.getEntriesByType('resource').map(entry => [entry.name, entry.transferSize])"
    return {name: size for name, size in learner.page.evaluate(entries) if name.startswith("http")}


def test_the_start_page_fetches_the_figures_code_while_the_learner_reads(visit, bare):
    learner = visit("", on=bare)
    learner.page.wait_for_function("window.Plotly")
    assert sum("/media/" in name and "/static/" not in name for name in fetched(learner)) == 2


def test_through_the_launcher_a_first_card_is_a_small_download(visit):
    with harness.serve(harness.LAUNCHER, prefix="courses/ml") as server:
        learner = visit("threshold?learn=raise", on=server, **PHONE).drawn()
        sizes = fetched(learner)
        assert sum(sizes.values()) < 1_800_000
        assert not [name for name in sizes if "threshold/_stcore" in name or "MaterialSymbols" in name]
        expect(learner.click("More than now").readout("Chinstraps missed")).to_have_text("5")

        script = max((name for name in sizes if name.endswith(".js")), key=sizes.get)
        packed, plain = (learner.page.request.get(script, headers={"Accept-Encoding": way}) for way in ("gzip", "none"))
        assert packed.body() == plain.body() and "content-encoding" not in plain.headers

        expect(learner.open("threshold?threshold=0.3").readout("Mistakes")).to_have_text("3")
        learner.page.get_by_text("Share this scene").click()
        assert not [name for name in fetched(learner) if "MaterialSymbols" in name]
        expect(learner.page.get_by_role("textbox", name="public address")).to_have_value(server.url)
        learner.page.close()


def test_a_browser_that_is_too_old_is_told_so_even_if_streamlit_cannot_start(visit, server):
    def as_if_old(route):
        page = route.fetch().text().replace("light-dark(", "unheard-of(").replace('type="module"', 'type="unknown"')
        route.fulfill(body=page, content_type="text/html")

    page = visit("_stcore/health").page
    page.route("**/threshold", as_if_old)
    page.goto(f"{server.url}/threshold")
    assert "too old" in page.evaluate("getComputedStyle(document.body, '::before').content")


def test_streamlit_starts_without_the_iterator_methods_that_safari_17_lacks(visit):
    learner = visit("_stcore/health")
    learner.page.add_init_script(
        "for (const name of Object.getOwnPropertyNames(Iterator.prototype)) delete Iterator.prototype[name]"
    )
    expect(learner.open("threshold?threshold=0.3").readout("Mistakes")).to_have_text("3")
    learner.forgive("404")
