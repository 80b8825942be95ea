"""Each lesson's cards: turning to the next, getting a verdict, and dragging a handle on the plot."""

import statistics
from collections.abc import Mapping, Sequence
from functools import partial

from lib.lesson_kit import course
from lib.lesson_kit.controls import Slider
from lib.lesson_kit.scene import controls_of
from tools import cards
from tools.benchmark import lessons
from tools.benchmark.report import Report
from tools.benchmark.tab import Tab

# From the last press until the card's words are there, or its picture if that comes later.
WAIT = "with_picture => Math.max(watch.worded, with_picture && watch.drawn.at(-1) || 0) - watch.acted.at(-1)"


def report_waits(report: Report, waits: Mapping[str, Mapping[str, float]]) -> None:
    """For each kind of wait, the milliseconds by card."""
    for name, found in waits.items():
        middle = report.ratio("median_ms", statistics.median(found.values()), 0.5, against="step_ms")
        worst = report.ratio("worst_ms", max(found.values()), 0.75, against="step_ms")
        slowest = sorted(found, key=found.__getitem__, reverse=True)[:3]
        report.line(f"{name} ({len(found)})", middle, worst, *(f"{card}={found[card]:.0f}" for card in slowest))


def measure(tab: Tab, report: Report, slugs: Sequence[str]) -> None:
    page, waits = tab.page, {"next card": dict[str, float](), "verdict": dict[str, float]()}
    for slug in slugs:
        deck = course.deck(slug)
        page.goto(f"{tab.server.url}/{course.card_link(slug)}")
        cards.rest(page, deck, deck.core[0])
        for card in deck.core:
            if card.is_question:
                tab.response(partial(cards.answer, page, deck, card))
                waits["verdict"][f"{slug}/{card.key}"] = page.evaluate(WAIT, False)
                cards.rest(page, deck, card)
            for key in card.controls:
                if isinstance(control := controls_of(card.scene)[key], Slider):
                    lessons.time_slider(tab, report, f"card {slug}/{card.key} {key}", control)
                elif page.locator(".bl-grip").count() and card.full_picture(card.end).panels[0].control == key:
                    lessons.time_grip(tab, report, f"card {slug}/{card.key} {key}")
            if card is not deck.recap:
                tab.response(page.locator(".bl-onward > :last-child").click, pause=600)
                waits["next card"][f"after {slug}/{card.key}"] = page.evaluate(WAIT, True)
    report_waits(report, waits)
