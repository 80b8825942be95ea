"""One record a browser: first answers stand, and erased stays erased."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.learner import RESULTS


def downloaded(learner):
    with learner.settled().page.expect_download() as download:
        learner.click("Download my results")
    return download.value.path().read_text(encoding="utf-8-sig")


def test_tabs_share_one_record(visit):
    home = visit("")
    first, second = home.another_tab("threshold?learn=raise").drawn(), home.another_tab("_stcore/health")
    # The second tab is asleep, and doesn't hear of the first one's answer before it gives its own.
    second.page.add_init_script("addEventListener('storage', event => event.stopImmediatePropagation(), true)")
    second.open("threshold?learn=raise").drawn().settled()
    expect(first.click("Fewer than now").note).to_contain_text("Not quite")
    first.settled()
    expect(second.click("More than now").settled().note).to_contain_text("Not quite")
    second.click("Next").at("Is 0.5 the best?").slider("Threshold").fill("0.3")
    expect(home.page.get_by_text("2 of 9 cards · 1 right · 1 worth another look")).to_be_visible()
    sheet = downloaded(home)
    assert ",wrong,Chose: Fewer than now" in sheet and (sheet.count(",right,"), sheet.count(",solved,")) == (0, 1)

    home.click("Start again").click("Erase my results from this browser").settled()
    expect(first.page.get_by_role("button", name="More than now")).to_be_visible()
    second.click("Next").at("Too low, too high").settled()
    assert set(home.stored) == {"threshold/accuracy/seen", "last"}


@pytest.mark.parametrize("broken", ["{not json", "[1]", "null"])
def test_broken_storage_does_not_stop_the_saving(visit, broken):
    learner = visit("_stcore/health")
    learner.page.evaluate("([name, text]) => localStorage.setItem(name, text)", [RESULTS, broken])
    expect(learner.open("threshold?learn=raise").click("More than now").note).to_contain_text("Right")
    assert learner.settled().stored["threshold/raise"] == "up"


def test_results_of_the_first_format_open_whole(visit):
    learner = visit("_stcore/health")
    old = {"threshold/raise": "up", "threshold/check": "same", "linear_failure/break": "solved"}
    learner.page.evaluate("([name, text]) => localStorage.setItem(name, text)", [RESULTS, json.dumps(old)])
    expect(learner.open("threshold?learn=raise").note).to_contain_text("Right")
    expect(learner.open("").page.get_by_text("1 of 9 cards · 1 right")).to_have_count(2)
    sheet = downloaded(learner)
    assert (sheet.count(",right,"), sheet.count(",solved,")) == (2, 1) and old.items() <= learner.stored.items()


def test_only_the_learners_own_move_solves_a_goal(visit):
    learner = visit("threshold?learn=fewest&threshold=0.3")
    expect(learner.note).to_contain_text("already at the goal")
    learner.slider("Threshold").press("ArrowLeft")
    learner.settled().click("Reset").click("Hint").click("Show me")
    expect(learner.note).to_contain_text("Here is one way")
    assert "threshold/fewest" not in learner.settled().stored
    learner.click("Reset").settled().slider("Threshold").fill("0.3")
    expect(learner.note).to_contain_text("You did it")
    assert learner.settled().stored["threshold/fewest"] == "solved"
