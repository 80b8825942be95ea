"""Ghosts and a live class's shared picture go by what a mark is, whatever it looks like."""

from dataclasses import replace

import pytest

from lib.figures import marks
from lib.figures.view import Axis, Panel, View
from lib.lesson_kit import course
from lib.lesson_kit.cards import Card, Predict, Reach
from lib.lesson_kit.controls import Points
from lib.lesson_kit.reveal import Revealed
from lib.lesson_kit.scene import controls_of
from lib.lessons.start.pictures import Opening


def having(role, panel):
    return [mark for mark in panel.marks if mark.style.role == role]


def test_a_grey_line_leaves_a_ghost_and_a_black_guide_does_not():
    def picture(scene):
        at, axis = scene.length, Axis("", 0, 60)
        grey, black = marks.line([at, at], [0, 1], colour=marks.GREY), marks.line([at, at], [2, 3])
        drawn = [grey, black.with_role("guide"), marks.class_points(at, 4, 0), marks.rings(at, 4)]
        return View([Panel("", axis, axis, drawn)])

    start = Opening(length=40)
    question = Predict(end=replace(start, length=50), answer=lambda *_: "")
    card = Card(key="moved", scene=start, picture=picture, challenge=question)
    (panel,) = Revealed(card)(card.end).panels
    assert [mark.y.tolist() for mark in panel.marks if mark.x[0] == 40] == [[0, 1]]


@pytest.mark.parametrize("slug", course.DECKS)
def test_a_goal_has_at_most_one_answer_and_it_moves_over_the_same_axes_and_cases(slug):
    for card in course.deck(slug).cards.values():
        own_data = any(isinstance(controls_of(card.scene)[key], Points) for key in card.controls)
        if own_data or not isinstance(card.challenge, Reach):
            continue
        pairs = zip(card.picture(card.scene).panels, card.picture(card.end).panels, strict=True)
        shared = [(start, end) for start, end in pairs for _ in having("answer", end)]
        assert len(shared) <= 1, card.key
        for start, end in shared:
            before, after = (
                {place for mark in having("case", panel) for place in zip(mark.x, mark.y, strict=True)}
                for panel in (start, end)
            )
            assert (start.x, start.y, before) == (end.x, end.y, after), card.key
            (first,), (last,) = having("answer", start), having("answer", end)
            assert (first.x.tobytes(), first.y.tobytes()) != (last.x.tobytes(), last.y.tobytes()), card.key
