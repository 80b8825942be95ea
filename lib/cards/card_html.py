"""A screen as HTML, by the slots around the figure, and the bar above it."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import zip_longest

import htpy as h

from lib.cards.attempt import Attempt
from lib.cards.events import LONGEST_NUMBER, LONGEST_SENTENCE
from lib.cards.result import Outcome, result
from lib.cards.route import WHY, Turn
from lib.cards.screen import Note, Option, Screen
from lib.lesson_kit import course
from lib.lesson_kit.deck import Step
from lib.lesson_kit.problems import BETWEEN
from lib.lesson_kit.text import Text, split_claim, without_term_marks
from lib.markup.bar import BRAND
from lib.markup.elements import MAIN, Button, as_string, drawing, link, phrase, prose, sheet

SIGNS = {"right": "✓ ", "wrong": "✗ ", "plain": "› ", "": ""}
# How a learner's own progress shows each outcome. They are not graded, so there are few looks.
LOOKS = {
    Outcome.UNSEEN: "unseen",
    Outcome.SEEN: "seen",
    Outcome.TRYING: "seen",
    Outcome.LATE: "seen",
    Outcome.RIGHT: "right",
    Outcome.SOLVED: "right",
    Outcome.MENDED: "right",
    Outcome.SPOILED: "again",
    Outcome.WRONG: "again",
    Outcome.LATE_WRONG: "again",
    Outcome.SHOWN: "again",
}
LOOK_WORDS = {"unseen": "not started", "seen": "seen", "right": "right", "again": "worth another look"}


def _note(step: Step, note: Note | None, look: str = "") -> h.Node:
    if not note:
        return None
    words = prose(f"**{SIGNS[note.tone]}{note.lead}** {note.words}", step.deck.text, f"{step.card.key} / {note.tone}")
    return h.div(class_=["bl-note", look], data_tone=note.tone or None, tabindex="-1")[words]


def tallies(options: Sequence[Option]) -> h.Node:
    """A bar for each answer, with the first vote as a thinner one under it if there were two."""
    totals = [sum(counts) or 1 for counts in zip(*(option.counts for option in options), strict=True)]
    twice, rows = len(totals) == 2, []
    for words, _, tone, counts in options:
        shares = [count / total for count, total in zip(counts, totals, strict=True)]
        rows.append(
            h.div(".bl-tally", data_tone=tone, style=f"--share: {shares[-1]:.1%}; --before: {shares[0] * twice:.1%}")[
                h.span[SIGNS[tone], phrase(words)], h.b[twice and (h.s[f"{counts[0]} →"], " "), counts[-1]]
            ]
        )
    return twice and h.p(".bl-rounds")["first vote → ", h.b["second vote"]], rows


def _option(option: Option, saved: str | None) -> h.Node:
    if option.key:
        chosen = saved is not None and str(option.key == saved).lower()
        button = Button("", "answer", option.key, look="bl-button bl-option")
        return button.html(phrase(option.words), aria_pressed=chosen)
    return h.div(".bl-button.bl-option", data_tone=option.tone)[h.b[SIGNS[option.tone]], phrase(option.words)]


def _number_fields(blanks: Sequence[tuple[str, str]], saved: str | None) -> h.Node:
    as_typed = {"autocomplete": "off", "autocapitalize": "off", "autocorrect": "off", "spellcheck": "false"}
    typed = as_typed | {"name": "typed", "inputmode": "decimal", "maxlength": str(LONGEST_NUMBER // len(blanks) - 1)}
    values = [text.strip() for text in saved.split(BETWEEN, len(blanks) - 1)] if saved else []
    fields = [
        h.label[h.span[phrase(label)], h.input(typed, value=value, required=True), unit]
        if label
        else (h.input(typed, value=value, aria_label="Your answer", placeholder="Your answer"), h.span[unit])
        for (label, unit), value in zip_longest(blanks, values)
    ]
    signs = h.button(".bl-button.bl-signs", type="button", aria_label="Keyboard with signs", aria_pressed="false")
    form = h.form(data_submit="answer", data_saves=saved is not None)
    return form[signs["+−\n×÷"], fields, h.button(class_=MAIN)["Check" if saved is None else "Save"]]


def _mistake(slug: str) -> h.Node:
    claim, correction = split_claim(course.lesson(slug).text("mistake"))
    summary = h.summary[h.small["A common mistake"], phrase(claim), " ", h.u["Why is that wrong?"], h.u["Close"]]
    return h.details(".bl-mistake")[summary, prose(correction, Text(slug), "mistake")]


def _answers(screen: Screen) -> h.Node:
    deck, card = screen.step
    if screen.receipt:
        return _note(screen.step, screen.receipt, "bl-voted")
    if screen.asks_number and card.challenge:
        return _number_fields(card.challenge.blanks(screen.step.wording), screen.saved)
    if screen.options and screen.options[0].counts:
        return tallies(screen.options)
    if screen.options:
        return [_option(option, screen.saved) for option in screen.options]
    runs = [link(run.to, phrase(run.label)) for run in screen.deeper]
    return (
        card is deck.recap and deck.slug in course.COURSE and _mistake(deck.slug),
        bool(runs) and h.nav(".bl-deeper", aria_label="Go deeper")[h.small["Go deeper"], runs],
    )


def _words(screen: Screen) -> h.Node:
    deck, card = screen.step
    words: list[h.Node] = [
        h.header[h.small[screen.label], h.h1(tabindex="-1")[phrase(screen.title)]],
        prose(screen.question, deck.text, card.key),
        _note(screen.step, screen.explanation),
    ]
    if screen.sentence is not None:
        advice = "One sentence is enough. It is saved as you type."
        words.append(h.textarea(rows=3, maxlength=LONGEST_SENTENCE, aria_label="Your sentence", placeholder=advice))
    if screen.swatches:
        noun, *labels = screen.swatches
        key = [(h.i(data_room=not place), h.span[label]) for place, label in enumerate(labels)]
        words.append(h.p(".bl-swatches", data_noun=noun)[key])
    return words


def _asked(screen: Screen) -> h.Node:
    if not screen.asked:
        return None
    words = prose(without_term_marks(screen.asked), screen.step.deck.text, screen.step.card.key)
    opener = h.button(".bl-button", type="button", popovertarget="bl-asked")["Question"]
    return opener, sheet("bl-asked", "The question", words)


def slots(screen: Screen) -> dict[str, str | None]:
    deck = screen.step.deck
    return _slots(screen, deck.text.saved, deck.slug in course.COURSE and Text(deck.slug).saved)


# A class that follows its teacher has only a few different screens.
@lru_cache(maxsize=512)
def _slots(screen: Screen, *saved: int) -> dict[str, str | None]:
    back = screen.back and screen.back._replace(look="bl-button bl-previous")
    drawn: dict[str, h.Node] = {
        "words": _words(screen),
        "verdict": _note(screen.step, screen.verdict),
        "art": screen.drawing and drawing(screen.step.deck.slug, screen.drawing),
        "answers": _answers(screen),
        "onward": (
            back and back.html(),
            _asked(screen),
            [button.html() for button in (*screen.tools, screen.forward) if button],
        ),
    }
    key = screen.step.id + WHY * (screen.sentence is not None)
    return {"key": key, "sentence": screen.sentence, **{name: as_string(node) for name, node in drawn.items()}}


def segment(outcome: Outcome) -> h.Element:
    return h.i(data_outcome=LOOKS[outcome])


def steps(attempt: Attempt) -> h.Node:
    run, marks = attempt.route.run(attempt.step), []
    for place, step in enumerate(run, 1):
        outcome = result(step, attempt.events_of(step)).outcome
        label = f"Card {place} of {len(run)}, {LOOK_WORDS[LOOKS[outcome]]}"
        here = step == attempt.step and "step"
        marks.append(link(attempt.address(Turn(step)), segment(outcome), aria_label=label, aria_current=here))
    return h.nav(".bl-steps", aria_label="Cards")[marks]


def bar(attempt: Attempt, screen: Screen) -> h.Node:
    back = screen.back and link(screen.back.to, "‹", look="bl-back", aria_label="Back")
    name = h.span(".bl-where")[Text(attempt.step.deck.slug)["name"]]
    return h.header(".bl-bar.bl-learning")[back, BRAND, name, steps(attempt), attempt.route.menu(attempt.step)]
