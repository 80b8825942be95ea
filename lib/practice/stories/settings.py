"""What problems are about. The numbers in them are made up."""

from typing import NamedTuple


class Feature(NamedTuple):
    name: str
    unit: str  # after a number
    usual: range  # whole values that a case may well have
    having: str  # follows "this patient has"

    @property
    def label(self) -> str:
        return f"{self.name[0].upper()}{self.name[1:]} ({self.unit})"


class Setting(NamedTuple):
    case: str
    cases: str
    positive: str  # the names of the classes, for a plot or a table
    negative: str
    event: str  # follows "the probability that this patient"
    features: tuple[Feature, Feature]  # more of either makes the positive class likelier


SETTINGS = (
    Setting(
        "penguin",
        "penguins",
        "Chinstrap",
        "Adelie",
        "is a Chinstrap",
        (
            Feature("bill length", "mm", range(36, 53), "a bill length of {} mm"),
            Feature("flipper length", "cm", range(17, 22), "a flipper length of {} cm"),
        ),
    ),
    Setting(
        "patient",
        "patients",
        "Ill",
        "Healthy",
        "is ill",
        (
            Feature("age", "years", range(30, 81, 5), "an age of {}"),
            Feature("blood sugar", "mmol/L", range(4, 13), "a blood sugar of {} mmol/L"),
        ),
    ),
    Setting(
        "email",
        "emails",
        "Spam",
        "Not spam",
        "is spam",
        (
            Feature("link count", "links", range(2, 13), "{} links"),
            Feature("share of capitals", "%", range(5, 61, 5), "{}% capitals"),
        ),
    ),
    Setting(
        "loan",
        "loans",
        "Unpaid",
        "Repaid",
        "goes unpaid",
        (
            Feature("debt", "thousand euros", range(2, 31, 2), "a debt of {} thousand euros"),
            Feature("term", "years", range(2, 11), "a term of {} years"),
        ),
    ),
    Setting(
        "student",
        "students",
        "Pass",
        "Fail",
        "passes",
        (
            Feature("revision time", "hours", range(2, 21), "{} hours of revision"),
            Feature("attendance", "lessons", range(2, 13), "{} lessons attended"),
        ),
    ),
)
