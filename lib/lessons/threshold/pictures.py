"""The cards' pictures: one panel each, with things named on the plot."""

from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from lib.figures import curve, marks, matrix, plane, words
from lib.figures.decisions import GUESSING, THRESHOLDS
from lib.figures.marks import ACCENT, CLASS_COLOURS, GREY, INK, Mark
from lib.figures.view import Axis, Facts, Panel, View
from lib.lesson_kit.controls import Probe, Slider, steps
from lib.lessons.threshold import luck, views
from lib.lessons.threshold.views import Evaluation, Threshold, evaluation
from lib.model.arrays import Floats
from lib.model.logistic import decide, logit

RAIN = {"Mon": 0.1, "Tue": 0.35, "Wed": 0.8, "Thu": 0.55, "Fri": 0.25, "Sat": 0.9, "Sun": 0.45}  # a made-up week
UMBRELLA_FROM = steps(0.05, 0.95, 0.05)
QUOTED = (0.1, 0.3, 0.5, 0.9)
TENTHS = Axis("Threshold", 0, 1, tuple((at, f"{at:g}") for at in (0.1, 0.3, 0.5, 0.7, 0.9)))
SHORT_BILL = 40  # mm


@dataclass(frozen=True)
class Story(Threshold):
    rain: float = Slider(label="Threshold", default=0.7, stops=UMBRELLA_FROM).field()
    splits: float = Slider(label="Tries", default=1, stops=(1, *range(5, luck.SPLITS + 1, 5)), whole=True).field()
    bird: tuple[float, float] = Probe(label="Your bird", default=(0.14, 0.5)).field()


def week(scene: Story) -> View:
    days, chances = np.arange(len(RAIN)), np.array(list(RAIN.values()))
    taken = decide(chances, scene.rain)
    x = Axis("", -1.3, 6.6, tuple(enumerate(RAIN)), ruled=False)
    layers = [
        marks.bars(days[~taken], chances[~taken], 0.7, "#b9bec7", "No umbrella"),
        marks.bars(days[taken], chances[taken], 0.7, CLASS_COLOURS[6], "Umbrella"),
        marks.line(x.ends, [scene.rain] * 2, "Threshold"),
        marks.labels(days, np.where(taken, chances, np.nan), ["☂\ufe0e"] * len(days), "top", 26),
    ]
    y = Axis("Chance of rain", 0, 1.08, tuple((at, f"{at:g}") for at in (0, 0.2, 0.4, 0.6, 0.8, 1)))
    return View(
        [Panel("A week's forecasts", x, y, layers).dragged("rain", -0.85, UMBRELLA_FROM)],
        {"of 7 days with an umbrella": str(taken.sum())},
        "The chances of rain are " + ", ".join(f"{day} {chance:g}" for day, chance in RAIN.items()) + ".",
        facts={"days": int(taken.sum())},
    )


def _errors(facts: Facts) -> dict[str, str]:
    return {"missed": f"{facts['misses']:,}", "false alarms": f"{facts['false_alarms']:,}"}


@lru_cache(maxsize=4)
def _handle_places(shown: Evaluation) -> tuple[Floats, float]:
    """Where each threshold's boundary passes, high up on the plane where there are few birds."""
    (w1, w2), up = shown.model.weights, shown.axes[1].at(0.8)
    return (logit(THRESHOLDS) - shown.model.bias - w2 * up) / w1, up


def _plane(scene: Story, ringed: tuple[int, ...] = (0, 1)) -> Panel:
    """`ringed` are the classes whose mistakes are pointed out."""
    shown = evaluation(scene)
    wrong = shown.wrong(scene.threshold) & np.isin(shown.drawn.labels, ringed)
    names = plane.corner_names(shown.cases, *shown.axes, "top left", "bottom right")
    panel = shown.plane_panel(scene.threshold, [*names, *plane.pointed_out(shown.drawn, wrong, size=6)])
    return panel.dragged("threshold", *_handle_places(shown))


