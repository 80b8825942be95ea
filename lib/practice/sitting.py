"""Practising one skill, or a mixed review of those that are due: which problem comes next, and its screen."""

import random
from collections.abc import Mapping, Sequence
from datetime import tzinfo
from secrets import token_hex
from typing import Any

from lib.browser.log import Log
from lib.cards.attempt import Attempt
from lib.cards.events import ASKED
from lib.cards.result import Outcome
from lib.cards.screen import Screen, for_learner
from lib.lesson_kit import course
from lib.lesson_kit.problems import Asked
from lib.markup.elements import MAIN, Button
from lib.practice import mastery
from lib.practice.catalogue import every_skill
from lib.practice.mastery import IN_A_ROW, Level, Standing
from lib.practice.skill import Skill

MOST_UNANSWERED = 5  # kept, because an answer to one may still be on its way from another tab


def due(skills: Sequence[Skill], standings: Mapping[str, Standing], zone: tzinfo) -> list[Skill]:
    return [skill for skill in skills if standings.get(skill.key, Standing()).is_due(zone)]


def ask(log: Log, skills: Sequence[Skill], standings: Mapping[str, Standing], in_review: bool = False) -> Asked:
    """The forms take turns, so that three in a row are three different tasks, and a reload dodges none."""
    skill = random.choice(skills)
    form = standings.get(skill.key, Standing()).tried % len(skill.forms)
    asked, _ = skill.ask(form, key := token_hex(4), key, in_review)
    untouched = [event for event, _ in mastery.problems(log) if len(log.about(event.about)) == 1]
    log.remove(sorted(untouched, key=lambda event: event.at)[:-MOST_UNANSWERED])
    keep(log, asked)
    return asked


def keep(log: Log, asked: Asked) -> None:
    if not log.get(ASKED, asked.id).value:
        log.note(ASKED, asked.id, asked.as_text())


def _news(asked: Asked, attempt: Attempt, standing: Standing) -> str:
    if asked.in_review:
        return "Mastered" if standing.level == Level.MASTERED else "Due again tomorrow"
    if standing.level >= Level.LEARNED:
        return mastery.WORDS[standing.level].capitalize()
    if attempt.result.outcome == Outcome.RIGHT and not standing.streak:
        return "Now without a hint"
    return f"{standing.streak} of {IN_A_ROW} in a row"


def screen(asked: Asked, attempt: Attempt, standing: Standing, has_more: bool, scene: Any) -> Screen:
    """`has_more` says whether a review has another skill that is due."""
    found = for_learner(attempt, scene)
    if not attempt.done:
        title = "What do you remember?" if asked.in_review else found.title  # its name would say which method to use
        helper = Button("Show me", "show") if attempt.hints_shown else Button("Hint", "hint", "1")
        return found._replace(title=title, label="", tools=(), forward=helper._replace(look="bl-button bl-skip"))
    teacher = course.step(every_skill()[asked.skill].card)
    tools = []
    if teacher and attempt.result.outcome != Outcome.RIGHT:
        tools.append(Button("The lesson", to=course.card_link(teacher.deck.slug, teacher.card.key)))
    forward = Button("Next" if asked.in_review else "New numbers", "another", look=MAIN)
    if (asked.in_review and not has_more) or (standing.level == Level.LEARNED and standing.streak == IN_A_ROW):
        tools += [] if asked.in_review else [Button("One more", "another")]
        forward = Button("Done", to=attempt.route.link(), look=MAIN)
    return found._replace(label=_news(asked, attempt, standing), tools=tuple(tools), forward=forward)
