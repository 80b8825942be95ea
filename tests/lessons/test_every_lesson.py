"""What must hold for every lesson, whatever it teaches."""

import zlib
from dataclasses import replace
from random import Random

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as some

from lib.lesson_kit.controls import Slider
from lib.lesson_kit.scene import controls_of, read_link, write_link
from lib.live_figure.reply import LIVE, pack
from tests.lessons.scenes import assert_drawable, edge_scenes, every_lesson, every_part
from tools.scenes import random_scene

SECTIONS = ("title", "objective", "question", "idea", "mathematics", "mistake", "show", "misconceptions", "terms")


@every_part
def test_extremes_presets_and_random_scenes_are_drawable_and_survive_a_link(lesson, part):
    random = Random(part)
    for scene in [*edge_scenes(lesson, part), *(random_scene(lesson, part, random) for _ in range(12))]:
        assert_drawable(lesson.view(scene))
        assert read_link(lesson.default, write_link(scene)) == (scene, [])


@every_part
def test_each_frame_is_the_view_of_its_scene_and_axes_hold_still(lesson, part):
    scene = replace(lesson.default, part=part)
    declared = controls_of(scene)
    keys = tuple(key for key in lesson.controls(scene) if isinstance(declared[key], LIVE))

    def unpack(scene, slider=""):
        return msgspec.json.decode(zlib.decompress(pack(lesson.view, scene, keys, slider, "")))

    def drawn(frame, pieces):
        marks = [[[pieces[piece] for piece in mark] for mark in panel["marks"]] for panel in frame["panels"]]
        return marks, frame["readouts"], frame["caption"], pieces[frame["table"]]

    assert unpack(scene)["frame"]["panels"]
    for key in keys:
        if isinstance(slider := declared[key], Slider):
            reply = unpack(scene, key)
            assert len({tuple(panel["layout"] for panel in frame["panels"]) for frame in reply["frames"]}) == 1, key
            for stop in (0, len(slider.stops) // 3, -1):
                fresh = unpack(replace(scene, **{key: slider.stops[stop]}))
                assert drawn(reply["frames"][stop], reply["pieces"]) == drawn(fresh["frame"], fresh["pieces"])


@every_lesson
def test_the_text_is_complete_and_every_number_in_it_is_filled(lesson):
    assert list(lesson.parts) == list(lesson.part_titles)
    names = [*SECTIONS, "name", *(f"explanation {part}" for part in lesson.parts)]
    texts = [lesson.text(name) for name in names]
    texts += [
        lesson.text(name, lesson.pencil(Random(seed)).facts)
        for seed in range(40)
        if lesson.pencil
        for name in ("pencil", "pencil answer")
    ]
    texts += [lesson.guide(scene) for part in lesson.parts for scene in edge_scenes(lesson, part)]
    assert all(text and "{{" not in text for text in texts)


@every_lesson
@pytest.mark.parametrize("bad", ["text", "nan", "1e999", "-1e999", "123456", "", "1_2_3_4", "9" * 5000, "\x00"])
def test_a_bad_value_gives_the_default_and_names_its_control(lesson, bad):
    for key, control in controls_of(lesson.default).items():
        assert read_link(lesson.default, {key: bad}) == (lesson.default, [control.label])


@every_lesson
@given(some.data())
def test_any_query_string_gives_a_drawable_view(lesson, data):
    values = some.one_of(
        some.text(max_size=8),
        some.floats(-4, 4).map(repr),
        some.integers(-5, 120).map(str),
        some.sampled_from(["1e-320", "-0", "1e-9", "5e-324"]),
        some.from_regex(r"[0-2]_[01]_[0-4](~[0-2]_[01]_[01]){0,5}", fullmatch=True),
    )
    query = data.draw(some.dictionaries(some.sampled_from([*controls_of(lesson.default), "unknown"]), values))
    scene, _ = read_link(lesson.default, {"part": data.draw(some.sampled_from(list(lesson.parts)))} | query)
    assert_drawable(lesson.view(scene))
