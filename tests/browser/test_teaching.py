"""The workshop page, the presenter and homework, from the teacher's link to the gradebook."""

import csv
import io
import re
from pathlib import Path

from playwright.sync_api import expect

from lib.lesson_kit import course
from lib.marking import hand_in
from lib.plans import plans
from tools import slides

STORED = "localStorage.getItem('boundary-lab-results')"
PHONE, PROJECTOR = (390, 700), (1280, 720)


def reply(card, option):
    deck = course.deck("threshold")
    return deck.words(deck.cards[card], f"if {option}")


def test_the_workshop_keeps_its_plan_and_address_in_the_link_and_hands_them_to_the_slides(visit):
    teacher = visit("workshop?plan=threshold.rare")
    page = teacher.page
    page.get_by_role("button", name="Straight line").click()
    expect(page.get_by_role("table")).to_contain_text("Why not a straight line?")
    page.get_by_label("The app's public address").fill("https://lab.example")
    page.keyboard.press("Enter")
    homework = page.get_by_text("https://lab.example/?plan=linear_failure,threshold.rare")
    expect(homework).to_be_visible()
    teacher.settled().page.reload()
    expect(homework).to_be_visible()
    page.get_by_role("textbox", name="Title").fill("Year 12 & 13")
    page.keyboard.press("Enter")
    expect(slides_link := page.get_by_role("link", name="Open the slides")).to_have_attribute(
        "href", re.compile("Year")
    )
    slides_link.click()
    expect(page.locator(".bl-slide")).to_contain_text("lab.example/?plan=linear_failure,threshold.rare")
    teacher.click("Next").click("Show one way")
    expect(page).to_have_url(re.compile(r"\?(?!plan)"))  # the card's settings now come first
    teacher.settled().page.reload()
    page.get_by_role("link", name="Exit").click()
    expect(homework).to_be_visible()
    expect(page.get_by_role("textbox", name="Title")).to_have_value("Year 12 & 13")


def test_presenting_asks_before_it_answers_and_leaves_the_teachers_record_alone(visit):
    teacher = visit("threshold?learn=raise", size=PROJECTOR).click("More than now")
    page = teacher.page
    page.wait_for_function(f"{STORED}?.includes('\"up\"')")
    before = page.evaluate(STORED)
    teacher.open("present?plan=90&slide=threshold.raise").drawn()
    expect(page.get_by_role("button", name="Show the answer")).to_be_visible()
    expect(page.get_by_text(reply("raise", "down"))).to_be_hidden()
    page.keyboard.press("n")
    expect(page.get_by_text(reply("raise", "down"))).to_be_visible()
    page.keyboard.press("ArrowRight")
    expect(page.locator('.bl-option[data-tone="right"]')).to_contain_text("More than now")
    expect(page.get_by_text(reply("raise", "down"))).to_be_hidden()
    teacher.take("Threshold")(0.2)
    page.mouse.up()
    assert float(teacher.settled().link["threshold"]) < 0.3
    page.keyboard.press("ArrowLeft")
    teacher.click("Fewer than now")
    expect(page.locator('.bl-option[data-tone="wrong"]')).to_contain_text("Fewer than now")
    page.keyboard.press("PageDown")
    expect(page.get_by_role("heading", name="Is 0.5 the best?")).to_be_visible()
    teacher.click("Jump").page.locator("#bl-contents [data-jump='test.1']").click()
    expect(page.locator(".bl")).to_have_attribute("data-card", "problem/1")
    expect(page.locator(".bl-clock")).to_contain_text("ahead")
    page.reload()
    expect(page.locator(".bl-clock")).to_contain_text("ahead")
    page.locator(".bl-clock").click()
    expect(page.locator(".bl-clock")).to_have_text("2:07 of 2:19 · on time")
    teacher.click("Full screen").page.wait_for_function("document.fullscreenElement")
    assert page.evaluate(STORED) == before


