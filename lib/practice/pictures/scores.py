"""How a problem shows a model: as a sum, a curve, a boundary or shares."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import cast

import numpy as np

from lib.datasets.cases import Cases
from lib.figures import curve, marks, plane
from lib.figures.marks import ACCENT, CLASS_COLOURS, GREY, Mark
from lib.figures.view import Axis, Panel, View
from lib.figures.words import bracketed, number, weighted_sum
from lib.model.arrays import Floats
from lib.model.logistic import Model, sigmoid
from lib.model.softmax import softmax

Place = tuple[float, float]
Score = Callable[[Floats, Floats], Floats]  # from x₁ and x₂

X = Axis("x", -7, 7, tuple((at, number(at)) for at in range(-6, 7, 2)))
X1, X2 = X._replace(label="x₁"), X._replace(label="x₂")
BARE = Axis("", 0, 1, (), ruled=False)


def written_out(intercept: float, weights: Sequence[float], factors: Sequence[float | str]) -> str:
    """As "−3 + 0.5 × age", or with a case's values as "−3 + 0.5 × 40"."""
    shown = [factor if isinstance(factor, str) else bracketed(factor) for factor in factors]
    terms = [(np.sign(w), f"{number(abs(w))} × {factor}") for w, factor in zip(weights, shown, strict=True)]
    return weighted_sum([(intercept, ""), *terms])


def pair(place: Place) -> str:
    return f"({number(place[0])}, {number(place[1])})"


def one_feature(weight: float, bias: float) -> Model:
    return Model(np.array([weight]), bias)


def _pointed(place: Place, text: str, anchor: marks.Anchor, x: Axis = X1, y: Axis = X2) -> list[Mark]:
    """A dot, and its words just clear of it."""
    right, up = ("right" in anchor) - ("left" in anchor), ("top" in anchor) - ("bottom" in anchor)
    beside = place[0] + 0.02 * right * x.span, place[1] + 0.012 * up * y.span
    return [marks.dots(*place, size=10, colour=ACCENT), marks.tag(*beside, text, anchor, ACCENT)]


def on_a_curve(model: Model, x: Axis, points: Mapping[float, str], caption: str, up: str = "Probability") -> View:
    """Each of `points` is a place along `x`, with the words to write beside the curve there."""
    y, drawn = curve.probability_axis(up), [curve.logistic_curve(model, x)]
    for at, text in points.items():
        p = float(model.probability(np.array([at])))
        # Near the top there is room only under the curve, and near the bottom only over it.
        under: marks.Anchor = "bottom right" if model.weights[0] > 0 else "bottom left"
        over: marks.Anchor = "top left" if model.weights[0] > 0 else "top right"
        drawn += [
            marks.guide([at, at, x.low], [y.low, p, p]),
            *_pointed((at, p), text, under if p > 0.55 else over, x, y),
        ]
    return View([Panel("The model's curve", x, y, drawn)], caption=caption)


def on_a_line(intercept: float, slope: float, across: str, places: Sequence[float]) -> View:
    """A straight line, and the band in which a probability must stay."""
    ends = [-intercept / slope, (1 - intercept) / slope, *places]
    room = 0.25 * (max(ends) - min(ends))
    x = Axis(across, min(ends) - room, max(ends) + room)
    heights = [intercept + slope * end for end in x.ends]
    y, said = Axis("Prediction", min(heights), max(heights)), []
    drawn = [marks.area([*x.ends, x.high, x.low], [0, 0, 1, 1], GREY, 0.15), marks.line(x.ends, heights)]
    for at in places:
        height = intercept + slope * at
        drawn += _pointed((at, height), number(height), "top left" if slope > 0 else "top right", x, y)
        said.append(f"At {number(at)}, the line predicts {number(height)}.")
    return View([Panel("The line", x, y, drawn)], caption=" ".join([*said, "The band from 0 to 1 is shaded."]))


def on_the_sigmoid(score: float, up: str = "Probability", across: str = "Score", threshold: float = 0) -> View:
    x, p = Axis(across, -4.5, 4.5), f"{sigmoid(score):.2f}"
    view = on_a_curve(one_feature(1, 0), x, {score: p}, f"A score of {number(score)} gives {p}.", up)
    if not threshold:
        return view
    (panel,), high = view.panels, threshold > 0.5
    level = marks.line(x.ends, [threshold] * 2, width=1.5, dash="dash")
    name = marks.tag(
        x.low if high else x.high, threshold, f"Threshold {threshold}", "top right" if high else "top left"
    )
    return replace(view, panels=[panel._replace(marks=[level, name, *panel.marks])])


