import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from scipy.optimize import linprog
from sklearn.datasets import load_iris
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import PredefinedSplit, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

from lib.model.separation import find_separation
from lib.model.split import TooFewCasesError
from lib.model.terms import count_terms, list_terms
from lib.own_data.explanation import kind_of_fit, source_of_counts, trouble_text
from lib.own_data.outcome import Outcome
from lib.own_data.results import coefficient_table
from tests.own_data.tables import D8, SEVERAL, simulated, study_of


def iris():
    data = load_iris()
    return pd.DataFrame(data.data, columns=list("abcd")).assign(y=data.target)


@pytest.mark.parametrize("seed", range(5))
def test_the_default_fit_is_statsmodels(seed):
    data = simulated(seed)
    table = coefficient_table(study_of(data, ["group", "a", "b"]))
    oracle = smf.logit("y ~ group + a + b", data).fit(disp=0)
    assert table["Term"].tolist() == ["Intercept", "group: q", "group: r", "a", "b"]
    np.testing.assert_allclose(table["Coefficient"], oracle.params, rtol=1e-6)
    np.testing.assert_allclose(table["Standard error"], oracle.bse, rtol=1e-6)
    np.testing.assert_allclose(table[["95% from", "95% to"]][1:4], np.exp(oracle.conf_int()[1:4]), rtol=1e-6)


def test_softmax_is_statsmodels():
    data = simulated(classes=4)
    table = coefficient_table(study_of(data, ["group", "a", "b"], SEVERAL))
    oracle = smf.mnlogit("y ~ group + a + b", data).fit(disp=0)
    np.testing.assert_allclose(table["Coefficient"], oracle.params.to_numpy().T.ravel(), rtol=1e-6)
    np.testing.assert_allclose(table["Standard error"], oracle.bse.to_numpy().T.ravel(), rtol=1e-6)


def test_products_are_given_in_the_original_units():
    data = simulated().assign(a=lambda data: data.a / 10_000, b=lambda data: data.b * 1000 + 2)
    table = coefficient_table(study_of(data, ["a", "b"], degree=2))
    oracle = smf.logit("y ~ a + b + I(a * a) + I(a * b) + I(b * b)", data).fit(disp=0)
    assert table["Term"].tolist() == ["Intercept", "a", "b", "a²", "a × b", "b²"]
    np.testing.assert_allclose(table[["Coefficient", "Standard error"]].T, [oracle.params, oracle.bse], rtol=1e-6)
    assert count_terms([0, 0], 6) == len(list_terms([0, 0], 6)) == 27


@pytest.mark.parametrize(("start", "unit"), [(0, 1), (100, 20), (1.7e9, 1), (0, 1e-12), (0, 1e15)])
def test_units_change_nothing_else(start, unit):
    study = study_of(D8 | {"x": [start + unit * x for x in D8["x"]]})
    assert study.model.coefficients[0] == pytest.approx([2.197225 / unit, -1.098612 - 2.197225 * start / unit])
    assert kind_of_fit(study) == "Fitted with no penalty."


@pytest.mark.parametrize("outlier", [999_999, 999_999_999])
def test_an_outlier_does_not_look_like_separation(outlier):
    study = study_of({"x": [*D8["x"], outlier], "y": [*D8["y"], 1]})
    assert study.model.trouble is None
    assert study.model.coefficients[0] == pytest.approx([2.197225, -1.098612], rel=1e-4)


def test_an_outlier_beyond_rounding_is_reported():
    study = study_of({"x": [*D8["x"], 5e12], "y": [*D8["y"], 1]})
    assert study.model.errors is None
    assert "extreme value" in trouble_text(study.problem, study.model.trouble)


@pytest.mark.parametrize("classes", [2, 3])
def test_penalised_and_cross_validated_fits_are_scikit_learns(classes):
    data = simulated(classes=classes)
    study = study_of(data, ["a", "b"], SEVERAL, degree=3, penalty=10.0)
    regression = LogisticRegression(C=0.1, solver="newton-cholesky", tol=1e-12)
    oracle = make_pipeline(StandardScaler(), PolynomialFeatures(3, include_bias=False), StandardScaler(), regression)
    features, held = data[["a", "b"]], study.predictions(True)
    expected = cross_val_predict(oracle, features, data.y, cv=PredefinedSplit(held.folds), method="predict_proba")
    np.testing.assert_allclose(held.probability, expected, atol=1e-7)
    expected = oracle.fit(features, data.y).predict_proba(features)
    np.testing.assert_allclose(study.predictions(False).probability, expected, atol=1e-7)
    assert "C = 0.1" in kind_of_fit(study)
    assert "Standard error" not in coefficient_table(study)


