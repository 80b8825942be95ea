"""Four checks to play with: folds, a positive test, the best of many tries, and mistakes by group."""

from dataclasses import dataclass, replace
from functools import cache
from typing import Any

import numpy as np

from lib.datasets import bundled, traps
from lib.datasets.cases import Cases
from lib.figures import curve, marks, plane, words
from lib.figures.marks import ACCENT, GREY, Mark
from lib.figures.view import Axis, Panel, View
from lib.lesson_kit.controls import Slider
from lib.lesson_kit.lesson import Lesson, Part, parts
from lib.lesson_kit.scene import Scene
from lib.lesson_kit.threshold_controls import THRESHOLD
from lib.model.arrays import Floats, Integers, Mask
from lib.model.cross_validation import deal, held_out_probability
from lib.model.fit import fit_standardised
from lib.model.logistic import Model, decide
from lib.model.metrics import Confusion, Forecasts

PENALTY = 1.0  # scikit-learn's default
FOLDS, TUMOURS = 5, 50
IN_A_FOLD = np.array([(-2, 1), (0, 1), (2, 1), (-3, 0), (-1, 0), (1, 0), (3, 0), (-2, -1), (0, -1), (2, -1)])
CROWD, ABREAST = 1000, 40
MOST_TRIED = 100
LEARNING, CHOOSING, FRESH = slice(40), slice(40, 60), slice(60, 460)
GROUPS = ("Men", "Women")


@dataclass(frozen=True)
class Trust(Scene):
    part: str = parts(folds="Five folds", positive="A positive test", spoiled="The best of many", groups="Two groups")
    shuffle: float = Slider(label="Shuffle number", default=2, stops=range(1, 21), whole=True).field()
    ill: float = Slider(label="Ill people in 1,000", default=10, stops=range(10, 501, 10), whole=True).field()
    sensitivity: float = Slider(label="Sensitivity (%)", default=90, stops=range(50, 101, 10), whole=True).field()
    specificity: float = Slider(label="Specificity (%)", default=90, stops=range(80, 100), whole=True).field()
    tried: float = Slider(label="Models tried", default=MOST_TRIED, stops=range(1, MOST_TRIED + 1), whole=True).field()
    threshold: float = THRESHOLD.field()


def trained(cases: Cases) -> Model:
    return fit_standardised(cases.features, cases.labels, PENALTY)


def wrong(model: Model, cases: Cases) -> Mask:
    found: Mask = decide(model.probability(cases.features)) != cases.labels
    return found


def bare(low: float, high: float) -> Axis:
    """For cases that are only laid out to be counted."""
    return Axis("", low, high, ())


def box(left: float, right: float, low: float, high: float, colour: str = GREY, opacity: float = 0.14) -> Mark:
    return marks.area([left, right, right, left], [low, low, high, high], colour, opacity)


def laid_out(cases: Cases, x: Floats, y: Floats) -> Cases:
    return replace(cases, features=np.column_stack([x, y]))


def folds(scene: Trust, scored: bool = True) -> View:
    """A row for each round: the fold that is held out, among the four that train its model."""
    cases = bundled.tumours().only(bundled.tumours().sample_rows(TUMOURS))
    dealt = deal(TUMOURS, FOLDS, int(scene.shuffle))
    missed = decide(held_out_probability(cases.features, cases.labels, dealt, PENALTY)) != cases.labels
    places = np.empty((TUMOURS, 2))
    for turn, fold in enumerate(dealt):
        places[fold] = IN_A_FOLD * (0.115, 0.25) + (turn, -turn)
    right = [int((~missed[fold]).sum()) for fold in dealt]
    across, down = np.nonzero(~np.eye(FOLDS, dtype=bool))
    layers = [
        *(box(x - 0.47, x + 0.47, -y - 0.44, 0.44 - y) for x, y in zip(across, down, strict=True)),
        *(box(turn - 0.47, turn + 0.47, -turn - 0.44, 0.44 - turn, ACCENT, 0.12) for turn in range(FOLDS)),
        marks.labels(across, -down, ["train"] * len(across), "centre", 12),
        *plane.scatter(laid_out(cases, *places.T), 7),
        marks.rings(places[missed, 0], places[missed, 1], size=15),
    ]
    if scored:
        layers += [marks.tag(FOLDS - 0.42, -turn, f"{count / 10:.0%}", "right") for turn, count in enumerate(right)]
    x = Axis(
        "Fold", -0.5, FOLDS - 0.5 + 0.9 * scored, tuple((turn, str(turn + 1)) for turn in range(FOLDS)), ruled=False
    )
    y = Axis("Round", 0.5 - FOLDS, 0.5, tuple((-turn, str(turn + 1)) for turn in range(FOLDS)), ruled=False)
    facts = {
        "accuracy": sum(right) / TUMOURS,
        "first": right[0] / 10,
        "lowest": min(right) / 10,
        "highest": max(right) / 10,
        "mistakes": int(missed.sum()),
        "baseline": np.bincount(cases.labels).max() / TUMOURS,
    }
    counts = ", ".join(str(10 - count) for count in right)
    return View(
        [Panel("Each fold is held out in turn", x, y, layers)],
        {"average accuracy": f"{facts['accuracy']:.0%}"} if scored else {},
        f"Each round holds out another ten tumours. The numbers of mistakes are {counts}.",
        facts=facts,
    )


