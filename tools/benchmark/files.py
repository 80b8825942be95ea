"""Uploads, script exports and handouts, timed in the browser and on the command line."""

import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from urllib.parse import urlencode

import numpy as np
import pandas as pd
from playwright.sync_api import Page

from lib.lesson_kit import course
from lib.model.logistic import sigmoid
from tools.benchmark.report import Report
from tools.benchmark.tab import Tab
from tools.harness import DRAWN, ROOT

EMPTY = "Or try a sample"
_folder = tempfile.TemporaryDirectory(prefix="boundary-lab-tables-")


def table_file(rows: int, seed: int, kind: str = "csv", columns: int = 8) -> Path:
    random = np.random.RandomState(seed)
    table = pd.DataFrame(random.randn(rows, columns).round(3)).add_prefix("measure ")
    table["region"] = random.choice(["north", "south", "east", "west"], rows)
    table["outcome"] = np.where(random.rand(rows) < sigmoid(table["measure 0"] - table["measure 1"]), "yes", "no")
    file = Path(_folder.name, f"table-{rows}-{columns}-{seed}.{kind}")
    if kind == "csv":
        table.to_csv(file, index=False)
    else:
        table.to_excel(file, index=False)
    return file


def upload(tab: Tab, file: Path, reading: int = 0, query: str = "") -> float:
    """Seconds from choosing the file to its figure, after `reading` milliseconds on the empty page."""
    page = tab.page
    if (remove := page.get_by_role("button", name="Remove", exact=True)).count():
        remove.click()  # or the server would keep the last table for a while, in case its tab came back
        page.get_by_text(EMPTY).wait_for()
    page.goto(f"{tab.server.url}/your_data{query}")
    page.get_by_text(EMPTY).wait_for(timeout=60_000)
    page.wait_for_timeout(reading)
    page.locator("input[type=file]").set_input_files(file)
    refused = page.get_by_text(re.compile("was not loaded|There is no fit|could not be read|One question first"))
    page.locator(DRAWN).or_(refused).first.wait_for(state="attached", timeout=60_000)
    assert not refused.count(), page.get_by_test_id("stText").all_inner_texts()
    page.wait_for_function("watch.drawn.length")
    return float(page.evaluate("watch.drawn[0] - watch.acted[0]")) / 1000


def download(page: Page, label: str) -> float:
    with page.expect_download(timeout=120_000) as fetched:
        button = page.get_by_role("button", name=label, exact=True)
        button.hover()
        start = time.perf_counter()
        button.click()
    fetched.value.path()
    return time.perf_counter() - start


def print_handouts(page: Page, url: str, title: str = "") -> float:
    """Seconds from asking for all the lessons' handouts to having both PDFs."""
    page.goto(f"{url}/workshop?{urlencode({'plan': ','.join(course.DECKS), 'title': title})}")
    button = page.get_by_role("button", name="Make the PDFs")
    button.wait_for(timeout=60_000)
    start = time.perf_counter()
    button.click()
    page.get_by_role("button", name="Download worksheet").wait_for(timeout=300_000)
    printing = time.perf_counter() - start
    return printing + download(page, "Download worksheet") + download(page, "Download answer key")


def print_by_command(*options: str) -> float:
    with tempfile.TemporaryDirectory() as folder:
        start = time.perf_counter()
        command = [sys.executable, "-m", "lib.handouts", "--address=https://example.org", f"--output={folder}"]
        subprocess.run([*command, *options], cwd=ROOT, check=True, stdout=subprocess.DEVNULL)
        return time.perf_counter() - start


def _choices(tab: Tab) -> Iterator[tuple[str, float]]:
    """Milliseconds from each choice about an uploaded table to its figure."""
    page = tab.page

    def choose(label: str, option: str) -> Callable[[], None]:
        menu = page.get_by_role("combobox", name=label).first
        menu.evaluate("menu => menu.scrollIntoView({block: 'center'})")
        tab.rest(700)  # a folder that is still opening would close the menu
        menu.click()
        return page.get_by_role("option", name=option, exact=True).click

    def timed(label: str, act: Callable[[], None]) -> tuple[str, float]:
        wait = tab.response(act, pause=4000, drawing=-1)
        assert wait is not None, f"{label} changed no drawing"
        page.keyboard.press("Escape")
        return label, wait

    yield timed("Positive class", choose("Positive class", "no"))
    yield timed("Features", choose("Features", "measure 2"))
    yield timed("Slice", page.get_by_text("Show a slice").click)
    yield timed("Across", choose("Across", "measure 2"))
    page.get_by_text("Degree and penalty").click()
    page.get_by_role("spinbutton", name="Degree").fill("2")
    yield timed("Degree", partial(page.keyboard.press, "Enter"))
    yield timed("Penalty", choose("Penalty", "Very strong (C = 0.01)"))
    yield timed("Outcome", choose("Outcome", "region"))
    choose("Outcome", "outcome")()
    tab.rest(500)
    # This view shows every forecast, so it will change.
    tab.response(page.get_by_role("radio", name="3 · ").click, pause=1500)
    yield timed("Predictions", page.get_by_text("Cross-validated", exact=True).click)


def measure(tab: Tab, report: Report, seed: int) -> None:
    page, url = tab.page, tab.server.url

    def line(name: str, seconds: float, target: float) -> None:
        report.line(
            name, report.at_most("s", seconds, target), f"steps={1000 * seconds / report.baseline['step_ms']:.1f}"
        )

    # Finding a file takes a person a few seconds, in which the page loads its libraries.
    line("upload 10,000 rows, the server's first", upload(tab, table_file(10_000, seed), reading=3000), 1)
    for rows, kind, target in (
        (100, "csv", 1),
        (10_000, "xlsx", 1),
        (100_000, "xlsx", 4),
        (10_000, "csv", 1),
        (100_000, "csv", 4),
    ):
        line(f"upload {rows:,} rows, {kind}", upload(tab, table_file(rows, seed + rows, kind), reading=1000), target)
        if kind == "csv":  # a choice fits the table again, so it has the upload's target
            for label, milliseconds in _choices(tab):
                line(f"choice your_data {label}, {rows:,} rows", milliseconds / 1000, target)

    upload(tab, table_file(100_000, seed))
    for place in range(2, 8):
        wait = tab.response(page.get_by_role("radio", name=f"{place} · ").click, pause=500, drawing=-1)
        if wait is not None:
            report.line(f"part your_data/{place}, 100,000 rows", report.ratio("ms", wait, 1, against="step_ms"))
        for slider in page.get_by_role("slider").all()[:1]:
            costs = tab.key_steps(slider)
            targets = {"step_ms": 0.1, "cpu_ms": 0.2, "kb": 0.2}
            report.line(
                f"slider your_data/{place}, 100,000 rows",
                *(report.ratio(key, costs[key], targets[key]) for key in costs),
            )
    for kind in ("script", "notebook", "predictions"):
        line(f"{kind} your_data, 100,000 rows", download(page, f"Download the {kind}"), 4)

    for path in ("threshold", "threshold?data=fraud", "calibration"):
        tab.open(f"{url}/{path}")
        page.get_by_text("The code behind this picture").click()
        line(f"script {path}", download(page, "Download the script"), 4)

    line("handouts, all lessons, in the browser", print_handouts(page, url), 5)
    line("handouts, all lessons, on the command line", print_by_command(), 5)
    line("test, 40 versions, on the command line", print_by_command("--test", "--length=10", "--versions=40"), 10)
