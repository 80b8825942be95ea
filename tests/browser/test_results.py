"""One record a browser: first answers stand, and erased stays erased."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.learner import RESULTS
from tests.teaching.test_released import RELEASED
from tools import harness

REFUSE_STORAGE = "Storage.prototype.setItem = key => { if (key.startsWith('boundary-lab')) throw new Error('full') }"
GO = "link => (history.pushState({}, '', new URL(link, location.origin)), dispatchEvent(new Event('popstate')))"


def downloaded(learner):
    with learner.page.expect_download() as download:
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

    home.click("Erase my results").settled()
    expect(home.page.get_by_role("status").filter(has_text="Your results are erased")).to_be_focused()
    expect(first.page.get_by_role("button", name="More than now")).to_be_visible()
    second.click("Next").at("Too low, too high").settled()
    assert [event["kind"] for event in home.stored.values()] == ["open"]
    expect(home.click("Undo").page.get_by_text("3 of 9 cards · 1 right · 1 worth another look")).to_be_visible()


@pytest.mark.parametrize("broken", ["{not json", "[1]", "null"])
def test_broken_storage_does_not_stop_the_saving(visit, broken):
    learner = visit("_stcore/health")
    learner.page.evaluate("([name, text]) => localStorage.setItem(name, text)", [RESULTS, broken])
    expect(learner.open("threshold?learn=raise").click("More than now").note).to_contain_text("Right")
    assert learner.settled().given("answer") == ["up"]


def test_results_of_the_first_format_open_whole(visit):
    learner = visit("_stcore/health")
    old = {"threshold/raise": "up", "threshold/check": "same", "linear_failure/break": "solved"}
    learner.page.evaluate("([name, text]) => localStorage.setItem(name, text)", [RESULTS, json.dumps(old)])
    expect(learner.open("threshold?learn=raise").note).to_contain_text("Right")
    expect(learner.open("").page.get_by_text("1 of 9 cards · 1 right")).to_have_count(2)
    sheet = downloaded(learner)
    assert (sheet.count(",right,"), sheet.count(",solved,")) == (2, 1)


def test_only_the_learners_own_move_solves_a_goal(visit):
    learner = visit("threshold?learn=fewest&threshold=0.3")
    expect(learner.note).to_contain_text("already at the goal")
    learner.slider("Threshold").press("ArrowLeft")
    learner.settled().click("Reset").click("Hint").click("Show me")
    expect(learner.note).to_contain_text("Here is one way")
    learner.click("Reset").settled().slider("Threshold").fill("0.3")
    expect(learner.note).to_contain_text("Here is one way")
    assert "answer shown" in downloaded(learner.open(""))


def test_with_storage_blocked_the_page_says_so_and_its_file_carries_on_elsewhere(visit, tmp_path):
    learner = visit("_stcore/health")
    learner.page.add_init_script(REFUSE_STORAGE)
    learner.open("threshold?learn=raise").click("More than now")
    expect(learner.note).to_contain_text("Right")
    with learner.page.expect_download() as download:
        learner.click("Save it as a file")
    elsewhere = visit("")
    elsewhere.page.get_by_label("Load my file").set_input_files(download.value.path())
    expect(elsewhere.page.get_by_text("1 of 9 cards · 1 right")).to_be_visible()


def test_after_a_restart_a_card_and_the_gradebook_still_answer(visit):
    port = harness.free_port()
    with harness.serve(harness.LAUNCHER, port) as first:
        learner, teacher = visit("threshold?learn=raise", on=first).drawn(), visit("marking", on=first)
        teacher.page.locator("input[type=file]").set_input_files(RELEASED / "hand-in-a.csv")
        expect(teacher.page.locator(".bl-grid tbody th")).to_have_count(1)
        learner.settled()
    for tab in (learner, teacher):
        tab.connected(False)
    with harness.serve(harness.LAUNCHER, port):
        expect(learner.connected().click("More than now").note).to_contain_text("Right")
        with teacher.connected().page.expect_download() as download:
            teacher.click("Download the gradebook")
        assert "Learner A" in download.value.path().read_text(encoding="utf-8-sig")
        for tab in (learner, teacher):
            tab.page.close()
            tab.forgive("Cannot send rerun", "WebSocket", "ERR_")


def test_released_links_open_what_they_opened(visit):
    learner = visit("").at("How does a computer tell two things apart?").settled()
    for each in json.loads((RELEASED / "links.json").read_bytes()):
        held = json.loads((RELEASED / each["storage"]).read_bytes()) if "storage" in each else {}
        learner.page.evaluate("held => Object.assign(localStorage, held)", held)
        learner.page.evaluate(GO, each["link"]) if not held else learner.open(each["link"])
        learner.at(each["heading"]).settled().page.evaluate("localStorage.clear()")
