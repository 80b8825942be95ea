"""The confusion matrix, and the rates that are read from it."""

from random import Random
from typing import Any

import numpy as np

from lib.figures.view import View
from lib.lesson_kit.problems import NO_PICTURE, Blank
from lib.model.arrays import Integers
from lib.model.metrics import Confusion
from lib.practice.pictures import general, judging
from lib.practice.skill import Problem, Skill, Wrong, require
from lib.practice.stories.searches import (
    ACCURACY,
    ALARM_RATE,
    FN,
    FP,
    MISS_RATE,
    NEGATIVE_VALUE,
    PRECISION,
    RATES,
    RECALL,
    SEARCHES,
    SPECIFICITY,
    TN,
    TP,
    Search,
    draw_counts,
    draw_scored,
    forecasts,
    in_percent,
    percent,
    wrong_share,
)

BOXES = {TP: "True positives", FP: "False positives", FN: "False negatives", TN: "True negatives"}
MISTAKEN_FOR = {
    PRECISION: ("recall", "specificity", "accuracy"),
    RECALL: ("precision", "specificity", "accuracy"),
    SPECIFICITY: ("recall", "negative predictive value", "false-positive rate"),
    ALARM_RATE: ("specificity", "false-negative rate"),
    MISS_RATE: ("recall", "false-positive rate"),
    ACCURACY: ("precision", "recall"),
}
TOLD_APART = {  # its own name comes first
    PRECISION: ("precision", "recall", "specificity", "accuracy"),
    RECALL: ("sensitivity", "specificity", "positive predictive value", "negative predictive value"),
    SPECIFICITY: ("specificity", "sensitivity", "positive predictive value", "negative predictive value"),
    NEGATIVE_VALUE: ("negative predictive value", "positive predictive value", "sensitivity", "specificity"),
    ALARM_RATE: ("false-positive rate", "false-negative rate", "precision", "specificity"),
}
THREE_CLASSES = (
    ("penguins", ("Adelie", "Chinstrap", "Gentoo")),
    ("photos", ("Cat", "Dog", "Fox")),
    ("emails", ("Work", "Family", "Spam")),
)


def in_order(counts: Confusion) -> tuple[int, ...]:
    return tuple(counts[box] for box in BOXES)


def fill_in(search: Search, counts: Confusion, *wrong: Wrong, **rest: Any) -> Problem:
    swapped = counts._replace(misses=counts.false_alarms, false_alarms=counts.misses)
    reply = search.fill("You swapped the mistakes. A false positive is predicted {positive}, but really is {negative}.")
    return Problem(
        answer=tuple(Blank(counts[box], label=label) for box, label in BOXES.items()),
        wrong=[Wrong("swapped the two errors", in_order(swapped), reply), *wrong],
        solved=judging.boxes(search, counts),
        **rest,
    )


def _boxes_from_scores(random: Random) -> Problem:
    search, (scores, labels) = random.choice(SEARCHES), draw_scored(random, 8)
    threshold = random.choice([score for score in scores if 0.3 <= score <= 0.7])
    counts, strict = (forecasts(scores, labels).confusion(at) for at in (threshold, threshold + 0.01))
    require(counts.caught and counts.cleared and counts.misses != counts.false_alarms)
    return fill_in(
        search,
        counts,
        Wrong(
            "mishandled the tie", in_order(strict), f"“At least {threshold}” includes the {search.case} at {threshold}."
        ),
        question=f"{search.model} predicts {search.positive}, the positive class, when its probability p is at least "
        f"{threshold}. Count these eight {search.cases} into the four boxes.",
        picture=judging.scored_table(search, scores, labels),
        hint=f"Pick out every p of {threshold} or more. Those are predicted positive. Which of them have label 1?",
        solution=f"We predict positive for the {counts.caught + counts.false_alarms} with p of at least {threshold}: "
        f"{counts.caught} with label 1 (true positives), and {counts.false_alarms} with label 0 (false positives). "
        f"That leaves {counts.misses} with label 1 (false negatives), and {counts.cleared} with label 0.",
        given={"scores": scores, "labels": labels, "threshold": threshold},
    )


