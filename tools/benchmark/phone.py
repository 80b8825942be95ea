"""A first visit from a slow phone, to the app as run.py and boundary-lab start it."""

import statistics
import time
from collections.abc import Sequence
from pathlib import Path

from playwright.sync_api import Browser

from tools import harness
from tools.benchmark.report import Report

MEGABIT = 125_000  # bytes
WIFI = {"offline": False, "latency": 150, "downloadThroughput": 5 * MEGABIT, "uploadThroughput": 5 * MEGABIT}
FETCHED = """() => ['navigation', 'resource'].flatMap(kind => performance.getEntriesByType(kind))
    .reduce((bytes, entry) => bytes + entry.transferSize, 0)"""


def _first_visit(browser: Browser, url: str) -> tuple[float, float]:
    """Seconds and megabytes until the first figure, from an empty cache."""
    with browser.new_context(viewport={"width": 390, "height": 700}, is_mobile=True, has_touch=True) as phone:
        page = phone.new_page()
        throttle = phone.new_cdp_session(page)
        throttle.send("Network.enable")
        throttle.send("Network.emulateNetworkConditions", WIFI)
        throttle.send("Emulation.setCPUThrottlingRate", {"rate": 4})
        start = time.perf_counter()
        page.goto(url, wait_until="commit")
        page.wait_for_selector(harness.DRAWN, state="attached", timeout=120_000)
        return time.perf_counter() - start, page.evaluate(FETCHED) / 1e6


def _typical(browser: Browser, url: str) -> tuple[float, float]:
    _, *visits = (_first_visit(browser, url) for _ in range(4))  # the first warms the server
    return statistics.median(wait for wait, _ in visits), statistics.median(size for _, size in visits)


def measure(browser: Browser, report: Report, plain: Path, paths: Sequence[str]) -> None:
    with harness.serve(plain) as server:
        report.baseline["phone_s"], size = _typical(browser, server.url)
    report.line(f"baseline | phone_s={report.baseline['phone_s']:.2f} | mb={size:.2f}")
    with harness.serve(harness.ROOT / "launcher.py") as server:
        for path in paths:
            wait, size = _typical(browser, f"{server.url}/{path}")
            report.line(f"phone /{path}", report.ratio("phone_s", wait, 0.35), report.at_most("mb", size, 1.8))
