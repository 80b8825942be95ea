"""The paper settings, and the buttons that print a plan's handouts."""

from dataclasses import dataclass

import streamlit as st

from lib.classroom.plans import Plan
from lib.handouts.assembly import make
from lib.handouts.errors import PrintingError
from lib.handouts.order import DEFAULT_TITLE, LONGEST_TITLE, PAPERS, VARIANTS, Handouts, Order
from lib.ui.download import download_button


@dataclass
class Desk:
    """The teacher's newest order. A download runs outside the page, and can't read the widgets."""

    order: Order | None = None
    problem: str | None = None

    def handouts(self) -> Handouts:
        if self.order is None:
            raise PrintingError("The page says what is missing from the order.")
        return make(self.order)


def show_printing(plan: Plan, address: str) -> None:
    """`address` is where learners reach the app."""
    desk: Desk = st.session_state.setdefault("workshop-desk", Desk())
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
    try:
        desk.order, desk.problem = Order(plan, address, title, paper, variant), None
    except ValueError as problem:
        desk.order, desk.problem = None, str(problem)
        st.error(desk.problem)
    _buttons(desk)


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
