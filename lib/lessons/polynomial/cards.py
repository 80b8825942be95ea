"""Curved boundaries from new features, and how held-out cases tell us when to stop."""

from dataclasses import replace
from functools import partial

from lib.lesson_kit.answers import trend
from lib.lesson_kit.cards import Calculate, Card, Predict, Reach
from lib.lesson_kit.deck import Deck
from lib.lessons.polynomial import pictures
from lib.lessons.polynomial.pictures import ByHand, Story
from lib.lessons.polynomial.views import HIGHEST, shifted_circle

START, SIMPLE, WILD = Story(), Story(degree=2), Story(degree=HIGHEST)
TAMED = replace(WILD, penalty=5)
DEGREE = ("degree",)
HELD_OUT = partial(pictures.messy, held_out=True)

DECK = Deck(
    slug="polynomial",
    core=(
        Card(
            key="island",
            scene=START,
            picture=pictures.straight,
            controls=("line",),
            challenge=Reach(end=Story(line=(0.16, 0.34, 0.84, 0.34)), goal=lambda facts: facts["mistakes"] <= 20),
        ),
        Card(
            key="squares",
            scene=START,
            picture=pictures.distance,
            challenge=Calculate(
                end=START,
                answer=lambda facts: facts["squares"],
                within=0.05,
                slips={"distance": lambda facts: facts["squares"] ** 0.5, "sign": lambda _: 0},
            ),
        ),
        Card(
            key="circle",
            scene=START,
            picture=pictures.circle,
            controls=("limit",),
            challenge=Reach(end=Story(limit=1), goal=lambda facts: facts["mistakes"] == 0),
            when={"small": lambda facts: facts["radius"] < 1},
        ),
        Card(
            key="straight",
            scene=START,
            picture=pictures.lifted,
            controls=("morph",),
            challenge=Predict(end=Story(morph=1), answer=lambda _, end: "straight" if end["straight"] else "curved"),
            ghost=False,
        ),
        Card(
            key="yours",
            scene=START,
            picture=pictures.moons,
            controls=DEGREE,
            challenge=Reach(
                end=Story(degree=3),
                goal=lambda facts: facts["degree"] == facts["enough"],
                slips={"spare": lambda facts: facts["degree"] > facts["enough"]},
            ),
        ),
        Card(
            key="perfect",
            scene=SIMPLE,
            picture=pictures.messy,
            controls=DEGREE,
            challenge=Reach(end=WILD, goal=lambda facts: facts["training_mistakes"] == 0),
        ),
        Card(
            key="most",
            scene=SIMPLE,
            picture=HELD_OUT,
            controls=DEGREE,
            challenge=Predict(end=WILD, answer=trend("held_mistakes")),
        ),
        Card(
            key="enough",
            scene=START,
            picture=pictures.both_counts,
            controls=DEGREE,
            challenge=Reach(end=SIMPLE, goal=lambda facts: facts["degree"] == facts["fewest_at"]),
        ),
        Card(key="recap", scene=SIMPLE, picture=pictures.small, controls=DEGREE),
    ),
    deeper={
        "shapes": (
            Card(
                key="grow",
                scene=START,
                picture=pictures.shaped,
                controls=("b",),
                challenge=Predict(end=Story(b=-2), answer=trend("radius")),
            ),
            Card(
                key="oval",
                scene=ByHand(),
                picture=pictures.oval,
                controls=("w1", "w2"),
                challenge=Reach(end=pictures.OVAL, goal=lambda facts: facts["matches"]),
                when={"open": lambda facts: facts["shape"] not in ("circle", "ellipse")},
            ),
            Card(
                key="sign",
                scene=START,
                picture=pictures.shaped,
                controls=("w2",),
                challenge=Predict(end=Story(w2=-1), answer=lambda _, end: str(end["shape"]).replace(" ", "_")),
            ),
            Card(
                key="shift",
                scene=ByHand(),
                picture=pictures.shifted,
                controls=("w3", "w4"),
                challenge=Reach(end=ByHand(w3=-1), goal=shifted_circle),
            ),
        ),
        "penalty": (
            Card(
                key="tame",
                scene=WILD,
                picture=pictures.penalised,
                controls=("penalty",),
                challenge=Reach(end=TAMED, goal=lambda facts: facts["held"] < 0.35),
                when={"crushed": lambda facts: facts["penalty"] > TAMED.penalty},
            ),
            Card(
                key="crush",
                scene=TAMED,
                picture=pictures.penalised,
                controls=("penalty",),
                challenge=Predict(end=replace(WILD, penalty=100), answer=trend("held")),
            ),
        ),
        "draw": (
            Card(
                key="outwit",
                scene=SIMPLE,
                picture=pictures.sketch,
                controls=("points", "degree"),
                challenge=Reach(
                    end=Story(degree=4, points=(*START.points, (2.2, 2.2, 0), (-2.2, -2.2, 0), (2.2, -2.2, 0))),
                    goal=lambda facts: facts["at_degree_2"] > 0 and facts["mistakes"] == 0,
                ),
                when={"outwitted": lambda facts: facts["at_degree_2"] > 0},
            ),
        ),
    },
)
