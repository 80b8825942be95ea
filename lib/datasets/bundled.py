"""The real data sets in data/. Read with numpy, so that a first page doesn't wait for pandas."""

from functools import lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from lib.datasets.cases import Cases
from lib.model.arrays import Floats

DATA = Path(__file__).resolve().parents[2] / "data"

SPECIES = ("Adelie", "Chinstrap", "Gentoo")
PENGUIN_MEASUREMENTS = {
    "bill_length_mm": "Bill length (mm)",
    "bill_depth_mm": "Bill depth (mm)",
    "flipper_length_mm": "Flipper length (mm)",
    "body_mass_g": "Body mass (g)",
}
BILL = ("bill_length_mm", "bill_depth_mm")
TUMOUR_MEASUREMENTS = {
    "mean_radius": "Mean radius of cell nuclei",
    "mean_texture": "Mean texture of cell nuclei",
    "mean_area": "Mean area of cell nuclei",
    "worst_area": "Area of the largest cell nuclei",
    "area_error": "Variation in area of cell nuclei",
}
WINES = ("Grignolino", "Barolo", "Barbera")


@lru_cache(maxsize=3)
def _columns(name: str) -> dict[str, NDArray[np.str_]]:
    cells = np.loadtxt(DATA / f"{name}.csv", dtype=str, delimiter=",", encoding="utf-8")
    return dict(zip(cells[0].tolist(), cells[1:].T, strict=True))


def _numbers(name: str, columns: tuple[str, ...]) -> Floats:
    cells = np.column_stack([_columns(name)[column] for column in columns])
    return np.where(cells == "", "nan", cells).astype(float)


@lru_cache(maxsize=128)
def penguins(species: tuple[str, ...] = SPECIES[:2], measurements: tuple[str, ...] = BILL) -> Cases:
    """The birds of these species that have these measurements. Labels follow the order of `species`."""
    features = _numbers("penguins", measurements)
    is_species = _columns("penguins")["species"][:, None] == np.array(species)
    kept = is_species.any(axis=1) & ~np.isnan(features).any(axis=1)
    names = tuple(PENGUIN_MEASUREMENTS[measurement] for measurement in measurements)
    looks = tuple(SPECIES.index(name) for name in species)
    return Cases(features[kept], is_species[kept].argmax(axis=1), names, species, "birds", looks)


@lru_cache(maxsize=8)
def tumours(measurements: tuple[str, ...] = ("mean_radius", "mean_texture")) -> Cases:
    """Breast-cancer diagnoses. Malignant is class 1, the opposite of scikit-learn's coding."""
    labels = (_columns("breast_cancer")["diagnosis"] == "malignant").astype(np.int64)
    names = tuple(TUMOUR_MEASUREMENTS[measurement] for measurement in measurements)
    return Cases(_numbers("breast_cancer", measurements), labels, names, ("Benign", "Malignant"), "tumours")


@lru_cache(maxsize=1)
def wines() -> Cases:
    """Three kinds of wine from one region of Italy. Labels follow the order of `WINES`."""
    labels = (_columns("wines")["wine"][:, None] == np.array(WINES)).argmax(axis=1)
    features = _numbers("wines", ("alcohol", "color_intensity"))
    return Cases(features, labels, ("Alcohol (%)", "Depth of colour"), WINES, "wines")


@lru_cache(maxsize=1)
def doctor_visits() -> Cases:
    """Whether a person saw a doctor in a year, from the RAND Health Insurance Experiment."""
    with (DATA / "doctor_visits.csv").open(encoding="utf-8") as file:
        names = tuple(file.readline().strip().split(",")[1:])
        table = np.loadtxt(file, delimiter=",")
    return Cases(table[:, 1:], table[:, 0].astype(np.int64), names, ("No visit", "Saw a doctor"), "records")


@lru_cache(maxsize=1)
def penguin_sexes() -> Cases:
    """The bills of the birds whose sex is known, of all three species."""
    sex = _columns("penguins")["sex"]
    known = np.isin(sex, ("female", "male"))
    names = tuple(PENGUIN_MEASUREMENTS[measurement] for measurement in BILL)
    labels = (sex[known] == "male").astype(np.int64)
    return Cases(_numbers("penguins", BILL)[known], labels, names, ("Female", "Male"), "birds")


def adelie_sexes() -> Cases:
    birds = penguin_sexes()
    columns = _columns("penguins")
    return birds.only(columns["species"][np.isin(columns["sex"], ("female", "male"))] == "Adelie")
