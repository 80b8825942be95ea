"""What a fitted model's printed table says, and how sure it is."""

import math
from dataclasses import dataclass

import numpy as np

from lib.datasets.bundled import SPECIES
from lib.figures import curve, marks, words
from lib.figures.marks import ACCENT, CLASS_COLOURS, GREY, Mark
from lib.figures.view import Axis, Panel, Table, View
from lib.lesson_kit.controls import Choice, Slider
from lib.lesson_kit.lesson import Lesson, Part, parts
from lib.lesson_kit.scene import Scene
from lib.lessons.reading import penguins, weddings
from lib.lessons.reading.weddings import GROUP, HARMFUL, MOST_OYSTERS, STUDIES

TRUTH = float(HARMFUL.weights[0])
MODELS = {"species": "Species", "mass": "Species and mass", "interaction": "Species, mass and their interaction"}
ABREAST = 5  # guests in a row of a crowd
FLOOR = Axis("", -0.3, 12.3, ())
OYSTERS = Axis("Oysters eaten", -0.2, MOST_OYSTERS + 0.2, tuple((at, str(at)) for at in range(MOST_OYSTERS + 1)))
COEFFICIENT = Axis("Each study's coefficient", 0.25, 1.25)
BODY_MASS = Axis("Body mass (kg)", 2.55, 6.45)


@dataclass(frozen=True)
class Reading(Scene):
    part: str = parts(counts="Count and compare", samples="New samples", table="The printed table")
    ate: float = Slider(label="With oysters: ill", default=12, stops=range(1, GROUP), whole=True).field()
    others: float = Slider(label="Without: ill", default=4, stops=range(1, GROUP), whole=True).field()
    studies: float = Slider(label="Studies", default=STUDIES, stops=range(1, STUDIES + 1), whole=True).field()
    guests: float = Slider(label="Guests in each", default=100, stops=(100, 200, 400, 800, 1600), whole=True).field()
    model: str = Choice(label="Features", default="mass", options=MODELS).field()
    reference: str = Choice(
        label="Reference level", default="adelie", options={name.lower(): name for name in SPECIES}
    ).field()

    @property
    def reference_place(self) -> int:
        return SPECIES.index(self.reference.title())


def crowd(count: int, look: int, left: float, top: float, first: int = 0) -> Mark:
    """Guests in rows that can be counted. The `first` places are left for others."""
    row, column = np.divmod(first + np.arange(count), ABREAST)
    return marks.class_points(left + column, top - row, look, size=14)


def counts(scene: Reading, worked: bool = True) -> View:
    """A two-by-two table whose cells hold the guests themselves."""
    ate, others = int(scene.ate), int(scene.others)
    drawn = [marks.guide(FLOOR.ends, [6.6, 6.6])]
    for name, ill, top in (("Ate oysters", ate, 12.5), ("No oysters", others, 5.8)):
        odds = f"odds {ill} ÷ {GROUP - ill} = {words.number(ill / (GROUP - ill))}"
        drawn += [
            marks.tag(0, top, name, "right", size=16),
            marks.tag(12 if worked else None, top, odds, "left", ACCENT, 15),
            marks.tag(0.4, top - 1.2, f"{ill} ill", "right", CLASS_COLOURS[1], 15),
            marks.tag(6.9, top - 1.2, f"{GROUP - ill} well", "right", CLASS_COLOURS[0], 15),
            crowd(ill, 1, 0.8, top - 2.3),
            crowd(GROUP - ill, 0, 7.3, top - 2.3),
        ]
    (estimate,) = weddings.compare((others, ate)).coefficients
    ratio, low, high = estimate.odds_ratios()
    facts = {"ate": ate, "others": others, "group": GROUP, "ratio": ratio, "low": low, "high": high}
    facts |= {"odds": ate / (GROUP - ate), "other_odds": others / (GROUP - others), "relative": ate / others}
    readouts = {"Odds ratio": ratio, "Relative risk": ate / others, "Coefficient": estimate.value}
    return View(
        [Panel("The wedding guests (made up)", FLOOR, Axis("", -0.1, 13.2, ()), drawn)],
        {name: words.fixed(value) for name, value in readouts.items()} if worked else {},
        f"With oysters, {ate} fell ill and {GROUP - ate} stayed well. "
        f"Without, {others} fell ill and {GROUP - others} stayed well.",
        facts=facts | {"coefficient": estimate.value},
    )