@pytest.mark.parametrize(
    ("columns", "said"),
    [
        ({"x": [1, 2, 3, 4], "y": [0, 0, 1, 1]}, "Full separation"),
        ({"x": [1, 2, 2, 3], "y": [0, 0, 1, 1]}, "Partial separation"),
        ({"x": list("aaabbbcc"), "y": [0, 1, 0, 1, 0, 1, 0, 0]}, "No row where “x” is “c” is “Class 1”"),
        (D8 | {"z": [32 + 1.8 * x for x in D8["x"]]}, "Redundant columns: “z”"),
        (D8 | {"z": [0.1] * 8}, "Redundant columns: “z”"),
        ({"x": [1, 2, 4], "z": [3, 1, 2], "w": [5, 9, 2], "v": [1, 0, 7], "y": [0, 1, 0]}, "“w”, “v”"),
    ],
)
def test_a_fit_without_an_answer_is_explained_and_penalised(columns, said):
    study = study_of(columns)
    assert said in trouble_text(study.problem, study.model.trouble)
    assert kind_of_fit(study).startswith("Penalised")
    assert study.model.errors is None


def test_nearly_separable_iris_keeps_its_published_fit():
    study = study_of(iris(), outcome=Outcome("y", "pair", 2.0, 1.0))
    published = [-42.638, -2.465, -6.681, 9.429, 18.286]
    assert coefficient_table(study)["Coefficient"].tolist() == pytest.approx(published, abs=1e-3)
    assert "these models are penalised" in source_of_counts(study, study.predictions(True))
    assert study_of(iris(), outcome=SEVERAL).model.trouble.separation == "partial"


def separation_by_other_programmes(columns, labels):
    """Stiemke's and Gordan's theorems: weights on the cases that cancel out rule separation out."""
    classes, design = np.eye(labels.max() + 1), np.column_stack([columns, np.ones(len(labels))])
    rows = np.array(
        [
            np.kron(classes[own] - classes[rival], row)
            for row, own in zip(design, labels, strict=True)
            for rival in range(len(classes))
            if rival != own
        ]
    )
    nothing, zeros = np.zeros(len(rows)), np.zeros(rows.shape[1])
    if linprog(nothing, A_eq=rows.T, b_eq=zeros, bounds=(1, None)).success:
        return None
    return "partial" if linprog(nothing, A_eq=np.vstack([rows.T, nothing + 1]), b_eq=[*zeros, 1]).success else "full"


def test_separation_agrees_with_the_dual_programmes():
    random, seen = np.random.RandomState(0), set()
    for _ in range(120):
        columns = random.randint(3, size=(random.randint(4, 14), random.randint(1, 4))).astype(float)
        labels = random.permutation(len(columns)) % random.randint(2, 4)
        seen.add(expected := separation_by_other_programmes(columns, labels))
        assert find_separation(columns, labels) == expected
    assert seen == {None, "partial", "full"}


def test_one_row_in_many_decides_separation():
    random = np.random.RandomState(0)
    columns, labels = random.randn(50_000, 4), random.randint(2, size=50_000)
    columns[:, 3] = np.arange(50_000) == 31_234
    assert find_separation(columns, labels) == "partial"
    labels = (columns[:, 0] > 0).astype(int)
    assert find_separation(columns[:, :3], labels) == "full"
    labels[np.argsort(columns[:, 0])[26_000]] = 0
    assert find_separation(columns[:, :3], labels) is None


def test_a_class_of_one_is_named():
    with pytest.raises(TooFewCasesError, match="Class 1 has 1"):
        study_of({"x": [1, 2, 3, 4, 5], "y": [0, 0, 0, 0, 1]}).predictions(True)
