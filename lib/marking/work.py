"""One learner's work on one plan, as a teacher sees it."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from urllib.parse import unquote

from lib.cards.attempt import EventsOf
from lib.cards.result import Outcome, Result, result
from lib.lesson_kit.deck import Step
from lib.lesson_kit.text import plain
from lib.plans.plans import Plan

DESCRIBED = "described="  # begins settings that are known only in words, as the first hand-in files had them


@dataclass(frozen=True)
class Work:
    name: str
    when: datetime
    plan: Plan
    results: Mapping[Step, Result]  # of the plan's challenges
    ids: frozenset[str] = frozenset()  # of the learner. The first hand-in files had none.

    @property
    def finished(self) -> int:
        """The score. A wrong prediction is how a card teaches, so it counts like a right one."""
        return sum(found.finished for found in self.results.values())

    @property
    def shown(self) -> int:
        return sum(found.outcome == Outcome.SHOWN for found in self.results.values())


def work_of(name: str, when: datetime, plan: Plan, events_of: EventsOf, ids: frozenset[str] = frozenset()) -> Work:
    return Work(name, when, plan, {step: result(step, events_of(step)) for step in plan.challenges}, ids)


def quoted(typed: str) -> str:
    """Between curly quotes, no spreadsheet takes it for a formula, a date or a number."""
    return f"“{typed}”" if typed else ""


def answers_in_words(step: Step, found: Result) -> tuple[str, str, str]:
    """The first answer, the last if it differs, and a goal's settings."""
    first, last = (quoted(plain(step.wording.options.get(given, "")) or given) for given in (found.first, found.last))
    settings = found.settings or ""
    described = unquote(settings.removeprefix(DESCRIBED)) if settings.startswith(DESCRIBED) else ""
    return first, last * (last != first), described or (settings and step.in_words(settings))
