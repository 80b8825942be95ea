"""The opening's pictures: two kinds of penguin, and a line between them."""

from dataclasses import dataclass, replace

import numpy as np

from lib.datasets import bundled
from lib.figures import curve, marks, plane, words
from lib.figures.marks import ACCENT
from lib.figures.view import Axis, Panel, View
from lib.lesson_kit.controls import Handles, Slider, steps
from lib.lesson_kit.scene import Scene
from lib.model.arrays import Mask
from lib.model.fit import fit_standardised
from lib.model.logistic import Model, decide

BIRDS = bundled.penguins()
X, Y = plane.axes_for(BIRDS)
POINTS = [*plane.scatter(BIRDS, size=7), *plane.corner_names(BIRDS, X, Y, "top left", "top right")]
LENGTHS = steps(32, 58, 0.5)
FITTED = fit_standardised(BIRDS.features, BIRDS.labels, penalty=1)  # the model of the threshold lesson


@dataclass(frozen=True)
class Opening(Scene):
    length: float = Slider(label="Line at (mm)", default=48, stops=LENGTHS).field()
    line: tuple[float, ...] = Handles(label="Your line", default=(0.46, 0.14, 0.44, 0.84)).field()


ONE_WAY = Opening(line=(0.34, 0.14, 0.55, 0.84))


def measurements(scene: Opening) -> View:
    """Each measurement on its own, with a row for each species."""
    heights = 1 - BIRDS.labels + np.random.RandomState(0).uniform(-0.3, 0.2, len(BIRDS))
    panels, facts = [], {"total": len(BIRDS)}
    for name, axis, values in zip(("length", "depth"), (X, Y), BIRDS.features.T, strict=True):
        rows = plane.scatter(replace(BIRDS, features=np.column_stack([values, heights])), size=7)
        tags = [marks.class_tag(axis.at(0.01), 1.4 - row, row, BIRDS.class_names[row], "right") for row in (0, 1)]
        panels.append(Panel("", axis, Axis("", -0.45, 1.62, ()), [*rows, *tags]))
        mistakes = ((values >= values[:, None]) != BIRDS.labels).sum(axis=1)
        facts[name] = int(np.minimum(mistakes, len(BIRDS) - mistakes).min())
    caption = "The two species' bill lengths hardly overlap, but their bill depths overlap almost completely."
    return View(panels, caption=caption, facts=facts)


def _judged(panel: Panel, wrong: Mask, **facts: float) -> View:
    mistakes = int(wrong.sum())
    caption = f"{words.count(mistakes, 'penguin')} of {len(BIRDS)} on the wrong side of the line."
    return View([panel], words.mistakes(mistakes, "{}, ringed"), caption, facts={"mistakes": mistakes, **facts})


def upright(scene: Opening) -> View:
    wrong = (BIRDS.features[:, 0] >= scene.length) != BIRDS.labels
    sides = plane.sides(Model(np.array([1.0, 0.0]), -scene.length), X, Y)
    drawn = [
        *sides,
        *POINTS,
        curve.upright(scene.length, Y, "Boundary", dash="solid").with_role("answer"),
        *plane.pointed_out(BIRDS, wrong, size=7),
    ]
    panel = Panel("Penguins by bill length and depth", X, Y, drawn).dragged("length", LENGTHS, Y.at(0.08))
    return _judged(panel, wrong, length=scene.length)


def _own(scene: Opening) -> tuple[Model, Mask]:
    """The learner's line, with the Chinstraps on whichever side suits it better."""
    model = plane.line_through(scene.line, X, Y)
    wrong = (model.score(BIRDS.features) >= 0) != BIRDS.labels
    return (model, wrong) if wrong.mean() <= 0.5 else (Model(-model.weights, -model.bias), ~wrong)


def tilted(scene: Opening) -> View:
    model, wrong = _own(scene)
    line = marks.line(*plane.level_line(model, X, Y), "Boundary", ACCENT, 3).with_role("answer")
    drawn = [*plane.sides(model, X, Y), *POINTS, line, *plane.pointed_out(BIRDS, wrong, size=7)]
    return _judged(Panel("Penguins by bill length and depth", X, Y, drawn, control="line"), wrong)


def computers(scene: Opening) -> View:
    own, own_wrong = _own(scene)
    wrong = decide(FITTED.probability(BIRDS.features)) != BIRDS.labels
    drawn = [
        *plane.straight_shading(FITTED, X, Y),
        marks.line(*plane.level_line(own, X, Y), "Placed by hand", ACCENT, dash="dash"),
        *POINTS,
        plane.straight_boundary(FITTED, X, Y),
        *plane.pointed_out(BIRDS, wrong, size=7),
    ]
    whose = "the dashed line" if scene.line in (Opening().line, ONE_WAY.line) else "you (dashed)"
    return View(
        [Panel("The computer's line", X, Y, drawn, shading="Chance of Chinstrap")],
        {"mistakes by the computer": str(wrong.sum()), f"by {whose}": str(own_wrong.sum())},
        "The computer's line leans to the right, and the shading deepens away from it.",
        facts={"mistakes": int(wrong.sum())},
    )
