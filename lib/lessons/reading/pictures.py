"""The cards' pictures: a wedding at which guests fell ill, and then real penguins."""

import math
from dataclasses import dataclass, replace
from functools import cache

import numpy as np

from lib.datasets.bundled import PENGUIN_MEASUREMENTS, SPECIES
from lib.figures import curve, marks, words
from lib.figures.marks import ACCENT, CLASS_COLOURS, GREY, INK, Mark
from lib.figures.view import Axis, Panel, Table, View
from lib.lesson_kit.controls import Slider, steps
from lib.lessons.reading import penguins, views, weddings
from lib.lessons.reading.views import BODY_MASS, FLOOR, TRUTH, Reading, crowd
from lib.lessons.reading.weddings import GROUP, HARMLESS
from lib.model.arrays import Floats
from lib.model.inference import Estimate, Summary, summarise
from lib.model.logistic import logit, sigmoid

DISHES = {"Salad": 4, "Chicken": 8, "Fish": 15}  # how many fell ill
# Among the guests who ate oysters and those who didn't: (ill, well) with wine, then without.
WINE = {"Ate oysters": ((9, 6), (3, 2)), "No oysters": ((1, 4), (3, 12))}
SAME_MASS, WINDOWS = 4.4, steps(0.3, 1.9, 0.05)
PILE, LUCKY_STUDIES, LUCKY_SEED = 0.25, 100, 73
ZS = steps(PILE, 3, PILE)
MORE_OYSTERS, MOST_NOISE = 3, 12
MISSED = CLASS_COLOURS[4]


@dataclass(frozen=True)
class Story(Reading):
    risk: float = Slider(label="% ill without oysters", default=20, stops=range(1, 61)).field()
    dish: float = Slider(label="Reference dish", default=1, stops=range(1, len(DISHES) + 1), whole=True).field()
    window: float = Slider(label=f"Distance from {SAME_MASS} kg", default=WINDOWS[-1], stops=WINDOWS).field()
    reach: float = Slider(label="Standard errors each way", default=0.5, stops=steps(0.5, 3.5, 0.1)).field()
    z: float = Slider(label="Your z", default=1.75, stops=ZS).field()
    noise: float = Slider(label="Random columns", default=0, stops=range(MOST_NOISE + 1), whole=True).field()


def _named(label: str, names: list[str], first: int = 0) -> Axis:
    """An axis with a place for each name."""
    return Axis(label, first - 0.6, first + len(names) - 0.4, tuple(enumerate(names, first)), ruled=False)


def guests(scene: Story) -> View:
    return views.counts(scene, worked=False)


def guests_with_odds(scene: Story) -> View:
    view = views.counts(scene)
    readouts = {"odds ratio": words.number(view.facts["ratio"]), "coefficient": view.readouts["Coefficient"]}
    return replace(view, readouts=readouts)


def risks(scene: Story) -> View:
    """The wedding's odds ratio, for an illness that is more or less common."""
    counted, without = views.counts(scene).facts, scene.risk
    eating = 100 * float(sigmoid(logit(without / 100) + counted["coefficient"]))
    drawn = [marks.bars([0, 1], [without, eating], 0.6, CLASS_COLOURS[1])]
    drawn += [
        marks.tag(at, risk + 1, f"{words.number(risk, 1)}%", size=17) for at, risk in enumerate((without, eating))
    ]
    y = Axis("Risk of falling ill", 0, 104, tuple((at, f"{at}%") for at in range(0, 101, 25)))
    return View(
        [Panel("The two risks", _named("", ["No oysters", "Ate oysters"]), y, drawn)],
        {"odds ratio": words.number(counted["ratio"]), "relative risk": words.fixed(eating / without, 1)},
        f"The risk is {without:g}% without oysters, and {eating:.1f}% with them.",
        facts={**counted, "relative": eating / without},
    )


