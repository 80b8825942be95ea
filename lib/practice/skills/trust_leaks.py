"""Leaks: the ways in which a model learns what it couldn't know in real use."""

from random import Random
from typing import NamedTuple

from lib.practice.pictures import general
from lib.practice.skill import Problem, Skill, Wrong


class Forecast(NamedTuple):
    moment: str  # when the prediction is needed
    task: str
    known: tuple[str, ...]  # by then
    later: tuple[str, ...]


FORECASTS = (
    Forecast(
        "when a patient arrives",
        "A hospital predicts whether a patient will need surgery",
        (
            "Their temperature on arrival",
            "Their operations in earlier years",
            "Whether an ambulance brought them",
            "The pain that they report at the door",
        ),
        ("The length of this stay", "The size of the bill for this stay", "The ward from which they went home"),
    ),
    Forecast(
        "when someone applies",
        "A bank predicts whether a loan will go unpaid",
        (
            "The applicant's income",
            "The amount that they ask for",
            "Late payments on earlier loans",
            "Their debts to other banks",
        ),
        ("Reminders sent about this loan", "Late fees charged on this loan", "The interest received on this loan"),
    ),
    Forecast(
        "on 1 March",
        "A phone company predicts who will cancel during March",
        (
            "Complaints made in February",
            "The size of January's bill",
            "The date on which they joined",
            "Whether they have ever cancelled before",
        ),
        ("The reason given for leaving", "The size of April's bill", "The minutes used during March"),
    ),
    Forecast(
        "an hour before take-off",
        "An airline predicts whether a flight will land late",
        (
            "The morning's weather forecast",
            "The planned length of the flight",
            "The route's delays last month",
            "The seats booked by the day before",
        ),
        (
            "The minutes spent in the air",
            "The refunds paid to its passengers",
            "The fuel left after landing",
        ),
    ),
    Forecast(
        "on the first day of a course",
        "A college predicts whether a student will pass",
        (
            "Their mark in the entrance exam",
            "The courses that they failed last year",
            "The distance from their home",
            "Their attendance at school",
        ),
        ("Whether they booked a resit", "Their attendance on this course", "Their mark for the final project"),
    ),
)
# Each step, and why the test cases do or don't shape the model.
LEAKY = {
    "Standardise the features, then split": "The means and spreads are worked out from the test cases too.",
    "Fill gaps with the column's mean, then split": "That mean is worked out from the test cases too.",
    "Keep the features that best match the label, then split": "The test cases' labels help to choose the features.",
    "Copy the rare cases, then split": "Copies of one case can land on both sides.",
    "Split, then keep the features with the best test score": "The test cases' labels help to choose the features.",
    "Split, then stop training when the test loss is lowest": "The test cases decide which model we keep.",
}
SAFE = {
    "Shuffle the rows, then split": "Shuffling learns nothing from any case.",
    "Turn inches into centimetres, then split": "A fixed change of units learns nothing from any case.",
    "Remove repeated rows, then split": "That keeps one case from landing on both sides.",
    "Split, then scale both sets by the training means": "The test cases are scaled, but they don't decide how.",
    "Split, then fill all gaps with the training median": "The test cases' gaps are filled, but they don't decide "
    "with what.",
    "Split, then copy the rare training cases": "All the copies stay on the training side.",
}
GROUPS = (("X-rays", "patient"), ("recordings", "speaker"), ("photos", "penguin"), ("essays", "student"))
PERIODS = (("loan", "borrower"), ("payment", "customer"), ("email", "sender"))


def _leaky_feature(random: Random) -> Problem:
    forecast, accuracy = random.choice(FORECASTS), random.randint(96, 99)
    leak, fair = random.choice(forecast.later), random.sample(forecast.known, 3)
    return Problem(
        question=f"{forecast.task}, and needs the answer {forecast.moment}. On held-out old records, its model has "
        f"{accuracy}% accuracy. In real use it does badly. Which feature is to blame?",
        answer=leak,
        wrong=[
            Wrong("blamed a fair feature", one, f"“{one}” is already known {forecast.moment}, so the model may use it.")
            for one in fair
        ],
        hint=f"Which of these could nobody know yet {forecast.moment}?",
        solution=f"“{leak}” is in the old records, but isn't known {forecast.moment}. It hints at the outcome, so "
        f"the {accuracy}% was a warning of a leak, and not good news.",
        solved=general.table(
            f"Is it known {forecast.moment}?",
            ["Feature", "Known"],
            [[leak, "No"], *([one, "Yes"] for one in fair)],
            "Only one feature is unknown when we predict.",
        ),
        given={"features": [leak, *fair]},
    )


