"""The cards' pictures: first the penguins with a second measurement, then a small plane with easy numbers."""

import math
from dataclasses import dataclass, replace

import numpy as np

from lib.datasets import bundled
from lib.datasets.cases import Cases
from lib.figures import curve, marks, plane, words
from lib.figures.marks import ACCENT, CLASS_COLOURS, GREY, INK, Mark
from lib.figures.view import Axis, Panel, View
from lib.lesson_kit.controls import Handles, Probe, Slider, steps
from lib.lessons.boundary import views
from lib.lessons.boundary.views import CASES, Boundary, line_facts
from lib.model.arrays import Floats
from lib.model.fit import fit_standardised
from lib.model.logistic import Model, decide, logit, sigmoid

BIRDS = bundled.penguins()
LENGTH, DEPTH = plane.axes_for(BIRDS)
SPECIES = plane.corner_names(BIRDS, LENGTH, DEPTH, "top left", "top right")
FITTED = fit_standardised(BIRDS.features, BIRDS.labels, penalty=1)  # the model of the opening and the next lesson
MIDDLE_BIRD, NEW_DEPTH = np.array([44.0, 18.0]), 19.0  # mm

DEPTH_WEIGHTS, LENGTHS, SCALES = steps(-4, 4, 0.25), steps(36, 56, 0.5), steps(0.2, 3.6, 0.1)
BIASES, LEVELS, WALK = steps(-10, 0, 0.25), steps(0.05, 0.95, 0.05), steps(0, 4, 0.1)

X, Y = (Axis(name, -0.5, 5.5, tuple((tick, str(tick)) for tick in range(6))) for name in ("x₁", "x₂"))
CENTRE = np.array([2.5, 2.5])
SUM = Model(np.ones(2), -3)


def _cases(*classes: list[tuple[float, float]]) -> Cases:
    return Cases(np.concatenate(classes), np.repeat([0, 1], [len(points) for points in classes]))


APART = _cases(
    [(0.5, 0.5), (1.5, 0.5), (0.5, 1.5)], [(3.5, 0.5), (2.5, 1.5), (1.5, 2.5), (0.5, 3.5), (2.5, 3.5), (4.5, 2.5)]
)
SLANTED = _cases(
    [(1.2, 0.6), (2.4, 1.2), (3.2, 0.5), (3.7, 2.0), (4.6, 1.2), (4.8, 2.9)],
    [(0.2, 2.1), (0.3, 3.4), (1.1, 2.9), (1.9, 4.7), (3.0, 4.1), (4.2, 4.7)],
)
CLASS_NAMES = plane.corner_names(APART, X, Y, "bottom left", "top right")


@dataclass(frozen=True)
class Story(Boundary):
    b: float = Slider(label="Bias b", default=-3, stops=BIASES).field()
    scale: float = Slider(label="Multiply all three by", default=1, stops=SCALES).field()
    depth: float = Slider(label="Weight of the depth", default=0, stops=DEPTH_WEIGHTS).field()
    length: float = Slider(label="The new bird's bill length (mm)", default=50, stops=LENGTHS).field()
    level: float = Slider(label="Probability on the purple line", default=0.5, stops=LEVELS).field()
    walk: float = Slider(label="The point's x₁", default=0.5, stops=WALK).field()
    line: tuple[float, ...] = Handles(label="Your line", default=(0.33, 0.83, 0.83, 0.67)).field()
    tip: tuple[float, float] = Probe(label="The arrow's tip", default=(0.75, 0.667)).field()


@dataclass(frozen=True)
class ByHand(Story):
    """Two sliders share a phone's width, so they have fewer stops."""

    w1: float = Slider(label="Weight w₁", default=1, stops=steps(-1, 3, 0.25)).field()
    b: float = Slider(label="Bias b", default=-3, stops=steps(-10, 0, 0.5)).field()


def _mistakes(model: Model, cases: Cases, size: float) -> tuple[Mark, int]:
    wrong = decide(model.probability(cases.features)) != cases.labels
    return marks.rings(cases.features[wrong, 0], cases.features[wrong, 1], size=size), int(wrong.sum())


