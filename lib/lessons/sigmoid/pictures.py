"""The cards' pictures: a bill becomes a score, the score a probability, and the probability a loss."""

import math
from dataclasses import dataclass, replace

import numpy as np

from lib.datasets.cases import Cases
from lib.figures import curve, marks, plane, words
from lib.figures.marks import ACCENT, CLASS_COLOURS, INK, Mark
from lib.figures.view import Axis, Panel, View
from lib.lesson_kit.controls import Slider, steps
from lib.lesson_kit.scene import Scene
from lib.lessons.sigmoid.views import BEST, BILLS, USUAL_BILL
from lib.model.arrays import Mask
from lib.model.logistic import Model, decide, log_loss, logit, losses, sigmoid

LENGTHS, SCORES, BIASES = steps(32, 58, 1), steps(-6, 6, 0.1), steps(-10, 8, 0.2)
GIVEN, SMALL_SCORES, FEW_BIASES = steps(0.01, 0.99, 0.01), steps(-2, 3.4, 0.1), steps(-8, 2, 0.5)
MEETING = 44  # mm; where the two species' bills meet
LOSS = CLASS_COLOURS[4]

BILL = Axis("Bill length (mm)", 30.5, 59.5, tuple((length, str(length)) for length in range(35, 60, 5)))
ENDS = ((0, "  0"), (1, "  1"))  # as wide as "0.5", so that the plot holds still when its ticks change
SCORE = Axis("Score", -10.5, 20.5)
CHANCE = Axis("Probability of Chinstrap", -0.1, 1.1, ((0, "0"), (0.5, "0.5"), (1, "1")))
WITH_ROWS = CHANCE._replace(low=-0.22, high=1.22)


@dataclass(frozen=True)
class Story(Scene):
    length: float = Slider(label="Bill length (mm)", default=43, stops=LENGTHS).field()
    z: float = Slider(label="Score", default=-1.1, stops=SCORES).field()
    w: float = Slider(label="Weight", default=1, stops=steps(-3, 3, 0.1)).field()
    b: float = Slider(label="Bias", default=0, stops=BIASES).field()
    steepness: float = Slider(label="Weight, with the boundary held", default=1, stops=steps(0.2, 6, 0.2)).field()
    p: float = Slider(label="Probability given to the true species", default=0.9, stops=GIVEN).field()
    logit: float = Slider(label="Score", default=0, stops=SMALL_SCORES).field()
    factor: float = Slider(label="Weight", default=0.7, stops=steps(0, 1.1, 0.05)).field()
    # The line is squashed in the first half, and the picture closes in on the result in the second.
    squash: float = Slider(label="Squash", default=0, stops=steps(0, 1, 0.02)).field()


@dataclass(frozen=True)
class ByHand(Story):
    """Two sliders share a phone's width, so they have fewer stops."""

    w: float = Slider(label="Weight", default=1, stops=steps(0.2, 3, 0.2)).field()
    b: float = Slider(label="Bias", default=0, stops=FEW_BIASES).field()


def _model(w: float, b: float) -> Model:
    """The model w * (length - 40) + b, which takes the bill's whole length."""
    return Model(np.array([w], dtype=float), b - w * USUAL_BILL)


def _nearest_birds(*lengths: range | tuple[float, ...]) -> Cases:
    """For each species, the real birds whose bills come closest to these lengths."""
    rows = [
        np.where(BILLS.labels == label, abs(BILLS.features[:, 0] - length), np.inf).argmin()
        for label, wanted in enumerate(lengths)
        for length in wanted
    ]
    return BILLS.only(np.array(rows))


