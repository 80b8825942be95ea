"""A class's work on one plan: whose work counts, what was hardest, and the gradebook."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from lib.classroom import hand_in
from lib.classroom.plans import Plan, Step
from lib.classroom.work import FINISHED, SUCCESSES, Answer, Work
from lib.figures.words import spreadsheet_text
from lib.lesson_kit import answers
from lib.lesson_kit.cards import Calculate
from lib.lesson_kit.text import Text

MOST_FILES = 300
MOST_HARD, MOST_SLIPS = 6, 2


class Remark(NamedTuple):
    file: str
    words: str


class Slip(NamedTuple):
    """A wrong first answer. Its words are the lesson's Markdown, unless it was typed."""

    words: str
    typed: bool
    learners: int
    reply: str  # what the card says to it, which names the misconception


class Difficulty(NamedTuple):
    step: Step
    tried: int
    missed: int
    slips: list[Slip]


def _continues(later: Work, earlier: Work) -> bool:
    """A first answer never changes, so one learner's later file repeats those of their earlier one."""
    return later.name.casefold() == earlier.name.casefold() and all(
        later.at(step).first == earlier.at(step).first for step in earlier.plan.challenges if earlier.at(step).first
    )


def gather(files: Iterable[tuple[str, Work]], plan: Plan) -> tuple[list[Work], list[Remark]]:
    """One work for each learner, in the order of their names, and a remark on each file that needs one."""
    kept, remarks = list[tuple[str, Work]](), []
    for file, work in sorted(files, key=lambda pair: pair[1].when, reverse=True):
        if work.plan != plan:
            remarks.append(Remark(file, f"Left out. It is for another plan: {work.plan.title}."))
        elif later := next((name for name, other in kept if _continues(other, work)), None):
            remarks.append(Remark(file, f"Left out. It is a duplicate or an earlier copy of {later}."))
        else:
            kept.append((file, work))
    works, names = [], Counter[str]()
    for file, work in sorted(kept, key=lambda pair: (pair[1].name.casefold(), pair[1].when)):
        names[work.name.casefold()] += 1
        number = names[work.name.casefold()]
        works.append(work if number == 1 else replace(work, name=f"{work.name} ({number})"))
        if number > 1:
            remarks.append(Remark(file, f"Kept, as {works[-1].name}. Another file has this name, but other answers."))
    return works, remarks


def _slips(step: Step, firsts: Sequence[str]) -> list[Slip]:
    deck, card = step
    options, kinds, examples = deck.wording(card).options, Counter[str](), dict[str, str]()
    for first in firsts:
        kind = first
        if (
            isinstance(card.challenge, Calculate)
            and (number := answers.read_number(first, deck.unit(card))) is not None
        ):
            kind = slip if (slip := answers.judge(card, number)) != "wrong" else f"{number:g}"
        kinds[kind] += 1
        examples.setdefault(kind, first)
    replies = {kind: deck.words(card, f"if {kind}") for kind in kinds if f"if {kind}" in deck.headings(card)}
    return [
        Slip(options.get(kind, examples[kind]), kind not in options, learners, replies.get(kind, ""))
        for kind, learners in kinds.most_common(MOST_SLIPS)
    ]


def difficulty(step: Step, given: Iterable[Answer]) -> Difficulty:
    tried = [answer for answer in given if answer.result != "not done"]
    missed = [answer for answer in tried if answer.result not in SUCCESSES]
    return Difficulty(step, len(tried), len(missed), _slips(step, [answer.first for answer in missed if answer.first]))


def hardest(plan: Plan, works: Sequence[Work]) -> list[Difficulty]:
    """By how many learners missed them."""
    found = [difficulty(step, (work.at(step) for work in works)) for step in plan.challenges]
    return sorted((each for each in found if each.missed), key=lambda each: (-each.missed, each.tried))[:MOST_HARD]


def gradebook(plan: Plan, works: Sequence[Work]) -> bytes:
    def heading(step: Step) -> str:
        return f"{Text(step.deck.slug)['name']}: {hand_in.plain(step.deck.wording(step.card).title)}"

    totals = ["Name", "Handed in", "Right or solved", "Finished", "Out of"]
    rows: list[Sequence[object]] = [
        [*totals, *map(heading, plan.challenges), *(f"Why? {heading(step)}" for step in plan.asking)]
    ]
    for work in works:
        name = spreadsheet_text(work.name)
        counts = [work.count(SUCCESSES), work.count(FINISHED), len(plan.challenges)]
        sentences = (hand_in.quoted(work.at(step).sentence) for step in plan.asking)
        results = (work.at(step).result for step in plan.challenges)
        rows.append([name, f"{work.when:%Y-%m-%d %H:%M}", *counts, *results, *sentences])
    return hand_in.as_csv(rows, quote_text=True)
