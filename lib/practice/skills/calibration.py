"""Checking probabilities against what happened: the reliability diagram, and the Brier score."""

from random import Random
from statistics import mean
from typing import Any

import numpy as np

from lib.figures import words
from lib.lesson_kit.problems import Blank
from lib.model.calibration import brier_score
from lib.model.logistic import sigmoid
from lib.practice.pictures import general, judging
from lib.practice.skill import Problem, Skill, Wrong, require
from lib.practice.stories.searches import SEARCHES, in_percent, percent, wrong_share

SAID = (10, 30, 50, 70, 90)
FAULTS = {  # the stretch and the shift that turn its scores into true ones, and how its diagram looks
    "Overconfident: too near 0% and 100%": (
        (0.3, 0.5),
        (0, 0),
        "the dots lie above the diagonal on the left, and below it on the right",
    ),
    "Underconfident: too near 50%": (
        (2, 3),
        (0, 0),
        "the dots lie below the diagonal on the left, and above it on the right",
    ),
    "Too high from end to end": ((1, 1), (-1.3, -0.7), "every dot lies below the diagonal"),
    "Too low from end to end": ((1, 1), (0.7, 1.3), "every dot lies above the diagonal"),
}


def _read_a_dot(random: Random) -> Problem:
    search, real = random.choice(SEARCHES), sorted(random.sample(range(0, 101, 10), 5))
    place, count = random.randrange(5), random.choice([40, 50, 60, 80, 120, 150, 200])
    said, share, dots = SAID[place], real[place], [(x / 100, y / 100) for x, y in zip(SAID, real, strict=True)]
    require(said in real and 0 < share < 100 and all(abs(x - y) <= 30 for x, y in zip(SAID, real, strict=True)))
    return Problem(
        question=f"{search.model} has this reliability diagram. It gave {count} {search.cases} about a {said}% chance "
        f"of being {search.positive}. How many of them really were?",
        picture=judging.reliability_dots(search, dots),
        answer=Blank(count * share // 100),
        wrong=[
            Wrong(
                "believed the model",
                count * said // 100,
                "That is what the model promised. The dot's height says what really happened.",
            ),
            Wrong(
                "swapped the axes",
                count * SAID[real.index(said)] // 100,
                f"You found {said}% on the upright axis. What the model said goes across.",
            ),
            Wrong(
                "stopped at the share", share, f"That is the percentage. Take {share}% of the {count} {search.cases}."
            ),
        ],
        hint=f"Go across to {said}%, and then up to the dot.",
        solution=f"The dot at {said}% across is {share}% up. So {share}% of the {count}, or {count * share // 100}, "
        f"really were {search.positive}. The model's {said}% was too {'high' if said > share else 'low'}.",
        solved=judging.reliability_dots(search, dots, dots[place]),
        given={"dots": dots, "said": said, "count": count},
    )


def _name_the_fault(random: Random) -> Problem:
    search, right = random.choice(SEARCHES), random.choice(list(FAULTS))
    stretch, shift, looks = FAULTS[right]
    said = (np.array(SAID) + [random.randint(-3, 3) for _ in SAID]) / 100
    real = sigmoid(random.uniform(*stretch) * np.log(said / (1 - said)) + random.uniform(*shift)).round(2)
    dots = list(zip(said.tolist(), real.tolist(), strict=True))
    low, high = (f"where it said {percent(x)}, the real share was {percent(y)}" for x, y in (dots[1], dots[3]))
    return Problem(
        question=f"{search.model} has this reliability diagram. What is wrong with its probabilities?",
        picture=judging.reliability_dots(search, dots),
        answer=right,
        wrong=[
            Wrong(
                "swapped the axes" if (fault[1] == (0, 0)) == (shift == (0, 0)) else "read only one end",
                name,
                f"When probabilities are {name.lower().partition(':')[0]}, {fault[2]}.",
            )
            for name, fault in FAULTS.items()
            if name != right
        ],
        hint="Take one dot on the left and one on the right. For each, compare what the model said with what happened.",
        solution=f"Here {looks}. For example, {low}, and {high}. So its probabilities are "
        f"{right.lower().replace(':', ', or')}.",
        solved=judging.reliability_dots(search, dots, dots[3]),
        given={"dots": dots},
    )


def _place_a_dot(random: Random) -> Problem:
    search, start = random.choice(SEARCHES), random.choice([0, 20, 40, 60, 80])
    hundredths = [start + step for step in random.choices(range(2, 19, 2), k=5)] + random.sample(
        [n for n in range(5, 96, 10) if not start < n < start + 20], 2
    )
    cases = [(one / 100, int(random.random() < 0.2 + 0.006 * one)) for one in hundredths]
    inside, (scores, labels) = cases[:5], zip(*random.sample(cases, 7), strict=True)
    said, positives = mean(p for p, _ in inside), sum(label for _, label in inside)
    real = positives / 5
    return Problem(
        question="A reliability diagram has one dot for each bin of probabilities p. Where is the dot for the "
        f"{search.cases} with p between {start / 100:g} and {(start + 20) / 100:g}? Give percentages.",
        picture=judging.scored_table(search, scores, labels),
        answer=(in_percent(said, "Across"), in_percent(real, "Up")),
        wrong=[
            wrong_share(
                "swapped the axes", (real, said), "What the model said goes across, and what really happened goes up."
            ),
            wrong_share(
                "counted the other class", (said, 1 - real), "The height is the share with label 1, not with label 0."
            ),
            wrong_share(
                "used every case",
                (mean(scores), mean(labels)),
                f"Two of these {search.cases} belong to other bins. Leave them out.",
            ),
        ],
        hint="Pick out the cases in this bin. Across is the mean of their p, and up is the share of them with label 1.",
        solution=f"Five {search.cases} are in the bin. Their mean p is {words.number(5 * said)} / 5 = {percent(said)}, "
        f"which goes across. Label 1 belongs to {positives} of the 5, so the dot is {percent(real)} up.",
        solved=judging.reliability_dots(search, [(said, real)], (said, real)),
        given={"scores": scores, "labels": labels, "start": start},
    )


def _brier(scores: list[float], labels: list[int], *wrong: Wrong, **rest: Any) -> Problem:
    p, y = np.array(scores), np.array(labels)
    score = brier_score(p, y)
    return Problem(
        answer=Blank(score, 0.0051),
        wrong=[
            Wrong(
                "forgot to square",
                float(abs(p - y).mean()),
                "That is the mean gap. Square each gap before you take the mean.",
            ),
            Wrong("forgot to divide", score * len(p), f"That is the sum of the squared gaps. Divide it by {len(p)}."),
            Wrong(
                "measured from the other label",
                brier_score(p, 1 - y),
                "You measured each gap to the wrong label. For label 1, the gap is 1 − p.",
            ),
            *wrong,
        ],
        **rest,
    )


def _brier_of_a_few(random: Random) -> Problem:
    search = random.choice(SEARCHES)
    scores = [tenths / 10 for tenths in random.sample(range(1, 10), 4)]
    labels = [int(random.random() < score) for score in scores]
    gaps = [abs(score - label) for score, label in zip(scores, labels, strict=True)]
    require(0 < sum(labels) < 4)
    return _brier(
        scores,
        labels,
        Wrong(
            "squared the mean gap",
            mean(gaps) ** 2,
            "You squared the mean gap. Square each gap first, and then take the mean.",
        ),
        question=f"{search.model} gave four {search.cases} these probabilities p of being {search.positive}. What is "
        "its Brier score, to two decimals?",
        picture=judging.scored_table(search, scores, labels),
        hint="The Brier score is the mean squared gap between each probability and its label.",
        solution="Square each gap between p and the label, and take the mean: "
        f"({' + '.join(words.number(gap**2) for gap in gaps)}) / 4 = {words.number(mean(gap**2 for gap in gaps), 4)}. "
        "Lower is better, and always saying 0.5 would get 0.25.",
        solved=judging.gaps(search, scores, labels),
        given={"scores": scores, "labels": labels},
    )


def _brier_of_one_forecast(random: Random) -> Problem:
    search, total, p = (
        random.choice(SEARCHES),
        random.choice([10, 20, 25, 50]),
        random.choice([1, 2, 3, 4, 6, 7, 8, 9]) / 10,
    )
    real = random.randint(2, total - 2)
    require(abs(real / total - p) <= 0.3)
    summed = real * (1 - p) ** 2 + (total - real) * p**2
    return _brier(
        [p] * total,
        [1] * real + [0] * (total - real),
        Wrong(
            "compared p with the share",
            (p - real / total) ** 2,
            f"You compared {p} with the whole group's share. Compare it with each {search.case}'s own label, 0 or 1.",
        ),
        question=f"{search.model} gives each of {total} {search.cases} a probability of {p} of being "
        f"{search.positive}, and {real} of them really are. What is its Brier score, to two decimals?",
        hint=f"Each {search.positive} {search.case} has label 1, and each other has label 0. Square each one's gap "
        f"from {p}.",
        solution=f"The {real} with label 1 have a gap of {1 - p:.1f}, and the other {total - real} have a gap of {p}. "
        f"The mean of the squares is ({real} × {(1 - p) ** 2:.2f} + {total - real} × {p**2:.2f}) / {total} = "
        f"{words.number(summed / total, 4)}.",
        solved=judging.gaps(search, [p, p], [1, 0], [real, total - real]),
        given={"p": p, "total": total, "real": real},
    )


def _better_brier(random: Random) -> Problem:
    search, labels = random.choice(SEARCHES), random.sample([0, 1, random.randrange(2)], 3)
    steady, bold = (
        random.choices([2, 3, 4], k=3),
        random.sample([*random.choices([0, 1, 2], k=2), random.randint(4, 9)], 3),
    )
    rows = random.sample([steady, bold, random.choices(range(1, 8), k=3)], 3)  # each gap from its label, in tenths
    gaps = {f"Model {name}": row for name, row in zip("ABC", rows, strict=True)}
    said = {
        name: [abs(10 * label - gap) / 10 for label, gap in zip(labels, row, strict=True)] for name, row in gaps.items()
    }
    scores = {name: brier_score(np.array(row), np.array(labels)) for name, row in said.items()}
    best, second, worst = sorted(scores, key=lambda name: scores[name])
    require(scores[second] - scores[best] >= 0.02 and scores[worst] - scores[second] >= 0.02)
    told = f"{second} scores {words.number(scores[second], 3)}"
    near_miss = (
        Wrong("forgot to square", second, f"{told}. Its gaps add up to less, but squaring punishes a large gap.")
        if sum(gaps[second]) < sum(gaps[best])
        else Wrong("chose a worse score", second, f"{told}, and another model scores lower.")
    )
    return Problem(
        question=f"Three models gave the same three {search.cases} these probabilities of being {search.positive}. "
        "Which has the best Brier score?",
        picture=general.table(
            search.fill("Label 1 is {positive}, and 0 is {negative}"),
            ["Label", *labels],
            ([name, *(f"{p:g}" for p in row)] for name, row in said.items()),
        ),
        answer=best,
        wrong=[
            near_miss,
            Wrong(
                "took high as good",
                worst,
                f"{worst}'s score of {words.number(scores[worst], 3)} is the highest, and a lower Brier score is "
                "better.",
            ),
        ],
        hint="For each model, square the gaps between its probabilities and the labels, and take the mean.",
        solution=f"Lower is better. {best} has the lowest mean squared gap: "
        f"({' + '.join(f'{gap / 10:g}²' for gap in gaps[best])}) / 3 = {words.number(scores[best], 3)}.",
        solved=general.bars("Brier score", scores, best, places=3),
        given={"models": said, "labels": labels},
    )


SKILLS = (
    Skill("reliability", "Reliability diagrams", "calibration/dot", (_read_a_dot, _name_the_fault, _place_a_dot)),
    Skill("brier", "The Brier score", "calibration/square", (_brier_of_a_few, _brier_of_one_forecast, _better_brier)),
)
