"""The cards' pictures: birds gathered into bins, and bins becoming the dots of a reliability diagram."""

from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import chain

import numpy as np

from lib.datasets import bundled
from lib.datasets.cases import Cases
from lib.figures import curve, marks, plane, words
from lib.figures.marks import ACCENT, CLASS_COLOURS, GREY, INK, Mark
from lib.figures.reliability import error_text
from lib.figures.view import Axis, Panel, View
from lib.lesson_kit.controls import Probe, Slider, steps
from lib.lessons.calibration import views
from lib.lessons.calibration.forecasters import forecaster
from lib.lessons.calibration.penguins import HELD_OUT, SCORES, TRAINED_ON
from lib.lessons.calibration.views import SAMPLE_SIZES, Calibration
from lib.model.arrays import Floats, Mask
from lib.model.calibration import Reliability, brier_score, reliability
from lib.model.fit import fit_standardised
from lib.model.logistic import decide, logit, sigmoid

BINS = 5
EDGES = np.arange(BINS + 1) / BINS
MIDDLES = EDGES[:-1] + 0.5 / BINS
TEMPERATURES = (*steps(0.2, 4, 0.1), *steps(4.5, 10, 0.5))
TICKS = tuple((edge, f"{edge:.0%}") for edge in EDGES.tolist())
SAID, HAPPENED = (
    Axis("The model's probability of male", -0.04, 1.04, TICKS),
    Axis("Share really male", -0.04, 1.12, TICKS),
)
ROWS = HAPPENED._replace(label="", ticks=())
SCATTERED = np.random.RandomState(0).permutation(np.linspace(0, 1, len(HELD_OUT)))  # heights that only spread birds out
DIAGONAL = marks.line([0, 1], [0, 1], "Calibrated", GREY, 2)
UNREPAIRED = np.linspace(0.002, 0.998, 250)
GAP_COLOUR = CLASS_COLOURS[4]
DOT_SIZES = (9, 14, 20)  # for bins with up to 5%, up to 20% and more of the cases


@dataclass(frozen=True)
class Story(Calibration):
    temperature: float = Slider(label="Temperature", default=1, stops=TEMPERATURES).field()
    bins: float = Slider(label="Bins", default=BINS, stops=range(2, 11), whole=True).field()
    opened: float = Slider(label="Bin", default=BINS, stops=range(1, BINS + 1), whole=True).field()
    dot: tuple[float, float] = Probe(label="Your dot", default=(0.87, 0.16)).field()
    said: float = Slider(label="The model's probability of male", default=0.8, stops=steps(0, 1, 0.05)).field()
    bias: float = Slider(label="Add to the bias", default=0, stops=steps(-3, 1, 0.1)).field()
    examples: float = Slider(
        label="Cases to learn from", default=2000, stops=(40, 100, 200, 500, 1000, 2000), whole=True
    ).field()

    @property
    def probability(self) -> Floats:
        """Of male, for each held-out bird."""
        return sigmoid(SCORES / self.temperature)


def _birds(across: Floats, up: Floats, known: Mask, size: float, cases: Cases = HELD_OUT) -> list[Mark]:
    """A bird is grey until we have looked at what it really is."""
    placed = replace(cases, features=np.column_stack([across, up]))
    unknown = marks.dots(across[~known], up[~known], "Not checked yet", size, GREY)
    return [unknown._replace(style=unknown.style._replace(opacity=0.55)), *plane.scatter(placed.only(known), size)]


def _names(y: Axis, cases: Cases = HELD_OUT, x: Axis = SAID) -> list[Mark]:
    return plane.corner_names(cases, x, y, "top left", "top right")


def _box(left: float, right: float, low: float, high: float, colour: str, opacity: float) -> Mark:
    return marks.area([left, left, right, right], [low, high, high, low], colour, opacity)


