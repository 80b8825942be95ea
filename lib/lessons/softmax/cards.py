"""A third species arrives: one score for each class, shared out as probabilities."""

from dataclasses import replace
from functools import partial

from lib.figures.view import Facts
from lib.lesson_kit.answers import nearest, trend
from lib.lesson_kit.cards import Calculate, Card, Predict, Reach
from lib.lesson_kit.deck import Deck
from lib.lessons.softmax import pictures
from lib.lessons.softmax.pictures import Story
from lib.lessons.softmax.views import TWO_MORE, what_heat_did

START = Story()
SURELY_ADELIE = Story(probe=(0.12, 0.27))
ALIKE = Story(x="bill_depth_mm", y="body_mass_g")


def _lead(facts: Facts) -> float:
    """From the smallest share to the largest, as the strip shows them."""
    return float(round(facts["top"], 2) - round(facts["least"], 2))


DECK = Deck(
    slug="softmax",
    core=(
        Card(
            key="third",
            scene=START,
            picture=pictures.newcomer,
            revealed=partial(pictures.newcomer, judged=True),
            challenge=Predict(end=START, answer=nearest("chance", low=0, half=0.5, high=1)),
        ),
        Card(
            key="positive",
            scene=START,
            picture=partial(pictures.exponential, raised=2),
            revealed=pictures.exponential,
            challenge=Predict(end=START, answer=nearest("raised", negative=-2, zero=0, small=0.5)),
        ),
        Card(
            key="share",
            scene=START,
            picture=partial(pictures.recipe, shared=False, tallest=3),
            revealed=partial(pictures.recipe, tallest=3),
            challenge=Calculate(
                end=START,
                answer=lambda facts: facts["adelie"],
                within=0.005,
                slips={
                    "total": lambda facts: round(facts["total"], 1),
                    "percent": lambda facts: round(100 * facts["adelie"]),
                },
            ),
        ),
        Card(
            key="rival",
            scene=START,
            picture=partial(pictures.recipe, held="gentoo"),
            controls=("gentoo",),
            challenge=Predict(end=Story(gentoo=1.7), answer=trend("adelie")),
        ),
        Card(
            key="borders",
            scene=START,
            picture=pictures.birds,
            revealed=pictures.regions,
            challenge=Predict(end=START, answer=lambda _, end: "curved" if end["bend"] > 1e-6 else "straight"),
        ),
        Card(
            key="meet",
            scene=SURELY_ADELIE,
            picture=pictures.probed,
            controls=("probe",),
            challenge=Reach(end=Story(probe=(0.393, 0.406)), goal=lambda facts: round(facts["top"], 2) < 0.5),
        ),
        Card(
            key="nine",
            scene=START,
            picture=pictures.duel,
            controls=("duel",),
            challenge=Reach(
                end=Story(duel=2.2),
                goal=lambda facts: facts["nine"],
                slips={"far": lambda facts: facts["share"] > 0.9 and not facts["nine"]},
            ),
        ),
        Card(key="recap", scene=Story(probe=(0.42, 0.5)), picture=pictures.probed, controls=("probe",)),
    ),
    deeper={
        "scores": (
            Card(
                key="even",
                scene=START,
                picture=pictures.recipe,
                controls=("chinstrap", "gentoo"),
                challenge=Reach(
                    end=Story(chinstrap=1.1, gentoo=1.1),
                    goal=lambda facts: _lead(facts) == 0,
                    slips={"close": lambda facts: 0 < _lead(facts) < 0.1},
                ),
            ),
            Card(
                key="add",
                scene=START,
                picture=partial(pictures.recipe, tallest=8.2),
                controls=("shift",),
                challenge=Predict(end=Story(shift=1), answer=trend("adelie")),
            ),
            Card(
                key="heat",
                scene=START,
                picture=partial(pictures.recipe, tallest=6.3),
                controls=("temperature",),
                challenge=Predict(end=Story(temperature=4), answer=what_heat_did),
            ),
        ),
        "regions": (
            Card(
                key="squeezed",
                scene=ALIKE,
                picture=partial(pictures.squeezed, fitted=False),
                revealed=pictures.squeezed,
                challenge=Predict(end=ALIKE, answer=lambda _, end: "no" if end["landless"] else "yes"),
            ),
            Card(
                key="fourth",
                scene=START,
                picture=pictures.drawing,
                controls=("points",),
                challenge=Reach(end=replace(START, points=TWO_MORE.points), goal=lambda facts: facts["regions"] >= 4),
            ),
            Card(
                key="excess",
                scene=SURELY_ADELIE,
                picture=pictures.rest,
                controls=("probe",),
                challenge=Reach(end=Story(probe=(0.92, 0.25)), goal=lambda facts: facts["claims"] >= 2),
            ),
        ),
    },
)
