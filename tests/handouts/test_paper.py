"""The Altair renderer, judged by the pixels that it draws."""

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
    return vl_convert.vegalite_to_svg(paper.specification(panel, width, height))


def darkness(*drawn):
    """Gives how dark a place in the axes' units is, from 0 to 1."""
    spec = paper.specification(Panel("", BARE, BARE, drawn), 200, 200) | {"padding": 0, "autosize": "none"}
    pixels = np.asarray(Image.open(io.BytesIO(vl_convert.vegalite_to_png(spec))).convert("L"))
    return lambda x, y: 1 - pixels[round(200 - 20 * y), round(20 * x)] / 255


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
    def white_pixels(drawn):
        pixels = np.asarray(Image.open(io.BytesIO(vl_convert.svg_to_png(drawn))).convert("L"))
        return (pixels[95:110, 20:180] > 128).sum()

    drawn = svg(Panel("", BARE, BARE, [marks.line([0, 10], [5, 5], width=40), marks.labels(5, 5, ["Two\nlines"])]))
    assert white_pixels(drawn) == 0 < white_pixels(paper.with_halos(drawn))


def test_marks_outside_the_axes_are_clipped():
    huge = marks.area([-99, 99, 99, -99], [-99, -99, 99, 99], "#000000", 1)
    spec = paper.specification(Panel("", BARE, BARE, [huge, marks.labels(50, 50, ["far"])]), 200, 200)
    pixels = np.asarray(Image.open(io.BytesIO(vl_convert.vegalite_to_png(spec | {"padding": 20}))).convert("L"))
    assert (pixels < 50).sum() == pytest.approx(200 * 200, rel=0.02)


def test_same_scale_gives_a_unit_the_same_length_on_both_axes():
    chart = paper.chart(Panel("", Axis("x", 0, 8), Axis("y", -1, 1), [], same_scale=True), 300, 220)
    assert chart.width / 8 == chart.height / 2 == 37.5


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
def test_a_cards_picture_is_valid_vega_lite_with_all_its_points(slug):
    for panel in (panel for card in course.deck(slug).core[:2] for panel in card.full_picture(card.end).panels):
        drawn = vl_convert.vegalite_to_svg(paper.chart(panel).to_dict(validate=True))
        groups = ElementTree.fromstring(drawn).iter()
        layers = [group for group in groups if group.get("class", "").startswith("mark-symbol role-mark")]
        points = sum(np.isfinite(mark.x + mark.y).sum() for mark in panel.marks if mark.style.kind == "points")
        assert sum(map(len, layers)) == points
