"""Is 90% right nine times in ten? One bin, then the whole diagram, then a repair."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from lib.figures.view import Facts
from lib.lesson_kit.answers import nearest, trend
from lib.lesson_kit.cards import Calculate, Card, Predict, Reach
from lib.lesson_kit.deck import Deck
from lib.lessons.calibration import pictures
from lib.lessons.calibration.pictures import Story

START, SECOND_BIN, REPAIRED = Story(), Story(opened=2), Story(temperature=3.2)
RARER, FEW = Story(model="shifted"), Story(bins=10)
TIMID = Story(model="timid", bins=10)  # with a bin around 50%, squeezing every case into it would meet the goal
TEMPERATURE = ("temperature",)


def _dot_at(across: str, up: str) -> Callable[[Facts], bool]:
    """Whether the learner's dot stands at these two facts, give or take a fingertip."""
    return lambda facts: max(abs(facts["across"] - facts[across]), abs(facts["up"] - facts[up])) <= 0.05


def _flatter(facts: Facts) -> bool:
    return bool(facts["slope"] < 0.9)


DECK = Deck(
    slug="calibration",
    core=(
        Card(
            key="claim",
            scene=START,
            picture=pictures.twenty,
            revealed=partial(pictures.twenty, checked=True),
            challenge=Calculate(
                end=START,
                answer=lambda facts: facts["expected"],
                slips={
                    "all": lambda facts: facts["total"],
                    "females": lambda facts: facts["total"] - facts["expected"],
                },
            ),
        ),
        Card(
            key="gather",
            scene=START,
            picture=pictures.gathered,
            controls=("opened",),
            challenge=Reach(
                end=Story(opened=3),
                goal=lambda facts: abs(facts["share"] - facts["said"]) < 0.1,
                slips={
                    "more": lambda facts: facts["share"] - facts["said"] >= 0.1,
                    "fewer": lambda facts: facts["said"] - facts["share"] >= 0.1,
                },
            ),
        ),
        Card(
            key="dot",
            scene=SECOND_BIN,
            picture=pictures.one_bin,
            revealed=partial(pictures.one_bin, settled=True),
            challenge=Calculate(
                end=SECOND_BIN,
                answer=lambda facts: 100 * facts["share"],
                slips={"females": lambda facts: 100 * (1 - facts["share"])},
            ),
        ),
        Card(
            key="build",
            scene=START,
            picture=pictures.columns,
            controls=("dot",),
            challenge=Reach(
                end=Story(dot=(0.92, 0.705)),
                goal=_dot_at("said", "share"),
                slips={
                    "promised": _dot_at("said", "said"),
                    "swapped": _dot_at("share", "said"),
                    "aside": lambda facts: _dot_at("across", "share")(facts) and not _dot_at("said", "up")(facts),
                },
            ),
        ),
        Card(
            key="diagonal",
            scene=START,
            picture=partial(pictures.diagram, judged=False),
            revealed=pictures.ideal,
            challenge=Predict(end=START, answer=nearest("ideal", level=0, diagonal=1)),
        ),
        Card(
            key="sure",
            scene=START,
            picture=pictures.ends,
            challenge=Predict(end=START, answer=lambda _, end: "over" if end["slope"] < 1 else "under"),
        ),
        Card(
            key="straighten",
            scene=START,
            picture=pictures.diagram,
            controls=TEMPERATURE,
            challenge=Reach(
                end=REPAIRED,
                goal=lambda facts: facts["error"] < 0.05,
                slips={"far": lambda facts: facts["slope"] > 1.3},
            ),
        ),
        Card(
            key="timid",
            scene=REPAIRED,
            picture=pictures.diagram,
            controls=TEMPERATURE,
            challenge=Predict(end=Story(temperature=10), answer=trend("slope")),
        ),
        Card(
            key="accuracy",
            scene=START,
            picture=pictures.sides,
            controls=TEMPERATURE,
            challenge=Predict(end=REPAIRED, answer=trend("accuracy")),
        ),
        Card(key="recap", scene=REPAIRED, picture=pictures.diagram, controls=TEMPERATURE),
    ),
    deeper={
        "scores": (
            Card(
                key="cold",
                scene=START,
                picture=pictures.diagram,
                controls=TEMPERATURE,
                challenge=Predict(end=Story(temperature=0.3), answer=trend("error")),
            ),
            Card(
                key="square",
                scene=START,
                picture=partial(pictures.square, measured=False),
                revealed=pictures.square,
                controls=("said",),
                challenge=Calculate(
                    end=START,
                    answer=lambda facts: facts["area"],
                    slips={"doubled": lambda facts: 2 * facts["gap"], "male": lambda facts: (1 - facts["gap"]) ** 2},
                ),
            ),
            Card(
                key="brier",
                scene=START,
                picture=pictures.scored,
                controls=("bins",),
                challenge=Predict(end=Story(bins=2), answer=trend("brier")),
            ),
        ),
        "repairs": (
            Card(
                key="bolder",
                scene=TIMID,
                picture=pictures.patients,
                controls=TEMPERATURE,
                challenge=Reach(
                    end=replace(TIMID, temperature=0.4),
                    goal=lambda facts: facts["error"] < 0.05,
                    slips={"far": _flatter},
                ),
                when={"far": _flatter},
            ),
            Card(
                key="rarer",
                scene=RARER,
                picture=pictures.patients,
                controls=TEMPERATURE,
                challenge=Predict(
                    end=replace(RARER, temperature=0.5), answer=lambda _, end: "yes" if end["least"] < 0.05 else "no"
                ),
            ),
            Card(
                key="mend",
                scene=RARER,
                picture=pictures.patients,
                controls=("bias",),
                challenge=Reach(end=replace(RARER, bias=-1.7), goal=lambda facts: facts["error"] < 0.03),
            ),
            Card(
                key="stairs",
                scene=START,
                picture=pictures.repairs,
                controls=("examples",),
                challenge=Predict(
                    end=Story(examples=40), answer=lambda _, end: "isotonic" if end["isotonic"] == 1 else "platt"
                ),
                ghost=False,
            ),
        ),
        "few": (
            Card(
                key="enough",
                scene=FEW,
                picture=pictures.sample,
                controls=("size",),
                challenge=Reach(
                    end=replace(FEW, size=2400),
                    goal=lambda facts: facts["error"] < 0.02 and facts["total"] <= 3000,
                    slips={"many": lambda facts: facts["total"] > 3000},
                ),
            ),
            Card(
                key="rule",
                scene=START,
                picture=pictures.doubtful,
                revealed=partial(pictures.doubtful, checked=True),
                challenge=Predict(
                    end=START, answer=lambda _, end: "fewer" if end["really"] < end["expected"] else "more"
                ),
            ),
        ),
    },
)
