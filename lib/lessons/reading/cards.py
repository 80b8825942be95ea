"""From forty wedding guests that one can count to a printed table in which every number means something."""

import math
from functools import partial

from lib.lesson_kit.answers import nearest, trend
from lib.lesson_kit.cards import Calculate, Card, Predict, Reach
from lib.lesson_kit.deck import Deck
from lib.lessons.reading import pictures
from lib.lessons.reading.pictures import Story

START = Story()

DECK = Deck(
    slug="reading",
    core=(
        Card(
            key="ratio",
            scene=START,
            picture=pictures.guests,
            revealed=pictures.guests_with_odds,
            challenge=Calculate(
                end=START,
                answer=lambda facts: facts["odds"] / facts["other_odds"],
                within=0.01,
                slips={
                    "risks": lambda facts: facts["relative"],
                    "odds": lambda facts: facts["odds"],
                    "inverted": lambda facts: 1 / facts["ratio"],
                    "subtracted": lambda facts: facts["odds"] - facts["other_odds"],
                },
            ),
        ),
        Card(
            key="risk",
            scene=START,
            picture=pictures.guests,
            revealed=pictures.risks,
            controls=("risk",),
            challenge=Predict(end=START, answer=nearest("relative", odds=1.5, three=3, six=6)),
        ),
        Card(
            key="steps",
            scene=START,
            picture=partial(pictures.doubling, answered=False),
            revealed=pictures.doubling,
            challenge=Calculate(
                end=START,
                answer=lambda facts: facts["ratio"],
                within=0.2,
                slips={
                    "times": lambda facts: facts["more"] * facts["factor"],
                    "score": lambda facts: facts["added"],
                },
            ),
        ),
        Card(
            key="reference",
            scene=START,
            picture=pictures.dishes,
            controls=("dish",),
            challenge=Predict(end=Story(dish=3), answer=trend("chicken", 1e-6)),
            ghost=False,
        ),
        Card(
            key="adjusted",
            scene=START,
            picture=pictures.same_mass,
            controls=("window",),
            challenge=Predict(end=Story(window=0.3), answer=trend("gap", 0.1)),
            ghost=False,
        ),
        Card(
            key="wobble",
            scene=Story(studies=1),
            picture=partial(pictures.wobble, with_error=False),
            revealed=pictures.wobble,
            controls=("studies",),
            challenge=Predict(end=START, answer=nearest("range", same=0, narrow=0.1, wide=0.7)),
            ghost=False,
        ),
        Card(
            key="interval",
            scene=START,
            picture=pictures.intervals,
            controls=("reach",),
            challenge=Reach(
                end=Story(reach=2),
                goal=lambda facts: facts["share"] == 0.95,
                slips={"wide": lambda facts: facts["share"] > 0.95},
            ),
        ),
        Card(
            key="luck",
            scene=START,
            picture=partial(pictures.luck, answered=False),
            revealed=pictures.luck,
            controls=("z",),
            challenge=Calculate(
                end=START,
                answer=lambda facts: facts["far"],
                slips={
                    "above": lambda facts: facts["right"],
                    "below": lambda facts: facts["left"],
                    "inside": lambda facts: facts["total"] - facts["far"],
                },
            ),
        ),
        Card(
            key="table",
            scene=START,
            picture=partial(pictures.printout, answered=False),
            revealed=pictures.printout,
            challenge=Calculate(
                end=START,
                answer=lambda facts: facts["high"],
                within=0.04,
                slips={
                    "score": lambda facts: facts["top"],
                    "after": lambda facts: math.exp(facts["estimate"]) + 2 * facts["error"],
                    "one": lambda facts: math.exp(facts["estimate"] + facts["error"]),
                    "even": lambda facts: 2 * round(math.exp(facts["estimate"]), 1) - round(facts["low"], 1),
                    "sign": lambda facts: math.exp(2 * facts["error"] - facts["estimate"]),
                },
            ),
        ),
        Card(key="recap", scene=Story(reach=2), picture=pictures.intervals),
    ),
    deeper={
        "doubt": (
            Card(
                key="cause",
                scene=START,
                picture=partial(pictures.wine, apart=False),
                revealed=pictures.wine,
                challenge=Predict(end=START, answer=lambda _, end: "no" if abs(end["adjusted"] - 1) < 0.01 else "yes"),
            ),
            Card(
                key="larger",
                scene=START,
                picture=pictures.wobble,
                controls=("guests",),
                challenge=Predict(
                    end=Story(guests=400),
                    answer=lambda start, end: nearest("share", same=1, half=0.5, quarter=0.25)(
                        start, {"share": end["error"] / start["error"]}
                    ),
                ),
                ghost=False,
            ),
        ),
        "models": (
            Card(
                key="interaction",
                scene=START,
                picture=pictures.slopes,
                challenge=Calculate(
                    end=START,
                    answer=lambda facts: facts["ratio"],
                    within=0.055,
                    slips={
                        "score": lambda facts: facts["slope"],
                        "alone": lambda facts: math.exp(-facts["fall"]),
                        "adelie": lambda facts: facts["adelie"],
                        "added": lambda facts: facts["adelie"] + math.exp(-facts["fall"]),
                    },
                ),
            ),
            Card(
                key="aic",
                scene=START,
                picture=partial(pictures.junk, with_aic=False),
                revealed=pictures.junk,
                controls=("noise",),
                challenge=Predict(end=Story(noise=pictures.MOST_NOISE), answer=trend("deviance")),
                ghost=False,
            ),
            Card(
                key="drop",
                scene=START,
                picture=partial(pictures.dropping, answered=False),
                revealed=pictures.dropping,
                challenge=Predict(end=START, answer=lambda _, aics: min(aics, key=aics.__getitem__).partition("_")[0]),
            ),
        ),
    },
)