FIRST_TRY, FITTED = _model(1, 0), _model(BEST.weights[0], BEST.bias)
FEW = _nearest_birds((32, 33.5, 35, 36.5, 38, 39, 41, 42), (45, 46.5, 48, 49.5, 51, 52.5, 54, 56, 58))
SIX = _nearest_birds((38, 42, 46), (43, 47, 51))
# Each species has a row of its own, spread out so that birds with the same bill can all be seen.
ROW_MIDDLES, MOST_IN_A_ROW = np.array([-0.11, 1.11]), 12
_RANKS = np.lexsort([BILLS.features[:, 0], BILLS.labels]).argsort()
ROW_HEIGHTS = ROW_MIDDLES[BILLS.labels] + 0.16 * (_RANKS * 0.618 % 1 - 0.5)  # the golden ratio keeps neighbours apart
IN_ROWS = replace(BILLS, features=np.column_stack([BILLS.features, ROW_HEIGHTS]))
ROW_NAMES = [
    marks.class_tag(BILL.at(0.98), -0.11, 0, "Adelie", "left"),
    marks.class_tag(BILL.at(0.02), 1.11, 1, "Chinstrap", "right"),
]
ROWS = [*plane.scatter(IN_ROWS, size=6), *ROW_NAMES]


def _reading(x: float, y: float, across: Axis, up: Axis) -> list[Mark]:
    """A dot, with guides to both axes."""
    guides = marks.line([x, x, across.low], [up.low, y, y], colour=ACCENT, width=1.5, dash="dot")
    return [guides, marks.dots(x, y, "The chosen case", 12, ACCENT).with_role("answer")]


def _squashed(share: float, y: Axis) -> list[Mark]:
    """The first score's line with a few birds on it, this share of the way to the sigmoid."""
    lengths = BILL.grid(117)[:, None]
    line, birds = (
        (1 - share) * FIRST_TRY.score(each) + share * FIRST_TRY.probability(each) for each in (lengths, FEW.features)
    )
    return [
        marks.line(lengths[:, 0], line, "The model"),
        *plane.scatter(replace(FEW, features=np.column_stack([FEW.features, birds])), size=11),
        marks.class_tag(BILL.at(0.98), y.at(0.04), 0, "Adelie", "left"),
        marks.class_tag(BILL.at(0.02), y.at(0.96), 1, "Chinstrap", "right"),
    ]


def score(scene: Story) -> View:
    value = scene.length - USUAL_BILL
    layers = [*_squashed(0, SCORE), *_reading(scene.length, value, BILL, SCORE)]
    panel = Panel("Each bird's score", BILL, SCORE, layers)
    return View(
        [panel.dragged("length", LENGTHS, np.subtract(LENGTHS, USUAL_BILL))],
        {f"= {scene.length:g} − {USUAL_BILL}": "Score"},
        f"The score rises along a straight line. A bill of {scene.length:g} mm scores {scene.length:g} − {USUAL_BILL}.",
        facts={"score": value, "length": scene.length},
    )


def squash(scene: Story) -> View:
    share, zoom = min(1, 2 * scene.squash), max(0, 2 * scene.squash - 1)
    span = SCORE.span * (CHANCE.span / SCORE.span) ** zoom
    low = float(np.interp(span, [CHANCE.span, SCORE.span], [CHANCE.low, SCORE.low]))
    y = SCORE if share == 0 else CHANCE if zoom == 1 else Axis(" ", low, low + span, ENDS)
    middle = share * float(sigmoid(0))
    layers = [
        marks.area([*BILL.ends, *BILL.ends[::-1]], [0, 0, 1, 1], ACCENT, 0.22 if y.span > 6 else 0.07),
        *_squashed(share, y),
        marks.tag(BILL.at(0.98) if share == 0 else None, 1.2, "Probabilities: 0 to 1", "top left", ACCENT),
        marks.dots(USUAL_BILL, middle, "A score of 0", 13, ACCENT),
        marks.tag(USUAL_BILL - 0.7, middle + 0.025 * span, "Score 0", "top left", ACCENT),
    ]
    caption = "The scores run far outside a thin band from 0 to 1."
    if share:
        caption = "The straight line has become an S that stays between 0 and 1."
    return View([Panel("Squashing the scores", BILL, y, layers)], caption=caption, facts={"middle": middle})