def steps_on_the_sigmoid(scores: Sequence[float], step: float) -> View:
    """The same step along the score, from several starts, and what it does to the probability each time."""
    x = Axis("Score", -5.5, 5.5)
    drawn, said = [curve.logistic_curve(one_feature(1, 0), x, colour=GREY)], []
    for score in scores:
        before, after = sigmoid([score, score + step]).tolist()
        change = "+" * (step > 0) + number(after - before)
        corner, under = max(score, score + step), min(before, after)
        drawn += [
            marks.line([corner - abs(step), corner, corner], [under, under, max(before, after)], colour=ACCENT),
            marks.dots(score, before, size=9),
            marks.tag(corner + 0.1, under, change, "bottom right", ACCENT),
        ]
        said.append(f"From {before:.2f}, the probability changes by {change}.")
    y = curve.probability_axis("Probability")._replace(low=-0.12)
    return View([Panel("The sigmoid", x, y, drawn)], caption=" ".join(said))


def lettered_curves(models: Mapping[str, Model], chosen: str = "") -> View:
    drawn, said = [], []
    for look, (letter, model) in enumerate(models.items()):
        colour = CLASS_COLOURS[look] if chosen in ("", letter) else GREY
        rises, beside = model.weights[0] > 0, (curve.crossing(model, 1) or 0) + 0.15 * np.sign(model.weights[0])
        drawn += [
            curve.logistic_curve(model, X, colour=colour, dash="solid" if rises else "dash"),
            marks.tag(beside, float(sigmoid(1)), letter, "right" if rises else "left", colour, 18),
        ]
        said.append(f"{letter} {'rises' if rises else 'falls'} through 0.5 at {number(curve.crossing(model) or 0)}.")
    return View([Panel("Four curves", X, curve.probability_axis("Probability"), drawn)], caption=" ".join(said))


def odds_bars(yes: float, no: float, names: tuple[str, str]) -> View:
    """Odds set one bar against the other. A probability sets it against both."""
    drawn, y = [], Axis("", -0.25 * max(yes, no), 1.3 * max(yes, no), (), ruled=False)
    for at, height, look, name in zip((0.3, 0.7), (yes, no), (1, 0), names, strict=True):
        drawn += [
            marks.bars(at, height, 0.3, CLASS_COLOURS[look]),
            marks.tag(at, height, number(height), size=18),
            marks.class_tag(at, 0.15 * y.low, look, name, "bottom"),
        ]
    readouts = {"to 1 are the odds": number(yes / no), "is the probability": f"{yes / (yes + no):.2f}"}
    caption = f"{names[0]}: {number(yes)}. {names[1]}: {number(no)}."
    return View([Panel("For and against", BARE, y, drawn)], readouts, caption)


def softmax_bars(names: Sequence[str], scores: Sequence[float]) -> View:
    shares, drawn = softmax(scores).tolist(), []
    for look, (name, score, share) in enumerate(zip(names, scores, shares, strict=True)):
        at = (look + 0.5) / len(names)
        drawn += [
            marks.bars(at, share, 0.6 / len(names), CLASS_COLOURS[look]),
            marks.tag(at, share, f"{share:.2f}", size=17),
            marks.tag(at, -0.02, f"{name}\nscore {number(score)}", "bottom", CLASS_COLOURS[look]),
        ]
    y = curve.probability_axis("Probability")._replace(low=-0.35, high=1.15)
    caption = ", ".join(f"{name} gets {share:.2f}" for name, share in zip(names, shares, strict=True)) + "."
    return View([Panel("Shares of the total", BARE, y, drawn)], caption=caption)


def _tint(outline: tuple[Sequence[float] | Floats, Sequence[float] | Floats], look: int) -> Mark:
    return marks.area(*outline, CLASS_COLOURS[look], 0.14)


def _on_the_plane(drawn: Sequence[Mark], caption: str) -> View:
    axes = marks.guide([*X1.ends, np.nan, 0, 0], [0, 0, np.nan, *X2.ends])
    return View([Panel("The plane of two features", X1, X2, [axes, *drawn], same_scale=True)], caption=caption)


def straight(w1: float, w2: float, b: float, points: Mapping[Place, str], caption: str) -> View:
    """A straight boundary, with each class named in the corner that is deepest on its side."""
    model, window = Model(np.array([w1, w2]), b), plane.window(X1, X2)
    drawn = [marks.line(*plane.level_line(model, X1, X2))]
    for look, side in enumerate((-1, 1)):
        across, up = max(window, key=lambda corner: side * (w1 * corner[0] + w2 * corner[1]))
        land = plane.coordinates(plane.clip(window, side * w1, side * w2, side * b)[0])
        name = marks.tag(
            0.97 * across, 0.88 * up, f"Class {look}", "left" if across > 0 else "right", CLASS_COLOURS[look]
        )
        drawn = [_tint(land, look), *drawn, name]
    # Words point away from the line. On the line, they also keep out of the crowded middle if the edge leaves room.
    outwards = np.sign(b) * (1 if abs(b) > 3 * abs(w1) > 0 else -1)
    for place, text in points.items():
        away = float(model.score(np.array(place))) or outwards
        anchor = f"{'top' if away * w2 >= 0 else 'bottom'} {'right' if away * w1 >= 0 else 'left'}"
        drawn += _pointed(place, text, cast(marks.Anchor, anchor))
    return _on_the_plane(drawn, caption)


