"""The workshop page: choose what to teach, and then present it, print it or set it as homework."""

from html import escape

import streamlit as st

from lib.classroom import plans
from lib.classroom.live import keys
from lib.classroom.live.room import Refused, Unreachable
from lib.classroom.plans import Plan
from lib.classroom.slides import keeping
from lib.lesson_kit import course
from lib.lesson_kit.deck import CORE
from lib.lesson_kit.links import app_address
from lib.lesson_kit.text import Text
from lib.markup.bar import OTHER_PAGES
from lib.markup.elements import link
from lib.markup.plan import classes, timetable
from lib.ui import chrome
from lib.ui.printing import show_printing
from lib.ui.progress import TEACHING
from lib.ui.share import public_address

OWN_CHOICE = "own"


def show_workshop() -> None:
    display = chrome.open_page(OTHER_PAGES["workshop"], "teacher.css")
    st.markdown("Choose what to teach. The slides, the worksheets and the homework all follow your plan.")
    choosing, using = st.container(key="stage").columns([5, 6], gap="large")
    with chrome.naming_slips():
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
        return plans.read(name or plans.USUAL)
    except ValueError as problem:
        notice.warning(f"{problem} Showing the usual one.")
        return plans.read(plans.USUAL)


def _plan(linked: Plan) -> Plan | None:
    ready = [plan.name for plan in plans.PLANS.values()]
    choice = st.segmented_control(
        "Plan",
        [*ready, OWN_CHOICE],
        default=linked.name if linked.name in ready else OWN_CHOICE,
        required=True,
        format_func=lambda name: "Choose lessons" if name == OWN_CHOICE else f"{name} minutes",
        key="workshop-plan",
        label_visibility="collapsed",
        wrap=True,
    )
    try:
        plan = plans.of_lessons(_picks(linked)) if choice == OWN_CHOICE else plans.read(choice)
    except ValueError as problem:
        st.info(str(problem))
        return None
    chrome.markup(timetable(plan), "timetable")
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


@st.fragment
def _live(plan: Plan, typed_address: str) -> None:
    st.header("Teach it live", anchor=False)
    st.markdown("Learners join with a code. Their phones follow your slides, and you see their votes and their lines.")
    with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
        starting = st.button("Start a live class", type="primary")
        real_names = st.checkbox("Ask for real names, which only you see")
    if starting:
        from lib.ui.live_class import teacher  # only a live class needs a database

        try:
            query = {"code": teacher.start(plan.name, real_names), "address": typed_address}
            st.switch_page("pages/present.py", query_params={key: value for key, value in query.items() if value})
        except (Refused, Unreachable) as problem:
            st.error(f"{problem} You can still present the slides.")
    if held := keys.every_key(TEACHING.record):
        chrome.markup(classes([key.room for key in held], keeping(typed_address)), "classes")
    TEACHING.keep_in_browser()


def _uses(plan: Plan, linked_address: str) -> None:
    address = public_address(linked_address)
    if not address:
        return
    typed = "" if address == app_address(st.context.url or "") else address
    _keep("address", typed)
    with st.container(key="use-live"):
        _live(plan, typed)
    with st.container(key="use-present"):
        st.header("Present it", anchor=False)
        st.markdown("Each card becomes a slide with a live picture, and a QR code that brings phones to the same card.")
        slides = link(f"present?plan={plan.name}{keeping(typed)}", "Open the slides", "bl-button")
        walk = f'<a class="bl-button" href="{escape(plan.link())}" target="_blank">See what learners see</a>'
        chrome.markup(f'<div class="bl-ways">{slides}{walk}</div>', "to-slides")
    with st.container(key="use-paper"):
        st.header("Print it", anchor=False)
        show_printing(plan, address)
    with st.container(key="use-homework"):
        st.header("Set it as homework", anchor=False)
        st.markdown("Send this link. Learners do the cards, press **Hand in**, and send you the file that they get.")
        st.code(plan.link(address=address), language=None, wrap_lines=True)
        chrome.markup(link("marking", "Mark the class's files", "bl-button"), "to-marking")
