"""What a test's result means, given how common the condition is."""

from random import Random

from lib.figures import words
from lib.lesson_kit.problems import Blank
from lib.model.metrics import Confusion
from lib.practice.pictures import general, judging
from lib.practice.skill import Problem, Skill, Wrong, require
from lib.practice.stories.searches import (
    FN,
    MEDICAL,
    NEGATIVE_VALUE,
    PRECISION,
    RECALL,
    SPECIFICITY,
    TP,
    Search,
    counts_from,
    in_percent,
    wrong_share,
)

CROWD = 10_000  # enough for whole percentages of whole percentages to be whole people


def _screening(random: Random, prevalences: list[int]) -> tuple[Search, Confusion, dict[str, int]]:
    prevalence, (sensitivity, specificity) = (
        random.choice(prevalences),
        random.sample([70, 75, 80, 85, 90, 95, 96, 98], 2),
    )
    real = CROWD * prevalence // 100
    given = {"prevalence": prevalence, "sensitivity": sensitivity, "specificity": specificity}
    return random.choice(MEDICAL), counts_from(real, CROWD - real, sensitivity, specificity), given


def _predictive_value(search: Search, counts: Confusion, given: dict[str, int], question: str, result: str) -> Problem:
    is_positive = result == "positive"
    rate, mirror, truth = (
        (PRECISION, RECALL, search.positive) if is_positive else (NEGATIVE_VALUE, SPECIFICITY, search.negative)
    )
    name, other_name = ("sensitivity", "specificity")[:: 1 if is_positive else -1]
    (true, false), real = (counts[box] for box in rate.whole), counts[TP] + counts[FN]
    even = rate.of(counts_from(100, 100, given["sensitivity"], given["specificity"]))
    require(rate.of(counts) >= 0.03)
    wrong = [
        wrong_share(
            f"answered the {name}",
            mirror.of(counts),
            f"That is the {name}, which starts from those that are {truth}. Start from those that test {result}.",
        ),
        wrong_share(
            "ignored the prevalence",
            even,
            f"That would be right if half were {search.positive}, but only {given['prevalence']}% are.",
        ),
        wrong_share(
            "gave the other class", 1 - rate.of(counts), f"That is the share of the {result} results that are wrong."
        ),
    ]
    if true >= CROWD / 100:
        reply = f"That is a share of all the {search.cases}. Divide only by those that test {result}."
        wrong.append(wrong_share("divided by all cases", true / CROWD, reply))
    return Problem(
        question=question,
        answer=in_percent(rate.of(counts)),
        wrong=wrong,
        hint=f"Imagine {CROWD:,} {search.cases}, of which {real:,} are {search.positive}. Count the {result} results "
        "in each class.",
        solution=f"Imagine {CROWD:,} {search.cases}. Of the {true + counts[mirror.whole[1]]:,} that are {truth}, "
        f"{given[name]}% test {result}, which is {true:,}. So do {100 - given[other_name]}% of the rest, which is "
        f"{false:,}. The {result} predictive value is {rate.working(counts)}.",
        solved=judging.tree(search, counts, rate.whole),
        given={**given, "result": result},
    )


def _after_a_positive(random: Random) -> Problem:
    search, counts, given = _screening(random, [1, 2, 4, 5, 10])
    question = (
        f"One {search.case} in {100 // given['prevalence']} is {search.positive}. {search.model} is positive for "
        f"{given['sensitivity']}% of those, and also for {100 - given['specificity']}% of the {search.negative} ones. "
        f"One {search.case} tests positive. What is the chance that this {search.case} is {search.positive}, to the "
        "nearest percent?"
    )
    return _predictive_value(search, counts, given, question, "positive")


def _named_value(random: Random, result: str, prevalences: list[int]) -> Problem:
    search, counts, given = _screening(random, prevalences)
    question = (
        f"{search.model} has a sensitivity of {given['sensitivity']}% and a specificity of {given['specificity']}%. "
        f"The prevalence, or share of {search.cases} that are {search.positive}, is {given['prevalence']}%. What is "
        f"its {result} predictive value, to the nearest percent?"
    )
    return _predictive_value(search, counts, given, question, result)


