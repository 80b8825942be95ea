"""Class weights and resampling, for a rare class."""

from random import Random

from lib.lesson_kit.problems import Blank
from lib.practice.pictures import general
from lib.practice.skill import Problem, Skill, Wrong
from lib.practice.stories.claims import Claims
from lib.practice.stories.searches import RARE

REBALANCED = Claims(
    {
        "Recall of the rare class tends to rise": "The model now flags more cases, so it misses fewer.",
        "False alarms tend to become more common": "The model now flags more cases, and some of them wrongly.",
        "The rare class's probabilities come out too high": "The model learns that the class is commoner than it is.",
        "The effect is much like lowering the threshold": "It mostly raises the intercept, which lifts every score.",
    },
    {
        "The test set should be rebalanced as well": "The test set must look like real use, where the class is rare.",
        "The model tends to flag fewer cases": "The rare class counts for more, so the model flags more cases.",
        "Precision and recall are both sure to rise": "Flagging more cases tends to raise recall and lower precision.",
        "The probabilities become better calibrated": "They come out too high, since the class now seems common.",
    },
    "The model now sees the rare class as common. What does that do to every probability that it gives?",
)


def _balanced_weights(random: Random) -> Problem:
    search, rare, ratio = (
        random.choice(RARE),
        random.randrange(20, 201, 10),
        random.choice([3, 4, 7, 9, 15, 19, 24, 49]),
    )
    common, half = rare * ratio, rare * (ratio + 1) // 2
    up, down = half / rare, half / common
    return Problem(
        question=f"We train on {rare} {search.positive} and {common:,} {search.negative} {search.cases}. Balanced "
        "class weights keep the total weight equal to the number of cases, and give each class half of it. What does "
        "one case of each class weigh, to two decimals?",
        answer=(Blank(up, 0.01, label=search.positive.title()), Blank(down, 0.006, label=search.negative.title())),
        wrong=[
            Wrong("swapped the classes", (down, up), "The rare class needs the larger weight, to make up its half."),
            Wrong("gave only the ratio", (ratio, 1), f"The ratio is right, but each class must add up to {half:,}."),
            Wrong("forgot to halve", (2 * up, 2 * down), "That gives each class the whole total, instead of half."),
        ],
        hint="Halve the number of cases. Then share that among the cases of each class.",
        solution=f"Each class gets {half:,} in all. That is {half:,} / {rare} = {up:g} for each {search.positive} "
        f"{search.case}, and {half:,} / {common:,} = {down:.2f} for each {search.negative} one.",
        solved=general.bars("Weight", {search.positive.title(): up, search.negative.title(): down}),
        given={"rare": rare, "common": common},
    )


def _claims_about_rebalancing(random: Random) -> Problem:
    search, percent = random.choice(RARE), random.randint(2, 8)
    way = random.choice(["oversample them", "undersample the others", "give them a higher class weight"])
    story = (
        f"Only {percent}% of {search.cases} are {search.positive}. To train a logistic model, we {way}, until both "
        "classes count equally. The threshold stays at 0.5."
    )
    shares = {"Real use": percent / 100, "Training": 0.5}
    return REBALANCED.problem(random, story, general.bars("The rare class's share", shares, "Training", unit="%"))


SKILLS = (
    Skill(
        "rebalance", "Rebalancing the classes", "threshold/imbalance", (_balanced_weights, _claims_about_rebalancing)
    ),
)
