"""What a learner sees of a test. While it is open, nothing here depends on whether an answer is right."""

from typing import Any

import htpy as h

from lib.browser.log import Event
from lib.cards.attempt import Attempt
from lib.cards.route import Alone
from lib.cards.screen import Note, Option, Screen, for_learner, unreadable
from lib.figures import words
from lib.lesson_kit.problems import BETWEEN, LETTERS, Asked
from lib.lesson_kit.text import literal
from lib.live_class import exam
from lib.live_class.exam import FINISH, Answer, Paper
from lib.markup.elements import MAIN, Button, link, notice, phrase
from lib.practice.catalogue import step_to_show

TURN = "question"  # a tap that opens the question of its number, or without one the list
MISSED = notice("The test is closed", "If you still have to take it, ask your teacher to open it again.")
CLOSED = notice(
    "The test is closed",
    "Your teacher has your answers. Once you have seen your marks, your answers are final.",
    Button("See my marks", FINISH, look=MAIN).html(),
)
FINAL = notice("Your answers are final", "The test is open again for others. Your marks will be back when it closes.")


def _to(number: int, label: str, look: str = "bl-button") -> Button:
    return Button(label, TURN, str(number or ""), look=look)


def _practice(paper: Paper, number: int) -> str:
    return f"practice?skill={paper.exam.skill(number).key}"


def in_words(asked: Asked, given: str) -> str:
    """As it was given. A card's own words for an answer add its unit, or not, by whether it is right."""
    if asked.options:
        return asked.options[LETTERS.index(given)]
    pairs = zip(asked.blanks, given.split(BETWEEN), strict=False)
    return ", ".join(f"{blank.label}: " * bool(blank.label) + literal(text.strip()) for blank, text in pairs)


def _look(paper: Paper, answer: Answer) -> str:
    if paper.exam.closed:
        return "right" if answer.right else "again"
    return "saved" if answer.given else "unseen"


def steps(paper: Paper, here: int) -> h.Node:
    """For the bar above a question."""
    said = {"right": "right", "again": "missed", "saved": "answered", "unseen": "not answered"}
    marks = [
        _to(number, "", "").html(
            h.i(data_outcome=(look := _look(paper, answer))),
            aria_label=f"Question {number}, {said[look]}",
            aria_current=number == here and "step",
        )
        for number, answer in enumerate(paper.answers, 1)
    ]
    way_out = _to(0, "‹ Marks" if paper.exam.closed else "‹ All", "bl-other").html()
    return way_out, h.nav(".bl-steps.bl-questions", aria_label="Questions")[marks]


def _row(paper: Paper, number: int, answer: Answer) -> h.Element:
    said = phrase(in_words(paper.asked(number), answer.given)) if answer.given else "Not answered"
    title, sign, more = f"Question {number}", str(number), None
    if paper.exam.closed:
        title, sign = f"{number}. {paper.exam.skill(number).title}", "✓" if answer.right else "✗"
        more = not answer.right and link(_practice(paper, number), "Practise", aria_label=f"Practise: {title}")
    opener = _to(number, "", "").html(h.i(aria_hidden=not paper.exam.closed and "true")[sign], h.b[title], h.span[said])
    return h.li(data_outcome=_look(paper, answer))[opener, more]


def overview(paper: Paper, title: str) -> h.Element:
    answers, total = paper.answers, len(paper.answers)
    left = [number for number, answer in enumerate(answers, 1) if not answer.given]
    said, onward = "You can change any answer until your teacher closes the test.", None
    if paper.exam.closed:
        title, said = f"You got {exam.mark(answers)} of {total}", "Open a question to see its worked solution."
    elif len(left) == total:
        said = f"You have {words.count(total, 'question')}, with numbers of your own. Take them in any order. {said}"
        onward = _to(1, "Start", MAIN).html()
    elif left:
        title, onward = f"{total - len(left)} of {total} answered", _to(left[0], "Carry on", MAIN).html()
    else:
        title = "You have answered them all"
    rows = [_row(paper, number, answer) for number, answer in enumerate(answers, 1)]
    return h.section(".bl-paper")[h.h1[title], h.p[said], onward, h.ol[rows]]


def attempt(paper: Paper, number: int) -> Attempt:
    given = paper.answers[number - 1].given
    events = (Event("answer", value=given) if given else Event("show"),) if paper.exam.closed else ()
    return Attempt(step_to_show(paper.asked(number)), lambda _: events, Alone(""))


def _receipt(paper: Paper, number: int, is_stored: bool) -> Note | None:
    asked, saved, tries = paper.asked(number), paper.answers[number - 1].given, paper.tries(number)
    lead = "Saved" if is_stored else "Kept, to be sent"
    if asked.options:  # always one line, so that no option moves under the finger
        return Note("", f"{lead}.", "You can change it.") if saved else Note("", "Tap an answer", "to save it.")
    if tries and tries[0].value != saved:
        note = unreadable(exam.meanings(asked, tries[0].value))
        kept = f"Your answer is still {in_words(asked, saved)}." if saved else "Nothing is saved yet."
        return note._replace(words=f"{note.words} {kept}")
    return Note("", f"{lead}:", in_words(asked, saved)) if saved else None


def screen(paper: Paper, number: int, shown: Attempt, is_stored: bool, scene: Any) -> Screen:
    answer, total, wording = paper.answers[number - 1], len(paper.answers), shown.step.wording
    following = (number + 1) % (total + 1)
    if paper.exam.closed:
        return for_learner(shown, scene)._replace(
            label=f"{number} of {total}",
            tools=() if answer.right else (Button("Practise", to=_practice(paper, number)),),
            back=None,
            forward=_to(following, "Next" if following else "My marks", MAIN),
        )
    onward = _to(following, "Next" if following else "See all my answers", MAIN)
    return Screen(
        shown.step,
        "",
        f"Question {number} of {total}",  # its skill's name would say which method to use
        wording.prose,
        verdict=_receipt(paper, number, is_stored),
        options=tuple(Option(text, key) for key, text in wording.options.items()),
        asks_number=not wording.options,
        saved=answer.given,
        forward=onward if answer.given else _to(following, "Skip", "bl-button bl-skip"),
    )
