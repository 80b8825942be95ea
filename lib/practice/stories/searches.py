"""What a classifier is looking for, and the rates that say how well it does. The numbers are made up."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

import numpy as np

from lib.figures import words
from lib.lesson_kit.problems import Blank
from lib.model.metrics import Confusion, Forecasts
from lib.practice.skill import Wrong, require

TN, FP, FN, TP = range(4)  # places in a `Confusion`


class Search(NamedTuple):
    model: str  # begins a sentence
    case: str
    positive: str  # follows "are", and stands before the cases
    negative: str

    @property
    def cases(self) -> str:
        return f"{self.case}s"

    def fill(self, text: str) -> str:
        return text.format(cases=self.cases, **self._asdict())


MEDICAL = (
    Search("A blood test", "patient", "ill", "healthy"),
    Search("A scanner", "tumour", "malignant", "benign"),
    Search("A quick swab", "traveller", "infected", "healthy"),
)
RARE = (
    *MEDICAL[:2],
    Search("A fraud detector", "payment", "fraudulent", "genuine"),
    Search("A factory's camera", "part", "faulty", "sound"),
    Search("A bank's model", "loan", "unpaid", "repaid"),
)
SEARCHES = (
    *RARE,
    Search("A mail filter", "email", "spam", "genuine"),
    Search("A zoo's model", "penguin", "Chinstrap", "Adelie"),
)


class Rate(NamedTuple):
    part: tuple[int, ...]
    whole: tuple[int, ...]
    among: str
    that: str

    def of(self, counts: Confusion) -> float:
        return sum(counts[box] for box in self.part) / sum(counts[box] for box in self.whole)

    def meaning(self, search: Search) -> str:
        return search.fill(f"the share of {self.among} that {self.that}")

    def working(self, counts: Confusion) -> str:
        part, whole = (" + ".join(f"{counts[box]:,}" for box in boxes) for boxes in (self.part, self.whole))
        return f"{f'({part})' if len(self.part) > 1 else part} / ({whole}) = {percent(self.of(counts))}"


PRECISION = Rate((TP,), (TP, FP), "the {cases} predicted {positive}", "really are {positive}")
RECALL = Rate((TP,), (TP, FN), "the {positive} {cases}", "are predicted {positive}")
SPECIFICITY = Rate((TN,), (TN, FP), "the {negative} {cases}", "are predicted {negative}")
ALARM_RATE = Rate((FP,), (FP, TN), "the {negative} {cases}", "are predicted {positive}")
MISS_RATE = Rate((FN,), (FN, TP), "the {positive} {cases}", "are predicted {negative}")
NEGATIVE_VALUE = Rate((TN,), (TN, FN), "the {cases} predicted {negative}", "really are {negative}")
ACCURACY = Rate((TP, TN), (TP, TN, FP, FN), "all the {cases}", "are predicted rightly")
RATES = {
    "precision": PRECISION,
    "recall": RECALL,
    "specificity": SPECIFICITY,
    "false-positive rate": ALARM_RATE,
    "false-negative rate": MISS_RATE,
    "accuracy": ACCURACY,
    "negative predictive value": NEGATIVE_VALUE,
    "sensitivity": RECALL,
    "true-positive rate": RECALL,
    "positive predictive value": PRECISION,
}


def percent(share: float) -> str:
    return f"{words.number(100 * share + 1e-9, 1)}%"  # a half is rounded up, as at school


def in_percent(share: float, label: str = "") -> Blank:
    """The nearest whole percentage will do."""
    return Blank(100 * share, 0.55, "%", label)


def wrong_share(method: str, shares: float | tuple[float, ...], reply: str) -> Wrong:
    found = tuple(100 * share for share in (shares if isinstance(shares, tuple) else [shares]))
    require(not any(0 < number < 1 for number in found))  # a typed 0.4 is read as 40%
    return Wrong(method, found, reply)


def counts_from(positives: int, negatives: int, sensitivity: int, specificity: int) -> Confusion:
    """The rates are percentages, and must give whole cases."""
    require(positives * sensitivity % 100 == negatives * specificity % 100 == 0)
    caught, cleared = positives * sensitivity // 100, negatives * specificity // 100
    return Confusion(cleared, negatives - cleared, positives - caught, caught)


def draw_counts(random: Random) -> Confusion:
    positives, negatives = random.randrange(30, 101, 10), random.randrange(100, 301, 20)
    misses, alarms = random.randint(4, positives * 2 // 5), random.randint(6, negatives // 4)
    require(misses != alarms)
    return Confusion(negatives - alarms, alarms, misses, positives - misses)


def forecasts(scores: Sequence[float], labels: Sequence[int]) -> Forecasts:
    return Forecasts(np.array(scores), np.array(labels))


def draw_scored(random: Random, count: int) -> tuple[list[float], list[int]]:
    """Different probabilities, in no order, and labels that tend to follow them."""
    scores = [tenths / 10 for tenths in random.sample(range(1, 10), count)]
    labels = [int(random.random() < score) for score in scores]
    require(2 <= sum(labels) <= count - 2)
    return scores, labels
