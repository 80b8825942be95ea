import numpy as np
import pytest

from lib.live_figure.reply import pack
from lib.own_data.scene import YourData
from tests.own_data.tables import D8, SEVERAL, mark, simulated, study_of, view_of


def test_the_boundary_is_drawn_in_the_datas_own_units():
    study = study_of(D8 | {"x": [100 + 20 * x for x in D8["x"]]})
    assert mark(view_of(study), "Boundary").x[0] == pytest.approx(110)
    assert mark(view_of(study, threshold=0.7), "Boundary").x[0] == pytest.approx(
        (np.log(7 / 3) + 12.084735) / 0.109861, 1e-5
    )


def test_a_tie_is_called_positive():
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
    study = study_of(simulated(classes=classes), features, SEVERAL, degree=degree)
    view = view_of(study, rows=rows)
    calls = study.predictions(rows == "held").probability.argmax(axis=1)
    assert len(mark(view, "Mistake").x) == view.facts["mistakes"] == (calls != study.problem.labels).sum()
    assert ("Cross-validated" in view.caption) == (rows == "held")
    assert pack(lambda _: view, YourData(), (), "", "")


def test_large_data_is_sampled_for_drawing_only():
    view = view_of(study_of(simulated(rows=5000)))
    assert len(mark(view, "Class 0").x) + len(mark(view, "Class 1").x) == 600
    assert view.facts["total"] == 5000
    assert "A random 600 rows are drawn" in view.caption