def doubling(scene: Story, answered: bool = True) -> View:
    more, factor = MORE_OYSTERS, math.exp(TRUTH)
    places = np.arange(more + 1 if answered else 2)
    heights = factor**places
    drawn = [
        marks.bars(places[:-1], heights[:-1], 0.62),
        marks.bars(places[-1], heights[-1], 0.62, ACCENT if answered else GREY),
        marks.labels(places, heights + 0.1, [f"× {height:.0f}" for height in heights], size=19),
        marks.tag(None if answered else more, 0.4, "?", colour=ACCENT, size=40),
    ]
    if answered:
        worked = f"The score gains {more} × {TRUTH} = {more * TRUTH:.1f}\ne to that power is {factor**more:.1f}"
        drawn.append(marks.tag(-0.45, 8.2, worked, "right", ACCENT, 15))
    x = _named("How many more oysters you eat", [str(place) for place in range(more + 1)])
    told = words.count(int(places[-1]), "more oyster")
    return View(
        [Panel("The odds, step by step", x, Axis("Your odds of falling ill", 0, 10, ()), drawn)],
        caption=f"With {told}, the odds are about {heights[-1]:.0f} times as high.",
        facts={"w": TRUTH, "factor": factor, "more": more, "added": more * TRUTH, "ratio": factor**more},
    )


def dishes(scene: Story) -> View:
    """Each coefficient is the step from the reference's score to that dish's."""
    reference, names = int(scene.dish) - 1, list(DISHES)
    summary = weddings.compare(tuple(DISHES.values()), reference)
    level, rises = summary.intercept.value, np.insert(summary.model.weights, reference, 0)
    places, scores = np.arange(1, len(names) + 1), level + rises
    x = _named("", [f"{place}. {name}" for place, name in zip(places, names, strict=True)], 1)._replace(high=3.75)
    drawn = [
        marks.line(x.ends, [level, level], "The intercept", ACCENT),
        marks.whiskers(places, level, scores, "Coefficient", ACCENT),
        marks.class_points(places, scores, 1, "A dish's score", 12),
    ]
    for place, rise, score in zip(places.tolist(), rises.tolist(), scores.tolist(), strict=True):
        side = math.copysign(0.3, rise or score)
        drawn += [
            marks.tag(place, score + side, f"{sigmoid(score):.0%} risk", "centre", CLASS_COLOURS[1]),
            marks.tag(place + 0.04 if rise else None, level + rise / 2, words.minus(f"{rise:+.2f}"), "right", ACCENT),
        ]
    corner = marks.tag(x.at(0.01), level + 0.2, f"Intercept: {words.fixed(level)}", "right", ACCENT)
    drawn.append(corner if reference else marks.tag(x.at(0.99), level - 0.22, corner.text[0], "left", ACCENT))
    told = [
        f"{name} has a risk of {sigmoid(score):.0%}, and " + (f"a coefficient of {rise:.2f}." if rise else "no row.")
        for name, score, rise in zip(names, scores, rises, strict=True)
    ]
    return View(
        [Panel("Three main dishes", x, Axis("Score", -2, 1.7), drawn)],
        caption=words.minus(" ".join([f"The intercept is {level:.2f}.", *told])),
        facts={"chicken": float(sigmoid(scores[1])), "coefficient": float(rises[1]), "intercept": level},
    )


def same_mass(scene: Story) -> View:
    """A row for each species. Only the birds inside the window are compared."""
    low, high = SAME_MASS - scene.window, SAME_MASS + scene.window
    inside = abs(penguins.KILOS - SAME_MASS) <= scene.window + 1e-9
    heights = 2 - penguins.KIND + np.random.RandomState(0).uniform(-0.3, 0.16, len(inside))
    y = Axis("", -0.7, 3.05, ())
    drawn = [marks.area([low, high, high, low], np.repeat([y.low, 2.6], 2), ACCENT, 0.1)]
    drawn.append(marks.tag(SAME_MASS, -0.53, "Birds compared", "centre", ACCENT, 13))
    for sex in (0, 1):
        near, far = ((sex == penguins.MALE) & where for where in (inside, ~inside))
        faint = marks.class_points(penguins.KILOS[far], heights[far], sex, size=6)
        drawn += [
            faint._replace(style=faint.style._replace(opacity=0.25)),
            marks.class_points(penguins.KILOS[near], heights[near], sex, size=6),
            marks.class_tag(BODY_MASS.at(0.03 + 0.35 * sex), 2.84, sex, ("Female", "Male")[sex], "right"),
        ]
    shares = [float(penguins.MALE[inside & (kind == penguins.KIND)].mean()) for kind in range(len(SPECIES))]
    told = [f"{name}: {share:.0%} male" for name, share in zip(SPECIES, shares, strict=True)]
    drawn += [marks.tag(BODY_MASS.at(0.04), 2.38 - kind, text, "right") for kind, text in enumerate(told)]
    crude, adjusted = (penguins.printout(model).rows["Gentoo"] for model in ("species", "mass"))
    facts = {"gap": shares[2] - shares[0], "crude": crude.value, "adjusted": adjusted.value, "mass": SAME_MASS}
    return View(
        [Panel("Penguins by species, mass and sex", BODY_MASS, y, drawn)],
        caption=f"Gentoos are the heaviest species, and males the heavier sex. From {low:.2f} to {high:.2f} kg: "
        + "; ".join(told)
        + ".",
        facts=facts | {"crude_ratio": math.exp(crude.value)},
    )


