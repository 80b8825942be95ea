"""A learner in a live class: the way in, and then whatever the teacher has them do."""

from collections.abc import Hashable
from functools import partial
from urllib.parse import parse_qsl

import htpy as h
import streamlit as st

from lib.cards.events import TAPS
from lib.cards.result import position
from lib.cards.route import WHY
from lib.lesson_kit.deck import Step
from lib.live_class import exam, phone
from lib.live_class.codes import CODE_LENGTH, read_code
from lib.live_class.limits import Refused
from lib.live_class.participant import POLL_SECONDS, Participant
from lib.live_class.room import Room
from lib.live_class.state import LiveClass
from lib.live_class.watchers import Watcher
from lib.markup import bar
from lib.plans.front_page import Progress
from lib.ui import address, chrome, database
from lib.ui.card_page import card_page, storage_warning
from lib.ui.class_page import visitor, watch
from lib.ui.exam_page import exam_page
from lib.ui.page import Page, Tab, show_page

NO_CODE = f"A class's code has {CODE_LENGTH} letters, and no vowels. Check it."
STORING_SECONDS = 1  # that a vote waits for the database, to save drawing the card twice


def show_join() -> None:
    display = chrome.begin("Join a class", "live.css")
    show_page(partial(_page, display.code), cards_follow=True)


def _asking(tab: Tab, problem: str) -> Page:
    for tap in tab.browser.taps("code"):
        if tap.value.strip():
            tab.browser.mail()  # so that the next page says that this tap is done
            st.switch_page("pages/join.py", query_params={"code": read_code(tap.value) or tap.value})
    return Page(bar.plain(), phone.code_form(problem), "code")


def _page(typed_code: str, tab: Tab) -> Page:
    if not (code := read_code(typed_code)):
        return _asking(tab, NO_CODE * bool(typed_code))
    me = tab.kept(("class", code), lambda: Participant(tab.browser, code))
    try:
        if not me.id:
            database.classes().guesses.check(visitor(tab))
        live = database.classes().open(code)
        return _in_class(tab, me, live) if me.id else _door(tab, me, live)
    except Refused as problem:
        return _asking(tab, f"{problem} The lessons still work, and you can try again.")


def _door(tab: Tab, me: Participant, live: LiveClass) -> Page:
    watcher, room, problem = Watcher(live, lambda: (live.looked, bool(live.room), live.trouble)), live.room, ""
    if not room:
        if live.looked and not live.id:
            database.classes().guesses.count(visitor(tab), live.code)
        problem = f"No class has the code {live.code}. Check it against your teacher's screen."
        if live.deleted or not live.looked:
            problem = "This class has been deleted." if live.deleted else f"{live.trouble} Looking for your class…"
        page = _asking(tab, problem.strip())
    else:
        for tap in tab.browser.taps("join"):
            try:
                me.join(live, room, tap)
                return _in_class(tab, me, live)
            except Refused as refusal:
                problem = str(refusal)
        page = Page(bar.plain(), phone.door(room, problem), "door")
    return watch(tab, page, watcher)


def _news(me: Participant, live: LiveClass, place: str) -> Hashable:
    """All that this learner's screen depends on."""
    if not (room := live.room):
        return live.deleted, live.trouble
    common = live.trouble, me.is_stored, room.has_removed(me.known_id), room.pace
    if begun := exam.showing(room):
        return common, begun
    slide = room.slide if room.pace == "paced" else room.slides.get(place.removesuffix(WHY))
    step = slide.step if slide else None
    stage = room.stage(step) if step and step.card.is_question else None
    return common, slide and slide.name, stage


def _in_class(tab: Tab, me: Participant, live: LiveClass) -> Page:
    taps = me.hear(live)
    if taps:
        live.wait(lambda: me.is_stored, STORING_SECONDS)
    place, is_stored = address.current().get("slide", ""), me.is_stored
    watcher = Watcher(live, partial(_news, me, live, place))
    room, alias = live.room if me.belongs_to(live) else None, me.log.get("alias").value
    ways: h.Node = None
    page = Page(context={"log": me.log.name}, stored_taps=TAPS)
    if not room:
        page.body = phone.OVER if live.deleted and me.belongs_to(live) else phone.ONE_MOMENT
    elif room.has_removed(me.id) or room.pace == "paused":
        page.body = phone.REMOVED if room.has_removed(me.id) else phone.PAUSED
    elif begun := exam.showing(room):
        tab.swap("class card", None)
        title = "Your test" if room.plan.is_test else "Closing quiz"
        page, ways = exam_page(tab, me, exam.Paper(begun, live, me.id), title, is_stored)
    else:
        if room.pace == "paced" and place != room.slide.name + WHY:
            place = room.slide.name
        if (slide := room.slides.get(place.removesuffix(WHY))) and slide.step:
            _arrive(tab, me, live, room, slide.step, place)
            attempt = me.attempt(room, slide.step, place.endswith(WHY))
            screen_of = partial(phone.screen, attempt, paced=room.pace == "paced", is_stored=is_stored)
            page, *_ = card_page(tab, attempt, taps, screen_of, me.log.name)
            page.context["take"], ways = room.stage(slide.step).take, room.pace == "free" and phone.steps(attempt)
        else:
            tab.swap("class card", None)
            address.move_to({"code": me.code})
            if room.pace == "free":
                so_far = Progress(room.plan, partial(room.counted, me.log))
                page.body = h.div(".bl-plan")[so_far.welcome(), so_far.runs()]
            else:
                page.body = phone.between_cards(room, alias)
    if room:
        me.share(room, tab.learner.log)
    page.top = phone.bar(alias, live.trouble or me.problem, ways), storage_warning(tab)
    page.is_stored = is_stored
    return watch(tab, page, watcher, POLL_SECONDS)


def _arrive(tab: Tab, me: Participant, live: LiveClass, room: Room, step: Step, place: str) -> None:
    """The learner's own settings come back, and those that this card takes over from the one before."""
    here = me.code, step, room.stage(step).take
    if tab.swap("class card", here) != here:
        source = (room.plan.beside(step, -1) if step.card.inherits else None) or step
        settings = position(room.counted(me.log, source)) or ""
        address.move_to({"code": me.code, "slide": place} | dict(parse_qsl(settings)))
        me.open(live, room, step)
