"""The outcome, and not the predictors, decides which model suits a question."""

from random import Random
from typing import NamedTuple

from lib.figures.view import View
from lib.lesson_kit.problems import NO_PICTURE
from lib.practice.pictures import general
from lib.practice.pictures import scores as show
from lib.practice.skill import Problem, Skill, Wrong


class Kind(NamedTuple):
    model: str
    outcome: str  # follows "this outcome is"
    classes: int  # 0 for an amount


AMOUNT = Kind("Linear regression", "an amount on a scale", 0)
BINARY = Kind("Binary logistic regression", "one of two classes", 2)
SEVERAL = Kind("Multinomial (softmax) regression", "one of several classes with no order", 3)
KINDS = (AMOUNT, BINARY, SEVERAL)
# Each kind can look like another: the wrong method, and its reply.
DISGUISES = {
    AMOUNT: (
        BINARY,
        "took a rate for yes or no",
        "This rate is a measured amount, with many possible values. It is not a yes or no.",
    ),
    BINARY: (
        AMOUNT,
        "took a cut-off for an amount",
        "The number only says where to cut. The outcome itself is just yes or no.",
    ),
    SEVERAL: (
        AMOUNT,
        "took codes for amounts",
        "The codes are only names. Class 2 is not halfway between classes 1 and 3.",
    ),
}


class Topic(NamedTuple):
    """Its outcomes, predictors and columns follow the order of `KINDS`."""

    who: str
    outcomes: tuple[tuple[str, str], ...]  # a plain one, and one in disguise
    predictors: tuple[str, ...]
    columns: tuple[str, ...]
    amounts: range
    classes: tuple[str, ...]


TOPICS = (
    Topic(
        "A hospital",
        (
            ("a patient's blood pressure", "a patient's resting heart rate"),
            ("whether a patient is readmitted", "whether a stay lasts over 7 days"),
            ("which of four viruses a patient has", "the type of headache, coded 1, 2 or 3"),
        ),
        ("the patient's age", "whether the patient smokes", "which of five regions the patient lives in"),
        ("Weight (kg)", "Diabetic", "Ward"),
        range(52, 110),
        ("Heart", "Lung", "Eye"),
    ),
    Topic(
        "A bank",
        (
            ("the price that a house sells for", "the interest rate on a loan, in %"),
            ("whether a payment is a fraud", "whether a debt passes 5,000 euros"),
            ("which of three accounts is chosen", "a loan's purpose, coded 1, 2 or 3"),
        ),
        ("the customer's income", "whether the customer is married", "which of six branches the customer uses"),
        ("Loan (euros)", "Repaid", "Purpose"),
        range(1500, 9900, 50),
        ("Car", "Home", "Study"),
    ),
    Topic(
        "A farm",
        (
            ("the weight of a field's harvest", "a crop's growth rate, in % a week"),
            ("whether a seed sprouts", "whether a plant grows past 50 cm"),
            ("which of five weeds takes over", "the kind of pest, coded 1, 2 or 3"),
        ),
        ("the rainfall", "whether the field was watered", "which of four soils the field has"),
        ("Height (cm)", "Flowered", "Variety"),
        range(21, 95),
        ("Ruby", "Pearl", "Amber"),
    ),
    Topic(
        "An online shop",
        (
            ("how much a customer spends", "the % change in a customer's spending"),
            ("whether a customer returns a parcel", "whether an order tops 100 euros"),
            ("which of four colours is ordered", "the way of paying, coded 1, 2 or 3"),
        ),
        ("the time spent on its site", "whether the customer is new", "which of three adverts was shown"),
        ("Spent (euros)", "Returned", "Paid by"),
        range(12, 240),
        ("Card", "Voucher", "Transfer"),
    ),
    Topic(
        "An airline",
        (
            ("how long a flight takes", "a plane's rate of burning fuel"),
            ("whether a flight is cancelled", "whether a delay is over 15 minutes"),
            ("which of three runways is used", "the cause of a delay, coded 1, 2 or 3"),
        ),
        ("the wind speed", "whether it is a night flight", "which of four airports it leaves from"),
        ("Luggage (kg)", "Member", "Meal"),
        range(6, 32),
        ("Fish", "Pasta", "Curry"),
    ),
)
HINT = "Look only at what is predicted. Is it an amount, a yes or no, or one of several classes?"


