"""The pictures of the Adelie penguins: the contest, and what a fitted model keeps of its birds."""

from dataclasses import dataclass, replace

import numpy as np

from lib.datasets import bundled
from lib.figures import marks, plane, words
from lib.figures.marks import ACCENT, Mark
from lib.figures.view import Axis, Panel, View
from lib.lesson_kit.controls import Handles
from lib.lessons.trust.views import Trust, trained, wrong
from lib.model.logistic import Model
from lib.model.split import hold_out

BIRDS = bundled.adelie_sexes()
# A sample that misleads more than most: a line can get all twelve right, but only by leaning the wrong way.
_SHOWN = hold_out(BIRDS.labels, 12 / len(BIRDS), seed=394)
FEW, HIDDEN = BIRDS.only(_SHOWN), BIRDS.only(~_SHOWN)
X, Y = Axis(BIRDS.feature_names[0], 31, 47), Axis(BIRDS.feature_names[1], 14.6, 22.6)
NAMES = plane.corner_names(BIRDS, X, Y, "bottom left", "top right")


@dataclass(frozen=True)
class Entry(Trust):
    line: tuple[float, ...] = Handles(label="Your line", default=(0.15, 0.3, 0.85, 0.3)).field()


PERFECT = Entry(line=(0.385, 0.2, 0.605, 0.85))


def _model(scene: Entry) -> Model:
    """With the males on whichever side suits the twelve better."""
    model = plane.line_through(scene.line, X, Y)
    return Model(-model.weights, -model.bias) if wrong(model, FEW).mean() > 0.5 else model


def _yours(scene: Entry) -> Mark:
    return marks.line(*plane.level_line(_model(scene), X, Y), "Your line", ACCENT, 3).with_role("answer")


def _panel(*layers: Mark) -> Panel:
    return Panel("Adelie penguins' bills", X, Y, [*layers, *NAMES])


def contest(scene: Entry) -> View:
    model = _model(scene)
    missed = wrong(model, FEW)
    panel = _panel(*plane.sides(model, X, Y), _yours(scene), *plane.scatter(FEW, 12), plane.ringed(FEW, missed))
    return View(
        [panel._replace(control="line")],
        words.mistakes(count := int(missed.sum())),
        f"The males tend to have longer bills. Your line gets {count} of the {len(FEW)} birds wrong.",
        facts={"mistakes": count},
    )


def hidden(scene: Entry, revealed: bool = False) -> View:
    """The perfect line, and the learner's own if they have moved it."""
    perfect, has_entered = _model(PERFECT), scene.line != Entry().line
    facts = {
        "before": 1 - wrong(_model(scene), FEW).mean(),
        "after": 1 - wrong(_model(scene), HIDDEN).mean(),
        "perfect": 1 - wrong(perfect, HIDDEN).mean(),
        "sound": 1 - wrong(trained(BIRDS), HIDDEN).mean(),
        "hidden": len(HIDDEN),
    }
    layers = [
        _yours(scene) if has_entered else marks.line([], []).with_role("answer"),
        marks.line(*plane.level_line(perfect, X, Y), "The perfect line", width=3.5, dash="dash"),
        *(plane.scatter(HIDDEN, 7) if revealed else plane.scatter(FEW, 12)),
    ]
    readouts = {"right by your line": f"{facts['before']:.0%}"}
    caption = "A steep dashed line has all six females on its left, and all six males on its right."
    if revealed:
        readouts = {"dashed": f"{facts['perfect']:.0%}", f"yours, was {facts['before']:.0%}": f"{facts['after']:.0%}"}
        caption = "Many hidden males with deep bills are left of the dashed line, and many females are right of it."
    return View([_panel(*layers)], readouts if has_entered else {}, caption, facts=facts)


def remember(scene: Trust, revealed: bool = False) -> View:
    """The answer takes away all the birds but the one that is asked about."""
    model = trained(HIDDEN)
    chances = model.probability(HIDDEN.features)
    row = int(np.where(HIDDEN.labels == 0, chances, 0).argmax())
    (x, y), (w1, w2) = HIDDEN.features[row], model.weights
    kept = f"Weights: {words.fixed(w1)} and {words.fixed(w2)}\nBias: {words.fixed(model.bias)}"
    layers = [
        *plane.sides(model, X, Y),
        plane.straight_boundary(model, X, Y),
        *([marks.tag(X.at(0.02), Y.at(0.22), kept, "right")] if revealed else plane.scatter(HIDDEN, 6)),
        marks.class_points(x, y, 0, "This female", 12),
        marks.frames(x, y, ""),
    ]
    caption = "The framed female is on the males' side of the boundary." + f" {kept}." * revealed
    return View([_panel(*layers)], caption=caption.replace("\n", ". "), facts={"chance": float(chances[row])})


def learning(scene: Trust, revealed: bool = False) -> View:
    model, again = trained(FEW), trained(BIRDS)
    layers = [plane.straight_boundary(model, X, Y), *plane.scatter(FEW, 12)]
    view = View([_panel(*layers)], caption="The boundary is nearly upright.", facts={"hidden": len(HIDDEN)})
    if not revealed:
        return view
    retrained = marks.line(*plane.level_line(again, X, Y), "If trained again", ACCENT, dash="dash")
    panel = _panel(layers[0], retrained, *plane.scatter(HIDDEN, 7))
    return replace(view, panels=[panel], caption="The boundary has not moved. A dashed one leans, and fits better.")
