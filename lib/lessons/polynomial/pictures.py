"""The cards' pictures: nests on a made-up island, where the two features are places on a map."""

from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from lib.datasets.cases import Cases
from lib.figures import marks, plane, words
from lib.figures.marks import ACCENT, GREY, Mark
from lib.figures.view import Axis, Panel, View
from lib.lesson_kit import drawn
from lib.lesson_kit.controls import Handles, Point, Points, Slider, steps
from lib.lessons.polynomial import conics, views
from lib.lessons.polynomial.views import DEGREES, Curves
from lib.model.logistic import Model
from lib.model.polynomial import powers

SPECIES = ("Adelie", "Chinstrap")
SHADING = "Chance of Chinstrap"
NESTS = replace(conics.RING, class_names=SPECIES)
COLONIES = drawn.as_cases(views.POINTS, views.START.points)
LIMITS = steps(0.1, 3, 0.1)
MARKED = (-1, 1)
SKETCH = Points(
    label="Points",
    x=Axis("x₁", -2.6, 2.6),
    y=Axis("x₂", -2.6, 2.6),
    default=(
        *((x, y, 0) for x, y in ((-0.6, 0.4), (0.5, 0.6), (0.6, -0.4), (-0.4, -0.6))),
        *((x, y, 1) for x, y in ((-1.6, 0), (-0.8, 1.5), (0.9, 1.5), (1.6, 0), (0.8, -1.4), (-0.9, -1.5))),
    ),
)


@dataclass(frozen=True)
class Story(Curves):
    line: tuple[float, ...] = Handles(label="Your line", default=(0.42, 0.16, 0.58, 0.84)).field()
    limit: float = Slider(label="Chinstrap from", default=2.6, stops=LIMITS).field()
    morph: float = Slider(label="From the map to the squares", default=0, stops=steps(0, 1, 0.025)).field()
    points: tuple[Point, ...] = SKETCH.field()


def _coarse(label: str, default: float) -> float:
    return Slider(label=label, default=default, stops=steps(-2, 2, 0.25)).field()


@dataclass(frozen=True)
class ByHand(Story):
    """Two sliders share a phone's width, so they have fewer stops."""

    w1: float = _coarse("Weight w₁ of x₁²", 1)
    w2: float = _coarse("Weight w₂ of x₂²", 1)
    w3: float = _coarse("Weight w₃ of x₁", 0)
    w4: float = _coarse("Weight w₄ of x₂", 0)


OVAL = ByHand(w1=0.5, w2=1.5)


def _axes(reach: float) -> tuple[Axis, Axis]:
    ticks = tuple((at, words.number(at)) for at in range(-2, 3) if abs(at) < reach)
    return Axis("x₁: km east", -reach, reach, ticks), Axis("x₂: km north", -reach, reach, ticks)


def _map(reach: float) -> Axis:
    """For a picture in which no coordinate matters."""
    return Axis("", -reach, reach, ())


X, Y = _axes(1.95)
MAP = _map(1.95)
_AROUND = np.linspace(0, 2 * np.pi, 121)
_SHORE = (1.76 + 0.05 * np.sin(5 * _AROUND) + 0.04 * np.cos(8 * _AROUND + 1)) * np.exp(1j * _AROUND)
LAND = [marks.area(_SHORE.real, _SHORE.imag, GREY, 0.1), marks.line(_SHORE.real, _SHORE.imag, colour=GREY, width=1.5)]


def _island(nests: Cases, x: Axis, y: Axis, under: list[Mark], over: list[Mark]) -> Panel:
    named = replace(nests, class_names=SPECIES)
    # Together in one corner, as a key: neither species has a corner of its own.
    names = [
        marks.class_tag(x.at(0.99), y.at(0.1 - 0.06 * look), look, name, "left")
        for look, name in enumerate(named.class_names)
    ]
    return Panel("", x, y, [*under, *plane.scatter(named, 9), *over, *names], True, shading=SHADING)


@lru_cache(maxsize=1)
def fewest_by_a_line() -> int:
    """Tries every way of splitting the nests, in each of many directions."""
    angles = np.linspace(0, 2 * np.pi, 1440, endpoint=False)
    along = np.column_stack([np.cos(angles), np.sin(angles)]) @ NESTS.features.T
    return int(((along[:, None] >= along[:, :, None]) != NESTS.labels).sum(axis=2).min())


def straight(scene: Story) -> View:
    """The learner's line, with the Chinstraps on whichever side suits it better."""
    model = plane.line_through(scene.line, X, Y)
    wrong = (model.score(NESTS.features) >= 0) != NESTS.labels
    if wrong.mean() > 0.5:
        model, wrong = Model(-model.weights, -model.bias), ~wrong
    sides = plane.sides(model, X, Y)
    line = marks.line(*plane.level_line(model, X, Y), "Your line", ACCENT, 3).with_role("answer")
    count = int(wrong.sum())
    return View(
        [_island(NESTS, MAP, MAP, [*LAND, *sides], [line, plane.ringed(NESTS, wrong)])._replace(control="line")],
        words.mistakes(count),
        f"Chinstrap nests form a ring around the Adelie nests. Your line gets {count} of {len(NESTS)} wrong.",
        facts={"mistakes": count, "fewest": fewest_by_a_line(), "total": len(NESTS)},
    )


