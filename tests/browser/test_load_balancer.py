"""Two copies behind the configuration that the manual gives."""

import os
import re
import shutil
import socket
import subprocess
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.test_your_data import D8, upload
from tools import harness


@contextmanager
def balancer(first, second, folder):
    port, manual = harness.free_port(), (harness.ROOT / "docs/deploying.md").read_text(encoding="utf-8")
    settings = re.search(r"```haproxy\n(.*?)```", manual, re.DOTALL)[1]
    ports = {":8080": f"127.0.0.1:{port}", ":8501": f":{first.port}", ":8502": f":{second.port}"}
    (folder / "haproxy.cfg").write_text(re.sub("|".join(ports), lambda found: ports[found[0]], settings))
    process = subprocess.Popen(["haproxy", "-db", "-f", folder / "haproxy.cfg"])
    try:
        while process.poll() is None:
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", port)) == 0:
                    break
            time.sleep(0.1)
        yield harness.Server(f"http://127.0.0.1:{port}", port, process.pid)
    finally:
        process.terminate()
        process.wait()


def copy_of(learner):
    return next(cookie["value"] for cookie in learner.page.context.cookies() if cookie["name"] == "copy")


def test_learners_are_spread_over_the_copies_and_outlast_one_of_them(visit, server, tmp_path):
    if shutil.which("haproxy") is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("HAProxy is not installed.")
    second = harness.serve(harness.LAUNCHER)
    with ExitStack() as second_copy, balancer(server, second_copy.enter_context(second), tmp_path) as front:
        learners = [visit("threshold?threshold=0.3", on=front).drawn().settled() for _ in range(2)]
        assert [copy_of(learner) for learner in learners] == ["first", "second"]
        for learner in learners:
            learner.page.get_by_text("The code behind this picture").click()
            with learner.page.expect_download() as download:
                learner.settled().click("Download the script")
            assert "LogisticRegression" in Path(download.value.path()).read_text(encoding="utf-8")

        second_copy.close()
        moved = learners[1]
        moved.slider("Threshold").fill("0.1")
        expect(moved.page).to_have_url(re.compile(r"threshold=0\.1"), timeout=60_000)
        expect(moved.readout("Mistakes")).to_have_text("21")
        assert copy_of(moved) == "first"
        for learner in learners:
            learner.click("All pages")
            learner.page.get_by_role("link", name="Your own data").first.click()
            expect(upload(learner, D8).drawn().readout("Mistakes")).to_have_text("2")
            learner.page.close()
    moved.forgive("Cannot send rerun", "WebSocket", "ERR_")
