"""The presenter: a plan as slides."""

from functools import partial

import streamlit as st

from lib.browser.log import Log
from lib.cards import events
from lib.cards.attempt import Attempt, carried
from lib.cards.route import Alone
from lib.cards.screen import for_room
from lib.lesson_kit.links import checked_address
from lib.markup import bar
from lib.markup.elements import Button, alert, as_string
from lib.plans import plans, presenter, slide_html, slides
from lib.plans.slides import Show
from lib.ui import address, chrome
from lib.ui.card_page import card_page
from lib.ui.page import Page, Tab, show_page
from lib.ui.share import own_address

WITHOUT_A_NAME = "90"


def show_presenter() -> None:
    display = chrome.begin("Present", "slides.css", "live.css")
    own = own_address()
    try:
        plan = plans.read(display.plan or WITHOUT_A_NAME)
        public = checked_address(display.address) if display.address else ""
    except ValueError as problem:
        chrome.markup(bar.plain(), "bar")
        st.error(f"This link can't be presented. {problem}")
        st.page_link("pages/workshop.py", label="Choose a plan")
        return
    kept = slides.kept(address.current() | {"address": public})
    if display.code:
        from lib.ui.teacher_pages import show_live_slides  # only a live class needs a database

        show_live_slides(public or own, kept)
        return
    every = slides.by_name(plan)
    here = every.get(display.slide) or every[slides.TITLE]
    # A log of its own: a slide always opens on its question, and the teacher's own results stay as they are.
    show_page(partial(_slide, Show(plan, here, public or own, slides.keeping(kept)), Log()), cards_follow=True)


def _slide(show: Show, log: Log, tab: Tab) -> Page:
    top = presenter.bar(show), alert(presenter.warning(show))
    if not (step := show.slide.step):
        return Page(top, slide_html.without_card(show, show.turns()), show.slide.name)
    for tap in (taps := [tap for tap in tab.browser.taps("answer", "show") if tap.about == step.id]):
        log.add(events.of_tap(tap, step, log.about(step.id)))
    attempt = Attempt(step, lambda each: log.about(each.id), Alone("") if show.slide.skill else show.plan)
    page, _, scene = card_page(tab, attempt, taps, partial(for_room, attempt))
    following = show.beside(1)
    inherits = following.step.card.inherits if following and following.step else ()
    back, forward = show.turns(carried(scene, inherits))
    # Forward shows the answer before it leaves, and Back takes the answer away again.
    if step.card.challenge and not attempt.done:
        forward = Button("Show the answer" if step.card.is_question else "Show one way", "show")
    elif step.card.challenge:
        back = show.to(show.slide, "Ask again", carried(scene, step.card.inherits))
    foot = slide_html.card_foot(show, slide_html.turning(back, forward))
    page.top, page.card = top, {**(page.card or {}), "onward": as_string(foot)}
    return page
