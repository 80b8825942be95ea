"""The cards' pictures: scores becoming shares, and the plane shared out among three species."""

from dataclasses import dataclass, replace

import numpy as np

from lib.datasets import bundled
from lib.figures import curve, marks, plane, words
from lib.figures.marks import CLASS_COLOURS, CLASS_SIGNS, GREY, INK, Mark
from lib.figures.view import Axis, Panel, View
from lib.lesson_kit.controls import Point, Slider, steps
from lib.lessons.softmax import views
from lib.lessons.softmax.views import PENALTY, POINTS, Map, Softmax, map_of
from lib.model.arrays import Floats
from lib.model.fit import fit_standardised
from lib.model.logistic import Model, sigmoid
from lib.model.softmax import softmax

SPECIES, BIRDS = bundled.SPECIES, bundled.penguins(bundled.SPECIES)
SCORES, DUEL = steps(-2, 2, 0.1), steps(-5, 5, 0.2)
COLUMNS = np.array([1, 3, 5]) / 6  # where the species' bars stand, above a strip that runs from 0 to 1
WIDE = Axis("", -0.02, 1.02, (), ruled=False)


@dataclass(frozen=True)
class Story(Softmax):
    # These scores have exponentials of 3.0, 1.5 and 0.5, to work with in the head.
    adelie: float = Slider(label="Adelie score", default=1.1, stops=SCORES).field()
    chinstrap: float = Slider(label="Chinstrap score", default=0.4, stops=SCORES).field()
    gentoo: float = Slider(label="Gentoo score", default=-0.7, stops=SCORES).field()
    shift: float = Slider(label="Add to every score", default=0, stops=steps(-1, 1, 0.1)).field()
    temperature: float = Slider(label="Temperature", default=1, stops=steps(0.6, 5, 0.1)).field()
    points: tuple[Point, ...] = replace(POINTS, classes=POINTS.classes[:4]).field()
    duel: float = Slider(label="Chinstrap score", default=-4, stops=DUEL).field()


def _map(scene: Story) -> Map:
    return map_of(bundled.penguins(SPECIES, (scene.x, scene.y)))


def _names(shown: Map) -> list[Mark]:
    return plane.corner_names(shown.cases, *shown.axes, "top left", "top right", "bottom right")


def newcomer(scene: Story, judged: bool = False) -> View:
    """A typical Gentoo, before the model that knows only the other two species."""
    shown, two = _map(scene), bundled.penguins()
    model = fit_standardised(two.features, two.labels, PENALTY)
    across, up = bird = np.median(BIRDS.features[BIRDS.labels == 2], axis=0)
    chance = float(model.probability(bird[None])[0])
    layers = [
        *(plane.straight_shading(model, *shown.axes) if judged else []),
        *plane.scatter(two, size=6),
        *([plane.straight_boundary(model, *shown.axes)] if judged else []),
        marks.class_points(across, up, 2, "A Gentoo", 16),
        marks.tag(across, up - 0.3, "A Gentoo", "bottom", CLASS_COLOURS[2], 17),
        *plane.corner_names(two, *shown.axes, "top left", "top right"),
    ]
    return View(
        [Panel("A new species", *shown.axes, layers, shading="Chance of Chinstrap")],
        {"is its chance of Chinstrap": words.chance(chance)} if judged else {},
        f"A Gentoo's bill is {across:g} mm long and {up:g} mm deep: as long as a Chinstrap's, but much thinner.",
        facts={"chance": chance},
    )