def birds(scene: Story) -> View:
    facts = evaluation(scene).facts(scene.threshold)
    readouts = {"Chinstraps missed": str(facts["misses"])}
    return View([_plane(scene, ringed=(1,))], readouts, evaluation(scene).sentence(scene.threshold), facts=facts)


def trade(scene: Story) -> View:
    view = birds(scene)
    return replace(view, panels=[_plane(scene)], readouts=_errors(view.facts))


def mistakes(scene: Story) -> View:
    view = trade(scene)
    return replace(view, readouts=words.mistakes(view.facts["mistakes"]))


def valley(scene: Story) -> View:
    shown = evaluation(scene)
    facts, counts = shown.facts(scene.threshold), shown.forecasts.cost(np.array(QUOTED), 1, 1)
    every = shown.forecasts.cost(THRESHOLDS, 1, 1)
    layers = [
        marks.line(THRESHOLDS, every, "Mistakes", GREY),
        marks.dots(QUOTED, counts),
        marks.dots(scene.threshold, min(facts["mistakes"], 40), "This threshold", 12, ACCENT),
        *(
            marks.tag(at + 0.1 * (0.5 - at), count + 1.5, f"{count:g}", "top", INK, 19)
            for at, count in zip(QUOTED, counts, strict=True)
        ),
    ]
    y = Axis(f"Mistakes among {facts['total']} birds", 0, 40)
    caption = ", ".join(f"{count:g} mistakes at {at}" for at, count in zip(QUOTED, counts, strict=True)) + "."
    panel = Panel("Mistakes at every threshold", TENTHS, y, layers).dragged("threshold", THRESHOLDS, every.clip(0, 40))
    return View([panel], caption=caption, facts=facts | {"right": facts["total"] - facts["mistakes"]})


def accuracy(scene: Story) -> View:
    view = valley(scene)
    return replace(
        view, readouts={"accuracy": words.percent(view.facts["accuracy"])} | words.mistakes(view.facts["mistakes"])
    )


def boxes(scene: Story, framed: tuple[tuple[int, int], ...] = (), shows: tuple[str, ...] = ()) -> View:
    shown = evaluation(scene)
    facts = shown.facts(scene.threshold)
    precision, recall = facts["precision"], facts["recall"]
    facts |= {
        "flagged": facts["caught"] + facts["false_alarms"],
        "positives": facts["caught"] + facts["misses"],
        "specificity": facts["cleared"] / (facts["cleared"] + facts["false_alarms"]),
        "F1": 2 * precision * recall / (precision + recall) if precision else None,
    }
    readouts = {name: words.percent(facts[name]) for name in shows}
    caption = f"{shown.sentence(scene.threshold)} False alarms are false positives, and misses are false negatives."
    return View([matrix.panel(shown, scene.threshold, framed)], readouts, caption, facts=facts)


def hidden(scene: Story) -> View:
    """One way to hide some birds, with nothing yet about how either group does."""
    shown = evaluation(replace(scene, rows="held"))
    assert shown.held is not None
    used, (x, y) = scene.cases.only(~shown.held), shown.axes
    layers = [
        *plane.scatter(used, size=6),
        marks.dots(shown.cases.features[:, 0], shown.cases.features[:, 1], "Hidden birds", 8, GREY, "diamond"),
        plane.straight_boundary(shown.model, x, y),
        *plane.corner_names(used, x, y, "top left", "top right"),
        marks.tag(x.at(0.98), y.at(0.02), "◆ Hidden", "top left", GREY, 15),
    ]
    readouts = {"birds used": str(len(used)), "hidden": str(len(shown.cases))}
    caption = f"The line was chosen using {len(used)} birds. The {len(shown.cases)} hidden birds lie among them."
    return View([Panel("One way to hide some birds", x, y, layers)], readouts, caption)


