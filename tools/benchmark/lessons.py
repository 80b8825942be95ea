"""Every slider, choice, point drag and page switch of the lessons, on default scenes and on unseen ones."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from random import Random
from typing import Any

from playwright.sync_api import Locator

from lib.lesson_kit import course
from lib.lesson_kit.controls import Choice, Handles, Points, Probe, Slider, Whole
from lib.lesson_kit.lesson import Lesson
from lib.lesson_kit.links import link
from lib.lesson_kit.scene import controls_of
from lib.markup.bar import OTHER_PAGES
from tools.benchmark.report import Report
from tools.benchmark.tab import Tab
from tools.scenes import random_scene

DRAGGED = Points | Probe | Handles


def _track(slider: Locator) -> list[tuple[float, float]]:
    """From the thumb, over two fifths of the track and back."""
    box, at = slider.bounding_box(), slider.evaluate("s => (s.value - s.min) / (s.max - s.min)")
    assert box
    shares = [at + math.copysign(0.4 - abs(move - 20) / 50, 0.5 - at) for move in range(41)]
    return [(box["x"] + 28 + share * (box["width"] - 56), box["y"] + box["height"] / 2) for share in shares]


def time_slider(tab: Tab, report: Report, name: str, control: Slider) -> None:
    slider = tab.page.get_by_role("slider", name=control.label, exact=True)
    costs = tab.key_steps(slider)
    # Moving shading and many refits are allowed more, but every slider is held to the strictest target here.
    targets = {"step_ms": 0.1, "cpu_ms": 0.2, "kb": 0.2}
    figures = [report.ratio(key, value, targets[key]) for key, value in costs.items()]
    drawn, passed, _ = tab.drag(_track(slider))
    share = min(1, drawn / max(passed, 1))
    report.line(f"slider {name}", *figures, report.at_least("drawn", share, 0.9))
    if control.playable:
        tab.page.get_by_role("button", name="Restart").click()
        tab.response(tab.page.get_by_role("button", name="Play").click, pause=5000)
        moments = tab.page.evaluate("watch.drawn")
        report.line(
            f"play {name}", report.at_least("per_s", 1000 * (len(moments) - 1) / (moments[-1] - moments[0]), 30)
        )


def _handover(tab: Tab, report: Report, name: str, labels: list[str]) -> None:
    """One slider is let go and another is moved at once, with no time to fetch its frames."""
    first, second = (tab.page.get_by_role("slider", name=label, exact=True) for label in labels[:2])
    way = ["ArrowLeft" if slider.evaluate("s => s.value === s.max") else "ArrowRight" for slider in (first, second)]
    first.focus()
    tab.rest()
    first.press(way[0])
    tab.page.evaluate("new Promise(requestAnimationFrame).then(() => new Promise(requestAnimationFrame))")
    _click(report, f"handover {name}", tab.response(partial(second.press, way[1])))


def time_grip(tab: Tab, report: Report, name: str, target: int = 20) -> None:
    box, surface = (tab.page.locator(part).first.bounding_box() for part in (".bl-grip", ".bl-surface"))
    assert box and surface
    x, y = surface["x"] + surface["width"] / 2, surface["y"] + surface["height"] / 2
    circle = [(x + 70 * math.cos(move / 9), y + 70 * math.sin(move / 9)) for move in range(100)]
    drawn, _, seconds = tab.drag([(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2), *circle])
    report.line(f"drag {name}", report.at_least("per_s", drawn / seconds, target))


def _click(report: Report, name: str, wait: float | None) -> None:
    if wait is not None:  # some choices leave some pictures as they are
        report.line(name, report.ratio("ms", wait, 1, against="step_ms"))


def go(tab: Tab, address: str) -> None:
    """As when the back button is pressed: a new scene without loading the page again."""
    tab.page.evaluate("url => { history.pushState({}, '', url); dispatchEvent(new Event('popstate')); }", address)


def _choose(tab: Tab, control: Choice | Whole, now: Any) -> float | None:
    page = tab.page
    # Scrolling closes an open menu, so it must be over before one is opened.
    page.get_by_role("button", name="Reset", exact=True).evaluate("reset => reset.scrollIntoView({block: 'center'})")
    tab.rest(150)
    if control.folded:
        page.get_by_role("button", name=control.folded).click()
        page.get_by_test_id("stPopoverBody").get_by_text(control.label, exact=True).wait_for()
        tab.rest(250)
    if isinstance(control, Whole):
        field = page.get_by_role("spinbutton", name=control.label)
        field.fill(str(now + 1 if now < control.high else now - 1))
        act = partial(field.press, "Enter")
    else:
        other = control.options[[key for key in control.options if key != now][-1]]
        if (menu := page.get_by_role("combobox", name=control.label)).count():
            menu.first.scroll_into_view_if_needed()
            tab.rest(150)
            menu.first.click()
            act = partial(page.get_by_role("option", name=other, exact=True).click)
        else:
            act = partial(page.get_by_role("radiogroup", name=control.label).get_by_text(other, exact=True).click)
    address = page.url
    wait = tab.response(act, drawing=-1)
    go(tab, address)
    if control.folded:
        tab.rest(250)
        page.keyboard.press("Escape")
        page.get_by_test_id("stPopoverBody").wait_for(state="hidden")
    page.get_by_test_id("stMain").evaluate("main => main.scrollTo(0, 0)")
    tab.rest(250)
    return wait


def _scene(tab: Tab, report: Report, lesson: Lesson[Any], scene: Any, name: str, unseen: bool) -> None:
    controls = {key: controls_of(scene)[key] for key in lesson.controls(scene)}
    for key, control in controls.items():
        if isinstance(control, Choice | Whole):
            _click(report, f"choice {name} {key}", _choose(tab, control, getattr(scene, key)))
    for key, control in controls.items():
        if isinstance(control, Slider):
            time_slider(tab, report, f"{name} {key}", control)
        elif isinstance(control, DRAGGED):
            time_grip(tab, report, f"{name} {key}")
    if len(labels := [control.label for control in controls.values() if isinstance(control, Slider)]) > 1:
        _handover(tab, report, name, labels)
    for label in [] if unseen else [*lesson.part(scene).presets, "Reset"]:
        button = tab.page.get_by_role("button", name=label, exact=True)
        _click(report, f"button {name} {label}", tab.response(button.click, drawing=-1))


def _menu_entry(tab: Tab, title: str) -> Locator:
    tab.page.get_by_role("button", name="All pages").click()
    return tab.page.locator("#bl-menu").get_by_role("link", name=title)


def _other_pages(tab: Tab, report: Report) -> None:
    """A page without a figure has arrived when its main control has."""
    for slug, control in (("your_data", "input[type=file]"), ("workshop", "[data-testid=stTextInput]")):
        _menu_entry(tab, OTHER_PAGES[slug]).click()
        since_click = "control => document.querySelector(control) && performance.now() - watch.acted.at(-1)"
        _click(report, f"page {slug}", tab.page.wait_for_function(since_click, arg=control).json_value())
        tab.rest(500)


def measure(tab: Tab, report: Report, slugs: Sequence[str], seed: int) -> None:
    page, random = tab.page, Random(seed)
    page.goto(tab.server.url)
    for slug in slugs:
        lesson = course.lesson(slug)
        entry = _menu_entry(tab, course.title(slug))
        _click(report, f"page {slug}", tab.response(entry.click, pause=600, drawing=-1))
        explore = page.get_by_role("link", name="Explore", exact=True)
        _click(report, f"page {slug} explore", tab.response(explore.click, pause=600, drawing=-1))
        for part, title in lesson.part_titles.items():
            if part != lesson.default.part:
                _click(
                    report,
                    f"part {slug}/{part}",
                    tab.response(page.get_by_role("radio", name=f"· {title}").click, drawing=-1),
                )
            _scene(tab, report, lesson, replace(lesson.default, part=part), f"{slug}/{part}", unseen=False)
        for part in lesson.parts:
            while not lesson.facts(scene := random_scene(lesson, part, random)):
                pass
            go(tab, link(tab.server.url, slug, scene))
            tab.rest(400)
            _scene(tab, report, lesson, scene, f"{slug}/{part} (random)", unseen=True)
    _other_pages(tab, report)
