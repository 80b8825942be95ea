"""The workshop page: choose what to teach, and then present it, print it or set it as homework."""

from contextlib import suppress
from functools import partial

import htpy as h
import streamlit as st

from lib.browser.log import Event, now
from lib.lesson_kit import course
from lib.lesson_kit.deck import CORE
from lib.lesson_kit.links import app_address
from lib.lesson_kit.text import Text
from lib.live_class import keys, private_view
from lib.live_class.keys import ClassKeys, Key
from lib.live_class.limits import Refused
from lib.live_class.room import YES
from lib.live_class.state import TEACHER
from lib.markup.bar import OTHER_PAGES
from lib.markup.elements import alert, file_button, link
from lib.plans import plans
from lib.plans.front_page import timetable
from lib.plans.plans import Plan
from lib.plans.ready import READY
from lib.plans.slides import keeping
from lib.ui import chrome, database
from lib.ui.class_page import visitor
from lib.ui.exam_setting import show_exam_setting
from lib.ui.page import Page, Tab, show_page, this_tab, zone
from lib.ui.printing import paper_settings, show_printing
from lib.ui.share import public_address

USUAL, OWN_CHOICE = "period", "own"
DOUBLE_TAP_MS = 2000


def show_workshop() -> None:
    display = chrome.open_page(OTHER_PAGES["workshop"], "teacher.css")
    st.markdown("Choose what to teach. The slides, the worksheets and the homework all follow your plan.")
    choosing, using = st.container(key="stage").columns([5, 6], gap="large")
    with chrome.naming_errors():
        with choosing:
            plan = _plan(_linked(display.plan))
        if plan:
            _keep("plan", plan.name)
            with using:
                _uses(plan, display.address)


def _keep(name: str, value: str) -> None:
    """In the link, so that a reload loses nothing."""
    if not value:
        st.query_params.pop(name, None)
    elif st.query_params.get(name) != value:
        st.query_params[name] = value


def _linked(name: str) -> Plan:
    notice = st.empty()
    try:
        plan = plans.read(name or USUAL)
        return plan if plan.runs else plans.read(USUAL)  # on the way back from a test, which has no cards
    except ValueError as problem:
        notice.warning(f"{problem} Showing the usual one.")
        return plans.read(USUAL)


def _plan(linked: Plan) -> Plan | None:
    first = st.session_state.setdefault("linked plan", linked.name)  # so that the choices stay put
    ready = [name for name, plan in READY.items() if plan.title or name in (first, linked.name)]
    choice = st.pills(
        "Plan",
        [*ready, OWN_CHOICE],
        default=linked.name if linked.name in ready else OWN_CHOICE,
        required=True,
        format_func=lambda name: "Choose lessons" if name == OWN_CHOICE else plans.PLANS[name].title,
        key="workshop-plan",
        label_visibility="collapsed",
        wrap=True,
    )
    try:
        plan = plans.of_lessons(_picks(linked)) if choice == OWN_CHOICE else plans.read(choice)
    except ValueError as problem:
        st.info(str(problem))
        return None
    story = choice in READY and READY[choice].story
    chrome.markup(h.div[story and h.p[story], timetable(plan)], "timetable")
    return plan


def _picks(linked: Plan) -> list[str]:
    """They begin as the plan that was showing."""
    lessons = st.pills(
        "Lessons",
        course.DECKS,
        selection_mode="multi",
        wrap=True,
        default=[run.slug for run in linked.runs if run.run == CORE],
        format_func=lambda slug: Text(slug)["name"],
        key="workshop-lessons",
    )
    deeper = {
        f"{slug}.{run}": f"{Text(slug)['name']}: {course.deck(slug).run_title(run)}"
        for slug in course.DECKS
        if slug in lessons
        for run in course.deck(slug).deeper
    }
    runs = st.multiselect(
        "Go deeper",
        list(deeper),
        [name for run in linked.runs if (name := f"{run.slug}.{run.run}") in deeper],
        format_func=deeper.__getitem__,
        placeholder="Add short runs of further cards",
        key="workshop-deeper",
    )
    return [*lessons, *runs]


