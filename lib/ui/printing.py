"""The paper settings, and the buttons that print a plan's handouts or a test."""

from dataclasses import dataclass

import streamlit as st

from lib.handouts import assembly
from lib.handouts.errors import PrintingError
from lib.handouts.order import DEFAULT_TITLE, LONGEST_TITLE, PAPERS, VARIANTS, AnyOrder, Order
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


def paper_settings() -> Settings:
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
            help="The short one has a few cards from each lesson.",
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


@chrome.naming_errors()
def offer(order: AnyOrder, key: str, button: str, downloads: tuple[str, str]) -> None:
    """Printing takes seconds, so it waits to be asked. Then the two downloads take the button's place."""
    action, status = st.empty(), st.empty()
    handouts = assembly.printed(order)
    if not handouts and action.button(button, type="primary"):
        try:
            handouts = assembly.make(order, status.progress)
        except PrintingError as problem:
            status.error(str(problem))
    if handouts:
        status.empty()
        with action.container(horizontal=True, key=key):
            for label, name, pdf in zip(downloads, order.file_names, handouts, strict=True):
                st.download_button(label, pdf, name, "application/pdf", on_click="ignore", type="primary")


def show_printing(plan: Plan, address: str, settings: Settings) -> None:
    """`address` is where learners reach the app."""
    try:
        order = Order(plan, address, settings.title, settings.paper, settings.variant, settings.sheet == "short")
    except ValueError as problem:
        st.error(str(problem))
        return
    offer(order, "handouts", "Make the PDFs", ("Download worksheet", "Download answer key"))
