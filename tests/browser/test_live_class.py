"""A live class in real browsers: the projector, the teacher's phone and learners' phones."""

import csv
import io
import json
import re
from pathlib import Path

import psutil
from playwright.sync_api import expect

from lib.lesson_kit import course
from tests.browser.learner import PHONE
from tools import harness
from tools.network import relay

PROJECTOR = (1280, 720)
NAME = "=Zoë <b>Ng</b>"
KEEP_TYPING = "f => { window.typing = setInterval(() => f.dispatchEvent(new Event('input', {bubbles: true})), 900) }"
DROPPED = ("Cannot send rerun", "WebSocket", "ERR_", "Streamlit server is not responding")


def wording(name):
    slug, key = name.split(".")
    return course.deck(slug).wording(course.deck(slug).cards[key])


def start(visit, real_names=False, on=None):
    teacher = visit("workshop?plan=45", size=PROJECTOR, reduced_motion="reduce", on=on)
    if real_names:
        teacher.page.get_by_text("Ask for real names").click()
    teacher.settled().click("Start a live class")
    return teacher, teacher.page.locator(".bl-code").inner_text()


def join(visit, code, name="", on=None):
    learner = visit(f"join?code={code.lower()}", reduced_motion="reduce", on=on, **PHONE)
    if name:
        learner.page.get_by_label("Your name").fill(name)
    expect(learner.click("Join").page.locator(".bl-alias")).to_have_text(re.compile(r"\w+ \w+"))
    return learner


def jump(teacher, slide):
    teacher.click("Jump").page.locator(f"#bl-contents [data-jump='{slide}']").click()
    on_card(teacher, slide)


def on_card(tab, slide):
    expect(tab.page.locator(".bl")).to_have_attribute("data-card", slide.replace(".", "/"))


def choose(learner, place):
    learner.page.locator("button.bl-option").nth(place).click()
    expect(learner.page.locator(".bl-voted")).to_contain_text("Your vote is in")


def says(tab, words):
    expect(tab.page.get_by_text(words).first).to_be_visible(timeout=60_000)


