"""The pictures are read back and compared with the model that they claim to show."""

import msgspec
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as some

from lib.datasets.cases import Cases
from lib.figures import marks, numbers, plane, words
from lib.figures.curve import logistic_curve
from lib.figures.regions import regions
from lib.figures.reliability import DOT_RADIUS, diagram
from lib.figures.view import Axis, Panel, View
from lib.live_figure.traces import Pool
from lib.model.calibration import reliability
from lib.model.logistic import Model, sigmoid
from lib.model.softmax import ClassScores, softmax

X, Y = Axis("x", 0, 4), Axis("y", 0, 2)
PLACES = np.random.RandomState(0).rand(300, 2) * [4, 2]


def covered(area, places):
    """The winding rule, as a browser fills a path."""
    turns = np.zeros(len(places))
    corners = area.x + 1j * area.y
    for piece in np.split(corners, np.flatnonzero(np.isnan(corners))):
        rays = piece[~np.isnan(piece), None] - places @ [1, 1j]
        turns += np.angle(np.roll(rays, -1, axis=0) / rays).sum(axis=0)
    return abs(turns) > 1


def depth(sheets, look, places=PLACES):
    return sum(
        covered(sheet, places)
        for sheet in sheets
        if sheet.style.kind == "area" and sheet.style.colour == marks.CLASS_COLOURS[look]
    )


def tenths_beyond_a_half(probability):
    return (probability[:, None] >= np.array(plane.SHADE_LEVELS)).sum(axis=1)


@pytest.mark.parametrize(
    ("weights", "bias", "ends"),
    [((1, 2), -4, {(0, 2), (4, 0)}), ((2, 0), -6, {(3, 0), (3, 2)}), ((0, 0), 0, set()), ((1, 1), 50, set())],
)
def test_the_line_is_where_the_score_is_zero(weights, bias, ends):
    assert set(zip(*plane.level_line(Model(np.array(weights, dtype=float), bias), X, Y), strict=True)) == ends


@given(some.integers(0, 9999), some.floats(0.01, 0.99))
def test_straight_shading_and_boundary_show_the_models_probabilities(seed, threshold):
    w1, w2, b = np.random.RandomState(seed).randn(3) * 2
    model = Model(np.array([w1, w2]), b)
    sheets, probability = plane.straight_shading(model, X, Y), model.probability(PLACES)
    assert (depth(sheets, 1) == tenths_beyond_a_half(probability)).all()
    assert (depth(sheets, 0) == tenths_beyond_a_half(1 - probability)).all()
    assert np.allclose(model.probability(np.transpose(plane.level_line(model, X, Y, threshold))), threshold)


def test_curved_shading_keeps_its_holes_and_is_not_transposed():
    def score(places):
        return 3 * ((places[:, 0] - 2.5) ** 2 + 4 * (places[:, 1] - 0.9) ** 2 - 1)

    sheets = plane.Field(score(plane.grid_points(X, Y)), X, Y).shading()
    for look, sign in ((0, -1), (1, 1)):
        assert (depth(sheets, look) == tenths_beyond_a_half(sigmoid(sign * score(PLACES)))).mean() > 0.99


@pytest.mark.parametrize("unit", [1e-3, 7e4])
def test_the_picture_is_the_same_in_any_units(unit):
    def picture(unit):
        x = Axis.around("x", np.array([1.0, 2.0]) * unit)
        boundary = plane.straight_boundary(Model(np.array([1, 2]) / unit, -4.4), x, x)
        return np.array([boundary.x, boundary.y]) / unit

    assert picture(unit) == pytest.approx(picture(1))


def test_a_class_with_no_region_leaves_the_others_their_colours():
    model, x = ClassScores(np.array([[-1.0, 0], [0, 0], [1, 0]]), np.array([0, -5.0, 0])), Axis("x", -2, 2)
    drawn, landless = regions(model.scores, x, Y, looks=(0, 1, 2))
    places = PLACES - [2, 0]
    assert landless == [1] and not depth(drawn, 1, places).any()
    assert ((depth(drawn, 2, places) > 0) == (places[:, 0] > 0)).all()