def _crowd(cases: Cases, probability: Floats, checked: bool) -> View:
    """A few birds in rows, each above the probability that it was given."""
    order = np.argsort(probability)
    cases, probability = cases.only(order), probability[order]
    row, column = np.divmod(np.arange(len(cases)), 5)
    x, y = Axis("", -0.6, 4.6, ()), Axis("", -row[-1] - 0.75, 0.85, ())
    layers = [
        *_birds(column, -row, np.full(len(cases), checked), 26, cases),
        marks.labels(column, -row - 0.42, [f"{chance:.0%}" for chance in probability], "centre", 15),
        *(_names(y, cases, x) if checked else [marks.labels(column, -row, ["?"] * len(cases), "centre", 16)]),
    ]
    facts = {"total": len(cases), "expected": round(probability.sum()), "really": int(cases.labels.sum())}
    caption = f"{len(cases)} birds with probabilities from {probability[0]:.0%} to {probability[-1]:.0%}."
    really = f" {facts['really']} of them are really of the class {cases.class_names[1]}."
    return View([Panel("Birds and their probabilities", x, y, layers)], caption=caption + really * checked, facts=facts)


def twenty(scene: Story, checked: bool = False) -> View:
    nearest = np.argsort(abs(scene.probability - 0.9))[:20]
    return _crowd(HELD_OUT.only(nearest), scene.probability[nearest], checked)


def doubtful(scene: Story, checked: bool = False) -> View:
    """The birds that lie between two thresholds of the threshold lesson's model."""
    birds = bundled.penguins()
    probability = fit_standardised(birds.features, birds.labels, 1).probability(birds.features)
    between = (probability >= 0.1) & (probability < 0.3)
    return _crowd(birds.only(between), probability[between], checked)


def _inside(scene: Story, place: int) -> Mask:
    inside: Mask = EDGES[1:-1].searchsorted(scene.probability, side="right") == place
    return inside


def gathered(scene: Story) -> View:
    place = int(scene.opened) - 1
    inside, probability = _inside(scene, place), scene.probability
    count, males, said = int(inside.sum()), int(HELD_OUT.labels[inside].sum()), float(probability[inside].mean())
    y = ROWS._replace(low=-0.18)
    layers = [
        _box(EDGES[place], EDGES[place + 1], y.low, 1.03, ACCENT, 0.13),
        *_birds(probability, SCATTERED, inside, 7),
        *_names(y),
    ]
    return View(
        [Panel("The held-out birds", SAID, y, layers).dragged("opened", MIDDLES, -0.1)],
        {"said, on average": f"{said:.0%}", "are male": f"{males} of {count}"},
        f"In bin {place + 1} of {BINS}, the model said {said:.0%} on average. Of its {count} birds, {males} are male.",
        facts={"total": len(HELD_OUT), "count": count, "males": males, "share": males / count, "said": said},
    )


def _column(scene: Story, place: int, settled: bool, size: float, tinted: bool = True) -> tuple[list[Mark], list[Mark]]:
    """One bin's birds, and the line and dot for their share. Settled, the males lie lowest, and so fill that share."""
    inside = _inside(scene, place)
    birds = HELD_OUT.only(inside)
    rank = np.arange(len(birds))
    birds = birds.only(np.argsort(-birds.labels)) if settled else birds
    across, share = MIDDLES[place] + 0.14 * (rank * 0.618 % 1 - 0.5), float(birds.labels.mean())
    left, right = EDGES[place] + 0.008, EDGES[place + 1] - 0.008
    said = float(scene.probability[inside].mean()) if settled else np.nan
    column = [
        _box(left, right, 0, 1, GREY, 0.1),
        _box(left, right, 0, share * settled * tinted, CLASS_COLOURS[1], 0.2),
        *_birds(across, (rank + 0.5) / len(birds), np.full(len(birds), True), size, birds),
    ]
    level = marks.line([left, right], [share if settled else np.nan] * 2, width=1.5)
    return column, [level, marks.dots(said, share, "Bin", 17)]


def one_bin(scene: Story, settled: bool = False) -> View:
    place, view = int(scene.opened) - 1, gathered(scene)
    facts, y = view.facts, HAPPENED if settled else ROWS
    note = f"{facts['males']} of {facts['count']} are male"
    if settled:
        note = f"The model said {facts['said']:.0%}\nReally {facts['share']:.0%}"
    tag = marks.tag(EDGES[place + 1] + 0.02, facts["share"] if settled else 0.5, note, "right", INK, 17)
    column, share = _column(scene, place, settled, 11)
    layers = [*column, *share, tag, *_names(y)]
    return View([Panel("One bin", SAID, y, layers)], caption=view.caption, facts=facts)


