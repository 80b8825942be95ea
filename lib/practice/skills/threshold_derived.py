"""What follows from the rates: the counts behind them, and F1."""

from random import Random
from typing import Any

from lib.figures import words
from lib.lesson_kit.problems import Blank
from lib.model.metrics import Confusion
from lib.practice.pictures import general, judging
from lib.practice.skill import Problem, Skill, Wrong, require
from lib.practice.skills.threshold import fill_in, in_order
from lib.practice.stories.searches import (
    PRECISION,
    RATES,
    RECALL,
    SEARCHES,
    counts_from,
    draw_counts,
    in_percent,
    percent,
    wrong_share,
)


def _boxes_from_rates(random: Random) -> Problem:
    search, real, others = random.choice(SEARCHES), random.randrange(20, 101, 20), random.randrange(120, 401, 20)
    sensitivity, specificity = random.sample(range(60, 96, 5), 2)
    counts = counts_from(real, others, sensitivity, specificity)
    return fill_in(
        search,
        counts,
        Wrong(
            "swapped sensitivity and specificity",
            in_order(counts_from(real, others, specificity, sensitivity)),
            search.fill("Sensitivity is about the {positive} {cases}, and specificity about the {negative} ones."),
        ),
        question=f"Of {real + others} {search.cases}, {real} are {search.positive}, the positive class. {search.model} "
        f"has a sensitivity of {sensitivity}% and a specificity of {specificity}% on them. Fill in the four boxes.",
        hint=f"The sensitivity is {RECALL.meaning(search)}. Take {sensitivity}% of {real}.",
        solution=f"{sensitivity}% of the {real} {search.positive} {search.cases} are caught, which is {counts.caught}, "
        f"so {counts.misses} are false negatives. {specificity}% of the {others} others are true negatives, which is "
        f"{counts.cleared}, so {counts.false_alarms} are false positives.",
        given={"total": real + others, "real": real, "sensitivity": sensitivity, "specificity": specificity},
    )


def _hidden_box(random: Random) -> Problem:
    search, name = random.choice(SEARCHES), random.choice(["precision", "recall", "sensitivity", "specificity"])
    rate, share, whole = RATES[name], random.choice([60, 70, 75, 80, 90]), random.randrange(40, 161, 20)
    (known, hidden), part = rate.whole, whole * share // 100
    counts = draw_counts(random)._replace(**{Confusion._fields[known]: part, Confusion._fields[hidden]: whole - part})
    picture = judging.confusion_table(random, search, counts, hidden)
    return Problem(
        question=f"{search.model} looks for {search.positive} {search.cases}. Its {name} is {share}%. "
        "Which number is missing from the table?",
        picture=picture,
        answer=Blank(whole - part),
        wrong=[
            Wrong("gave the total", whole, f"That counts all of {search.fill(rate.among)}. Take away the {part}."),
            Wrong(
                "took a share of the known box",
                part * (100 - share) / 100,
                f"The {part} aren't the whole. They are {share}% of the whole, so divide by {share / 100} first.",
            ),
        ],
        hint=f"The {name} is {rate.meaning(search)}. Which box holds that {share}%?",
        solution=f"The {name} is {rate.meaning(search)}. If {part} is {share}% of them, there are {part} / "
        f"{share / 100} = {whole}. The missing number is {whole} − {part} = {whole - part}.",
        solved=judging.boxes(search, counts, rate.whole),
        given={"table": picture.table, "positive": search.positive, "name": name, "share": share},
    )


def _round_rates(random: Random) -> tuple[Confusion, int, int]:
    """Counts whose precision and recall are whole percentages, so that nothing is rounded on the way."""
    precision, recall = random.sample([20, 25, 30, 40, 50, 60, 75, 80, 90], 2)
    caught = random.choice([n for n in range(12, 91) if 100 * n % precision == 100 * n % recall == 0])
    alarms, misses = 100 * caught // precision - caught, 100 * caught // recall - caught
    require(alarms + misses <= 200)
    return Confusion(random.randrange(200, 301, 10), alarms, misses, caught), precision, recall


def _alarms_from_rates(random: Random) -> Problem:
    search, (counts, precision, recall) = random.choice(SEARCHES), _round_rates(random)
    _, alarms, misses, caught = counts
    real, flagged = caught + misses, caught + alarms
    require(alarms not in (real, caught))
    return Problem(
        question=f"{search.model} checks {sum(counts)} {search.cases}, of which {real} are {search.positive}. It finds "
        f"them with a recall of {recall}% and a precision of {precision}%. How many false positives are there?",
        answer=Blank(alarms),
        wrong=[
            Wrong("counted the false negatives", misses, f"Those are the {search.positive} ones that it missed."),
            Wrong(
                "gave all positive predictions",
                flagged,
                f"That many are predicted {search.positive}, but {caught} of them really are.",
            ),
            Wrong(
                "applied precision to the real positives",
                real * (100 - precision) / 100,
                f"Precision is a share of those predicted {search.positive}, not of the {real} that really are.",
            ),
        ],
        hint="Use the recall to count the true positives. The precision says what share they are of all positive "
        "predictions.",
        solution=f"It catches {recall}% of {real}, which is {caught}. They are {precision}% of its positive "
        f"predictions, so it makes {caught} / {precision / 100} = {flagged}. The other {alarms} are false positives.",
        solved=judging.boxes(search, counts, PRECISION.whole),
        given={"real": real, "recall": recall, "precision": precision},
    )


