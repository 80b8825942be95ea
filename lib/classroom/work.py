"""One learner's work on one plan, as a teacher sees it."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Literal, NamedTuple
from urllib.parse import parse_qsl

from lib.classroom.plans import Plan, Step
from lib.classroom.record import SHOWN, standing
from lib.lesson_kit.cards import Calculate, Reach
from lib.lesson_kit.scene import controls_of, read_link

LONGEST_NAME = 60

Result = Literal["right", "solved", "right in the end", "wrong", "not solved", "answer shown", "not done"]
SUCCESSES: tuple[Result, ...] = ("right", "solved")  # a question at the first try, or a goal
FINISHED: tuple[Result, ...] = (*SUCCESSES, "right in the end", "wrong", "answer shown")


class Answer(NamedTuple):
    result: Result = "not done"
    first: str = ""  # an option's key, or a number as it was typed
    last: str = ""  # a later number
    tries: int = 0
    settings: str = ""  # in words
    sentence: str = ""


@dataclass(frozen=True)
class Work:
    name: str
    when: datetime
    plan: Plan
    answers: Mapping[str, Answer]  # by the step's name

    def at(self, step: Step) -> Answer:
        return self.answers.get(step.name, Answer())

    def count(self, results: tuple[Result, ...]) -> int:
        return sum(self.at(step).result in results for step in self.plan.challenges)


def one_line(text: str) -> str:
    """With a space after each semicolon, so that a spreadsheet that splits there finds no formula."""
    return " ".join(re.sub(r"[\x00-\x1f]", " ", text).replace(";", "; ").split())


def _settings(step: Step, query: str) -> str:
    scene = read_link(step.card.scene, dict(parse_qsl(query)))[0]
    controls = {key: controls_of(scene)[key] for key in step.card.controls}
    return ", ".join(f"{control.label}: {control.describe(getattr(scene, key))}" for key, control in controls.items())


def answer(entries: Mapping[str, str], step: Step) -> Answer:
    found = standing(entries, *step)
    is_goal, result = isinstance(step.card.challenge, Reach), Answer().result
    if found.outcome == "solved":
        result = "solved" if is_goal else "right in the end"
    elif found.outcome == "shown":
        result = "answer shown"
    elif found.answered:
        result = "right" if found.outcome == "right" else "wrong"
    elif found.tries or found.first:
        result = "not solved"
    known, latest = Answer(result, tries=found.tries, sentence=found.sentence), found.latest
    if is_goal:
        return known._replace(settings=_settings(step, latest) if latest and latest != SHOWN else "")
    later = isinstance(step.card.challenge, Calculate) and latest not in (found.first, SHOWN)
    return known._replace(first=found.first, last=latest if later else "")


def of_record(name: str, when: datetime, plan: Plan, entries: Mapping[str, str]) -> Work:
    answers = {step.name: answer(entries, step) for step in plan.challenges}
    return Work(one_line(name)[:LONGEST_NAME], when, plan, answers)
