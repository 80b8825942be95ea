"""Cards under real thumbs: taps that come twice, or that are only meant to close something."""

import pytest
from playwright.sync_api import expect

from tests.browser.learner import PHONE

# The shield comes down only when a test says so, however slow the machine is.
HOLD_SHIELD = """(() => {
    const later = setTimeout;
    window.setTimeout = (act, delay, ...more) =>
        String(act).includes('shield') ? void (window.lowerShield = act) : later(act, delay, ...more);
})()"""


@pytest.fixture
def phone(visit):
    learner = visit("_stcore/health", reduced_motion="reduce", **PHONE)
    learner.page.add_init_script(HOLD_SHIELD)
    return learner


def middle(found):
    box = found.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def tap(learner, spot, times=1):
    """Each tap lands on what the one before has brought up. Then the hand pauses."""
    spot = middle(learner.page.get_by_role("button", name=spot, exact=True)) if isinstance(spot, str) else spot
    for _ in range(times):
        learner.page.touchscreen.tap(*spot)
        learner.settled()
    learner.page.evaluate("window.lowerShield?.()")
    expect(learner.page.locator(".bl-shield")).to_have_count(0)
    return learner


def test_a_double_tap_counts_once_whatever_appears_under_it(phone):
    page = phone.open("threshold?learn=umbrella").drawn().settled().page
    # The first shield comes down before the next card arrives, as on a slow network.
    page.evaluate("addEventListener('click', () => document.querySelector('.bl-shield').remove(), {once: true})")
    tap(phone, "Skip", 3).at("Ask for more certainty")
    assert phone.given("answer") == []
    tap(phone, "The same number", 2)  # the slider appears here
    expect(phone.slider("Threshold")).to_have_value("0.9")
    tap(phone, "Next", 2).at("Is 0.5 the best?")
    tap(phone, "Hint", 2)
    expect(phone.note).to_contain_text("Hint.")
    assert phone.given("show") == []


def test_popovers_move_no_picture_and_the_tap_that_closes_one_does_nothing_else(phone):
    page = phone.open("threshold?learn=raise").drawn().settled().page
    opened, option = page.locator(":popover-open"), middle(page.get_by_role("button", name="More than now"))
    tap(tap(phone, "All pages"), (30, option[1]))
    assert opened.count() == 0 and phone.given("answer") == []
    picture = tap(phone, option, 2).at("Ask for more certainty").picture()  # Next appears here
    tap(phone, "false negative", 2)
    expect(opened).to_have_count(1)
    tap(phone, "Close", 2).at("Ask for more certainty")
    plot = page.locator(".bl-plot").bounding_box()
    tap(tap(phone, "false negative"), (plot["x"] + 90, plot["y"] + 90))
    assert opened.count() == 0 and phone.picture() == picture

    tap(phone, "Question")
    expect(page.locator(":popover-open")).to_contain_text("If we demand 0.9")
    expect(page.get_by_text("Your answer: More than now")).to_be_in_viewport()
    assert page.locator(".bl-plot").bounding_box() == plot


def test_a_phone_can_swap_its_number_pad_for_a_keyboard_with_signs(phone):
    field = phone.open("threshold?learn=accuracy").drawn().settled().page.get_by_label("Your answer")
    for mode in ("text", "decimal"):
        tap(phone, "Keyboard with signs")
        expect(field).to_have_attribute("inputmode", mode)
        expect(field).to_be_focused()


def test_a_lesson_opens_where_it_was_left_with_the_focus_on_its_heading(visit):
    learner = visit("threshold?learn=resume").at("Will you take an umbrella?")
    page, focused = learner.page, learner.page.locator(":focus")
    learner.click("Skip").at("Ask for more certainty").settled().open("")
    page.locator(".bl-tile[href^=threshold]").press("Enter")
    expect(focused).to_have_text("Ask for more certainty")
    page.get_by_role("link", name="Explore", exact=True).press("Enter")
    page.get_by_role("link", name="Take the guided lesson").press("Enter")
    expect(focused).to_have_text("Ask for more certainty")
    assert learner.settled().link == {"learn": "raise"}
    learner.click("All pages").page.get_by_role("link", name="This lesson from its first card").press("Enter")
    expect(focused).to_have_text("Will you take an umbrella?")
    page.go_back()
    learner.at("Ask for more certainty").settled().page.go_back()
    expect(page.get_by_role("link", name="Take the guided lesson")).to_be_visible()
