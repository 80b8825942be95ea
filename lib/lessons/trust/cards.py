"""Models that look good and aren't, and the check that finds each one out."""

from functools import partial

from lib.lesson_kit.answers import nearest
from lib.lesson_kit.cards import Calculate, Card, Contest, Predict, Reach
from lib.lesson_kit.deck import Deck
from lib.lessons.trust import birds, pictures, views
from lib.lessons.trust.birds import PERFECT, Entry
from lib.lessons.trust.pictures import Story

START, RESULT, USELESS = Story(), Story(result=1), Story(month=pictures.first_useless_month())

DECK = Deck(
    slug="trust",
    core=(
        Card(
            key="contest",
            scene=Entry(),
            picture=birds.contest,
            controls=("line",),
            challenge=Reach(end=PERFECT, goal=lambda facts: facts["mistakes"] <= 2),
            when={"perfect": lambda facts: facts["mistakes"] == 0},
        ),
        Card(
            key="hidden",
            scene=Entry(),
            picture=birds.hidden,
            revealed=partial(birds.hidden, revealed=True),
            inherits=("line",),
            contest=Contest(before="before", after="after"),
            challenge=Predict(end=Entry(), answer=nearest("perfect", every=1, fewer=0.75, coin=0.5)),
        ),
        Card(
            key="baseline",
            scene=START,
            picture=pictures.baseline,
            revealed=partial(pictures.baseline, revealed=True),
            challenge=Calculate(
                end=START,
                answer=lambda facts: facts["baseline"],
                slips={"half": lambda _: 50, "rare": lambda facts: facts["poor"]},
            ),
        ),
        Card(
            key="positive",
            scene=START,
            picture=pictures.positive,
            controls=("ill",),
            challenge=Predict(end=RESULT, answer=nearest("precision", rare=0.01, low=0.1, half=0.5, high=0.9)),
            ghost=False,
        ),
        Card(
            key="leak",
            scene=START,
            picture=pictures.leak,
            controls=("day",),
            challenge=Predict(end=Story(day=0), answer=nearest("caught", most=20, half=10, none=0)),
        ),
        Card(
            key="gaps",
            scene=START,
            picture=pictures.gaps,
            revealed=partial(pictures.gaps, revealed=True),
            challenge=Predict(end=START, answer=nearest("unseen", none=0, few=2.5, most=15)),
        ),
        Card(
            key="folds",
            scene=START,
            picture=partial(views.folds, scored=False),
            revealed=views.folds,
            controls=("shuffle",),
            challenge=Calculate(
                end=START,
                answer=lambda facts: 100 * facts["accuracy"],
                slips={
                    "wrong": lambda facts: 100 * (1 - facts["accuracy"]),
                    "count": lambda facts: views.TUMOURS - facts["mistakes"],
                    "hundred": lambda facts: 100 - facts["mistakes"],
                },
            ),
        ),
        Card(
            key="spoiled",
            scene=START,
            picture=pictures.spoiled,
            controls=("tried",),
            challenge=Predict(end=RESULT, answer=nearest("final", same=0.8, lower=0.7, coin=0.5, worse=0.2)),
            ghost=False,
        ),
        Card(
            key="groups",
            scene=START,
            picture=views.groups,
            controls=("threshold",),
            challenge=Reach(
                end=Story(threshold=0.25),
                goal=lambda facts: max(facts["men_missed"], facts["women_missed"]) <= 3 and facts["false_alarms"] <= 20,
            ),
            when={"past": lambda facts: facts["false_alarms"] > 20},
        ),
        Card(key="recap", scene=START, picture=views.folds),
    ),
    deeper={
        "curves": (
            Card(
                key="roc",
                scene=START,
                picture=pictures.roc,
                controls=("cut",),
                challenge=Reach(
                    end=Story(cut=0.5), goal=lambda facts: (facts["caught"], facts["false_alarms"]) == (4, 1)
                ),
                when={"past": lambda facts: facts["false_alarms"] > 1},
            ),
            Card(
                key="compare",
                scene=START,
                picture=pictures.compare,
                revealed=partial(pictures.compare, revealed=True),
                controls=("allowed",),
                challenge=Predict(end=START, answer=lambda _, end: "a" if end["A_caught"] > end["B_caught"] else "b"),
            ),
        ),
        "use": (
            Card(
                key="remember",
                scene=START,
                picture=birds.remember,
                revealed=partial(birds.remember, revealed=True),
                challenge=Predict(end=START, answer=nearest("chance", female=0, male=1)),
            ),
            Card(
                key="learning",
                scene=START,
                picture=birds.learning,
                revealed=partial(birds.learning, revealed=True),
                challenge=Predict(end=START, answer=lambda *_: "same"),  # predicting never changes a model
            ),
            Card(
                key="drift",
                scene=START,
                picture=pictures.drift,
                controls=("month",),
                challenge=Reach(
                    end=USELESS,
                    goal=lambda facts: facts["month"] == USELESS.month,
                    slips={"late": lambda facts: facts["month"] > USELESS.month},
                ),
            ),
        ),
    },
)