def _boxes_from_totals(random: Random) -> Problem:
    search, counts = random.choice(SEARCHES), draw_counts(random)
    cleared, alarms, misses, caught = counts
    total, real, flagged = sum(counts), caught + misses, caught + alarms
    return fill_in(
        search,
        counts,
        Wrong(
            "took all negatives as true",
            in_order(counts._replace(cleared=total - real)),
            f"{total - real} are {search.negative}, but {alarms} of those were predicted {search.positive}.",
        ),
        Wrong(
            "took all negative predictions as true",
            in_order(counts._replace(cleared=total - flagged)),
            f"{total - flagged} were predicted {search.negative}, but {misses} of those are really {search.positive}.",
        ),
        question=f"Of {total} {search.cases}, {real} are {search.positive}, the positive class. {search.model} "
        f"predicts {search.positive} for {flagged}, and is right about {caught} of those. Fill in the four boxes.",
        hint=f"The {caught} are the true positives. How many of the {flagged} are left, and how many of the {real}?",
        solution=f"There are {caught} true positives. So {flagged} − {caught} = {alarms} are false positives, and "
        f"{real} − {caught} = {misses} are false negatives. The other {cleared} are true negatives.",
        given={"total": total, "real": real, "flagged": flagged, "right": caught},
    )


def _draw_name(random: Random) -> str:
    """Precision and recall are asked for most often."""
    return random.choice(["precision", "recall", *(name for name, rate in RATES.items() if rate in MISTAKEN_FOR)])


def _rate(
    search: Search, counts: Confusion, name: str, story: str, picture: View, first: str = "", **given: object
) -> Problem:
    rate = RATES[name]
    meaning = f"The {name} is {rate.meaning(search)}."
    wrong = [
        wrong_share(
            f"gave the {other}", RATES[other].of(counts), f"That is the {other}, {RATES[other].meaning(search)}."
        )
        for other in MISTAKEN_FOR[rate]
    ]
    if rate != ACCURACY:
        reply = f"You divided by all {sum(counts)}. Divide only by {search.fill(rate.among)}."
        wrong.append(wrong_share("divided by all cases", counts[rate.part[0]] / sum(counts), reply))
    if rate == ALARM_RATE:
        reply = search.fill("You divided by those predicted {positive}. Divide by those that really are {negative}.")
        wrong.append(wrong_share("divided by the positive predictions", 1 - PRECISION.of(counts), reply))
    return Problem(
        question=f"{story} What is its {name}, as a percentage?",
        picture=picture,
        answer=in_percent(rate.of(counts)),
        wrong=wrong,
        hint=meaning,
        solution=f"{first}{meaning} That is {rate.working(counts)}.",
        solved=judging.boxes(search, counts, rate.whole),
        given={"name": name, **given},
    )


def _rate_from_table(random: Random) -> Problem:
    search, counts = random.choice(SEARCHES), draw_counts(random)
    story, picture = (
        search.fill("{model} looks for {positive} {cases}."),
        judging.confusion_table(random, search, counts),
    )
    return _rate(search, counts, _draw_name(random), story, picture, table=picture.table, positive=search.positive)


def _rate_from_story(random: Random) -> Problem:
    search, counts = random.choice(SEARCHES), draw_counts(random)
    cleared, alarms, misses, caught = counts
    real, others, flagged = caught + misses, cleared + alarms, caught + alarms
    story = (
        f"{search.model} checks {real} {search.positive} {search.cases} and {others} {search.negative} ones. It flags "
        f"{flagged} as {search.positive}, but {alarms} of those are {search.negative}."
    )
    first = (
        f"First fill in the boxes: {flagged} − {alarms} = {caught} are caught, and {real} − {caught} = {misses} are "
        "missed. "
    )
    given = {"real": real, "others": others, "flagged": flagged, "false": alarms}
    return _rate(search, counts, _draw_name(random), story, NO_PICTURE, first, **given)


def _three_by_three(random: Random, classes: tuple[str, ...], least: int) -> tuple[Integers, View]:
    cells = np.array([[random.randint(*(least, 60) if i == j else (1, 12)) for j in range(3)] for i in range(3)])
    rows = [(f"Really {name}", *row) for name, row in zip(classes, cells, strict=True)]
    return cells, general.table("The columns are the predictions", ["", *classes], rows)


