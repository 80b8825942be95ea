"""A whole class for ten minutes, with uploads and printing. Then the same class beside the heaviest requests."""

import asyncio
import multiprocessing
import threading
import time
from collections.abc import Awaitable, Callable
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from itertools import count

import numpy as np
import psutil
from playwright.sync_api import Browser

from lib.model.polynomial import powers
from lib.your_data import limits
from tools import harness
from tools.benchmark import classroom, files
from tools.benchmark.report import Report
from tools.benchmark.tab import Tab

LEARNERS = 100
UPLOADED_ROWS = (
    1000,
    10_000,
    100_000,
    5000,
    limits.ROWS,
)  # each uploader keeps one size, so that memory can be compared
LESSONS_MB, MOST_MB = 500, 1000  # in lessons alone, and with uploads and printing
ROWS_PER_MB = 16_666
FLAT = 1.03  # the last third's median memory, over the middle third's. In the first, the caches fill.

Span = tuple[float, float]
Samples = list[tuple[float, float]]  # each a moment and a value


def watch_memory(server: psutil.Process, samples: Samples, finished: threading.Event) -> None:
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
    text = files.table_file(limits.ROWS, seed, columns=11)
    workbook = files.table_file(195_000, seed, "xlsx")  # just under the limit once it is unpacked
    for_degree_6 = files.table_file(limits.FIT_CELLS // len(powers(6)), seed)

    def predictions() -> None:
        tab.page.get_by_text("Take it home").click()
        files.download(tab.page, "Download the predictions")

    return {
        "workbook": partial(files.upload, tab, workbook),
        "cross-validated fit": partial(files.upload, tab, for_degree_6, query="?degree=6&rows=held"),
        "text file": partial(files.upload, tab, text),
        "predictions": predictions,
        "printing": partial(files.print_handouts, teacher.page, teacher.server.url, title="The last class"),
    }


def _load(report: Report, name: str, most_mb: int, job: Callable[[harness.Server], list[str]]) -> None:
    """One job on a fresh server, with its own figures and the peak of memory."""
    memory: Samples = []
    with harness.serve() as server, ThreadPoolExecutor(1) as pool:
        pool.submit(watch_memory, psutil.Process(server.pid), memory, finished := threading.Event())
        try:
            figures = job(server)
        finally:
            finished.set()
    report.line(name, *figures, report.at_most("peak_mb", max(mb for _, mb in memory), most_mb))


def lessons_alone(report: Report, seconds: float, seed: int) -> None:
    def job(server: harness.Server) -> list[str]:
        threading.Timer(seconds, (finished := threading.Event()).set).start()
        waits = np.array(_teach(server, seed, finished))[:, 1]
        return [f"actions={len(waits)}", report.at_most("errors", int(np.isinf(waits).sum()), 0)]

    _load(report, f"{LEARNERS} learners in lessons, {seconds:.0f} s", LESSONS_MB, job)


def class_with_data(report: Report, seed: int) -> None:
    """Each learner must read the size of their own table in the fit's summary, or else that the server is full."""

    def check(name: str, sizes: list[int], may_be_full: bool = False, sample: str = "") -> None:
        contents = {size: b"" if sample else files.table_file(size, seed).read_bytes() for size in set(sizes)}

        def job(server: harness.Server) -> list[str]:
            def bring(pupil: classroom.Pupil, nth: int) -> Awaitable[None]:
                return pupil.click(sample) if sample else pupil.upload(server, f"{nth}.csv", contents[sizes[nth]])

            pages = [" ".join(texts) for texts in asyncio.run(classroom.bring_data(server, len(sizes), bring))]
            fits = sum(f"of {size:,} rows, with" in page for size, page in zip(sizes, pages, strict=True))
            full = sum("too many other files" in page for page in pages) if may_be_full else 0
            return [f"fits={fits} told_full={full}", report.at_most("failed", len(sizes) - fits - full, 0)]

        _load(report, f"{len(sizes)} learners, {name}", MOST_MB, job)

    for sample, rows in (("Penguins", 344), ("Breast cancer", 569), ("Doctor visits", 20_190)):
        check(sample, [rows] * LEARNERS, sample=sample)
    check("one 2 MB file", [2 * ROWS_PER_MB] * LEARNERS)
    check("different 1 MB files", [ROWS_PER_MB + nth for nth in range(30)])
    check("different 15 MB files", [15 * ROWS_PER_MB - nth for nth in range(30)], may_be_full=True)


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
        pool.submit(watch_memory, process, memory, finished)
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
