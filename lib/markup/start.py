"""The start page's invitation, and the course with the learner's progress."""

from collections.abc import Mapping
from html import escape

from lib.classroom import results
from lib.classroom.record import Outcome, own_settings
from lib.figures import words
from lib.lesson_kit import course
from lib.lesson_kit.text import Text
from lib.markup.elements import drawing, link, phrase, segments


def summary(outcomes: list[Outcome]) -> str:
    seen = len(outcomes) - outcomes.count("not started")
    if not seen:
        return "Not started"
    right, again = (sum(each in pair for each in outcomes) for pair in (("right", "solved"), ("wrong", "shown")))
    parts = [f"{seen} of {words.count(len(outcomes), 'card')}", f"{right} right" * bool(right)]
    return " · ".join(filter(None, [*parts, f"{again} worth another look" * bool(again)]))


def _tile(entries: Mapping[str, str], slug: str) -> str:
    outcomes = results.core_outcomes(entries, slug)
    inner = (
        f"{drawing(slug)}<div><h3>{escape(course.numbered_title(slug))}</h3><p>{phrase(Text(slug)['question'])}</p>"
        f'<span class="bl-steps">{segments(outcomes or ["not started"])}</span>'
        f"<small>{summary(outcomes)}</small></div>"
    )
    return link(course.card_link(slug), inner, "bl-tile")


def _ways_in(entries: Mapping[str, str]) -> str:
    slug, _, key = entries.get("last", "").partition("/")
    if slug not in course.DECKS or not (card := course.deck(slug).find(key)):
        return link(course.card_link(course.OPENING), "Meet the penguins", "bl-button bl-main")
    left_at = course.card_link(slug, key) + own_settings(entries, course.deck(slug), card)
    resume = link(left_at, "Continue where you left off", "bl-button bl-main")
    return resume + link(course.card_link(course.OPENING), "From the beginning", "bl-button")


def page(entries: Mapping[str, str]) -> str:
    text = Text(course.OPENING)
    tiles = "".join(_tile(entries, slug) for slug in course.DECKS if slug != course.OPENING)
    others = "".join(
        link(address, f"<div><h3>{heading}</h3><p>{phrase(text[section])}</p></div>", "bl-tile")
        for address, heading, section in (
            ("your_data", "Bring your own data", "own data"),
            ("workshop", "Teach with it", "teachers"),
        )
    )
    return (
        f'<section class="bl-hero"><div><h1>{phrase(text["question"])}</h1><p>{phrase(text["introduction"])}</p>'
        f'<div class="bl-ways">{_ways_in(entries)}</div></div>{drawing(course.OPENING, "hero.svg")}</section>'
        f'<section class="bl-course"><h2>The course</h2><div>{tiles}</div>'
        f"<h2>When you are ready</h2><div>{others}</div></section>"
    )
