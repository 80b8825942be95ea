"""What a model has to beat when one class is rare."""

from random import Random

from lib.model.metrics import Confusion
from lib.practice.pictures import general, judging
from lib.practice.skill import Problem, Skill, Wrong, require
from lib.practice.stories.searches import (
    ACCURACY,
    FP,
    NEGATIVE_VALUE,
    PRECISION,
    RARE,
    RECALL,
    SPECIFICITY,
    TN,
    counts_from,
    draw_counts,
    in_percent,
    percent,
    wrong_share,
)


def _against_the_baseline(random: Random) -> Problem:
    search, rare, lead = random.choice(RARE), random.randint(2, 15), random.choice([-4, -3, -2, 0, 0, 0, 3, 5, 7])
    total, baseline = random.choice([200, 400, 500, 2000]), 100 - rare
    accuracy, real = baseline + lead, total * rare // 100
    require(accuracy < 100)
    options = ["It does better", "It does equally well", "It does worse"]
    right = options.pop(0 if lead > 0 else 1 if lead == 0 else 2)
    replies = {
        "It does better": (
            "took high as good",
            f"{accuracy}% sounds high, but the baseline isn't 50%. It is {baseline}%.",
        ),
        "It does equally well": (
            "took high scores as alike",
            f"They are close, but the baseline is {baseline}%, not {accuracy}%.",
        ),
        "It does worse": (
            "overrated the baseline",
            f"The baseline is wrong about all {real} {search.positive} {search.cases}, so it gets only {baseline}%.",
        ),
    }
    return Problem(
        question=f"Of {total:,} {search.cases}, {real} are {search.positive}. {search.model} has {accuracy}% accuracy "
        "on them. How does that compare with a baseline that always predicts the commoner class?",
        answer=right,
        wrong=[Wrong(replies[option][0], option, replies[option][1]) for option in options],
        hint=f"The baseline predicts {search.negative} every time. For how many {search.cases} is that right?",
        solution=f"Always predicting {search.negative} is right for {total - real:,} of {total:,}, which is "
        f"{baseline}%. The model has {accuracy}%, so {right.lower()}.",
        solved=general.bars(
            "Accuracy",
            {f"Always {search.negative}": baseline / 100, "The model": accuracy / 100},
            "The model",
            unit="%",
        ),
        given={"total": total, "real": real, "accuracy": accuracy},
    )


def _baseline_from_table(random: Random) -> Problem:
    search, counts = random.choice(RARE), draw_counts(random)
    total, others, picture = (
        sum(counts),
        counts.cleared + counts.false_alarms,
        judging.confusion_table(random, search, counts),
    )
    accuracy, baseline = counts.accuracy, others / total
    require(baseline >= 0.75 and abs(accuracy - baseline) > 0.01)
    return Problem(
        question=f"{search.model} gave these results. What is its accuracy, and what is the accuracy of a baseline "
        "that always predicts the commoner class? Give percentages.",
        picture=picture,
        answer=(in_percent(accuracy, "The model"), in_percent(baseline, "The baseline")),
        wrong=[
            wrong_share(
                "assumed a baseline of 50%",
                (accuracy, 0.5),
                "A coin gets 50%. Always predicting the commoner class gets more.",
            ),
            wrong_share(
                "counted predictions, not cases",
                (accuracy, (counts.cleared + counts.misses) / total),
                search.fill(
                    "You counted the {cases} predicted {negative}. The baseline is right about those that really are."
                ),
            ),
            wrong_share(
                "counted only the true negatives",
                (accuracy, counts.cleared / total),
                f"The baseline raises no false alarms, so it gets those {counts.false_alarms} right too.",
            ),
        ],
        hint=search.fill(
            "The baseline is right about every {case} that really is {negative}, whatever the model said."
        ),
        solution=f"The model's accuracy is {ACCURACY.working(counts)}. Always predicting {search.negative} gets "
        f"{others} / {total} = {percent(baseline)}, so the model is {'better' if accuracy > baseline else 'worse'} by "
        "this measure.",
        solved=judging.boxes(search, counts, (TN, FP)),
        given={"table": picture.table, "positive": search.positive},
    )


