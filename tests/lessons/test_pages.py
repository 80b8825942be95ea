"""Every page, run by Streamlit without a browser."""

import subprocess
import sys

import pytest
from streamlit.testing.v1 import AppTest

from lib.lesson_kit import course
from lib.lesson_kit.challenges import Predict
from lib.lesson_kit.scene import write_link
from lib.ui import components
from tests.lessons.scenes import edge_scenes, every_lesson, every_part
from tools.harness import APP


@pytest.fixture
def page():
    def run(slug, parameters=(), **state):
        components.component.clear()  # each AppTest has a runtime of its own, which doesn't know the components yet
        app = AppTest.from_file(str(APP), default_timeout=60)
        if slug:
            app.switch_page(f"pages/{slug}.py")
        app.query_params.update(parameters)
        for key, value in state.items():
            app.session_state[key] = value
        assert not app.run().exception
        return app

    return run


def test_the_start_page_lists_the_course(page):
    assert sum("challenges done" in text.value for text in page("").markdown) == len(course.COURSE)


@every_part
def test_a_part_opens_at_its_default_and_extremes_with_every_folder_open(page, lesson, part):
    folders = (
        "Share this scene",
        "The code behind this picture",
        "The figure's numbers",
        "folded",
    )
    start, *_, lowest, highest = edge_scenes(lesson, part)
    for scene in (start, lowest, highest):
        app = page(lesson.slug, write_link(scene), **{f"{lesson.slug}-{name}": True for name in folders})
        assert lesson.text(f"part {part}") in [text.value for text in app.markdown]
        assert any(f"/{lesson.slug}" in code.value for code in app.code)


@every_lesson
def test_a_prediction_sets_the_scene_and_reset_undoes_it(page, lesson):
    challenge = lesson.challenges[0]
    assert isinstance(challenge, Predict)
    app = page(lesson.slug)
    buttons = {button.label: button for button in app.button}
    app.radio(key=f"{lesson.slug}/{challenge.key}").set_value(lesson.right_option(challenge))
    buttons["Check my prediction"].click().run()
    assert any(text.value.startswith("**Right:**") for text in app.markdown)
    assert app.session_state[f"{lesson.slug}-scene"] == challenge.solution
    next(button for button in app.button if button.label == "Reset").click().run()
    assert app.session_state[f"{lesson.slug}-scene"] == lesson.default


def test_a_preset_does_not_solve_a_challenge_but_the_hand_does(page):
    state = {"boundary-challenge": "fit"}
    app = page("boundary", **state)
    next(button for button in app.button if button.label == "The best fit").click().run()
    assert app.session_state["results"] == {}
    assert page("boundary", {"w1": "1.9", "w2": "0.8", "b": "-7.25"}, **state).session_state["results"] == {
        "boundary/fit": "solved"
    }


def test_another_part_opens_fresh_but_keeps_drawn_points(page):
    app = page("polynomial", {"part": "weights", "penalty": "5", "points": "0_0_1"})
    next(button for button in app.button if button.label.startswith("Next part")).click().run()
    scene = app.session_state["polynomial-scene"]
    assert (scene.part, scene.penalty, scene.points) == ("draw", 0.001, ((0, 0, 1),))


def test_another_model_starts_at_temperature_1(page):
    app = page("calibration", {"part": "models", "temperature": "0.2"})
    app.selectbox(key="calibration-model").set_value("good").run()
    assert write_link(app.session_state["calibration-scene"]) == {"part": "models", "model": "good"}


def test_the_text_says_when_it_is_about_other_data(page):
    for link, expected in (({"threshold": "0.2"}, False), ({"data": "cancer"}, True)):
        assert any("not your present ones" in text.value for text in page("threshold", link).markdown) == expected


def test_a_first_visit_to_a_lesson_loads_no_slow_library():
    code = f"""
import sys
from streamlit.testing.v1 import AppTest
app = AppTest.from_file({str(APP)!r}, default_timeout=60)
for slug in {course.COURSE!r}:
    assert not app.switch_page(f"pages/{{slug}}.py").run().exception
    sys.modules["lib.ui.components"].component.clear()
print({{"pandas", "scipy", "sklearn"}} & set(sys.modules))"""
    assert subprocess.check_output([sys.executable, "-c", code], cwd=APP.parent, text=True).strip() == "set()"
