"""Eight tumours, a straight line that gets them right, and the ninth that spoils it."""

from dataclasses import replace
from functools import partial

from lib.lesson_kit.answers import nearest, trend
from lib.lesson_kit.cards import Calculate, Card, Predict, Reach
from lib.lesson_kit.deck import Deck
from lib.lessons.linear_failure import pictures
from lib.lessons.linear_failure.pictures import Story
from lib.lessons.linear_failure.views import EIGHT

START, HUGE = Story(), Story(outlier=90)

DECK = Deck(
    slug="linear_failure",
    core=(
        Card(
            key="eight",
            scene=START,
            picture=pictures.eight,
            controls=("cut",),
            challenge=Reach(end=Story(cut=14.5), goal=lambda facts: facts["mistakes"] == 0),
        ),
        Card(
            key="line",
            scene=START,
            picture=pictures.reading,
            controls=("size",),
            challenge=Reach(end=Story(size=15), goal=lambda facts: abs(facts["prediction"] - 0.5) < 0.06),
            when={"low": lambda facts: facts["prediction"] < 0.5},
        ),
        Card(
            key="half",
            scene=START,
            picture=pictures.threshold,
            revealed=partial(pictures.threshold, judged=True),
            challenge=Predict(end=START, answer=nearest("mistakes", every=0, six=2, four=4)),
        ),
        Card(
            key="grow",
            scene=HUGE,
            picture=pictures.arrival,
            challenge=Predict(end=replace(HUGE, refit=1), answer=trend("cut", 0.1)),
        ),
        Card(
            key="break",
            scene=Story(outlier=45),
            picture=pictures.pair,
            controls=("outlier",),
            challenge=Reach(
                end=Story(outlier=73),
                goal=lambda facts: facts["misses"] >= 2 and facts["size"] <= 78,
                slips={"far": lambda facts: facts["size"] > 78},
            ),
        ),
        Card(
            key="gap",
            scene=HUGE,
            picture=pictures.gap,
            challenge=Calculate(
                end=HUGE,
                answer=lambda facts: facts["charge"],
                within=0.15,
                slips={
                    "unsquared": lambda facts: facts["predicted"] - 1,
                    "doubled": lambda facts: 2 * (facts["predicted"] - 1),
                    "whole": lambda facts: facts["predicted"] ** 2,
                },
            ),
        ),
        Card(
            key="flatten",
            scene=HUGE,
            picture=pictures.flattened,
            controls=("tilt",),
            challenge=Reach(end=replace(HUGE, tilt=100), goal=lambda facts: facts["total"] < 1.55),
            when={"past": lambda facts: facts["tilt"] > 100},
        ),
        Card(
            key="curve",
            scene=START,
            picture=partial(pictures.pair, bent=True),
            controls=("outlier",),
            challenge=Predict(end=HUGE, answer=trend("cut", 0.1)),
            ghost=False,
        ),
        Card(key="recap", scene=HUGE, picture=pictures.both, controls=("outlier",)),
    ),
    deeper={
        "wrong": (
            Card(
                key="pull",
                scene=HUGE,
                picture=partial(pictures.pair, bent=True),
                controls=("outlier",),
                challenge=Predict(end=replace(HUGE, label=0), answer=nearest("misses", none=0, one=1, every=4)),
            ),
        ),
        "real": (
            Card(
                key="drop",
                scene=START,
                picture=pictures.real,
                controls=("removed",),
                challenge=Predict(end=Story(removed=60), answer=trend("line_mistakes")),
            ),
        ),
        "draw": (
            Card(
                key="yours",
                scene=START,
                picture=pictures.own,
                controls=("points",),
                challenge=Reach(
                    end=Story(points=(*EIGHT, (80.0, 1.0, 1))),
                    goal=lambda facts: facts["line_mistakes"] >= 2 and facts["curve_mistakes"] == 0,
                ),
                when={"mixed": lambda facts: facts["curve_mistakes"] > 0},
            ),
        ),
    },
)