def _bird_model(depth_weight: float) -> Model:
    weights = np.array([1.0, depth_weight])
    return Model(weights, -float(weights @ MIDDLE_BIRD))


def depth(scene: Story) -> View:
    model, rise = _bird_model(scene.depth), 2.8
    wrong = decide(model.probability(BIRDS.features)) != BIRDS.labels
    mistakes = int(wrong.sum())
    with_formula = DEPTH._replace(low=DEPTH.at(-0.1), ticks=tuple((mm, str(mm)) for mm in range(16, 22)))
    second = f"{'−' if scene.depth < 0 else '+'} {words.number(abs(scene.depth))} × (depth − {MIDDLE_BIRD[1]:g})"
    layers = [
        *plane.sides(model, LENGTH, DEPTH),
        *plane.scatter(BIRDS, size=7),
        plane.straight_boundary(model, LENGTH, DEPTH).with_role("answer"),
        *plane.pointed_out(BIRDS, wrong, size=7),
        *SPECIES,
        marks.tag(LENGTH.at(0.5), DEPTH.at(-0.05), f"Score = (length − {MIDDLE_BIRD[0]:g}) {second}", "centre"),
    ]
    panel = Panel("Penguins by bill length and depth", LENGTH, with_formula, layers)
    return View(
        [panel.dragged("depth", MIDDLE_BIRD[0] - rise * np.array(DEPTH_WEIGHTS), MIDDLE_BIRD[1] + rise)],
        words.mistakes(mistakes, "{}, ringed"),
        f"With a weight of {words.number(scene.depth)} for the depth, {mistakes} birds are on the wrong side.",
        facts={"mistakes": mistakes, "weight": scene.depth},
    )


def _on_the_sigmoid(score: float, reach: float) -> Panel:
    x, y = Axis("Score", -reach, reach), Axis("Probability", -0.12, 1.12, ((0, "0"), (0.5, "0.5"), (1, "1")))
    p = float(sigmoid(score))
    layers = [
        curve.logistic_curve(Model(np.ones(1), 0), x, "The sigmoid"),
        marks.line([score, score, x.low], [y.low, p, p], colour=ACCENT, width=1.5, dash="dot"),
        marks.dots(score, p, "The chosen case", 13, ACCENT),
    ]
    return Panel("", x, y, layers)


def new_bird(scene: Story) -> View:
    model = _bird_model(-2)
    score = float(model.score(np.array([scene.length, NEW_DEPTH])))
    layers = [
        *(mark._replace(style=mark.style._replace(opacity=0.45)) for mark in plane.scatter(BIRDS, size=6)),
        marks.line(*(plane.level_line(model, LENGTH, DEPTH) if score == 0 else ([], [])), "Boundary"),
        marks.dots(scene.length, NEW_DEPTH, "The new bird", 13, ACCENT).with_role("answer"),
        *SPECIES,
    ]
    above = Panel("", LENGTH, DEPTH._replace(label="Depth (mm)"), layers, height=1.35)
    return View(
        [above.dragged("length", LENGTHS, NEW_DEPTH), _on_the_sigmoid(score, 10.8)],
        {"is its score": words.number(score)},
        f"The new bird scores {words.number(score)}.",
        facts={"score": score, "p": float(sigmoid(score))},
    )


def _square(title: str, layers: list[Mark], shaded: bool = False, control: str = "") -> Panel:
    return Panel(title, X, Y, layers, same_scale=True, control=control, shading="Probability of class 1" * shaded)


def _score_grid() -> list[Mark]:
    """The score of every whole-numbered place, in the colour of its side."""
    places = np.array([(x1, x2) for x1 in range(6) for x2 in range(6)], dtype=float)
    scores, grid = SUM.score(places), []
    for sign, colour in ((-1, CLASS_COLOURS[0]), (0, INK), (1, CLASS_COLOURS[1])):
        rows = np.sign(scores) == sign
        numbers = marks.labels(places[rows, 0], places[rows, 1], list(map(words.number, scores[rows])), "centre", 16)
        grid.append(numbers._replace(style=numbers.style._replace(colour=colour)))
    return grid


