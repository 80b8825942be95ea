"""A class's work on one plan: whose work counts, what was hardest, and the gradebook."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple, TypeVar

from lib.browser.typed import alphabetical, folded, one_line
from lib.cards.result import WORDS, Result
from lib.figures.words import spreadsheet_text
from lib.lesson_kit.deck import Step
from lib.lesson_kit.text import Text, plain
from lib.marking.class_list import Marks
from lib.marking.rows import as_csv
from lib.marking.work import Practised, Work, quoted
from lib.plans.plans import Plan
from lib.practice.homework import Homework

W = TypeVar("W", Work, Practised)
MOST_FILES = 300
MOST_HARD, MOST_WRONG_ANSWERS = 6, 2


class Remark(NamedTuple):
    file: str
    words: str


class Difficulty(NamedTuple):
    step: Step
    tried: int
    missed: int
    commonest: list[tuple[str, int]]  # wrong first answers, and how many learners gave each


def gather(files: Iterable[tuple[str, W]], plan: Plan | Homework) -> tuple[list[W], list[Remark]]:
    """One work for each learner, in the order of their names, and a remark on each file that needs one."""
    kept, remarks = list[tuple[str, W]](), []
    for file, work in sorted(files, key=lambda pair: pair[1].when, reverse=True):
        if work.plan != plan:
            remarks.append(Remark(file, f"Left out. It is for another plan: {work.plan.title}."))
        elif (place := next((at for at, (_, other) in enumerate(kept) if other.continues(work)), None)) is not None:
            later_file, later = kept[place]
            kept[place] = later_file, later.joined(work)
            remarks.append(Remark(file, f"Counted once. It is a duplicate or an earlier copy of {later_file}."))
        else:
            kept.append((file, work))
    works, names = [], Counter[str]()
    for file, work in sorted(kept, key=lambda pair: (alphabetical(pair[1].name), pair[1].when)):
        names[folded(work.name)] += 1
        number = names[folded(work.name)]
        works.append(work if number == 1 else replace(work, name=f"{work.name} ({number})"))
        if number > 1:
            remarks.append(Remark(file, f"Kept, as {works[-1].name}. Another learner's file has the same name."))
    return works, remarks


def _difficulty(step: Step, results: Iterable[Result]) -> Difficulty:
    tried = [found for found in results if found.at_once is not None]
    missed = [found for found in tried if not found.at_once]
    meanings = Counter(verdict.meaning for found in missed if found.first and (verdict := step.judge(found.first)))
    return Difficulty(step, len(tried), len(missed), meanings.most_common(MOST_WRONG_ANSWERS))


def hardest(plan: Plan, works: Sequence[Work]) -> list[Difficulty]:
    """By how many learners missed them at the first try."""
    found = [_difficulty(step, (work.results[step] for work in works)) for step in plan.challenges]
    return sorted((each for each in found if each.missed), key=lambda each: (-each.missed, each.tried))[:MOST_HARD]


def marks(plan: Plan, works: Sequence[Work]) -> Marks:
    return Marks(plan.title, "challenges finished", len(plan.challenges), {work.name: work.finished for work in works})


def gradebook(plan: Plan, works: Sequence[Work]) -> tuple[str, bytes]:
    def heading(step: Step) -> str:
        return f"{Text(step.deck.slug)['name']}: {plain(step.wording.title)}"

    totals = ["Name", "Handed in", "Finished", "Out of", "Answers shown"]
    asking = plan.asking
    rows: list[Sequence[object]] = [
        [*totals, *map(heading, plan.challenges), *(f"Why? {heading(step)}" for step in asking)]
    ]
    for work in works:
        counts = [work.finished, len(plan.challenges), work.shown]
        results = (WORDS[work.results[step].outcome] for step in plan.challenges)
        sentences = (quoted(one_line(work.results[step].sentence)) for step in asking)
        rows.append([spreadsheet_text(work.name), f"{work.when:%Y-%m-%d %H:%M}", *counts, *results, *sentences])
    return f"boundary-lab-gradebook-{max(work.when for work in works):%Y-%m-%d}.csv", as_csv(rows, quote_text=True)