def formula(scene: Story, worked: bool = False) -> View:
    x, y, p = Axis("Score z", -6.5, 6.5), CHANCE._replace(label="Probability σ(z)"), float(sigmoid(scene.z))
    drawn = curve.logistic_curve(Model(np.ones(1), 0), x, "The sigmoid")
    facts = {"z": scene.z, "p": p, "power": math.exp(-scene.z)}
    if not worked:
        asked = marks.tag(scene.z - 0.4, p, f"σ({words.number(scene.z)}) = ?", "left", ACCENT, 17)
        panel = Panel("The sigmoid", x, y._replace(ticks=ENDS), [drawn, marks.dots(scene.z, p, "", 12, ACCENT), asked])
        return View([panel], caption="A dot sits on the lower half of the S-shaped curve.", facts=facts)
    panel = Panel("The sigmoid", x, y, [drawn, *_reading(scene.z, p, x, y)])
    return View(
        [panel.dragged("z", SCORES, sigmoid(SCORES))],
        {f"= 1 / (1 + {words.significant(facts['power'])})": words.chance(p)},
        f"A score of {words.number(scene.z)} has the probability {words.chance(p)}.",
        facts=facts,
    )


def _sum(w: float, b: float, with_bias: bool = True) -> Mark:
    """The score's formula, with the present numbers in it."""
    bias = f" {'−' if b < 0 else '+'} {words.number(abs(b))}" * with_bias
    text = f"Score =\n{words.number(w)} × (length − {USUAL_BILL}){bias}"
    return marks.tag(BILL.at(0.98), 0.14, text, "left", INK, 13)


def _over_the_birds(w: float, b: float, *more: Mark) -> View:
    model = _model(w, b)
    scores, midpoint = model.score(BILLS.features), curve.crossing(model)
    facts = {
        "w": w,
        "b": b,
        "midpoint": midpoint,
        "mistakes": int((decide(sigmoid(scores)) != BILLS.labels).sum()),
        "loss": log_loss(scores, BILLS.labels),
    }
    caption = "The curve is flat."
    if midpoint is not None:
        caption = f"The curve {'rises' if w > 0 else 'falls'}, and passes 0.5 at {words.number(midpoint, 1)} mm."
    layers = [*ROWS, curve.logistic_curve(model, BILL, "The curve").with_role("answer"), *more]
    return View([Panel("The curve and the penguins", BILL, WITH_ROWS, layers)], caption=caption, facts=facts)


def weight(scene: Story) -> View:
    return _over_the_birds(scene.w, 0, _sum(scene.w, 0, with_bias=False))


def bias(scene: Story) -> View:
    return _over_the_birds(scene.w, scene.b, _sum(scene.w, scene.b))


def _ringed(wrong: Mask, boundary: float) -> list[Mark]:
    """Many rings in one row would be a blot, so then one box goes round that row's mistakes."""
    corners, single = list[tuple[float, float]](), wrong
    for label, middle in enumerate(ROW_MIDDLES):
        if (row := wrong & (BILLS.labels == label)).sum() > MOST_IN_A_ROW:
            lengths, single = BILLS.features[row, 0], single & ~row
            near = boundary - 0.05  # bills are measured in tenths, and one on the boundary counts as a Chinstrap
            far = lengths.min() - 0.6 if label else lengths.max() + 0.6
            box = plane.window(Axis("", near, far), Axis("", middle - 0.095, middle + 0.095))
            corners += [*box, box[0], (np.nan, np.nan)]
    return [marks.line(*plane.coordinates(corners), width=1.5), plane.ringed(IN_ROWS, single)]


def _judged(w: float, b: float, *more: Mark) -> View:
    model = _model(w, b)
    wrong = decide(model.probability(BILLS.features)) != BILLS.labels
    boundary = USUAL_BILL - b / w
    guide = marks.guide([boundary] * 2, WITH_ROWS.ends, "Boundary")
    view = _over_the_birds(w, b, guide, *_ringed(wrong, boundary), *more)
    return replace(view, readouts=words.mistakes(view.facts["mistakes"], "{}, outlined"))


def place(scene: Story) -> View:
    view = _judged(1, scene.b, _sum(1, scene.b))
    return replace(view, panels=[view.panels[0].dragged("b", USUAL_BILL - np.array(BIASES), 0.5)])


def steep(scene: Story) -> View:
    return _judged(scene.steepness, scene.steepness * (USUAL_BILL - MEETING))


