"""The cards' pictures: close up on the eight tumours, with the outlier named wherever it is."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from lib.datasets.cases import Cases
from lib.figures import curve, marks, plane, words
from lib.figures.marks import ACCENT, CLASS_COLOURS, GREY, Mark
from lib.figures.view import Axis, Panel, View
from lib.lesson_kit import drawn
from lib.lesson_kit.controls import Slider, Whole, steps
from lib.lessons.linear_failure import views
from lib.lessons.linear_failure.views import EIGHT, FIRST_LINE, PENALTY, POINTS, SIZE, LinearFailure, nine, straight
from lib.model.fit import fit, least_squares
from lib.model.logistic import Model, decide

FIRST = drawn.as_cases(POINTS, EIGHT)
CLOSE, WIDE = SIZE._replace(high=31.5), SIZE._replace(high=97)
HEIGHT = Axis("Prediction", -0.3, 1.36, ((0, "0"), (0.5, "0.5"), (1, "1")))
TALL = Axis("Prediction", -0.4, 4.5, tuple((at, str(at)) for at in range(5)))
TILTS = range(0, 126, 5)
SIZES, OUTLIER_SIZES = steps(1.5, 29.5, 1), range(32, 91)
MISSED = CLASS_COLOURS[4]


@dataclass(frozen=True)
class Story(LinearFailure):
    cut: float = Slider(label="Boundary (mm)", default=23.5, stops=SIZES).field()
    size: float = Slider(label="Size (mm)", default=25, stops=range(1, 31)).field()
    tilt: float = Slider(label="Pull", default=0, stops=TILTS).field()
    label: int = Whole(label="The outlier's label", default=1, low=0, high=1).field()
    # The line gives way to the outlier in the first half, and the picture closes in on the eight in the second.
    refit: float = Slider(label="Refit", default=0, stops=steps(0, 1, 0.02)).field()


BENIGN = marks.tag(3, -0.19, "Benign", "right", CLASS_COLOURS[0], 15)
NAMES = [BENIGN, marks.tag(18.5, 1.23, "Malignant", "right", CLASS_COLOURS[1], 15)]


def _tilted(size: float, share: float) -> Model:
    """This share of the way from the first line to the one that is fitted with the outlier."""
    cases = nine(size)
    last = least_squares(cases.features, cases.labels)
    weights = FIRST_LINE.weights + share * (last.weights - FIRST_LINE.weights)
    return Model(weights, FIRST_LINE.bias + share * (last.bias - FIRST_LINE.bias))


def eight(scene: Story) -> View:
    y = Axis("Label", HEIGHT.low, HEIGHT.high, ((0, "0"), (1, "1")))
    wrong = (FIRST.features[:, 0] >= scene.cut) != FIRST.labels
    layers = [
        plane.sheet([0, scene.cut, scene.cut, 0], np.repeat(y.ends, 2), 0),
        plane.sheet([scene.cut, CLOSE.high, CLOSE.high, scene.cut], np.repeat(y.ends, 2), 1),
        curve.upright(scene.cut, y, "Boundary", dash="solid").with_role("answer"),
        *plane.scatter(FIRST, size=14),
        marks.rings(FIRST.features[wrong, 0], FIRST.labels[wrong], size=26),
        marks.tag(2, 0.13, "Benign", "right", CLASS_COLOURS[0], 15),
        marks.tag(31, 1.15, "Malignant", "left", CLASS_COLOURS[1], 15),
    ]
    panel = Panel("Eight tumours by size", CLOSE, y, layers).dragged("cut", SIZES, 0.5)
    caption = f"Four small tumours are benign and four larger ones malignant. The boundary is at {scene.cut:g} mm."
    return View([panel], words.mistakes(int(wrong.sum())), caption, facts={"mistakes": int(wrong.sum())})


def reading(scene: Story) -> View:
    sizes = np.arange(1.0, 31)
    height = float(FIRST_LINE.score(np.array([scene.size], dtype=float)))
    layers = [
        straight(FIRST_LINE, CLOSE, "Fitted line"),
        marks.line([scene.size, scene.size, 0], [HEIGHT.low, height, height], colour=ACCENT, width=1.5, dash="dot"),
        *plane.scatter(FIRST, size=14),
        marks.dots(scene.size, height, "The new tumour", 9, ACCENT).with_role("answer"),
        *NAMES,
    ]
    panel = Panel("A straight line through the labels", CLOSE, HEIGHT, layers)
    return View(
        [panel.dragged("size", sizes, FIRST_LINE.score(sizes[:, None]))],
        caption=f"The line rises from left to right. At {scene.size:g} mm it predicts {words.fixed(height)}.",
        facts={"prediction": height, "size": scene.size},
    )


def _fitted(
    model: Model, cases: Cases, x: Axis, bent: bool = False, judged: bool = True
) -> tuple[list[Mark], dict[str, Any]]:
    """A fit with its threshold, its boundary and its mistakes."""
    predicted = model.probability(cases.features) if bent else model.score(cases.features)
    wrong, cut = decide(predicted) != cases.labels, curve.crossing(model, 0 if bent else 0.5)
    size = 14 - 5 * (x.high - CLOSE.high) / (WIDE.high - CLOSE.high)
    fitted = curve.logistic_curve(model, WIDE, "Fitted curve") if bent else straight(model, WIDE, "Fitted line")
    layers = [
        marks.guide(x.ends, [0.5, 0.5]),
        fitted.with_role("answer") if judged else fitted,
        *plane.scatter(cases.only(slice(len(EIGHT))), size=round(size)),
    ]
    if judged:
        seen = cut if cut is not None and x.low < cut < x.high else None
        layers += [
            marks.line(
                [] if seen is None else [seen] * 2, [] if seen is None else (HEIGHT.low, 1.14), "Boundary", ACCENT
            ),
            marks.tag(seen, 0.24, f" Boundary:\n {words.fixed(seen or 0, 1)} mm", "right", ACCENT),
            marks.rings(FIRST.features[wrong[:8], 0], FIRST.labels[wrong[:8]], size=round(1.8 * size)),
        ]
    misses = int(wrong[cases.labels == 1].sum())
    return layers, {"cut": cut, "mistakes": int(wrong.sum()), "misses": misses}


def threshold(scene: Story, judged: bool = False) -> View:
    layers, facts = _fitted(FIRST_LINE, FIRST, CLOSE, judged=judged)
    layers += [marks.tag(0.3, 0.52, "Threshold", "top right"), *NAMES]
    readouts = words.mistakes(facts["mistakes"]) if judged else {}
    caption = "A dotted level at 0.5 crosses the fitted line."
    return View([Panel("The line and the threshold", CLOSE, HEIGHT, layers)], readouts, caption, facts=facts)


def _outlier(size: float, label: int = 1, mark_size: float = 22) -> Mark:
    return marks.class_points(size, label, label, "The outlier", mark_size)


def _patients(facts: dict[str, Any]) -> dict[str, str]:
    return {"missed, with cancer": str(facts["misses"])}


def arrival(scene: Story) -> View:
    cases, pull, zoom = nine(scene.outlier), min(1, 2 * scene.refit), max(0, 2 * scene.refit - 1)
    line = _tilted(scene.outlier, pull)
    x = SIZE._replace(high=WIDE.high * (CLOSE.high / WIDE.high) ** zoom)
    layers, facts = _fitted(line, cases, x)
    named = f"New: {scene.outlier:g} mm" + "\nfar right →" * (x.high < scene.outlier)
    layers += [
        _outlier(scene.outlier),
        marks.tag(x.at(0.99), 0.8, named, "left", CLASS_COLOURS[1]),
        marks.tag(17 if zoom == 1 else None, 1.15, "Missed", "top", MISSED),
        *([BENIGN] if zoom == 1 else []),
    ]
    caption = f"The boundary is at {facts['cut']:.1f} mm. The new tumour is far to the right, at {scene.outlier:g} mm."
    panel = Panel("The eight tumours and the new one", x, HEIGHT, layers)
    return View([panel], _patients(facts) if scene.refit else {}, caption, facts=facts | {"size": scene.outlier})


def pair(scene: Story, bent: bool = False) -> View:
    """The eight close up, above the whole range."""
    label = scene.label
    cases = nine(scene.outlier, label)
    model = fit(cases.features, cases.labels, PENALTY) if bent else least_squares(cases.features, cases.labels)
    close, facts = _fitted(model, cases, CLOSE, bent)
    window = marks.area([0, CLOSE.high, CLOSE.high, 0], np.repeat(HEIGHT.ends, 2), GREY, 0.13)
    whole = [
        window,
        *_fitted(model, cases, WIDE, bent, judged=False)[0],
        _outlier(scene.outlier, label, 15),
        marks.tag(
            min(scene.outlier, 84),
            0.2 + 0.6 * (1 - label),
            f"{scene.outlier:g} mm",
            "centre",
            CLASS_COLOURS[label],
        ),
    ]
    below = Panel("All nine tumours", WIDE, HEIGHT._replace(label="", ticks=((0, "0"), (1, "1"))), whole)
    panels = [
        Panel("Close up on the first eight", CLOSE._replace(label=""), HEIGHT, [*close, *NAMES], height=1.55),
        below.dragged("outlier", OUTLIER_SIZES, label),
    ]
    caption = (
        f"With the ninth tumour at {scene.outlier:g} mm, {words.count(facts['misses'], 'patient')} would be missed."
    )
    return View(panels, _patients(facts), caption, facts=facts | {"size": scene.outlier})


def gap(scene: Story) -> View:
    facts, cases = views.why(scene).facts, nine(scene.outlier)
    top = facts["predicted"]
    layers = [
        marks.whiskers(cases.features[:, 0], cases.labels, FIRST_LINE.score(cases.features), "Gap", MISSED),
        straight(FIRST_LINE, WIDE, "The first line"),
        *plane.scatter(FIRST, size=9),
        _outlier(scene.outlier),
        marks.dots(scene.outlier, top, size=9),
        marks.tag(scene.outlier - 3, top + 0.15, f"Prediction: about {top:.0f}", "left"),
        marks.tag(scene.outlier - 1, (top + 1) / 2, "Gap", "left", MISSED),
        marks.tag(scene.outlier + 5, 0.62, "Label: 1", "left", CLASS_COLOURS[1]),
    ]
    caption = f"At {scene.outlier:g} mm the first line has climbed to about {top:.0f}, far above the label of 1."
    return View([Panel("The first line, carried on to the outlier", WIDE, TALL, layers)], caption=caption, facts=facts)


def flattened(scene: Story) -> View:
    cases, line = nine(scene.outlier), _tilted(scene.outlier, scene.tilt / 100)
    predicted = line.score(cases.features)
    wrong, total = decide(predicted) != cases.labels, float(((predicted - cases.labels) ** 2).sum())
    layers = [
        marks.whiskers(cases.features[:, 0], cases.labels, predicted, "Gap", MISSED),
        marks.guide(WIDE.ends, [0.5, 0.5]),
        marks.labels(WIDE.high, 0.45, ["Threshold"], "bottom left"),
        straight(line, WIDE, "Your line").with_role("answer"),
        *plane.scatter(FIRST, size=9),
        _outlier(scene.outlier, mark_size=14),
        marks.rings(cases.features[wrong, 0], cases.labels[wrong]),
    ]
    first, last = (float(_tilted(scene.outlier, share).score(cases.features)[-1]) for share in (0, 1))
    panel = Panel("The line and its gaps", WIDE, TALL, layers)
    facts = {"total": total, "tilt": scene.tilt, "misses": int(wrong.sum())}
    return View(
        [panel.dragged("tilt", scene.outlier, first + (last - first) * np.array(TILTS) / 100)],
        {"total squared error": words.fixed(total), "missed": str(facts["misses"])},
        f"The line predicts {predicted[-1]:.1f} for the outlier.",
        facts=facts,
    )


def both(scene: Story) -> View:
    cases = nine(scene.outlier)
    layers = [
        straight(least_squares(cases.features, cases.labels), WIDE, "Linear regression", GREY),
        curve.logistic_curve(fit(cases.features, cases.labels, PENALTY), WIDE, "Logistic regression"),
        *plane.scatter(FIRST, size=9),
        _outlier(scene.outlier, mark_size=15),
        marks.tag(38, 0.3, "Dotted: linear regression\nSolid: logistic regression", "bottom right", size=13),
    ]
    panel = Panel("The line and the curve", WIDE, HEIGHT, layers).dragged("outlier", OUTLIER_SIZES, 1)
    return View([panel], caption="As the outlier moves, the dotted line tilts and the curve stays where it is.")


def _both_fits(view: View) -> View:
    """Explore's two panels, with the words that a card uses."""
    panels = [panel._replace(title=title) for panel, title in zip(view.panels, ("The line", "The curve"), strict=True)]
    counts = {f"wrong by the {name}": str(view.facts[f"{name}_mistakes"]) for name in ("line", "curve") if view.facts}
    return replace(view, panels=[panels[0]._replace(x=panels[0].x._replace(label="")), panels[1]], readouts=counts)


def real(scene: Story) -> View:
    return _both_fits(views.real(scene))


def own(scene: Story) -> View:
    return _both_fits(views.draw(scene))