def splits(scene: Story) -> View:
    """A dot for each split in each row, piled up where accuracies are equal."""
    rows = 100 * luck.accuracies()[: int(scene.splits)]
    held = evaluation(replace(scene, rows="held"))
    sizes = len(scene.cases) - len(held.cases), len(held.cases)
    x = Axis("Accuracy", 90, 100.9, tuple((at, f"{at}%") for at in range(90, 101, 2)))
    layers: list[Mark] = []
    for values, size, floor, name in zip(rows.T, sizes, (1.1, 0), ("birds that we used", "hidden birds"), strict=True):
        row, column = np.divmod(np.tril(values == values[:, None], -1).sum(axis=1), 4)
        mean = float(values.mean())
        layers += [
            marks.dots(
                values + 0.15 * (column - np.where(values == 100, 3, 1.5)) * (len(rows) > 1),
                floor + 0.05 + 0.032 * row,
                name,
                5 if len(rows) > 1 else 14,
                ACCENT,
            ),
            marks.line([mean, mean], [floor, floor + 0.88], width=2),
            marks.tag(90.1, floor + 0.98, f"On the {size} {name}", "right"),
            marks.tag(mean - 0.1, floor + 0.84, f"{'Average' if len(rows) > 1 else 'First try:'} {mean:.1f}%", "left"),
        ]
    facts = {
        "splits": len(rows),
        "fitted": rows[:, 0].mean() / 100,
        "held": rows[:, 1].mean() / 100,
    }
    caption = (
        f"Over {words.count(len(rows), 'split')}: {facts['fitted']:.1%} where tuned, {facts['held']:.1%} held out."
    )
    return View([Panel("Accuracy in each split", x, Axis("", -0.03, 2.2, ()), layers)], caption=caption, facts=facts)


def patients(scene: Story) -> View:
    shown = evaluation(scene)
    facts, (laid_out, points) = shown.facts(scene.threshold), shown.strip
    x, y = curve.probability_axis("The model's chance of malignant"), Axis("", -0.6, 1.6, ())
    shade = plane.sheet([scene.threshold, x.high, x.high, scene.threshold], np.repeat(y.ends, 2), 1)
    names = [
        marks.class_tag(1.04, -0.48, 0, "Really benign", "left"),
        marks.class_tag(1.04, 1.47, 1, "Really malignant", "left"),
    ]
    line = curve.upright(scene.threshold, y, "Threshold", dash="solid").with_role("answer")
    missed = laid_out.features[shown.wrong(scene.threshold) & (laid_out.labels == 1)]
    layers = [shade, *points, line, marks.rings(missed[:, 0], missed[:, 1], size=14), *names]
    panel = Panel("The forecasts and the threshold", x, y, layers).dragged("threshold", THRESHOLDS, 0.5)
    return View([panel], _errors(facts), shown.sentence(scene.threshold), facts=facts)


def bill(scene: Story, most: float = 0, rule: bool = False) -> View:
    """What each threshold costs, up to `most`. With no `most`, the costs are compared with having no model."""
    shown, view = evaluation(scene), views.costs(scene)
    facts, costs = view.facts, view.panels[0]
    y, scale = (Axis("Total cost", 0, most), 1) if most else (costs.y, shown.cost_scale(scene.miss, scene.alarm))
    heights = scale * shown.forecasts.cost(THRESHOLDS, scene.miss, scene.alarm)
    at, lowest = facts["cheapest"], float(heights.min())
    layers = [
        marks.line(THRESHOLDS, heights, "Every threshold").with_role("answer"),
        marks.dots(at, lowest, "Cheapest", 14, ACCENT),
        marks.tag(min(max(at, 0.24), 0.76), lowest - y.at(0.02), f"Cheapest at {at:.2f}", "bottom", ACCENT, 16),
    ]
    if rule:
        side: marks.Anchor = "right" if facts["rule"] < 0.6 else "left"
        named = marks.tag(facts["rule"], y.at(0.94), f" The rule: {facts['rule']:.2f} ", side)
        layers += [curve.upright(facts["rule"], y, "The cost rule", GREY).with_role("guide"), named]
    caption = f"A miss costs {scene.miss:g} and a false alarm {scene.alarm:g}. The cheapest threshold is {at:.2f}."
    return View([Panel(costs.title, TENTHS, y._replace(low=-0.08 * y.high), layers)], caption=caption, facts=facts)


