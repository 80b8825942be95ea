"""Scenes to test every lesson on."""

import re
from dataclasses import replace
from random import Random

import numpy as np
import pytest

from lib.figures import numbers
from lib.lesson_kit import course
from lib.lesson_kit.controls import Choice, Handles, Probe, Slider, Whole
from lib.lesson_kit.scene import controls_of
from tools.scenes import random_scene

LESSONS = [course.lesson(slug) for slug in course.COURSE]
every_lesson = pytest.mark.parametrize("lesson", LESSONS, ids=course.COURSE)
every_part = pytest.mark.parametrize(
    ("lesson", "part"),
    [pytest.param(lesson, part, id=f"{lesson.slug}-{part}") for lesson in LESSONS for part in lesson.parts],
)


def assert_drawable(view):
    assert view.panels or view.caption, "neither a picture nor a message"
    assert len(view.readouts) <= 3
    cells = [cell for row in view.table.rows for cell in row] if view.table else []
    assert not re.search(r"\b(nan|inf|None)\b", " ".join([view.caption, *view.readouts.values(), *cells]))
    for panel in view.panels:
        assert np.isfinite([*panel.x.ends, *panel.y.ends]).all() and panel.x.span > 0 and panel.y.span > 0
        for mark in panel.marks:
            assert mark.x.shape == mark.y.shape and not np.isinf([mark.x, mark.y]).any()
        assert np.isfinite([row[1:] for row in numbers.rows(panel)]).all()


def extremes(control):
    if isinstance(control, Slider):
        return [control.stops[0], control.stops[-1]]
    if isinstance(control, Choice):
        return list(control.options)
    if isinstance(control, Whole):
        return [control.low, control.high]
    if isinstance(control, Probe):
        return [(0, 0), (1, 1)]
    if isinstance(control, Handles):
        return [(0, 0, 1, 1), (0, 0, 0, 1), (0.5, 0.5, 0.501, 0.5), (1, 1, 0, 1)]
    low, high = control.x.ends
    texts = ["none", "1_1_1", "1_1_0~1_1_1", f"{low}_1_0~{high}_1_1", "1_0_0~1.01_0_1", "0_0_0~1_0_1~2_0_0"]
    return [control.read(text) for text in texts]


def edge_scenes(lesson, part):
    """The default, each preset, each control at its extremes, and all of them at once."""
    start = replace(lesson.default, part=part)
    edges = {key: extremes(controls_of(start)[key]) for key in lesson.parts[part].controls}
    return [
        start,
        *(preset(start) for preset in lesson.parts[part].presets.values()),
        *(replace(start, **{key: value}) for key, values in edges.items() for value in values),
        *(replace(start, **{key: values[end] for key, values in edges.items()}) for end in (0, -1)),
    ]


def facts(slug, **settings):
    lesson = course.lesson(slug)
    return lesson.facts(replace(lesson.default, **settings))


def stops(slug, key):
    return controls_of(course.lesson(slug).default)[key].stops


def right_option(card):
    return card.challenge.solution(card)


def right_number(card):
    """Before any rounding."""
    return card.challenge.answer(card.facts(card.end))


def random_scenes(lesson, part, count, seed=""):
    random = Random(part + seed)
    return [random_scene(lesson, part, random) for _ in range(count)]