def distance(scene: Story) -> View:
    across, up = MARKED
    triangle = [
        marks.line([0, across, across], [0, 0, up], colour=ACCENT, width=2, dash="dash"),
        marks.line([0, across], [0, up], "Distance from the centre", ACCENT, 3),
        marks.dots(0, 0, "Centre", 10, ACCENT),
        marks.class_points(across, up, 1, "This nest", 17),
        marks.tag(across - 0.1, up + 0.2, f"({words.number(across)}, {up})", "top left", size=19),
    ]
    caption = "Every Chinstrap nest is further from the centre than every Adelie nest."
    return View([_island(NESTS, X, Y, LAND, triangle)], caption=caption, facts={"squares": across**2 + up**2})


def _conic(weights: conics.Weights, x: Axis, y: Axis, ringed: bool) -> View:
    """Explore's picture, with the nests' names on it."""
    view = conics.by_hand(weights)
    names = dict(zip(conics.RING.class_names, SPECIES, strict=True))
    layers = [
        mark._replace(style=mark.style._replace(name=names.get(mark.style.name, mark.style.name)))
        for mark in view.panels[0].marks
        if ringed or mark.style.role != "mistake"
    ]
    panel = Panel("", x, y, [*layers, *plane.corner_names(NESTS, x, y, "top left", "top right")], True, shading=SHADING)
    facts = {**view.facts, "mistakes": view.facts["total"] - view.facts["correct"]}
    return View([panel], caption=view.caption, facts=facts)


def circle(scene: Story) -> View:
    view, edge = _conic((1, 1, 0, 0, 0, -scene.limit), MAP, MAP, ringed=True), np.sqrt(np.array(LIMITS) / 2)
    panel = view.panels[0].dragged("limit", edge, -edge)
    return replace(view, panels=[panel], readouts=words.mistakes(view.facts["mistakes"]))


def shaped(scene: Story) -> View:
    view = _conic(scene.conic, *_axes(conics.X.high), ringed=False)
    panel = view.panels[0]
    equation = marks.tag(0, panel.y.at(0.02), view.facts["equation"], size=19)
    return replace(view, panels=[panel._replace(marks=[*panel.marks, equation])])


def _shaped_with(scene: Story, *more: Mark) -> View:
    view = shaped(scene)
    return replace(view, panels=[view.panels[0]._replace(marks=[*view.panels[0].marks, *more])])


def _reach(scene: Story) -> str:
    return f"{scene.w1**-0.5:.1f} km east and {scene.w2**-0.5:.1f} km north"


def oval(scene: Story) -> View:
    edge = np.cos(_AROUND) / OVAL.w1**0.5, np.sin(_AROUND) / OVAL.w2**0.5
    view = _shaped_with(scene, marks.line(*edge, "Target", ACCENT, dash="dash").with_role("guide"))
    closed = min(scene.w1, scene.w2) > 0
    yours = f"reaches {_reach(scene)}" if closed else "is no oval"
    matches = closed and max(abs(scene.w1**-0.5 - OVAL.w1**-0.5), abs(scene.w2**-0.5 - OVAL.w2**-0.5)) < 0.1  # km
    caption = f"The dashed oval reaches {_reach(OVAL)}. Your boundary {yours}."
    return replace(view, caption=caption, facts={**view.facts, "matches": matches})


def shifted(scene: Story) -> View:
    across, up = conics.by_hand(scene.conic).facts["centre"]
    return _shaped_with(scene, marks.dots(0.5, 0, "Target", 18, ACCENT, "cross"), marks.dots(across, up, "Centre", 10))