def oval(centre: Place, radii: Place, inside: int, points: Mapping[Place, str], caption: str) -> View:
    """A round boundary, with the class `inside` within it."""
    turn = np.linspace(0, 2 * np.pi, 73)
    x, y = centre[0] + radii[0] * np.cos(turn), centre[1] + radii[1] * np.sin(turn)
    # The window is traced the other way round, which leaves the oval as a hole in it.
    edge_x, edge_y = plane.coordinates([*plane.window(X1, X2), (X1.low, X2.low)][::-1])
    drawn = [
        _tint((x, y), inside),
        _tint(([*edge_x, *x], [*edge_y, *y]), 1 - inside),
        marks.line(x, y),
        marks.tag(centre[0], centre[1] - 0.45 * radii[1], f"Class {inside}", "centre", CLASS_COLOURS[inside]),
        marks.tag(0.97 * X1.low, 0.88 * X2.high, f"Class {1 - inside}", "right", CLASS_COLOURS[1 - inside]),
    ]
    for place, text in points.items():
        drawn += _pointed(place, text, "top right" if place[1] < 6 else "bottom right")
    return _on_the_plane(drawn, caption)


def scattered(cases: Cases, score: Score | None = None) -> View:
    """With the boundary of `score`, if there is one. Either of its signs may stand for class 1."""
    drawn = [mark._replace(style=mark.style._replace(name="")) for mark in plane.scatter(cases, 9)]  # no legend
    if score:
        sign = 1 if (score(*cases.features.T)[0] > 0) == cases.labels[0] else -1
        field = plane.Field(sign * score(*plane.grid_points(X1, X2).T), X1, X2)
        sides = [_tint(field.between(-np.inf, 0), 0), _tint(field.between(0, np.inf), 1)]
        drawn = [*sides, marks.line(*field.outline()), *drawn]
    places = [", ".join(map(pair, cases.features[cases.labels == label].tolist())) for label in (0, 1)]
    return _on_the_plane(drawn, f"The circles are at {places[0]}. The triangles are at {places[1]}.")


def cut_up(values: Sequence[int], labels: Sequence[int], cuts: Sequence[float]) -> View:
    """Cases with one feature, and the boundaries between them."""
    cases = Cases(np.array(values, dtype=float)[:, None], np.array(labels))
    x, y = Axis.around("x", cases.features), Axis("Class", -0.3, 1.3, ((0, "0"), (1, "1")))
    drawn = [*(curve.upright(cut, y) for cut in cuts), *plane.scatter(cases, 11)]
    return View([Panel("The cases", x, y, drawn)], caption=f"The class changes at {', '.join(map(number, cuts))}.")


def what_it_predicts(classes: int) -> View:
    """A sketch of the model for so many classes, or with none for an amount."""
    x, y = Axis("A predictor", -6, 6, ()), curve.probability_axis("Probability")
    if not classes:
        across, y = x.grid(13)[1:-1], BARE._replace(label="The amount")
        cases = marks.dots(across, 0.5 + across / 15 + 0.08 * np.sin(2.3 * across + 1), size=9, colour=GREY)
        drawn = [cases, marks.line(x.ends, [0.1, 0.9])]
        caption = "A straight line predicts an amount, which can be of any size."
    elif classes == 2:
        drawn, y = [curve.logistic_curve(one_feature(1, 0), x)], y._replace(label="Probability of yes")
        caption = "One S-shaped curve gives a probability between 0 and 1."
    else:
        drawn, shares = [], softmax(np.outer(x.grid(60), [-1.5, 0, 1.5]) + np.array([0, 2.5, 0]))
        for look, (at, up) in enumerate([(-4.5, 0.9), (0, 0.97), (4.5, 0.9)]):
            drawn += [
                marks.line(x.grid(60), shares[:, look], colour=CLASS_COLOURS[look]),
                marks.tag(at, up, f"Class {look + 1}", "bottom" if at else "centre", CLASS_COLOURS[look]),
            ]
        caption = "Each class has its own curve, and their probabilities add up to 1."
    return View([Panel("What the model predicts", x, y, drawn)], caption=caption)
