"""Phones, dark mode and screen readers."""

import json
import os
import re

import pytest
from playwright.sync_api import expect

from lib.lesson_kit import course
from tests.browser import test_live_class as live
from tests.browser.learner import PHONE
from tests.teaching.test_released import RELEASED
from tools import harness

AXE = harness.ROOT / "node_modules" / "axe-core" / "axe.min.js"
ALL_IN_VIEW = """selector => [...document.querySelectorAll(selector)].every(node => {
    const box = node.getBoundingClientRect();
    return box.top >= 0 && box.bottom <= innerHeight + 1 && box.left >= 0 && box.right <= innerWidth;
})"""
TITLES_CUT_OFF = """titles => titles.filter(title => {
    const [own, plot] = [title, title.closest('.bl-plot')].map(node => node.getBoundingClientRect());
    return Math.min(own.left - plot.left, plot.right - own.right, own.top - plot.top, plot.bottom - own.bottom) < -3;
}).map(title => title.textContent)"""
CORE = ".bl-plot, .bl-slider, .bl-readouts"


def scrolls_sideways(page):
    return page.locator("[data-testid=stMain]").evaluate("main => main.scrollWidth > main.clientWidth")


def serious_faults(learner):
    """In our own markup: Streamlit's is not ours to mend."""
    if not AXE.exists():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("axe-core is not installed: run `npm ci`.")
    page = learner.settled().page
    if not page.evaluate("Boolean(window.axe)"):
        page.add_script_tag(path=AXE)
    ours = [".bl", ".bl-markup", "[data-testid=stMarkdownContainer]", "[data-testid=stHtml]"]
    found = page.evaluate("ours => axe.run(ours, {resultTypes: ['violations']})", ours)["violations"]
    return [(each["id"], each["nodes"][0]["html"]) for each in found if each["impact"] in ("serious", "critical")]


@pytest.mark.parametrize("slug", course.COURSE)
def test_a_page_fits_a_laptop_and_a_phone_and_its_first_slider_moves_the_picture(visit, slug):
    learner = visit(slug, has_touch=True)
    page, before = learner.page, learner.picture()
    assert page.evaluate(ALL_IN_VIEW, CORE) and not scrolls_sideways(page)
    learner.take("")(0.58)
    page.mouse.up()
    moved = learner.picture()
    page.reload()
    assert before != moved == learner.picture()

    page.set_viewport_size({"width": 390, "height": 844})
    assert not scrolls_sideways(learner.settled().page)
    # The controls stay in view beside whichever plot is on the screen, and cover none of it.
    for plot in page.locator(".bl-plot").all():
        plot.evaluate("plot => plot.scrollIntoView()")
        box, controls = plot.bounding_box(), page.locator(".bl-controls").bounding_box()
        assert box["y"] >= -1 and box["height"] > 300 and box["y"] + box["height"] <= controls["y"] + 1
        assert page.evaluate(ALL_IN_VIEW, ".bl-slider, .bl-readouts")


@pytest.mark.parametrize("path", ["threshold", "boundary?part=draw&points=0_0_0~0_1_1"])
def test_a_finger_can_scroll_past_a_figure(visit, path):
    learner = visit(path, size=(390, 844), has_touch=True, is_mobile=True).drawn().settled()
    box = learner.page.locator(".bl-plot").first.bounding_box()
    learner.swipe(box["x"] + box["width"] * 0.6, box["y"] + box["height"] * 0.4, 0, -160)
    learner.page.wait_for_function("document.querySelector('[data-testid=stMain]').scrollTop > 80")
    assert learner.settled().page.url.endswith(path)


def test_a_swipe_that_starts_on_a_slider_scrolls_and_a_drag_along_it_moves_it(visit):
    learner = visit("threshold", **PHONE).drawn().settled()
    box = learner.slider("Threshold").bounding_box()
    learner.swipe(box["x"] + 40, box["y"] + box["height"] / 2, 4, -160)
    assert learner.page.evaluate("document.querySelector('[data-testid=stMain]').scrollTop") > 80
    assert (learner.link, learner.slider("Threshold").input_value()) == ({}, "0.5")
    assert float(learner.pull(learner.slider("Threshold"), 90, 5).link["threshold"]) > 0.7
    learner.slider("Threshold").tap(position={"x": 60, "y": 18})
    assert float(learner.settled().link["threshold"]) < 0.2


