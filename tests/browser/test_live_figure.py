import re

from playwright.sync_api import expect

from tools import harness


def test_counts_follow_a_drag_before_the_hand_lets_go(visit):
    learner = visit("threshold").drawn()
    before = learner.picture()
    drag = learner.take("Threshold")
    drag(29 / 98)
    expect(learner.readout("Mistakes")).to_have_text("3")
    expect(learner.readout("Accuracy")).to_have_text("98.6%")
    assert learner.link == {}
    learner.page.mouse.up()
    expect(learner.page).to_have_url(re.compile(r"threshold=0\.3$"))
    assert before != learner.picture() == visit(learner.page.url).picture()


def test_keyboard_and_reload(visit):
    learner = visit("threshold?threshold=0.88").drawn()
    for _ in range(2):
        learner.slider("Threshold").press("ArrowRight")
    expect(learner.page).to_have_url(re.compile(r"threshold=0\.9$"))
    learner.page.reload()
    expect(learner.readout("Mistakes")).to_have_text("17")


def test_readouts_and_drawing_change_together(visit):
    learner = visit("threshold").drawn().settled()
    counts = learner.slider("Threshold").evaluate(
        """slider => [0.1, 0.3, 0.9].map(value => {
            slider.value = value;
            slider.dispatchEvent(new Event('input'));
            return new Promise(requestAnimationFrame);
        }).at(-1).then(() => [
            document.querySelector('.bl-readouts dd').textContent,
            document.querySelector('.scatterlayer .trace:last-child').querySelectorAll('.point').length,
        ])"""
    )
    assert counts == ["17", 17]


def test_a_deep_link_is_a_fine_first_visit(visit):
    with harness.serve() as cold:
        learner = visit("threshold?threshold=0.1", on=cold)
        expect(learner.readout("Mistakes")).to_have_text("21")
        learner.page.get_by_role("link", name="Previous: The decision boundary").click()
        expect(learner.slider("Threshold")).to_have_value("0.5")
        assert learner.link == {}
        learner.page.close()


def test_quick_changes_of_two_sliders_end_as_a_fresh_load(visit):
    learner = visit("boundary").drawn()
    for _ in range(6):
        learner.slider("Weight w₁").press("ArrowLeft")
        learner.slider("Bias").press("ArrowRight")
    for name, share in (("Weight w₂", 0.1), ("Threshold", 0.9), ("Weight w₂", 0.75)):
        learner.take(name)(share)
        learner.page.mouse.up()
    picture = learner.picture()
    assert (learner.link["w1"], learner.link["b"], learner.link["w2"]) == ("0.4", "-1.5", "2")
    assert picture == visit(learner.page.url).picture()


def test_a_bad_link_gives_the_default_and_a_notice(visit):
    learner = visit("threshold?threshold=1e999")
    expect(learner.readout("Mistakes")).to_have_text("7")
    expect(learner.page.get_by_text("can't be used for: Threshold")).to_be_visible()


def test_a_part_adds_a_history_entry_and_a_preset_does_not(visit):
    learner = visit("boundary").drawn()
    page, entries = learner.page, learner.page.evaluate("history.length")
    expect(learner.click("A vertical line").readout("Boundary")).to_have_text("2x₁ − 6 = 0")
    page.get_by_role("radio", name="2 · ").click()
    expect(page).to_have_url(re.compile("part=scale$"))
    assert page.evaluate("history.length") == entries + 1
    learner.settled().page.go_back()
    expect(learner.readout("Boundary")).to_have_text("2x₁ − 6 = 0")
    expect(learner.click("Reset").readout("Boundary")).to_have_text("x₁ + x₂ − 3 = 0")
    page.get_by_role("link", name="Take the guided lesson").click()
    expect(page).to_have_url(re.compile(r"boundary\?learn=depth$"))


def test_other_data_and_a_clash_of_choices(visit):
    learner = visit("threshold?negative=chinstrap")
    expect(learner.page.locator(".bl-caption")).to_contain_text("same species")
    learner.click("Change the data").choose("Data", "Breast-cancer diagnosis")
    expect(learner.page.locator(".bl-caption")).to_contain_text("569 tumours")
    assert learner.picture() == visit(learner.page.url).picture()
