"""The cards' pictures of patients and payments. The birds are in birds.py."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from lib.datasets import traps
from lib.datasets.cases import Cases
from lib.figures import curve, marks, plane
from lib.figures.marks import ACCENT, CLASS_COLOURS, GREY, INK
from lib.figures.view import Axis, Panel, View
from lib.lesson_kit.controls import Slider, steps
from lib.lessons.trust import views
from lib.lessons.trust.views import Trust, bare, box, laid_out, trained, wrong
from lib.model.arrays import Mask
from lib.model.logistic import Model, sigmoid
from lib.model.metrics import Forecasts
from lib.model.split import hold_out

CUTS, MONTHS = steps(0, 1, 0.1), range(13)
TEN = Forecasts(np.array(steps(0.05, 0.95, 0.1)), np.array([0, 0, 0, 1, 0, 1, 1, 0, 1, 1]))
SHARES = tuple((at, f"{at:.0%}") for at in steps(0, 1, 0.2))
ALARMS, CAUGHT = Axis("False alarms among the healthy", -0.05, 1.05, SHARES), Axis("Ill caught", -0.08, 1.08, SHARES)


@dataclass(frozen=True)
class Story(Trust):
    result: float = Slider(label="Towards the result", default=0, stops=steps(0, 1, 0.04)).field()
    day: float = Slider(label="Days since arrival", default=traps.STAY, stops=steps(0, traps.STAY, 0.5)).field()
    cut: float = Slider(label="Threshold", default=1, stops=CUTS).field()
    allowed: float = Slider(label="False alarms allowed (%)", default=5, stops=range(5, 100, 5)).field()
    month: float = Slider(label="Months in use", default=0, stops=MONTHS, whole=True).field()


@cache
def _hundred_records() -> tuple[Cases, Mask]:
    """Held out from the model's training, with the model's mistakes."""
    records = traps.poor_health()
    held = hold_out(records.labels, 100 / len(records), seed=3)
    return records.only(held), wrong(trained(records.only(~held)), records.only(held))


def baseline(scene: Story, revealed: bool = False) -> View:
    cases, missed = _hundred_records()
    crowd, poor = laid_out(cases, *np.indices((10, 10), dtype=float).reshape(2, -1)), cases.labels == 1
    x, y = bare(-0.7, 9.7), bare(-0.7, 10.7)
    layers = [
        *plane.scatter(crowd, 11),
        *([marks.rings(crowd.features[poor, 0], crowd.features[poor, 1], size=24)] if revealed else []),
        *plane.corner_names(cases, x, y, "top left", "top right"),
    ]
    facts = {"model": int((~missed).sum()), "baseline": int((~poor).sum()), "poor": int(poor.sum())}
    readouts = {"right by the model": str(facts["model"])}
    readouts |= {"right by the rival": str(facts["baseline"])} if revealed else {}
    caption = f"Of 100 people, {facts['poor']} are in fair or poor health."
    return View([Panel("100 people", x, y, layers)], readouts, caption, facts=facts)


def positive(scene: Story) -> View:
    return views.positive(scene, scene.result)


def spoiled(scene: Story) -> View:
    return views.spoiled(scene, scene.result)


def leak(scene: Story) -> View:
    model, cases = trained(traps.infections(300, seed=0)), traps.infections(60, seed=2, day=scene.day)
    x, y = Axis(cases.feature_names[0], 35.6, 39.3), Axis(cases.feature_names[1], -1.5, 21.5)
    missed, infected = wrong(model, cases), cases.labels == 1
    layers = [
        *plane.sides(model, x, y),
        plane.straight_boundary(model, x, y),
        *plane.scatter(cases, 9),
        marks.class_tag(x.at(0.02), y.at(0.95), 1, "Infected", "right"),
        marks.class_tag(x.at(0.02), y.at(0.87), 0, "No infection", "right"),
    ]
    facts = {"accuracy": 1 - missed.mean(), "caught": int((~missed[infected]).sum()), "infected": int(infected.sum())}
    return View(
        [Panel("Simulated patients", x, y, layers)],
        {"infections caught": str(facts["caught"])},
        f"The model predicts an infection above a sloping line. On day {scene.day:g}, the most doses that anyone has "
        f"had is {cases.features[:, 1].max():.0f}.",
        facts=facts,
    )


def gaps(scene: Story, revealed: bool = False) -> View:
    earlier, cases = traps.walks(400, seed=0), traps.walks(100, seed=263)
    model, gap = trained(earlier.only(~np.isnan(earlier.features[:, 0]))), np.isnan(cases.features[:, 0])
    timed, dropped = cases.only(~gap), cases.only(gap)
    x, y = Axis(cases.feature_names[0], 0.2, 1.65), bare(-0.1, 3.7)
    placed = laid_out(timed, timed.features[:, 0], np.random.RandomState(0).uniform(0.1, 1.6, len(timed)))
    row, seat = np.divmod(np.arange(len(dropped)), 10)
    across, up = x.at(0.14) + 0.08 * x.span * seat, 3 - 0.33 * row
    unknown = marks.labels(across, up, ["?"] * len(dropped), "centre", 18)
    missed, frail = wrong(model, timed), timed.labels == 1
    layers = [
        box(x.at(0.04), x.at(0.96), 2.4, 3.65),
        marks.tag(x.at(0.5), 3.38, "No speed recorded: dropped", "centre"),
        *(plane.scatter(laid_out(dropped, across, up), 12) if revealed else [unknown]),
        curve.upright(curve.crossing(model), y._replace(high=2.2), "Boundary", dash="solid"),
        *plane.scatter(placed, 9),
        marks.class_tag(x.at(0.02), 2, 1, "Frail", "right"),
        marks.class_tag(x.at(0.98), 2, 0, "Not frail", "left"),
    ]
    facts = {
        "caught": int((~missed[frail]).sum()),
        "seen": int(frail.sum()),
        "gaps": len(dropped),
        "unseen": int(dropped.labels.sum()),
        "frail": int(cases.labels.sum()),
    }
    caption = f"Of {len(timed)} patients with a speed, {facts['seen']} are frail, and they walk slowly."
    readouts = {"frail patients caught": f"{facts['caught']} of {facts['frail' if revealed else 'seen']}"}
    return View([Panel("Simulated patients", x, y, layers)], readouts, caption, facts=facts)


def roc(scene: Story) -> View:
    """The curve as far as the threshold has come down."""
    passed, counts = int((TEN.probability >= scene.cut).sum()), TEN.confusion(scene.cut)
    alarms, caught = (shares[: passed + 1] for shares in TEN.roc)
    patients = Cases(np.column_stack([TEN.probability, np.full(10, 0.6)]), TEN.labels, class_names=("Healthy", "Ill"))
    x, y = curve.probability_axis("The model's chance of illness"), bare(-1, 1)
    strip = [
        box(scene.cut, x.high, *y.ends, CLASS_COLOURS[1], 0.1),
        curve.upright(scene.cut, y, "Threshold", ACCENT, "solid"),
        *plane.scatter(patients, 11),
    ]
    built = [
        marks.line(alarms, caught, "ROC curve"),
        marks.dots(alarms, caught, size=7),
        marks.dots(alarms[-1], caught[-1], "This threshold", 14, ACCENT).with_role("answer"),
    ]
    return View(
        [
            Panel("Ten patients: ● healthy, ▲ ill", x, y, strip, height=0.5).dragged("cut", CUTS, -0.4),
            Panel("Their ROC curve", ALARMS, CAUGHT, built),
        ],
        caption=f"At {scene.cut:g}, we catch {counts.caught} of 5 ill, and alarm {counts.false_alarms} of 5 healthy.",
        facts=counts._asdict(),
    )


@cache
def _rivals() -> dict[str, Forecasts]:
    first, second, labels = traps.rival_scores(600, seed=0)
    return {"A": Forecasts(sigmoid(first), labels), "B": Forecasts(sigmoid(second), labels)}


def compare(scene: Story, revealed: bool = False) -> View:
    limit, layers, facts = scene.allowed / 100, [marks.guide([0, 1], [0, 1])], dict[str, float]()
    for (name, forecasts), colour, place in zip(
        _rivals().items(), (INK, ACCENT), ((0.5, 1.04), (0.2, 0.63)), strict=True
    ):
        alarms, caught = forecasts.roc
        facts |= {f"{name}_auc": forecasts.auc, f"{name}_caught": float(caught[alarms <= limit].max())}
        layers += [
            marks.line(alarms, caught, f"Model {name}", colour),
            marks.tag(*place, f"{name}: AUC {forecasts.auc:.2f}", "right", colour),
            *([marks.dots(limit, facts[f"{name}_caught"], size=13, colour=colour)] if revealed else []),
        ]
    layers += [curve.upright(limit, CAUGHT, "Allowed", GREY)] if revealed else []
    return View(
        [Panel("Two simulated models", ALARMS, CAUGHT, layers)],
        {f"caught by {name}": f"{facts[f'{name}_caught']:.0%}" for name in _rivals()} if revealed else {},
        "B's curve rises first. A's crosses it at about 15% false alarms, and stays above it from there on.",
        facts=facts,
    )


@cache
def _in_use() -> tuple[Model, list[Cases]]:
    """The model, and each month's payments."""
    return trained(traps.changing_fraud(400, seed=0)), [traps.changing_fraud(80, 3, month) for month in MONTHS]


def first_useless_month() -> int:
    model, months = _in_use()
    return next(month for month, cases in enumerate(months) if wrong(model, cases).sum() >= cases.labels.sum())


def drift(scene: Story) -> View:
    model, months = _in_use()
    cases = months[int(scene.month)]
    x, y = (Axis(name, -3, 4.9, ()) for name in cases.feature_names)
    layers = [
        *plane.sides(model, x, y),
        plane.straight_boundary(model, x, y),
        *plane.scatter(cases),
        *plane.corner_names(cases, x, y, "bottom left", "top right"),
    ]
    missed = wrong(model, cases)
    facts = {"accuracy": 1 - missed.mean(), "month": int(scene.month)}
    return View(
        [Panel("Simulated payments", x, y, layers)],
        {f"right in month {facts['month']}": f"{facts['accuracy']:.0%}"},
        f"The boundary stays put. {missed[cases.labels == 1].sum()} of the 20 frauds are on its genuine side.",
        facts=facts,
    )
