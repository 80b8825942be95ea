"""The practice page: the list of skills, and a problem."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

import htpy as h

from lib.cards.attempt import Attempt
from lib.cards.route import Alone
from lib.figures import words
from lib.markup import bar
from lib.markup.elements import alert
from lib.plans import plans
from lib.practice import catalogue, mastery, overview, sitting
from lib.practice.homework import Homework
from lib.practice.mastery import Standing
from lib.practice.skill import Skill
from lib.ui import address, chrome, keeping
from lib.ui.card_page import card_page, storage_warning, whose_work
from lib.ui.page import Page, Tab, show_page, zone

UNKNOWN = "This link names a skill that we don't have, so here are all of them."


class Selection(NamedTuple):
    """The skills that a link is about."""

    skills: Sequence[Skill]
    kept: str = ""  # the part of the link that says so
    homework: Homework | None = None
    problem: str = ""


def _selection(query: dict[str, str]) -> Selection:
    every = catalogue.every_skill()
    if own := catalogue.of_lessons(query.get("lesson", "")):
        return Selection(own, f"lesson={own[0].lesson}")
    with suppress(ValueError):
        if name := query.get("plan"):
            homework = Homework.of((plan := plans.read(name)).exam.skills)
            return Selection(homework.skills, f"plan={plan.name}", homework)
        homework = Homework.of(query.get("skills", "").split(","))
        return Selection(homework.skills, f"skills={','.join(skill.key for skill in homework.skills)}", homework)
    is_wrong = "skills" in query or "plan" in query or query.get("skill", next(iter(every))) not in every
    return Selection(list(every.values()), problem=UNKNOWN * is_wrong)


def show_practice() -> None:
    chrome.begin("Practice", "practice.css")
    query = address.current()
    skill = catalogue.every_skill().get(query.get("skill", ""))
    if skill or "review" in query:
        show_page(partial(_problem, _selection(query), skill, object()))
    else:
        show_page(partial(_list, _selection(query), {}), cards_follow=True)


def _list(selection: Selection, said: dict[str, h.Node], tab: Tab) -> Page:
    tab.learner.hear()
    keeping.hear(tab, selection.homework, said)
    standings = mastery.standings(mastery.tries(tab.learner.log))
    tried = sum(standings[skill.key].tried for skill in selection.skills if skill.key in standings)
    done = f"tried {words.count(tried, 'problem')} of these skills" * bool(tried)
    if selection.homework and (asking := whose_work(tab, lambda: done * tab.learner.may_be_another)):
        return asking
    due = sitting.due(selection.skills, standings, zone())
    body = (
        overview.welcome(selection.skills, standings, due, selection.kept),
        bool(selection.homework) and keeping.hand_in_box(tab, said, bool(tried)),
        overview.by_lesson(selection.skills, standings, due, selection.kept),
        keeping.foot(tab, said, in_plan=bool(selection.homework)),
    )
    top = bar.plain(), alert(selection.problem, tone="plain"), storage_warning(tab)
    return Page(
        top, h.div(class_="bl-plan" if selection.kept else "bl-start")[body], f"{selection.kept} {tab.learner.log.name}"
    )


def _problem(selection: Selection, skill: Skill | None, visit: object, tab: Tab) -> Page:
    """Without a skill, it is a review."""
    was_for, asked = tab.kept("problem", lambda: (None, None))
    if asked and was_for == (visit, tab.learner.log.name):
        sitting.keep(tab.learner.log, asked)  # other tabs may have cleared it away as forgotten
    if taps := tab.learner.hear():
        tab.learner.confirm()
    if not tab.learner.is_loaded:  # the problem depends on what has been practised
        return Page(bar.plain(), key="waiting")
    log = tab.learner.log
    standings = mastery.standings(mastery.tries(log))
    due, way_out = sitting.due(selection.skills, standings, zone()), f"practice?{selection.kept}".rstrip("?")
    tab.swap("problem", (None, None))
    if was_for != (visit, log.name) or not asked or any(tap.about == asked.id for tap in tab.browser.taps("another")):
        if not (skill or due):
            return _list(selection, {}, tab)
        asked = sitting.ask(log, [skill] if skill else due, standings, in_review=not skill)
    tab.swap("problem", ((visit, log.name), asked))
    standing = standings.get(asked.skill, Standing())
    attempt = Attempt(catalogue.step_to_show(asked), lambda step: log.about(step.id), Alone(way_out))
    page, *_ = card_page(tab, attempt, taps, partial(sitting.screen, asked, attempt, standing, bool(due)), log.name)
    page.top = overview.top(standing, way_out, None if skill else len(due)), storage_warning(tab)
    return page
