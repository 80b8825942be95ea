"""The model forecasts and we decide: two ways to be wrong, and what each one costs."""

from dataclasses import replace
from functools import partial

from lib.figures.view import Facts
from lib.lesson_kit.answers import nearest, trend
from lib.lesson_kit.cards import Calculate, Card, Predict, Reach
from lib.lesson_kit.deck import Deck
from lib.lessons.threshold import luck, pictures
from lib.lessons.threshold.pictures import Story
from lib.lessons.threshold.views import SURE

START, FEWEST, STRICT = Story(), Story(threshold=0.3), Story(threshold=0.9)
CANCER, FRAUD = Story(data="cancer"), Story(data="fraud")
THRESHOLD = ("threshold",)
MOST_ALARMS = 150
# Boxes of the confusion matrix, each by its true and its predicted class.
PREDICTED_POSITIVE, REALLY_POSITIVE, REALLY_NEGATIVE = ((0, 1), (1, 1)), ((1, 0), (1, 1)), ((0, 0), (0, 1))


def _all_caught(facts: Facts) -> bool:
    return not facts["misses"]


def _too_wary(facts: Facts) -> bool:
    return bool(facts["false_alarms"] > MOST_ALARMS)


DECK = Deck(
    slug="threshold",
    core=(
        Card(
            key="umbrella",
            scene=START,
            picture=pictures.week,
            controls=("rain",),
            challenge=Reach(end=Story(rain=0.3), goal=lambda facts: facts["days"] == 5),
        ),
        Card(
            key="raise",
            scene=START,
            picture=pictures.birds,
            controls=THRESHOLD,
            challenge=Predict(end=STRICT, answer=trend("misses")),
        ),
        Card(
            key="fewest",
            scene=START,
            picture=pictures.mistakes,
            controls=THRESHOLD,
            challenge=Reach(
                end=FEWEST,
                goal=lambda facts: facts["mistakes"] <= 3,
                slips={"far": lambda facts: facts["threshold"] < 0.3},
            ),
            when={"caught": _all_caught},
        ),
        Card(
            key="accuracy",
            scene=FEWEST,
            picture=pictures.valley,
            revealed=pictures.accuracy,
            controls=THRESHOLD,
            challenge=Calculate(
                end=FEWEST,
                answer=lambda facts: 100 * facts["accuracy"],
                within=0.7,
                slips={
                    "wrong-share": lambda facts: 100 * (1 - facts["accuracy"]),
                    "count": lambda facts: facts["right"],
                },
            ),
        ),
        Card(
            key="luck",
            scene=START,
            picture=pictures.hidden,
            revealed=pictures.splits,
            controls=("splits",),
            challenge=Predict(
                end=Story(splits=luck.SPLITS),
                answer=lambda _, end: "higher" if end["held"] > end["fitted"] else "lower",
            ),
            ghost=False,
        ),
        Card(
            key="careful",
            scene=FEWEST,
            picture=pictures.boxes,
            controls=THRESHOLD,
            challenge=Reach(
                end=Story(threshold=0.63),
                goal=lambda facts: facts["false_alarms"] == 0 and facts["misses"] <= 10,
                slips={"strict": lambda facts: facts["misses"] > 10},
            ),
        ),
        Card(
            key="screen",
            scene=CANCER,
            picture=pictures.patients,
            controls=THRESHOLD,
            challenge=Reach(
                end=replace(CANCER, threshold=0.12),
                goal=lambda facts: facts["misses"] <= 10 and not _too_wary(facts),
            ),
            when={"wary": _too_wary},
        ),
        Card(
            key="cheap",
            scene=FRAUD,
            picture=partial(pictures.bill, most=16_000),
            controls=("miss",),
            challenge=Predict(end=replace(FRAUD, miss=9), answer=nearest("cheapest", low=0.1, half=0.5, high=0.9)),
        ),
        Card(key="recap", scene=START, picture=pictures.trade, controls=THRESHOLD),
    ),
    deeper={
        "rates": (
            Card(
                key="lower",
                scene=START,
                picture=partial(pictures.boxes, framed=PREDICTED_POSITIVE, shows=("precision",)),
                controls=THRESHOLD,
                challenge=Predict(end=Story(threshold=0.1), answer=trend("precision")),
            ),
            Card(
                key="recall",
                scene=STRICT,
                picture=partial(pictures.boxes, framed=REALLY_POSITIVE),
                revealed=partial(pictures.boxes, framed=REALLY_POSITIVE, shows=("recall", "precision")),
                controls=THRESHOLD,
                challenge=Calculate(
                    end=STRICT,
                    answer=lambda facts: 100 * facts["recall"],
                    within=0.5,
                    slips={
                        "precision": lambda facts: 100 * facts["precision"],
                        "ratio": lambda facts: 100 * facts["misses"] / facts["caught"],
                    },
                ),
            ),
            Card(
                key="specificity",
                scene=Story(threshold=0.1),
                picture=partial(pictures.boxes, framed=REALLY_NEGATIVE, shows=("specificity", "recall")),
                controls=THRESHOLD,
                challenge=Predict(end=STRICT, answer=trend("specificity")),
            ),
            Card(
                key="balance",
                scene=STRICT,
                picture=partial(pictures.boxes, shows=("F1", "precision", "recall")),
                controls=THRESHOLD,
                challenge=Reach(end=FEWEST, goal=lambda facts: (facts["F1"] or 0) >= 0.96),
                when={"caught": _all_caught},
            ),
        ),
        "rare": (
            Card(
                key="imbalance",
                scene=FRAUD,
                picture=pictures.rare,
                challenge=Calculate(
                    end=FRAUD,
                    answer=lambda facts: 100 - facts["frauds"],
                    slips={"caught": lambda _: 0, "frauds": lambda facts: facts["frauds"]},
                ),
            ),
            Card(
                key="area",
                scene=CANCER,
                picture=pictures.roc,
                controls=THRESHOLD,
                challenge=Predict(end=replace(CANCER, threshold=0.9), answer=trend("auc")),
            ),
        ),
        "rule": (
            Card(
                key="prices",
                scene=FRAUD,
                picture=partial(pictures.bill, rule=True),
                controls=("miss", "alarm"),
                challenge=Reach(end=replace(FRAUD, alarm=3), goal=lambda facts: facts["rule"] == 0.75),
            ),
            Card(
                key="stuck",
                scene=START,
                picture=partial(pictures.bill, most=80, rule=True),
                controls=("miss",),
                challenge=Predict(end=Story(miss=9), answer=nearest("cheapest", tenth=0.1, third=0.3, half=0.5)),
            ),
        ),
        "trust": (
            Card(
                key="second",
                scene=STRICT,
                picture=partial(pictures.second_look, marked=False),
                revealed=pictures.second_look,
                controls=THRESHOLD,
                challenge=Predict(end=STRICT, answer=nearest("near_forecast", half=0.5, line=0.9, top=1)),
            ),
            Card(
                key="hundred",
                scene=START,
                picture=pictures.crowd,
                controls=("forecast",),
                challenge=Predict(
                    end=Story(forecast=SURE), answer=nearest("wrong_share", never=0, three=0.03, thirty=0.3)
                ),
                ghost=False,
            ),
            Card(
                key="refuse",
                scene=START,
                picture=pictures.invented,
                controls=("bird",),
                challenge=Reach(
                    end=Story(bird=(0.27, 0.06)),
                    goal=lambda facts: facts["chance"] >= 0.9 and facts["length"] < pictures.SHORT_BILL,
                    slips={"long": lambda facts: facts["chance"] >= 0.9 and facts["length"] >= pictures.SHORT_BILL},
                ),
            ),
        ),
    },
)
