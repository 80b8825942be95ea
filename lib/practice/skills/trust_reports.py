"""Which score may be reported, once a set has been used for choosing."""

from random import Random

from lib.practice.pictures import general
from lib.practice.skill import Problem, Skill, Wrong
from lib.practice.stories.searches import SEARCHES, in_percent, percent, wrong_share

WAYS_TO_SCORE = (  # what we did, whether that flatters the score, and why
    (
        "try {count} values of C, and keep the one that does best on the test set",
        True,
        "The best of {count} tries is partly luck, and that luck won't come again.",
    ),
    (
        "try {count} thresholds, and keep the one that does best on the test set",
        True,
        "The threshold is fitted to the test cases, luck and all.",
    ),
    (
        "change the features {count} times, keeping each change that helps the test score",
        True,
        "The features are fitted to the test cases, luck and all.",
    ),
    (
        "choose among {count} values of C by cross-validation on the training set, then test once",
        False,
        "The test cases had no say in the choice, however many values we tried.",
    ),
    (
        "choose among {count} thresholds on a separate validation set, then test once",
        False,
        "The validation score is flattered, but the test cases had no say in the choice.",
    ),
)


def _score_to_report(random: Random) -> Problem:
    search, is_error, tries = random.choice(SEARCHES), random.random() < 0.5, random.randrange(20, 81, 10)
    fitted, chosen, untouched = names = random.sample("ABC", 3)
    honest = random.randint(72, 86)
    right = [honest + random.randint(7, 12), honest + random.choice([-2, 2, 3, 4, 5]), honest]
    measure, scores = (
        "error rate" if is_error else "accuracy",
        [(100 - one if is_error else one) / 100 for one in right],
    )
    uses = [
        f"Set {fitted} gave {tries} models their weights.",
        f"We kept the model that did best on set {chosen}.",
        f"Set {untouched} was opened last.",
    ]
    uses = (
        uses
        if random.random() < 0.5
        else [
            f"We kept whichever of {tries} models did best on set {chosen}.",
            f"All of them had been fitted on set {fitted}.",
        ]
    )
    by_name = dict(sorted(zip(names, scores, strict=True)))
    jobs = {fitted: "fitting", chosen: "choosing", untouched: "untouched"}
    return Problem(
        question=f"We split our {search.cases} at random into three sets. {' '.join(uses)} What {measure} should we "
        f"report for new {search.cases}?",
        picture=general.table(
            "The model that we kept", ["Set", *by_name], [[measure.capitalize(), *map(percent, by_name.values())]]
        ),
        answer=in_percent(scores[2]),
        wrong=[
            wrong_share(
                "reported the training score",
                scores[0],
                f"The model was fitted on set {fitted}, so those {search.cases} aren't new to it.",
            ),
            wrong_share(
                "reported the tuning score",
                scores[1],
                f"Set {chosen} picked the winner, and a winner's score tends to include some luck.",
            ),
            wrong_share(
                "averaged the scores", sum(scores) / 3, "The mean mixes in two sets that helped to make the model."
            ),
        ],
        hint="Which set had no say in the weights, and no say in which model we kept?",
        solution=f"Set {fitted} was for training, and set {chosen} for validation. Only set {untouched} had no say in "
        f"the model, so it is the test set, and we report {percent(scores[2])}.",
        solved=general.bars(
            measure.capitalize(),
            {f"{name}: {jobs[name]}": score for name, score in by_name.items()},
            f"{untouched}: untouched",
            unit="%",
        ),
        given={"scores": by_name, "uses": " ".join(uses)},
    )


def _is_it_honest(random: Random) -> Problem:
    search, (did, is_spoiled, why) = random.choice(SEARCHES), random.choice(WAYS_TO_SCORE)
    count, right, is_error = random.randrange(20, 91, 10), random.randint(78, 94), random.random() < 0.5
    measure, score, did, why = (
        "error rate" if is_error else "accuracy",
        100 - right if is_error else right,
        did.format(count=count),
        why.format(count=count),
    )
    high, low, fair = "It tends to be too high", "It tends to be too low", "It leans neither way"
    flattering, harsh = (low, high) if is_error else (high, low)
    if is_spoiled:
        wrong = [
            Wrong(
                "trusted a spoiled test set",
                fair,
                "The weights weren't fitted on the test set, but choosing by it spoils it too.",
            ),
            Wrong(
                "reversed",
                harsh,
                f"We kept what looked best on the test set, and a better {measure} is a "
                f"{'lower' if is_error else 'higher'} one.",
            ),
        ]
    else:
        wrong = [
            Wrong(
                "distrusted a clean test set",
                flattering,
                "Trying many settings flatters only the cases that choose among them, and these didn't.",
            ),
            Wrong(
                "expected a harsh test",
                harsh,
                f"The test {search.cases} are new to the model, but so are the real ones.",
            ),
        ]
    return Problem(
        question=f"We {did}. The test {measure} is {score}%. How good an estimate is that for new {search.cases} of "
        "the same kind?",
        answer=flattering if is_spoiled else fair,
        wrong=wrong,
        hint="Did the test cases have any say in which model we ended up with?",
        solution=f"{why} So the {measure} of {score}% {(flattering if is_spoiled else fair).removeprefix('It ')}.",
        solved=general.table(
            "Which cases did each job",
            ["Job", "Cases"],
            [
                ["Fitting", "Training"],
                ["Choosing", "Test" if is_spoiled else "Validation"],
                ["Reporting", "Test, used again" if is_spoiled else "Test, still fresh"],
            ],
            "Which set does which job.",
        ),
        given={"did": did, "measure": measure, "score": score},
    )


SKILLS = (Skill("spoiled", "Keep the test set honest", "trust/spoiled", (_score_to_report, _is_it_honest)),)
