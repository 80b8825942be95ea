"""Links get printed, so they must open the same scene in every release."""

import json
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

import pytest

from lib.lesson_kit import course
from lib.lesson_kit.links import app_address, checked_address, is_local
from lib.lesson_kit.scene import read_link
from tools import parameters

# What released links showed. Add to it, but never change an entry.
PRINTED = json.loads(Path(__file__).with_name("printed_links.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("link", PRINTED, ids=lambda link: link[:60])
def test_a_released_link_shows_what_it_always_showed(link):
    lesson = course.lesson(urlsplit(link).path.strip("/"))
    scene, refused = read_link(lesson.default, dict(parse_qsl(urlsplit(link).query)))
    facts = lesson.facts(scene)
    assert not refused
    assert {name: facts[name] for name in PRINTED[link]} == pytest.approx(PRINTED[link], rel=1e-4, abs=1e-9)


def test_the_manual_lists_todays_parameters():
    assert parameters.PAGE.read_text(encoding="utf-8").endswith(parameters.tables())


@pytest.mark.parametrize("app", ["https://lab.example", "http://192.168.1.20:8501/course/lab"])
@pytest.mark.parametrize(
    "page", ["", "/", "/workshop", "/workshop/", "/boundary?b=1#top", "/?plan=90", "/~/+/", "/~/+/your_data"]
)
def test_the_apps_address_comes_from_any_of_its_pages(app, page):
    assert app_address(app + page) == checked_address(f" {app}{page} ") == app


def test_addresses_that_a_phone_cannot_open_are_noticed():
    assert all(map(is_local, ["http://localhost:8501", "http://127.0.0.1", "http://[::1]:80", "http://0.0.0.0"]))
    assert not is_local("https://localhost.example")
    with pytest.raises(ValueError, match="in full"):
        checked_address("my-lab.streamlit.app")