def wobble(scene: Story, with_error: bool = True) -> View:
    view = views.samples(scene)
    readouts = {"coefficient": view.readouts["Coefficient"], "standard error": words.fixed(view.facts["error"])}
    return replace(view, readouts=readouts if with_error else {"coefficient": readouts["coefficient"]})


def intervals(scene: Story) -> View:
    estimates = [study.summary.coefficients[0] for study in weddings.studies(int(scene.guests))]
    low, high = np.transpose([each.interval(scene.reach) for each in estimates])
    places, values = np.arange(1, len(estimates) + 1), np.array([each.value for each in estimates])
    caught, x = (low <= TRUTH) & (high >= TRUTH), Axis("One bar for each study", -0.5, len(estimates) + 1.5, ())
    drawn = [
        marks.line(x.ends, [TRUTH] * 2, "The truth", INK, 1.5),
        marks.whiskers(places[caught], low[caught], high[caught], "Reaches the truth", GREY),
        marks.whiskers(places[~caught], low[~caught], high[~caught], "Misses it", MISSED),
        marks.dots(places[caught], values[caught], size=6, colour=GREY),
        marks.dots(places[~caught], values[~caught], size=9, colour=MISSED, shape="diamond"),
        marks.tag(0, 1.83, f"― Truth: {TRUTH:g}", "right"),
        marks.tag(x.high, 1.83, "◆ Misses it", "left", MISSED),
    ]
    y = Axis("Coefficient", -0.05, 1.95, ((0, "0"), (TRUTH, f"{TRUTH:g}"), (1.4, "1.4")))
    return View(
        [Panel("The same studies, each with a bar", x, y, drawn)],
        {f"of the {len(estimates)} bars reach the truth": f"{100 * caught.mean():g}%"},
        f"Each bar runs {scene.reach:g} standard errors each way from its study's coefficient.",
        facts={"share": float(caught.mean()), "reach": scene.reach},
    )


@cache
def lucky_zs() -> Floats:
    found = weddings.studies(100, LUCKY_STUDIES, HARMLESS, LUCKY_SEED)
    return np.sort([study.summary.coefficients[0].z for study in found])


def luck(scene: Story, answered: bool = True) -> View:
    """Studies of harmless oysters, in piles whose edges are the slider's stops."""
    piles = np.floor(lucky_zs() / PILE)
    across, up = (piles + 0.5) * PILE, np.arange(len(piles)) - np.searchsorted(piles, piles) + 0.7
    x, y = Axis("z", -3.3, 3.3, tuple((at, words.number(at)) for at in range(-3, 4)), ruled=False), Axis("", 0, 15, ())
    far, z = abs(across) > scene.z, scene.z
    left, right = int((across < -z).sum()), int((across > z).sum())
    drawn = [
        *(marks.area(side * np.array([z, x.high, x.high, z]), [0, 0, 13, 13], ACCENT, 0.12) for side in (-1, 1)),
        marks.whiskers(z, 0, 13, "Your z", ACCENT),
        marks.dots(across[~far], up[~far], size=10, colour=GREY),
        marks.dots(across[far], up[far], size=11, colour=ACCENT),
        marks.tag(min(z, 2.4), 13.2, f"Yours: {z:g}", "top", ACCENT),
        marks.tag(-z, 13.2, words.number(-z), "top", ACCENT),
    ]
    facts = {"z": z, "left": left, "right": right, "far": left + right, "p": Estimate(z, 1).p, "total": len(piles)}
    return View(
        [Panel("What luck alone can do", x, y, drawn)],
        {f"of {len(piles)} as far out": str(left + right), "p, by formula": f"{facts['p']:.3f}"} if answered else {},
        f"The studies pile up around 0. There are {left} below −{z:g}, and {right} above {z:g}.",
        facts=facts,
    )


