"""Which of a lesson's scenes, challenges and exercises go on paper."""

import re
from random import Random

from lib.figures.view import Panel, Table
from lib.frame.challenges import Predict, Reach
from lib.frame.lesson import Lesson, Pencil
from lib.frame.links import link
from lib.frame.scene import S

LONGEST_TYPED = 80  # characters after the app's address
MOST_CHALLENGES = 4
NEIGHBOURS = 3  # a variant's exercise differs from those of this many variants before it
DRAWS = 50
# A sentence or a named mark with these words would answer one of the lesson's printed challenges.
GIVEAWAYS = {"boundary": "parallel", "training": "Turning", "softmax": "less sure"}
SENTENCE_START = re.compile(r"(?<=[.?!])(?= )|(?=\n)")


def pictured(lesson: Lesson[S]) -> S:
    """Where the lesson's first challenge starts."""
    return lesson.narrowed(lesson.challenges[0].start)


def _gives_away(lesson: Lesson[S], words: str) -> bool:
    return lesson.slug in GIVEAWAYS and GIVEAWAYS[lesson.slug] in words


def panels(lesson: Lesson[S]) -> list[Panel]:
    return [
        panel._replace(marks=[mark for mark in panel.marks if not _gives_away(lesson, mark.style.name)])
        for panel in lesson.view(pictured(lesson)).panels
    ]


def discreet(lesson: Lesson[S], section: str) -> str:
    """The section without the sentences that give an answer away."""
    sentences = SENTENCE_START.split(lesson.text(section))
    return "".join(sentence for sentence in sentences if not _gives_away(lesson, sentence))


def _answered_by(lesson: Lesson[S], challenge: Predict[S] | Reach[S], scene: S) -> bool:
    if isinstance(challenge, Reach):
        return lesson.reached(challenge, scene)
    return lesson.narrowed(challenge.solution) == scene


def challenges(lesson: Lesson[S]) -> list[Predict[S] | Reach[S]]:
    """The core's challenges, except those that the printed figure answers or whose link is too long to type."""
    scene = pictured(lesson)
    return [
        challenge
        for challenge in lesson.challenges
        if challenge.start.part == scene.part
        and not _answered_by(lesson, challenge, scene)
        and len(link("", lesson.slug, lesson.narrowed(challenge.start))) <= LONGEST_TYPED
    ][:MOST_CHALLENGES]


def pencil(lesson: Lesson[S], variant: int) -> Pencil:
    """Small whole numbers repeat by chance, so a draw that a neighbouring variant has is drawn again."""
    random, questions = Random(lesson.slug), list[str]()
    for _ in range(variant):
        for _ in range(DRAWS):
            exercise = lesson.pencil(random)
            table = exercise.blank.rows if isinstance(exercise.blank, Table) else ()
            question = lesson.text("pencil", exercise.facts) + repr(table)
            if question not in questions[-NEIGHBOURS:]:
                break
        questions.append(question)
    return exercise
