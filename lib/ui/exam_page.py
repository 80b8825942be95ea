"""A learner's page while their class takes a test."""

from functools import partial

import htpy as h

from lib.cards.events import TAPS
from lib.live_class import exam_phone
from lib.live_class.exam import FINISH, Paper
from lib.live_class.participant import Participant
from lib.plans.slides import TEST
from lib.ui import address
from lib.ui.card_page import card_page
from lib.ui.page import Page, Tab

STORED_TAPS = TAPS | {FINISH: "asking for your marks"}


def exam_page(tab: Tab, me: Participant, paper: Paper, title: str, is_stored: bool) -> tuple[Page, h.Node]:
    """With what its bar shows. The address holds the question's number, so that a reload comes back to it."""
    place = address.current().get("slide", "")
    for tap in tab.browser.taps(exam_phone.TURN):
        place = f"{TEST}.{tap.value}"
    number = next((each for each in paper.exam.numbers if place == f"{TEST}.{each}"), 0)
    page = Page(key=f"{TEST} {bool(paper.exam.closed)} {bool(paper.finished)}", context={"log": me.log.name})
    steps = None
    if paper.exam.closed and not paper.finished:
        page.body, number = exam_phone.CLOSED if paper.is_begun else exam_phone.MISSED, 0
    elif paper.finished and not paper.exam.closed:
        page.body, number = exam_phone.FINAL, 0
    elif not number:
        page.body = exam_phone.overview(paper, title)
    address.move_to({"code": me.code} | ({"slide": f"{TEST}.{number}"} if number else {}))
    if number:
        attempt, steps = exam_phone.attempt(paper, number), exam_phone.steps(paper, number)
        page, *_ = card_page(
            tab, attempt, (), partial(exam_phone.screen, paper, number, attempt, is_stored), me.log.name
        )
    page.stored_taps = STORED_TAPS
    return page, steps
