"""Made-up studies, for problems about reading a fitted model."""

from collections.abc import Mapping
from random import Random
from typing import NamedTuple

from lib.figures.view import View
from lib.lesson_kit.problems import Blank
from lib.practice.pictures import general, models


class Split(NamedTuple):
    """A yes/no feature."""

    term: str  # in a printed table
    yes: str
    no: str

    @property
    def coding(self) -> str:
        return f"*{self.term}* is 1 for {self.yes} and 0 for {self.no}"


class Amount(NamedTuple):
    """A numeric feature."""

    term: str
    unit: str  # of one
    usual: range
    sign: int  # of its coefficient


class Cohort(NamedTuple):
    outcome: str  # follows "the odds of"
    had: str  # follows "12 of 40 smokers"
    columns: tuple[str, str]
    group: Split
    sign: int  # of the group's coefficient
    stratum: Split
    amount: Amount
    factor: str
    levels: tuple[str, str, str]


COHORTS = (
    Cohort(
        "heart disease",
        "had heart disease",
        ("Disease", "No disease"),
        Split("smoker", "smokers", "non-smokers"),
        1,
        Split("male", "men", "women"),
        Amount("age", "year", range(30, 71, 5), 1),
        "clinic",
        ("East", "North", "West"),
    ),
    Cohort(
        "flu",
        "caught flu",
        ("Flu", "No flu"),
        Split("vaccine", "vaccinated people", "unvaccinated people"),
        -1,
        Split("child", "children", "adults"),
        Amount("commute", "minute", range(10, 61, 5), 1),
        "area",
        ("City", "Town", "Village"),
    ),
    Cohort(
        "default",
        "defaulted on a loan",
        ("Defaulted", "Repaid"),
        Split("renter", "renters", "homeowners"),
        1,
        Split("young", "young people", "older people"),
        Amount("duration", "month", range(12, 61, 6), 1),
        "loan",
        ("Car", "Study", "Travel"),
    ),
    Cohort(
        "cancelling",
        "cancelled an order",
        ("Cancelled", "Kept"),
        Split("member", "members", "guests"),
        -1,
        Split("app", "app users", "website users"),
        Amount("price", "euro", range(20, 61, 5), 1),
        "item",
        ("Book", "Game", "Toy"),
    ),
    Cohort(
        "passing",
        "passed",
        ("Passed", "Failed"),
        Split("tutor", "tutored students", "untutored students"),
        1,
        Split("online", "online students", "campus students"),
        Amount("absence", "day", range(5, 31, 5), -1),
        "class",
        ("Art", "Law", "Maths"),
    ),
    Cohort(
        "hatching",
        "had a chick",
        ("Hatched", "Failed"),
        Split("shelter", "sheltered nests", "open nests"),
        1,
        Split("late", "late nests", "early nests"),
        Amount("distance", "metre", range(10, 61, 10), -1),
        "site",
        ("Bay", "Cliff", "Hill"),
    ),
)
TWO_DECIMALS = "Give two decimals."


def about(ratio: float, label: str = "") -> Blank:
    """With room for a rounded exponent."""
    return Blank(ratio, 0.006 + 0.01 * ratio, label=label)


def compared(cohort: Cohort) -> str:
    return f"{cohort.outcome} for {cohort.group.yes} compared with {cohort.group.no}"


def coefficient(random: Random, sign: int = 0) -> float:
    """For a yes/no feature. With no `sign`, it may have either."""
    return (sign or random.choice([-1, 1])) * random.randint(30, 130) / 100


def slope(random: Random, cohort: Cohort) -> float:
    return cohort.amount.sign * random.randint(2, 9) / 100


def baseline(random: Random, cohort: Cohort) -> float:
    """An intercept that offsets a usual amount."""
    return -cohort.amount.sign * random.randint(140, 320) / 100


def printed(random: Random, cohort: Cohort, estimates: Mapping[str, float]) -> View:
    """With standard errors of a likely size, for a problem that doesn't need them."""
    errors = (max(0.01, round(min(abs(one) / 2, 0.3) * random.uniform(0.6, 1.2), 2)) for one in estimates.values())
    rows = dict(zip(estimates, zip(estimates.values(), errors, strict=True), strict=True))
    return models.printout(random.choice(list(models.PRINTED)), cohort.outcome, rows)


def by_group(label: str, cohort: Cohort, values: tuple[float, float]) -> View:
    names = cohort.group.yes.capitalize(), cohort.group.no.capitalize()
    return general.bars(label, dict(zip(names, values, strict=True)), names[0], places=3)