def samples(scene: Reading) -> View:
    """The newest study's guests and curve over the earlier curves, and every study's coefficient."""
    done = weddings.studies(int(scene.guests))[: int(scene.studies)]
    newest, across = done[-1], OYSTERS.grid(25)
    estimate, values = newest.summary.coefficients[0], np.array([each.summary.coefficients[0].value for each in done])
    heights = [np.append(each.summary.model.probability(across[:, None]), np.nan) for each in done[:-1]]
    earlier = marks.line(np.tile(np.append(across, np.nan), len(heights)), np.ravel(heights), colour=GREY, width=1)
    shares = np.bincount(newest.oysters, newest.ill) / np.bincount(newest.oysters)
    curves = [
        earlier._replace(style=earlier.style._replace(opacity=0.55)),
        curve.logistic_curve(newest.summary.model, OYSTERS, "The newest study's curve", ACCENT),
        marks.class_points(np.arange(len(shares)), shares, 1, "The share who fell ill in it"),
        marks.tag(0, 0.95, f"Study {len(done)}", "right", ACCENT),
    ]
    rows = Axis("", -5, STUDIES + 20, ())
    dots = [
        marks.guide([TRUTH] * 2, rows.ends),
        marks.tag(TRUTH, STUDIES + 11, f" Truth: {TRUTH:g}", "right", size=13),
        marks.dots(values[:-1], np.arange(len(done) - 1), size=7, colour=GREY),
        marks.dots(estimate.value, len(done) - 1, colour=ACCENT),
    ]
    ill = Axis("Share ill", -0.06, 1.06, ((0, "0"), (0.5, "0.5"), (1, "1")))
    facts = {"coefficient": estimate.value, "error": estimate.error, "truth": TRUTH, "guests": scene.guests}
    facts |= {"lowest": values.min(), "highest": values.max(), "range": np.ptp(values), "studies": len(done)}
    return View(
        [Panel("", OYSTERS, ill, curves, height=1.7), Panel("", COEFFICIENT, rows, dots)],
        {"Coefficient": words.fixed(estimate.value), "Standard error": words.fixed(estimate.error, 3)},
        f"Simulated study {len(done)} finds a coefficient of {estimate.value:.2f}."
        + f" So far they run from {values.min():.2f} to {values.max():.2f}." * (len(done) > 1),
        facts=facts,
    )


def printed(model: str, reference: int = 0) -> Table:
    rows = [
        (name, words.fixed(each.value), words.fixed(each.error), words.fixed(each.z), words.minus(each.p_as_printed))
        for name, each in penguins.printout(model, reference).rows.items()
    ]
    title = f"Is it male? Reference: {SPECIES[reference]}." + " Mass unit: 100 g." * (model != "species")
    return Table(title, ("Term", "Estimate", "Std. Error", "z value", "Pr(>|z|)"), rows)


def species_curve(model: str, reference: int, species: int) -> Mark:
    """Only over the masses that birds of this species have."""
    kilos = Axis.around("", penguins.KILOS[species == penguins.KIND]).grid(50).clip(*BODY_MASS.ends)
    chance = penguins.chance_of_male(model, reference, species, kilos)
    dashes: tuple[marks.Dash, ...] = ("solid", "dash", "dot")
    return marks.line(kilos, chance, SPECIES[species], CLASS_COLOURS[species], 3, dashes[species])


def table(scene: Reading) -> View:
    summary, rows = penguins.printout(scene.model, scene.reference_place)
    curves = [species_curve(scene.model, scene.reference_place, species) for species in range(len(SPECIES))]
    facts = {"intercept": summary.intercept.value, "deviance": summary.deviance, "aic": summary.aic}
    if gentoo := rows.get("Gentoo"):
        facts |= {"gentoo": gentoo.value, "gentoo_p": gentoo.p, "gentoo_ratio": math.exp(gentoo.value)}
    if mass := rows.get(penguins.MASS):
        facts |= {"mass": mass.value, "mass_error": mass.error, "mass_ratio": math.exp(mass.value)}
    return View(
        [Panel("What the model predicts", BODY_MASS, curve.probability_axis("Probability of male"), curves)],
        {"Deviance": words.fixed(summary.deviance, 1), "AIC": words.fixed(summary.aic, 1)},
        "Every species is given about an even chance of being male."
        if scene.model == "species"
        else "In each species, heavier birds are more often male. The Gentoos' curve lies far to the right.",
        printed(scene.model, scene.reference_place),
        facts,
    )


LESSON = Lesson(
    slug="reading",
    default=Reading(),
    parts={
        "counts": Part(counts, ("ate", "others")),
        "samples": Part(samples, ("studies", "guests")),
        "table": Part(table, ("model", "reference")),
    },
    examples={
        "start": Reading(),
        "small": Reading(part="samples"),
        "large": Reading(part="samples", guests=400),
        "crude": Reading(part="table", model="species"),
        "adjusted": Reading(part="table"),
    },
)