def _another_population(random: Random) -> Problem:
    search, before, given = _screening(random, [2, 5, 10, 20, 30, 40])
    old, new = given["prevalence"], random.choice([2, 5, 10, 20, 30, 40])
    real = CROWD * new // 100
    require(max(old, new) >= 3 * min(old, new))
    after = counts_from(real, CROWD - real, given["sensitivity"], given["specificity"])
    right, reverse = ("PPV rises, and NPV falls", "PPV falls, and NPV rises")[:: 1 if new > old else -1]
    more = "more" if new > old else "fewer"
    moves = [
        f"from {words.percent(rate.of(before))} to {words.percent(rate.of(after))}"
        for rate in (PRECISION, NEGATIVE_VALUE)
    ]
    return Problem(
        question=f"{search.model} has a sensitivity of {given['sensitivity']}% and a specificity of "
        f"{given['specificity']}%. We take it from a place where {old}% of {search.cases} are {search.positive} to one "
        f"where {new}% are. What happens to its positive and negative predictive values, PPV and NPV?",
        answer=right,
        wrong=[
            Wrong(
                "reversed",
                reverse,
                f"With {more} {search.positive} {search.cases}, there are {more} true positives for each false one.",
            ),
            Wrong(
                "expected no change",
                "Both stay as they were",
                "Sensitivity and specificity stay. The predictive values also depend on the prevalence.",
            ),
            Wrong(
                "moved both together",
                f"Both {'rise' if new > old else 'fall'} with the prevalence",
                f"PPV does, but NPV goes the other way, because {more} of the negative results are now misses.",
            ),
        ],
        hint=f"If {more} {search.cases} are {search.positive}, what happens to the numbers of true and of false "
        "positives?",
        solution=f"With {more} {search.positive} {search.cases}, PPV goes {moves[0]}, and NPV goes {moves[1]}. "
        "The picture shows the new place.",
        solved=judging.tree(search, after, PRECISION.whole),
        given={**given, "new": new},
    )


def _likelihood_ratio(random: Random) -> Problem:
    search, _, given = _screening(random, [10])
    sensitivity, specificity, result = (
        given["sensitivity"],
        given["specificity"],
        random.choice(["positive", "negative"]),
    )
    among_real, among_rest = (
        (sensitivity, 100 - specificity) if result == "positive" else (100 - sensitivity, specificity)
    )
    ratio = among_real / among_rest
    return Problem(
        question=f"{search.model} has a sensitivity of {sensitivity}% and a specificity of {specificity}%. A result's "
        f"likelihood ratio is its chance among the {search.positive}, over its chance among the {search.negative}. "
        f"What is it for a **{result}** result, to two decimals?",
        answer=Blank(ratio, 0.006 if ratio < 1 else 0.05),
        wrong=[
            Wrong("inverted the ratio", 1 / ratio, f"That is upside down. The {search.positive} go on top."),
            Wrong(
                "divided the two rates",
                sensitivity / specificity,
                f"Those rates are for different results. Both chances must be of a {result} result.",
            ),
            Wrong("used the other result", (100 - among_real) / (100 - among_rest), "That is for the other result."),
        ],
        hint=f"What share of the {search.positive} test {result}? What share of the {search.negative} do?",
        solution=f"{among_real}% of the {search.positive} test {result}, and so do {among_rest}% of the "
        f"{search.negative}. The ratio is {among_real} / {among_rest} = {words.number(ratio)}. Such a result "
        f"multiplies the odds of being {search.positive} by that.",
        solved=general.bars(
            f"Share that test {result}",
            {search.positive.title(): among_real / 100, search.negative.title(): among_rest / 100},
            unit="%",
        ),
        given={**given, "ratio_of": result},
    )


SKILLS = (
    Skill(
        "predictive",
        "What a test result means",
        "trust/positive",
        (
            _after_a_positive,
            lambda random: _named_value(random, "negative", [10, 20, 25, 30, 40]),
            _another_population,
            lambda random: _named_value(random, "positive", [2, 3, 5, 8, 10, 15, 20]),
            _likelihood_ratio,
        ),
    ),
)