def _slip(kind: Kind, taken_for: Kind, disguised: bool) -> tuple[str, str] | None:
    looks_like, method, reply = DISGUISES[kind]
    return (method, reply) if disguised and taken_for == looks_like else None


def _which_model(
    question: str,
    outcome: str,
    kind: Kind,
    predictors: list[Kind],
    given: dict[str, object],
    *,
    disguised: bool = False,
    picture: View = NO_PICTURE,
) -> Problem:
    wrong = []
    for other in (other for other in KINDS if other != kind):
        method, reply = _slip(kind, other, disguised) or (
            (
                "judged by the predictors",
                f"That is for an outcome that is {other.outcome}. The predictors don't decide the model.",
            )
            if other in predictors
            else ("misread the outcome", f"That is for an outcome that is {other.outcome}.")
        )
        wrong.append(Wrong(method, other.model, reply))
    return Problem(
        question=f"{question} Which is the usual model for this?",
        picture=picture,
        answer=kind.model,
        wrong=wrong,
        hint=HINT,
        solution=f"The outcome is {outcome}, which is {kind.outcome}. That calls for {kind.model.lower()}, "
        "whatever the predictors are.",
        solved=show.what_it_predicts(kind.classes),
        given=given,
    )


def _model_for_a_story(random: Random) -> Problem:
    topic, (own, other), disguised = random.choice(TOPICS), random.sample(range(3), 2), random.random() < 0.5
    outcome = topic.outcomes[own][disguised]
    question = f"{topic.who} wants to predict {outcome}. The predictor is {topic.predictors[other]}."
    return _which_model(question, outcome, KINDS[own], [KINDS[other]], {"outcomes": [outcome]}, disguised=disguised)


def _model_for_a_column(random: Random) -> Problem:
    topic, own, order = random.choice(TOPICS), random.randrange(3), random.sample(range(3), 3)
    columns = [
        [f"{amount:,}" for amount in random.sample(topic.amounts, 4)],
        random.sample(["0", "0", "1", "1"], 4),
        random.sample([*topic.classes, random.choice(topic.classes)], 4),
    ]
    rows, name = zip(*(columns[place] for place in order), strict=True), topic.columns[own]
    return _which_model(
        f"{topic.who} has many rows like these. It wants to predict **{name}** from the other two columns.",
        f"“{name}”",
        KINDS[own],
        list(KINDS),
        {"column": columns[own]},
        picture=general.table("The first rows", [topic.columns[place] for place in order], rows),
    )


def _outcome_for_a_model(random: Random) -> Problem:
    topic, kind = random.choice(TOPICS), random.choice(KINDS)
    pairs = dict(zip(KINDS, topic.outcomes, strict=True))
    right = random.choice(pairs.pop(kind))
    rivals = random.sample([(other, disguised) for other in pairs for disguised in (False, True)], 3)
    wrong = []
    for other, disguised in rivals:
        plain = "misread the outcome", f"That is {other.outcome}, which calls for {other.model.lower()}."
        method, reply = _slip(other, kind, disguised) or plain
        wrong.append(Wrong(method, pairs[other][disguised].capitalize(), reply))
    return Problem(
        question=f"{topic.who} wants to predict four things. "
        f"For which one is **{kind.model.lower()}** the usual model?",
        answer=right.capitalize(),
        wrong=wrong,
        hint="For each outcome, list the values that it can take.",
        solution=f"{kind.model} predicts {kind.outcome}. Of these four, only “{right}” is like that.",
        solved=show.what_it_predicts(kind.classes),
        given={"outcomes": [right, *(pairs[other][disguised] for other, disguised in rivals)], "model": kind.model},
    )


SKILLS = (
    Skill(
        "outcome",
        "Which kind of model?",
        "linear_failure/curve",
        (_model_for_a_story, _outcome_for_a_model, _model_for_a_column),
    ),
)