def columns(scene: Story) -> View:
    """Every bin with its males at the bottom. The last bin's dot is the learner's to place."""
    birds, dots = zip(*(_column(scene, place, True, 6, place < BINS - 1) for place in range(BINS)), strict=True)
    across, up = SAID.at(scene.dot[0]), HAPPENED.at(scene.dot[1])
    own = marks.dots(across, up, "Your dot", 17, ACCENT).with_role("answer")
    layers = [*chain(*birds, *dots[:-1]), own, *_names(HAPPENED)]  # the dots come last, so that no column covers one
    return View(
        [Panel("Bin by bin", SAID, HAPPENED, layers, control="dot")],
        caption=f"Your dot stands at a probability of {words.minus(f'{across:.0%}')}, "
        f"and at a share really male of {words.minus(f'{up:.0%}')}.",
        facts={**gathered(replace(scene, opened=BINS)).facts, "across": across, "up": up},
    )


def _diagram(bins: Reliability, judged: bool = True, x: Axis = SAID, y: Axis = HAPPENED) -> View:
    filled = bins.filled
    said, really = filled.forecast_totals / filled.counts, filled.positives / filled.counts
    fullness = np.digitize(filled.counts / filled.counts.sum(), (0.05, 0.2))
    layers = [
        marks.line(said, really, colour=INK, width=2).with_role("answer"),
        *(marks.dots(said, np.where(fullness == at, really, np.nan), "Bin", size) for at, size in enumerate(DOT_SIZES)),
    ]
    if judged:
        corners = np.column_stack([said, really, really, said, said]).ravel()
        gaps = marks.area((said[:, None] + [-0.008, -0.008, 0.008, 0.008, np.nan]).ravel(), corners, GAP_COLOUR, 0.9)
        layers = [gaps, DIAGONAL, *layers, marks.tag(1.02, 1.025, "The diagonal", "top left", GREY)]
    pairs = "; ".join(f"said {one:.0%}, really {other:.0%}" for one, other in zip(said, really, strict=True))
    facts = {
        "error": bins.error,
        "total": int(bins.counts.sum()),
        "slope": float(np.polyfit(said, really, 1, w=np.sqrt(filled.counts))[0]) if len(said) > 1 else None,
    }
    return View(
        [Panel("Reliability diagram", x, y, layers)],
        {"calibration error": error_text(bins.error)} if judged else {},
        f"Each bin: {pairs}.",
        facts=facts,
    )


def _with(view: View, *extra: Mark) -> View:
    (panel,) = view.panels
    return replace(view, panels=[panel._replace(marks=[*panel.marks, *extra])])


def diagram(scene: Story, judged: bool = True) -> View:
    return _diagram(reliability(scene.probability, HELD_OUT.labels, int(scene.bins)), judged)


def ideal(scene: Story) -> View:
    """The diagram, and as a fact the slope that a simulated perfect model gives."""
    view, perfect = diagram(scene), sample(replace(scene, size=SAMPLE_SIZES[-1]))
    return replace(view, facts={**view.facts, "ideal": perfect.facts["slope"]})


def ends(scene: Story) -> View:
    """The diagram, with its first and last dots read out."""
    first, last = (gathered(replace(scene, opened=place)).facts for place in (1, BINS))
    notes: list[Mark] = []
    for one, height in ((first, 0.6), (last, 0.36)):
        text = f"The model said {one['said']:.0%}\nReally {one['share']:.0%}"
        notes += [
            marks.guide([one["said"]] * 2, [one["share"], height]),
            marks.tag(one["said"], height, text, "top right" if one is first else "bottom left", ACCENT, 16),
        ]
    view = _with(diagram(scene), *notes)
    return replace(view, readouts={}, facts={**view.facts, "trained_on": TRAINED_ON})


def sides(scene: Story) -> View:
    probability = scene.probability
    accuracy = float((decide(probability) == HELD_OUT.labels).mean())
    layers = [
        plane.sheet([SAID.low, 0.5, 0.5, SAID.low], np.repeat(ROWS.ends, 2), 0),
        plane.sheet([SAID.high, 0.5, 0.5, SAID.high], np.repeat(ROWS.ends, 2), 1),
        *_birds(probability, SCATTERED, np.full(len(HELD_OUT), True), 7),
        curve.upright(0.5, ROWS, "Threshold", dash="solid"),
        *_names(ROWS),
    ]
    x = SAID._replace(ticks=((0, "0%"), (0.5, "Threshold: 50%"), (1, "100%")))
    return View(
        [Panel("The held-out birds", x, ROWS, layers)],
        {"accuracy": words.percent(accuracy)},
        f"The birds' probabilities run from {probability.min():.0%} to {probability.max():.0%}.",
        facts={"accuracy": accuracy, "temperature": scene.temperature},
    )


