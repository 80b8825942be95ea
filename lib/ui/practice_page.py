"""The practice page: the list of skills, and a problem."""

from functools import partial
from urllib.parse import urlencode

import htpy as h

from lib.cards.attempt import Attempt
from lib.cards.route import Alone
from lib.markup import bar
from lib.markup.elements import alert
from lib.practice import catalogue, mastery, overview, sitting
from lib.practice.mastery import Standing
from lib.practice.skill import Skill
from lib.ui import address, chrome
from lib.ui.card_page import card_page, storage_warning
from lib.ui.page import Page, Tab, show_page, zone

UNKNOWN = "There is no skill of that name, so here are all of them."


def show_practice() -> None:
    chrome.begin("Practice", "practice.css")
    show_page(partial(_page, dict(address.current()), object()), cards_follow=True)


def _page(query: dict[str, str], visit: object, tab: Tab) -> Page:
    taps, log, every = tab.learner.hear(), tab.learner.log, catalogue.every_skill()
    listed = catalogue.of_lessons(query.get("lesson", ""))
    kept = urlencode({"lesson": query["lesson"]}) if listed else ""
    way_out, due = "practice" + f"?{kept}" * bool(kept), sitting.due(log, zone())
    in_review, skill = "review" in query, every.get(query.get("skill", ""))
    if (skill or in_review) and not tab.learner.is_loaded:  # the problem depends on what has been practised
        return Page(bar.plain(), key="waiting")
    choice: list[Skill] = due if in_review else [skill] if skill else []
    was_for, asked = tab.swap("problem", (None, None)) or (None, None)
    wants_another = any(asked and tap.about == asked.id for tap in tab.browser.taps("another"))
    if was_for != (visit, log.name) or wants_another or not asked:
        asked = sitting.ask(log, choice, in_review) if choice else None
    if not asked:
        body = overview.overview(listed or list(every.values()), mastery.standings(log), due, f"&{kept}" * bool(kept))
        top = bar.plain(), alert(UNKNOWN * ("skill" in query), tone="plain"), storage_warning(tab)
        return Page(top, h.div(".bl-start")[body], f"skills {kept}")
    tab.swap("problem", ((visit, log.name), asked))
    standing = mastery.standings(log).get(asked.skill, Standing())
    attempt = Attempt(catalogue.step_to_show(asked), lambda step: log.about(step.id), Alone(way_out))
    page, *_ = card_page(tab, attempt, taps, partial(sitting.screen, asked, attempt, standing, bool(due)), log.name)
    page.top = overview.top(standing, way_out, len(due) * in_review), storage_warning(tab)
    return page