SCORE_GRID = _score_grid()


def one_score(scene: Story, worked: bool = False) -> View:
    place = np.array([4.0, 4.0])
    guides = marks.line([4, 4, X.low], [Y.low, 4, 4], colour=ACCENT, width=1.5, dash="dot")
    layers = [guides, marks.dots(4, 4, "The point", 15, ACCENT), marks.tag(4, 4.2, "x₁ = 4, x₂ = 4", "top", ACCENT, 16)]
    caption = "One point is marked, at x₁ = 4 and x₂ = 4."
    if worked:
        layers = [*SCORE_GRID, marks.frames(4, 4, "The point")]
        caption = "The scores are negative near the bottom left corner, and grow towards the top right."
    else:
        layers += [*plane.scatter(APART, size=13), *CLASS_NAMES]
    facts = {"score": float(SUM.score(place)), "sum": float(place.sum())}
    return View([_square("Scores on the plane", layers)], caption=caption, facts=facts)


def trace(scene: Story) -> View:
    own = plane.line_through(scene.line, X, Y)
    zeros = np.array([(x1, 3 - x1) for x1 in range(4)], dtype=float)
    met = int((abs(own.score(zeros)) < 0.22 * np.linalg.norm(own.weights)).sum())
    layers = [
        marks.line(*plane.level_line(own, X, Y), "Your line", ACCENT, 3).with_role("answer"),
        *plane.scatter(APART, size=13),
        *SCORE_GRID,
    ]
    return View(
        [_square("Scores on the plane", layers, control="line")],
        {"zeros on your line": f"{met} of {len(zeros)}"},
        f"The score is 0 at (0, 3), (1, 2), (2, 1) and (3, 0). Your line passes through {met} of them.",
        facts={"missed": len(zeros) - met},
    )


def _equation(text: str) -> Mark:
    return marks.tag(X.at(0.98), Y.at(0.84), text, "left", INK, 16)


def _plain_line(model: Model, text: str, *more: Mark) -> View:
    facts = line_facts(model)
    layers = [*plane.sides(model, X, Y), plane.straight_boundary(model, X, Y), _equation(text), *more]
    return View([_square("The boundary", layers)], caption=f"The boundary is {facts['equation']}.", facts=facts)


def solved(scene: Story) -> View:
    """The line as it is written at school, with its slope and intercept marked."""
    facts = line_facts(scene.model)
    slope, intercept = facts["slope"], facts["intercept"]
    top, bottom = intercept + slope, intercept + 2 * slope
    return _plain_line(
        scene.model,
        f"{facts['equation']}\nx₂ = {words.weighted_sum([(slope, 'x₁'), (intercept, '')])}",
        marks.line([1, 2, 2], [top, top, bottom], colour=ACCENT, width=2.5),
        marks.tag(2.1, (top + bottom) / 2, f"Slope {words.number(slope)}", "right", ACCENT),
        marks.dots(0, intercept, "Intercept", 11, ACCENT),
        marks.tag(0.1, intercept + 0.1, f"Intercept {words.number(intercept)}", "top right", ACCENT),
    )


def bias(scene: Story) -> View:
    corner = [marks.dots(0, 0, size=8), marks.tag(0.1, 0, "(0, 0)", "right"), CLASS_NAMES[1]]
    view = _plain_line(scene.model, line_facts(scene.model)["equation"], *corner)
    middles = -np.array(BIASES) / 2
    return replace(view, panels=[view.panels[0].dragged("b", middles, middles)])


def horizontal(scene: ByHand) -> View:
    target = [marks.guide(X.ends, [2, 2]), marks.tag(X.at(0.98), 2.05, "Target", "top left", ACCENT)]
    return _plain_line(scene.model, line_facts(scene.model)["equation"], *target)