def exponential(scene: Story, raised: int = 3) -> View:
    """The first `raised` scores are followed up to the curve of e to the score."""
    x = Axis("Score", -1.5, 1.6, tuple((at, words.number(at)) for at in range(-1, 2)))
    y = Axis("e to the score", -1, 4.2, tuple((at, str(at)) for at in range(5)))
    scores = scene.scores
    heights = np.exp(scores)
    known = x.grid(80) if raised == 3 else np.linspace(0, x.high, 30)
    layers = [marks.line(x.ends, [0, 0], colour=GREY, width=1.5), marks.line(known, np.exp(known), "e to the score")]
    for look, (name, score, height) in enumerate(zip(SPECIES, scores.tolist(), heights.tolist(), strict=True)):
        shown, colour = look < raised, CLASS_COLOURS[look]
        layers += [
            marks.line([score] * 2, [0, height * shown], colour=colour),
            marks.class_points(score, height if shown else np.nan, look, name, 13),
            marks.tag(score, height * shown + 0.1, words.fixed(height, 1) if shown else "?", "top left", colour, 20),
            marks.tag(score, -0.1, f"{name}\n{words.number(score)}", "bottom", colour),
        ]
    caption = ", ".join(f"{name} scores {words.number(score)}" for name, score in zip(SPECIES, scores, strict=True))
    return View([Panel("Raising e to each score", x, y, layers)], caption=f"{caption}.", facts={"raised": heights[2]})


def _strip(probability: Floats, low: float, high: float) -> list[Mark]:
    """One whole, split among the species. A share too narrow for its number goes without."""
    layers = []
    for look, (share, end) in enumerate(zip(probability.tolist(), probability.cumsum().tolist(), strict=True)):
        start, text = end - share, f"{share:.2f}" if share < 0.995 else "over 0.99"
        text = f"{CLASS_SIGNS[look]} " * (share > 0.16) + text
        layers += [
            marks.area([start, start, end, end], [low, high, high, low], CLASS_COLOURS[look], 0.45),
            marks.tag(end - share / 2 if share > 0.085 else None, (low + high) / 2, text, "centre", INK, 15),
        ]
    return layers


def recipe(scene: Story, held: str = "", shared: bool = True, tallest: float = 7.4) -> View:
    """A bar for each exponential, and under them the same bars laid end to end."""
    scores, probability = scene.scores, softmax(scene.scores, scene.temperature)
    heights, ends = np.exp(scores / scene.temperature), probability.cumsum()
    y = Axis("e to the score", -0.72 * tallest, 1.24 * tallest, ())
    foot, top, bottom = -0.26 * tallest, -0.42 * tallest, -0.6 * tallest
    layers: list[Mark] = []
    for look, (name, at, height, end) in enumerate(zip(SPECIES, COLUMNS, heights, ends, strict=True)):
        colour, score = CLASS_COLOURS[look], words.number(scores[look])
        divided = "" if scene.temperature == 1 else f" ÷ {scene.temperature:g}"
        flow = [at - 0.11, at - 0.11, end - probability[look], end, at + 0.11, at + 0.11]
        layers += [
            marks.area(flow, [0, foot, top, top, foot, 0], colour, 0.1 * shared),
            marks.bars(at, height, 0.22, colour, name),
            marks.tag(at, height + 0.07 * tallest, words.fixed(height, 1), "top", INK, 19),
            marks.tag(at, -0.07 * tallest, f"{CLASS_SIGNS[look]} {name}", "centre", colour),
            marks.labels(at, -0.18 * tallest, [f"score {score}{divided}"], "centre", 14),
        ]
    if shared:
        layers += _strip(probability, bottom, top)
    else:
        layers += [
            marks.area([0, 0, 1, 1], [bottom, top, top, bottom], GREY, 0.2),
            marks.tag(0.5, (top + bottom) / 2, "?", "centre", INK, 19),
        ]
    layers.append(marks.labels(0.5, -0.66 * tallest, ["Probabilities: shares of the total"], "centre"))
    panel = Panel("From scores to shares", WIDE, y, layers)
    if held:
        panel = panel.dragged(held, COLUMNS[views.SCORES.index(held)], np.exp(SCORES))
    view = views.shares(scene)
    sizes = ", ".join(f"{name} {height:.1f}" for name, height in zip(SPECIES, heights, strict=True))
    facts = {**view.facts, "size": heights[0]}
    return View([panel], caption=f"The bars are {sizes}. " + view.caption * shared, facts=facts)


