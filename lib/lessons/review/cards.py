"""The closing review: a question from each part of the course, on new data."""

import math
from functools import partial

from lib.lesson_kit.answers import nearest, trend
from lib.lesson_kit.cards import Calculate, Card, Predict, Reach
from lib.lesson_kit.deck import Deck
from lib.lessons.review import pictures
from lib.lessons.review.pictures import Review

START = Review()
NEW_WINE = Review(probe=(0.63, 0.353))  # where e to each score is close to a whole number

DECK = Deck(
    slug="review",
    core=(
        Card(
            key="half",
            scene=START,
            picture=pictures.rows,
            revealed=pictures.midpoint,
            challenge=Calculate(
                end=START,
                answer=lambda facts: facts["midpoint"],
                slips={"score": lambda facts: (facts["minus_b"] + 0.5) / facts["w"], "zero": lambda _: 0},
            ),
        ),
        Card(
            key="worst",
            scene=START,
            picture=pictures.three_wines,
            revealed=partial(pictures.three_wines, with_losses=True),
            challenge=Predict(end=START, answer=lambda _, losses: max("abc", key=losses.__getitem__)),
        ),
        Card(
            key="triple",
            scene=START,
            picture=pictures.line,
            controls=("times",),
            challenge=Predict(end=Review(times=3), answer=trend("mistakes")),
            ghost=False,
        ),
        Card(
            key="shop",
            scene=START,
            picture=pictures.boxes,
            controls=("threshold",),
            challenge=Reach(
                end=Review(threshold=0.9),
                goal=lambda facts: facts["false_alarms"] == 0 and facts["caught"] >= 40,
                slips={"strict": lambda facts: facts["caught"] < 40},
            ),
            when={"strict": lambda facts: facts["caught"] < 40},
        ),
        Card(
            key="cure",
            scene=START,
            picture=pictures.bends,
            controls=("penalty",),
            challenge=Predict(
                end=Review(penalty=0.3),
                answer=lambda start, end: "penalty" if end["held"] < start["held_if_higher"] else "degree",
            ),
        ),
        Card(
            key="sure",
            scene=START,
            picture=pictures.sure_wines,
            revealed=pictures.expected_and_made,
            challenge=Predict(end=START, answer=lambda _, end: "over" if end["wrong"] > end["expected"] else "under"),
        ),
        Card(
            key="third",
            scene=NEW_WINE,
            picture=partial(pictures.three_kinds, with_regions=False),
            revealed=pictures.three_kinds,
            controls=("probe",),
            challenge=Calculate(
                end=NEW_WINE,
                answer=lambda facts: round(100 * facts["p"]),
                within=0.1,
                slips={"size": lambda facts: round(facts["barolo"])},
            ),
        ),
        Card(
            key="stronger",
            scene=START,
            picture=pictures.two_wines,
            revealed=partial(pictures.two_wines, with_odds=True),
            challenge=Calculate(
                end=START,
                answer=lambda facts: facts["ratio"],
                within=0.15,
                slips={
                    "score": lambda facts: facts["added"],
                    "risk": lambda facts: facts["relative"],
                    "whole": lambda facts: math.exp(facts["w"]),
                    "times": lambda facts: facts["step"] * math.exp(facts["w"]),
                },
            ),
        ),
        Card(
            key="listed",
            scene=START,
            picture=pictures.by_row,
            challenge=Predict(
                end=Review(shuffled=1),
                answer=lambda start, end: nearest(
                    "mistakes", same=start["mistakes"], alone=start["alone"], worse=start["total"] / 2
                )(start, end),
            ),
        ),
        Card(key="recap", scene=NEW_WINE, picture=pictures.three_kinds, controls=("probe",)),
    ),
)
