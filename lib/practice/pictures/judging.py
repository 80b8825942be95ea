"""The tables and plots of the problems about judging a classifier."""

from collections.abc import Iterable, Mapping, Sequence
from random import Random
from statistics import NormalDist

import numpy as np

from lib.datasets.cases import Cases
from lib.figures import curve, marks, matrix, reliability, words
from lib.figures.decisions import GUESSING, Decisions
from lib.figures.marks import ACCENT, CLASS_COLOURS, GREY, INK, Mark
from lib.figures.view import Axis, Panel, View
from lib.model.logistic import decide
from lib.model.metrics import Confusion, Forecasts, cost_rule
from lib.practice.pictures import general
from lib.practice.stories.searches import FN, FP, TN, TP, Search, forecasts, percent

TENTHS = tuple((tenths / 10, "" if tenths % 2 else f"{tenths}0%".removeprefix("0")) for tenths in range(11))
NORMAL = NormalDist()
LOW_SCORES = (0.02, 0.08, 0.13, 0.18, 0.25, 0.35, 0.45, 0.55, 0.65, 0.75)
EXAMPLE = forecasts([*LOW_SCORES, *(1 - p for p in LOW_SCORES)], [0] * 10 + [1] * 10)  # where a problem has no cases
Point = tuple[float, float]


def confusion_table(random: Random, search: Search, counts: Confusion, hidden: int | None = None) -> View:
    """Books differ in which class comes first, and in whether the truth runs down or across. So do these."""
    cells = np.array(["?" if box == hidden else str(count) for box, count in enumerate(counts)]).reshape(2, 2)
    names, down, across = [search.negative, search.positive], "Really", "Predicted"
    if random.random() < 0.6:
        names, cells = names[::-1], cells[::-1, ::-1]
    if random.random() < 0.4:
        down, across, cells = across, down, cells.T
    rows = [(f"{down} {name}", *row) for name, row in zip(names, cells, strict=True)]
    return general.table("The confusion matrix", ["", *(f"{across} {name}" for name in names)], rows)


def scored_table(search: Search, scores: Sequence[float], labels: Sequence[int]) -> View:
    return general.table(
        f"Label 1 is {search.positive}, and 0 is {search.negative}", ["p", *scores], [["Label", *labels]]
    )


def boxes(search: Search, counts: Confusion, framed: Iterable[int] = ()) -> View:
    labels, predicted = np.repeat([0, 0, 1, 1], counts), np.repeat([0.0, 1, 0, 1], counts)
    shown = Decisions(Cases(predicted[:, None], labels, class_names=(search.negative, search.positive)), predicted)
    panel = matrix.panel(shown, 0.5, tuple(divmod(box, 2) for box in framed))
    return View([panel], caption=shown.sentence(0.5))


def strip(search: Search, scored: Forecasts, threshold: float | None = None, before: float | None = None) -> View:
    """Each case at its probability, in the row of its true class."""
    note = "An example, with mistakes ringed" if scored is EXAMPLE else "Mistakes are ringed" if threshold else ""
    x, y = curve.probability_axis(f"Probability of being {search.positive}"), Axis(note, -0.6, 2, ())
    drawn = []
    for look, (name, row) in enumerate([(search.negative, scored.negatives), (search.positive, scored.positives)]):
        drawn += [
            marks.class_points(row, np.full(len(row), look), look, f"Really {name}", 9),
            marks.tag(x.low, look + 0.25, f"Really {name}", "right", CLASS_COLOURS[look]),
        ]
    caption = f"The {search.positive} and the {search.negative} {search.cases}, each at its probability."
    if before is not None:
        drawn += [marks.guide([before, before], [y.low, 1.55]), marks.tag(before, 1.55, "was", colour=GREY)]
    if threshold is not None:
        wrong, counts = decide(scored.probability, threshold) != scored.labels, scored.confusion(threshold)
        drawn += [
            marks.line([threshold, threshold], [y.low, 1.75], colour=ACCENT),
            marks.tag(threshold, 1.75, f"threshold {threshold:g}", colour=ACCENT),
            marks.rings(scored.probability[wrong], scored.labels[wrong], size=18),
        ]
        alarms, misses = words.count(counts.false_alarms, "false alarm"), words.count(counts.misses, "miss", "misses")
        caption += f" The threshold of {threshold:g} gives {alarms} and {misses}."
    return View([Panel("The cases in order", x, y, drawn)], caption=caption)


