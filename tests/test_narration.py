"""What a screen reader is told."""

from dataclasses import replace

import pytest

from lib.figures import marks
from lib.figures.view import Axis, Panel, View
from lib.lesson_kit import course
from lib.lesson_kit.controls import Handles, Points, Slider
from lib.lesson_kit.scene import Scene, controls_of
from lib.live_figure.narration import narrate

PLANE = Panel("Birds", Axis("Length", 30, 60), Axis("Depth", 10, 20), [])


def after_one_key(control, value):
    """Every value that one press of an arrow key can give."""
    if isinstance(control, Slider):
        stop = min(range(len(control.stops)), key=lambda place: abs(control.stops[place] - value))
        return [control.stops[place] for place in (stop - 1, stop + 1) if 0 <= place < len(control.stops)]
    if isinstance(control, Points):
        return [((across + control.x.span / 100, up, label), *value[1:]) for across, up, label in value[:1]]
    return [(*value[:at], value[at] + by, *value[at + 1 :]) for at in range(len(value)) for by in (-0.01, 0.01)]


@pytest.mark.parametrize("slug", course.DECKS)
def test_on_every_card_each_key_press_says_where_the_control_now_stands(slug):
    for card in course.deck(slug).cards.values():
        scene, picture = (card.end if card.is_question else card.scene), card.revealed or card.picture
        for key in card.controls:
            before = narrate(picture(scene), scene, card.controls)
            for value in after_one_key(controls_of(scene)[key], getattr(scene, key)):
                moved = replace(scene, **{key: value})
                now = narrate(picture(moved), moved, card.controls)
                assert set(now["positions"][key]) & set(now["news"]) - set(before["news"]), (card.key, key)


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ((0, 0, 1, 0.6), "handle 1 at 30 across, 10 up, to handle 2 at 60 across, 16 up. It rises by 0.2 for each 1"),
        ((0.6, 0, 0.5, 0.9), "It falls by 3 for each 1 across."),
        ((0.5, 0.1, 0.5, 0.9), "It is upright."),
        ((0.9, 0.5, 0.1, 0.5), "It is level."),
    ],
)
def test_a_line_is_told_by_its_points_and_its_direction_in_the_axes_units(line, said):
    assert said in Handles(label="Your line", default=line).locate(line, PLANE)[0]


def test_a_panel_is_told_by_its_axes_its_cases_and_its_labels():
    drawn = [
        marks.class_points([35, 36, 37, 38, 42], [18, 17, 19, 16, 18], 0, "Adelie"),
        marks.rings(42, 18),
        marks.labels([40, 50], [12, 12], ["7", "7"]),
        marks.tag(None, 0, "Not yet shown"),
        marks.labels(45, float("nan"), ["Nor this"]),
    ]
    told = narrate(View([PLANE._replace(marks=drawn)], {"missed": "1"}, "It is 0.5 high. So."), Scene(), (), True)
    assert told["panels"] == [
        "Birds. Across: Length. Up: Depth. Adelie: 5 points, from 35 to 42 across and from 16 to 19 up. "
        "Mistake: at 42 across, 18 up. Written on it: 7; 7."
    ]
    assert told["news"] == ["1 missed.", "It is 0.5 high.", "So."]


def test_squares_are_never_told_as_negative():
    card = course.step("polynomial/straight").card
    (told,) = narrate(card.full_picture(card.end), card.end, ())["panels"]
    assert "30 points, from 0" in told and "−" not in told