def _in_rows(order: Integers) -> Floats:
    return np.column_stack([order % ABREAST, -(order // ABREAST)]).astype(float)


def positive(scene: Trust, sorted_by: float = 1) -> View:
    """A crowd, on its way from standing anyhow to standing by the test's result."""
    ill = int(scene.ill)
    caught, cleared = round(ill * scene.sensitivity / 100), round((CROWD - ill) * scene.specificity / 100)
    counts = Confusion(cleared, CROWD - ill - cleared, ill - caught, caught)
    flagged, everyone = caught + counts.false_alarms, np.arange(CROWD)
    labels = np.repeat([1, 0, 1, 0], [caught, counts.false_alarms, counts.misses, cleared])
    lower = -(-flagged // ABREAST) + 3
    after = np.vstack([_in_rows(everyone[:flagged]), _in_rows(everyone[: CROWD - flagged]) - (0, lower)])
    before = _in_rows(np.random.RandomState(0).permutation(CROWD)) * (1, 1.16)
    x, y = (before + sorted_by * (after - before)).T
    healthy, done = marks.class_points(x[labels == 0], y[labels == 0], 0, "Healthy", 5), sorted_by == 1
    layers = [
        box(-0.9, ABREAST - 0.1, 3.2 - lower, 0.8, ACCENT, 0.14 * done),
        healthy._replace(style=healthy.style._replace(edged=False, opacity=0.7)),
        marks.class_points(x[labels == 1], y[labels == 1], 1, "Ill", 8),
        marks.tag(
            -0.9 if done else None, 1.9, f"Positive: {caught} ill, {counts.false_alarms} healthy", "right", ACCENT
        ),
        marks.tag(-0.9 if done else None, 1.6 - lower, f"Negative: {counts.misses} ill, {cleared} healthy", "right"),
        marks.class_tag(-0.9 if sorted_by == 0 else np.nan, 1.9, 1, f"{ill} ill", "right"),
        marks.class_tag(ABREAST - 0.1 if sorted_by == 0 else np.nan, 1.9, 0, f"{CROWD - ill} healthy", "left"),
    ]
    facts: dict[str, Any] = counts._asdict() | {"ill": ill, "flagged": flagged, "precision": counts.precision}
    result = f" The test is positive for {caught} who are ill and {counts.false_alarms} who are healthy."
    return View(
        [Panel("1,000 made-up people", bare(-1.2, ABREAST + 0.2), bare(-29, 3.2), layers)],
        {"ill among the positives": f"{facts['precision']:.0%}"} if done else {},
        f"In a crowd of 1,000, {ill} are ill.{result * done}",
        facts=facts,
    )


@cache
def _lottery() -> tuple[Floats, Floats]:
    """Each column's own model: its accuracy on the few cases that choose the winner, and on fresh ones."""
    cases = traps.lottery(FRESH.stop, MOST_TRIED, seed=3)
    alone = [replace(cases, features=column[:, None]) for column in cases.features.T]
    right = np.array([~wrong(trained(each.only(LEARNING)), each) for each in alone])
    return right[:, CHOOSING].mean(axis=1), right[:, FRESH].mean(axis=1)


def spoiled(scene: Trust, retested: float = 1) -> View:
    """The winner is chosen on 20 cases. It then falls, this share of the way, to its result on fresh ones."""
    chosen_on, fresh = (accuracy[: int(scene.tried)] for accuracy in _lottery())
    best = int(chosen_on.argmax())
    top, final, done = float(chosen_on[best]), float(fresh[best]), retested == 1
    now = top + retested * (final - top)
    side: marks.Anchor = "left" if best > MOST_TRIED / 2 else "right"
    beside = best + 1 + (-3 if side == "left" else 3)
    layers = [
        marks.dots(np.arange(len(chosen_on)) + 1, chosen_on, "On 20 held-out cases", 6, GREY),
        marks.line([best + 1] * 2, [top, now], colour=ACCENT, width=2, dash="dot"),
        marks.dots(best + 1, top, "The winner", 13, ACCENT),
        marks.dots(best + 1 if retested else np.nan, now, "The winner, on fresh cases", 17, shape="diamond"),
        marks.tag(beside, top + 0.035, f"The winner: {top:.0%}", side, ACCENT),
        marks.tag(MOST_TRIED / 2 if done else None, 0.16, f"◆ The winner on fresh cases: {final:.0%}", "centre"),
    ]
    y = Axis("Accuracy", 0.1, 1.02, tuple((at, f"{at:.0%}") for at in (0.25, 0.5, 0.75, 1)))
    result = f" On 400 fresh cases it gets {final:.0%}."
    return View(
        [Panel("One dot for each model", Axis("Model number", -3, MOST_TRIED + 3), y, layers)],
        caption=f"The best of {words.count(len(fresh), 'model')} gets {top:.0%} of 20 cases right.{result * done}",
        facts={"chosen": top, "final": final, "tried": len(fresh)},
    )


@cache
def _ward() -> tuple[Cases, Integers]:
    """Each patient stands at the model's probability, in a band for their group. The model isn't told the group."""
    cases, women = traps.heart_attacks(120, seed=13)
    heights = 1 - women + 0.36 * cases.labels + np.random.RandomState(0).uniform(-0.12, 0.12, len(cases))
    return laid_out(cases, trained(traps.heart_attacks(1200, seed=0)[0]).probability(cases.features), heights), women


def groups(scene: Trust) -> View:
    cases, women = _ward()
    probability, heights = cases.features.T
    missed = ~decide(probability, scene.threshold) & (cases.labels == 1)
    men_counts, women_counts = (
        Forecasts(probability[women == group], cases.labels[women == group]).confusion(scene.threshold)
        for group in (0, 1)
    )
    x, y = curve.probability_axis("The model's chance of a heart attack"), bare(-0.6, 1.9)
    layers = [
        *(box(*x.ends, low - 0.2, low + 0.78, opacity=0.1) for low in (0, 1)),
        curve.upright(scene.threshold, y._replace(low=-0.28), "Threshold", ACCENT, "solid").with_role("answer"),
        *plane.scatter(cases, 7),
        marks.rings(probability[missed], heights[missed], "Missed"),
        *(marks.tag(x.at(0.98), 1.66 - place, name, "left", size=16) for place, name in enumerate(GROUPS)),
        *plane.corner_names(cases, x, y, "bottom left", "bottom right"),
    ]
    facts = {
        "men_missed": men_counts.misses,
        "women_missed": women_counts.misses,
        "false_alarms": men_counts.false_alarms + women_counts.false_alarms,
        "accuracy": 1 - (men_counts.mistakes + women_counts.mistakes) / len(cases),
    }
    readouts = {
        "man missed" if men_counts.misses == 1 else "men missed": str(men_counts.misses),
        "woman missed" if women_counts.misses == 1 else "women missed": str(women_counts.misses),
        "false alarm" if facts["false_alarms"] == 1 else "false alarms": str(facts["false_alarms"]),
    }
    caption = "Each group has 20 heart attacks among 60 simulated patients. The women's get lower chances."
    panel = Panel("One threshold, two groups", x, y, layers).dragged("threshold", THRESHOLD.stops, 0.84)
    return View([panel], readouts, caption, facts=facts)


LESSON = Lesson(
    slug="trust",
    default=Trust(),
    parts={
        "folds": Part(folds, ("shuffle",)),
        "positive": Part(positive, ("ill", "sensitivity", "specificity")),
        "spoiled": Part(spoiled, ("tried",)),
        "groups": Part(groups, ("threshold",)),
    },
    examples={part: Trust(part=part) for part in ("folds", "positive", "spoiled", "groups")},
)
