"""The review's pictures: the course's ideas on wines, which no lesson has shown."""

from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from lib.datasets import bundled
from lib.figures import curve, marks, matrix, plane, words
from lib.figures.decisions import Decisions
from lib.figures.marks import ACCENT, GREY, INK
from lib.figures.regions import regions
from lib.figures.view import Axis, Panel, View
from lib.lesson_kit.controls import Probe, Slider, steps
from lib.lesson_kit.scene import Scene
from lib.lesson_kit.threshold_controls import THRESHOLD
from lib.model.fit import fit, fit_standardised
from lib.model.logistic import Model, decide, losses, sigmoid
from lib.model.polynomial import Polynomial, fit_polynomials
from lib.model.softmax import fit_softmax, softmax
from lib.model.split import hold_out

ALL = bundled.wines()
WINES = replace(ALL.only(ALL.labels < 2), class_names=ALL.class_names[:2])
X, Y = Axis(ALL.feature_names[0], 10.8, 15.2), Axis(ALL.feature_names[1], 0.4, 9.8)
NAMES = plane.corner_names(WINES, X, Y, "bottom left", "top right")
CHANCE = "Chance of Barolo"

BY_ALCOHOL = replace(WINES, features=WINES.features[:, :1])
ROUNDED = Model(np.array([5.0]), -65.0)  # close to the best fit, and easy to work with in the head
BY_BOTH = fit(WINES.features, WINES.labels)
DECISIONS = Decisions(WINES, BY_BOTH.probability(WINES.features))

_HELD = hold_out(WINES.labels, 0.5)
TRAINING, HELD = WINES.only(~_HELD), WINES.only(_HELD)
DEGREE, HIGHER_DEGREE = 6, 10
PENALTIES = (0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1.0, 3.0)
SURE = 0.95

TWO_WINES = np.array([12.7, 13.1])
ROW = Axis("Row in the list", -4, len(WINES) + 5)
LISTED = np.arange(1.0, len(WINES) + 1)  # the file has every Barolo first
SHUFFLED = np.random.RandomState(0).permutation(LISTED)
BY_ROW = fit_standardised(np.column_stack([LISTED, WINES.features[:, 0]])[~_HELD], TRAINING.labels, 0.01)

SOFTMAX = fit_softmax(ALL.features, ALL.labels, 1.0)
TALL = Y._replace(high=14)
REGIONS = regions(SOFTMAX.scores, X, TALL, (0, 1, 2))[0]


@dataclass(frozen=True)
class Review(Scene):
    times: float = Slider(label="Multiply the weights and bias by", default=1, stops=steps(0.2, 3, 0.1)).field()
    threshold: float = THRESHOLD.field()
    penalty: float = Slider(label="Penalty", default=PENALTIES[0], stops=PENALTIES).field()
    shuffled: float = Slider(label="Shuffle", default=0, stops=steps(0, 1, 0.05)).field()
    probe: tuple[float, float] = Probe(label="The new wine", default=(0.5, 0.5)).field()


def _by_alcohol(*extra: marks.Mark) -> Panel:
    y = curve.probability_axis("Probability of Barolo")._replace(low=-0.17, high=1.17)
    names = plane.corner_names(WINES, X, y, "bottom left", "top left")
    return Panel("Wines by their alcohol", X, y, [*plane.scatter(BY_ALCOHOL), *names, *extra])


def rows(scene: Review) -> View:
    caption = "The Barolos mostly have more alcohol than the Grignolinos, but the two overlap."
    return View([_by_alcohol()], caption=caption)


def midpoint(scene: Review) -> View:
    weight = float(ROUNDED.weights[0])
    at = -ROUNDED.bias / weight
    panel = _by_alcohol(
        curve.logistic_curve(ROUNDED, X),
        marks.guide([X.low, at, at], [0.5, 0.5, -0.17]),
        marks.dots(at, 0.5, "Score 0", 14, ACCENT),
        marks.tag(at + 0.12, 0.5, f"Score 0 at {at:g}%", "right", ACCENT),
    )
    facts = {"w": weight, "minus_b": -ROUNDED.bias, "midpoint": at, "total": len(WINES)}
    return View([panel], caption=f"The curve passes 0.5 at {at:g}% alcohol.", facts=facts)