def _start_class(kept: str, label: str, plan: str) -> None:
    with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
        starting = st.button(label, type="primary")
        real_names = st.checkbox("Ask for real names, which only you see", key=f"real names: {label}")
    try:
        tab = this_tab()
        if starting and now() - tab.kept("class started", int) > DOUBLE_TAP_MS:
            key = Key(database.classes().start(plan, real_names, visitor(tab)), plan, now())
            ClassKeys(tab.browser).keep(key)
            tab.swap("class started", now())
            # If the server turned the page, a message from this one could arrive there, and leave it blank.
            tab.browser.send_to(f"present?code={key.code}{kept}")
            st.rerun()
        st.caption(database.description())
    except Refused as problem:
        st.error(f"{problem} You can still present the slides.")


def _live(plan: Plan, kept: str) -> None:
    st.header("Teach it live", anchor=False)
    st.markdown("Learners join with a code. Their phones follow your slides, and you see their votes and their lines.")
    _start_class(kept, "Start a live class", plan.name)
    show_page(partial(_classes, kept))


def _settle_deletions(held: ClassKeys) -> None:
    """A class that was deleted elsewhere leaves this browser, and one that was deleted here stays deleted."""
    classes = database.classes()
    listings = classes.store.find([key.code for key in held.all()])
    for key in held.all():
        listing = listings.get(key.code)
        if listing and listing.id == key.id and listing.deleted and key.plan:
            held.bury(key, Event("deleted", value=YES, at=1))
        elif key.deleted and not (listing and listing.deleted):
            (live := classes.open(key.code)).claim(key.id)
            live.add({TEACHER: [Event("deleted", value=YES, at=key.deleted)]})


def _classes(kept: str, tab: Tab) -> Page:
    held, problem = ClassKeys(tab.browser), ""
    for tap in tab.browser.taps("file"):
        try:
            held.adopt(*keys.from_file(tap.content))
        except ValueError as error:
            problem = str(error)
    if held.all() and tab.swap("classes checked", minute := now() // 60_000) != minute:
        with suppress(Refused):
            _settle_deletions(held)
    listed = private_view.classes([key for key in held.all() if key.plan], kept, zone())
    return Page(body=(listed, file_button("Open a class that you saved as a file", "bl-other"), alert(problem)))


def _uses(plan: Plan, linked_address: str) -> None:
    address = public_address(linked_address)
    if not address:
        return
    typed = "" if address == app_address(st.context.url or "") else address
    _keep("address", typed)
    live, present, paper = (st.container(key=f"use-{name}") for name in ("live", "present", "paper"))
    with paper:  # first, because the slides' links carry its settings
        st.header("Print it", anchor=False)
        settings = paper_settings()
    kept = keeping(st.query_params.to_dict())
    with live:
        _live(plan, kept)
    with present:
        st.header("Present it", anchor=False)
        st.markdown("Each card becomes a slide with a live picture, and a QR code that brings phones to the same card.")
        slides = link(f"present?plan={plan.name}{kept}", "Open the slides", look="bl-button")
        walk = h.a(".bl-button", href=plan.link(), target="_blank")["See what learners see"]
        chrome.markup(h.div(".bl-ways")[slides, walk], "to-slides")
    with paper:
        show_printing(plan, address, settings)
    with st.container(key="use-homework"):
        st.header("Set it as homework", anchor=False)
        st.markdown("Send this link. Learners do the cards, press **Hand in**, and send you the file that they get.")
        st.code(plan.public_link(address), language=None, wrap_lines=True)
        if plan.practice:
            st.markdown("This link sets practice on the plan's skills. It is handed in and marked in the same way.")
            st.code(f"{address.rstrip('/')}/{plan.practice}", language=None, wrap_lines=True)
        chrome.markup(link("marking", "Mark the class's files", look="bl-button"), "to-marking")
    show_exam_setting(plan, address, settings, partial(_start_class, kept))