def contours(scene: Story, joined: bool = False) -> View:
    """The places that share one probability: at first just one of them."""
    total = float(logit(scene.level)) - SUM.bias
    layers = [
        *(plane.straight_shading(SUM, X, Y) if joined else []),
        plane.straight_boundary(SUM, X, Y),
        marks.tag(1.4, 1.4, "Boundary:\n0.5", "bottom left", INK, 16),
        marks.line(*(plane.level_line(SUM, X, Y, scene.level) if joined else ([], [])), "Same probability", ACCENT, 3),
        marks.dots(total / 2, total / 2, size=13, colour=ACCENT),
        marks.tag(total / 2 + 0.25, total / 2 + 0.25, f"Probability {scene.level:g}", "top right", ACCENT, 16),
    ]
    middles = (logit(LEVELS) - SUM.bias) / 2
    caption = f"One place beside the boundary has the probability {scene.level:g}."
    if joined:
        caption = f"The places with the probability {scene.level:g} form a line parallel to the boundary."
    ends = np.array([[0, total], [total, 0]])
    return View(
        [_square("Places with the same probability", layers, joined).dragged("level", middles, middles)],
        caption=caption,
        facts={
            "level": scene.level,
            "score": total + SUM.bias,
            "straight": np.allclose(SUM.probability(np.linspace(ends[0], ends[1], 9)), scene.level),
        },
    )


def _arrow(tail: Floats, weights: Floats) -> Mark:
    """The weights, drawn to the axes' own scale."""
    arrow = marks.arrow(tail.tolist(), (tail + weights).tolist(), 0.55, "The weights")
    return arrow._replace(style=arrow.style._replace(colour=ACCENT, size=3.5))


def arrow(scene: Story) -> View:
    tip = np.array([X.at(scene.tip[0]), Y.at(scene.tip[1])])
    weights = (tip - CENTRE).round(1)
    model = Model(weights, -float(weights @ CENTRE))
    rings, mistakes = _mistakes(model, SLANTED, 24)
    w1, w2 = map(words.number, weights)
    layers = [
        *plane.straight_shading(model, X, Y),
        marks.line(
            CENTRE[0] + weights[0] * np.array([0, 1, 1]),
            CENTRE[1] + weights[1] * np.array([0, 0, 1]),
            colour=ACCENT,
            width=1.5,
            dash="dot",
        ),
        plane.straight_boundary(model, X, Y).with_role("answer"),
        *plane.scatter(SLANTED, size=12),
        rings,
        _arrow(CENTRE, weights),
        *plane.corner_names(SLANTED, X, Y, "bottom left", "top right"),
    ]
    return View(
        [_square("The weights as an arrow", layers, shaded=True, control="tip")],
        {"across, w₁": w1, "up, w₂": w2, "wrong": str(mistakes)},
        f"From its foot at {CENTRE[0]:g} across, {CENTRE[1]:g} up, the arrow goes {w1} across and {w2} up. "
        f"The line makes {words.count(mistakes, 'mistake')}.",
        facts={"mistakes": mistakes},
    )


def scaled(scene: Story) -> View:
    model, tail = scene.model, np.array([1.5, 1.5])
    facts = line_facts(model)
    facts["p"] = float(model.probability(np.array([3.5, 0.5])))
    layers = [
        *plane.straight_shading(model, X, Y),
        plane.straight_boundary(model, X, Y),
        _arrow(tail, model.weights),
        marks.dots(3.5, 0.5, "The dot", 10),
        marks.tag(3.3, 0.7, f"Probability\n{facts['p']:.2f}", "top right"),
        marks.tag(X.at(0.02), Y.at(0.93), facts["equation"], "right", INK, 16),
    ]
    tips = tail[0] + np.array(SCALES)
    return View(
        [_square("Longer weights", layers, shaded=True).dragged("scale", tips, tips)],
        caption=f"The boundary is {facts['equation']}. The arrow is {math.hypot(*model.weights):.1f} long.",
        facts=facts,
    )


