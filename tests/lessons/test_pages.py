"""Every page, run by Streamlit without a browser."""

import pytest
from streamlit.testing.v1 import AppTest

from lib.frame.challenges import Predict
from lib.frame.scene import write_link
from lib.ui import live
from tests.lessons.scenes import edge_scenes, every_lesson, every_part
from tools.harness import APP


@pytest.fixture
def page():
    def run(slug, parameters=(), **state):
        live.component.clear()  # each AppTest has a runtime of its own, which doesn't know the components yet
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
    assert sum("challenges done" in text.value for text in page("").markdown) == 8


@every_part
def test_a_part_opens_at_its_default_and_extremes_with_every_folder_open(page, lesson, part):
    folders = (
        "Share this scene",
        "The code behind this picture",
        "The figure's numbers",
        "A note for the curious",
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
