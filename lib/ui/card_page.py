"""A card on a page, for every audience, and the guided lesson's own page."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any
from urllib.parse import parse_qsl, urlsplit

import htpy as h
import streamlit as st

from lib.browser.browser import Tap
from lib.cards import card_html
from lib.cards.attempt import Attempt
from lib.cards.events import TAPS
from lib.cards.progress import left_off
from lib.cards.route import COURSE, WHY
from lib.cards.screen import Screen, for_learner
from lib.lesson_kit import course
from lib.lesson_kit.deck import Step
from lib.lesson_kit.scene import checked
from lib.marking import hand_in
from lib.markup import bar
from lib.markup.elements import MAIN, Button, alert
from lib.plans import plans
from lib.plans.front_page import Progress, hero
from lib.plans.plans import Plan
from lib.ui.address import Address, current, move_to
from lib.ui.figure import Figure
from lib.ui.page import Page, Tab, show_page
from lib.ui.server.process import preload

NO_SUCH_CARD = "This lesson has no card of that name, so here is its first one."
NOT_IN_PLAN = "The plan in this link can't be followed from here, so this is the whole lesson."
SOMEONE_ELSE = Button("I'm someone else", "switch")
NOT_STORED = "This browser won't keep your work when you close it."


def card_page(
    tab: Tab,
    attempt: Attempt,
    taps: Sequence[Tap],
    screen_of: Callable[[Any], Screen],
    log: str = "",
    plays: bool = False,
) -> tuple[Page, Screen, Any]:
    """With the screen and the scene that it shows. `taps` have been recorded, and now move the picture."""
    step, card = attempt.step, attempt.step.card
    address = Address(step.deck.slug, attempt.home)
    for tap in (tap for tap in [*taps, *tab.browser.taps("replay")] if tap.about == step.id):
        if tap.kind == "move":
            address.change(checked(card.scene, attempt.controls, tap.values))
        elif tap.kind in ("answer", "reset", "replay", "show"):
            to = card.end if tap.kind == "show" and attempt.done else attempt.home
            address.change({key: getattr(to, key) for key in card.controls})
            plays = tap.kind in ("replay", "show")
    is_loaded = not log or tab.browser.log(log).loaded
    was = tab.swap("card", (step, attempt.waiting and (is_loaded or None)))
    answered_now = was == (step, True) or (was == (step, None) and any(tap.kind == "answer" for tap in taps))
    scene = attempt.narrowed(address.latest)
    screen, controls = screen_of(scene), [key for key in attempt.controls if key not in address.display.hide]
    slots, place = card_html.slots(screen), step.id + "/asking" * attempt.waiting
    has_goal = bool(card.challenge) and not card.is_question
    page = Page(
        top=alert(address.complaint * (address.latest == address.scene)),
        key=f"{slots['key']} {place} {attempt.vote}",
        card=slots,
        figure=Figure(attempt.picture, scene, controls, address.change, "card", place),
        motion=attempt.motion(scene) if attempt.done and (plays or answered_now) else (),
        context={"log": log, "about": step.id, "vote": int(attempt.vote), "settings": card.settings(scene)},
        stored_taps={kind: name for kind, name in TAPS.items() if kind != "move" or has_goal} if log else {},
    )
    return page, screen, scene


def storage_warning(tab: Tab) -> h.Node:
    """Where the browser refuses to store anything, the work can still be taken away as a file."""
    if tab.browser.taps("results"):
        tab.learner.identify()
        tab.browser.offer(*hand_in.write_results(tab.learner.log))
    return tab.browser.blocked and alert(NOT_STORED, Button("Save it as a file", "results"))


def _resume(slug: str, tab: Tab) -> Page:
    """Only the browser knows where that is, so the address changes once it has told."""
    if tab.learner.is_loaded:
        found = dict(parse_qsl(urlsplit(left_off(slug, tab.learner.log)).query))
        move_to(current() | found)
        st.rerun()
    return Page(bar.plain(), key=bar.RESUME)


def show_cards(slug: str, key: str, plan_name: str = "") -> None:
    if key in ("", bar.RESUME):
        show_page(partial(_resume, slug), cards_follow=True)
        return
    deck, plan = course.deck(slug), None
    found = deck.find(key.removesuffix(WHY))
    step = Step(deck, found or deck.core[0])
    with suppress(ValueError):
        if plan_name and step in (named := plans.read(plan_name)).steps:
            plan = named
    notice = NO_SUCH_CARD if not found else NOT_IN_PLAN if plan_name and not plan else ""
    show_page(partial(_own_card, step, plan, key.endswith(WHY), notice, object()))
    if (following := course.following(slug)) in course.DECKS:
        preload(f"lib.lessons.{following}.cards")


def whose_work(tab: Tab, doubtful: Callable[[], str]) -> Page | None:
    """On a shared computer, the next learner must not carry on the last one's work.

    `doubtful` says what has been done here, if it may be someone else's.
    """
    learner = tab.learner
    for tap in tab.browser.taps("mine", "switch"):
        learner.switch() if tap.kind == "switch" else learner.confirm()
    if not (done := doubtful()):
        return None
    title = f"Are you {learner.name}?" if learner.name else "Is this your work?"
    lead = f"Someone has {done} in this browser. Nothing is lost, whichever you choose."
    question = hero(title, lead, Button("Yes, it's my work", "mine", look=MAIN).html(), SOMEONE_ELSE.html())
    return Page(bar.plain(), h.div(".bl-plan")[question], "whose work")


def _own_card(step: Step, plan: Plan | None, wants_to_write: bool, notice: str, visit: object, tab: Tab) -> Page:
    if taps := tab.learner.hear():
        tab.learner.confirm()
    if plan and (
        asking := whose_work(
            tab, lambda: Progress(plan, tab.learner.events_of).done if tab.learner.seems_to_have_left else ""
        )
    ):
        return asking
    log = tab.learner.log
    if tab.swap("visit", (visit, log.name)) != (visit, log.name):
        log.note("open", step.id, plan.name if plan else "")
    attempt = Attempt(step, lambda each: log.about(each.id), plan or COURSE, wants_to_write)
    page, screen, _ = card_page(tab, attempt, taps, partial(for_learner, attempt), log.name)
    page.top = card_html.bar(attempt, screen), page.top or alert(notice, tone="plain"), storage_warning(tab)
    return page
