"""Every page, run by Streamlit without a browser."""

import re
import shutil
import subprocess
import sys
from dataclasses import replace

import pytest
from streamlit.testing.v1 import AppTest

from lib.lesson_kit import course, text
from lib.lesson_kit.scene import write_link
from lib.ui import components
from tests.lessons.scenes import edge_scenes, every_part
from tools.harness import APP


@pytest.fixture
def page():
    def run(slug, parameters=(), **state):
        components.component.cache_clear()  # each AppTest has its own runtime, which lacks the components
        app = AppTest.from_file(str(APP), default_timeout=60)
        if slug:
            app.switch_page(f"pages/{slug}.py")
        app.query_params.update(parameters)
        for key, value in state.items():
            app.session_state[key] = value
        assert not app.run().exception
        return app

    return run


@every_part
def test_a_part_opens_at_its_default_and_extremes_with_every_folder_open(page, lesson, part):
    folders = (
        "Share this scene",
        "The code behind this picture",
        "The figure's numbers",
        "The mathematics",
        "folded",
    )
    start, *_, lowest, highest = edge_scenes(lesson, part)
    for scene in (start, lowest, highest):
        app = page(lesson.slug, write_link(scene), **{f"{lesson.slug}-{name}": True for name in folders})
        assert lesson.guide(scene) in [shown.value for shown in app.markdown]
        assert any(f"/{lesson.slug}" in code.value for code in app.code)


def press(app, label):
    next(button for button in app.button if button.label == label).click().run()
    return app.session_state["query"]


def enter(app, slug, part):
    app.button_group(key=f"{slug}-part").set_value(part).run()
    return app.session_state["query"]


def test_reset_returns_to_where_the_part_began(page):
    assert press(page("polynomial", {"part": "weights", "degree": "3"}), "Reset") == {"part": "weights", "degree": "10"}


def test_another_part_opens_its_own_sliders_and_keeps_the_data_and_the_drawing(page):
    app = page("polynomial", {"part": "fit", "penalty": "5", "points": "0_0_1", "data": "moons"})
    kept = {"data": "moons", "points": "0_0_1"}
    assert enter(app, "polynomial", "weights") == {"part": "weights", "degree": "10"} | kept


def test_a_part_with_its_own_data_says_so_and_the_choice_comes_back(page):
    app = page("threshold", {"data": "cancer"})
    enter(app, "threshold", "stranger")
    assert "“Data”" in app.info[0].value
    assert enter(app, "threshold", "counts") == {"part": "counts", "data": "cancer"} and not app.info


def test_hidden_controls_never_change(page):
    link = {"threshold": "0.2", "data": "cancer", "hide": "threshold,data"}
    app = page("threshold", link)
    assert press(app, "Reset") == link
    assert enter(app, "threshold", "counts") == link | {"part": "counts"}


def test_another_model_starts_at_temperature_1(page):
    app = page("calibration", {"part": "models", "temperature": "0.2"})
    app.selectbox(key="calibration-model").set_value("good").run()
    assert app.session_state["query"] == {"part": "models", "model": "good"}


@pytest.mark.parametrize(("data", "words"), [("cancer", "Malignant"), ("fraud", "simulated payments")])
def test_the_line_above_the_figure_follows_the_data(data, words):
    lesson = course.lesson("threshold")
    guides = [
        lesson.guide(replace(lesson.default, part=name, data=data))
        for name, part in lesson.parts.items()
        if "data" in part.controls
    ]
    assert words in guides[0] and not re.search("Chinstrap|bird|real data", " ".join(guides))


@pytest.fixture
def edit(tmp_path, monkeypatch):
    """Edits a copy of the lessons' words."""
    shutil.copytree(text.LESSONS, tmp_path / "lessons")
    monkeypatch.setattr(text, "LESSONS", tmp_path / "lessons")

    def replace_in(file, old, new):
        path = tmp_path / "lessons" / file
        path.write_text(path.read_text(encoding="utf-8").replace(old, new), encoding="utf-8")

    return replace_in


def test_an_edited_text_shows_on_reload(page, edit):
    page("threshold")
    edit("threshold/text.md", "There is nothing special", "Nothing is sacred")
    assert any("Nothing is sacred" in shown.value for shown in page("threshold").markdown)


@pytest.mark.parametrize(
    "typo", ["{{start.totl}}", "{{strat.total}}", "{{start.total:2q}}", "{{start.total}", "[[nil]]"]
)
def test_a_mistyped_placeholder_names_its_file_and_section(page, edit, typo):
    edit("start/cards.md", "{{start.total}}", typo)
    message = page("", {"learn": "start"}).text[0].value
    assert "lib/lessons/start/cards.md" in message and "“penguins”" in message and typo in message


def test_the_text_says_when_it_is_about_other_data(page):
    for link, expected in (({"threshold": "0.2"}, False), ({"data": "cancer"}, True)):
        assert any("not your present ones" in shown.value for shown in page("threshold", link).markdown) == expected


def test_a_first_visit_to_a_lesson_loads_no_slow_library():
    code = f"""
import sys
from streamlit.testing.v1 import AppTest
app = AppTest.from_file({str(APP)!r}, default_timeout=60)
for slug in {course.COURSE!r}:
    assert not app.switch_page(f"pages/{{slug}}.py").run().exception
    sys.modules["lib.ui.components"].component.cache_clear()
    app.query_params["learn"] = "start"
    assert not app.run().exception
    app.query_params.clear()
    sys.modules["lib.ui.components"].component.cache_clear()
print({{"pandas", "scipy", "sklearn"}} & set(sys.modules))"""
    assert subprocess.check_output([sys.executable, "-c", code], cwd=APP.parent, text=True).strip() == "set()"
