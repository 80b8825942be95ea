"""The guided cards, as a learner meets them."""

import re
import statistics

import pytest
from playwright.sync_api import expect

from lib.lesson_kit import course
from tests.browser.learner import PHONE
from tools import cards
from tools.network import relay

LINE_PLACES = """() => {
    window.places = new Set();
    (function note() {
        places.add([...document.querySelectorAll('.js-line')].at(-1)?.getAttribute('d'));
        requestAnimationFrame(note);
    })();
}"""
HOLD_ANIMATIONS = """() => {
    window.held = [];
    const animate = Element.prototype.animate;
    Element.prototype.animate = function (...given) {
        held.push(animate.apply(this, given));
        held.at(-1).pause();
    };
}"""


@pytest.mark.parametrize("screen", cards.SCREENS)
@pytest.mark.parametrize("slug", course.DECKS)
def test_no_card_scrolls_and_the_picture_leads(visit, server, slug, screen):
    deck, page = course.deck(slug), visit("_stcore/health", size=cards.SCREENS[screen], reduced_motion="reduce").page
    sights = list(cards.walk(page, server.url, deck, list(deck.cards.values())))
    assert [sight for sight in sights if sight.scrolls or sight.words > 90] == []
    for answered in (False, True):
        core = [sight for sight in sights if sight.answered == answered and deck.cards[sight.key] in deck.core]
        assert statistics.median(sight.plot_share for sight in core if sight.plot_share) >= 1 / 3
        assert statistics.median(sight.words for sight in core) <= 60


def test_the_opening_by_finger_leads_to_the_first_lesson(visit):
    learner = visit("", **PHONE)
    page = learner.page
    page.get_by_role("link", name="Meet the penguins").tap()
    learner.click("The length of the bill")
    page.get_by_role("button", name="feature").tap()
    expect(page.get_by_text("Something that we measure")).to_be_visible()
    page.keyboard.press("Escape")
    learner.click("Next").at("Draw a line").pull(page.locator(".bl-handle"), -38, 0)
    expect(learner.note).to_contain_text("You did it")
    learner.click("Next").at("Now tilt it")
    for handle, across in ((0, -38), (1, 35)):
        learner.pull(page.locator(".bl-handle").nth(handle), across, 0)
    expect(learner.note).to_contain_text("You did it")
    mine = page.locator(".bl-readouts dd").inner_text()
    learner.click("Next").click("Between 1 and 10")
    expect(learner.readout("by you (dashed)")).to_have_text(mine)
    back = page.get_by_role("link", name="Back", exact=True)
    learner.click("Next").at("You have built a classifier")
    back.tap()
    expect(learner.readout("by you (dashed)")).to_have_text(mine)
    back.tap()
    expect(learner.at("Now tilt it").note).to_contain_text("You did it")
    expect(page.locator(".bl-readouts dd")).to_have_text(mine)
    page.get_by_role("link", name="Card 5 of 5").tap()
    learner.click("On to: Why not a straight line?").at("Eight patients")
    page.go_back()
    learner.at("You have built a classifier").open("")
    page.get_by_role("link", name="Continue where you left off").tap()
    learner.at("You have built a classifier")


@pytest.mark.parametrize(("motion", "moves"), [("no-preference", True), ("reduce", False)])
def test_a_prediction_holds_back_the_controls_then_moves_and_leaves_a_ghost(visit, motion, moves):
    learner = visit("threshold?learn=raise&threshold=0.9", reduced_motion=motion).drawn().settled()
    page = learner.page
    expect(learner.readout("Chinstraps missed")).to_have_text("5")
    expect(page.locator(".bl-handle, .bl-slider")).to_have_count(0)
    page.evaluate(LINE_PLACES)
    learner.click("Fewer than now")
    expect(learner.note).to_contain_text("Not quite. At 0.9 we say Chinstrap less often")
    expect(learner.readout("Chinstraps missed, was 5")).to_have_text("17")
    assert (learner.settled().page.evaluate("places.size") > 3) == moves
    expect(page.locator(".js-line")).to_have_count(2)
    expect(learner.slider("Threshold")).to_have_value("0.9")


