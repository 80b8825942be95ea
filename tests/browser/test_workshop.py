"""Printing from the workshop page, and the way from its paper back to the app."""

import time

import psutil
from playwright.sync_api import expect

from lib.handouts.assembly import make
from lib.handouts.order import ExamOrder, Order
from lib.plans import plans
from lib.practice.exam import Exam
from tests.handouts import reading
from tools import harness

PRINTING = 120_000  # milliseconds, on a busy machine


def press(teacher, label):
    teacher.page.get_by_role("button", name=label).click(delay=200, timeout=PRINTING)  # outlasts the rerun it starts


def download(teacher, label):
    with teacher.page.expect_download(timeout=PRINTING) as started:
        press(teacher, label)
    return started.value.suggested_filename, started.value.path().read_bytes()


def test_the_choices_reach_the_link_and_the_paper_even_if_the_last_is_still_being_typed(visit):
    teacher = visit("workshop")
    page, title = teacher.page, "Écoles *d'été* #2"
    expect(page.get_by_text("phones can't open it")).to_be_visible()
    for choice in ("Health sciences", "US Letter", "Short"):
        teacher.settled().page.get_by_text(choice, exact=True).click()
    page.get_by_label("The app's public address").fill("https://lab.example/workshop")
    page.get_by_role("spinbutton", name="Variant").fill("3")
    page.keyboard.press("Enter")
    teacher.settled().page.get_by_role("textbox", name="Title").fill(title)
    press(teacher, "Make the PDFs")
    name, pdf = download(teacher, "Download worksheet")
    expected = make(Order(plans.PLANS["health"], "https://lab.example", title, "letter", 3, short=True))
    assert (name, reading.pages(pdf)) == ("short-worksheet-3.pdf", reading.pages(expected.worksheet))
    assert download(teacher, "Download answer key")[0] == "short-answer-key-3.pdf"

    page.reload()
    expect(page.get_by_role("textbox", name="Title")).to_have_value(title)
    assert teacher.settled().link.items() >= {"sheet": "short", "paper": "letter", "variant": "3"}.items()


def test_nothing_is_printed_until_it_is_asked_for_and_a_failed_print_can_be_tried_again(visit):
    with harness.serve(harness.LAUNCHER) as cold:
        server, teacher = psutil.Process(cold.pid), visit("workshop?sheet=short", on=cold)
        teacher.page.get_by_text("Three periods", exact=True).click()
        teacher.settled().page.get_by_text("US Letter").click()
        teacher.settled(watch=450)
        expect(teacher.page.get_by_role("button", name="Download worksheet")).to_have_count(0)
        assert server.children() == []

        press(teacher, "Make the PDFs")
        deadline = time.monotonic() + PRINTING / 1000
        while not (presses := server.children()) and time.monotonic() < deadline:
            teacher.page.wait_for_timeout(10)
        presses[0].kill()
        expect(teacher.page.get_by_text("Try again")).to_be_visible(timeout=PRINTING)
        press(teacher, "Make the PDFs")
        assert "Worksheet(short),variant1" in reading.words(download(teacher, "Download worksheet")[1])

        teacher.page.get_by_text("A4", exact=True).click()
        expect(teacher.page.get_by_role("button", name="Download worksheet")).to_have_count(0)
        teacher.page.close()


def test_a_test_begins_with_the_plans_skills_and_prints_the_versions_of_the_command_line(visit, server):
    teacher, skills = visit("workshop?plan=sigmoid&paper=letter"), plans.read("sigmoid").exam.skills
    page = teacher.page
    teacher.settled().page.get_by_text("Set a test").click()
    expect(page.get_by_text(f"{server.url}/practice?skills={','.join(skills)}")).to_be_visible()

    def enter(label, number):
        teacher.settled().page.get_by_role("spinbutton", name=label).fill(str(number))
        page.keyboard.press("Enter")

    enter("Questions", 11)
    expect(page.get_by_text("two pages hold from 1 to 10 questions")).to_be_visible()
    expect(page.get_by_role("button", name="Give it by class code")).to_be_visible()
    enter("Questions", 5)
    enter("Versions", 3)
    teacher.settled()
    press(teacher, "Print the test")
    name, pdf = download(teacher, "Download the test")
    alone = make(ExamOrder(Exam(skills, 5), paper="letter", variant=3)).worksheet
    assert (name, reading.pages(pdf)[4:]) == ("test-1-to-3.pdf", reading.pages(alone))
    assert download(teacher, "Download its key")[0] == "test-key-1-to-3.pdf"


def test_a_scanned_code_opens_its_card_and_the_answer_counts(visit, server):
    worksheet, key = make(Order(plans.read("threshold"), server.url, short=True))
    (url,) = [url for url in reading.qr_codes(worksheet) if "raise" in url]
    learner = visit(url, size=(390, 700)).drawn()
    expect(learner.page.get_by_role("heading", name="Ask for more certainty")).to_be_visible()
    learner.click("More than now")
    expect(learner.readout("Chinstraps missed, was 5")).to_have_text("17")
    assert "17Chinstrapsmissed,was5" in reading.words(key)
    learner.settled().page.reload()
    expect(learner.page.get_by_text("✓ Right.")).to_be_visible()
