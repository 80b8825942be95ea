"""The workshop page: choose what to teach, and download the handouts."""

from collections.abc import Callable
from dataclasses import dataclass

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from lib.handouts import plans
from lib.handouts.assembly import make
from lib.handouts.errors import PrintingError
from lib.handouts.order import DEFAULT_TITLE, LONGEST_TITLE, PAPERS, VARIANTS, Handouts, Order
from lib.handouts.plans import Plan
from lib.lesson_kit import course
from lib.ui import chrome
from lib.ui.download import download_button
from lib.ui.share import public_address

OWN_CHOICE = 0


@dataclass
class Desk:
    """The teacher's newest order. A download runs outside the page, and can't read the widgets."""

    order: Order | None = None
    problem: str | None = None

    def handouts(self) -> Handouts:
        if self.order is None:
            raise PrintingError("The page says what is missing from the order.")
        return make(self.order)


def show_workshop() -> None:
    chrome.open_page(chrome.OTHER_PAGES["workshop"])
    st.markdown(
        "A worksheet for your learners, and an answer key with teacher's notes for you. "
        "Each scene on paper has a QR code that opens it here."
    )
    desk: Desk = st.session_state.setdefault("workshop-desk", Desk())
    settings, results = st.container(key="stage").columns(2, gap="large")
    with results:
        st.header("Handouts", anchor=False)
        _buttons(desk)
        outcome = st.container()
    with settings:
        _order(desk, outcome, offered=desk.problem is None)


@st.fragment
def _order(desk: Desk, outcome: DeltaGenerator, offered: bool) -> None:
    """Runs apart from the buttons. Drawing them again would void a click that is already on its way."""
    plan = _plan()
    title = st.text_input("Title", DEFAULT_TITLE, LONGEST_TITLE, key="workshop-title", persist_state="session")
    with st.container(horizontal=True, gap="large"):
        paper = st.radio(
            "Paper",
            list(PAPERS),
            format_func=PAPERS.__getitem__,
            horizontal=True,
            key="workshop-paper",
            persist_state="session",
        )
        variant = st.number_input(
            "Variant",
            VARIANTS[0],
            VARIANTS[-1],
            help="Changes the numbers in the pencil exercises, so that neighbours get different sheets.",
            key="workshop-variant",
            persist_state="session",
            width=160,
        )
    address = public_address("workshop")
    with outcome:
        _prepare(desk, plan, lambda: Order(plan, address, title, paper, variant) if address else None)
    if offered != (desk.problem is None):
        st.rerun()


def _plan() -> Plan:
    minutes = st.radio(
        "Plan",
        [OWN_CHOICE, *plans.PLANS],
        format_func=lambda minutes: f"{minutes} minutes" if minutes else "Choose lessons",
        horizontal=True,
        key="workshop-plan",
        persist_state="session",
    )
    if minutes != OWN_CHOICE:
        return plans.PLANS[minutes]
    chosen = st.pills(
        "Lessons",
        course.COURSE,
        selection_mode="multi",
        wrap=True,
        default=course.COURSE,
        format_func=course.title,
        key="workshop-lessons",
        persist_state="session",
    )
    return plans.of_lessons(chosen)


def _buttons(desk: Desk) -> None:
    with st.container(horizontal=True):
        for label, file_name, pdf in (
            ("Download worksheet", "worksheet.pdf", lambda: desk.handouts().worksheet),
            ("Download answer key", "answer-key.pdf", lambda: desk.handouts().key),
        ):
            download_button(
                label,
                pdf,
                file_name,
                "application/pdf",
                after_page=True,
                type="primary",
                disabled=desk.problem is not None,
            )


def _prepare(desk: Desk, plan: Plan, order: Callable[[], Order | None]) -> None:
    status = st.empty()
    if plan:
        columns = zip(*plans.timetable(plan), strict=True)
        st.table(dict(zip(("Start", "What", "Minutes"), columns, strict=True)), hide_index=True, border="horizontal")
    try:
        desk.order = order()
        if desk.order is None:
            raise ValueError("The handouts need the app's public address.")
        make(desk.order, status.progress)
    except (ValueError, PrintingError) as problem:
        desk.order, desk.problem = None, str(problem)
        status.error(desk.problem)
    else:
        desk.problem = None
        status.caption("Both PDFs are ready.")
