"""The skills by lesson, with what is mastered and what is due."""

from collections.abc import Mapping, Sequence
from itertools import groupby

import htpy as h

from lib.figures import words
from lib.lesson_kit import course
from lib.markup import bar
from lib.markup.elements import MAIN, emblem, link, phrase
from lib.practice.mastery import IN_A_ROW, WORDS, Level, Standing
from lib.practice.skill import Skill

HOW = (
    f"Every problem has fresh numbers. Get {IN_A_ROW} in a row right without a hint, and the skill is learned. "
    "Get it right again in a review on a later day, and it is mastered."
)


def streak(standing: Standing) -> h.Element:
    filled = IN_A_ROW if standing.level >= Level.LEARNED else standing.streak
    marks = [h.i(data_outcome="right" if place < filled else "unseen") for place in range(IN_A_ROW)]
    return h.span(".bl-steps.bl-streak", role="img", aria_label=f"{filled} of {IN_A_ROW} in a row")[marks]


def top(standing: Standing, way_out: str, to_review: int | None) -> h.Element:
    """The bar above a problem."""
    name, progress = "Practice", streak(standing)
    if to_review is not None:
        name, progress = "Review", h.span(".bl-streak")[f"{to_review} to go" if to_review else "All done"]
    back = link(way_out, "‹", look="bl-back", aria_label="All skills")
    return h.header(".bl-bar.bl-learning")[back, bar.BRAND, h.span(".bl-where")[name], progress, bar.course_menu()]


def _address(first: str, kept: str) -> str:
    """`kept` names the skills on the list, so that the way back leads to them."""
    return f"practice?{first}&{kept}".rstrip("&")


def welcome(skills: Sequence[Skill], standings: Mapping[str, Standing], due: Sequence[Skill], kept: str) -> h.Node:
    levels = {skill: standings.get(skill.key, Standing()).level for skill in skills}
    learned, mastered = (sum(one >= level for one in levels.values()) for level in (Level.LEARNED, Level.MASTERED))
    lead, ways = HOW, {}
    if learned:
        lead = f"You have learned {learned} of {words.count(len(skills), 'skill')}, and mastered {mastered}."
        lead += " Come back tomorrow for a short review." * (learned > mastered and not due)
    if due:
        ways[_address("review=due", kept)] = f"Review {words.count(len(due), 'skill')}"
    if unlearned := [skill for skill in skills if levels[skill] < Level.LEARNED]:
        begun = max(unlearned, key=levels.__getitem__)
        ways[_address(f"skill={begun.key}", kept)] = "Carry on" if any(levels.values()) else "Start"
    buttons = [link(*way, look="bl-button" if place else MAIN) for place, way in enumerate(ways.items())]
    return h.section(".bl-hero.bl-front")[h.div[h.h1["Practice"], h.p[lead], h.div(".bl-ways")[buttons]]]


def by_lesson(skills: Sequence[Skill], standings: Mapping[str, Standing], due: Sequence[Skill], kept: str) -> h.Node:
    def row(skill: Skill) -> h.Element:
        standing, is_due = standings.get(skill.key, Standing()), skill in due
        state = "Due for review" if is_due else WORDS[standing.level].capitalize()
        state += " · goes deeper" * (skill.is_deeper and standing.level == Level.NEW)
        said = h.span[phrase(skill.title), h.small(data_level=standing.level.name.lower(), data_due=is_due)[state]]
        return link(_address(f"skill={skill.key}", kept), said, streak(standing), look="bl-skill")

    lessons = [
        h.section(".bl-skills")[h.h2[emblem(slug), course.numbered_title(slug)], list(map(row, own))]
        for slug, own in groupby(skills, key=lambda skill: skill.lesson)
    ]
    return h.div(".bl-lessons")[lessons], kept and h.p[link("practice", "See every skill", look="bl-button")]
