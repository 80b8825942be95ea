"""One learner's work on one plan, as a teacher sees it."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property
from urllib.parse import unquote

from lib.browser.log import Log
from lib.browser.typed import folded
from lib.cards.attempt import EventsOf
from lib.cards.result import Outcome, Result, result
from lib.lesson_kit.deck import Step
from lib.lesson_kit.text import plain
from lib.plans.plans import Plan
from lib.practice import mastery
from lib.practice.homework import Homework
from lib.practice.mastery import Level, Standing, Try
from lib.practice.skill import Skill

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

    def continues(self, earlier: "Work") -> bool:
        """Without ids, a file is an earlier copy only if nothing in it would be lost."""
        if self.ids and earlier.ids:
            return bool(self.ids & earlier.ids)
        same_name = folded(self.name) == folded(earlier.name)
        return same_name and all(_keeps(self.results[step], found) for step, found in earlier.results.items())

    def joined(self, earlier: "Work") -> "Work":
        """A learner who went on in two browsers has work in each file that the other lacks."""
        lacking = {step: one for step, one in earlier.results.items() if one.finished > self.results[step].finished}
        return replace(self, results={**self.results, **lacking})


def _keeps(later: Result, earlier: Result) -> bool:
    if earlier.finished:
        return later[:4] == earlier[:4]
    return later.tries >= earlier.tries and earlier.first in ("", later.first)


@dataclass(frozen=True)
class Practised:
    """Like a `Work`, for homework that is practice."""

    name: str
    when: datetime
    plan: Homework
    log: Log
    ids: frozenset[str]

    @cached_property
    def tries(self) -> list[Try]:
        return mastery.tries(self.log)

    @cached_property
    def standings(self) -> dict[Skill, Standing]:
        found = mastery.standings(self.tries)
        return {skill: found.get(skill.key, Standing()) for skill in self.plan.skills}

    @property
    def learned(self) -> int:
        """The score. Wrong answers on the way cost nothing."""
        return sum(one.level >= Level.LEARNED for one in self.standings.values())

    def continues(self, earlier: "Practised") -> bool:
        return bool(self.ids & earlier.ids)

    def joined(self, earlier: "Practised") -> "Practised":
        """Tries in two browsers must not break each other's runs, so each skill comes from the better file."""
        behind = {skill.key for skill, one in earlier.standings.items() if one.level > self.standings[skill].level}
        own = mastery.events_of(self.log, {skill.key for skill in self.plan.skills} - behind)
        return replace(self, log=Log([*own, *mastery.events_of(earlier.log, behind)]))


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
