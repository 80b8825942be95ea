"""Cross-validation: counting its cases and its fits, and choosing by it."""

from random import Random
from statistics import mean

from lib.lesson_kit.problems import Blank
from lib.practice.pictures import general, judging
from lib.practice.skill import Problem, Skill, Wrong, require
from lib.practice.stories.searches import SEARCHES, in_percent, percent, wrong_share

FOLD_COUNTS = (3, 4, 5, 5, 6, 8, 10, 10)
CANDIDATES = (  # from the stiffest model to the most flexible
    ("C = 0.01", "C = 0.1", "C = 1", "C = 20"),
    ("λ = 20", "λ = 1", "λ = 0.1", "λ = 0.01"),
    ("Degree 1", "Degree 2", "Degree 4", "Degree 8"),
)


def _fold_sizes(random: Random) -> Problem:
    cases, k, size = random.choice(SEARCHES).cases, random.choice(FOLD_COUNTS), random.randrange(20, 121, 10)
    held = random.choice([50, 100, 150, 200])
    rest, total = k * size, k * size + held
    require(held < rest / 2)
    return Problem(
        question=f"We have {total:,} {cases}, and lock {held} away as a test set. On the rest we run {k}-fold "
        f"cross-validation. In one round, how many {cases} train the model, and how many validate it?",
        answer=(Blank(rest - size, 0.4, label="Train"), Blank(size, 0.4, label="Validate")),
        wrong=[
            Wrong(
                "trained on one fold",
                (size, rest - size),
                f"It is the other way round. One fold validates, and the other {k - 1} train.",
            ),
            Wrong(
                "trained on every fold",
                (rest, size),
                "The fold that validates must be left out of that round's training.",
            ),
            Wrong(
                "folded the test set in",
                (total - total / k, total / k),
                f"The {held} test {cases} stay locked away, so they are in no fold.",
            ),
            Wrong(
                "validated on the test set",
                (rest, held),
                "The test set waits until the end. Each round is scored on one of the folds.",
            ),
        ],
        hint=f"Take the test set away first. Then cut what is left into {k} equal folds.",
        solution=f"That leaves {total:,} − {held} = {rest:,}, so each fold has {rest:,} / {k} = {size}. One fold "
        f"validates, and the other {k - 1} train, which is {rest - size:,} {cases}.",
        solved=judging.folds(k, size),
        given={"total": total, "held": held, "k": k},
    )


def _count_the_fits(random: Random) -> Problem:
    cases, k, size = random.choice(SEARCHES).cases, random.choice(FOLD_COUNTS), random.randrange(20, 121, 10)
    strengths, degrees = random.randint(3, 7), random.randint(2, 4)
    tries = strengths * degrees
    return Problem(
        question=f"We try every combination of {strengths} values of C and {degrees} polynomial degrees, by {k}-fold "
        f"cross-validation on {k * size:,} {cases}. Then we fit the best once more, on all of them. How many fits is "
        "that in all?",
        answer=Blank(tries * k + 1),
        wrong=[
            Wrong(
                "forgot the last fit",
                tries * k,
                "That is the cross-validation alone. The winner is then fitted once more.",
            ),
            Wrong(
                "fitted each candidate once", tries + 1, f"Each combination is fitted afresh in each of the {k} rounds."
            ),
            Wrong(
                "added the settings",
                (strengths + degrees) * k + 1,
                f"Each value of C goes with each degree, so there are {strengths} × {degrees} combinations.",
            ),
            Wrong(
                "counted a round too few",
                tries * (k - 1) + 1,
                f"Each round trains on {k - 1} folds, but there are {k} rounds.",
            ),
        ],
        hint="Count the combinations first. How many times does cross-validation fit each one?",
        solution=f"There are {strengths} × {degrees} = {tries} combinations, and each is fitted in {k} rounds, like "
        f"these. With the last fit, that is {tries} × {k} + 1 = {tries * k + 1}.",
        solved=judging.folds(k, size),
        given={"k": k, "strengths": strengths, "degrees": degrees},
    )


def _leave_one_out(random: Random) -> Problem:
    search, k, size = random.choice(SEARCHES), random.choice(FOLD_COUNTS), random.randint(6, 30)
    total = k * size
    return Problem(
        question=f"We have {total} {search.cases}, and follow one of them. How many of the fitted models are trained "
        f"on it in {k}-fold cross-validation, and how many in leave-one-out, where each {search.case} is a fold?",
        answer=(Blank(k - 1, label=f"{k}-fold"), Blank(total - 1, label="Leave-one-out")),
        wrong=[
            Wrong(
                "trained on every fold",
                (k, total),
                f"Those are all the models. In one round, this {search.case} is held out.",
            ),
            Wrong(
                "trained on one fold",
                (1, 1),
                f"Each {search.case} is held out once. It helps to train in every other round.",
            ),
            Wrong(
                "gave the training sizes",
                (total - size, total - 1),
                f"{total - size} is how many {search.cases} train one model. Count the models instead.",
            ),
        ],
        hint=f"There is one model for each fold. In how many rounds is this {search.case} held out?",
        solution=f"Each {search.case} is held out in one round, and trains in all the others. With {k} folds, as here, "
        f"that is {k - 1} models. Leave-one-out has {total} rounds, so it is {total - 1}.",
        solved=judging.folds(k, size),
        given={"total": total, "k": k},
    )


