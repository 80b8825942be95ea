"""The script that repeats a learner's own fit. Every value goes in as a Python literal, so text stays text."""

from collections.abc import Iterable
from typing import Any

from lib.scripts.script import Script
from lib.your_data.fitting.problem import Feature
from lib.your_data.fitting.regression import TIE
from lib.your_data.fitting.study import Study
from lib.your_data.names import unique, written
from lib.your_data.scene import YourData

DATA = """\
import io

import numpy as np
import pandas as pd
from sklearn import metrics
from sklearn.compose import make_column_transformer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, {transformers}

DATA = ...

# The data holds the rows and columns that the page used. The outcome counts from 0 through these classes.
classes = {classes!r}
numbers = {numbers!r}
levels = {levels!r}  # the first of each is the reference
table = pd.read_csv(io.StringIO(DATA), dtype=dict.fromkeys(levels, str), keep_default_na=False)
X, y = table[numbers + list(levels)], table[{outcome!r}]

# A smaller C is a stronger penalty, and C = np.inf is none.
def set_penalty(regression, C):
    if hasattr(regression, "alpha"):  # scikit-learn 1.10 replaced C with alpha, which is 1 / C
        regression.set_params(alpha=1 / C)
    else:
        regression.set_params(C=C)

columns = make_column_transformer(
    ({products}, numbers),
    (OneHotEncoder(categories=list(levels.values()), drop="first", sparse_output=False), list(levels)),
)
scaler, regression = StandardScaler(), LogisticRegression(solver="newton-cholesky", tol=1e-12)
set_penalty(regression, C={C})
model = make_pipeline(columns, scaler, regression)
"""
UNCORRELATED = """\
import warnings
from sklearn.decomposition import PCA

# High powers are nearly alike, which stalls the solver. Without a penalty, uncorrelated columns give the same fit.
warnings.filterwarnings("ignore", ".*[Ll]ine [Ss]earch")  # it stops when only rounding is left
regression.set_params(solver="newton-cg", tol=1e-11, max_iter=10_000)
model = make_pipeline(columns, scaler, PCA(whiten=True, svd_solver="full"), regression)
"""
COEFFICIENTS = """\
# Undo the standardising, to give the coefficients in the data's own units.
model.fit(X, y)
weights = regression.coef_ / scaler.scale_
coefficients = np.column_stack([regression.intercept_ - weights @ scaler.mean_, weights])
if len(classes) > 2:  # compare each class with the first
    coefficients = coefficients[1:] - coefficients[0]
terms = ["Intercept", *numbers, *(f"{{name}}: {{level}}" for name in levels for level in levels[name][1:])]
print(pd.DataFrame(coefficients.T, terms, classes[1:]).to_string(float_format="{{:.7g}}".format))
"""
FITTED = "probability = model.fit(X, y).predict_proba(X)  # for the rows that the model was fitted on\n"
CROSS_VALIDATED = """\
from sklearn.model_selection import PredefinedSplit, cross_val_predict

# Predict each row with a model fitted on the other folds.
set_penalty(regression, C={C_in_folds})
probability = cross_val_predict(model, X, y, cv=PredefinedSplit(table[{fold!r}]), method="predict_proba")
"""
TWO_CLASSES = """\
predicted = probability[:, 1] >= {scene.threshold} - {tie}  # a tie is predicted positive, even after rounding
matrix = metrics.confusion_matrix(y, predicted)
print("Confusion matrix:", matrix.tolist())
print(f"Accuracy: {{(predicted == y).mean():.1%}}")
print("Cost:", {scene.miss:g} * matrix[1, 0] + {scene.alarm:g} * matrix[0, 1])
print(f"AUC: {{metrics.roc_auc_score(y, probability[:, 1]):.3f}}")
print(f"Brier score: {{metrics.brier_score_loss(y, probability[:, 1]):.3f}}")
"""
SEVERAL = """\
predicted = probability.argmax(axis=1)
print("Confusion matrix:", metrics.confusion_matrix(y, predicted).tolist())
print(f"Accuracy: {{(predicted == y).mean():.1%}}")
"""


def _cells(feature: Feature) -> Iterable[str]:
    return (feature.levels[int(value)] if feature.levels else written(value) for value in feature.values())


def _strength(penalty: float) -> str:
    return repr(1 / penalty) if penalty else "np.inf"


def script_of(study: Study, scene: YourData) -> Script:
    """Its table can be written out only once."""
    problem, outcome, degree = study.problem, study.problem.request.outcome.column, study.problem.request.degree
    table: dict[str, Iterable[Any]] = {feature.name: _cells(feature) for feature in problem.features}
    fold = unique([*table, outcome, "fold"])[-1]
    table |= {outcome: problem.labels} | ({} if study.folds is None else {fold: study.folds})
    is_curved = degree > 1 and bool(problem.terms.numbers)
    pieces = [DATA, ("" if study.penalty_in_folds else UNCORRELATED) if is_curved else COEFFICIENTS]
    pieces += FITTED if study.folds is None else CROSS_VALIDATED, TWO_CLASSES if study.has_two_classes else SEVERAL
    products = f"make_pipeline(StandardScaler(), PolynomialFeatures({degree}, include_bias=False))"
    code = "\n".join(filter(None, pieces)).format(
        transformers="PolynomialFeatures, StandardScaler" if is_curved else "StandardScaler",
        classes=[one.whole for one in problem.classes],
        numbers=[feature.name for feature in problem.features if not feature.levels],
        levels={feature.name: feature.levels for feature in problem.features if feature.levels},
        outcome=outcome,
        products=products if is_curved else '"passthrough"',
        C=_strength(study.model.penalty),
        C_in_folds=_strength(study.penalty_in_folds),
        fold=fold,
        scene=scene,
        tie=TIE,
    )
    return Script(code, table)


def source(study: Study, scene: YourData) -> bytes:
    return script_of(study, scene).source().encode()