def rare(scene: Story) -> View:
    facts = evaluation(scene).facts(scene.threshold)
    row, column = np.divmod(np.arange(100), 10)
    frauds = round(100 * facts["positive_share"])
    hundred = replace(
        scene.cases, features=np.column_stack([column, row]), labels=(np.arange(100) < frauds).astype(int)
    )
    x, y = Axis("", -0.8, 9.8, ()), Axis("", -1.6, 10.6, ())
    names = plane.corner_names(hundred, x, y, "top left", "bottom left")
    panel = Panel("A hundred typical payments", x, y, [*plane.scatter(hundred, size=16), *names])
    return View([panel], caption=f"Of 100 payments, {frauds} are fraud.", facts=facts | {"frauds": frauds})


def roc(scene: Story) -> View:
    shown, view = evaluation(scene), views.curves(scene)
    every, dot = shown.roc_curve, shown.roc_dot(scene.threshold)
    under = marks.area([*every.x, 1], [*every.y, 0], ACCENT, 0.12)
    layers = [under, GUESSING, marks.line(every.x, every.y), dot, marks.labels(0.55, 0.5, ["Guessing"], "right")]
    x, y = (
        view.panels[0].x._replace(label="Benign tumours flagged"),
        view.panels[0].y._replace(label="Malignant tumours caught"),
    )
    readouts = {"is the shaded area": words.fixed(view.facts["auc"], 3)}
    return View([Panel("The ROC curve", x, y, layers)], readouts, shown.sentence(scene.threshold), facts=view.facts)


def second_look(scene: Story, marked: bool = True) -> View:
    view = views.doubt(scene)
    squares = [views.squares(evaluation(scene), scene.threshold)] if marked else []
    panel = _plane(scene, ringed=())
    readouts = {"wrong, of the six in squares": str(view.facts["near_mistakes"])} if marked else {}
    caption = view.caption if marked else f"The boundary for a threshold of {scene.threshold:g}."
    return View([panel._replace(marks=[*panel.marks, *squares])], readouts, caption, facts=view.facts)


def crowd(scene: Story) -> View:
    view = views.sure(scene)
    total, genuine = view.facts["total"], view.facts["genuine"]
    row, column = np.divmod(np.arange(total), 20)
    payments = replace(
        replace(scene, data="fraud").cases,
        features=np.column_stack([column, -row]),
        labels=(np.arange(total) >= genuine).astype(int),
    )
    x, y = Axis("", -1, 20, ()), Axis("", -24, 2.6, ())
    layers = [*plane.scatter(payments, size=9), *plane.corner_names(payments, x, y, "top left", "top right")]
    readouts = {f"were genuine, at a forecast of {scene.forecast:g}": f"{genuine} of {total}"}
    return View([Panel(view.panels[0].title, x, y, layers)], readouts, view.caption, facts=view.facts)


def invented(scene: Story) -> View:
    """A bird that the learner makes up, on a plane with room for bills that no penguin has."""
    shown = evaluation(scene)
    x, y = shown.axes[0], shown.axes[1]._replace(low=8, high=23)
    length, depth = round(x.at(scene.bird[0]), 1), round(y.at(scene.bird[1]), 1)
    chance = float(shown.model.probability(np.array([[length, depth]]))[0])
    layers = [
        *plane.straight_shading(shown.model, x, y),
        *plane.scatter(shown.cases, size=5),
        plane.straight_boundary(shown.model, x, y),
        marks.guide([SHORT_BILL] * 2, y.ends),
        marks.dots(length, depth, "Your bird", 12, ACCENT).with_role("answer"),
        *plane.corner_names(shown.cases, x, y, "top left", "top right"),
    ]
    return View(
        [Panel("A bird of your own", x, y, layers, control="bird", shading="Chance of Chinstrap")],
        {"long": f"{length:.1f} mm", "chance of Chinstrap": words.chance(chance)},
        f"Your bird's bill is {length:g} mm long and {depth:g} mm deep. Short, deep bills are on the Adelies' side.",
        facts={"length": length, "depth": depth, "chance": round(chance, 3), "short": SHORT_BILL},
    )
