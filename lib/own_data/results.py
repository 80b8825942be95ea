"""The coefficients and the predictions as tables, and as files that a spreadsheet opens safely."""

import codecs
import csv
import io
from statistics import NormalDist

import numpy as np
import pandas as pd

from lib import workload
from lib.datasets.upload.memory import one_at_a_time
from lib.own_data import limits
from lib.own_data.study import Predictions, Study

REACH = NormalDist().inv_cdf(0.975)  # standard errors on each side of a 95% interval
FORMULA_STARTS = ("=", "+", "-", "@")
ROWS_PER_PIECE = 4000


def coefficient_table(study: Study) -> pd.DataFrame:
    """In the features' own units, with the intercept first."""
    problem, model = study.problem, study.model
    terms = ["Intercept", *map(problem.term_name, problem.terms)]
    weights = np.roll(model.coefficients, 1, axis=1).ravel()
    table = pd.DataFrame({"Term": terms * (len(problem.class_names) - 1), "Coefficient": weights})
    if not study.has_two_classes:
        table.insert(0, "Class", np.repeat(problem.class_names[1:], len(terms)))
    exponents = {"Odds ratio": weights}
    if model.errors is not None:
        table["Standard error"] = errors = np.roll(model.errors, 1, axis=1).ravel()
        exponents |= {"95% from": weights - REACH * errors, "95% to": weights + REACH * errors}
    is_intercept = np.arange(len(table)) % len(terms) == 0  # its exponential is odds, not a ratio of odds
    with np.errstate(over="ignore"):
        return table.assign(**{name: np.where(is_intercept, np.nan, np.exp(at)) for name, at in exponents.items()})


def coefficients_csv(study: Study) -> bytes:
    penalty = study.model.penalty
    return _csv(coefficient_table(study).assign(Penalty=f"C = {1 / penalty:g}" if penalty else "none"))


def predictions_csv(study: Study, predictions: Predictions, threshold: float) -> bytes:
    """A line for every row of the table, under its number in the file. A row that was left out says why."""
    problem = study.problem
    names = pd.Index(problem.class_names, dtype=object)
    source = "fitted" if predictions.folds is None else "cross-validated"
    called = f"Called at threshold {threshold:g}" if study.has_two_classes else "Called"
    with one_at_a_time(len(problem.frame) <= limits.LIGHT_CELLS // 10):
        table = pd.DataFrame(predictions.probability, columns=[f"Probability of {name} ({source})" for name in names])
        table.insert(0, "True class", names[problem.labels])
        table[called] = names[predictions.calls(threshold)]
        table = table.set_axis(problem.rows).reindex(range(len(problem.frame)))
        table.insert(0, "Row", problem.frame.index)
        table["Left out because"] = np.array(problem.reasons, dtype=object)[problem.reason_of_row]
        return _csv(table)


def as_text(cell: object) -> object:
    """A spreadsheet would run a label such as =1+1. An apostrophe in front keeps it text."""
    return f"'{cell}" if isinstance(cell, str) and cell.lstrip().startswith(FORMULA_STARTS) else cell


def _csv(table: pd.DataFrame) -> bytes:
    for place, dtype in enumerate(table.dtypes):
        if not pd.api.types.is_numeric_dtype(dtype):
            table.isetitem(place, table.iloc[:, place].astype("category").map(as_text).array)
    file = io.BytesIO()
    file.write(codecs.BOM_UTF8)  # tells Excel the encoding
    for first in range(0, len(table), ROWS_PER_PIECE):
        # Quotes keep a label whole where a spreadsheet splits at semicolons.
        table.iloc[first : first + ROWS_PER_PIECE].to_csv(
            file, header=not first, index=False, quoting=csv.QUOTE_NONNUMERIC
        )
        workload.give_way()
    return file.getvalue()