def tree(search: Search, counts: Confusion, framed: Sequence[int]) -> View:
    """A crowd, parted by the truth and then by the test's result."""
    drawn = [marks.tag(2, 2, f"{sum(counts):,} {search.cases}", size=16)]
    for look, name, middle, leaves in ((1, search.positive, 1, (TP, FN)), (0, search.negative, 3, (FP, TN))):
        size = sum(counts[box] for box in leaves)
        drawn += [
            marks.line([2, middle], [1.95, 1.4], colour=GREY),
            marks.tag(middle, 1.2, f"{size:,} {name}", "centre", CLASS_COLOURS[look], 16),
        ]
        for box, at, result in zip(leaves, (middle - 0.5, middle + 0.5), ("positive", "negative"), strict=True):
            drawn += [
                marks.line([middle, at], [1, 0.45], colour=ACCENT if box in framed else GREY),
                marks.tag(at, 0.25, f"{counts[box]:,}", "centre", ACCENT if box in framed else INK, 19),
                marks.labels(at, 0, [f"test {result}"], "centre", 12),
            ]
    caption = (
        f"Of the {search.positive}, {counts.caught:,} test positive and {counts.misses:,} negative. "
        f"Of the {search.negative}, {counts.false_alarms:,} test positive and {counts.cleared:,} negative."
    )
    return View([Panel("Who gets which result", Axis("", 0, 4, ()), Axis("", -0.25, 2.4, ()), drawn)], caption=caption)


def _square(title: str, across: str, up: str, drawn: Sequence[Mark], caption: str) -> View:
    x, y = (Axis(label, -0.05, 1.05, TENTHS) for label in (across, up))
    return View([Panel(title, x, y, drawn, same_scale=True)], caption=caption)


def _pointed_out(point: Point) -> list[Mark]:
    across, up = point
    return [
        marks.line([across, across, -0.05], [-0.05, up, up], colour=ACCENT, dash="dot"),
        marks.dots(*point, colour=ACCENT),
    ]


def _roc(drawn: Sequence[Mark], caption: str) -> View:
    return _square("ROC curve", "False-positive rate", "True-positive rate", drawn, caption)


def roc_curves(areas: Mapping[str, float], chosen: str = "") -> View:
    """The curves of scores that are normal in each class, with exactly these areas."""
    drawn, passes = [], []
    for name, area in areas.items():
        apart, colour = 2**0.5 * NORMAL.inv_cdf(area), ACCENT if name == chosen else GREY if chosen else INK
        x, y = ([0, *(NORMAL.cdf(shift + z / 5) for z in range(-20, 21)), 1] for shift in (-apart / 2, apart / 2))
        height = NORMAL.cdf(apart / 2)
        drawn += [marks.area([*x, 1], [*y, 0], ACCENT, 0.12)] * (name == chosen)
        is_letter = len(name) == 1  # it sits in a gap in its curve, because beside it, it could be a neighbour's
        drawn.append(marks.line(x, y, colour=colour))
        drawn += [marks.dots(1 - height, height, size=20, colour=marks.PAPER)] * is_letter
        drawn.append(marks.tag(1 - height, height, name, "centre" if is_letter else "bottom right", colour))
        passes.append(f"Curve {name} passes through {1 - height:.0%} across and {height:.0%} up.")
    return _roc(drawn, " ".join(passes))


def roc_points(points: Mapping[str, Point], chosen: str = "", joined: bool = True) -> View:
    x, y = zip((0, 0), *sorted(points.values()), (1, 1), strict=True)
    drawn = [GUESSING, *[marks.line(x, y)] * joined, marks.dots(x[1:-1], y[1:-1])]
    drawn += _pointed_out(points[chosen]) if chosen else []
    drawn += [marks.tag(across + 0.01, up - 0.01, name, "bottom right") for name, (across, up) in points.items()]
    places = (f"{name} is at {percent(across)} across and {percent(up)} up." for name, (across, up) in points.items())
    return _roc(drawn, " ".join(places))