def lifted(scene: Story) -> View:
    """The nests and the circle on their way to (x₁², x₂²). The view follows them, so the axes are drawn as marks."""
    share = scene.morph
    moved = conics.towards_squares(NESTS.features, share)
    edge = conics.towards_squares(np.column_stack([np.cos(_AROUND), np.sin(_AROUND)]), share)
    zoom, origin = 1 + 0.25 * share, -1.5 * share
    ticks, ends = origin + zoom * np.array([0.0, 1, 2]), np.array([X.low, X.high])
    at_rest, square = share in (0, 1), "²" * (share == 1)
    numbers = ["0", "1", "2" if share else ""] if at_rest else [""] * 3
    axes = [
        marks.line([*ends, np.nan, origin, origin], [origin, origin, np.nan, *ends], colour=GREY, width=1.2),
        marks.labels(ticks - 0.07, [origin - 0.04] * 3, numbers, "bottom"),
        marks.labels([origin - 0.04] * 2, ticks[1:], numbers[1:], "left"),
        marks.tag(X.at(0.98) if at_rest else None, origin - 0.04, f"x₁{square}", "bottom left", size=19),
        marks.tag(origin + 0.06 if at_rest else None, Y.at(0.98), f"x₂{square}", "bottom right", size=19),
    ]
    nests, (across, up) = replace(NESTS, features=origin + zoom * moved), (origin + zoom * edge).T
    names = [marks.class_tag(X.at(0.98), Y.at(0.95 - 0.07 * look), look, SPECIES[look], "left") for look in (0, 1)]
    layers = [*axes, *plane.scatter(nests), marks.line(across, up, width=3), *names]
    is_straight = conics.is_straight(edge)
    caption = f"The boundary between the nests is {'a straight line' if is_straight else 'a closed curve'}."
    axis = MAP._replace(value_at=lambda position: (position - origin) / zoom)
    return View([Panel("", axis, axis, layers, True)], caption=caption, facts={"straight": is_straight})


def _fitted(cases: Cases, judged: Cases, scene: Story, x: Axis, y: Axis) -> tuple[list[Mark], Mark]:
    return views.curve(views.fits(cases, scene.penalty)[int(scene.degree) - 1], x, y, judged, "Mistake")


def moons(scene: Story) -> View:
    nests, x, y = COLONIES, _map(2), _map(1.7)
    curve, rings = _fitted(nests, nests, scene, x, y)
    count = len(rings.x)
    caption = f"Two colonies curl around each other. Degree {scene.degree:g} makes {words.count(count, 'mistake')}."
    enough = next(fit.degree for fit in views.fits(nests, scene.penalty) if not views.mistakes(fit, nests))
    return View(
        [_island(nests, x, y, curve, [rings])],
        {**words.mistakes(count), "features": str(len(powers(int(scene.degree))))},
        caption,
        facts={"mistakes": count, "degree": scene.degree, "enough": enough},
    )


def messy(scene: Story, held_out: bool = False) -> View:
    split, facts = views.split_of(scene), views.fit_facts(scene)
    nests = split.held if held_out else split.training
    curve, rings = _fitted(split.training, nests, scene, MAP, MAP)
    kind = "held-out" if held_out else "training"
    caption = f"Degree {scene.degree:g} gets {len(rings.x)} of the {len(nests)} {kind} nests wrong."
    return View(
        [_island(nests, MAP, MAP, curve, [rings])],
        words.mistakes(len(rings.x), kind + " {}"),
        caption,
        facts=facts,
    )


def penalised(scene: Story) -> View:
    view = messy(scene, held_out=True)
    return replace(view, readouts={"held-out log loss": words.fixed(view.facts["held"], 3)})


def small(scene: Story) -> View:
    """The held-out nests, for a card with little room."""
    view, split = messy(scene, held_out=True), views.split_of(scene)
    curve, _ = _fitted(split.training, split.held, scene, MAP, MAP)
    nests = plane.scatter(replace(split.held, class_names=SPECIES), 6)
    return replace(view, panels=[Panel("", MAP, MAP, [*curve, *nests], True, shading=SHADING)])


def both_counts(scene: Story) -> View:
    """The boundary, above the mistakes at every degree."""
    view, results = small(scene), views.results_of(scene)
    training, held = results.training_mistakes, results.held_mistakes
    layers = [
        marks.line(DEGREES, training, "Training", GREY, dash="dash"),
        marks.line(DEGREES, held, "Held out", ACCENT, 3),
        marks.tag(10.3, held[-1] + 3, "Held out", "top left", ACCENT),
        marks.tag(10.3, training[-1] + 0.5, "Training", "top left", GREY),
    ]
    chart = Panel("", views.DEGREE, Axis("Mistakes", -2, 43, ((0, "0"), (20, "20"), (40, "40"))), layers, height=0.75)
    return replace(view, panels=[*view.panels, chart.dragged("degree", DEGREES, held)])


def sketch(scene: Story) -> View:
    cases = drawn.as_cases(SKETCH, scene.points)
    if cases.classes_present < 2:
        return drawn.nothing_to_fit(SKETCH, cases)
    curve, rings = _fitted(cases, cases, scene, SKETCH.x, SKETCH.y)
    second = views.mistakes(views.fits(cases, scene.penalty)[1], cases)
    panel = Panel("", SKETCH.x, SKETCH.y, [*curve, *plane.scatter(cases, 10), rings], True, "points")
    count = len(rings.x)
    caption = f"Degree {scene.degree:g} makes {words.count(count, 'mistake')} on your points."
    readouts = {**words.mistakes(count), "at degree 2": str(second)}
    return View([panel], readouts, caption, facts={"mistakes": count, "at_degree_2": second})
