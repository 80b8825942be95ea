"""Models of which penguins are male, with their terms named as a printed table names them."""

import csv
from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

import numpy as np

from lib.datasets.bundled import DATA, PENGUIN_MEASUREMENTS, SPECIES
from lib.model.arrays import Floats, Integers
from lib.model.inference import Estimate, Summary, summarise

_ROWS = csv.DictReader((DATA / "penguins.csv").read_text(encoding="utf-8").splitlines())
_KNOWN = [row for row in _ROWS if row["sex"] in ("female", "male")]
TABLE = {column: [row[column] for row in _KNOWN] for column in ("species", "sex", *PENGUIN_MEASUREMENTS)}

KIND = np.array([SPECIES.index(name) for name in TABLE["species"]])
MALE = (np.array(TABLE["sex"]) == "male").astype(np.int64)
MEASURED = {column: np.array(TABLE[column], dtype=float) for column in PENGUIN_MEASUREMENTS}
KILOS = MEASURED["body_mass_g"] / 1000
MASS = "Mass"  # in hundreds of grams, which gives an odds ratio of a readable size


def terms(model: str, reference: int = 0, kind: Integers = KIND, kilos: Floats = KILOS) -> dict[str, Floats]:
    """The columns of the model "species", "mass" or "interaction". Each has those of the one before."""
    species = {name: (kind == place).astype(float) for place, name in enumerate(SPECIES) if place != reference}
    mass = {} if model == "species" else {MASS: 10 * kilos}
    products = {f"{name} × mass": 10 * kilos * column for name, column in species.items() if model == "interaction"}
    return species | mass | products


def fitted(columns: Mapping[str, Floats]) -> Summary:
    return summarise(np.column_stack(list(columns.values())), MALE)


class Printout(NamedTuple):
    summary: Summary
    rows: dict[str, Estimate]


@cache
def printout(model: str, reference: int = 0) -> Printout:
    summary = fitted(columns := terms(model, reference))
    return Printout(summary, {"(Intercept)": summary.intercept} | dict(zip(columns, summary.coefficients, strict=True)))


def chance_of_male(model: str, reference: int, species: int, kilos: Floats) -> Floats:
    columns = terms(model, reference, np.full(len(kilos), species), kilos)
    return printout(model, reference).summary.model.probability(np.column_stack(list(columns.values())))