def _typeset(table: Table, x: Axis, top: float) -> list[Mark]:
    """A table as the picture itself, so that it grows on a slide and goes on paper. Its rows are 1 apart."""
    rows = [table.header, *table.rows]
    heights, edges = top - 1 - np.arange(len(rows)), (0.02, 0.41, 0.63, 0.8, 0.99)
    return [
        marks.tag(x.at(edges[0]), top, table.title, "right", size=12),
        marks.line(x.ends, [top - 1.5] * 2, colour=GREY, width=1),
        *(
            marks.labels([x.at(edge)] * len(rows), heights, column, "left" if place else "right", 12.5)
            for place, (edge, column) in enumerate(zip(edges, zip(*rows, strict=True), strict=True))
        ),
    ]


def printout(scene: Story, answered: bool = True) -> View:
    """The whole table, above a drawing of one row."""
    table, row = views.printed("mass"), penguins.printout("mass").rows["Chinstrap"]
    shown = Estimate(round(row.value, 2), round(row.error, 2))  # a learner works from what is printed
    low, high = shown.interval(2)
    x, places = Axis("", -1.45, 0.93, ()), [low, shown.value, high]
    drawn = [
        marks.area([*x.ends, *x.ends[::-1]], [5.5, 5.5, 6.5, 6.5], ACCENT, 0.15),
        *_typeset(table, x, top=9),
        marks.labels(x.at(0.99), 3.25, ["2e−16 means almost 0"], "left", 11),
        marks.tag(shown.value, 2.35, "Their odds ratio. Each step multiplies it.", "centre", ACCENT, 13),
        marks.line([low, high], [0.7] * 2, colour=ACCENT, width=4),
        marks.dots(places, [0.7] * 3, colour=ACCENT),
        marks.labels(places, [-0.1] * 3, ["− 2 errors", "Estimate", "+ 2 errors"], "centre", 12.5),
    ]
    for at in places:
        text = words.number(math.exp(at), 1) if answered or at != high else "?"
        drawn.append(marks.tag(at, 1.5, text, "centre", ACCENT, 17))
    if answered:
        drawn += [marks.whiskers(0, 0.4, 1, colour=INK), marks.tag(0, 1.5, "1", "centre", size=17)]
    told = [
        f"{name}: estimate {value}, standard error {error}, z {z}, p {p}." for name, value, error, z, p in table.rows
    ]
    facts = {"estimate": shown.value, "error": shown.error, "top": high, "p": row.p}
    return View(
        [Panel("The printed table", x, Axis("", -0.7, 9.6, ()), drawn)],
        caption=" ".join(told),
        facts=facts | {"low": math.exp(low), "high": math.exp(high)},
    )


def wine(scene: Story, apart: bool = True) -> View:
    """The wedding's guests by what they drank: all together, or apart by what they ate."""
    cells = np.array(list(WINE.values()))  # by oysters, wine and illness
    groups = dict(zip(WINE, cells, strict=True)) if apart else {"All the guests": cells.sum(axis=0)}
    drawn, told = list[Mark](), []
    for (name, pair), top in zip(groups.items(), (11.2, 5.2) if apart else (9,), strict=True):
        drawn.append(marks.tag(0, top, name, "right", size=16))
        for (ill, well), left, drink in zip(pair.tolist(), (0.8, 7.3), ("Wine", "No wine"), strict=True):
            told.append(f"{name}, {drink.lower()}: {ill} of {ill + well} ill.")
            drawn += [
                marks.tag(left - 0.4, top - 1.2, f"{drink}: {ill / (ill + well):.0%} ill", "right", CLASS_COLOURS[1]),
                crowd(ill, 1, left, top - 2.3),
                crowd(well, 0, left, top - 2.3, first=ill),
            ]
    no_oysters, no_wine, well = (np.repeat(each.ravel(), cells.ravel()) for each in np.indices(cells.shape))
    features = (1 - np.column_stack([no_wine, no_oysters])).astype(float)
    crude, adjusted = (summarise(features[:, :count], 1 - well).coefficients[0] for count in (1, 2))
    return View(
        [Panel("Wine and illness", FLOOR, Axis("", 0.2, 11.9, ()), drawn)],
        caption=" ".join(told),
        facts={"crude": math.exp(crude.value), "adjusted": math.exp(adjusted.value), "total": 2 * GROUP},
    )


