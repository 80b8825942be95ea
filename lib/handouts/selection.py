"""Which of a lesson's scenes, challenges and exercises go on paper."""

from random import Random

from lib.figures.view import Table
from lib.lesson_kit.challenges import Predict, Reach
from lib.lesson_kit.lesson import Lesson, Pencil
from lib.lesson_kit.links import link
from lib.lesson_kit.scene import S

LONGEST_TYPED = 80  # characters after the app's address
MOST_CHALLENGES = 4
NEIGHBOURS = 3  # a variant's exercise differs from those of this many variants before it
DRAWS = 50


def pictured(lesson: Lesson[S]) -> S:
    """Where the lesson's first challenge starts."""
    return lesson.narrowed(lesson.challenges[0].start)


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
