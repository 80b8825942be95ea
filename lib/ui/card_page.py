"""The guided lesson: one card at a time."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any

import streamlit as st

from lib.classroom import plans
from lib.classroom.attempt import WHY, Attempt
from lib.lesson_kit import course
from lib.lesson_kit.scene import S
from lib.markup import bar, card
from lib.ui import chrome, progress
from lib.ui.address import Address
from lib.ui.live import Around, live_figure
from lib.ui.process import preload

NO_SUCH_CARD = "This lesson has no card of that name, so here is its first one."
NOT_IN_PLAN = "The plan in this link can't be followed from here, so this is the whole lesson."
PLAY = "card-plays"


def show_cards(slug: str, key: str, plan_name: str = "") -> None:
    deck = course.deck(slug)
    found = deck.find(key.removesuffix(WHY))
    attempt = Attempt(deck, found or deck.core[0], progress.RESULTS.record, wants_to_write=key.endswith(WHY))
    with suppress(ValueError):
        if plan_name and attempt.step in (plan := plans.read(plan_name)).steps:
            attempt.plan = plan
    attempt.open()
    st.session_state[PLAY] = False
    _page(attempt, NO_SUCH_CARD if key and not found else NOT_IN_PLAN if plan_name and not attempt.plan else "")
    if (following := course.following(slug)) in course.DECKS:
        preload(f"lib.lessons.{following}.cards")


@st.fragment(key="card")
@chrome.naming_slips()
def _page(attempt: Attempt[Any], notice: str) -> None:
    chrome.markup(bar.learning(attempt), "bar")
    Address(attempt.deck.slug, attempt.home).notice(notice)
    show_card(attempt, _own_slots)
    progress.RESULTS.keep_in_browser()


def _own_slots(attempt: Attempt[S], scene: S) -> dict[str, str]:
    """After a reload or a restart, the browser may hold an answer that this session has yet to hear of."""
    unheard = "" if attempt.name in attempt.record.entries else attempt.name
    return card.slots(attempt, scene) | {"unless": unheard, "storage": progress.RESULTS.storage_key}


@st.fragment
@chrome.naming_slips()
def show_card(attempt: Attempt[S], slots: Callable[[Attempt[S], S], Mapping[str, str]]) -> None:
    """Call inside a fragment with the key "card". A drag concerns only the figure, and then nothing else is run."""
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
        if name == "write":
            attempt.write(value)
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
        attempt.picture,
        scene,
        [key for key in attempt.controls if key not in address.display.hide],
        commit,
        layout="card",
        place=attempt.name + ("/asking" if waiting else ""),
        around=Around(slots(attempt, scene), act, motion),
        afterwards=afterwards,
    )