def penguins(scene: Story) -> View:
    layers = [
        *plane.straight_shading(FITTED, LENGTH, DEPTH),
        *plane.scatter(BIRDS, size=6),
        plane.straight_boundary(FITTED, LENGTH, DEPTH),
        marks.line(*plane.level_line(FITTED, LENGTH, DEPTH, scene.level), "Same probability", ACCENT, 3),
        *SPECIES,
    ]
    return View(
        [Panel("The model of the penguins", LENGTH, DEPTH, layers, shading="Probability of Chinstrap")],
        caption=f"The boundary leans right. A parallel line joins the places with the probability {scene.level:g}.",
    )


def by_hand(scene: ByHand) -> View:
    rings, mistakes = _mistakes(scene.model, CASES, 21)
    layers = [
        *plane.sides(scene.model, X, Y),
        plane.straight_boundary(scene.model, X, Y).with_role("answer"),
        *plane.scatter(CASES, size=10),
        rings,
    ]
    correct = len(CASES) - mistakes
    return View(
        [_square("Points that overlap", [*layers, *CLASS_NAMES])],
        {"right": f"{correct} of {len(CASES)}"},
        f"The boundary is {line_facts(scene.model)['equation']}, and it gets {correct} points right.",
        facts={"correct": correct, "total": len(CASES)},
    )


def stricter(scene: Story) -> View:
    facts = line_facts(SUM, scene.threshold)
    layers = [*plane.straight_shading(SUM, X, Y), plane.straight_boundary(SUM, X, Y, scene.threshold), *CLASS_NAMES]
    caption = f"With a threshold of {scene.threshold:g}, the boundary is {facts['equation']}."
    return View([_square("The boundary and the threshold", layers, shaded=True)], caption=caption, facts=facts)


def _followed(model: Model, place: Floats) -> View:
    score = float(model.score(place))
    layers = [
        *plane.straight_shading(model, X, Y),
        plane.straight_boundary(model, X, Y).with_role("answer"),
        marks.dots(place[0], place[1], "The point", 15, ACCENT),
    ]
    return View(
        [_square("One point on the plane", layers, shaded=True)],
        {"score": words.number(score), "probability": words.chance(float(sigmoid(score)))},
        f"The point ({words.number(place[0])}, {words.number(place[1])}) scores {words.number(score)}.",
        facts={"score": score, "p": float(sigmoid(score)), "x1": place[0], "x2": place[1], "b": model.bias},
    )


def unsure(scene: Story) -> View:
    view, middles = _followed(scene.model, CASES.features[int(scene.point) - 1]), -np.array(BIASES) / 2
    panel = view.panels[0].dragged("b", middles + 1, middles - 1)
    return replace(view, panels=[panel], readouts={"is its score": view.readouts["score"]})


def along(scene: Story) -> View:
    view, across = _followed(SUM, np.array([scene.walk, 4.5 - scene.walk])), np.array(WALK)
    panel = view.panels[0]
    path = marks.line([0, 4], [4.5, 0.5], colour=GREY, width=2, dash="dash")
    return replace(view, panels=[panel._replace(marks=[path, *panel.marks]).dragged("walk", across, 4.5 - across)])


def _fitted(scene: Story) -> View:
    """Explore's drawing, without its arrow and its second panel."""
    view = views.draw(scene)
    layers = [mark for mark in view.panels[0].marks if mark.style.shape != "arrow"]
    return replace(view, panels=[view.panels[0]._replace(marks=layers, shading="Probability of class 1")])


def stray(scene: Story) -> View:
    view, (x1, x2, _) = _fitted(scene), views.WITH_A_STRAY.points[-1]
    panel, awaited = view.panels[0], len(scene.points) == len(CASES)
    more = [marks.tag(x1 if awaited else None, x2, "×", "centre", CLASS_COLOURS[0], 28)]
    panel = panel._replace(marks=[*panel.marks, *more], control="")
    return replace(view, panels=[panel], readouts={"log loss": words.fixed(view.facts["loss"])})


def puzzle(scene: Story) -> View:
    view = _fitted(scene)
    panel = view.panels[0]
    layers = [
        mark._replace(style=mark.style._replace(size=1.6 * mark.style.size)) if mark.style.kind == "points" else mark
        for mark in panel.marks
    ]
    return replace(view, panels=[panel._replace(marks=layers)], readouts={})
