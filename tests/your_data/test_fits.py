import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from scipy.optimize import linprog
from sklearn.datasets import load_iris
from sklearn.model_selection import PredefinedSplit, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

from lib.your_data.fitting.outcome import OutcomeRule
from lib.your_data.fitting.separation import find_separation
from lib.your_data.fitting.terms import Terms
from lib.your_data.limits import Refusal
from lib.your_data.showing.coefficients import coefficients, in_words, statistics
from lib.your_data.showing.explanation import source_of_counts, trouble_text, what_was_fitted
from tests.oracle import regression_with
from tests.your_data.tables import D8, SEVERAL, estimates, simulated, study_of


def coefficient_table(study):
    listed = coefficients(study)
    return pd.DataFrame(
        [(one.term, one.estimate, one.error, one.z, one.p, *one.odds_ratios()[1:]) for one in listed],
        columns=["Term", "Coefficient", "Standard error", "z", "p", "95% from", "95% to"],
    )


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
    np.testing.assert_allclose(table[["z", "p"]].T, [oracle.tvalues, oracle.pvalues], rtol=1e-5)


@pytest.mark.parametrize("classes", [2, 3])
def test_the_whole_models_measures_are_statsmodels(classes):
    data = simulated(classes=classes)
    oracle = smf.mnlogit("y ~ group + a + b", data).fit(disp=0)
    shown = [float(row[1].replace("−", "-")) for row in statistics(study_of(data, outcome=SEVERAL))[1].rows]
    assert shown == pytest.approx([oracle.llf, -2 * oracle.llnull, -2 * oracle.llf, oracle.aic], abs=0.006)


def test_the_reference_level_and_class_can_be_chosen():
    data = simulated(classes=3)
    study = study_of(data, ["group"], OutcomeRule("y", "several", negative="2"), references=("r",))
    oracle = smf.mnlogit("y ~ C(group, Treatment('r'))", data.assign(y=(data.y + 1) % 3)).fit(disp=0)
    assert coefficient_table(study)["Term"].tolist()[:3] == ["Intercept", "group: p", "group: q"]
    np.testing.assert_allclose(estimates(study), oracle.params.to_numpy().T.ravel(), rtol=1e-6)


def test_each_coefficient_is_read_out():
    intercept, slope = in_words(study_of(D8)).rows
    assert intercept == ("Intercept", "−1.099", "Where “x” is 0, the probability that y is 1 is 0.250.")
    assert slope[2].startswith("Adding 1 to “x” multiplies the odds that y is 1 by 9 (95% interval: 0.367 to 221).")
    grams = in_words(study_of(D8 | {"x": [3000 + 200 * x for x in D8["x"]]})).rows
    assert "outside your data" in grams[0][2]
    assert "Adding 100 to “x” multiplies the odds that y is 1 by 3 " in grams[1][2]
    levels = in_words(study_of(D8 | {"x": ["town" if x else "farm" for x in D8["x"]]}, references=("town",))).rows
    assert "Going from “town” to “farm” in “x” multiplies the odds that y is 1 by 0.111 " in levels[1][2]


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
    assert Terms([0, 0], 6).count == len(Terms([0, 0], 6).powers) == 27


@pytest.mark.parametrize(("start", "unit"), [(0, 1), (100, 20), (1.7e9, 1), (0, 1e-12), (0, 1e15)])
def test_units_change_nothing_else(start, unit):
    study = study_of(D8 | {"x": [start + unit * x for x in D8["x"]]})
    assert study.model.coefficients[0] == pytest.approx([2.197225 / unit, -1.098612 - 2.197225 * start / unit])
    assert what_was_fitted(study) == "The model was fitted on 8 of 8 rows, with no penalty."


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
    regression = regression_with(C=0.1, solver="newton-cholesky", tol=1e-12)
    oracle = make_pipeline(StandardScaler(), PolynomialFeatures(3, include_bias=False), StandardScaler(), regression)
    features, held = data[["a", "b"]], study_of(data, ["a", "b"], SEVERAL, degree=3, penalty=10.0, cross_validated=True)
    expected = cross_val_predict(oracle, features, data.y, cv=PredefinedSplit(held.folds), method="predict_proba")
    np.testing.assert_allclose(held.probability, expected, atol=1e-7)
    expected = oracle.fit(features, data.y).predict_proba(features)
    np.testing.assert_allclose(study.probability, expected, atol=1e-7)
    assert "C = 0.1" in what_was_fitted(study)
    assert coefficient_table(study)["Standard error"].isna().all()


@pytest.mark.parametrize(
    ("columns", "said"),
    [
        ({"x": [1, 2, 3, 4], "y": [0, 0, 1, 1]}, "Full separation"),
        ({"x": [1, 2, 2, 3], "y": [0, 0, 1, 1]}, "Partial separation"),
        ({"x": list("aaabbbcc"), "y": [0, 1, 0, 1, 0, 1, 0, 0]}, "Where “x” is “c”, it never happens that y is 1"),
        ({"x": [0, 1, 1], "y": [0, 0, 1]}, "In every row where “x” is below 1, y is 0."),
        (D8 | {"z": [32 + 1.8 * x for x in D8["x"]]}, "Redundant columns: “z”"),
        (D8 | {"z": [0.1] * 8}, "Redundant columns: “z”"),
        ({"x": [1, 2, 4], "z": [3, 1, 2], "w": [5, 9, 2], "v": [1, 0, 7], "y": [0, 1, 0]}, "“w”, “v”"),
    ],
)
def test_a_fit_without_an_answer_is_explained_and_penalised(columns, said):
    study = study_of(columns)
    assert said in trouble_text(study.problem, study.model.trouble)
    assert "with a penalty" in what_was_fitted(study)
    assert study.model.errors is None


def test_nearly_separable_iris_keeps_its_published_fit():
    study = study_of(iris(), outcome=OutcomeRule("y", "pair", "2", "1"), cross_validated=True)
    published = [-42.638, -2.465, -6.681, 9.429, 18.286]
    assert coefficient_table(study)["Coefficient"].tolist() == pytest.approx(published, abs=1e-3)
    assert "these models are penalised" in source_of_counts(study)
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
    with pytest.raises(Refusal, match="only 1 where y is 1"):
        study_of({"x": [1, 2, 3, 4, 5], "y": [0, 0, 0, 0, 1]}, cross_validated=True)