def three_wines(scene: Review, with_losses: bool = False) -> View:
    """The Barolo nearest to the boundary, and the strongest wine of each kind."""
    score, is_barolo = ROUNDED.score(BY_ALCOHOL.features), WINES.labels == 1
    keys = (
        np.where(is_barolo, -abs(score), -np.inf),
        *(np.where(kind, score, -np.inf) for kind in (is_barolo, ~is_barolo)),
    )
    chosen = np.argmax(keys, axis=1)
    x, labels, loss = WINES.features[chosen, 0], WINES.labels[chosen], losses(score[chosen], WINES.labels[chosen])
    drawn = [curve.logistic_curve(ROUNDED, X), marks.frames(x, labels, "Three wines")]
    if with_losses:
        drawn.append(marks.whiskers(x, labels, sigmoid(score[chosen]), "Error", ACCENT))
    for name, across, label, its_loss in zip("ABC", x.tolist(), labels.tolist(), loss.tolist(), strict=True):
        text = f"{name}: loss {its_loss:.1f}" if with_losses else name
        height, size = 1.11 if label else -0.11, 15 if with_losses else 17
        if with_losses and X.share(across) > 0.85:  # centred, it would run off a phone's edge
            drawn.append(marks.tag(X.at(0.99), height, text, "left", ACCENT, size))
        else:
            drawn.append(marks.tag(across, height, text, "centre", ACCENT, size))
    caption = "A is a Barolo near the boundary. B is a Barolo and C a Grignolino, both far on the Barolo side."
    facts = dict(zip("abc", loss.tolist(), strict=True)) | {"c_chance": float(sigmoid(score[chosen[2]]))}
    return View([_by_alcohol(*drawn)], caption=caption, facts=facts)


def line(scene: Review) -> View:
    model = Model(BY_BOTH.weights * scene.times, BY_BOTH.bias * scene.times)
    wrong = decide(model.probability(WINES.features), scene.threshold) != WINES.labels
    drawn = [
        *plane.straight_shading(model, X, Y),
        *plane.scatter(WINES, size=7),
        plane.straight_boundary(model, X, Y, scene.threshold),
        plane.ringed(WINES, wrong),
        *NAMES,
    ]
    mistakes = int(wrong.sum())
    return View(
        [Panel("Wines by alcohol and colour", X, Y, drawn, shading=CHANCE)],
        words.mistakes(mistakes, "{}, ringed"),
        f"A straight boundary, with {mistakes} of {len(WINES)} wines on the wrong side.",
        facts={"mistakes": mistakes},
    )


def boxes(scene: Review) -> View:
    panel, caption = matrix.panel(DECISIONS, scene.threshold), DECISIONS.sentence(scene.threshold)
    return View([panel], caption=caption, facts=DECISIONS.facts(scene.threshold))


@lru_cache(maxsize=len(PENALTIES))
def _curves(penalty: float) -> list[Polynomial]:
    return fit_polynomials(TRAINING.features, TRAINING.labels, HIGHER_DEGREE, penalty)


def bends(scene: Review) -> View:
    model, higher = (_curves(scene.penalty)[degree - 1] for degree in (DEGREE, HIGHER_DEGREE))
    training, held, held_if_higher = (
        (one.score(cases.features) >= 0) != cases.labels
        for one, cases in ((model, TRAINING), (model, HELD), (higher, HELD))
    )
    field = plane.Field(model.score_grid(X.grid(120), Y.grid(120)), X, Y)
    drawn = [*field.shading(), field.boundary(), *plane.scatter(HELD), plane.ringed(HELD, held), *NAMES]
    facts = {
        "degree": DEGREE,
        "penalty": scene.penalty,
        "higher_degree": HIGHER_DEGREE,
        "training": int(training.sum()),
        "held": int(held.sum()),
        "held_if_higher": int(held_if_higher.sum()),
    }
    return View(
        [Panel("The held-out wines", X, Y, drawn)],
        {"held-out mistakes": str(facts["held"])},
        f"A curved boundary, with {facts['held']} of {len(HELD)} held-out wines on the wrong side.",
        facts=facts,
    )


def sure_wines(scene: Review) -> View:
    """One bin: the held-out wines on which the bending model is surest, with its mistakes last."""
    score = _curves(scene.penalty)[DEGREE - 1].score(HELD.features)
    sure = sigmoid(abs(score)) >= SURE
    wrong, total = ((score >= 0) != HELD.labels)[sure], int(sure.sum())
    order = np.lexsort([HELD.labels[sure], wrong])
    row, column = np.divmod(np.arange(total), 9)
    laid_out = replace(HELD.only(sure).only(order), features=np.column_stack([column, -row]))
    x, y = Axis("", -0.8, 8.8, ()), Axis("", -row.max() - 0.8, 1.3, ())
    drawn = [
        *plane.scatter(laid_out, size=14),
        marks.rings(column[wrong[order]], -row[wrong[order]], size=28),
        *plane.corner_names(WINES, x, y, "top left", "top right"),
    ]
    facts = {
        "total": total,
        "wrong": int(wrong.sum()),
        "said": float(sigmoid(abs(score[sure])).mean()),
        "expected": float(sigmoid(-abs(score[sure])).sum()),
    }
    caption = f"Of these {total} wines, the model got {facts['wrong']} wrong."
    return View([Panel("The surest predictions", x, y, drawn)], caption=caption, facts=facts)