def duel(scene: Story) -> View:
    """Two species. The dots so far trace a curve, which is named once the goal is reached."""
    x, y = Axis("Chinstrap score", -5.6, 5.6), curve.probability_axis("Chinstrap's share")
    scores = np.array([*DUEL, scene.duel])
    *every, share = softmax(np.column_stack([0 * scores, scores]))[:, 1].tolist()
    passed = np.array(DUEL) <= scene.duel
    layers: list[Mark] = []
    if nine := abs(share - 0.9) < 0.02:
        layers += [
            curve.logistic_curve(Model(np.ones(1), 0), x, "Sigmoid"),
            marks.tag(0.6, 0.5, "The sigmoid", "right", INK, 17),
        ]
    layers.append(marks.class_points(np.array(DUEL)[passed], np.array(every)[passed], 1, "Softmax", 8))
    return View(
        [Panel("Softmax with two species", x, y, layers).dragged("duel", DUEL, every)],
        {"is Chinstrap's share": words.chance(share)},
        f"Adelie scores 0 and Chinstrap {words.number(scene.duel)}, so Chinstrap gets {words.chance(share)}.",
        facts={"share": share, "rest": 1 - share, "nine": nine},
    )


def birds(scene: Story) -> View:
    shown = _map(scene)
    panel = Panel("Three species", *shown.axes, [*shown.points, *_names(shown)])
    return View([panel], caption="Each of the three species forms a cloud of its own.")


def regions(scene: Story) -> View:
    shown = _map(scene)
    # Along a straight border, two scores tie in the middle as well as at the ends.
    ends = np.column_stack([shown.borders.x, shown.borders.y])
    middles = ends[~np.isnan(ends[:, 0])].reshape(-1, 2, 2).mean(axis=1)
    _, second, first = np.sort(shown.model.scores(middles)).T
    panel = Panel("Three regions", *shown.axes, [*shown.shading, shown.borders, *shown.points, *_names(shown)])
    caption = "Three straight boundaries meet in one point, and give each species a region."
    return View([panel], caption=caption, facts=shown.facts | {"bend": float((first - second).max())})


def probed(scene: Story) -> View:
    shown, view = _map(scene), views.species(scene)
    probability = softmax(shown.model.scores(shown.probe(scene.probe)[0]))
    strip = Panel("", WIDE, Axis("", 0, 1, ()), _strip(probability, 0, 1), height=0.12)
    caption = "This bird gets " + ", ".join(f"{name} {chance}" for name, chance in view.readouts.items()) + "."
    panel = regions(scene).panels[0]._replace(title="", control="probe")
    return View([panel, strip], caption=caption, facts=view.facts)


def squeezed(scene: Story, fitted: bool = True) -> View:
    shown = _map(scene)
    x, y = shown.axes
    places = ((0.68, 0.08), (0.68, 0.03), (0.02, 0.96))
    names = [
        marks.class_tag(x.at(across), y.at(up), look, SPECIES[look], "right")
        for look, (across, up) in enumerate(places)
    ]
    layers = [*([*shown.shading, shown.borders] if fitted else []), *shown.points, *names]
    caption = "Adelies and Chinstraps are mixed together, and Gentoos lie apart." + shown.note * fitted
    return View([Panel("Other measurements", *shown.axes, layers)], caption=caption, facts=shown.facts)


def rest(scene: Story) -> View:
    shown, view = _map(scene), views.rest(scene)
    answers = sigmoid(shown.against_the_rest.scores(shown.probe(scene.probe)[0]))
    panel = view.panels[0]
    sum_of = " + ".join(f"{sign} {answer:.2f}" for sign, answer in zip(CLASS_SIGNS, answers, strict=False))
    return View(
        [panel._replace(marks=[*panel.marks, *_names(shown)])],
        {f"≈ {sum_of}": f"{answers.round(2).sum():.2f}"},
        "Here the models give " + ", ".join(f"{name} {p:.2f}" for name, p in zip(SPECIES, answers, strict=True)) + ".",
        facts={"sum": float(answers.round(2).sum()), "claims": int((answers.round(2) >= 0.5).sum())},
    )


def drawing(scene: Story) -> View:
    view = views.draw(scene)
    readouts = {"regions": str(view.facts["regions"])} if view.facts else {}
    return replace(view, panels=[view.panels[0]._replace(same_scale=False)], readouts=readouts)
