"""A run that is playing gives way to whatever the learner does next."""

import re

from playwright.sync_api import expect

PHONE = (390, 700)


def button(learner, name):
    return learner.page.get_by_role("button", name=name, exact=True)


def play(learner):
    """Returns once the run is visibly under way."""
    learner.drawn().settled().click("Play")
    expect(learner.slider("Step")).not_to_have_value("0")
    expect(button(learner, "Pause")).to_be_visible()
    return learner


def assert_stopped_at(learner, step):
    expect(button(learner, "Play")).to_be_visible()
    expect(learner.settled().slider("Step")).to_have_attribute("aria-valuetext", step)
    expect(learner.settled(watch=450).slider("Step")).to_have_attribute("aria-valuetext", step)


def test_reset_and_a_change_of_part_stop_a_run_in_explore(visit):
    learner = play(visit("training?step=1"))
    learner.page.get_by_role("button", name="Reset").click()
    assert_stopped_at(learner, "0")
    assert "step" not in learner.link

    play(learner).page.get_by_text("3 · Downhill").click()
    expect(learner.page).to_have_url(re.compile("part=surface"))
    assert_stopped_at(learner, "10")


def test_a_run_solves_nothing_that_the_learner_did_not_stop_on(visit):
    learner = play(visit("training?learn=low", size=PHONE))
    verdict = learner.page.locator(".bl-verdict")
    expect(learner.page).to_have_url(re.compile("played=3000"))  # it passed through the goal on the way
    expect(verdict).to_contain_text("Not there yet")

    learner.click("Play").click("Reset")
    assert_stopped_at(learner, "0")
    expect(verdict).to_be_empty()

    for _ in range(12):
        learner.click("Later")
    expect(verdict).to_contain_text("You did it")


def test_a_run_is_not_carried_to_another_card(visit):
    learner = play(visit("training?learn=long", size=PHONE))
    learner.page.evaluate("history.pushState({}, '', 'training?learn=low'); dispatchEvent(new Event('popstate'))")
    expect(learner.page.locator(".bl[data-card='training/low']")).to_be_visible()
    assert_stopped_at(learner, "0")
    expect(learner.page.locator(".bl-verdict")).to_be_empty()

    # Leaving in the middle of a run, while it passes through the goal, is not the learner's answer.
    learner.click("Play")
    learner.page.wait_for_function(
        """() => document.querySelector('.bl-slider input').valueAsNumber >= 6
            && !void [...document.querySelectorAll('.bl-onward *')].find(node => node.textContent === 'Skip').click()"""
    )
    learner.page.get_by_role("button", name="They will settle").click()
    expect(learner.page.locator(".bl-note")).to_contain_text("Not quite")
    learner.page.go_back()
    expect(learner.page.locator(".bl[data-card='training/low']")).to_be_visible()
    expect(button(learner.settled(), "Skip")).to_be_visible()


def test_play_is_the_obvious_button_and_back_only_ever_leaves_the_card(visit):
    learner = visit("training?learn=low&played=5").drawn().settled()
    assert learner.page.locator(".bl .bl-main:visible").all_inner_texts() == ["Play"]
    expect(button(learner, "Back")).to_have_count(1)
    assert learner.click("Earlier").settled().link == {"learn": "low", "played": "4"}
    learner.click("Play").click("Back")
    expect(learner.page.locator(".bl[data-card='training/late']")).to_be_visible()
    assert learner.settled().link == {"learn": "late"}
