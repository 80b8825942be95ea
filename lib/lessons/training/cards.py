"""How a computer finds the weights: downhill in small steps, and what stops them from growing for ever."""

from functools import partial

from lib.figures.run import LAST_STEP
from lib.lesson_kit.answers import nearest, trend
from lib.lesson_kit.cards import Calculate, Card, Predict, Reach
from lib.lesson_kit.deck import Deck
from lib.lessons.training import pictures, valley
from lib.lessons.training.pictures import Story
from lib.lessons.training.valley import Walk
from lib.lessons.training.views import what_changed

START, FINISHED = Story(), Story(step=LAST_STEP)
IN_PLACE = Story(step=200)
SORTED = tuple((-1.2, -2.0, 0) if point == (1.5, -0.7, 0) else point for point in START.points)

DECK = Deck(
    slug="training",
    core=(
        Card(
            key="race",
            scene=START,
            picture=pictures.by_hand,
            controls=("line",),
            challenge=Reach(
                end=Story(line=(0.36, 0.14, 0.56, 0.84)), goal=lambda facts: facts["good"], best_fit=pictures.best_line
            ),
        ),
        Card(
            key="fog",
            scene=Walk(),
            picture=valley.in_fog,
            revealed=valley.in_view,
            challenge=Predict(end=Walk(taken=1), answer=trend("weight")),
            ghost=False,
        ),
        Card(
            key="stride",
            scene=Walk(taken=1),
            picture=valley.in_view,
            controls=("taken",),
            challenge=Predict(end=Walk(taken=12), answer=trend("stride")),
            ghost=False,
        ),
        Card(
            key="early",
            scene=Story(step=1),
            picture=pictures.pulled,
            controls=("step",),
            challenge=Predict(end=IN_PLACE, answer=nearest("angle", back=20, nothing=0, turns=-20)),
        ),
        Card(
            key="late",
            scene=IN_PLACE,
            picture=pictures.shaded,
            revealed=pictures.sharpening,
            controls=("step",),
            challenge=Predict(end=FINISHED, answer=what_changed),
        ),
        Card(
            key="low",
            scene=START,
            picture=pictures.falling,
            controls=("played",),
            challenge=Reach(
                end=Story(played=7),
                goal=lambda facts: 0.39 <= facts["left"] <= 0.61,
                slips={"early": lambda facts: facts["left"] > 0.61, "late": lambda facts: facts["left"] < 0.39},
            ),
        ),
        Card(
            key="apart",
            scene=IN_PLACE,
            picture=pictures.few,
            revealed=pictures.growing,
            challenge=Predict(end=FINISHED, answer=lambda _, end: str(end["outcome"])),
            ghost=False,
        ),
        Card(
            key="tame",
            scene=FINISHED,
            picture=pictures.growing,
            controls=("penalty",),
            challenge=Reach(
                end=Story(step=LAST_STEP, penalty=0.02),
                goal=lambda facts: facts["length"] < 4 and facts["loss"] < 0.2,
                slips={"heavy": lambda facts: facts["loss"] >= 0.2},
            ),
        ),
        Card(key="recap", scene=Walk(taken=4), picture=valley.bare, controls=("taken",)),
    ),
    deeper={
        "rate": (
            Card(
                key="formula",
                scene=Walk(first=2.7, rate=5),
                picture=valley.with_slope,
                challenge=Calculate(
                    end=Walk(first=2.7, rate=5, taken=1),
                    answer=lambda facts: facts["weight"],
                    within=0.02,
                    slips={
                        "uphill": lambda facts: facts["weight"] + 2 * facts["stride"],
                        "move": lambda facts: facts["stride"],
                    },
                ),
                ghost=False,
            ),
            Card(
                key="overshoot",
                scene=Walk(first=0.5, taken=6),
                picture=valley.in_view,
                controls=("rate",),
                challenge=Predict(
                    end=Walk(first=0.5, taken=6, rate=20),
                    answer=lambda _, end: "bounces" if end["crossings"] > 2 and end["off"] > 0.2 else "sooner",
                ),
                ghost=False,
            ),
            Card(
                key="quick",
                scene=Walk(first=0.5, taken=2, rate=20),
                picture=valley.in_view,
                controls=("rate",),
                challenge=Reach(
                    end=Walk(first=0.5, taken=2, rate=6),
                    goal=lambda facts: round(facts["loss"], 3) == round(valley.LOWEST, 3),  # as the readout shows it
                ),
            ),
        ),
        "surface": (
            Card(
                key="valley",
                scene=START,
                picture=pictures.searching,
                controls=("weights",),
                challenge=Reach(end=Story(weights=(0.78, 0.22)), goal=lambda facts: facts["loss"] < 0.2),
            ),
            Card(
                key="long",
                scene=START,
                picture=pictures.descending,
                controls=("played",),
                challenge=Reach(
                    end=Story(played=8),
                    goal=lambda facts: 0.15 <= facts["turned"] <= 0.95,
                    slips={"early": lambda facts: facts["turned"] < 0.15, "late": lambda facts: facts["turned"] > 0.95},
                ),
            ),
        ),
        "scaling": (
            Card(
                key="millimetres",
                scene=START,
                picture=pictures.unscaled,
                revealed=pictures.in_millimetres,
                challenge=Predict(end=Story(early=60), answer=lambda _, end: "jumps" if end["rises"] else "falls"),
                ghost=False,
            ),
            Card(
                key="standardise",
                scene=START,
                picture=pictures.bills,
                revealed=partial(pictures.bills, standardised=True),
                challenge=Calculate(
                    end=START,
                    answer=lambda facts: facts["standardised"],
                    within=0.05,
                    slips={"shifted": lambda facts: facts["bill"] - round(facts["mean"])},
                ),
            ),
        ),
        "draw": (
            Card(
                key="separate",
                scene=START,
                picture=pictures.sketch,
                controls=("points",),
                challenge=Reach(
                    end=Story(points=SORTED), goal=lambda facts: facts["outcome"] in ("unbounded", "touching")
                ),
            ),
        ),
    },
)
