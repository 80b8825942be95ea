"""Each skill's problems: getting the solution, and then new numbers."""

from playwright.sync_api import Page

from lib.practice.catalogue import every_skill
from tools.benchmark import cards
from tools.benchmark.report import Report
from tools.benchmark.tab import Tab


def _answer(page: Page) -> None:
    fields = page.locator("[name=typed]").all()
    for field in fields:
        field.fill("7")
    (page.get_by_role("button", name="Check") if fields else page.locator("button.bl-option").first).click()
    page.locator(".bl-note").wait_for()


def measure(tab: Tab, report: Report) -> None:
    page, waits = tab.page, {"new problem": dict[str, float](), "solution": dict[str, float]()}
    for key in every_skill():
        page.goto(f"{tab.server.url}/practice?skill={key}")
        page.get_by_role("button", name="Hint", exact=True).wait_for()
        tab.rest(700)
        tab.response(lambda: _answer(page), pause=600)
        waits["solution"][key] = page.evaluate(cards.WAIT, True)
        tab.response(page.get_by_role("button", name="New numbers").click, pause=600)
        waits["new problem"][key] = page.evaluate(cards.WAIT, True)
    cards.report_waits(report, waits)
