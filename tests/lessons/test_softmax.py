"""What this lesson's sentences claim. Their numbers are computed; these are the statements around the numbers."""

from dataclasses import replace

import numpy as np

from lib.lesson_kit import course
from tests.lessons.scenes import facts, stops


def test_temperature_never_changes_the_winner():
    sweep = [facts("softmax", temperature=temperature) for temperature in stops("softmax", "temperature")]
    assert {each["winner"] for each in sweep} == {"Adelie"} and (np.diff([each["top"] for each in sweep]) < 0).all()


def test_a_species_without_a_region_is_named():
    lesson = course.lesson("softmax")
    view = lesson.view(replace(lesson.default, part="species", x="bill_depth_mm", y="body_mass_g"))
    assert "Chinstrap has no region" in view.caption and [row[2] for row in view.table.rows] == ["0"] * 3


def test_the_separate_sigmoids_can_sum_to_much_more_or_less_than_1():
    sums = [
        facts("softmax", part="rest", probe=(across, up))["sum"]
        for across in np.linspace(0, 1, 9)
        for up in np.linspace(0, 1, 9)
    ]
    assert min(sums) < 0.8 and max(sums) > 1.5
