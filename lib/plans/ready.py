"""The ready plans. Their names get printed and stored, so each keeps its cards."""

from typing import NamedTuple

from lib.plans.slots import Slot, cards


class Ready(NamedTuple):
    slots: tuple[Slot, ...]
    title: str = ""  # one without a title is offered only to a teacher whose link names it
    story: str = ""


def _sitting(number: int) -> Slot:
    return Slot("sitting", WELCOME.minutes, str(number))


WELCOME, QUIZ = Slot("welcome", 3), Slot("quiz", 6)
FIRST_LINE = cards("start", "penguins length tilt computer")

READY = {
    "period": Ready(
        (
            WELCOME,
            FIRST_LINE,
            cards("sigmoid", "score squash formula weight bias place"),
            cards("threshold", "umbrella raise fewest screen"),
            QUIZ,
        ),
        "One period",
        "Draw a line between two kinds of penguin, turn it into a probability, and weigh misses against false alarms.",
    ),
    "school": Ready(
        (
            WELCOME,
            cards("start"),
            cards("linear_failure"),
            Slot("pencil", 10, "linear_failure"),
            _sitting(2),
            cards("sigmoid"),
            cards("boundary", "depth zero score trace bias arrow recap"),
            _sitting(3),
            cards("threshold"),
            cards("training", "race fog stride early late"),
            QUIZ,
        ),
        "Three periods",
        "Watch a straight line fail, build the curve that mends it, and then see a computer learn it. "
        "It needs only school algebra.",
    ),
    "health": Ready(
        (
            WELCOME,
            FIRST_LINE,
            cards("sigmoid", "score squash weight bias place"),
            cards("reading", "ratio risk steps reference adjusted wobble interval luck table"),
            cards("threshold", "umbrella raise fewest careful screen"),
            cards("threshold", "lower recall specificity", run="rates"),
            cards("trust", "positive"),
            QUIZ,
        ),
        "Health sciences",
        "Build a small model, learn to read a study's printed table, and find out what a positive test means.",
    ),
    "analysts": Ready(
        (
            WELCOME,
            FIRST_LINE,
            cards("sigmoid", "score squash weight bias place"),
            cards("threshold", "umbrella raise fewest accuracy luck careful cheap"),
            cards("reading", "ratio steps reference"),
            Slot("break", 10),
            cards("trust", "contest hidden baseline leak gaps folds spoiled"),
            Slot("data", 21),
            QUIZ,
        ),
        "Analysts",
        "Learn what a model says and how it can fool you. Then fit your own table, and take its notebook home.",
    ),
    "course": Ready(
        (
            WELCOME,
            *map(cards, ("start", "linear_failure", "sigmoid")),
            _sitting(2),
            *map(cards, ("boundary", "threshold", "training")),
            _sitting(3),
            *map(cards, ("polynomial", "softmax", "calibration")),
            _sitting(4),
            *map(cards, ("reading", "trust")),
            _sitting(5),
            cards("review"),
            Slot("data", 30),
            QUIZ,
        ),
        "The whole course",
        "Every lesson's core, the review, and time with a table of your own.",
    ),
    "45": Ready((WELCOME, *map(cards, ("start", "sigmoid", "boundary")), QUIZ)),
    "90": Ready(
        (
            WELCOME,
            *map(cards, ("start", "linear_failure", "sigmoid", "boundary")),
            Slot("pencil", 10, "boundary"),
            cards("threshold"),
            Slot("quiz", 12),
        )
    ),
    "180": Ready(
        (
            WELCOME,
            *map(cards, ("start", "linear_failure", "sigmoid", "boundary")),
            Slot("pencil", 10, "boundary"),
            cards("threshold"),
            Slot("break", 15),
            *map(cards, ("training", "polynomial", "softmax", "calibration")),
            Slot("quiz", 15),
        )
    ),
}