def _leaky_step(random: Random) -> Problem:
    total, wants_leak = random.randrange(300, 901, 100), random.random() < 0.6
    odd, usual = (LEAKY, SAFE) if wants_leak else (SAFE, LEAKY)
    right, others = random.choice(list(odd)), random.sample(list(usual), 3)
    does = "lets the test cases leak into the model" if wants_leak else "keeps the test cases out of the model"
    verdict, opposite = ("leaks", "is safe") if wants_leak else ("is safe", "leaks")
    return Problem(
        question=f"We will split {total} cases into a training set and a test set. Which of these plans {does}?",
        answer=right,
        wrong=[
            Wrong("blamed a safe step" if wants_leak else "missed a leak", one, f"That plan {opposite}. {usual[one]}")
            for one in others
        ],
        hint="For each plan, ask whether different test cases could lead to a different model.",
        solution=f"“{right}” {verdict}. {odd[right]} Whatever is learned from data must be learned from the training "
        "set alone.",
        solved=general.table(
            "The four plans",
            ["Plan", "Leaks"],
            ([one, "Yes" if one in LEAKY else "No"] for one in (right, *others)),
            "A plan leaks if the test set helps to build the model.",
        ),
        given={"plans": [right, *others], "wants_leak": wants_leak},
    )


def _how_to_split(random: Random) -> Problem:
    count, each, by_time = random.randrange(40, 201, 10), random.randint(4, 12), random.random() < 0.5
    if by_time:
        thing, owner = random.choice(PERIODS)
        things, unit = f"{thing}s", "Year"
        story = (
            f"We have {count * 100:,} {things} from {each} years, one for each {owner}. Habits keep changing, and the "
            f"model is for next year's {things}."
        )
        why = "In real use, the model learns from the past and predicts the future, so the test should do the same."
    else:
        things, owner = random.choice(GROUPS)
        unit = owner.capitalize()
        story = (
            f"We have {each} {things} for each of {count} {owner}s, all from the same week. The model is for {owner}s "
            "that it has never met."
        )
        why = f"If one {owner} is on both sides, the model can score well just by recognising that {owner}."
    grouped, timed = f"Keep each {owner} on one side only", f"Test on the newest {things} only"
    leak = (
        "the model would train on the future of its test cases"
        if by_time
        else f"the same {owner} would be on both sides"
    )
    return Problem(
        question=f"{story} How should we split them into a training set and a test set?",
        answer=timed if by_time else grouped,
        wrong=[
            Wrong("split at random", f"Deal the {things} out at random", f"Then {leak}, which flatters the score."),
            Wrong(
                "only stratified",
                "Give both sides the same share of each class",
                f"That balances the classes, but {leak}.",
            ),
            Wrong(
                "guarded against the wrong leak",
                grouped,
                f"Each {owner} appears only once, so any split does that. The years would still be mixed.",
            )
            if by_time
            else Wrong(
                "guarded against the wrong leak",
                timed,
                f"They are all from one week, and nothing would keep a {owner} off both sides.",
            ),
        ],
        hint="The test cases should be new to the model in the same way as its real cases will be.",
        solution=f"{timed if by_time else grouped}. {why}",
        solved=general.table(
            f"A small example: where the {things} go",
            [unit, "At random", "As they should"],
            ([one, "Both sides", "Test" if one == 4 else "Training"] for one in (1, 2, 3, 4)),
            "A random split puts each of them on both sides.",
        ),
        given={"rows_each": 1 if by_time else each, "years": each if by_time else 0},
    )


SKILLS = (Skill("leak", "Spot the leak", "trust/leak", (_leaky_feature, _leaky_step, _how_to_split)),)
