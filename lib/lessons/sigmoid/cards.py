"""One bird's bill becomes a score, the score a probability, and the learner fits the curve by hand."""

from functools import partial

from lib.figures.view import Facts
from lib.lesson_kit.answers import nearest, trend
from lib.lesson_kit.cards import Calculate, Card, Predict, Reach
from lib.lesson_kit.deck import Deck
from lib.lessons.sigmoid import pictures
from lib.lessons.sigmoid.pictures import ByHand, Story

START, EIGHT_IN_TEN = Story(), Story(p=0.8)


def _how_the_curve_changed(before: Facts, after: Facts) -> str:
    if before["w"] * after["w"] < 0:
        return "flips"
    return {"up": "right", "down": "left", "same": "steeper"}[trend("midpoint")(before, after)]


def _on_target(facts: Facts) -> bool:
    return bool(abs(facts["midpoint"] - 42) <= 0.05)


DECK = Deck(
    slug="sigmoid",
    core=(
        Card(
            key="score",
            scene=START,
            picture=pictures.score,
            controls=("length",),
            challenge=Reach(end=Story(length=52), goal=lambda facts: facts["score"] == 12),
        ),
        Card(
            key="squash",
            scene=START,
            picture=pictures.squash,
            challenge=Predict(end=Story(squash=1), answer=nearest("middle", zero=0, half=0.5, one=1)),
            ghost=False,
        ),
        Card(
            key="formula",
            scene=START,
            picture=pictures.formula,
            revealed=partial(pictures.formula, worked=True),
            controls=("z",),
            challenge=Calculate(
                end=START,
                answer=lambda facts: facts["p"],
                within=0.006,
                slips={
                    "unadded": lambda facts: 1 / facts["power"],
                    "undivided": lambda facts: 1 + facts["power"],
                    "other": lambda facts: 1 - facts["p"],
                },
            ),
        ),
        Card(
            key="weight",
            scene=START,
            picture=pictures.weight,
            controls=("w",),
            challenge=Predict(end=Story(w=3), answer=_how_the_curve_changed),
            when={"moved": lambda facts: facts["w"] != 3},
        ),
        Card(
            key="bias",
            scene=START,
            picture=pictures.bias,
            controls=("b",),
            challenge=Predict(end=Story(b=2), answer=_how_the_curve_changed),
        ),
        Card(
            key="place",
            scene=START,
            picture=pictures.place,
            controls=("b",),
            challenge=Reach(end=Story(b=-4), goal=lambda facts: facts["mistakes"] <= 12),
            when={"past": lambda facts: facts["b"] < -4},
        ),
        Card(
            key="steep",
            scene=START,
            picture=pictures.steep,
            controls=("steepness",),
            challenge=Predict(end=Story(steepness=6), answer=trend("mistakes")),
        ),
        Card(
            key="loss",
            scene=START,
            picture=pictures.loss,
            controls=("p",),
            challenge=Reach(end=Story(p=0.06), goal=lambda facts: round(facts["times"]) == 4),
        ),
        Card(
            key="fit",
            scene=ByHand(w=0.2),
            picture=pictures.fit,
            controls=("w", "b"),
            challenge=Reach(end=ByHand(b=-4), goal=lambda facts: facts["loss"] < 0.15, best_fit=pictures.best_curve),
            when={"placed": lambda facts: abs(facts["midpoint"] - 44) <= 1.5},
        ),
        Card(key="recap", scene=Story(length=45), picture=pictures.best, controls=("length",)),
    ),
    deeper={
        "shape": (
            Card(
                key="negative",
                scene=START,
                picture=pictures.weight,
                controls=("w",),
                challenge=Predict(end=Story(w=-1), answer=_how_the_curve_changed),
            ),
            Card(
                key="midpoint",
                scene=ByHand(),
                picture=pictures.midpoint,
                controls=("w", "b"),
                challenge=Reach(
                    end=ByHand(w=2, b=-4),
                    goal=lambda facts: facts["w"] >= 2 and _on_target(facts),
                    slips={"gentle": lambda facts: facts["w"] < 2 and _on_target(facts)},
                ),
            ),
            Card(
                key="flat",
                scene=Story(z=0),
                picture=pictures.step,
                controls=("z",),
                challenge=Predict(end=Story(z=3), answer=trend("gain")),
            ),
        ),
        "odds": (
            Card(
                key="odds",
                scene=EIGHT_IN_TEN,
                picture=pictures.flock,
                challenge=Calculate(
                    end=EIGHT_IN_TEN,
                    answer=lambda facts: facts["odds"],
                    slips={"against": lambda facts: 1 / facts["odds"]},
                ),
            ),
            Card(
                key="logit",
                scene=START,
                picture=pictures.log_odds,
                controls=("logit",),
                challenge=Reach(
                    end=Story(logit=2.2),
                    goal=lambda facts: round(facts["odds"]) == 9,
                    slips={"tripled": lambda facts: round(facts["odds"]) == 27},
                ),
            ),
            Card(
                key="double",
                scene=START,
                picture=pictures.doubling,
                controls=("factor",),
                challenge=Reach(end=Story(factor=0.35), goal=lambda facts: abs(facts["factor"] ** 2 - 2) < 0.05),
            ),
        ),
        "likelihood": (
            Card(
                key="likelihood",
                scene=START,
                picture=pictures.three_birds,
                challenge=Calculate(
                    end=START,
                    answer=lambda facts: facts["likelihood"],
                    slips={"added": lambda facts: facts["total"], "averaged": lambda facts: facts["total"] / 3},
                ),
            ),
            Card(
                key="likeliest",
                scene=ByHand(),
                picture=pictures.six_birds,
                controls=("b",),
                challenge=Reach(end=ByHand(b=-2), goal=lambda facts: facts["likelihood"] >= 0.05),
            ),
            Card(
                key="sure",
                scene=Story(p=0.5),
                picture=partial(pictures.loss, whole=False),
                revealed=pictures.loss,
                controls=("p",),
                challenge=Predict(end=Story(p=0.25), answer=nearest("loss", half=0.35, double=1.4, fourfold=2.8)),
            ),
        ),
    },
)
