"""A slow phone on a slow network: its first visit, its sliders and its drags. The app is started as run.py does it."""

import statistics
import time
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from playwright.sync_api import Browser

from lib.lesson_kit import course
from lib.lesson_kit.controls import Slider
from lib.lesson_kit.scene import controls_of
from tools import cards, harness
from tools.benchmark import lessons
from tools.benchmark.report import Report
from tools.benchmark.tab import Tab
from tools.network import relay

MEGABIT = 125_000  # bytes
ROUND_TRIP_MS, READING_MS = 150, 1500
SLOWED = {"rate": 4}
WIFI = {"offline": False, "latency": ROUND_TRIP_MS, "downloadThroughput": 5 * MEGABIT, "uploadThroughput": 5 * MEGABIT}
FETCHED = """() => ['navigation', 'resource'].flatMap(kind => performance.getEntriesByType(kind))
    .reduce((bytes, entry) => bytes + entry.transferSize, 0)"""


def _first_visit(browser: Browser, url: str) -> tuple[float, float]:
    """Seconds and megabytes until the first figure, from an empty cache."""
    with browser.new_context(viewport={"width": 390, "height": 700}, is_mobile=True, has_touch=True) as phone:
        page = phone.new_page()
        throttle = phone.new_cdp_session(page)
        throttle.send("Network.enable")
        throttle.send("Network.emulateNetworkConditions", WIFI)
        throttle.send("Emulation.setCPUThrottlingRate", SLOWED)
        start = time.perf_counter()
        page.goto(url, wait_until="commit")
        page.wait_for_selector(harness.DRAWN, state="attached", timeout=120_000)
        return time.perf_counter() - start, page.evaluate(FETCHED) / 1e6


def _typical(browser: Browser, url: str) -> tuple[float, float]:
    _, *visits = (_first_visit(browser, url) for _ in range(4))  # the first warms the server
    return statistics.median(wait for wait, _ in visits), statistics.median(size for _, size in visits)


def _first_touch(tab: Tab) -> float | None:
    """Milliseconds from a slider's first move to its drawing, once the learner has read a sentence."""
    tab.page.wait_for_timeout(READING_MS)
    slider = tab.page.get_by_role("slider").first
    far_end = "Home" if slider.evaluate("s => s.value - s.min > s.max - s.value") else "End"
    return tab.response(partial(slider.press, far_end), pause=800)


def _hands(browser: Browser, report: Report, server: harness.Server, slugs: Sequence[str]) -> None:
    """Every goal in the lessons' cores that is reached by a slider, and every one of any run that is dragged."""
    with relay(server, ROUND_TRIP_MS / 1000) as slow:
        tab, touches = Tab(browser, server, cards.SCREENS["phone"]), dict[str, float]()
        tab.open(f"{slow.url}/?learn=length")
        tab.page.context.new_cdp_session(tab.page).send("Emulation.setCPUThrottlingRate", SLOWED)
        for deck in map(course.deck, slugs):
            for card in (card for card in deck.cards.values() if card.controls and not card.is_question):
                control = controls_of(card.scene)[card.controls[0]]
                if isinstance(control, lessons.DRAGGED) or (isinstance(control, Slider) and card in deck.core):
                    lessons.go(tab, f"{slow.url}/{course.card_link(deck.slug, card.key)}")
                    cards.rest(tab.page, deck, card)
                    if not isinstance(control, Slider):
                        lessons.time_grip(tab, report, f"on a phone {deck.slug}/{card.key}", target=5)
                    elif wait := _first_touch(tab):
                        touches[f"{deck.slug}/{card.key}"] = wait
        tab.page.close()
    # Sooner than a round trip means that the frames were there.
    middle, worst = statistics.median(touches.values()), max(touches.values())
    figures = report.at_most("median_ms", middle, ROUND_TRIP_MS), report.at_most("worst_ms", worst, ROUND_TRIP_MS)
    report.line(f"first touch on a phone ({len(touches)})", *figures, max(touches, key=touches.__getitem__))


def measure(browser: Browser, report: Report, plain: Path, slugs: Sequence[str]) -> None:
    with harness.serve(plain) as server:
        report.baseline["phone_s"], size = _typical(browser, server.url)
    report.line(f"baseline | phone_s={report.baseline['phone_s']:.2f} | mb={size:.2f}")
    with harness.serve(harness.ROOT / "launcher.py") as server:
        for path in ("?learn=length", slugs[0]):
            wait, size = _typical(browser, f"{server.url}/{path}")
            report.line(f"phone /{path}", report.ratio("phone_s", wait, 0.35), report.at_most("mb", size, 1.8))
        _hands(browser, report, server, [course.OPENING, *slugs])
