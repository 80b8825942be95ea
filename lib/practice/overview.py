"""The skills by lesson, with what is mastered and what is due."""

from collections.abc import Mapping, Sequence
from itertools import groupby

import htpy as h

from lib.figures import words
from lib.lesson_kit import course
from lib.markup import bar
from lib.markup.elements import MAIN, emblem, link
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


def top(standing: Standing, way_out: str, left: int) -> h.Element:
    """Above a problem. `left` counts the skills of a review."""
    progress = h.span(".bl-streak")[f"{left} to go"] if left else streak(standing)
    name, back = (
        h.span(".bl-where")["Review" if left else "Practice"],
        link(way_out, "‹", look="bl-back", aria_label="All skills"),
    )
    return h.header(".bl-bar.bl-learning")[back, bar.BRAND, name, progress, bar.course_menu()]


def _row(skill: Skill, standing: Standing, is_due: bool, kept: str) -> h.Element:
    state = "due for review" if is_due else WORDS[standing.level]
    said = h.small(data_level=standing.level.name.lower(), data_due=is_due)[state.capitalize()]
    return link(f"practice?skill={skill.key}{kept}", h.span[skill.title, said], streak(standing), look="bl-skill")


def overview(skills: Sequence[Skill], standings: Mapping[str, Standing], due: Sequence[Skill], kept: str) -> h.Node:
    """`kept` is the end of every link, which leads back to this choice of skills."""
    of = {skill: standings.get(skill.key, Standing()) for skill in skills}
    learned, mastered = (sum(one.level >= level for one in of.values()) for level in (Level.LEARNED, Level.MASTERED))
    unlearned = sorted(
        (skill for skill in skills if of[skill].level < Level.LEARNED), key=lambda skill: -of[skill].level
    )
    ways = [(f"practice?review=due{kept}", f"Review {words.count(len(due), 'skill')}")] if due else []
    ways += [
        (f"practice?skill={skill.key}{kept}", "Carry on" if any(one.tried for one in of.values()) else "Start")
        for skill in unlearned[:1]
    ]
    ways += [("practice", "All skills")] * bool(kept)
    lead = (
        HOW
        if not learned
        else f"You have learned {learned} of {words.count(len(skills), 'skill')}, and mastered {mastered}."
    )
    if learned > mastered and not due:
        lead += " Come back tomorrow for a short review."
    buttons = [link(*way, look="bl-button" if place else MAIN) for place, way in enumerate(ways)]
    lessons = [
        h.section(".bl-skills")[
            h.h2[emblem(slug), course.numbered_title(slug)],
            [_row(skill, of[skill], skill in due, kept) for skill in own],
        ]
        for slug, own in groupby(skills, key=lambda skill: skill.lesson)
    ]
    hero = h.section(".bl-hero.bl-front")[h.div[h.h1["Practice"], h.p[lead], h.div(".bl-ways")[buttons]]]
    return hero, h.div(".bl-lessons")[lessons]