def expected_and_made(scene: Review) -> View:
    facts = sure_wines(scene).facts
    expected, made = facts["expected"], facts["wrong"]
    drawn = [
        marks.bars(0, expected, 0.6, GREY),
        marks.bars(1, made, 0.6, ACCENT),
        marks.tag(0, expected + 0.05, f"{expected:.1f}", "top", INK, 19),
        marks.tag(1, made + 0.05, str(made), "top", INK, 19),
    ]
    x = Axis("", -0.6, 1.6, ((0, "It expected"), (1, "It made")), ruled=False)
    y = Axis("Mistakes", 0, made + 0.5, tuple((count, str(count)) for count in range(made + 1)))
    caption = f"The model expected {expected:.1f} mistakes, and made {made}."
    return View([Panel("The surest predictions", x, y, drawn)], caption=caption, facts=facts)


def two_wines(scene: Review, with_odds: bool = False) -> View:
    scores = ROUNDED.score(TWO_WINES[:, None])
    odds, chances, weight = np.exp(scores), sigmoid(scores), float(ROUNDED.weights[0])
    drawn = [curve.logistic_curve(ROUNDED, X), marks.dots(TWO_WINES, chances, "Two wines", 14, ACCENT)]
    for alcohol, chance, its_odds in zip(TWO_WINES.tolist(), chances.tolist(), odds.tolist(), strict=True):
        text = f"{alcohol:g}% alcohol" + f"\nOdds: {its_odds:.2f}" * with_odds
        drawn.append(marks.tag(alcohol + 0.16, chance - 0.02, text, "right", ACCENT, 15))
    step = float(np.ptp(TWO_WINES))
    facts = {"w": weight, "weak": TWO_WINES[0], "strong": TWO_WINES[1], "step": step, "added": weight * step}
    facts |= {"ratio": odds[1] / odds[0], "relative": chances[1] / chances[0]}
    caption = f"The curve rises steeply between {TWO_WINES[0]:g}% and {TWO_WINES[1]:g}% alcohol."
    return View([_by_alcohol(*drawn)], caption=caption, facts=facts)


def by_row(scene: Review) -> View:
    """The held-out wines, on their way from the file's order to a random one."""
    rows = (LISTED + scene.shuffled * (SHUFFLED - LISTED))[_HELD]
    cases = replace(HELD, features=np.column_stack([rows, HELD.features[:, 0]]))
    wrong, y = decide(BY_ROW.probability(cases.features)) != cases.labels, X._replace(high=15.6)
    alone = fit(TRAINING.features[:, :1], TRAINING.labels).probability(HELD.features[:, :1])
    drawn = [
        *plane.straight_shading(BY_ROW, ROW, y, scores=[0]),
        *plane.scatter(cases),
        plane.straight_boundary(BY_ROW, ROW, y),
        plane.ringed(cases, wrong),
        *plane.corner_names(WINES, ROW, y, "top right", "top left"),
    ]
    mistakes = int(wrong.sum())
    order = "The wines are being mixed" if scene.shuffled else "Every Barolo is listed before every Grignolino"
    return View(
        [Panel("The held-out wines", ROW, y, drawn)],
        words.mistakes(mistakes),
        f"{order}, and the boundary is steep. It gets {mistakes} of {len(HELD)} wrong.",
        facts={"mistakes": mistakes, "total": len(HELD), "alone": int((decide(alone) != HELD.labels).sum())},
    )


def three_kinds(scene: Review, with_regions: bool = True) -> View:
    across, up = X.at(scene.probe[0]), TALL.at(scene.probe[1])
    scores = SOFTMAX.scores(np.array([across, up]))
    sizes, shares = np.exp(scores - scores[0]), softmax(scores)  # only the gaps count, so Grignolino's score can be 0
    drawn = [
        *(REGIONS if with_regions else []),
        *plane.scatter(ALL, size=6),
        *plane.corner_names(ALL, X, TALL, "bottom left", "bottom right", "top left"),
        marks.dots(across, up, "The new wine", 20, ACCENT, "cross"),
    ]
    panel = Panel("Three kinds of wine", X, TALL, drawn, control="probe" if with_regions else "")
    readouts = {name: f"{share:.0%}" for name, share in zip(ALL.class_names, shares.tolist(), strict=True)}
    facts = dict(zip(("grignolino", "barolo", "barbera"), sizes.tolist(), strict=True))
    caption = f"The new wine has {across:.1f}% alcohol and a colour of {up:.1f}."
    return View([panel], readouts if with_regions else {}, caption, facts=facts | {"sum": sizes.sum(), "p": shares[1]})
