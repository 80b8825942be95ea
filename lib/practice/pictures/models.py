"""Pictures for problems about training a model, and about reading one."""

import math
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from lib.figures import marks, words
from lib.figures.marks import ACCENT, GREY, INK, Anchor, Dash, Mark
from lib.figures.view import Axis, Panel, View
from lib.model.arrays import Floats
from lib.model.inference import Estimate
from lib.practice.pictures import general

LOOKS: tuple[tuple[str, Dash], ...] = ((INK, "solid"), (ACCENT, "dash"), (marks.CLASS_COLOURS[2], "dot"))
REACH = 1.96  # standard errors on each side of a 95% interval, as exams round it
PRINTED = {
    "R": (("Estimate", "Std. Error", "z value", "Pr(>|z|)"), "(Intercept)"),
    "statsmodels": (("coef", "std err", "z", "P>|z|"), "Intercept"),
}


def forest(label: str, rows: Mapping[str, Sequence[float]], *marked: str, ratios: bool = True) -> View:
    """Each row is an estimate, or the two ends of an interval. Ratios have a stretched axis, with 1 for no effect."""
    placed = {name: np.log(row) if ratios else np.array(row) for name, row in rows.items()}
    low, high = min(0, *map(min, placed.values())), max(0, *map(max, placed.values()))
    room = 0.15 * max(high - low, 0.5)
    x, y = Axis(label, low - room, high + room), Axis("", 0.5 - len(rows), 1, ())
    if ratios:
        stops = (0.3, 0.5, 0.7, 1, 1.5, 2, 3) if x.span < 2 else (0.05, 0.1, 0.2, 0.5, 1, 2, 5, 10, 20)
        ticks = tuple((math.log(stop), f"{stop:g}") for stop in stops if x.low < math.log(stop) < x.high)
        x = x._replace(ticks=ticks, value_at=np.exp, ruled=False)
    drawn, said = [marks.guide([0, 0], [y.low, 0.6]), marks.labels(0, 0.6, ["no effect"])], []
    for place, (name, row) in enumerate(placed.items()):
        colour, up = ACCENT if name in marked else INK, np.full(len(row), -place)
        said.append(f"{name}: {' to '.join(map(words.number, rows[name]))}")
        side: Anchor = "top right" if x.share(row.mean()) < 0.3 else "top left" if x.share(row.mean()) > 0.7 else "top"
        drawn += [marks.line(row, up, colour=colour) if len(row) > 1 else marks.guide([0, row[0]], [-place] * 2)]
        drawn.append(marks.dots(row, up, size=9, colour=colour))
        drawn.append(marks.tag(row.mean(), 0.08 - place, said[-1], side, colour))
    return View([Panel(label, x, y, drawn)], caption=f"{label}. {'. '.join(said)}.")


class Series(NamedTuple):
    name: str
    values: Sequence[float]
    named_at: int  # the place of the value beside which its name stands
    side: Anchor = "top"


def curves(x: str, stops: Sequence[float], y: str, series: Sequence[Series], marked: int | None = None) -> View:
    """The stops are evenly spaced, whatever their values. One of them may be `marked`."""
    across, every = np.arange(len(stops)), np.array([one.values for one in series])
    room = 0.18 * float(np.ptp(every))
    up, drawn = Axis(y, every.min() - room, every.max() + room), list[Mark]()
    for (name, values, at, side), (colour, dash) in zip(series, LOOKS, strict=False):
        beside = values[at] + room / 6 * (1 if side.startswith("top") else -1)
        drawn += [marks.line(across, values, "", colour, dash=dash), marks.tag(at, beside, name, side, colour)]
        drawn += [] if marked is None else [marks.dots(marked, values[marked], colour=colour)]
    ticks = tuple((place, f"{stop:g}") for place, stop in enumerate(stops))
    said = " ".join(f"{one.name}: {', '.join(map(words.number, one.values))}." for one in series)
    caption = f"{y} against {x}, at {', '.join(text for _, text in ticks)}. {said}"
    return View([Panel(y, Axis(x, -0.4, len(stops) - 0.6, ticks, ruled=False), up, drawn)], caption=caption)


def on_the_loss_curve(truths: Sequence[float]) -> View:
    """`truths` are the probabilities that were given to the true classes."""
    grid, losses = np.geomspace(0.02, 1, 60), -np.log(truths)
    drawn = [marks.line(grid, -np.log(grid)), marks.dots(truths, losses, colour=ACCENT)]
    drawn += [marks.tag(p + 0.02, 0.04 - math.log(p), f"{-math.log(p):.2f}", "top right", ACCENT) for p in truths]
    panel = Panel("Log loss", Axis("Probability given to the true class", 0, 1.15), Axis("Log loss", 0, 4), drawn)
    return View([panel], caption=" ".join(f"A probability of {p:.2f} costs {-math.log(p):.2f}." for p in truths))


def step_downhill(label: str, height: Callable[[Floats], ArrayLike], old: float, new: float) -> View:
    ends, reach = np.array([old, new]), 2 * abs(new - old)
    x = Axis("Weight", ends.min() - reach, ends.max() + reach)
    valley, (before, after) = np.asarray(height(x.grid(40))), np.asarray(height(ends))
    room = 0.2 * float(np.ptp(valley))
    side: Anchor = "top right" if new > old else "top left"
    drawn = [
        marks.line(x.grid(40), valley),
        marks.dots(old, before, colour=GREY),
        marks.dots(new, after, colour=ACCENT),
        marks.tag(old, before + room / 8, "before", side),
        marks.tag(new, after + room / 8, "after", side, ACCENT),
    ]
    panel = Panel(label, x, Axis(label, valley.min() - room, valley.max() + room, ()), drawn)
    return View([panel], caption=f"The weight goes downhill, from {words.number(old)} to {words.number(new)}.")


def on_the_bell(z: float) -> View:
    x = Axis("z, if the true coefficient were 0", -5, 5, tuple((at, words.number(at)) for at in (-REACH, 0, REACH)))
    grid, tail = x.grid(81), np.linspace(REACH, x.high, 25)
    under = np.append(np.exp(-(tail**2) / 2), [0, 0])
    drawn = [marks.area(side * np.append(tail, [x.high, REACH]), under, GREY, 0.5) for side in (-1, 1)]
    drawn += [marks.line(grid, np.exp(-(grid**2) / 2)), marks.line([z, z], [0, 1.05], colour=ACCENT)]
    drawn.append(marks.tag(z, 1.05, f"z = {words.number(z)}", "top", ACCENT))
    where = "outside" if abs(z) > REACH else "inside"
    caption = f"A z of {words.number(z)} lies {where} the range from −{REACH} to {REACH}, where 95% fall by chance."
    return View([Panel("The z statistic", x, Axis("", 0, 1.35, ()), drawn)], caption=caption)


def printout(style: str, outcome: str, rows: Mapping[str, tuple[float, float]], tested: bool = True) -> View:
    """Estimates and standard errors, as R or statsmodels prints them. The row with no name is the intercept's."""
    header, intercept = PRINTED[style]
    lines = []
    for name, (estimate, error) in rows.items():
        z, p = estimate / error, Estimate(estimate, error).p
        shown = words.fixed(estimate), words.number(error, 3).ljust(4, "0"), words.fixed(z)
        lines.append([name or intercept, *shown, "<0.001" if p < 0.001 else f"{p:.3f}"])
    columns = 5 if tested else 3
    return general.table(
        f"Logistic regression for {outcome}", ["", *header][:columns], [line[:columns] for line in lines]
    )
