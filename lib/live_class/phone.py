"""What a learner sees of a live class. Their card is the usual one, less what the teacher decides."""

from typing import Any

import htpy as h

from lib.browser.typed import LONGEST_NAME
from lib.cards import card_html
from lib.cards.attempt import Attempt
from lib.cards.result import Outcome, ballot
from lib.cards.screen import Note, Screen, for_learner
from lib.lesson_kit import course
from lib.live_class.limits import KEPT_DAYS
from lib.live_class.room import Room
from lib.markup.elements import MAIN, Button, alert, form, link, notice, phrase
from lib.plans.slide_html import claims

WAITING = {
    "title": ("You're in, {alias}", "This page will carry on by itself when your teacher begins."),
    "test": ("One moment", "Your questions will appear here."),
    "pencil": ("Pencil exercise", "Put this screen aside, and work on your sheet."),
    "sitting": ("You're in, {alias}", "Your answers are kept. Use this device again for the next sitting."),
    "data": ("Your own data", "Fit a table of your own, or one of the samples. It opens in a new tab."),
    "break": ("Break", "Stretch your legs. Your place is kept."),
    "quiz": ("Closing quiz", "All of these are wrong. Can you put them right?"),
    "correction": ("Closing quiz", "The answers are on the big screen."),
    "end": ("Well done", "That's the end, and your teacher has your answers."),
}
PROMISES = {
    False: "Your answers, in this browser and on this app's server. You get a made-up name, and only your teacher sees "
    "which answers go with it.",
    True: "Your answers and your name, in this browser and on this app's server. Only your teacher sees your name and "
    "which answers are yours.",
}
TO_THE_LESSONS = link("./", "Open the lessons on your own", look="bl-button")
OVER = notice("This class is over", "Your teacher has deleted it, with all its answers.", TO_THE_LESSONS)
REMOVED = notice("You have left the class", "Your teacher removed you, and can let you back in.", TO_THE_LESSONS)
PAUSED = notice("Eyes up", "Your teacher has paused the class. Your work is kept.")
ONE_MOMENT = notice("One moment", "This page will carry on by itself as soon as the class is back.", TO_THE_LESSONS)


def code_form(problem: str) -> h.Element:
    field = form("code", "Class code", "Continue", maxlength=20, autocomplete="off", autocapitalize="characters")
    return h.div(".bl-joining")[
        notice("Join a class", "Type the code from your teacher's screen."), field, alert(problem)
    ]


def door(room: Room, problem: str) -> h.Element:
    way_in = Button("Join", "join", look=MAIN).html()
    if room.real_names:
        way_in = form("join", "Your name", "Join", maxlength=LONGEST_NAME, autocomplete="name")
    promise = (
        f"**What is kept?** {PROMISES[room.real_names]} The big screen shows the class's answers without names, "
        "except for the best made-up names in a contest. "
        f"All of this is deleted {KEPT_DAYS} days after the class was last used, or sooner if your teacher says so."
    )
    ahead = f"{room.plan.title}." if room.plan.is_test else "Vote with the room, and draw your own boundaries."
    welcome = notice(f"Class {room.code}", ahead)
    return h.div(".bl-joining")[welcome, way_in, alert(problem), h.p(".bl-quiet")[phrase(promise)]]


def steps(attempt: Attempt) -> h.Node:
    return link(attempt.route.link(), "‹ All cards", look="bl-where"), card_html.steps(attempt)


def bar(alias: str, trouble: str, ways: h.Node) -> h.Node:
    """`ways` lead to the other cards or questions, for a learner who sets their own pace."""
    inner = ways or h.span(".bl-live", data_trouble=bool(trouble))["Live class"]
    return h.header(".bl-bar.bl-in-class")[inner, h.span(".bl-alias")[alias]], alert(trouble)


def between_cards(room: Room, alias: str) -> h.Element:
    kind = room.slide.kind
    title, said = WAITING[kind]
    if kind in ("quiz", "correction"):
        return notice(title, said, claims(room.plan), art=False)
    to_data = h.a(class_=MAIN, href=course.AFTERWARDS, target="_blank")["Open it"]
    return notice(title.format(alias=alias), said, {"end": TO_THE_LESSONS, "data": to_data}.get(kind))


def _vote(attempt: Attempt, screen: Screen, is_stored: bool) -> Screen:
    screen = screen._replace(label="Vote again" if attempt.vote == 2 else "Vote", forward=None)
    if given := ballot(attempt.events, attempt.vote).value:
        said = f"{attempt.step.in_words(given)}\n\nNow watch the big screen."
        receipt = Note("", "Your vote is in:" if is_stored else "Kept, to be sent:", said)
        return screen._replace(verdict=None, options=(), asks_number=False, receipt=receipt)
    if attempt.vote == 2 and not screen.verdict:
        return screen._replace(verdict=Note("", "Second vote.", "Keep your answer, or change it."))
    return screen


def screen(attempt: Attempt, scene: Any, paced: bool, is_stored: bool) -> Screen:
    found = for_learner(attempt, scene)
    if (
        attempt.answered
        and attempt.result.outcome in (Outcome.LATE, Outcome.LATE_WRONG)
        and paced
        and not attempt.writing
    ):
        found = found._replace(
            verdict=Note("", "Your answer arrived after the reveal,", "so it isn't in the room's vote.")
        )
    if not paced:
        return found
    if attempt.writing and found.back:
        return found._replace(back=None, forward=found.back._replace(label="Back to the card"))
    say_why = found.forward._replace(label="Say why") if attempt.asks and found.forward else None
    found = found._replace(back=None, forward=say_why)
    return _vote(attempt, found, is_stored) if attempt.vote else found