@pytest.mark.parametrize("path", ["threshold?part=costs", "threshold?part=curves&data=fraud", "training?part=phases"])
def test_no_axis_title_is_cut_off_on_a_phone(visit, path):
    page = visit(path, **PHONE).drawn().settled().page
    assert page.locator(".xtitle, .ytitle").evaluate_all(TITLES_CUT_OFF) == []


@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.parametrize(
    "path",
    [
        "threshold?learn=raise",
        "threshold?learn=recap",
        "threshold?part=counts",
        "training?part=draw",
        "softmax?part=species",
    ],
)
def test_axe_finds_nothing_serious_in_our_markup(visit, path, scheme):
    assert serious_faults(visit(path, color_scheme=scheme).drawn()) == []


def test_axe_finds_nothing_serious_on_the_slides_or_in_a_live_class(visit):
    teacher, code = live.start(visit, real_names=True)
    learner = visit(f"join?code={code}", reduced_motion="reduce", color_scheme="dark", **PHONE)
    learner.page.get_by_label("Your name").fill("Bo")
    assert serious_faults(teacher) + serious_faults(learner) == []
    learner.click("Join")
    live.says(teacher, "1 learner here")
    teacher.click("Next")
    live.choose(learner, 0)
    assert serious_faults(learner) == []
    expect(teacher.click("Reveal").page.locator(".bl-tally")).to_have_count(2)
    assert serious_faults(teacher.drawn()) + serious_faults(teacher.click("Jump")) == []
    held = json.loads(teacher.page.evaluate("localStorage.getItem('boundary-lab-teaching')"))
    private = learner.open(f"teach?key={json.loads(held[f'class {code} 0']['value'])['secret']}")
    expect(private.page.locator(".bl-roster")).to_contain_text("Bo")
    assert serious_faults(private) == []


def test_axe_finds_nothing_serious_in_marking_or_an_upload(visit):
    teacher = visit("marking")
    teacher.page.locator("input[type=file]").set_input_files([*RELEASED.glob("hand-in-*"), RELEASED / "README.md"])
    expect(teacher.page.locator(".bl-grid")).to_be_visible()
    assert serious_faults(teacher) == []
    table = {"name": "table.csv", "mimeType": "text/csv", "buffer": b"x,y\n" + b"1,a\n2,a\n3,b\n4,a\n5,b\n6,b\n" * 5}
    expect(teacher.open("your_data").page.get_by_role("heading", name="Your own data")).to_be_visible()
    teacher.page.locator("input[type=file]").set_input_files(table)
    assert serious_faults(teacher.drawn()) == []


def test_each_key_press_on_a_line_is_announced_and_only_with_what_changed(visit):
    page = visit(course.card_link("start", "tilt")).drawn().settled().page
    announcer, said = page.locator(".bl [aria-live]"), [""]
    expect(announcer).to_be_empty()
    for _ in range(3):
        page.get_by_role("button", name="handle 2").press("ArrowUp")
        expect(announcer).not_to_have_text(said[-1])
        said.append(announcer.text_content())
    assert len(set(said)) == 4 and all(words.startswith("Your line runs from handle 1 at") for words in said[1:])
    assert not any("mistakes" in words for words in said)
    page.get_by_role("button", name="handle 2").press("Shift+ArrowLeft")
    expect(announcer).to_contain_text(re.compile(r"\d+ mistakes"))


def test_the_boundary_takes_the_text_colour_when_the_theme_changes(visit):
    page = visit("boundary", color_scheme="dark").drawn().settled().page
    line = page.locator(".scatterlayer .js-line").first
    expect(line).to_have_css("stroke", re.compile(r"rgb\(2\d\d, 2\d\d, 2\d\d\)"))
    page.emulate_media(color_scheme="light")
    expect(line).to_have_css("stroke", re.compile(r"rgb\(\d\d, \d\d, \d\d\)"))
