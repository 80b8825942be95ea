"""A second measurement turns the boundary into a line, and the weights and the bias place it."""

from functools import partial

from lib.lesson_kit.answers import trend
from lib.lesson_kit.cards import Calculate, Card, Predict, Reach
from lib.lesson_kit.deck import Deck
from lib.lessons.boundary import pictures
from lib.lessons.boundary.pictures import ByHand, Story
from lib.lessons.boundary.views import WITH_A_STRAY, how_the_line_moved, slope_and_intercept

START, SURE = Story(), Story(level=0.9)
FOUR = Story(points=((1.0, 1.0, 0), (1.0, 4.0, 0), (4.0, 1.0, 1), (4.0, 4.0, 1)))
CORNERS = Story(points=((1.0, 1.0, 0), (4.0, 4.0, 0), (4.0, 1.0, 1), (1.0, 4.0, 1)))

DECK = Deck(
    slug="boundary",
    core=(
        Card(
            key="depth",
            scene=START,
            picture=pictures.depth,
            controls=("depth",),
            challenge=Reach(end=Story(depth=-2), goal=lambda facts: facts["mistakes"] <= 7),
            when={"strong": lambda facts: facts["weight"] < -2, "weak": lambda facts: facts["weight"] < 0},
        ),
        Card(
            key="zero",
            scene=START,
            picture=pictures.new_bird,
            controls=("length",),
            challenge=Reach(end=Story(length=46), goal=lambda facts: facts["p"] == 0.5),
        ),
        Card(
            key="score",
            scene=START,
            picture=pictures.one_score,
            revealed=partial(pictures.one_score, worked=True),
            challenge=Calculate(
                end=START, answer=lambda facts: facts["score"], slips={"unbiased": lambda facts: facts["sum"]}
            ),
        ),
        Card(
            key="trace",
            scene=START,
            picture=pictures.trace,
            controls=("line",),
            challenge=Reach(end=Story(line=(0.167, 0.5, 0.5, 0.167)), goal=lambda facts: facts["missed"] == 0),
        ),
        Card(
            key="rearrange",
            scene=START,
            picture=pictures.solved,
            challenge=Predict(end=Story(w2=2, b=-4), answer=slope_and_intercept),
            ghost=False,
        ),
        Card(
            key="bias",
            scene=START,
            picture=pictures.bias,
            controls=("b",),
            challenge=Predict(end=Story(b=-5), answer=how_the_line_moved),
        ),
        Card(
            key="bend",
            scene=SURE,
            picture=pictures.contours,
            revealed=partial(pictures.contours, joined=True),
            controls=("level",),
            challenge=Predict(end=SURE, answer=lambda _, end: "straight" if end["straight"] else "curved"),
        ),
        Card(
            key="arrow",
            scene=START,
            picture=pictures.arrow,
            controls=("tip",),
            challenge=Reach(end=Story(tip=(0.35, 0.75)), goal=lambda facts: facts["mistakes"] == 0),
        ),
        Card(
            key="triple",
            scene=START,
            picture=pictures.scaled,
            controls=("scale",),
            challenge=Predict(end=Story(scale=3), answer=how_the_line_moved),
            ghost=False,
        ),
        Card(key="recap", scene=SURE, picture=pictures.penguins, controls=("level",)),
    ),
    deeper={
        "steer": (
            Card(
                key="flat",
                scene=ByHand(),
                picture=pictures.horizontal,
                controls=("w1", "b"),
                challenge=Reach(
                    end=ByHand(w1=0, b=-2), goal=lambda facts: (facts["slope"], facts["intercept"]) == (0, 2)
                ),
            ),
            Card(
                key="fit",
                scene=ByHand(),
                picture=pictures.by_hand,
                controls=("w1", "b"),
                challenge=Reach(end=ByHand(w1=2, b=-8), goal=lambda facts: facts["correct"] >= 31),
            ),
            Card(
                key="threshold",
                scene=START,
                picture=pictures.stricter,
                controls=("threshold",),
                challenge=Predict(end=Story(threshold=0.8), answer=how_the_line_moved),
            ),
        ),
        "point": (
            Card(
                key="unsure",
                scene=Story(b=-2),
                picture=pictures.unsure,
                controls=("b",),
                challenge=Reach(end=Story(b=-4), goal=lambda facts: facts["p"] == 0.5),
            ),
            Card(
                key="along",
                scene=START,
                picture=pictures.along,
                controls=("walk",),
                challenge=Predict(end=Story(walk=3.5), answer=trend("p")),
            ),
        ),
        "draw": (
            Card(
                key="stray",
                scene=START,
                picture=pictures.stray,
                challenge=Predict(end=Story(points=WITH_A_STRAY.points), answer=trend("loss")),
            ),
            Card(
                key="corners",
                scene=FOUR,
                picture=pictures.puzzle,
                controls=("points",),
                challenge=Reach(
                    end=CORNERS,
                    goal=lambda facts: not facts["separable"],
                    slips={"narrow": lambda facts: facts["separable"] and facts["correct"] < facts["total"]},
                ),
            ),
        ),
    },
)
