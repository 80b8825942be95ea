"""A learner's results, summed up for the start page and written out as a spreadsheet."""

import csv
import io
from collections.abc import Iterator, Mapping

from lib.classroom.record import Outcome, standing
from lib.lesson_kit import course
from lib.lesson_kit.cards import Calculate
from lib.lesson_kit.text import Text, split_options, without_term_marks

RESULTS: dict[Outcome, str] = {
    "not started": "not done",
    "seen": "not done",
    "right": "right",
    "solved": "solved",
    "wrong": "wrong",
    "shown": "answer shown",
}


def core_outcomes(entries: Mapping[str, str], slug: str) -> list[Outcome]:
    """Empty for a lesson that was never opened, which then needn't be loaded."""
    if not any(name.startswith(f"{slug}/") for name in entries):
        return []
    deck = course.deck(slug)
    return [standing(entries, deck, card).outcome for card in deck.core]


def _one_line(markdown: str) -> str:
    return " ".join(without_term_marks(markdown).replace("**", "").split())


def _current(entries: Mapping[str, str], slug: str) -> Iterator[tuple[str, str, str]]:
    deck = course.deck(slug)
    for card in deck.cards.values():
        if card.challenge:
            wording, found = deck.wording(card), standing(entries, deck, card)
            answer = f"Chose: {wording.options[found.first]}" if found.first in wording.options else ""
            if isinstance(card.challenge, Calculate) and found.first:
                answer = f"Typed: {found.first}"  # behind a word, so that no spreadsheet takes it for a formula
            yield wording.prose, RESULTS[found.outcome], answer


def _retired(entries: Mapping[str, str], slug: str) -> Iterator[tuple[str, str, str]]:
    """Challenges that an earlier release set. `retired KEY` keeps the question, and `right` under it the answer."""
    text = Text(slug, "cards.md")
    for name, result in entries.items():
        if name.startswith(f"{slug}/") and (section := f"retired {name.partition('/')[2]}") in text.sections:
            question, options = split_options(text[section])
            if result in options:
                verdict = "right" if result == text[f"{section} / right"] else "wrong"
                yield question, verdict, f"Chose: {options[result]}"
            elif result == "solved":
                yield question, result, ""


def as_csv(entries: Mapping[str, str]) -> bytes:
    sheet = io.StringIO()
    writer = csv.writer(sheet)
    writer.writerow(["Lesson", "Challenge", "Result", "Your answer"])
    for slug in course.DECKS:
        for question, result, answer in (*_current(entries, slug), *_retired(entries, slug)):
            writer.writerow([course.title(slug), _one_line(question), result, _one_line(answer)])
    return sheet.getvalue().encode("utf-8-sig")
