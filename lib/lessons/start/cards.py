"""The opening: meet the penguins, draw a line, and see the computer's."""

from lib.lesson_kit.cards import Card, Predict, Reach
from lib.lesson_kit.deck import Deck
from lib.lessons.start import pictures
from lib.lessons.start.pictures import Opening

START = Opening()

DECK = Deck(
    slug="start",
    core=(
        Card(
            key="penguins",
            scene=START,
            drawing="penguins.svg",
            revealed=pictures.measurements,
            challenge=Predict(end=START, answer=lambda _, fewest: min("length", "depth", key=fewest.__getitem__)),
        ),
        Card(
            key="length",
            scene=START,
            picture=pictures.upright,
            controls=("length",),
            challenge=Reach(end=Opening(length=44.5), goal=lambda facts: facts["mistakes"] <= 12),
            when={"short": lambda facts: facts["length"] < 44.5},
        ),
        Card(
            key="tilt",
            scene=START,
            picture=pictures.tilted,
            controls=("line",),
            # No best fit: in a live class it would show the answer to the next card.
            challenge=Reach(end=pictures.ONE_WAY, goal=lambda facts: facts["mistakes"] <= 6),
        ),
        Card(
            key="computer",
            scene=START,
            inherits=("line",),
            picture=pictures.tilted,
            revealed=pictures.computers,
            challenge=Predict(
                end=START,
                answer=lambda _, end: "many" if end["mistakes"] > 10 else "some" if end["mistakes"] else "none",
            ),
        ),
        Card(key="recap", scene=START, drawing="hero.svg"),
    ),
)
