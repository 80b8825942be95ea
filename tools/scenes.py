"""Seeded random scenes, for the property tests and for timing scenes that no cache has seen."""

from dataclasses import replace
from random import Random
from typing import Any

from lib.lesson_kit.controls import MOST_POINTS, Choice, Control, Points, Slider, Whole
from lib.lesson_kit.lesson import Lesson
from lib.lesson_kit.scene import S, controls_of


def random_value(control: Control[Any], random: Random) -> Any:
    if isinstance(control, Slider):
        return random.choice(control.stops)
    if isinstance(control, Choice):
        return random.choice(list(control.options))
    if isinstance(control, Whole):
        return random.randint(control.low, control.high)
    if isinstance(control, Points):
        count = random.choice([4, 12, 30, MOST_POINTS])
        places = [(random.uniform(*control.x.ends), random.uniform(*control.y.ends)) for _ in range(count)]
        return control.read("~".join(f"{x}_{y}_{random.randrange(len(control.classes))}" for x, y in places))
    return control.read("_".join(str(random.random()) for _ in control.default))


def random_scene(lesson: Lesson[S], part: str, random: Random) -> S:
    declared = controls_of(lesson.default)
    values = {key: random_value(declared[key], random) for key in lesson.parts[part].controls}
    return lesson.narrowed(replace(lesson.default, part=part, **values))
