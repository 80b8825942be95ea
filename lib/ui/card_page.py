"""The guided lesson: one card at a time."""

from typing import Any

import streamlit as st

from lib.classroom.attempt import Attempt
from lib.lesson_kit import course
from lib.lesson_kit.reveal import Revealed
from lib.lesson_kit.scene import S
from lib.markup import bar, card
from lib.ui import chrome, progress
from lib.ui.address import Address
from lib.ui.live import Around, live_figure
from lib.ui.process import preload

NO_SUCH_CARD = "This lesson has no card of that name, so here is its first one."
PLAY = "card-plays"


def show_cards(slug: str, key: str) -> None:
    deck = course.deck(slug)
    found = deck.find(key)
    attempt = Attempt(deck, found or deck.core[0], progress.record())
    attempt.open()
    st.session_state[PLAY] = False
    _page(attempt, NO_SUCH_CARD if key and not found else "")
    if (following := course.following(slug)) in course.DECKS:
        preload(f"lib.lessons.{following}.cards")


@st.fragment(key="card")
@chrome.naming_slips()
def _page(attempt: Attempt[Any], notice: str) -> None:
    chrome.markup(bar.learning(attempt), "bar")
    Address(attempt.deck.slug, attempt.home).notice(notice)
    _card(attempt)
    progress.keep_in_browser()


@st.fragment
@chrome.naming_slips()
def _card(attempt: Attempt[S]) -> None:
    """A drag concerns nothing but the figure, and then nothing else is run."""
    address, noted = Address(attempt.deck.slug, attempt.home), len(attempt.record.changes)
    scene, waiting = attempt.narrowed(address.scene), attempt.waiting

    def go_to(scene: S) -> None:
        Address(attempt.deck.slug, attempt.home).change({key: getattr(scene, key) for key in attempt.card.controls})

    def commit(changes: dict[str, Any]) -> None:
        before = attempt.narrowed(address.latest)
        address.change(changes)
        attempt.move(before, attempt.narrowed(address.latest))

    def act(name: str, value: str) -> None:
        if name == "hint":
            attempt.hint()
            return
        attempt.moved = False
        if name == "answer":
            attempt.answer(value)
        go_to(attempt.give_up() if name == "show" else attempt.home)
        st.session_state[PLAY] = name in ("replay", "show") or waiting != attempt.waiting

    def afterwards() -> None:
        if len(attempt.record.changes) != noted or address.refused:
            st.rerun("card")

    motion = attempt.motion(scene) if st.session_state.pop(PLAY, False) else ()
    live_figure(
        "card",
        Revealed(attempt.card) if attempt.card.is_question and not waiting else attempt.card.picture,
        scene,
        [key for key in attempt.controls if key not in address.display.hide],
        commit,
        layout="card",
        place=attempt.name + ("/asking" if waiting else ""),
        around=Around(card.slots(attempt, scene), act, motion),
        afterwards=afterwards,
    )
