"""What moving the threshold does."""

from random import Random

from lib.practice.pictures import judging
from lib.practice.skill import Problem, Skill, Wrong, require
from lib.practice.stories.searches import (
    RATES,
    SEARCHES,
    Search,
    draw_scored,
    forecasts,
    in_percent,
    wrong_share,
)

RISES, FALLS, STAYS = "It can rise, but not fall", "It can fall, but not rise", "It cannot change"
# What a higher threshold does to each (1 is up), and what it is.
EFFECTS = {
    "recall": (-1, "Recall is the share of the {positive} {cases} that are flagged."),
    "sensitivity": (-1, "Sensitivity is the share of the {positive} {cases} that are flagged."),
    "specificity": (1, "Specificity is the share of the {negative} {cases} that are not flagged."),
    "false-positive rate": (-1, "The false-positive rate is the share of the {negative} {cases} that are flagged."),
    "number of false positives": (-1, "False positives are {negative} {cases} that are flagged."),
    "number of false negatives": (1, "False negatives are {positive} {cases} that are not flagged."),
    "number of true negatives": (1, "True negatives are {negative} {cases} that are not flagged."),
    "log loss": (0, "The log loss uses only the probabilities and the labels, which stay as they were."),
    "area under the ROC curve": (0, "The ROC curve already holds every threshold, so its area stays as it was."),
}
PAIRS = (("precision", "recall"), ("specificity", "sensitivity"), ("the false-positive rate", "recall"))


def _move(random: Random) -> tuple[Search, float, float, str, str]:
    """A change of threshold, the story of it, and what it does to the flags."""
    search, (old, new) = random.choice(SEARCHES), (tenths / 10 for tenths in random.sample(range(2, 9), 2))
    story = (
        f"{search.model} flags {search.cases} as {search.positive} from a probability of {old}. We move that threshold "
        f"to {new}."
    )
    return (
        search,
        old,
        new,
        story,
        f"At {new}, the model flags {'fewer' if new > old else 'more'} {search.cases} than at {old}",
    )


def _one_direction(random: Random) -> Problem:
    (search, old, new, story, flags), name = _move(random), random.choice(list(EFFECTS))
    effect, meaning = EFFECTS[name]
    right = (STAYS, RISES, FALLS)[effect if new > old else -effect]
    replies = {
        "reversed": "It is the other way round. A "
        f"{'higher threshold can only remove' if new > old else 'lower threshold can only add'} flags.",
        "expected no change": "The probabilities stay the same, but the predictions that we make from them can change.",
        "expected a change": f"The predictions can change, but the {name} isn't worked out from one threshold's "
        "predictions.",
    }
    methods = {
        option: "expected no change" if option == STAYS else "reversed" if effect else "expected a change"
        for option in (RISES, FALLS, STAYS)
        if option != right
    }
    return Problem(
        question=f"{story} On the same {search.cases}, what happens to the {name}?",
        answer=right,
        wrong=[Wrong(method, option, replies[method]) for option, method in methods.items()],
        hint=f"Think of the {search.cases} with a probability between {old} and {new}. What changes for them?",
        solution=f"{flags}, unless none lie in between. {search.fill(meaning)} {right}.",
        solved=judging.strip(search, judging.EXAMPLE, new, old),
        given={"old": old, "new": new, "name": name},
    )


def _two_directions(random: Random) -> Problem:
    (search, old, new, story, flags), pair = _move(random), random.choice(PAIRS)
    alarms, misses = ("fewer false alarms", "more misses") if new > old else ("more false alarms", "fewer misses")
    # The first of a pair follows the false alarms, and the second follows the misses.
    rises = {pair[0]: (new > old) == (pair[0] != "the false-positive rate"), pair[1]: new < old}
    causes, names = dict(zip(pair, (alarms, misses), strict=True)), random.sample(pair, 2)

    def option(*mistaken: str) -> str:
        return ", and ".join(f"{name} {'rises' if rises[name] != (name in mistaken) else 'falls'}" for name in names)

    def reason(name: str) -> str:
        return f"With {causes[name]}, {name} usually {'rises' if rises[name] else 'falls'}."

    reverse = f"That is what a {'lower' if new > old else 'higher'} threshold would do."
    return Problem(
        question=f"{story} What usually happens to {names[0]} and {names[1]}?",
        answer=option().capitalize(),
        wrong=[
            Wrong("reversed", option(*pair).capitalize(), reverse),
            *(
                Wrong(
                    "reversed one of the two",
                    option(name).capitalize(),
                    f"You have {name} going the wrong way. There are now {causes[name]}.",
                )
                for name in pair
            ),
        ],
        hint=f"Will more {search.cases} be flagged, or fewer? Then think of the misses, and of the false alarms.",
        solution=f"{flags}. {reason(names[0])} {reason(names[1])}",
        solved=judging.strip(search, judging.EXAMPLE, new, old),
        given={"old": old, "new": new, "names": names},
    )


def _before_and_after(random: Random) -> Problem:
    search, (scores, labels) = random.choice(SEARCHES), draw_scored(random, 8)
    old, new = (hundredths / 100 for hundredths in random.sample(range(25, 76, 10), 2))
    name, other = random.sample(["precision", "recall", "specificity"], 2)
    scored = forecasts(scores, labels)
    both = before, after = scored.confusion(old), scored.confusion(new)
    require(before.caught and after.caught)
    rate = RATES[name]
    return Problem(
        question=f"{search.model} flags {search.cases} as {search.positive} when p is at least the threshold. We move "
        f"that from {old} to {new}. What is the {name} before and after, as percentages?",
        picture=judging.scored_table(search, scores, labels),
        answer=(in_percent(rate.of(before), f"At {old}"), in_percent(rate.of(after), f"At {new}")),
        wrong=[
            wrong_share(
                "reversed", (rate.of(after), rate.of(before)), "Those are the right numbers in the wrong order."
            ),
            wrong_share(
                f"gave the {other}",
                tuple(map(RATES[other].of, both)),
                f"That is the {other}, {RATES[other].meaning(search)}.",
            ),
        ],
        hint=f"The {name} is {rate.meaning(search)}. Count it once for each threshold.",
        solution=f"The {name} is {rate.meaning(search)}. At {old} it is {rate.working(before)}, and at {new} it is "
        f"{rate.working(after)}.",
        solved=judging.strip(search, scored, new, old),
        given={"old": old, "new": new, "name": name, "scores": scores, "labels": labels},
    )


SKILLS = (
    Skill(
        "direction", "Move the threshold", "threshold/specificity", (_one_direction, _before_and_after, _two_directions)
    ),
)