@pytest.mark.parametrize(("motion", "glides"), [("no-preference", 1), ("reduce", 0)])
def test_a_plot_that_a_verdict_resizes_starts_from_where_it_stood(visit, motion, glides):
    learner = visit("threshold?learn=fewest", reduced_motion=motion, **PHONE).drawn().settled()
    page, area = learner.page, learner.page.locator(".bl-surface")
    page.evaluate(HOLD_ANIMATIONS)
    before = area.bounding_box()
    learner.slider("Threshold").fill("0.3")
    expect(learner.note).to_contain_text("You did it")
    assert learner.settled().page.evaluate("held.length") == glides
    assert (area.bounding_box() == pytest.approx(before, abs=1.5)) == glides
    page.evaluate("held.forEach(animation => animation.finish())")
    assert area.bounding_box()["height"] < before["height"] - 40


def test_a_calculation_answers_each_slip_and_takes_a_decimal_comma(visit):
    learner = visit("threshold?learn=accuracy")
    field = learner.page.get_by_label("Your answer")
    for typed, reply in (
        ("<b>x", "just a number"),
        ("216", "That many are right"),
        ("50", "isn’t 50"),
        ("98,6 %", "Right"),
    ):
        field.fill(typed)
        field.press("Enter")
        expect(learner.note).to_contain_text(reply)


def test_a_lesson_by_keyboard_alone_never_loses_the_focus(visit):
    learner = visit("threshold?learn=raise").drawn()
    page, focused = learner.page, learner.page.locator(":focus")
    page.get_by_role("button", name="More than now").press("Enter")
    expect(focused).to_contain_text("Right.")
    page.get_by_role("button", name="Next").press("Enter")
    expect(focused).to_have_text("Is 0.5 the best?")
    learner.settled().page.keyboard.press("Tab")
    for _ in range(4):
        page.keyboard.press("Shift+ArrowLeft")
    expect(learner.note).to_contain_text("You did it")
    expect(focused).to_have_class(re.compile("bl-handle"))
    page.get_by_role("button", name="All pages").press("Enter")
    expect(focused).to_have_text("Start page")
    page.keyboard.press("Escape")
    page.get_by_role("link", name="Explore", exact=True).press("Enter")
    menu = page.get_by_role("button", name="Change the data")
    menu.wait_for()
    learner.drawn().settled()
    menu.press("Enter")
    expect(page.get_by_role("combobox", name="Data")).to_be_focused()


def test_controls_replace_the_history_entry_and_cards_add_one(visit):
    learner = visit("threshold?learn=fewest").drawn()
    page, entries = learner.page, learner.page.evaluate("history.length")
    for _ in range(20):
        learner.slider("Threshold").press("ArrowRight", delay=30)
    expect(page).to_have_url(re.compile(r"learn=fewest&threshold=0\.7$"))
    learner.click("Skip").at("Too low, too high")
    assert page.evaluate("history.length") == entries + 1
    page.go_back()
    expect(learner.at("Is 0.5 the best?").slider("Threshold")).to_have_value("0.7")
    page.reload()
    expect(learner.slider("Threshold")).to_have_value("0.7")
    learner.click("Reset").settled()
    assert learner.link == {"learn": "fewest"}
    page.go_forward()
    learner.at("Too low, too high")


def test_on_a_slow_network_a_move_stays_with_its_own_card(visit, server):
    with relay(server, 1) as slow:
        learner = visit("threshold?learn=careful", on=slow).drawn().settled()
        learner.slider("Threshold").fill("0.65")
        learner.click("Skip").at("When a miss is serious").settled()
        assert learner.link == {"learn": "screen"}
        expect(learner.slider("Threshold")).to_have_value("0.5")
        assert learner.given("solved") == ["threshold=0.65"]
        learner.page.close()


def test_a_small_screen_scrolls_and_hides_nothing(visit):
    learner = visit("threshold?learn=raise", size=(320, 420)).drawn()
    learner.click("More than now")
    assert learner.settled().page.locator(".bl-plot").bounding_box()["height"] > 140
    learner.click("Next").at("Is 0.5 the best?")


def test_old_and_mistyped_links_open_a_card(visit):
    learner = visit("?length=44.5")
    expect(learner.readout("mistakes, ringed")).to_have_text("9")
    learner.open("threshold?learn=nonsense").at("Will you take an umbrella?")
    expect(learner.page.get_by_text("no card of that name")).to_be_visible()
