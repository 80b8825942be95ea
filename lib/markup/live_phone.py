"""What a learner sees of a live class. Their card is the usual one, less what the teacher decides."""

from html import escape
from typing import Any

from lib.classroom.attempt import WHY
from lib.classroom.live.room import KEPT_DAYS, Room
from lib.classroom.live.seat import Following, Seat
from lib.figures import words
from lib.lesson_kit import course
from lib.lesson_kit.cards import Predict
from lib.lesson_kit.scene import S
from lib.markup import bar, card
from lib.markup.elements import drawing, go_button, link, phrase, prose
from lib.markup.slide import claims

WAITING = {
    "title": ("You're in", "Your cards will appear here when the class begins."),
    "pencil": ("Pencil exercise", "Put this screen aside, and work on your sheet."),
    "break": ("Break", "Stretch your legs. Your place is kept."),
    "quiz": ("Closing quiz", "All of these are wrong. Can you put them right?"),
    "correction": ("Closing quiz", "The answers are on the big screen."),
    "end": ("Well done", "That's the end, and your teacher has your answers."),
}
TO_THE_LESSONS = link("./", "Open the lessons on your own", "bl-button")


def promise(real_names: bool) -> str:
    who = "Only your teacher sees your name and which answers are yours."
    if not real_names:
        who = "You get a made-up name, and only your teacher sees which answers go with it."
    return (
        f"**What is kept?** Your answers{' and your name' * real_names}, in this browser and on this app's server. "
        f"{who} The big screen shows the class's answers without names. The server deletes them {KEPT_DAYS} days "
        "after the class was last used, or sooner if your teacher says so."
    )


def top(seat: Seat, attempt: Following[Any] | None) -> str:
    alias = f'<span class="bl-alias">{escape(seat.own("alias"))}</span>'
    kept = f'<p class="bl-trouble" role="status">{escape(seat.trouble)} Your answers are kept, and will be sent.</p>'
    if attempt and attempt.plan and not attempt.paced:
        inner = link(attempt.plan.link(), "‹ All cards", "bl-where") + bar.steps(attempt)
    else:
        inner = '<span class="bl-live">Live class</span>'
    return f'<header class="bl-bar bl-in-class">{inner}{alias}</header>{kept * bool(seat.trouble)}'


def notice(title: str, said: str, more: str = "", art: bool = True) -> str:
    picture = drawing(course.OPENING, "hero.svg") * art
    return f'<section class="bl-waiting">{picture}<h1>{escape(title)}</h1><p>{escape(said)}</p>{more}</section>'


def between_cards(seat: Seat, room: Room) -> str:
    kind = room.slide.kind
    title, said = WAITING[kind]
    if kind in ("quiz", "correction"):
        return notice(title, said, claims(room.plan), art=False)
    return notice(f"{title}, {seat.own('alias')}" if kind == "title" else title, said, TO_THE_LESSONS * (kind == "end"))


def _said(attempt: Following[Any], given: str) -> str:
    options = attempt.deck.wording(attempt.card).options
    return phrase(options[given]) if given in options else escape(given + attempt.deck.unit(attempt.card))


def _vote(seat: Seat, attempt: Following[Any]) -> dict[str, str]:
    wording, again = attempt.deck.wording(attempt.card), attempt.stage.rounds == 2
    asked = card.heading("Vote again" if again else "Vote", wording.title)
    found = {"words": asked + prose(wording.prose, attempt.deck.text, attempt.card.key), "onward": ""}
    if attempt.ballot:
        lead = "Kept, to be sent:" if seat.trouble else "Your vote is in:"
        said = f"<strong>{lead}</strong> {_said(attempt, attempt.ballot)}"
        note = f'<div class="bl-note bl-voted" tabindex="-1"><p>{said}</p><p>Now watch the big screen.</p></div>'
        return found | {"verdict": "", "answers": note}
    if attempt.unreadable:
        return found
    talk = (
        '<div class="bl-note" tabindex="-1"><p><strong>Second vote.</strong> Keep your answer, or change it.</p></div>'
    )
    return found | {"verdict": talk * again}


def slots(seat: Seat, attempt: Following[S], scene: S) -> dict[str, str]:
    found, shown = card.slots(attempt, scene), attempt.card
    if attempt.voting:
        return found | _vote(seat, attempt)
    if shown.is_question and attempt.standing.outcome == "shown" and not attempt.writing:
        is_choice = isinstance(shown.challenge, Predict)
        right = _said(attempt, shown.right_option if is_choice else words.number(shown.right_number, 3))
        own = f"You said {_said(attempt, attempt.ballot)}. " if attempt.ballot else ""
        found["verdict"] = f"<p>{own}The answer: <strong>{right}</strong></p>"
    if attempt.paced and attempt.plan:
        if attempt.writing:
            return found | {"onward": go_button(card.previous(attempt), "Back to the card")}
        explain = go_button(attempt.plan.link(attempt.step, ending=WHY), "Say why", "bl-main") * attempt.asks
        found["onward"] = "".join(card.tools(attempt, scene)) + explain
    return found