def _one_answer_for_all(random: Random) -> Problem:
    search, total, rare = random.choice(RARE), random.choice([200, 300, 400, 500]), random.randint(2, 20)
    real, says_yes = total * rare // 100, random.random() < 0.4
    counts = Confusion(0, total - real, 0, real) if says_yes else Confusion(total - real, 0, real, 0)
    said, accuracy, recall = search.positive if says_yes else search.negative, counts.accuracy, RECALL.of(counts)
    caught = f"It catches {'all' if says_yes else 'none'} of the {real} that are {search.positive}"
    return Problem(
        question=f"Of {total} {search.cases}, {real} are {search.positive}, the positive class. A lazy model predicts "
        f"{said} every time. What are its accuracy and its recall, as percentages?",
        answer=(in_percent(accuracy, "Accuracy"), in_percent(recall, "Recall")),
        wrong=[
            wrong_share(
                "assumed a baseline of 50%", (0.5, recall), "It would get 50% only if both classes were equally common."
            ),
            wrong_share(
                "gave the error rate", (1 - accuracy, recall), "Your accuracy is the share that it gets wrong."
            ),
            wrong_share("took recall as accuracy", (accuracy, accuracy), f"Recall is {RECALL.meaning(search)}."),
            wrong_share(
                "gave the specificity", (accuracy, 1 - recall), f"Recall is about the positive class. {caught}."
            ),
        ],
        hint=f"It is right about every {said} {search.case}, and wrong about all the others.",
        solution=f"It is right only about the {said} {search.cases}, so its accuracy is "
        f"{counts.caught + counts.cleared} / {total} = {percent(accuracy)}. {caught}, so its recall is "
        f"{percent(recall)}.",
        solved=judging.boxes(search, counts, ACCURACY.part),
        given={"total": total, "real": real, "says_yes": says_yes},
    )


def _balanced_accuracy(random: Random) -> Problem:
    search, real, others = random.choice(RARE), random.choice([20, 40, 60]), random.choice([200, 300, 400, 500])
    counts = counts_from(real, others, random.randrange(10, 71, 5), random.randint(88, 99))
    recall, specificity, picture = (
        RECALL.of(counts),
        SPECIFICITY.of(counts),
        judging.confusion_table(random, search, counts),
    )
    balanced = (recall + specificity) / 2
    return Problem(
        question=f"{search.model} gave these results. Its balanced accuracy is the mean of the two classes' recalls. "
        "What is that, as a percentage?",
        picture=picture,
        answer=in_percent(balanced),
        wrong=[
            wrong_share(
                "gave the plain accuracy",
                counts.accuracy,
                "That is the plain accuracy, in which the commoner class counts for more.",
            ),
            wrong_share("stopped at one recall", recall, f"That is the recall of the {search.positive} class alone."),
            wrong_share(
                "averaged the precisions",
                (PRECISION.of(counts) + NEGATIVE_VALUE.of(counts)) / 2,
                "You divided by how many were predicted in each class. Divide by how many really are in it.",
            ),
        ],
        hint=search.fill(
            "What share of the {positive} {cases} does it get right, and what share of the {negative} ones?"
        ),
        solution=f"It gets {counts.caught} of the {real} {search.positive} {search.cases} right, and {counts.cleared} "
        f"of the {others} {search.negative} ones. The mean of {percent(recall)} and {percent(specificity)} is "
        f"{percent(balanced)}. On this measure, always giving the same answer gets only 50%.",
        solved=general.bars(
            "Recall",
            {search.positive.title(): recall, "Their mean": balanced, search.negative.title(): specificity},
            "Their mean",
            unit="%",
        ),
        given={"table": picture.table, "positive": search.positive, "balanced": True},
    )


SKILLS = (
    Skill(
        "baseline",
        "Beat the lazy model",
        "trust/baseline",
        (_baseline_from_table, _against_the_baseline, _one_answer_for_all, _balanced_accuracy),
    ),
)
