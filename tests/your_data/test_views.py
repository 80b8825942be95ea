import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf

from lib.figures.view import View
from lib.live_figure.reply import pack
from lib.your_data.fitting.outcome import OutcomeRule
from lib.your_data.scene import YourData
from lib.your_data.showing.odds import leads_with_odds, odds_panel
from tests.your_data.tables import D8, SEVERAL, mark, simulated, study_of, view_of


def test_the_boundary_is_drawn_in_the_datas_own_units():
    study = study_of(D8 | {"x": [100 + 20 * x for x in D8["x"]]})
    assert mark(view_of(study), "Boundary").x[0] == pytest.approx(110)
    assert mark(view_of(study, threshold=0.7), "Boundary").x[0] == pytest.approx(
        (np.log(7 / 3) + 12.084735) / 0.109861, 1e-5
    )


def test_a_tie_is_predicted_positive():
    study = study_of(D8)
    assert [view_of(study, threshold=tie).facts["caught"] for tie in (0.25, 0.75, 0.76)] == [4, 3, 0]


@pytest.mark.parametrize("degree", [1, 2])
def test_a_slices_boundary_is_where_the_model_reaches_the_threshold(degree):
    study = study_of(simulated(), degree=degree)
    view = view_of(study, threshold=0.4)
    boundary = mark(view, "Boundary")
    places = np.column_stack([boundary.x, boundary.y, 0 * boundary.x])[~np.isnan(boundary.x)]
    assert len(places) > 10
    np.testing.assert_allclose(study.model.probability(places)[:, 1], 0.4, atol=1e-3)
    assert "The slice holds group = p" in view.caption


@pytest.mark.parametrize("rows", ["fitted", "held"])
@pytest.mark.parametrize("classes", [2, 8])
@pytest.mark.parametrize(
    ("features", "degree"), [(["a"], 1), (["group"], 1), (["a", "group"], 2), (["a", "b"], 1), (["b", "a"], 2)]
)
def test_rings_and_counts_follow_the_same_predictions(features, degree, classes, rows):
    study = study_of(simulated(classes=classes), features, SEVERAL, degree=degree, cross_validated=rows == "held")
    view = view_of(study, rows=rows)
    calls = study.probability.argmax(axis=1)
    assert len(mark(view, "Mistake").x) == view.facts["mistakes"] == (calls != study.problem.labels).sum()
    assert ("Cross-validated" in view.caption) == (rows == "held")
    assert pack(lambda _: view, YourData(), (), "", "")


def test_a_new_case_has_its_probability_and_its_place():
    view = view_of(study_of(D8), case=[2], part="predict")
    assert view.readouts == {"Probability that y is 1": "0.964", "Prediction": "y = 1"}  # odds of 27
    assert (mark(view, "Your new case").x, mark(view, "Your new case").y) == (2, pytest.approx(27 / 28))
    assert view.panels[0].x.high > 2 and "only seen x from 0 to 1" in view.caption


@pytest.mark.parametrize("classes", [2, 3])
def test_the_slice_goes_through_the_new_case(classes):
    study, case = study_of(simulated(classes=classes), outcome=SEVERAL), [52_000, 0.0004, 1]
    view = view_of(study, case=case, part="predict")
    assert view.facts["probability"] == pytest.approx(study.model.probability(np.array([case]))[0])
    border = mark(view, "Boundary" if classes == 2 else "Boundaries")
    places = np.column_stack([border.x, border.y, 0 * border.x + 1])[~np.isnan(border.x)]
    ranked = np.sort(study.model.scores(places), axis=1)
    assert len(places) and np.allclose(ranked[:, -1], ranked[:, -2], atol=1e-6)


@pytest.mark.parametrize("part", ["fit", "counts", "costs", "curves", "calibration"])
def test_every_figure_names_the_outcome(part):
    study = study_of(
        {"x": D8["x"], "mark": [40 + 20 * y for y in D8["y"]]},
        outcome=OutcomeRule("mark", "split", "at least", split=50),
    )
    panel = view_of(study, part=part).panels[0]
    assert "mark" in panel.title
    assert part != "fit" or panel.y.label == "Probability that mark is at least 50"


def test_large_data_is_sampled_for_drawing_only():
    view = view_of(study_of(simulated(rows=5000)))
    assert len(mark(view, "y = 0").x) + len(mark(view, "y = 1").x) == 600
    assert view.facts["total"] == 5000
    assert "A random 600 rows are drawn" in view.caption


def test_rows_that_share_a_place_are_counted_for_each_class_from_all_rows():
    random = np.random.RandomState(0)
    table = pd.DataFrame({"a": random.randint(1, 6, 3000), "b": random.randint(1, 6, 3000)})
    table["y"] = 1 * (table["a"] + table["b"] + 3 * random.randn(3000) > 6)
    view = view_of(study_of(table))
    labels = [one for one in view.panels[0].marks if one.text]
    for label, counts in enumerate(labels):
        places = zip(counts.x.round().tolist(), counts.y.round().tolist(), strict=True)
        assert (
            dict(zip(places, map(int, counts.text), strict=True))
            == table[table["y"] == label].groupby(["a", "b"]).size().to_dict()
        )
    assert len(labels) == 2 and not set(mark(view, "y = 0").x) & set(mark(view, "y = 1").x)
    ringed = set(zip(mark(view, "Mistake").x, mark(view, "Mistake").y, strict=True))
    inside = [
        int(text)
        for one in labels
        for x, y, text in zip(one.x, one.y.round(), one.text, strict=True)
        if (x, y) in ringed
    ]
    assert sum(inside) == view.facts["mistakes"]


def test_the_odds_ratios_are_drawn_where_statsmodels_puts_them():
    table = simulated().assign(a=lambda table: table["a"] / 3000, b=lambda table: table["b"] * 2000)
    study, expected = study_of(table), smf.logit("y ~ a + b + group", table).fit(disp=0)
    panel, terms = odds_panel(study)[0], ["a", "b", "group[T.q]", "group[T.r]"]
    view = View([panel])
    assert leads_with_odds(study) and not leads_with_odds(study_of(table, ["a", "b"]))
    np.testing.assert_allclose(mark(view, "Odds ratio").x, expected.params[terms], rtol=1e-6)
    np.testing.assert_allclose(
        mark(view, "95% interval").x.reshape(-1, 3)[:, :2], expected.conf_int().loc[terms], rtol=1e-6
    )
    assert all(float(text) == pytest.approx(np.exp(at), rel=0.03) for at, text in panel.x.ticks)


@pytest.mark.parametrize(("classes", "part"), [(2, "fit"), (2, "counts"), (3, "fit"), (3, "counts")])
def test_every_accuracy_has_the_baseline_beside_it(classes, part):
    table = simulated(classes=classes)
    readouts, counts = view_of(study_of(table, outcome=SEVERAL), part=part).readouts, table["y"].value_counts()
    assert "Accuracy" in readouts and readouts[f"Always saying “y = {counts.idxmax()}”"] == f"{counts.max() / 300:.1%}"


def test_sensitivity_and_specificity():
    readouts = view_of(study_of({"x": [0] * 6 + [1] * 5, "y": [0] * 5 + [1, 0, 0, 1, 1, 1]}), part="counts").readouts
    assert (readouts["Recall (sensitivity)"], readouts["Specificity"]) == ("75.0%", "71.4%")
