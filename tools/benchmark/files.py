"""Uploads, script exports and handouts, timed in the browser and on the command line."""

import io
import subprocess
import sys
import tempfile
import time

import numpy as np
import pandas as pd
from playwright.sync_api import FilePayload, Page

from lib.model.logistic import sigmoid
from tools.benchmark.report import Report
from tools.benchmark.tab import Tab
from tools.harness import ROOT


def table_file(rows: int, seed: int, kind: str = "csv", columns: int = 8) -> FilePayload:
    random = np.random.RandomState(seed)
    table = pd.DataFrame(random.randn(rows, columns).round(3)).add_prefix("measure ")
    table["region"] = random.choice(["north", "south", "east", "west"], rows)
    table["outcome"] = np.where(random.rand(rows) < sigmoid(table["measure 0"] - table["measure 1"]), "yes", "no")
    file = io.BytesIO()
    if kind == "csv":
        table.to_csv(file, index=False)
    else:
        table.to_excel(file, index=False)
    return {"name": f"table-{seed}.{kind}", "mimeType": "application/octet-stream", "buffer": file.getvalue()}


def upload(tab: Tab, url: str, file: FilePayload, reading: int = 0) -> float:
    """Seconds from choosing the file to its figure, after `reading` milliseconds on the empty page."""
    page = tab.page
    page.goto(f"{url}/your_data")
    page.get_by_text("Your figure will appear here.").wait_for(timeout=60_000)
    page.wait_for_timeout(reading)
    page.locator("input[type=file]").set_input_files(file)
    page.wait_for_function("watch.drawn.length && document.querySelector('.scatterlayer path')", timeout=120_000)
    return float(page.evaluate("watch.drawn[0] - watch.acted[0]")) / 1000


def _download(page: Page, label: str) -> float:
    with page.expect_download(timeout=120_000) as download:
        button = page.get_by_role("button", name=label, exact=True)
        button.hover()
        start = time.perf_counter()
        button.click()
    download.value.path()
    return time.perf_counter() - start


def print_handouts(page: Page, url: str, title: str = "") -> float:
    """Seconds from the workshop page's buttons appearing to having both PDFs."""
    page.goto(f"{url}/workshop")
    page.get_by_role("button", name="Download worksheet").wait_for(timeout=60_000)
    if title:
        page.get_by_role("textbox", name="Title").fill(title)
    return _download(page, "Download worksheet") + _download(page, "Download answer key")


def measure(tab: Tab, report: Report, seed: int) -> None:
    page, url = tab.page, tab.server.url

    def line(name: str, seconds: float, target: float) -> None:
        report.line(
            name, report.at_most("s", seconds, target), f"steps={1000 * seconds / report.baseline['step_ms']:.1f}"
        )

    # Finding a file takes a person a few seconds, in which the page loads its libraries.
    line("upload 10,000 rows, the server's first", upload(tab, url, table_file(10_000, seed), reading=3000), 1)
    for rows, kind, target in (
        (100, "csv", 1),
        (10_000, "xlsx", 1),
        (100_000, "xlsx", 4),
        (10_000, "csv", 1),
        (100_000, "csv", 4),
    ):
        line(
            f"upload {rows:,} rows, {kind}", upload(tab, url, table_file(rows, seed + rows, kind), reading=1000), target
        )

    for place in range(2, 7):
        wait = tab.response(page.get_by_text(f"{place} · ").first.click, pause=500, drawing=-1)
        if wait is not None:
            report.line(f"part your_data/{place}, 100,000 rows", report.ratio("ms", wait, 1, against="step_ms"))
        for slider in page.get_by_role("slider").all()[:1]:
            costs = tab.key_steps(slider)
            targets = {"step_ms": 0.1, "cpu_ms": 0.2, "kb": 0.2}
            report.line(
                f"slider your_data/{place}, 100,000 rows",
                *(report.ratio(key, costs[key], targets[key]) for key in costs),
            )
    line("script your_data, 100,000 rows", _download(page, "Download the script"), 4)

    for path in ("threshold", "threshold?data=fraud", "calibration"):
        tab.open(f"{url}/{path}")
        page.get_by_text("The code behind this picture").click()
        line(f"script {path}", _download(page, "Download the script"), 4)

    line("handouts, all lessons, in the browser", print_handouts(page, url), 5)
    with tempfile.TemporaryDirectory() as folder:
        start = time.perf_counter()
        command = [sys.executable, "-m", "lib.handouts", "--address=https://example.org", f"--output={folder}"]
        subprocess.run(command, cwd=ROOT, check=True, stdout=subprocess.DEVNULL)
        line("handouts, all lessons, on the command line", time.perf_counter() - start, 5)