def reliability_dots(search: Search, dots: Sequence[Point], chosen: Point | None = None) -> View:
    x, y = zip(*dots, strict=True)
    drawn = [
        reliability.DIAGONAL,
        marks.line(x, y, width=1.5),
        marks.dots(x, y),
        *(_pointed_out(chosen) if chosen else []),
    ]
    caption = "; ".join(f"{percent(across)} across and {percent(up)} up" for across, up in dots)
    across, up = reliability.FORECAST.label, f"Share really {search.positive}"
    return _square("Reliability diagram", across, up, drawn, f"The dots: {caption}.")


def gaps(search: Search, scores: Sequence[float], labels: Sequence[int], times: Sequence[int] = ()) -> View:
    """Each probability is joined to its label. `times` says how many cases each stands for."""
    places, said, real = np.arange(len(scores)), np.array(scores), np.array(labels)
    texts = [f"{words.number(gap)}²" for gap in abs(said - real)]
    texts = [f"{count} × {text}" for count, text in zip(times, texts, strict=False)] or texts
    drawn = [
        marks.whiskers(places, said, real, colour=ACCENT),
        marks.dots(places, said, size=8),
        *(marks.class_points(places[real == look], real[real == look], look, size=11) for look in (0, 1)),
        marks.labels(places + 0.05, (said + real) / 2, texts, "right", 15),
    ]
    x, y = Axis("", -0.4, len(scores) - 0.1, ()), curve.probability_axis(f"Probability of being {search.positive}")
    return View([Panel("The gaps", x, y, drawn)], caption=f"The squared gaps are {', '.join(texts)}.")


def folds(count: int, size: int) -> View:
    """One row for each round, with the fold that it holds out."""
    drawn: list[Mark] = []
    for held in range(count):
        across, up = np.array([0.04, 0.96, 0.96, 0.04, np.nan]), -held - np.array([0.6, 0.6, 1.4, 1.4, np.nan])
        others = np.delete(np.arange(count), held)[:, None]
        drawn += [
            marks.area((others + across).ravel(), np.tile(up, count - 1), GREY, 0.25),
            marks.area(held + across, up, ACCENT, 0.45),
        ]
    drawn.append(marks.labels(np.arange(count) + 0.5, -np.arange(count) - 1, [str(size)] * count, "centre", 12))
    x = Axis("Grey folds train, and the numbered one scores", 0, count, ())
    y = Axis("Round", -count - 0.5, -0.5, tuple((-turn, str(turn)) for turn in range(1, count + 1)), ruled=False)
    caption = f"Each of {count} rounds holds out another fold of {size}, and trains on the other {count - 1} folds."
    return View([Panel("Cross-validation", x, y, drawn)], caption=caption)


def cost_lines(miss: int, alarm: int) -> View:
    """What each decision costs on average, at every probability."""
    top, rule = max(miss, alarm), cost_rule(miss, alarm)
    x, y = curve.probability_axis("The case's probability"), Axis("Expected cost (€)", -0.04 * top, 1.15 * top)
    at = 0.5 if miss > 5 * alarm else 0  # a label at the end of a low line would lie across the other
    drawn = [
        marks.line([0, 1], [alarm, 0], colour=CLASS_COLOURS[1]),
        marks.line([0, 1], [0, miss], colour=CLASS_COLOURS[0]),
        marks.tag(at, (1 - at) * alarm, "Flag it", "top right", CLASS_COLOURS[1]),
        marks.tag(1, miss, "Leave it", "top left", CLASS_COLOURS[0]),
        marks.guide([rule, rule], [y.low, rule * miss]),
        marks.dots(rule, rule * miss, colour=ACCENT),
    ]
    return View([Panel("The two decisions", x, y, drawn)], caption=f"The two costs cross at {rule:g}.")