def midpoint(scene: ByHand) -> View:
    target = [marks.frames(42, 0.5, "Target"), marks.tag(43.3, 0.5, "Target: 42 mm", "right", ACCENT)]
    view = _over_the_birds(scene.w, scene.b, _sum(scene.w, scene.b), *target)
    return replace(view, readouts={"is the midpoint": f"{words.number(view.facts['midpoint'])} mm"})


def loss(scene: Story, whole: bool = True) -> View:
    """One bird's loss. Unless it is `whole`, the curve stops at the dot."""
    x = Axis("Probability given to the true species", -0.04, 1.04, tuple((at, f"{at:g}") for at in steps(0, 1, 0.25)))
    y, value = Axis("Log loss", -0.25, 5), float(losses(logit(scene.p), 1))
    given = np.geomspace(0.005 if whole else scene.p, 1, 90)
    layers = [
        marks.line(given, -np.log(given), "Log loss", LOSS, 3),
        *_reading(scene.p, value, x, y),
        marks.tag(0.11, 3.7, "Sure and wrong", "right"),
        marks.tag(0.5, 1.15, "Unsure", "top"),
        marks.tag(1.03, 0.6, "Sure and right", "top left"),
    ]
    return View(
        [Panel("One bird's log loss", x, y, layers).dragged("p", GIVEN, -np.log(GIVEN))],
        {"log loss": words.fixed(value, 3)},
        f"Giving the true species a probability of {scene.p:g} has a log loss of {value:.2f}.",
        facts={"p": scene.p, "loss": value, "times": value / math.log(2)},
    )


def best_curve() -> Mark:
    return curve.logistic_curve(FITTED, BILL)


def fit(scene: ByHand) -> View:
    view = _over_the_birds(scene.w, scene.b)
    chances = _model(scene.w, scene.b).probability(BILLS.features)
    gaps = marks.whiskers(BILLS.features[:, 0], BILLS.labels, chances, colour=LOSS)
    panel = view.panels[0]
    return View(
        [panel._replace(marks=[gaps._replace(style=gaps.style._replace(size=0.8)), *panel.marks])],
        {"average log loss": words.fixed(view.facts["loss"], 3)},
        view.caption,
        facts={**view.facts, "lowest": log_loss(FITTED.score(BILLS.features), BILLS.labels)},
    )


def best(scene: Story) -> View:
    p = float(FITTED.probability(np.array([scene.length], dtype=float)))
    view = _over_the_birds(BEST.weights[0], BEST.bias, *_reading(scene.length, p, BILL, WITH_ROWS))
    panel = view.panels[0]._replace(y=WITH_ROWS._replace(label="Probability"))
    return replace(view, panels=[panel.dragged("length", LENGTHS, FITTED.probability(np.array(LENGTHS)[:, None]))])


def step(scene: Story) -> View:
    """What one more point of score does to the probability."""
    x = Axis("Score", -6.5, 7.5)
    before, after = sigmoid([scene.z, scene.z + 1]).tolist()
    layers = [
        curve.logistic_curve(Model(np.ones(1), 0), x, "The sigmoid"),
        marks.line([scene.z, scene.z + 1, scene.z + 1], [before, before, after], "One step", ACCENT, 4),
        marks.dots([scene.z, scene.z + 1], [before, after], size=8, colour=ACCENT),
    ]
    return View(
        [Panel("One step along the sigmoid", x, CHANCE, layers)],
        {"added to the probability": words.fixed(after - before, 3)},
        f"From a score of {words.number(scene.z)}, one more adds {after - before:.3f} to the probability.",
        facts={"z": scene.z, "gain": after - before},
    )


