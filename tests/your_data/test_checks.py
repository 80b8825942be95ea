"""Each check speaks with the right numbers, its press mends the fault, and a sound table gets none."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf

from lib.datasets.bundled import DATA
from lib.lesson_kit import course
from lib.ui.your_data.source import SAMPLES
from lib.your_data import guesses
from lib.your_data.fitting.outcome import OutcomeRule, levels_of
from lib.your_data.fitting.problem import Problem, Request
from lib.your_data.fitting.study import Study
from lib.your_data.limits import Refusal
from lib.your_data.showing.checks import checks
from tests.your_data.tables import SEVERAL, Y_IS_ONE, customers, estimates, read, simulated, study_of, table_of

LEFT, CUSTOMERS = OutcomeRule("left", "rest", "Yes"), customers()
LEAVERS = int((CUSTOMERS["left"] == "Yes").sum())
S20 = {"x": np.repeat(range(1, 6), 4), "y": list(map(int, "00010001001101110111"))}


def said(study, threshold=0.5):
    found = checks(study, threshold)
    assert all(course.step(check.card) for check in found)
    return {check.button: check for check in found}


def test_a_model_that_finds_no_rare_case_is_named_until_the_threshold_moves():
    study = study_of(CUSTOMERS, ["months", "bill"], LEFT)
    (check,) = checks(study, 0.5)
    always = f"{1 - LEAVERS / 5000:.1%}"
    assert f"finds 0 of the {LEAVERS} rows where left is Yes. Its accuracy of {always} does not beat" in check.sentence
    assert (check.subject, check.value) == ("threshold", round(LEAVERS / 5000, 2))
    assert not checks(study, check.value)


def test_a_feature_that_says_nothing_is_not_mended_by_a_threshold():
    assert list(said(study_of(CUSTOMERS, ["plan"], LEFT))) == ["See its mistakes"]


@pytest.mark.parametrize("form", ["flag", "word", "amount", "gap"])
def test_a_column_that_gives_the_answer_is_named(form):
    flag, amount = CUSTOMERS["exit call"], CUSTOMERS["bill"]
    forms = {"flag": flag, "word": flag.map({0: "open", 1: "shut"}), "amount": amount + 500 * flag}
    table = CUSTOMERS.assign(leak=forms.get(form, amount.where(flag == 1)))
    check = said(study_of(table, ["months", "leak"], LEFT, fills_gaps=True))["Remove it"]
    assert check.subject == "leak" and f"{(flag == (CUSTOMERS['left'] == 'Yes')).mean():.1%}" in check.sentence


def test_uneven_gaps_are_named_and_filling_them_agrees_with_statsmodels():
    table = CUSTOMERS.assign(plan=CUSTOMERS["plan"].where(CUSTOMERS["months"] % 9 > 0), again=CUSTOMERS["survey"] ** 2)
    lost = int((table["survey"].isna() & (table["left"] == "Yes")).sum())
    assert f"{lost} of the {LEAVERS} rows" in said(study_of(table, ["survey"], LEFT))["Fill the gaps instead"].sentence
    study = study_of(table, ["survey", "again", "plan"], LEFT, fills_gaps=True)
    by_hand = table.fillna({"plan": "z", **table[["survey", "again"]].median()})
    by_hand = by_hand.assign(gap=table["survey"].isna(), y=1 * (table["left"] == "Yes"))
    expected = smf.logit("y ~ plan + gap + survey + again", by_hand).fit(disp=0).params.to_numpy()
    assert estimates(study) == pytest.approx(expected[[0, 4, 5, 1, 2, 3]], rel=1e-6)
    assert len(study.cases) == 5000 and "Fill the gaps instead" not in said(study)


def test_a_few_gaps_get_no_coefficient_and_filled_values_make_no_groups():
    few = CUSTOMERS.index.isin(CUSTOMERS.index[CUSTOMERS["left"] == "No"][:3])
    rating = (CUSTOMERS["months"] % 5).where(CUSTOMERS["survey"].notna())
    table = CUSTOMERS.assign(bill=CUSTOMERS["bill"].mask(few), plan=CUSTOMERS["plan"].mask(few), rating=rating)
    study = study_of(table, ["bill", "plan", "rating"], LEFT, fills_gaps=True)
    assert study.problem.term_names() == ["bill", "rating", "plan: plus", "Gap in rating: yes"]
    assert not study.model.penalty and not study.grouping


def test_a_column_that_only_one_class_has_is_named_as_a_leak():
    with pytest.raises(Refusal, match="gives the answer away"):
        study_of(CUSTOMERS.assign(why=CUSTOMERS["plan"].where(CUSTOMERS["left"] == "Yes")), ["why"], LEFT)


def test_numbers_whose_shares_rise_and_fall_may_be_groups_and_a_rating_is_not():
    wards = {"x": np.repeat([1, 2, 3], 12), "y": [0, 0, 0, 1] * 3 + [0, 1, 1, 1] * 3 + [0, 0, 0, 1] * 3}
    assert "25% at 1, 75% at 2 and 25% at 3" in said(study_of(wards))["Treat them as groups"].sentence
    study = Study(Problem(table_of(wards, {("kind", "x"): "category"}), Request(Y_IS_ONE, ("x",))))
    assert estimates(study)[1] == pytest.approx(2.1972, abs=1e-4) and not said(study)
    assert not said(study_of(S20)) and study_of(S20).few_whole_numbers == [0]


def test_too_few_rare_cases_and_flattery():
    table = simulated(rows=200)[["a", "b"]].assign(y=np.arange(200) % 25 == 0).astype({"y": int})
    assert "Only 8 rows where y is 1 must pin down 2" in said(study_of(table))["Steady it with a penalty"].sentence
    assert "Steady it with a penalty" not in said(study_of(table, penalty=1))
    noise = pd.DataFrame(np.random.RandomState(0).randn(100, 25)).add_prefix("x").assign(y=np.arange(100) % 2)
    held = study_of(noise, cross_validated=True)
    accuracy = np.mean(held.probability.argmax(axis=1) == noise["y"])
    assert f"for only {accuracy:.1%}" in said(study_of(noise))["Count on unseen rows"].sentence
    assert "Count on unseen rows" not in said(held)


@pytest.mark.parametrize(
    ("extra", "named"),
    [
        ([(555, 0)], "Row 22 has “x” at 555, and all other rows have it between 1 and 5"),
        ([(-44, 1), (33, 0), (44, 0)], "Rows 22, 23 and 24 have"),
    ],
)
def test_far_rows_that_swing_a_coefficient_are_asked_about_once(extra, named):
    table = pd.concat([pd.DataFrame(S20), pd.DataFrame(extra, columns=["x", "y"])])
    far = study_of(table).far_rows
    assert named in far.question and "from 0.674 to" in far.question
    assert far.row_numbers.tolist() == list(range(22, 22 + len(extra)))
    assert Study(Problem(table_of(table, {("far", "x"): "yes"}), Request(Y_IS_ONE, ("x",)))).far_rows is None


def test_a_far_row_that_the_fit_already_expects_is_not_asked_about():
    assert study_of({"x": [*S20["x"], 40], "y": [*S20["y"], 1]}).far_rows is None


def test_subtotals_in_any_language_are_asked_about():
    rows = [(group, x, y) for group in "AB" for x, y in [*zip("000111", "001011", strict=True), (3, 3)]]
    table = pd.DataFrame([*rows, *rows[:6]], columns=["luokka", "x", "y"])
    assert study_of(table, ["x"], SEVERAL).far_rows.row_numbers.tolist() == [8, 15]


@pytest.mark.parametrize("sample", SAMPLES)
def test_the_samples_get_no_false_alarm(sample):
    _, name, outcome, features = SAMPLES[sample]
    table = read((DATA / name).read_bytes())
    rule = OutcomeRule(outcome, "rest", guesses.positive(levels_of(table.columns[outcome])))
    study = Study(Problem(table, Request(rule, tuple(features))))
    predicts_one_class = (
        len(set(study.probability.argmax(axis=1))) == 1
    )  # as the doctor visits do, which is worth saying
    assert not study.far_rows and [one.subject for one in checks(study, 0.5)] == ["threshold"] * predicts_one_class


def test_sound_random_tables_are_seldom_warned_about():
    random, warned = np.random.RandomState(0), 0
    for _ in range(60):
        size = random.randint(150, 1500)
        table = pd.DataFrame({"age": random.randint(18, 90, size), "rating": random.randint(1, 6, size)})
        table["income"] = np.where(random.rand(size) < 0.1, np.nan, random.lognormal(10, 0.5, size).round())
        table["y"] = 1 * (random.logistic(0.04 * (table["age"] - 55) + 0.4 * (table["rating"] - 3.5)) > 0)
        study = study_of(table)
        warned += bool(study.far_rows or checks(study, 0.5))
    assert warned <= 2