def slopes(scene: Story) -> View:
    rows = penguins.printout("interaction").rows
    names = (penguins.MASS, "Chinstrap × mass")
    mass, product = (round(rows[name].value, 2) for name in names)
    drawn = [
        *(views.species_curve("interaction", 0, species) for species in (0, 1)),
        marks.tag(3.85, 0.93, "Adelie", "left", CLASS_COLOURS[0], 15),
        marks.tag(4.05, 0.66, "Chinstrap", "right", CLASS_COLOURS[1], 15),
    ]
    return View(
        [Panel("Two slopes", BODY_MASS._replace(high=5), curve.probability_axis("Probability of male"), drawn)],
        caption="Both curves rise with mass, but the Chinstraps' rises more gently.",
        facts={"mass": mass, "fall": -product, "slope": mass + product, "ratio": math.exp(mass + product)}
        | {"adelie": math.exp(mass), "p": rows[names[1]].p},
    )


@cache
def _with_noise() -> list[Summary]:
    noise = np.random.RandomState(0).randn(MOST_NOISE, len(penguins.MALE))
    columns = list(penguins.terms("mass").values())
    return [summarise(np.column_stack([*columns, *noise[:count]]), penguins.MALE) for count in range(MOST_NOISE + 1)]


def junk(scene: Story, with_aic: bool = True) -> View:
    fits = _with_noise()[: int(scene.noise) + 1]
    lines = {"Deviance": ([each.deviance for each in fits], INK), "AIC": ([each.aic for each in fits], ACCENT)}
    drawn = []
    for name, (heights, colour) in list(lines.items())[: 1 + with_aic]:
        drawn += [
            marks.line(np.arange(len(fits)), heights, name, colour),
            marks.dots(np.arange(len(fits)), heights, size=8, colour=colour),
            marks.tag(max(len(fits) - 1, 3), heights[-1] + 2, f"{name}: {heights[-1]:.1f}", "top", colour),
        ]
    x = Axis("Random columns added", -0.6, MOST_NOISE + 3.4, tuple((at, str(at)) for at in range(0, MOST_NOISE + 1, 3)))
    return View(
        [Panel("What random columns do", x, Axis("Lower is better", 195, 240), drawn)],
        caption=f"With {words.count(len(fits) - 1, 'random column')}, the deviance is {fits[-1].deviance:.1f}."
        + f" The AIC is {fits[-1].aic:.1f}." * with_aic,
        facts={"deviance": fits[-1].deviance, "aic": fits[-1].aic, "noise": len(fits) - 1},
    )


@cache
def _aics() -> dict[str, float]:
    """Of the model with the species and every measurement, without each measurement in turn."""
    every = penguins.terms("species") | penguins.MEASURED
    return {
        dropped: penguins.fitted({name: column for name, column in every.items() if name != dropped}).aic
        for dropped in ("none", *PENGUIN_MEASUREMENTS)
    }


def dropping(scene: Story, answered: bool = True) -> View:
    names = ["Keep them all", *(f"Drop {name.split(' (')[0].lower()}" for name in PENGUIN_MEASUREMENTS.values())]
    aics = list(_aics().values())
    x, drawn = Axis("AIC", 133, 245), [marks.guide([aics[0]] * 2, [0.5 - len(aics), 0.2])]
    for row, (name, aic) in enumerate(zip(names, aics, strict=True)):
        colour = ACCENT if answered and aic == min(aics) else INK
        drawn += [
            marks.dots(aic, -row, name, 12, colour),
            marks.tag(aic + 3, -row, f"{name}: {aic:.1f}", "right", colour),
        ]
    return View(
        [Panel("Five models", x, Axis("", 0.5 - len(aics), 0.5, ()), drawn)],
        caption=" ".join(f"{name}: AIC {aic:.1f}." for name, aic in zip(names, aics, strict=True)),
        facts={name.removesuffix("_mm").removesuffix("_g"): aic for name, aic in _aics().items()},
    )