def test_a_class_votes_twice_draws_together_and_ends_in_the_gradebook(visit):
    teacher, code = start(visit, real_names=True)
    zoe = join(visit, code, NAME)
    says(teacher, "1 learner here")
    teacher.page.keyboard.press("ArrowRight")
    choose(zoe, 1)
    says(teacher, "1 of 1 has answered")
    late = join(visit, code, "Bo")
    choose(late, 0)
    says(teacher, "2 of 2 have answered")
    expect(teacher.page.locator(".bl-tally b")).to_have_count(0)
    alias = zoe.page.locator(".bl-alias").inner_text()
    zoe.page.reload()
    expect(zoe.page.locator(".bl-voted")).to_contain_text(wording("start.penguins").options["depth"])
    expect(zoe.page.locator(".bl-alias")).to_have_text(alias)

    stranger = late.another_tab(f"present?code={code}&slide=end")
    says(stranger, "This page is the teacher's")
    stranger.page.close()
    held = json.loads(teacher.page.evaluate("localStorage.getItem('boundary-lab-teaching')"))
    secret = json.loads(held[f"class {code} 0"]["value"])["secret"]
    phone = visit(f"teach?key={secret}", **PHONE)
    expect(phone.page.locator(".bl-tally b")).to_have_text(["1", "1"])
    assert phone.link == {"code": code}
    phone.page.get_by_role("button", name="Vote again").dblclick(delay=120)  # Reset takes its place
    choose(zoe, 0)
    says(phone, "Second vote · 1 of 2")
    phone.click("Reveal")
    expect(teacher.page.locator(".bl-tally b")).to_have_text(["1 → 1", "1 → 0"])
    expect(zoe.note).to_contain_text("Right.")
    assert not any(private in teacher.page.content() + teacher.page.url for private in (secret, "Zoë"))

    teacher.click("Next")
    on_card(zoe, "start.length")
    zoe.drawn().settled().take("Line at")(0.48)
    teacher.click("Pause")
    says(late, "Eyes up")
    zoe.page.wait_for_timeout(1500)
    on_card(zoe, "start.length")  # her finger is still down
    zoe.page.mouse.up()
    says(zoe, "Eyes up")
    says(teacher, "1 of 2 has done it")
    teacher.click("Show all lines")
    says(teacher, "1 line from this room")

    teacher.click("Jump")
    phone.click("Follow me")
    expect(teacher.page.get_by_role("button", name="Follow me")).to_have_attribute("aria-pressed", "true")
    expect(teacher.page.locator("#bl-contents")).to_be_visible()  # news must not close a menu that is open
    teacher.page.keyboard.press("Escape")
    jump(teacher, "boundary.score")
    zoe.page.get_by_label("Your answer").fill("12")
    zoe.page.get_by_role("heading", level=1).click()
    teacher.click("Back")
    on_card(zoe, "boundary.zero")
    jump(teacher, "boundary.score")
    expect(zoe.page.get_by_label("Your answer")).to_have_value("12")
    jump(teacher, "boundary.bias")
    teacher.click("Reveal")
    field = zoe.click("Say why").page.get_by_label("Your sentence")
    field.fill("Every score")
    field.evaluate(KEEP_TYPING)
    teacher.click("Back")
    on_card(late, "boundary.rearrange")
    zoe.page.wait_for_timeout(1500)
    field.press("End")
    field.press_sequentially(" <i>drops</i>")
    zoe.page.evaluate("clearInterval(typing)")
    zoe.page.get_by_role("heading", level=1).click()
    on_card(zoe, "boundary.rearrange")
    teacher.click("Own pace")
    late.page.get_by_role("link", name="All cards").click()
    late.page.get_by_role("link", name="Carry on").click()
    on_card(late, "start.length")
    late.open(f"join?code={code}&slide=boundary.rearrange").click("Skip")
    row = phone.page.locator(".bl-roster li").filter(has_text=re.compile("^Bo "))
    expect(row).to_contain_text(wording("boundary.bias").title)
    row.get_by_role("button", name="Remove").click()
    says(late, "Your teacher removed you")
    phone.click("Undo")
    on_card(late, "boundary.bias")

    phone.page.get_by_role("link", name="Results").click()
    expect(phone.page.locator(".bl-grid tbody th")).to_have_text([NAME, "Bo"])
    expect(phone.page.locator(".bl-sentences q")).to_have_text(["Every score <i>drops</i>"])
    with phone.page.expect_download() as saved:
        phone.click("Download the gradebook")
    rows = list(csv.reader(io.StringIO(Path(saved.value.path()).read_text(encoding="utf-8-sig"))))
    assert [row[5:7] for row in rows[1:]] == [["right in the end", "solved"], ["right", "not done"]]
    expect(zoe.another_tab("?plan=45").click("Yes, it's my work").page.locator(".bl-hero")).to_contain_text(
        "finished 2 of"
    )
    phone.click("Delete this class")
    says(zoe, "This class is over")
    says(teacher, "The class is deleted")
    phone.click("Undo")
    on_card(late, "boundary.bias")
    phone.click("Take it off this computer")
    says(phone, "The class is off this computer")
    assert not phone.settled().page.evaluate("Object.keys(localStorage).filter(key => key.startsWith('boundary-lab'))")


def test_what_is_given_offline_is_named_and_then_filed_where_it_belongs(visit, server):
    teacher, code = start(visit)
    with relay(server, 0) as line:
        learner = join(visit, code, on=line)
        teacher.click("Next")
        on_card(learner, "start.penguins")
        line.cut()
        says(learner, "No connection")
        learner.page.locator("button.bl-option").nth(1).click()
        says(learner, "Not sent yet: your answer")
        expect(learner.page.locator(".bl-cut-off .bl-live")).to_be_attached()
        teacher.click("Vote again")
        says(teacher, "Second vote")
        jump(teacher, "boundary.bias")
        teacher.click("Reveal")
        line.down = False
        on_card(learner.connected(), "boundary.bias")
        field = learner.click("Say why").page.get_by_label("Your sentence")
        field.wait_for()
        line.cut()
        field.press_sequentially("Half a sen")
        says(learner, "Not sent yet: your sentence")
        jump(teacher, "start.penguins")
        learner.page.goto("about:blank")
        line.down = False
        on_card(learner.open(f"join?code={code}"), "start.penguins")
        teacher.click("Reveal")
        expect(teacher.page.locator(".bl-tally b")).to_have_text(["0 → 0", "1 → 0"])
        results = teacher.another_tab(f"teach?code={code}&slide=results")
        expect(results.page.locator(".bl-sentences q")).to_have_text(["Half a sen"])
        learner.page.close()
        learner.forgive(*DROPPED)