def flock(scene: Story) -> View:
    """A probability as ten birds."""
    places, chinstraps = np.arange(10), round(10 * scene.p)
    features = np.column_stack([places % 5, 1 - places // 5]).astype(float)
    birds = replace(BILLS, features=features, labels=(places < chinstraps).astype(np.int64))
    x, y = Axis("", -0.7, 4.7, ()), Axis("", -1, 2, ())
    layers = [*plane.scatter(birds, size=29), *plane.corner_names(birds, x, y, "bottom right", "top left")]
    caption = f"Of ten birds, {chinstraps} are Chinstraps."
    return View([Panel("Ten birds", x, y, layers)], caption=caption, facts={"odds": scene.p / (1 - scene.p)})


def log_odds(scene: Story) -> View:
    """Only two odds are given, so that the others have to be worked out."""
    x, y = Axis("Score", -2.3, 3.7), Axis("Odds of Chinstrap", -1.5, 32, ((0, "0"),))
    odds, known = math.exp(scene.logit), np.array([0, 1.1])
    layers = [
        marks.line(x.grid(60), np.exp(x.grid(60)), "Odds"),
        marks.dots(known, np.exp(known), size=9),
        marks.tag(-0.2, 2, "Score 0:\n1 to 1", "top left"),
        marks.tag(1.2, 4.2, "Score 1.1:\n3 to 1", "top left"),
        *_reading(scene.logit, odds, x, y),
    ]
    return View(
        [Panel("From the score to the odds", x, y, layers).dragged("logit", SMALL_SCORES, np.exp(SMALL_SCORES))],
        caption="The odds climb ever faster: 1 to 1 at a score of 0, and 3 to 1 at a score of 1.1. "
        f"The dot is at a score of {words.number(scene.logit)}.",
        facts={"odds": odds, "score": scene.logit},
    )


def _bars(title: str, x_label: str, names: list[str], y: Axis, heights: list[float], looks: list[int]) -> Panel:
    x = Axis(x_label, -0.6, len(names) - 0.4, tuple(enumerate(names)), ruled=False)
    layers = []
    for at, (name, height, look) in enumerate(zip(names, heights, looks, strict=True)):
        layers += [
            marks.bars(at, height, 0.65, CLASS_COLOURS[look], name),
            marks.tag(at, height + 0.015 * y.span, words.number(height, 1), "top", INK, 18),
        ]
    return Panel(title, x, y, layers)


def doubling(scene: Story) -> View:
    lengths = USUAL_BILL + np.arange(3.0)
    odds = np.exp(_model(scene.factor, 0).score(lengths[:, None])).tolist()
    names, y = [f"{length:g}" for length in lengths], Axis("Odds of Chinstrap", 0, 10.5)
    return View(
        [_bars("The odds, millimetre by millimetre", BILL.label, names, y, odds, [1] * 3)],
        caption=f"At {', '.join(names)} mm, the odds are {', '.join(words.number(each, 1) for each in odds)}.",
        facts={"factor": odds[1] / odds[0], "w": scene.factor},
    )


def three_birds(scene: Story) -> View:
    given, looks = [0.8, 0.5, 0.5], [0, 0, 1]
    y = CHANCE._replace(label="Probability given to the true species", low=0)
    panel = _bars("Three birds", "", [BILLS.class_names[look] for look in looks], y, given, looks)
    caption = "The model gives three birds' true species the probabilities 0.8, 0.5 and 0.5."
    return View([panel], caption=caption, facts={"likelihood": math.prod(given), "total": sum(given)})


def six_birds(scene: ByHand) -> View:
    model, lengths = _model(0.5, scene.b), SIX.features[:, 0]
    chances = model.probability(SIX.features)
    likelihood = float(np.where(SIX.labels, chances, 1 - chances).prod())
    average = log_loss(model.score(SIX.features), SIX.labels)
    layers = [
        marks.whiskers(lengths, SIX.labels, chances, "Gap", LOSS),
        curve.logistic_curve(model, BILL, "The curve").with_role("answer"),
        *plane.scatter(SIX, size=13),
        *ROW_NAMES,
    ]
    return View(
        [
            Panel("The curve and six birds", BILL, WITH_ROWS, layers).dragged(
                "b", USUAL_BILL - 2 * np.array(FEW_BIASES), 0.5
            )
        ],
        {"likelihood": words.chance(likelihood), "log loss": words.fixed(average)},
        f"The likelihood of the six birds is {words.chance(likelihood)}.",
        facts={"likelihood": likelihood, "loss": average, "midpoint": curve.crossing(model)},
    )
