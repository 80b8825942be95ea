from playwright.sync_api import expect

from lib.lesson_kit.problems import BETWEEN, read_asked, step_to_mark
from lib.practice.sitting import MOST_UNANSWERED
from tests.browser.learner import PHONE, RESULTS
from tests.browser.test_everyone import serious_faults


def on_screen(learner):
    """The problem that is waiting for its answer."""
    expect(learner.page.get_by_role("button", name="Hint", exact=True)).to_be_visible()
    about = learner.settled().page.locator(".bl[data-card]").get_attribute("data-card")
    return step_to_mark(read_asked(learner.stored[f"asked {about} 0"]["value"]))


def give(learner, step, answer):
    if step.wording.options:
        learner.page.locator(f".bl-option[value={answer}]").click()
        return
    for field, number in zip(learner.page.locator("[name=typed]").all(), answer.split(BETWEEN), strict=True):
        field.fill(number)
    learner.click("Check")


def test_a_skill_is_learned_handed_in_marked_and_mastered_the_next_day(visit):
    learner = visit("practice?skills=probability", **PHONE)
    learner.page.get_by_role("link", name="Start", exact=True).click()
    first = on_screen(learner)
    assert serious_faults(learner) == []
    give(learner, first, first.wrong_answers[0])
    expect(learner.note).to_contain_text("Not quite")
    expect(learner.drawn().page.get_by_role("button", name="The lesson")).to_be_in_viewport()
    for _ in range(3):
        step = on_screen(learner.click("New numbers"))
        give(learner, step, step.solution)
        expect(learner.note).to_contain_text("Right")
    learner.click("Done").page.get_by_label("Your name").fill("Ada")
    with learner.page.expect_download() as handed:
        learner.click("Hand in")
    assert serious_faults(learner) == []

    learner.settled().page.evaluate(
        """name => {
            const log = JSON.parse(localStorage.getItem(name));
            for (const event of Object.values(log)) event.at -= 86400000;
            localStorage.setItem(name, JSON.stringify(log));
        }""",
        RESULTS,
    )
    learner.open("practice").page.get_by_role("link", name="Review 1 skill").click()
    step = on_screen(learner)
    give(learner, step, step.solution)
    expect(learner.click("Done").page.get_by_text("and mastered 1")).to_be_visible()

    learner.open("marking").page.locator("input[type=file]").set_input_files(handed.value.path())
    expect(learner.page.locator(".bl-grid td[title]")).to_have_attribute("title", "learned · 3 of 4 right")


def test_an_answer_given_offline_counts_even_after_a_reload(visit):
    learner = visit("practice?skill=probability")
    step = on_screen(learner)
    learner.page.context.set_offline(True)
    learner.page.evaluate("WebSocket.prototype.send = () => {}")
    give(learner, step, step.solution)
    learner.page.context.set_offline(False)
    expect(learner.open("practice?skill=probability").page.get_by_label("1 of 3 in a row")).to_be_visible()
    assert on_screen(learner).id != step.id
    learner.forgive("ERR_INTERNET_DISCONNECTED")


def test_a_problem_can_still_be_answered_after_many_others_were_opened_in_another_tab(visit):
    learner = visit("practice?skill=probability")
    step, other = on_screen(learner), learner.another_tab("practice?skill=odds")
    for _ in range(MOST_UNANSWERED + 1):
        on_screen(other)
        other.page.reload()
    on_screen(other)
    give(learner, step, step.solution)
    expect(learner.note).to_contain_text("Right")
