"""Work through a lesson's cards in a browser, and save a picture of each: python -m tools.cards threshold --to FOLDER

Every card is shown as it opens, and again once it is answered. A prediction gets its longest wrong reply.
"""

import argparse
import io
import statistics
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from PIL import Image
from playwright.sync_api import Page

from lib.lesson_kit import course
from lib.lesson_kit.cards import Card
from lib.lesson_kit.deck import Deck, Step
from tools import harness

SCREENS = {"phone": (390, 700), "laptop": (1366, 768)}
SMALL_SCREENS = {"narrow": (320, 568), "short": (375, 553), "sideways": (667, 331), "wide": (844, 340)}
AT_REST = """key => document.querySelector(`.bl[data-card="${key}"]:not(.bl-moving, .bl-behind)`)
    && !document.querySelector('.bl-panels').getAnimations({subtree: true}).length
    && !document.querySelector('.bl-loading, .bl-pressed[data-act]')
    && document.querySelector('[data-test-script-state=notRunning]')"""
MEASURE = """() => {
    const main = document.querySelector('[data-testid=stMain]');
    const areas = [...document.querySelectorAll('.js-plotly-plot')].filter(plot => plot.checkVisibility())
        .map(({_fullLayout: {xaxis, yaxis}}) => xaxis._length * yaxis._length);
    let words = 0;
    for (const texts = document.createTreeWalker(main, NodeFilter.SHOW_TEXT); texts.nextNode();) {
        const holder = texts.currentNode.parentElement;
        const seen = holder.checkVisibility() && holder.getBoundingClientRect().width > 1;
        if (seen && !holder.closest('svg')) words += texts.currentNode.data.match(/\\p{L}{2,}/gu)?.length ?? 0;
    }
    const scrolls = main.scrollHeight > main.clientHeight + 2 || main.scrollWidth > main.clientWidth + 2;
    return [scrolls, areas.reduce((sum, area) => sum + area, 0) / innerWidth / innerHeight, words];
}"""

# What a learner could not see or use without scrolling. A plot with no upright scale is a strip, and may be low.
CRAMPED = """() => {
    const shown = selector => [...document.querySelectorAll(selector)].filter(node => node.checkVisibility());
    const plots = shown('.js-plotly-plot').flatMap(({_fullLayout: {xaxis, yaxis}}, _, all) => {
        const least = all.length === 1 ? 115 : yaxis.tickvals?.length === 0 ? 12 : 60;
        const [width, height] = [xaxis._length, yaxis._length].map(Math.round);
        return width < 115 || height < least ? [`a plot of ${width} x ${height}`] : [];
    });
    const needed = shown('.bl-plot, .bl-handle, .bl-note, .bl-slider, .bl-readouts div, .bl .bl-button');
    const hidden = needed.filter(node => {
        const {left, top, width, height} = node.getBoundingClientRect();
        const spare = node.matches('.bl-handle') ? width / 3 : 2;
        return Math.min(left, top, innerWidth - left - width, innerHeight - top - height) < -spare;
    });
    return [...plots, ...hidden.map(node => `${node.className} is off the screen`)];
}"""


class Sight(NamedTuple):
    key: str
    answered: bool
    scrolls: bool
    plot_share: float
    words: int


def rest(page: Page, deck: Deck, card: Card[Any]) -> None:
    for _ in range(2):  # a new size is drawn a frame after it is measured
        page.wait_for_function(AT_REST, arg=f"{deck.slug}/{card.key}", timeout=60_000)
        page.evaluate("new Promise(requestAnimationFrame).then(() => new Promise(requestAnimationFrame))")


def answer(page: Page, deck: Deck, card: Card[Any]) -> None:
    step = Step(deck, card)
    if step.wording.options:
        page.locator(f".bl-option[value={max(step.wrong_answers, key=lambda key: len(step.reply_to(key)))}]").click()
    elif card.is_question:
        page.get_by_label("Your answer").fill(step.solution)
        page.get_by_role("button", name="Check").click()
    else:
        for label in ["Hint"] * len(deck.hints(card)) + ["Show me"]:
            page.get_by_role("button", name=label).click()
            rest(page, deck, card)
    page.locator(".bl-note").wait_for()


def walk(page: Page, url: str, deck: Deck, cards: list[Card[Any]]) -> Iterator[Sight]:
    """Yields while the page still shows what was measured."""
    for place, card in enumerate(cards):
        link = f"{url}/{course.card_link(deck.slug, card.key)}"
        if place:
            page.evaluate("link => (history.pushState({}, '', link), dispatchEvent(new Event('popstate')))", link)
        else:
            page.goto(link)
        rest(page, deck, card)
        yield Sight(card.key, False, *page.evaluate(MEASURE))
        if card.challenge:
            answer(page, deck, card)
            rest(page, deck, card)
            yield Sight(card.key, True, *page.evaluate(MEASURE))


def save_sheets(pictures: list[Image.Image], name: Path) -> None:
    width, height = pictures[0].size
    across, down = max(2, 1700 // width), max(2, 1500 // height)
    for first in range(0, len(pictures), across * down):
        batch = pictures[first : first + across * down]
        sheet = Image.new("RGB", (across * (width + 10), -(-len(batch) // across) * (height + 10)), "grey")
        for place, picture in enumerate(batch):
            sheet.paste(picture, (place % across * (width + 10), place // across * (height + 10)))
        sheet.save(f"{name}-{first // (across * down) + 1}.png")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lesson", choices=course.DECKS)
    parser.add_argument("cards", nargs="*", help="keys of cards or of runs, such as core; all by default")
    parser.add_argument("--to", type=Path, required=True, help="the folder for the pictures")
    parser.add_argument("--screens", nargs="+", choices=SCREENS | SMALL_SCREENS, default=["phone"])
    parser.add_argument("--dark", action="store_true")
    options = parser.parse_args()
    deck, wanted = course.deck(options.lesson), set(options.cards)
    cards = [card for card in deck.cards.values() if not wanted or wanted & {card.key, deck.run_of(card)}]
    options.to.mkdir(parents=True, exist_ok=True)
    with harness.serve() as server, harness.chromium() as browser:
        for screen in options.screens:
            width, height = (SCREENS | SMALL_SCREENS)[screen]
            page = browser.new_page(viewport={"width": width, "height": height}, reduced_motion="reduce")
            page.emulate_media(color_scheme="dark" if options.dark else "light")
            sights, pictures = [], []
            for sight in walk(page, server.url, deck, cards):
                sights.append(sight)
                pictures.append(Image.open(io.BytesIO(page.screenshot())).convert("RGB"))
                state = "answered" * sight.answered + " SCROLLS" * sight.scrolls
                state += "".join(f" CRAMPED: {fault}" for fault in page.evaluate(CRAMPED))
                print(f"{screen} {sight.key}: plots {sight.plot_share:.2f}, {sight.words} words {state}")
            share = statistics.median([sight.plot_share for sight in sights if sight.plot_share] or [0])
            print(f"{screen} medians: plots {share:.2f}, {statistics.median(sight.words for sight in sights)} words")
            save_sheets(pictures, options.to / f"{deck.slug}-{screen}")
            page.close()


if __name__ == "__main__":
    main()
