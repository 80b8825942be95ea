"""A whole class for ten minutes: a hundred learners at work, some uploading, and a teacher printing."""

import asyncio
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import numpy as np
import psutil
from playwright.sync_api import Browser

from tools import harness
from tools.benchmark import classroom, files
from tools.benchmark.report import Report
from tools.benchmark.tab import Tab

LEARNERS = 100
UPLOADED_ROWS = (1000, 10_000, 100_000, 5000, 250_000)  # in turn; the last is the most that is allowed


def _watch_memory(server: psutil.Process, samples: list[float], finished: threading.Event) -> None:
    while not finished.wait(0.1):
        with suppress(psutil.NoSuchProcess):  # the printing process comes and goes
            samples.append(sum(each.memory_info().rss for each in (server, *server.children(recursive=True))) / 1e6)


def measure(browser: Browser, report: Report, seconds: float, seed: int) -> None:
    tables = [files.table_file(rows, seed + rows) for rows in UPLOADED_ROWS]
    memory: list[float] = []
    finished = threading.Event()
    with harness.serve() as server, ThreadPoolExecutor(2) as pool:
        process, uploaders, teacher = (
            psutil.Process(server.pid),
            [Tab(browser, server) for _ in range(3)],
            Tab(browser, server),
        )
        pool.submit(_watch_memory, process, memory, finished)
        lessons = pool.submit(asyncio.run, classroom.study(server, LEARNERS, seconds, seed))
        uploads, printed, until = 0, 0, time.monotonic() + seconds
        try:
            while time.monotonic() < until - 30:
                teacher.page.wait_for_timeout(20_000)
                files.upload(uploaders[uploads % 3], server.url, tables[uploads % len(tables)])
                uploads += 1
                if uploads % 6 == 0:  # another title each time, so that it is typeset again
                    printed += 1
                    files.print_handouts(teacher.page, server.url, title=f"Class {printed}")
            waits = np.array(lessons.result())
        finally:
            finished.set()
        busy = sum(process.cpu_times()[:2]) / seconds
    thirds = [float(np.median(third)) for third in np.array_split(memory, 3)]
    report.line(
        f"soak: {LEARNERS} learners, {seconds:.0f} s, {len(waits)} actions, {uploads} uploads, {printed} printings",
        report.at_most("errors", int(np.isinf(waits).sum()), 0),
        report.at_most("p95_s", float(np.percentile(waits, 95, method="higher")), 1),
        f"median_s={np.median(waits):.2f} longest_s={waits.max():.2f} cores_busy={busy:.2f}",
        report.at_most("peak_mb", max(memory), 650),
        "median_mb_by_third=" + "/".join(f"{third:.0f}" for third in thirds),
    )
