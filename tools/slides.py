"""Click through a plan's slides in a browser, and save a picture of each: python -m tools.slides 90 --to FOLDER"""

import argparse
import io
from collections.abc import Iterator
from pathlib import Path

from PIL import Image
from playwright.sync_api import Page

from lib.plans import plans, slides
from lib.plans.plans import Plan
from tools import harness
from tools.cards import MEASURE, Sight, rest, save_sheets


def walk(page: Page, url: str, plan: Plan) -> Iterator[Sight]:
    """With a clicker's one key. Yields while the page still shows what was measured."""
    page.goto(f"{url}/present?plan={plan.name}")
    for slide in slides.of_plan(plan):
        if step := slide.step:
            rest(page, *step)
        else:
            page.locator(f'[data-slide="{slide.name}"]').wait_for()
            page.locator(".bl").wait_for(state="detached")
        yield Sight(slide.name, False, *page.evaluate(MEASURE))
        page.keyboard.press("PageDown")
        if step and step.card.challenge:
            page.get_by_role("button", name="Ask again").wait_for()
            rest(page, *step)
            yield Sight(slide.name, True, *page.evaluate(MEASURE))
            page.keyboard.press("PageDown")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("plan", type=plans.read, help="as a link writes it")
    parser.add_argument("--to", type=Path, required=True, help="the folder for the pictures")
    parser.add_argument("--size", type=int, nargs=2, default=(1280, 720), metavar=("WIDTH", "HEIGHT"))
    options = parser.parse_args()
    options.to.mkdir(parents=True, exist_ok=True)
    with harness.serve() as server, harness.chromium() as browser:
        width, height = options.size
        page, pictures = browser.new_page(viewport={"width": width, "height": height}, reduced_motion="reduce"), []
        for sight in walk(page, server.url, options.plan):
            pictures.append(Image.open(io.BytesIO(page.screenshot())).convert("RGB"))
            print(
                f"{sight.key}: plots {sight.plot_share:.2f}" + " answered" * sight.answered + " SCROLLS" * sight.scrolls
            )
        save_sheets(pictures, options.to / "slides")


if __name__ == "__main__":
    main()
