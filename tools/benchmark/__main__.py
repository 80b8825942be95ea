import argparse
import asyncio
import statistics
import time
from pathlib import Path

from playwright.sync_api import Browser

from lib.lesson_kit import course
from tools import harness
from tools.benchmark import cards, classroom, files, lessons, live, phone, practice, soak, teaching
from tools.benchmark.report import Report
from tools.benchmark.tab import Tab

PLAIN = Path(__file__).with_name("plain") / "page.py"
IN_ONE_TAB = ("cards", "practice", "lessons", "files", "teaching")
SECTIONS = ("cold", "phone", *IN_ONE_TAB, "crowd", "data", "memory", "soak", "live")


def _first_figure(browser: Browser, app: Path, page: str) -> float:
    """The median of three visits, each the first to a fresh server and from an empty browser cache."""
    waits = []
    for _ in range(3):
        with harness.serve(app) as server:
            tab = Tab(browser, server)
            waits.append(tab.open(f"{server.url}/{page}"))
            tab.page.close()
    return statistics.median(waits)


def _crowd(app: Path, page: str) -> float:
    """The 95th percentile of a hundred arrivals at once, after one visit."""
    with harness.serve(app) as server:
        asyncio.run(classroom.arrive(server, page, 1))
        return sorted(asyncio.run(classroom.arrive(server, page, 100)))[94]


def _in_a_browser(browser: Browser, report: Report, options: argparse.Namespace) -> None:
    if "cold" in options.sections:
        report.baseline["first_s"] = _first_figure(browser, PLAIN, "")
        report.line(f"baseline | first_s={report.baseline['first_s']:.2f}")
        for slug in ("?learn=length", *options.lessons):
            report.line(f"cold /{slug}", report.ratio("first_s", _first_figure(browser, harness.APP, slug), 0.75))
    if "phone" in options.sections:
        phone.measure(browser, report, PLAIN, options.lessons)
    if set(IN_ONE_TAB) & set(options.sections):
        with harness.serve(PLAIN) as server:
            tab = Tab(browser, server)
            tab.open(server.url)
            tab.rest(1000)
            step = tab.key_steps(tab.page.get_by_role("slider"), pause=900)
            tab.page.close()
        report.baseline |= step
        report.line("baseline", *(f"{name}={value:.0f}" for name, value in step.items()))
    for section in [section for section in IN_ONE_TAB if section in options.sections]:
        with harness.serve() as server:
            tab = Tab(browser, server)
            if section == "cards":
                cards.measure(tab, report, [course.OPENING, *options.lessons])
            elif section == "practice":
                practice.measure(tab, report)
            elif section == "lessons":
                lessons.measure(tab, report, options.lessons, options.seed)
            elif section == "files":
                files.measure(tab, report, options.seed)
            else:
                teaching.measure(tab, report, options.seed)
            tab.page.close()
    if "soak" in options.sections:
        soak.measure(browser, report, options.seconds, options.seed)


def main() -> None:
    parser = argparse.ArgumentParser("python -m tools.benchmark", description="Time the app on this computer.")
    parser.add_argument("--sections", nargs="+", choices=SECTIONS, default=SECTIONS)
    parser.add_argument("--lessons", nargs="+", choices=course.COURSE, default=course.COURSE)
    parser.add_argument("--seed", type=int, default=int(time.time()) % 100_000, help="default: a new one each run")
    parser.add_argument("--seconds", type=int, default=600, help="how long the soak and the memory section last")
    cases = [case.name for case in live.CASES]
    parser.add_argument("--hosts", nargs="+", choices=cases, default=cases, help="the live section's cases")
    options, report = parser.parse_args(), Report()
    print(f"seed {options.seed}")
    if "crowd" in options.sections:
        report.baseline["p95_s"] = _crowd(PLAIN, "")
        report.line(f"baseline | p95_s={report.baseline['p95_s']:.2f}")
        for slug in options.lessons:
            report.line(f"crowd {slug}", report.ratio("p95_s", _crowd(harness.APP, slug), 0.2))
    if "data" in options.sections:
        soak.class_with_data(report, options.seed)
    if "memory" in options.sections:
        soak.lessons_alone(report, options.seconds, options.seed)
    if "live" in options.sections:
        live.measure(report, options.hosts, options.seed)
    with harness.chromium() as browser:
        _in_a_browser(browser, report, options)
    print(f"{report.lines} lines, {report.missed} targets missed")


if __name__ == "__main__":
    main()