@given(some.integers(0, 9999))
def test_regions_belong_to_the_highest_score_and_borders_are_ties(seed):
    random = np.random.RandomState(seed)
    model = ClassScores(random.randn(4, 2), random.randn(4))
    drawn, _ = regions(model.scores, X, Y, looks=range(4))
    depths, probability = np.column_stack([depth(drawn, look) for look in range(4)]), softmax(model.scores(PLACES))
    assert (depths.argmax(axis=1) == probability.argmax(axis=1)).all()
    assert (depths.max(axis=1) == np.maximum(tenths_beyond_a_half(probability.max(axis=1)), 1)).mean() > 0.97
    ends = np.column_stack([drawn[-1].x, drawn[-1].y])
    ranked = np.sort(model.scores(ends[~np.isnan(ends[:, 0])]), axis=1)
    assert np.allclose(ranked[:, -1], ranked[:, -2])


@pytest.mark.parametrize("weight", [-50, -1, 0, 0.01, 50])
def test_a_curve_stays_smooth_however_steep(weight):
    model, across = Model(np.array([float(weight)]), -1.3 * weight), X.grid(2000)
    drawn = logistic_curve(model, X)
    assert np.interp(across, drawn.x, drawn.y) == pytest.approx(model.probability(across[:, None]), abs=0.002)


def test_labels_reach_plotly_as_text():
    pool = Pool()
    pool.frame(View([Panel("", Axis("<b>size</b>", 0, 1), Y, [marks.labels(0, 0, ["<a href='x'>"])])]))
    assert b"<" not in msgspec.json.encode(pool.pieces())


def test_the_table_of_numbers_undoes_a_stretched_axis():
    panel = Panel(
        "", X, Axis("y", 0, 2, value_at=np.sinh), [marks.bars([1, 2], np.arcsinh([5, -7]), 0.5, name="Weight")]
    )
    assert numbers.rows(panel) == [("Weight", 1, pytest.approx(5)), ("Weight", 2, pytest.approx(-7))]


def test_numbers_are_written_honestly():
    assert [words.number(value) for value in (-0.001, -1.5, 100, 1234.5)] == ["0", "−1.5", "100", "1,234.5"]
    assert [words.percent(value) for value in (None, 0.9999, 1)] == ["undefined", "over 99.9%", "100.0%"]
    assert [words.chance(value) for value in (0, 0.5, 1)] == ["under 0.001", "0.500", "over 0.999"]
    assert [words.significant(value) for value in (1.52e-8, -0.0123, 4321.9)] == ["1.52 × 10⁻⁸", "−0.0123", "4,322"]
    assert words.weighted_sum([(-1, "x"), (0, "y"), (0.001, "z"), (-1, "")]) == "−x + 0.001z − 1"


def test_a_bins_count_stays_clear_of_its_dot_when_the_range_is_narrow():
    probability = np.repeat([0.02, 0.98], 5000)
    bins = reliability(probability, (np.arange(10_000) >= 4990).astype(int), 10)
    *_, dots, above, below = diagram(bins).marks
    assert len(above.y) + len(below.y) == 2
    assert abs(np.concatenate([above.y, below.y])[:, None] - dots.y).min() > DOT_RADIUS


@pytest.mark.parametrize("seed", range(20))
def test_rings_that_look_like_one_say_how_many_mistakes_they_hold(seed):
    random = np.random.RandomState(seed)
    spots = np.array([[across, up] for across in range(4) for up in range(3)], dtype=float)
    copies = random.randint(1, 4, len(spots))
    features = np.repeat(spots, copies, axis=0) + random.uniform(0, 0.01, (copies.sum(), 2))
    wrong = np.repeat(np.arange(len(spots)) % 2 == 0, copies)
    cases = Cases(features, np.arange(len(features)) % 2, ("x", "y"), ("a", "b"))
    *_, counts, rings = plane.pointed_out(cases, wrong, size=7)
    assert len(rings.x) == wrong.sum()
    assert list(counts.text) == [f"×{count}" for count in copies[::2] if count > 1]
    assert np.column_stack([counts.x, counts.y]) == pytest.approx(spots[::2][copies[::2] > 1], abs=0.15)
