"""The bar at the top of every page, with the menu."""

from html import escape
from typing import Any

from lib.classroom.attempt import Attempt
from lib.classroom.plans import Plan, Step
from lib.classroom.record import standing
from lib.lesson_kit import course
from lib.lesson_kit.text import Text
from lib.markup.card import address_of, previous
from lib.markup.elements import OUTCOMES, link

PRODUCT = "Boundary Lab"
OTHER_PAGES: dict[str, str] = {"your_data": "Your own data", "workshop": "Run a workshop"}
BRAND = link("./", PRODUCT, "bl-brand")
CURRENT = 'aria-current="page"'


def _menu(slug: str = "") -> str:
    entries = [link("./", "Start page", more="autofocus")]
    if slug in course.COURSE:
        entries.append(link(slug, "Explore this lesson freely"))
    entries.append("<hr>")
    for other in course.DECKS:
        entries.append(
            link(course.card_link(other), escape(course.numbered_title(other)), more=CURRENT * (other == slug))
        )
    others = (link(page, label) for page, label in OTHER_PAGES.items())
    return _opening([*entries, "<hr>", *others, link("join", "Join a live class")])


def _plan_menu(plan: Plan, here: Step) -> str:
    runs = [link(plan.link(run.steps[0]), escape(run.name), more=CURRENT * (here in run.steps)) for run in plan.runs]
    front = link(plan.link(), "Your progress, and Hand in", more="autofocus")
    return _opening([front, "<hr>", *runs, "<hr>", link("./", "The whole course")])


def _opening(entries: list[str]) -> str:
    return (
        '<button type="button" class="bl-menu-button" popovertarget="bl-menu" aria-label="All pages">'
        '<svg viewBox="0 0 20 20" aria-hidden="true"><path d="M2 4.5h16M2 10h16M2 15.5h16"/></svg></button>'
        f'<nav id="bl-menu" aria-label="All pages" popover>{"".join(entries)}</nav>'
    )


def plain() -> str:
    teachers = link("workshop", "For teachers", "bl-aside")
    return f'<header class="bl-bar">{BRAND}{teachers}{_menu()}</header>'


def exploring(slug: str) -> str:
    invitation = link(course.card_link(slug), "Take the guided lesson", "bl-button bl-main")
    title = f"<h1><small>Explore</small> {escape(course.title(slug))}</h1>"
    return f'<header class="bl-bar bl-exploring">{BRAND}{title}{invitation}{_menu(slug)}</header>'


def steps(attempt: Attempt[Any]) -> str:
    deck = attempt.deck
    run, marks = deck.runs[deck.run_of(attempt.card)], []
    for place, card in enumerate(run, 1):
        outcome = standing(attempt.record.entries, deck, card).outcome
        here = 'aria-current="step"' * (card is attempt.card)
        label = f'aria-label="Card {place} of {len(run)}, {OUTCOMES[outcome]}"'
        address = address_of(attempt, Step(deck, card))
        marks.append(link(address, f'<i data-outcome="{outcome}"></i>', more=f"{label} {here}"))
    return f'<nav class="bl-steps" aria-label="Cards">{"".join(marks)}</nav>'


def learning(attempt: Attempt[Any]) -> str:
    slug, plan = attempt.deck.slug, attempt.plan
    back = link(previous(attempt), "‹", "bl-back", 'aria-label="Back"')
    name = f'<span class="bl-where">{escape(Text(slug)["name"])}</span>'
    if plan:
        ways = link(plan.link(), "Your progress", "bl-aside") + _plan_menu(plan, attempt.step)
    else:
        ways = link(slug, "Explore", "bl-aside") * (slug in course.COURSE) + _menu(slug)
    return f'<header class="bl-bar bl-learning">{back}{BRAND}{name}{steps(attempt)}{ways}</header>'
