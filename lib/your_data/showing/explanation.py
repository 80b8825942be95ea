"""What was fitted, in plain sentences."""

import numpy as np

from lib.figures import words
from lib.your_data.fitting.problem import Problem
from lib.your_data.fitting.regression import Trouble
from lib.your_data.fitting.study import Study
from lib.your_data.names import quote

MOST_NAMED = 5
FILLED = " Gaps got their column's median or commonest level. Where there are many, the model is told where they were."
SEPARATIONS = {
    "full": "Full separation: a boundary gets every row right.",
    "partial": "Partial separation: some rows can be told apart from a class without any mistake.",
}


def what_was_fitted(study: Study) -> str:
    problem, kind = study.problem, "with no penalty"
    if penalty := study.model.penalty:
        kind = f"with a penalty (L2, C = {1 / penalty:g}, on standardised columns)"
    degree = f" at degree {problem.request.degree}" if problem.request.degree > 1 else ""
    rows = f"{len(problem.labels):,} of {words.count(len(problem.used), 'row')}"
    return f"The model was fitted on {rows}{degree}, {kind}.{problem.left_out}{FILLED * problem.request.fills_gaps}"


def source_of_counts(study: Study) -> str:
    total = len(study.cases)
    if study.folds is None:
        return f"Counted on the {total:,} rows that the model was fitted on."
    text = (
        f"Cross-validated in {study.folds.max() + 1} folds: each of the {total:,} rows is predicted by a model "
        "fitted without it."
    )
    if study.penalty_in_folds != study.model.penalty:
        text += (
            " With a fold held out, the other rows have no single best fit, so these models are penalised "
            f"(C = {1 / study.penalty_in_folds:g})."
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
        names = [f"“{name}”" for place, name in enumerate(problem.term_names()) if place in trouble.redundant]
        more = f" and {len(names) - MOST_NAMED} more" if len(names) > MOST_NAMED else ""
        sentences.append(
            f"Redundant columns: {', '.join(names[:MOST_NAMED])}{more}. A redundant column is constant, or can be "
            "worked out from the others, so many different weights fit equally well. Remove it, or lower the degree."
        )
    return " ".join(filter(None, sentences)) or (
        "The best weights can't be found to within rounding. Look for an extreme value, such as 999999999 for a "
        "missing one."
    )


def _separating_feature(problem: Problem) -> str:
    """Names a feature that is enough to cause the separation, if one is plain to see."""
    for feature in problem.features:
        values, name = feature.values(), quote(feature.short)
        for label, (_, claim, _) in reversed(list(enumerate(problem.classes))):
            own, others = values[problem.labels == label], values[problem.labels != label]
            if feature.levels and len(absent := np.setdiff1d(others, own)):
                return f"Where {name} is {quote(feature.short_levels[int(absent[0])])}, it never happens that {claim}."
            if not feature.levels and own.min() >= others.max() and own.max() > others.max():
                return f"In every row where {name} is above {words.significant(others.max(), 15)}, {claim}."
            if not feature.levels and own.max() <= others.min() and own.min() < others.min():
                return f"In every row where {name} is below {words.significant(others.min(), 15)}, {claim}."
    return ""
