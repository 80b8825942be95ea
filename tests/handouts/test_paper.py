"""The renderer for paper, judged by the pixels that it draws."""

import io
from xml.etree import ElementTree

import numpy as np
import pytest
import vl_convert
from PIL import Image

from lib.figures import marks, paper
from lib.figures.view import Axis, Panel
from lib.lesson_kit import course

NAN = float("nan")
BARE = Axis("", 0, 10, ())


def svg(panel, width=200, height=200):
    frame = paper.frame_of(panel, width, height)
    return paper.filled(vl_convert.vegalite_to_svg(paper.specification(frame)), frame, panel)


def pixels_of(drawn):
    return np.asarray(Image.open(io.BytesIO(vl_convert.svg_to_png(drawn))).convert("L"))


def view_box(drawn):
    return [float(number) for number in ElementTree.fromstring(drawn).get("viewBox").split()]


def darkness(*marked):
    """Gives how dark a place in the axes' units is, from 0 to 1."""
    drawn = svg(Panel("", BARE, BARE, marked))
    pixels, (left, top, _, _) = pixels_of(drawn), view_box(drawn)
    return lambda x, y: 1 - pixels[round(200 - 20 * y - top), round(20 * x - left)] / 255


def test_a_gap_breaks_a_line_and_ink_is_black():
    at = darkness(marks.line([1, 4, NAN, 6, 9], [5, 5, NAN, 5, 5], width=4))
    assert (at(2, 5), at(5, 5), at(8, 5)) == (1, 0, 1)


def test_a_line_is_drawn_in_the_order_given():
    at = darkness(marks.line([1, 9, 1], [1, 5, 9], width=4))
    assert (at(5, 3), at(5, 7), at(1, 5)) == (1, 1, 0)


def test_each_piece_of_an_area_is_filled_and_sheets_add_up():
    pieces = marks.area([1, 4, 4, 1, NAN, 6, 9, 9, 6], [1, 1, 9, 9, NAN, 1, 1, 9, 9], "#000000", 0.5)
    at = darkness(pieces, marks.area([6, 9, 9, 6], [1, 1, 4, 4], "#000000", 0.5))
    assert [at(2, 5), at(5, 5), at(8, 7), at(8, 2)] == pytest.approx([0.5, 0, 0.5, 0.75], abs=0.01)


def test_later_marks_cover_earlier_ones():
    at = darkness(marks.dots([2, 8], [5, 5]), marks.area([0, 5, 5, 0], [0, 0, 10, 10], "#ffffff", 1))
    assert (at(2, 5), at(8, 5)) == (0, 1)


def test_a_label_has_a_halo_over_a_line():
    def white_pixels(*labels):
        drawn = svg(Panel("", BARE, BARE, [marks.line([0, 10], [5, 5], width=40), *labels]))
        return (pixels_of(drawn)[95:110, 20:180] > 128).sum()

    assert white_pixels() == 0 < white_pixels(marks.labels(5, 5, ["Two\nlines"]))


def test_marks_outside_the_axes_are_clipped():
    huge = marks.area([-99, 99, 99, -99], [-99, -99, 99, 99], "#000000", 1)
    drawn = svg(Panel("", BARE, BARE, [huge, marks.labels(50, 50, ["far"])]))
    assert (pixels_of(drawn) < 50).sum() == pytest.approx(200 * 200, rel=0.01) and "far" not in drawn


def test_the_picture_grows_to_hold_a_label_at_its_edge():
    left, top, width, _ = view_box(svg(Panel("", BARE, BARE, [marks.tag(10, 10, "Chinstrap & <co>", "top right")])))
    assert top < -15 and left + width > 300


def test_a_mark_stands_where_the_axes_say():
    x, y = Axis("Across", -3, 9, ((2, "two"),)), Axis("Up", 10, 50, ((40, "forty"),))
    grid = pixels_of(svg(Panel("", x, y, []), 300, 160)).astype(int)
    rows, columns = np.nonzero(grid - pixels_of(svg(Panel("", x, y, [marks.dots(2, 40)]), 300, 160)) > 100)
    ruled = (grid > 200) & (grid < 250)
    assert (rows.mean(), columns.mean()) == pytest.approx((ruled.sum(1).argmax(), ruled.sum(0).argmax()), abs=1)


def test_each_class_has_a_shape_of_its_own_and_a_triangle_points_its_way():
    def drawn(shape):
        return marks.dots(5, 5, size=100, shape=shape)

    assert len({pixels_of(svg(Panel("", BARE, BARE, [drawn(shape)]))).tobytes() for shape in marks.CLASS_SHAPES}) == 8
    for way, (across, up) in {"up": (0, 2), "right": (2, 0), "down": (0, -2), "left": (-2, 0)}.items():
        at = darkness(drawn(f"triangle-{way}"))
        assert (at(5 + across, 5 + up), at(5 - across, 5 - up)) == (1, 0)


def test_same_scale_gives_a_unit_the_same_length_on_both_axes():
    frame = paper.frame_of(Panel("", Axis("x", 0, 8), Axis("y", -1, 1), [], same_scale=True), 300, 220)
    assert frame.width / 8 == frame.height / 2 == 37.5


def test_every_tick_is_printed_with_its_own_words():
    ticks = tuple((at / 8, f'"{at}" ≥ <') for at in range(9))
    drawn = svg(Panel("", BARE, Axis("y", 0, 1, ticks), []))
    assert [f'>"{at}" ≥ &lt;<' in drawn for at in range(9)] == [True] * 9


def test_the_legend_lists_each_named_mark_that_is_drawn_once():
    drawn = svg(Panel("", BARE, BARE, [marks.dots(1, 1, "Here"), marks.dots(2, 2, "Here"), marks.rings([], [])]))
    assert (drawn.count(">Here<"), drawn.count(">Mistake<")) == (1, 0)


def test_the_legend_paints_each_entry_like_its_mark():
    lines = [marks.line([0, 9], [y, y], f"Line {y}", width=width) for y, width in enumerate((1, 4, 2))]
    groups = ElementTree.fromstring(svg(Panel("", BARE, BARE, lines))).iter()
    symbols = [group[0] for group in groups if "role-legend-symbol" in group.get("class", "")]
    assert [symbol.get("stroke-width") for symbol in symbols] == ["1", "4", "2"]


@pytest.mark.parametrize("slug", course.DECKS)
def test_a_cards_picture_has_a_valid_frame_and_all_its_points(slug):
    for panel in (panel for card in course.deck(slug).core[:2] for panel in card.full_picture(card.end).panels):
        paper.chart(paper.frame_of(panel, 300, 220)).to_dict(validate=True)
        points = [mark for mark in panel.marks if mark.style.kind == "points"]
        layers = ElementTree.fromstring(svg(panel._replace(marks=points))).findall("*[@clip-path]/*")
        assert sum(map(len, layers)) == sum(np.isfinite(mark.x + mark.y).sum() for mark in points)
