"""Whether a degree underfits or overfits. It is judged by the mistakes, which the picture shows."""

from collections.abc import Sequence
from typing import NamedTuple

from lib.figures import words

CLOSE = 2  # mistakes: so small a difference is luck
NEAR_GUESSING = 0.8  # of the mistakes that always guessing the larger class would make
CLEARLY_HIGHER = 0.1  # in log loss

NAMES = {
    "under": "underfitting",
    "right": "about right",
    "over": "overfitting",
    "worse": "worse than the best",
    "guessing": "little or no better than guessing",
}


class Results(NamedTuple):
    """For each degree, from 1 upwards."""

    training_mistakes: Sequence[int]
    held_mistakes: Sequence[int]
    training_loss: Sequence[float]
    held_loss: Sequence[float]
    held_total: int
    guessing: int  # the held-out mistakes of always predicting the larger class

    @property
    def best(self) -> int:
        """The lowest degree with the fewest held-out mistakes."""
        return self.held_mistakes.index(min(self.held_mistakes)) + 1


def judge(results: Results, degree: int) -> str:
    """A key of `NAMES`."""
    training, held, at, best = results.training_mistakes, results.held_mistakes, degree - 1, results.best - 1
    good = [place for place, count in enumerate(held) if count <= held[best] + CLOSE]
    if at < good[0] and training[at] > training[best]:
        return "under"
    if at > good[-1] and training[at] <= training[best] and training[at] < held[at]:
        return "over"
    if held[at] >= NEAR_GUESSING * results.guessing:
        return "guessing"
    return "right" if at in good else "worse"


def sentence(results: Results, degree: int) -> str:
    verdict, best, held = judge(results, degree), results.best, results.held_mistakes
    told = (
        f"Degree {degree} is {NAMES[verdict]}: it gets {held[degree - 1]} of {results.held_total} held-out cases wrong"
    )
    told += (
        ", and no degree does better." if held[degree - 1] == min(held) else f", and degree {best} gets {min(held)}."
    )
    # The loss can rank the degrees differently, and a reader who notices deserves to know why.
    if verdict == "right" and results.held_loss[degree - 1] > min(results.held_loss) + CLEARLY_HIGHER:
        lowest = results.held_loss.index(min(results.held_loss)) + 1
        told += (
            f" The held-out loss also counts how sure the model is, and is lower at degree {lowest}"
            f" ({words.fixed(min(results.held_loss), 3)})."
        )
    return told
