"""A whole class for ten minutes, with uploads and printing. Then the same class beside the heaviest requests."""

import asyncio
import multiprocessing
import threading
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from itertools import count

import numpy as np
import psutil
from playwright.sync_api import Browser

from lib.datasets.upload.limits import MAX_ROWS
from lib.model.terms import count_terms
from lib.own_data.limits import MOST_CELLS
from tools import harness
from tools.benchmark import classroom, files
from tools.benchmark.report import Report
from tools.benchmark.tab import Tab

LEARNERS = 100
UPLOADED_ROWS = (1000, 10_000, 100_000, 5000, MAX_ROWS)  # each uploader keeps one size, so that memory can be compared
MOST_MB = 650
FLAT = 1.03  # the last third's median memory, over the middle third's. In the first, the caches fill.

Span = tuple[float, float]
Samples = list[tuple[float, float]]  # each a moment and a value


def _watch_memory(server: psutil.Process, samples: Samples, finished: threading.Event) -> None:
    while not finished.wait(0.1):
        with suppress(psutil.NoSuchProcess):  # the printing process comes and goes
            processes = (server, *server.children(recursive=True))
            samples.append((time.perf_counter(), sum(each.memory_info().rss for each in processes) / 1e6))


def _teach(server: harness.Server, seed: int, finished: threading.Event) -> list[classroom.Wait]:
    return asyncio.run(classroom.study(server, LEARNERS, seed, finished))


def _during(job: Callable[[], object]) -> Span:
    start = time.perf_counter()
    job()
    return start, time.perf_counter()


def _within(samples: Samples, span: Span) -> list[float]:
    return [value for moment, value in samples if span[0] <= moment <= span[1]]


def _ordinary(tabs: list[Tab], seed: int) -> Callable[[float], None]:
    """An upload every 15 seconds, and after each round of them a printing."""
    tables = [files.table_file(rows, seed + rows) for rows in UPLOADED_ROWS]
    *uploaders, teacher = tabs

    def run(seconds: float) -> None:
        until = time.monotonic() + seconds
        for round_number in count(1):
            for tab, table in zip(uploaders, tables, strict=True):
                tab.page.wait_for_timeout(1000 * max(0, min(15, until - time.monotonic())))
                if time.monotonic() >= until:
                    return
                files.upload(tab, table)
            files.print_handouts(teacher.page, teacher.server.url, title=f"Class {round_number}")

    return run


def _heaviest(tab: Tab, teacher: Tab, seed: int) -> dict[str, Callable[[], object]]:
    """The most that the limits allow of each kind."""
    text = files.table_file(MAX_ROWS, seed, columns=11)
    workbook = files.table_file(195_000, seed, "xlsx")  # just under the limit once it is unpacked
    for_degree_6 = files.table_file(MOST_CELLS // count_terms([0, 0], 6), seed)

    def predictions() -> None:
        tab.page.get_by_text("6 · ").click()
        files.download(tab.page, "Download the predictions")

    return {
        "workbook": partial(files.upload, tab, workbook),
        "cross-validated fit": partial(files.upload, tab, for_degree_6, query="?degree=6&rows=held"),
        "text file": partial(files.upload, tab, text),
        "predictions": predictions,
        "printing": partial(files.print_handouts, teacher.page, teacher.server.url, title="The last class"),
    }


def measure(browser: Browser, report: Report, seconds: float, seed: int) -> None:
    memory: Samples = []
    # The class has a process of its own, so that driving the browser doesn't add to its waits.
    spawn = multiprocessing.get_context("spawn")
    with (
        harness.serve() as server,
        spawn.Manager() as shared,
        ProcessPoolExecutor(1, spawn) as apart,
        ThreadPoolExecutor(1) as pool,
    ):
        finished = shared.Event()
        process, tabs = psutil.Process(server.pid), [Tab(browser, server) for _ in range(len(UPLOADED_ROWS) + 1)]
        ordinary, heaviest = _ordinary(tabs, seed), _heaviest(tabs[-2], tabs[-1], seed)
        pool.submit(_watch_memory, process, memory, finished)
        lessons = apart.submit(_teach, server, seed, finished)
        try:
            soak = _during(partial(ordinary, seconds))
            busy = sum(process.cpu_times()[:2]) / (soak[1] - soak[0])
            spans = {f"beside the heaviest {name}": _during(job) for name, job in heaviest.items()}
        finally:
            finished.set()
        waited: Samples = [*lessons.result()]
    for name, span in {"soak": soak, **spans}.items():
        waits = np.array(_within(waited, span))
        report.line(
            f"{name}: {LEARNERS} learners, {span[1] - span[0]:.0f} s, {len(waits)} actions",
            report.at_most("errors", int(np.isinf(waits).sum()), 0),
            report.at_most("p95_s", float(np.percentile(waits, 95, method="higher")), 1),
            f"median_s={np.median(waits):.2f} longest_s={waits.max():.2f}",
            report.at_most("peak_mb", max(_within(memory, span)), MOST_MB),
        )
    thirds, tenths = ([np.median(part) for part in np.array_split(_within(memory, soak), parts)] for parts in (3, 10))
    report.line(
        f"soak: cores_busy={busy:.2f}",
        "median_mb_by_tenth=" + "/".join(f"{tenth:.0f}" for tenth in tenths),
        report.at_most("growth", float(thirds[2] / thirds[1]), FLAT),
    )
