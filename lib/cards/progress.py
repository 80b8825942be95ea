"""The start page: an invitation, and the course with the learner's progress."""

from collections import Counter
from collections.abc import Sequence
from urllib.parse import urlencode

import htpy as h

from lib.browser.log import Log
from lib.cards.attempt import own_settings
from lib.cards.card_html import LOOK_WORDS, LOOKS, segment
from lib.cards.events import newest
from lib.cards.result import Outcome, result
from lib.cards.route import COURSE
from lib.figures import words
from lib.lesson_kit import course
from lib.lesson_kit.deck import Step
from lib.lesson_kit.text import Text
from lib.markup.elements import MAIN, emblem, link, phrase

BEGINNING = course.card_link(course.OPENING)
# What a learner may want after the core, which is every other lesson. Each has a heading in the opening's text.
WISHES = {
    "workings": ("training", "polynomial", "softmax"),
    "results": ("reading",),
    "reliance": ("calibration", "trust"),
}


def _summary(outcomes: Sequence[Outcome]) -> str:
    looks = Counter(LOOKS[outcome] for outcome in outcomes)
    if not (seen := len(outcomes) - looks["unseen"]):
        return "Not started"
    counts = (f"{looks[look]} {LOOK_WORDS[look]}" for look in ("right", "again") if looks[look])
    return " · ".join([f"{seen} of {words.count(len(outcomes), 'card')}", *counts])


def tile(address: str, slug: str, title: str, outcomes: Sequence[Outcome], question: str = "") -> h.Element:
    progress = bool(outcomes) and (h.span(".bl-steps")[list(map(segment, outcomes))], h.small[_summary(outcomes)])
    said = h.div[h.h3[title], question and h.p[phrase(question)], progress]
    return link(address, emblem(slug), said, look="bl-tile")


def _link_back(step: Step, log: Log) -> str:
    return COURSE.link(step) + own_settings(step, lambda each: log.about(each.id))


def left_off(slug: str, log: Log) -> str:
    """The link to the lesson's card that was opened last. After its recap, to what was skipped, or else the first."""
    deck = course.deck(slug)
    steps = [step for run in deck.runs for step in deck.steps(run)]
    last = max(steps, key=lambda step: log.get("open", step.id).at)
    if last.card is deck.recap:
        last = next((step for step in deck.steps() if not result(step, log.about(step.id)).settles(step)), steps[0])
    return _link_back(last, log)


def _ways_in(log: Log) -> h.Node:
    last = newest(sorted(log, key=lambda event: event.at), "open")
    if not (step := course.step(last.about)):
        return link(BEGINNING, "Meet the penguins", look=MAIN)
    left_at = _link_back(step, log)
    if last.value:
        plan = urlencode({"plan": last.value}, safe=",")
        homework = link(f"./?{plan}", "Back to your teacher's plan", look="bl-button")
        return link(f"{left_at}&{plan}", "Continue where you left off", look=MAIN), homework
    return link(left_at, "Continue where you left off", look=MAIN), link(
        BEGINNING, "From the beginning", look="bl-button"
    )


def _lesson_tile(slug: str, title: str, log: Log) -> h.Element:
    is_begun = any(event.about.partition("/")[0] == slug for event in log)
    steps = course.deck(slug).steps() if is_begun else ()  # one that was never opened needn't be loaded
    outcomes = [result(step, log.about(step.id)).outcome for step in steps]
    address = left_off(slug, log) if steps else course.card_link(slug)
    return tile(address, slug, title, outcomes, Text(slug)["question"])


def start_page(log: Log) -> h.Node:
    text, later = Text(course.OPENING), {slug for slugs in WISHES.values() for slug in slugs}
    core = [_lesson_tile(slug, course.numbered_title(slug), log) for slug in course.COURSE if slug not in later]
    wishes = [
        h.section[
            h.h3[phrase(text[f"wish {wish}"])],
            [_lesson_tile(slug, course.title(slug), log) for slug in course.COURSE if slug in slugs],
        ]
        for wish, slugs in WISHES.items()
    ]
    others = [
        link(address, h.div[h.h3[heading], h.p[phrase(text[section])]], look="bl-tile")
        for address, heading, section in (
            ("practice", "Practise until you can do it", "practice"),
            ("your_data", "Bring your own data", "own data"),
            ("workshop", "Teach with it", "teachers"),
        )
    ]
    invitation = h.div[
        h.h1[phrase(text["question"])], h.p[phrase(text["introduction"])], h.div(".bl-ways")[_ways_in(log)]
    ]
    return (
        h.section(".bl-hero")[invitation, emblem(course.OPENING)],
        h.section(".bl-course")[
            h.h2["Start with the core"],
            h.div(".bl-pairs")[core],
            h.h2["Then choose what you need"],
            h.div(".bl-wishes")[wishes],
            h.h2["When you are ready"],
            h.div(".bl-pairs")[_lesson_tile(course.REVIEW, course.title(course.REVIEW), log), others],
        ],
    )