def test_every_slide_of_the_longest_plan_fits_and_gives_its_plots_a_third(visit, server):
    page = visit("present", size=PROJECTOR, reduced_motion="reduce").page
    sights = list(slides.walk(page, server.url, plans.PLANS["180"]))
    assert [sight for sight in sights if sight.scrolls or 0 < sight.plot_share < 1 / 3] == []


def test_homework_goes_from_a_phone_with_two_tabs_to_the_gradebook(visit):
    name = "=Zoë <b>Ng</b>"
    learner = visit("threshold?learn=screen&plan=threshold", size=PHONE, reduced_motion="reduce").drawn()
    page, sentence = learner.page, "<i>Misses</i> cost *lives*, not money."
    front = page.context.new_page()
    front.goto(f"{learner.origin}/?plan=threshold")
    learner.take("Threshold")(0.1)
    page.mouse.up()
    learner.click("Next").page.get_by_label("Your sentence").fill(sentence)
    learner.click("Next")
    expect(page.get_by_role("heading", name="Put a price on mistakes")).to_be_visible()
    learner.click("About 0.9").click("Next")
    expect(page.get_by_role("button", name="Finish")).to_be_visible()
    expect(page.get_by_text("Go deeper")).to_be_hidden()
    learner.open("threshold?learn=screen.why&plan=threshold")
    expect(page.get_by_label("Your sentence")).to_have_value(sentence)

    front.get_by_role("button", name="Yes, it's my work").click()
    front.get_by_label("Your name").fill("Zeo")
    with front.expect_download():
        front.get_by_role("button", name="Hand in").click()
    for path in ("threshold?learn=raise&plan=threshold", "?plan=threshold"):
        front.goto(f"{learner.origin}/{path}")
        expect(front.get_by_role("heading", level=1)).to_have_text("Are you Zeo?")
    front.get_by_role("button", name="I'm someone else").click()
    expect(front.get_by_role("link", name="Start", exact=True)).to_be_visible()
    front.get_by_role("button", name="Back to Zeo's work").click()
    expect(front.get_by_label("Your name")).to_have_value("Zeo")
    front.get_by_label("Your name").fill(name)
    front.get_by_role("button", name="Hand in").click()
    with front.expect_download() as saved:
        front.get_by_role("button", name="They are mine").click()
    content = Path(saved.value.path()).read_bytes()
    work = hand_in.read(content)
    assert work.name == name and saved.value.suggested_filename.startswith("Zoë-")
    screen, cheap = (work.results[course.step(f"threshold/{key}")] for key in ("screen", "cheap"))
    assert (screen.outcome, cheap.first) == ("solved", "high")

    page = visit("marking").page
    files = {"zoe.csv": content, "zoe (1).csv": content, "<u>essay.txt": b"My essay"}
    page.locator("input[type=file]").set_input_files(
        [{"name": file, "mimeType": "text/csv", "buffer": held} for file, held in files.items()]
    )
    expect(page.locator(".bl-remarks li")).to_have_count(2)
    expect(page.locator(".bl-remarks")).to_contain_text("<u>essay.txt Left out. It isn't a hand-in.")
    expect(page.locator(".bl-grid tbody th")).to_have_text([name])
    expect(page.locator(".bl-sentences q")).to_have_text([sentence])
    expect(page.locator(".bl-hardest")).to_contain_text(reply("cheap", "high"))
    with page.expect_download() as saved:
        page.get_by_role("button", name="Download the gradebook").click()
    (row,) = csv.DictReader(io.StringIO(Path(saved.value.path()).read_text(encoding="utf-8-sig")))
    assert (row["Name"], row["Finished"]) == (f"'{name}", "2")

    class_list = {
        "name": "year12.csv",
        "mimeType": "text/csv",
        "buffer": f"Name,ID\n{name},7001\nAda Lee,7002".encode(),
    }
    with page.expect_download() as saved:
        page.get_by_label("Drop your class list").set_input_files(class_list)
    assert Path(saved.value.path()).read_text(encoding="utf-8-sig").splitlines()[1:] == [
        f"'{name},7001,2",
        "Ada Lee,7002,",
    ]
    expect(page.locator(".bl-remarks").last).to_contain_text("Ada Lee")