def _f1(precision: float, recall: float) -> float:
    return 2 * precision * recall / (precision + recall)


def _f1_problem(precision: float, recall: float, *wrong: Wrong, first: str = "", **rest: Any) -> Problem:
    f1, p, r = _f1(precision, recall), words.number(precision), words.number(recall)
    return Problem(
        answer=in_percent(f1),
        wrong=[
            wrong_share(
                "took the plain mean",
                (precision + recall) / 2,
                "That is the plain mean. F1 lies nearer to the lower rate.",
            ),
            wrong_share("forgot to double", f1 / 2, "That is half of F1. The formula has a 2 on top."),
            wrong_share(
                "only multiplied",
                precision * recall,
                "That is precision times recall. Double it, and divide by their sum.",
            ),
            *wrong,
        ],
        solution=f"{first}F1 is 2 × {p} × {r} / ({p} + {r}) = {percent(f1)}. It lies nearer to the lower of the two "
        "rates.",
        solved=general.bars("Score", {"Precision": precision, "F1": f1, "Recall": recall}, "F1", unit="%"),
        **rest,
    )


def _f1_from_rates(random: Random) -> Problem:
    search, (precision, recall) = random.choice(SEARCHES), random.sample(range(15, 96, 5), 2)
    return _f1_problem(
        precision / 100,
        recall / 100,
        question=f"{search.model} finds {search.positive} {search.cases} with a precision of {precision}% and a recall "
        f"of {recall}%. What is its F1 score, as a percentage?",
        hint="With precision $P$ and recall $R$, F1 is $2PR/(P + R)$.",
        given={"precision": precision, "recall": recall},
    )


def _f1_from_table(random: Random) -> Problem:
    search, (counts, precision, recall) = random.choice(SEARCHES), _round_rates(random)
    picture = judging.confusion_table(random, search, counts)
    return _f1_problem(
        precision / 100,
        recall / 100,
        wrong_share(
            "gave the accuracy", counts.accuracy, "That is the accuracy. F1 takes no notice of true negatives."
        ),
        first=f"Precision is {PRECISION.working(counts)}, and recall is {RECALL.working(counts)}. ",
        question=search.fill("{model} looks for {positive} {cases}. What is its F1 score, as a percentage?"),
        picture=picture,
        hint="First find the precision $P$ and the recall $R$. Then F1 is $2PR/(P + R)$.",
        given={"table": picture.table, "positive": search.positive},
    )


def _best_f1(random: Random) -> Problem:
    rates = {f"Model {name}": [n / 100 for n in random.sample(range(10, 96, 5), 2)] for name in "ABC"}
    scores = {name: _f1(*pair) for name, pair in rates.items()}
    best, second, _ = sorted(scores, key=lambda name: -scores[name])
    plain = max(rates, key=lambda name: sum(rates[name]))
    require(scores[best] - scores[second] >= 0.03 and sum(rates[plain]) > sum(rates[best]) - 0.06)
    require(any(rates[best][side] < pair[side] for pair in rates.values() for side in (0, 1)))  # not best at both
    (p, r), rows = rates[best], [(name, *map(percent, pair)) for name, pair in rates.items()]
    return Problem(
        question=random.choice(SEARCHES).fill("Three models look for {positive} {cases}. Which has the best F1 score?"),
        picture=general.table("On the validation set", ["", "Precision", "Recall"], rows),
        answer=best,
        wrong=[
            Wrong(
                "took the plain mean" if name == plain else "chose a lower F1",
                name,
                f"{name}'s weaker rate, {percent(min(rates[name]))}, holds its F1 down to {percent(scores[name])}.",
            )
            for name in rates
            if name != best
        ],
        hint="Work out $2PR/(P + R)$ for each model. One low rate pulls it down a long way.",
        solution=f"{best} has the best F1, at 2 × {p} × {r} / ({p} + {r}) = {percent(scores[best])}.",
        solved=general.bars("F1 score", scores, best, unit="%"),
        given={"models": rates},
    )


SKILLS = (
    Skill(
        "cells",
        "Counts from rates",
        "threshold/specificity",
        (_boxes_from_rates, _hidden_box, _alarms_from_rates),
    ),
    Skill("fscore", "The F1 score", "threshold/balance", (_f1_from_rates, _f1_from_table, _best_f1)),
)
