"""What was fitted, in plain sentences. They quote the file, so they are never Markdown."""

import numpy as np

from lib.datasets.upload.errors import quote
from lib.figures import words
from lib.own_data.problem import Problem
from lib.own_data.regression import Trouble
from lib.own_data.study import Predictions, Study

MOST_NAMED = 5
SEPARATIONS = {
    "full": "Full separation: a boundary gets every row right.",
    "partial": "Partial separation: some rows can be told apart from a class without any mistake.",
}


def rows_used(problem: Problem) -> str:
    text = f"{len(problem.rows):,} of {words.count(len(problem.frame), 'row')} used."
    return text + "".join(f" {count:,} left out: {reason}." for reason, count in problem.left_out.items())


def kind_of_fit(study: Study) -> str:
    text, degree = "Fitted with no penalty.", study.problem.request.degree
    if penalty := study.model.penalty:
        text = f"Penalised fit (L2, C = {1 / penalty:g}, on standardised columns), so there are no standard errors."
    return f"{text} Degree {degree}." if degree > 1 else text


def references(problem: Problem) -> str:
    """What the coefficients are measured against."""
    sentences = [
        f"The reference level of {quote(name)} is {quote(levels[0])}." for name, levels in problem.features if levels
    ]
    if len(problem.class_names) > 2:
        sentences.append(f"Each class is compared with {quote(problem.class_names[0])}.")
    return " ".join(sentences)


def source_of_counts(study: Study, predictions: Predictions) -> str:
    total = len(study.cases)
    if predictions.folds is None:
        return f"Counted on the {total:,} rows that the model was fitted on."
    text = (
        f"Cross-validated in {predictions.folds.max() + 1} folds: each of the {total:,} rows is predicted by a model "
        "fitted without it."
    )
    if predictions.penalty != study.model.penalty:
        text += (
            " With a fold held out, the other rows have no single best fit, so these models are penalised "
            f"(C = {1 / predictions.penalty:g})."
        )
    return text


def trouble_text(problem: Problem, trouble: Trouble) -> str:
    sentences = []
    if trouble.separation:
        sentences += [
            SEPARATIONS[trouble.separation],
            _separating_feature(problem),
            "Larger weights then always fit better, so no finite best weights exist.",
        ]
    if trouble.redundant:
        names = [quote(problem.term_name(term)) for term in trouble.redundant]
        more = f" and {len(names) - MOST_NAMED} more" if len(names) > MOST_NAMED else ""
        sentences.append(
            f"Redundant columns: {', '.join(names[:MOST_NAMED])}{more}. A redundant column is constant, or can be "
            "worked out from the ones before it, so many different weights fit equally well. Remove it, or lower the "
            "degree."
        )
    return " ".join(filter(None, sentences)) or (
        "The best weights can't be found to within rounding. Look for an extreme value, such as 999999999 for a "
        "missing one."
    )


def _separating_feature(problem: Problem) -> str:
    """Names a feature that is enough to cause the separation, if one is plain to see."""
    for place, (name, levels) in enumerate(problem.features):
        values = problem.column(place)
        for label, class_name in enumerate(problem.class_names):
            own, others = values[problem.labels == label], values[problem.labels != label]
            if levels and len(absent := np.setdiff1d(others, own)):
                return f"No row where {quote(name)} is {quote(levels[int(absent[0])])} is {quote(class_name)}."
            if not levels and np.ptp(values) and own.min() >= others.max():
                return f"The highest values of {quote(name)} all belong to {quote(class_name)}."
    return ""
