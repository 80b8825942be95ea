"""The start page, and a plan's front page: the learner's way in, their progress, and their files."""

from functools import partial

import htpy as h
import streamlit as st

from lib.cards import progress
from lib.lesson_kit import course
from lib.markup import bar
from lib.markup.elements import alert
from lib.plans import plans
from lib.plans.front_page import Progress
from lib.ui import chrome, keeping
from lib.ui.card_page import show_cards, storage_warning, whose_work
from lib.ui.page import Page, Tab, show_page

UNKNOWN_PLAN = "The plan in this link isn't one that we know. Check the link, or ask your teacher for it again."


def show_start() -> None:
    with chrome.naming_errors():
        display = chrome.begin(bar.PRODUCT)
        # A link may set this card's slider without naming the card.
        if key := display.learn or ("length" if "length" in st.query_params else ""):
            show_cards(course.OPENING, key, display.plan)
        else:
            show_page(partial(_page, display.plan, {}), cards_follow=True)


def _page(plan_name: str, said: dict[str, h.Node], tab: Tab) -> Page:
    tab.learner.hear()
    try:
        plan = plans.read(plan_name) if plan_name else None
    except ValueError:
        plan = None
    keeping.hear(tab, plan, said)
    so_far = plan and Progress(plan, tab.learner.events_of)
    if so_far and (asking := whose_work(tab, lambda: so_far.done if tab.learner.may_be_another else "")):
        return asking
    if so_far:
        body: h.Node = so_far.welcome(), keeping.hand_in_box(tab, said, so_far.begun), so_far.runs()
    else:
        body = progress.start_page(tab.learner.log)
    top = bar.plain(), alert(UNKNOWN_PLAN * bool(plan_name and not plan)), storage_warning(tab)
    whole = h.div(class_="bl-plan" if plan else "bl-start")[body, keeping.foot(tab, said, in_plan=bool(plan))]
    return Page(top, whole, f"{plan_name} {tab.learner.log.name}")
