"""The paper settings, and the buttons that print a plan's handouts."""

from dataclasses import dataclass

import streamlit as st

from lib.handouts import assembly
from lib.handouts.errors import PrintingError
from lib.handouts.order import DEFAULT_TITLE, LONGEST_TITLE, PAPERS, VARIANTS, Handouts, Order
from lib.lesson_kit.controls import Choice, Whole
from lib.lesson_kit.display import Word
from lib.lesson_kit.scene import Scene, controls_of, read_link, write_link
from lib.plans.plans import Plan
from lib.ui import chrome

SHEETS = {"full": "Full", "short": "Short"}


@dataclass(frozen=True)
class Settings(Scene):
    title: str = Word(label="Title", default=DEFAULT_TITLE, longest=LONGEST_TITLE).field()
    sheet: str = Choice(label="Worksheet", default="full", options=SHEETS).field()
    paper: str = Choice(label="Paper", default="a4", options=PAPERS).field()
    variant: int = Whole(label="Variant", default=1, low=VARIANTS[0], high=VARIANTS[-1]).field()


def _settings() -> Settings:
    """They begin as the link has them, and the link follows them."""
    for name, value in vars(read_link(Settings(), st.query_params.to_dict())[0]).items():
        st.session_state.setdefault(f"paper-{name}", value)
    title = st.text_input("Title", max_chars=LONGEST_TITLE, key="paper-title")
    with st.container(horizontal=True, gap="medium"):
        sheet = st.radio(
            "Worksheet",
            list(SHEETS),
            format_func=SHEETS.__getitem__,
            horizontal=True,
            help="The short one has a few cards from each lesson. For 90 minutes it is four pages.",
            key="paper-sheet",
        )
        paper = st.radio("Paper", list(PAPERS), format_func=PAPERS.__getitem__, horizontal=True, key="paper-paper")
        variant = st.number_input(
            "Variant",
            VARIANTS[0],
            VARIANTS[-1],
            help="Changes the numbers in the pencil exercises, so that neighbours get different sheets.",
            key="paper-variant",
            width=140,
        )
    settings = Settings(title=title, sheet=sheet, paper=paper, variant=variant)
    linked = write_link(settings)
    for name in controls_of(settings):
        if name not in linked:
            st.query_params.pop(name, None)
        elif st.query_params.get(name) != linked[name]:
            st.query_params[name] = linked[name]
    return settings


def _downloads(order: Order, handouts: Handouts) -> None:
    with st.container(horizontal=True, key="handouts"):
        labels = ("Download worksheet", "Download answer key")
        for label, name, pdf in zip(labels, order.file_names, handouts, strict=True):
            st.download_button(label, pdf, name, "application/pdf", on_click="ignore", type="primary")


@chrome.naming_errors()
def show_printing(plan: Plan, address: str) -> None:
    """`address` is where learners reach the app. Printing takes seconds, so it waits to be asked."""
    settings = _settings()
    try:
        order = Order(plan, address, settings.title, settings.paper, settings.variant, settings.sheet == "short")
    except ValueError as problem:
        st.error(str(problem))
        return
    action, status = st.empty(), st.empty()
    handouts = assembly.printed(order)
    if not handouts and action.button("Make the PDFs", key="paper-make", type="primary"):
        try:
            handouts = assembly.make(order, status.progress)
        except PrintingError as problem:
            status.error(str(problem))
    if handouts:
        status.empty()
        with action:
            _downloads(order, handouts)