def test_a_vote_outlasts_a_killed_server_whose_store_was_wiped(visit):
    port = harness.free_port()
    with harness.serve(harness.LAUNCHER, port) as first:
        teacher, code = start(visit, on=first)
        early, late = (join(visit, code, on=first) for _ in range(2))
        teacher.click("Next")
        choose(early, 1)
        says(teacher, "1 of 2 has answered")
        psutil.Process(first.pid).kill()
        late.page.locator("button.bl-option").first.click()
    with harness.serve(harness.LAUNCHER, port):  # with a new, empty store
        says(teacher, "The server has lost this class")
        teacher.click("Bring the class back")
        says(teacher, "2 of 2 have answered")
        teacher.click("Reveal")
        expect(teacher.page.locator(".bl-tally b")).to_have_text(["1", "1"])
        expect(early.note).to_contain_text("Not quite.")
        for tab in (teacher, early, late):
            tab.page.close()
            tab.forgive(*DROPPED)


def test_two_copies_share_a_class_and_keep_answers_while_postgresql_is_down(visit, postgres):
    with harness.serve(database=postgres.url) as one, harness.serve(database=postgres.url) as other:
        teacher, code = start(visit, on=one)
        learner = join(visit, code, on=other)
        teacher.click("Next")
        on_card(learner, "start.penguins")
        postgres.stop()
        try:
            says(learner, "can't be reached")
            learner.page.locator("button.bl-option").first.click()
            says(learner, "Kept, to be sent")
            lesson = learner.another_tab("threshold?learn=raise").drawn()
            lesson.page.close()
        finally:
            postgres.start()
        says(learner, "Your vote is in")
        says(teacher, "1 of 1 has answered")
        for tab in (teacher, learner):
            tab.page.close()


def test_a_learner_takes_the_closing_quiz_and_sees_the_solutions_only_after_the_close(visit):
    teacher, code = start(visit, real_names=True)
    zoe = join(visit, code, NAME)
    teacher.click("Jump").page.locator("#bl-contents [data-jump='test']").click()
    says(teacher, "0 of 1 have answered every question")
    zoe.at("Closing quiz").click("Start")
    for number in (1, 2, 3):
        options, fields = (zoe.at(f"Question {number} of 3").page.locator(each) for each in (".bl-option", "input"))
        for place, typed in enumerate(("-71", "-72")):  # she changes her mind
            if options.count():
                options.nth(place).click()
                expect(options.nth(place)).to_have_attribute("aria-pressed", "true")
            else:
                for field in fields.all():
                    field.fill(typed)
                expect(zoe.click("Save").note).to_contain_text(typed)
            expect(zoe.note).to_contain_text("Saved")
        saved = zoe.note.inner_text()
        for field in fields.all():
            field.fill("-74")  # a reload saves this
        zoe.page.reload()
        expect(zoe.at(f"Question {number} of 3").note).to_have_text(saved.replace("-72", "-74"), use_inner_text=True)
        for field in fields.all():
            field.fill("-73")  # and again, but she moves on without Save
        zoe.click("Next" if number < 3 else "See all my answers")
    expect(zoe.at("You have answered them all").page.locator(".bl-paper")).not_to_contain_text("-72")
    says(teacher, "1 of 1 has answered every question")
    assert "asked" not in zoe.page.evaluate("JSON.stringify(localStorage)")

    teacher.page.keyboard.press("PageDown")
    teacher.click("Close the test…").click("Not now").settled(watch=450)
    zoe.at("You have answered them all")
    teacher.click("Close the test…").click("Yes, close it").at("How 1 learner did")
    zoe.click("See my marks").at(re.compile(r"You got \d of 3")).page.locator(".bl-paper li button").first.click()
    expect(zoe.note).to_have_attribute("data-tone", re.compile("right|wrong"))
    says(teacher.click("Reopen the test…"), "seen their marks and solutions: 1.")
    assert "Zoë" not in teacher.page.content()
    teacher.open(f"teach?code={code}")
    expect(teacher.page.locator(".bl-grid tbody th")).to_have_text(NAME)
    with teacher.page.expect_download() as download:
        teacher.click("Download the marks")
    assert f"'{NAME}" in download.value.path().read_text(encoding="utf-8-sig")