def _rate_among_three(random: Random) -> Problem:
    (cases, classes), one = random.choice(THREE_CLASSES), random.randrange(3)
    cells, picture = _three_by_three(random, classes, least=25)
    caught, real, flagged = int(cells[one, one]), int(cells[one].sum()), int(cells[:, one].sum())
    counts = Confusion(int(cells.sum()) - real - flagged + caught, flagged - caught, real - caught, caught)
    search = Search("A model", cases.removesuffix("s"), classes[one], "other")
    story = f"A model sorts {cases} into three classes. Take {classes[one]} as positive, and both others as negative."
    name = random.choice(["precision", "recall"])
    first = "Merging the other two classes gives these four boxes. "
    return _rate(search, counts, name, story, picture, first, table=picture.table, positive=classes[one])


def _name_the_rate(random: Random) -> Problem:
    search, counts, rate = random.choice(SEARCHES), draw_counts(random), random.choice(list(TOLD_APART))
    right, *others = TOLD_APART[rate]
    part, whole = counts[rate.part[0]], sum(counts[box] for box in rate.whole)
    finding = f"Of {search.fill(rate.among).replace('the', f'the {whole}', 1)}, {part} {search.fill(rate.that)}."
    return Problem(
        question=f"{search.model} looks for {search.positive} {search.cases}. {finding} That is "
        f"{percent(part / whole)}. What is this rate called?",
        answer=right.capitalize(),
        wrong=[
            Wrong(f"called it the {name}", name.capitalize(), f"The {name} is {RATES[name].meaning(search)}.")
            for name in others
        ],
        hint="Look at what we divide by. Is it a real class, or everything that got one prediction?",
        solution=f"The {right} is {rate.meaning(search)}. Here that is {rate.working(counts)}.",
        solved=judging.boxes(search, counts, rate.whole),
        given={"finding": finding, "positive": search.positive},
    )


def _macro_average(random: Random) -> Problem:
    (cases, classes), name = random.choice(THREE_CLASSES), random.choice(["precision", "recall"])
    cells, picture = _three_by_three(random, classes, least=8)
    right, wholes = cells.diagonal(), {"precision": cells.sum(axis=0), "recall": cells.sum(axis=1)}
    whole = wholes.pop(name)
    ((other, other_whole),), each = wholes.items(), right / whole
    require(abs(np.round(100 * each).mean() - 100 * each.mean()) < 0.05)  # so that rounding each class does no harm
    line = "row" if name == "recall" else "column"
    fractions = " + ".join(f"{part}/{total}" for part, total in zip(right, whole, strict=True))
    return Problem(
        question=f"A model sorts {cases} into three classes. What is its **macro-averaged {name}**, which counts each "
        "class equally? Give the nearest percent.",
        picture=picture,
        answer=in_percent(each.mean()),
        wrong=[
            wrong_share(
                f"gave the {other}",
                (right / other_whole).mean(),
                f"That is the {other}. Divide by each {line}'s total.",
            ),
            wrong_share(
                "pooled the classes",
                right.sum() / cells.sum(),
                "That is the micro average, or accuracy, in which large classes count for more.",
            ),
        ],
        hint=f"Find each class's {name}: its right predictions, over its {line}'s total.",
        solution=f"Take each class's {name} from its {line}, and then the plain mean: ({fractions}) / 3 = "
        f"{percent(each.mean())}.",
        solved=general.bars(name.title(), dict(zip(classes, each, strict=True), Mean=each.mean()), "Mean", unit="%"),
        given={"name": name, "table": picture.table, "classes": classes},
    )


SKILLS = (
    Skill("boxes", "Fill in the four boxes", "threshold/careful", (_boxes_from_scores, _boxes_from_totals)),
    Skill(
        "rates",
        "Rates from the boxes",
        "threshold/recall",
        (_rate_from_table, _rate_from_story, _name_the_rate, _rate_among_three, _macro_average),
    ),
)