def square(scene: Story, measured: bool = True) -> View:
    """One female, and the square on the gap between her label and her probability."""
    gap, ticks = scene.said, tuple((at, f"{at:g}") for at in EDGES.tolist())
    area = brier_score(np.array([gap]), np.zeros(1, dtype=np.int64))
    x, y = Axis("Probability of male", -0.1, 1.1, ticks), Axis("", -0.16, 1.04, ())
    layers = [
        _box(0, gap, 0, gap, GAP_COLOUR, 0.25),
        marks.line([0, gap], [0, 0], "Gap", GAP_COLOUR, 4),
        marks.class_points(0, 0, 0, "Label", 16),
        marks.dots(gap, 0, "Probability", 14),
        marks.tag(-0.08, -0.1, "Female: label 0", "right", CLASS_COLOURS[0]),
        marks.tag(max(gap / 2, 0.1), max(gap / 2, 0.1), words.number(area, 4) if measured else "?", "centre", INK, 22),
    ]
    panel = Panel("The squared gap", x, y, layers, same_scale=True).dragged("said", steps(0, 1, 0.05), 0)
    caption = f"The gap between label and probability is {gap:g}, and it is the side of a square."
    return View([panel], caption=caption, facts={"gap": gap, "area": area})


def scored(scene: Story) -> View:
    view, brier = diagram(scene), brier_score(scene.probability, HELD_OUT.labels)
    return replace(view, readouts={"Brier score": words.fixed(brier, 3)}, facts={**view.facts, "brier": brier})


def _patients(scene: Story) -> Reliability:
    model = forecaster(scene.model)
    return reliability(sigmoid(model.scores / scene.temperature + scene.bias), model.labels, int(scene.bins))


@lru_cache(maxsize=2)
def _least_error(model: str) -> float:
    return min(_patients(Story(model=model, temperature=temperature)).error for temperature in TEMPERATURES)


def patients(scene: Story) -> View:
    x, y = SAID._replace(label="The model's probability of illness"), HAPPENED._replace(label="Share really ill")
    view = _diagram(_patients(scene), x=x, y=y)
    rate = float(forecaster(scene.model).labels.mean())
    return replace(view, facts={**view.facts, "least": _least_error(scene.model), "rate": rate})


@lru_cache(maxsize=16)
def _repair(method: str, examples: int) -> Floats:
    from lib.model.repair import repaired  # scikit-learn takes over a second to load

    model = forecaster("overfitted")
    return repaired(method, model.repair_scores[:examples], model.repair_labels[:examples], logit(UNREPAIRED))


def repairs(scene: Story) -> View:
    smooth, stairs = (_repair(method, int(scene.examples)) for method in ("sigmoid", "isotonic"))
    layers = [
        marks.line(UNREPAIRED, smooth, "Platt scaling", ACCENT, 3),
        marks.line(UNREPAIRED, stairs, "Isotonic regression"),
        marks.tag(0, 1.05, "Staircase: isotonic", "right"),
        marks.tag(0, 0.95, "Smooth curve: Platt", "right", ACCENT),
    ]
    x, y = SAID._replace(label="Old probability (simulated model)"), HAPPENED._replace(label="Repaired probability")
    return View(
        [Panel("Two repairs", x, y, layers)],
        caption=f"A smooth curve and a staircase, both learned from {int(scene.examples):,} cases.",
        facts={"platt": float(smooth.max()), "isotonic": float(stairs.max())},
    )


def sample(scene: Story) -> View:
    bins = reliability(*views.perfect_forecasts(scene), int(scene.bins))
    x, y = SAID._replace(label="The perfect model's probability"), HAPPENED._replace(label="Share really class 1")
    view = _diagram(bins, x=x, y=y)
    return replace(view, readouts={**view.readouts, "cases": f"{view.facts['total']:,}"})
