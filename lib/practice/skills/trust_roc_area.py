"""The area under an ROC curve, which measures the order of the cases."""

import math
from collections.abc import Callable
from random import Random

from lib.figures import words
from lib.lesson_kit.problems import Blank
from lib.practice.pictures import judging
from lib.practice.skill import Problem, Skill, Wrong, require
from lib.practice.stories.searches import (
    SEARCHES,
    draw_scored,
    forecasts,
    percent,
)

KEEPING_ORDER: dict[str, Callable[[float], float]] = {
    "halve every probability": lambda p: p / 2,
    "multiply every probability by 0.8": lambda p: 0.8 * p,
    "square every probability": lambda p: p**2,
    "take the square root of every probability": math.sqrt,
    "turn every probability p into the odds p / (1 − p)": lambda p: p / (1 - p),
}
REVERSING = ("replace every probability p with 1 − p", "swap the two classes' labels, but keep the probabilities")


def _after_a_change(random: Random) -> Problem:
    search, area = random.choice(SEARCHES), random.randint(62, 94) / 100
    change, flipped = random.choice([*KEEPING_ORDER, *REVERSING]), round(1 - area, 2)
    wrong = [
        Wrong("expected guessing", 0.5, "An AUC of 0.5 would mean that the order tells us nothing, but it still does.")
    ]
    if change in KEEPING_ORDER:
        after, why = area, f"Every {search.case} keeps its place in the order, so the AUC is still {area}."
        wrong.append(
            Wrong(
                "rescaled the AUC",
                KEEPING_ORDER[change](area),
                "You did to the AUC what was done to the probabilities. It depends only on their order.",
            )
        )
    else:
        after, why = (
            flipped,
            "Every pair that was in the right order is now in the wrong one, and the other way round. So the AUC is 1 "
            f"− {area} = {flipped}.",
        )
        wrong.append(
            Wrong(
                "expected no change",
                area,
                "The AUC stays only if the same class stays on top. Here the ranking is turned round.",
            )
        )
    return Problem(
        question=f"{search.model} has an AUC, or area under its ROC curve, of {area}. Suppose we {change}. What is the "
        "AUC then?",
        answer=Blank(after, 0.004),
        wrong=wrong,
        hint=search.fill(
            "Take one {positive} {case} and one {negative} one. Does the change affect which of them is ranked higher?"
        ),
        solution=f"The AUC depends only on how the two classes are ordered. {why}",
        solved=judging.roc_curves({"Before and after": area}, "Before and after")
        if after == area
        else judging.roc_curves({"Before": area, "After": after}, "After"),
        given={"area": area, "change": change},
    )


def _count_the_pairs(random: Random) -> Problem:
    search, (scores, labels) = random.choice(SEARCHES), draw_scored(random, random.choice([6, 7]))
    scored = forecasts(scores, labels)
    wins = scored.negatives.searchsorted(scored.positives)[::-1].tolist()
    pairs = len(scored.positives) * len(scored.negatives)
    require(0.5 < scored.auc < 1)
    return Problem(
        question=f"{search.model} gave these probabilities p of being {search.positive}. What is its AUC, the area "
        "under its ROC curve, to two decimals?",
        picture=judging.scored_table(search, scores, labels),
        answer=Blank(scored.auc, 0.0051),
        wrong=[
            Wrong(
                "counted the wrong pairs", 1 - scored.auc, "That is the share of the pairs that are in the wrong order."
            ),
            Wrong(
                "gave the accuracy",
                scored.confusion(0.5).accuracy,
                "That is the accuracy at a threshold of 0.5. The AUC uses no threshold.",
            ),
        ],
        hint=search.fill(
            "Pair each {positive} {case} with each {negative} one. In what share of the pairs is the {positive} one "
            "higher?"
        ),
        solution=f"There are {len(scored.positives)} × {len(scored.negatives)} = {pairs} pairs with one of each class. "
        f"Taking each {search.positive} {search.case} in turn, it is higher in {' + '.join(map(str, wins))} = "
        f"{sum(wins)} of them. The AUC is {sum(wins)} / {pairs} = {words.number(scored.auc, 3)}.",
        solved=judging.strip(search, scored),
        given={"scores": scores, "labels": labels},
    )


def _pairs_from_area(random: Random) -> Problem:
    search, hundredths = random.choice(SEARCHES), random.randrange(60, 97, 2)
    real, others, way = random.choice([10, 20, 30]), random.choice([40, 50, 60, 80]), random.choice(["higher", "lower"])
    area, pairs = hundredths / 100, real * others
    share = hundredths if way == "higher" else 100 - hundredths
    return Problem(
        question=f"{search.model} has an AUC of {area}, with no ties. We pair each of its {real} {search.positive} "
        f"{search.cases} with each of its {others} {search.negative} ones. In how many pairs does the "
        f"{search.positive} one have the {way} probability of being {search.positive}?",
        answer=Blank(pairs * share // 100),
        wrong=[
            Wrong(
                "counted the other pairs",
                pairs * (100 - share) // 100,
                f"In that many pairs, the {search.positive} one is {'lower' if way == 'higher' else 'higher'}.",
            ),
            Wrong(
                "took the AUC as accuracy",
                (real + others) * share / 100,
                f"The AUC is a share of the {pairs:,} pairs, not of the {real + others} {search.cases}.",
            ),
        ],
        hint="The AUC is the chance that a random positive case is ranked above a random negative one.",
        solution=f"There are {real} × {others} = {pairs:,} pairs. The AUC says that the {search.positive} one is "
        f"higher in {percent(area)} of them. So the answer is {share}% of {pairs:,}, which is "
        f"{pairs * share // 100:,}.",
        solved=judging.roc_curves({f"AUC {area}": area}, f"AUC {area}"),
        given={"area": area, "real": real, "others": others, "way": way},
    )


SKILLS = (Skill("auc", "What the AUC measures", "trust/roc", (_after_a_change, _count_the_pairs, _pairs_from_area)),)
