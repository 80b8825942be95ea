"""Points and probes moved by mouse, finger and keyboard, and a training run played."""

import math
import re

import pytest
from playwright.sync_api import expect

from lib.lesson_kit.controls import MOST_POINTS
from tests.browser.learner import PHONE

FOUR = "boundary?part=draw&points=1_1_0~1_4_0~4_1_1~4_4_1"


def at(learner, across, up):
    """The pixel of a place given as shares of the panel."""
    surface = learner.page.locator(".bl-surface")
    expect(surface).to_be_visible()
    box = surface.bounding_box()
    return box["x"] + across * box["width"], box["y"] + (1 - up) * box["height"]


def points(learner):
    text = learner.settled().link["points"]
    return [] if text == "none" else [tuple(map(float, point.split("_"))) for point in text.split("~")]


def test_add_drag_remove_undo_and_reset(visit):
    learner = visit(FOUR).drawn().settled()
    page = learner.page
    page.get_by_role("radio", name="Class 1").check()
    page.mouse.click(*at(learner, 0.75, 0.5))
    assert points(learner)[4] == pytest.approx((3.9, 2.5, 1), abs=0.03)

    before = learner.readout("Boundary").inner_text()
    page.mouse.down()
    page.mouse.move(*at(learner, 0.125, 0.5), steps=8)
    expect(learner.readout("Boundary")).not_to_have_text(before)
    assert points(learner)[4][0] == pytest.approx(3.9, abs=0.03), "the link changes only on release"
    page.mouse.up()
    assert points(learner)[4] == pytest.approx((0.4, 2.5, 1), abs=0.05)
    assert learner.picture() == visit(page.url).picture()

    assert len(points(learner.click("Remove point"))) == 4
    assert points(learner.click("Undo"))[4][0] == pytest.approx(0.4, abs=0.05)
    assert points(learner.click("Undo"))[4][0] == pytest.approx(3.9, abs=0.03)
    assert learner.click("Reset points").settled().link == {"part": "draw"}


def test_editing_by_keyboard_alone(visit):
    learner = visit(FOUR).drawn().settled()
    keyboard = learner.page.keyboard
    learner.page.get_by_role("button", name="Add point").press("Enter")
    for key in ("Shift+ArrowRight", "Shift+ArrowRight", "ArrowDown"):
        keyboard.press(key)
    assert points(learner)[4] == pytest.approx((3.06, 2.44, 0), abs=0.011)
    keyboard.press("PageDown")
    keyboard.press("Delete")
    assert points(learner)[0] == (1, 4, 0)


def test_holding_a_key_on_a_point_changes_the_address_once(visit):
    learner = visit(FOUR).drawn().settled()
    learner.page.locator(".bl-grip").first.focus()
    learner.page.evaluate("""async () => {
        const replace = history.replaceState.bind(history);
        Object.assign(window, {writes: 0, entries: history.length});
        history.replaceState = (...state) => (writes++, replace(...state));
        for (let repeat = 0; repeat < 60; repeat++) {
            document.activeElement.dispatchEvent(new KeyboardEvent('keydown', {key: 'ArrowRight', repeat: true}));
            await new Promise(resolve => setTimeout(resolve, 30));
        }
        document.activeElement.dispatchEvent(new KeyboardEvent('keyup', {key: 'ArrowRight'}));
    }""")
    assert points(learner)[0][0] > 4
    assert learner.page.evaluate("[writes, history.length - entries]") == [1, 0]


def test_taps_between_crowded_points_add_points(visit):
    learner = visit("boundary?part=draw", **PHONE).drawn().settled()
    learner.page.locator(".bl-surface").scroll_into_view_if_needed()
    grips = [grip.bounding_box() for grip in learner.page.locator(".bl-grip").all()]
    taken = [(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2) for box in grips]
    for x, y in [at(learner, across / 13, up / 13) for across in range(2, 12) for up in range(2, 12)]:
        if len(taken) < len(grips) + 8 and min(math.dist((x, y), place) for place in taken) > 9:
            learner.page.touchscreen.tap(x, y)
            taken.append((x, y))
    assert len(points(learner)) == len(grips) + 8


def test_a_tap_adds_a_point_at_its_class_height(visit):
    learner = visit("linear_failure?part=draw", size=(390, 844), has_touch=True).drawn().settled()
    learner.page.locator(".bl-surface").scroll_into_view_if_needed()
    learner.page.touchscreen.tap(*at(learner, 0.5, 0.6))
    assert points(learner)[8] == pytest.approx((47, 0, 0), abs=0.5)


@pytest.mark.parametrize("slug", ["linear_failure", "boundary", "training", "polynomial", "softmax"])
def test_no_points_and_one_class_give_a_sentence(visit, slug):
    learner = visit(f"{slug}?part=draw").drawn().click("Remove all")
    caption = learner.page.locator(".bl-caption")
    expect(caption).to_contain_text("There are no points")
    learner.settled().page.mouse.click(*at(learner, 0.3, 0.3))
    expect(caption).to_contain_text("one class")
    learner.page.get_by_role("radio", name=re.compile("Class 1|Malignant")).check()
    learner.page.mouse.click(*at(learner, 0.7, 0.7))
    expect(caption).not_to_contain_text("nothing to tell apart")
    assert learner.picture() == visit(learner.page.url).picture()


def test_the_limit_on_points_is_stated(visit):
    full = "~".join(f"{place / 20}_1_{place % 2}" for place in range(MOST_POINTS))
    learner = visit(f"boundary?part=draw&points={full}").drawn().click("Add point")
    expect(learner.page.get_by_text(f"at most {MOST_POINTS} points")).to_be_visible()
    assert len(points(learner)) == MOST_POINTS


def test_clicking_a_point_works_out_its_score(visit):
    learner = visit("boundary?part=point").drawn().settled()
    learner.page.mouse.click(*at(learner, 0.99, 0.99))
    expect(learner.page.locator(".bl-table caption")).to_contain_text("Point 36")


def test_the_probe_reads_three_probabilities(visit):
    learner = visit("softmax?part=species").drawn().settled()
    learner.page.mouse.move(*at(learner, 0.25, 0.6))
    learner.page.mouse.down()
    learner.page.mouse.move(*at(learner, 0.7, 0.1), steps=5)
    expect(learner.readout("Gentoo")).to_have_text(re.compile(r"0\.99"))
    learner.page.mouse.up()
    assert learner.picture() == visit(learner.page.url).picture()


def test_a_run_plays_without_a_rerun_a_frame(visit):
    learner = visit("training")
    sent = []
    learner.page.on("websocket", lambda socket: socket.on("framesent", lambda frame: sent.append(frame)))
    learner.page.reload()
    learner.drawn().settled()
    assert sent
    sent.clear()
    learner.click("Play")
    expect(learner.page).to_have_url(re.compile("step=3000"))
    assert len(sent) <= 2
    assert learner.click("Earlier").settled().link["step"] == "2793"
    assert learner.click("Restart").click("Later").settled().link["step"] == "1"
    step = int(learner.click("Play").click("Pause").settled().link["step"])
    assert 1 < step < 3000 and learner.picture() == visit(learner.page.url).picture()
