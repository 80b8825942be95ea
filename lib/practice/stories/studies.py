"""Made-up studies with a fitted model, and one case's way through it."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from lib.figures.words import number
from lib.lesson_kit.problems import Blank
from lib.model.logistic import sigmoid
from lib.practice.pictures import scores as show
from lib.practice.skill import require


class Measure(NamedTuple):
    name: str
    unit: str
    per: str  # follows "per"
    usual: range
    said: str  # follows "one patient"
    sign: int

    @property
    def label(self) -> str:
        return f"{self.name.capitalize()} ({self.unit})"

    @property
    def counted(self) -> str:
        """Follows "how many"."""
        return " ".join([self.unit, *self.per.split()[1:]])

    def weight(self, random: Random) -> float:
        small = self.usual[-1] - self.usual[0] > 20
        return self.sign * random.choice([0.04, 0.05, 0.06, 0.08] if small else [0.2, 0.25, 0.3, 0.4, 0.5])


class YesOrNo(NamedTuple):
    name: str
    said: tuple[str, str]  # for 0 and for 1
    sign: int

    def weight(self, random: Random) -> float:
        return self.sign * random.randint(5, 15) / 10


class Study(NamedTuple):
    """It has a feature that lowers the probability, and one that is yes or no."""

    case: str
    event: str  # follows "the probability that this patient"
    classes: tuple[str, str]  # the event first
    rising: Measure
    falling: Measure
    flag: YesOrNo

    def measure(self, random: Random) -> Measure:
        return random.choice([self.rising, self.falling])


STUDIES = (
    Study(
        "patient",
        "has heart disease",
        ("Disease", "No disease"),
        Measure("age", "years", "year of age", range(35, 81, 5), "is {} years old", 1),
        Measure("exercise", "hours", "hour of weekly exercise", range(2, 9), "exercises {} hours a week", -1),
        YesOrNo("Smoker", ("does not smoke", "smokes"), 1),
    ),
    Study(
        "customer",
        "cancels",
        ("Cancelled", "Stayed"),
        Measure("bill", "euros", "euro on the bill", range(20, 81, 5), "has a bill of {} euros", 1),
        Measure("membership", "years", "year of membership", range(2, 11), "has been a member for {} years", -1),
        YesOrNo("Discount", ("has no discount", "has a discount"), -1),
    ),
    Study(
        "borrower",
        "misses a payment",
        ("Missed payment", "Paid"),
        Measure("loan length", "years", "year of loan length", range(2, 11), "borrows for {} years", 1),
        Measure("employment", "years", "year of employment", range(2, 13), "has been employed for {} years", -1),
        YesOrNo("Homeowner", ("owns no home", "owns a home"), -1),
    ),
    Study(
        "student",
        "passes",
        ("Pass", "Fail"),
        Measure("revision", "hours", "hour of revision", range(10, 51, 5), "revises for {} hours", 1),
        Measure("absence", "days", "day of absence", range(2, 11), "was absent for {} days", -1),
        YesOrNo("Tutor", ("has no tutor", "has a tutor"), 1),
    ),
    Study(
        "message",
        "is spam",
        ("Spam", "Not spam"),
        Measure("link count", "links", "link", range(2, 13), "has {} links", 1),
        Measure("length", "lines", "line of text", range(10, 51, 5), "is {} lines long", -1),
        YesOrNo("Known sender", ("is from an unknown sender", "is from a known sender"), -1),
    ),
    Study(
        "penguin",
        "is a Chinstrap",
        ("Chinstrap", "Adelie"),
        Measure("bill length", "mm", "mm of bill length", range(40, 49), "has a bill {} mm long", 1),
        Measure("bill depth", "mm", "mm of bill depth", range(16, 22), "has a bill {} mm deep", -1),
        YesOrNo("Male", ("is female", "is male"), -1),
    ),
)


def about(answer: float, label: str = "", within: float = 0.01, unit: str = "") -> Blank:
    """An answer to two decimals."""
    return Blank(answer, within, unit, label)


def signed(random: Random, sizes: Sequence[float]) -> float:
    return random.choice([-1, 1]) * random.choice(sizes)


def chance(score: float) -> float:
    return float(sigmoid(score))


def through_the_sigmoid(score: float) -> str:
    return f"$1 / (1 + e^{{{-score:g}}})$ = {chance(score):.2f}"


class Scored(NamedTuple):
    """A model, and one case's values."""

    intercept: float
    weights: Sequence[float]
    values: Sequence[float]

    @classmethod
    def draw(cls, random: Random, weights: Sequence[float], values: Sequence[float]) -> "Scored":
        """With an intercept that keeps the probability clear of 0, 0.5 and 1."""
        found = cls(round(2 * (random.uniform(-2.5, 2.5) - cls(0, weights, values).score)) / 2, weights, values)
        require(found.intercept and 0.3 <= abs(found.score) <= 2.6)
        return found

    @classmethod
    def of(cls, random: Random, *measures: Measure) -> "Scored":
        return cls.draw(random, [m.weight(random) for m in measures], [random.choice(m.usual) for m in measures])

    @property
    def score(self) -> float:
        return round(self.intercept + sum(w * x for w, x in zip(self.weights, self.values, strict=True)), 9)

    @property
    def working(self) -> str:
        return f"{show.written_out(*self)} = {number(self.score)}"
