"""The versions of a test and their key, as data for the template."""

import math
from itertools import islice

from lib.figures import words
from lib.handouts import tasks
from lib.handouts.order import ExamOrder, heading
from lib.handouts.prose import Node
from lib.handouts.tasks import Draw
from lib.lesson_kit.cards import EXACT
from lib.lesson_kit.problems import Asked, Blank, step_of, step_to_mark


def _number(blank: Blank) -> tuple[str, str]:
    """The answer, and the lowest and the highest that the app would mark right."""
    alone = step_to_mark(Asked("", "", 0, "", "", "", (blank,)))
    answer = alone.solution + "%" * (blank.unit == "%")
    if blank.within <= EXACT:
        return answer, ""

    def is_right(typed: str) -> bool:
        return bool((verdict := alone.judge(typed)) and verdict.right)

    places = max(0, math.ceil(-math.log10(blank.within / 3)))
    low, high = (round((blank.answer + way * blank.within) * 10**places) for way in (-1, 1))
    near = [words.minus(f"{number / 10**places:.{places}f}") for number in range(low, high + 1)]
    first, last = (next(filter(is_right, inward), "") for inward in (near, near[::-1]))
    # Around an answer that needs no rounding, "2.99 to 3.01" would only crowd the key.
    is_exact = alone.solution == words.number(blank.answer, 9).replace(",", "")
    if first == last or (is_exact and near.index(last) - near.index(first) <= 2):
        return answer, ""
    return answer, f"{first} to {last}"


def in_brief(asked: Asked) -> list[tuple[str, str]]:
    """An option's letter, or each number with the range that is accepted."""
    return [(asked.right, "")] if asked.options else [_number(blank) for blank in asked.blanks]


def answer_key(order: ExamOrder, draw: Draw) -> Node:
    versions = list(islice(order.exam.on_paper(), order.variant - 1, order.variants[-1]))
    return {
        "title": heading(order.title),
        "paper": order.paper,
        "variants": list(order.variants),
        "versions": [
            [tasks.question(step_of(*posed), draw, tasks.HEIGHT) for posed in version] for version in versions
        ],
        "teacher": {
            "skills": [asked.title for asked, _ in versions[0]],
            "answers": [[in_brief(asked) for asked, _ in version] for version in versions],
            "worked": [tasks.worked(step_of(*posed), draw) for posed in versions[0]],
        },
    }
