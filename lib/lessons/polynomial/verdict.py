"""Whether a degree underfits or overfits.

A few held-out cases can make a bad curve look good, so simulated data is judged by the true boundary in the picture.
"""

from collections.abc import Sequence
from typing import NamedTuple

CLOSE = 0.02  # of the cases: a degree that is only this far behind the best is as good
SLIGHTLY_HIGHER, CLEARLY_HIGHER = 0.02, 0.1  # in log loss

NAMES = {"under": "underfitting", "right": "about right", "over": "overfitting", "poor": "not a good fit"}


class Standard(NamedTuple):
    lowest_degree: int  # that can draw the pattern
    most_astray: float = 0.1  # the share of cases that a good fit may put on the wrong side


STANDARDS = {
    "rings": Standard(2),
    "ellipse": Standard(2),
    "xor": Standard(2),
    "moons": Standard(3, 0.075),  # even a straight line comes within 0.09
    "spiral": Standard(5),
    "penguins": Standard(1, 0.07),  # three birds in ten are Chinstraps, so 0.1 could miss a third of them
}


class Results(NamedTuple):
    """The sequences are by degree, from 1 upwards."""

    training_mistakes: Sequence[int]
    held_mistakes: Sequence[int]
    training_loss: Sequence[float]
    held_loss: Sequence[float]
    astray: Sequence[float]  # the share of cases put on the wrong side of the true boundary, or else held-out mistakes
    held_total: int
    fair_loss: float  # the training loss of a model that knows the pattern, and none of the accidents
    standard: Standard
    simulated: bool

    @property
    def best(self) -> int:
        """The lowest degree with the fewest held-out mistakes."""
        return self.held_mistakes.index(min(self.held_mistakes)) + 1


def judge(results: Results, degree: int) -> str:
    """A key of `NAMES`."""
    if degree < results.standard.lowest_degree:
        return "under"
    astray, excess = results.astray[degree - 1], results.training_loss[degree - 1] - results.fair_loss
    close = [share for share in results.astray[:degree] if share <= min(results.astray) + CLOSE]
    if excess < -CLEARLY_HIGHER and close and astray > close[0]:
        return "over"  # it fits the training cases better than the truth does, and a simpler curve is truer
    good = astray <= results.standard.most_astray
    if good and astray in close:
        return "right"
    if excess > CLEARLY_HIGHER:
        return "under"
    if excess < SLIGHTLY_HIGHER and degree > 1:
        return "over"
    return "right" if good else "poor"


def sentence(results: Results, degree: int) -> str:
    verdicts = [judge(results, each + 1) for each in range(len(results.astray))]
    verdict, held, fewest = verdicts[degree - 1], results.held_mistakes[degree - 1], min(results.held_mistakes)
    told = [f"Degree {degree} is {NAMES[verdict]}."]
    if results.simulated:
        share = results.astray[degree - 1]
        amount = f"{share:.0%}" if share >= 0.01 else "under 1%"
        told.append(f"It disagrees with the true boundary on {amount} of all cases.")
    rival = "no degree does better" if held == fewest else f"degree {results.best} gets {fewest}"
    told.append(f"It gets {held} of {results.held_total} held-out cases wrong, and {rival}.")
    flattered = verdict != "right" and held == fewest
    outdone = verdict == "right" and held > fewest and verdicts[results.best - 1] != "right"
    if "right" not in verdicts:
        told.append("No degree fits well with these points and this penalty.")
    elif flattered or outdone:
        told.append("A small held-out set can mislead.")
    return " ".join(told)