def _best_mean(random: Random) -> Problem:
    search, is_error, middle = random.choice(SEARCHES), random.random() < 0.5, random.randint(76, 86)
    right = {f"Model {name}": [middle + random.randint(-9, 9) for _ in range(4)] for name in "ABC"}
    best, second, _ = sorted(right, key=lambda name: -sum(right[name]))
    lucky, runner_up, _ = sorted(right, key=lambda name: -max(right[name]))
    require(sum(right[best]) - sum(right[second]) >= 8 and max(right[lucky]) > max(right[runner_up]) and lucky != best)
    measure = "error rate" if is_error else "accuracy"
    shown = {name: [100 - one if is_error else one for one in row] for name, row in right.items()}
    means = {name: mean(row) / 100 for name, row in shown.items()}
    picture = general.table(
        f"Validation {measure}, in percent", ["Fold", 1, 2, 3, 4], ([name, *row] for name, row in shown.items())
    )
    return Problem(
        question=f"We compare three models for {search.positive} {search.cases} by 4-fold cross-validation. Which "
        "should we choose?",
        picture=picture,
        answer=best,
        wrong=[
            Wrong(
                "picked the best fold",
                name,
                f"{name} has the best single fold, but that may be luck. Its mean {measure} is {percent(means[name])}.",
            )
            if name == lucky
            else Wrong(
                "chose a worse mean",
                name,
                f"{name}'s mean {measure} is {percent(means[name])}, and another model's is "
                f"{'lower' if is_error else 'higher'}.",
            )
            for name in shown
            if name != best
        ],
        hint="One fold can be lucky. Take the mean of each model's folds.",
        solution=f"{best} has the {'lowest' if is_error else 'highest'} mean {measure}: "
        f"({' + '.join(map(str, shown[best]))}) / 4 = {percent(means[best])}.",
        solved=general.bars(f"Mean {measure}", means, best, unit="%"),
        given={"table": picture.table},
    )


def _best_setting(random: Random) -> Problem:
    search, names = random.choice(SEARCHES), random.choice(CANDIDATES)
    best, is_error = random.randrange(3), random.random() < 0.5
    lucky, peak = random.choice([at for at in range(3) if abs(at - best) == 1]), random.randint(76, 86)
    checked = [peak - abs(at - best) * 3 + random.randint(0, 1) for at in range(4)]
    trained = [peak + 3 * (at - best) + 2 + random.randint(0, 2) for at in range(4)]
    tested = [peak + 1 if at == lucky else one - random.randint(1, 2) for at, one in enumerate(checked)]
    measure = "error rate" if is_error else "accuracy"
    columns = [[(100 - one if is_error else one) / 100 for one in column] for column in (trained, checked, tested)]
    rows = zip(names, *(map(percent, column) for column in columns), strict=True)
    picture = general.table(measure.capitalize(), ["", "Training", "Cross-validation", "Test"], rows)
    reasons = {
        3: (
            "chose by the training score",
            "That setting does best on the cases that it was fitted on, which says little about new ones.",
        ),
        lucky: (
            "chose by the test score",
            "That setting does best on the test set. If we choose by that, no honest test is left.",
        ),
    }
    otherwise = ("chose a worse setting", f"Another setting has a better cross-validation {measure}.")
    return Problem(
        question=f"We tune a model for {search.positive} {search.cases}, and will report its test score. Which setting "
        "should we choose?",
        picture=picture,
        answer=names[best],
        wrong=[
            Wrong(method, name, reply)
            for at, name in enumerate(names)
            if at != best
            for method, reply in [reasons.get(at, otherwise)]
        ],
        hint="Each column has its own job: fitting, choosing, or the final report.",
        solution=f"We choose by cross-validation, where {names[best]} has the best {measure}, "
        f"{percent(columns[1][best])}. Only then should we look at the test set, and report "
        f"{percent(columns[2][best])}.",
        solved=general.bars(
            f"Cross-validation {measure}", dict(zip(names, columns[1], strict=True)), names[best], unit="%"
        ),
        given={"table": picture.table},
    )


def _estimate(random: Random) -> Problem:
    search, k, size = random.choice(SEARCHES), random.choice([4, 5]), random.choice([20, 25, 40, 50])
    mistakes, is_error = [random.randint(1, size // 3) for _ in range(k)], random.random() < 0.5
    measure, counted = ("error rate", mistakes) if is_error else ("accuracy", [size - one for one in mistakes])
    shares, estimate = [one / size for one in counted], sum(counted) / (k * size)
    return Problem(
        question=f"We run {k}-fold cross-validation on {k * size} {search.cases}. What is the cross-validated "
        f"{measure}, as a percentage?",
        picture=general.table("On each held-out fold", ["Fold", *range(1, k + 1)], [["Mistakes", *mistakes]]),
        answer=in_percent(estimate),
        wrong=[
            wrong_share(
                "picked the best fold",
                min(shares) if is_error else max(shares),
                "That is the best fold alone. Every fold counts.",
            ),
            wrong_share(
                "mixed up accuracy and error",
                1 - estimate,
                f"That is the {'accuracy' if is_error else 'error rate'}. Take it from 100%.",
            ),
        ],
        hint=f"Each of the {k * size} {search.cases} is held out once. How many were predicted wrongly in all?",
        solution=f"Each {search.case} is held out once, and there are {' + '.join(map(str, mistakes))} = "
        f"{sum(mistakes)} mistakes. So the {measure} is {sum(counted)} / {k * size} = {percent(estimate)}, which is "
        "the mean of the folds.",
        solved=general.bars(
            measure.capitalize(),
            {**{f"Fold {at}": one for at, one in enumerate(shares, 1)}, "Mean": estimate},
            "Mean",
            unit="%",
        ),
        given={"total": k * size, "mistakes": mistakes, "measure": measure},
    )


SKILLS = (
    Skill("folds", "Count the folds", "trust/folds", (_fold_sizes, _count_the_fits, _leave_one_out)),
    Skill("validate", "Choose by validation", "trust/folds", (_best_mean, _best_setting, _estimate)),
)
