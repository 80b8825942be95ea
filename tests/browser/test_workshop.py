"""The workshop page, and the way from its paper back to the app."""

from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from lib.classroom import plans
from lib.handouts import selection
from lib.handouts.assembly import make
from lib.handouts.order import Order
from lib.lesson_kit import course
from lib.lesson_kit.links import link
from tests.handouts import reading
from tools import harness


def download(teacher, label):
    with teacher.page.expect_download(timeout=60_000) as started:
        teacher.page.get_by_role("button", name=label).click(delay=200)  # a real click outlasts the rerun it starts
    return started.value.path().read_bytes()


def readouts(learner):
    """As the key writes them."""
    rows = learner.drawn().settled().page.locator(".bl-readouts div").all()
    return reading.squeezed(
        ";".join(f"{row.locator('dt').text_content()}:{row.locator('dd').text_content()}" for row in rows)
    )


def test_by_default_both_pdfs_cover_every_lesson(visit):
    teacher = visit("workshop")
    expect(teacher.page.get_by_text("phones can't open it")).to_be_visible()
    for label, edition in (("Download worksheet", "Worksheet"), ("Download answer key", "Answerkey")):
        pdf = download(teacher, label)
        assert f"{edition},variant1" in reading.words(pdf)
        assert {urlsplit(url).path[1:] for url in reading.qr_codes(pdf)} == set(course.COURSE)


def test_the_choices_reach_the_paper_even_if_the_last_is_still_being_typed(visit):
    teacher = visit("workshop")
    page = teacher.page
    for choice in ("45 minutes", "US Letter"):
        page.get_by_text(choice, exact=True).click()
    page.get_by_label("The app's public address").fill("https://lab.example")
    page.get_by_role("spinbutton", name="Variant").fill("3")
    page.keyboard.press("Enter")
    teacher.settled()
    expect(page.get_by_text("phones can't open it")).to_have_count(0)
    page.get_by_role("textbox", name="Title").fill("Écoles *d'été* #2")
    expected = make(Order(plans.PLANS[45], "https://lab.example", "Écoles *d'été* #2", "letter", 3))
    assert reading.pages(download(teacher, "Download worksheet")) == reading.pages(expected.worksheet)


def test_a_choice_made_while_earlier_handouts_are_being_printed_reaches_the_paper(visit):
    with harness.serve() as cold:
        teacher = visit("workshop", on=cold)
        expect(teacher.page.get_by_role("progressbar")).to_be_visible(timeout=30_000)
        teacher.page.get_by_role("textbox", name="Title").fill("Evening class")
        assert "Eveningclass" in reading.words(download(teacher, "Download worksheet"))
        teacher.page.close()


@pytest.mark.parametrize(
    ("field", "typed", "complaint"),
    [("Title", "逻辑回归", "fonts lack"), ("The app's public address", "my lab", "address in full")],
)
def test_what_cannot_be_printed_is_explained_and_not_offered(visit, field, typed, complaint):
    page = visit("workshop").page
    page.get_by_role("textbox", name=field).fill(typed)
    page.keyboard.press("Enter")
    expect(page.get_by_text(complaint)).to_be_visible()
    expect(page.get_by_role("button", name="Download worksheet", disabled=False)).to_have_count(0)


@pytest.mark.parametrize("slug", course.COURSE)
def test_qr_codes_open_their_scenes_on_a_cold_server_and_the_key_agrees_with_the_app(visit, slug):
    lesson = course.lesson(slug)
    challenges = selection.challenges(lesson)
    with harness.serve() as cold:
        worksheet, key = make(Order(plans.of_lessons([slug]), cold.url))
        pictured = selection.pictured(lesson)
        scenes = [pictured, *(lesson.narrowed(challenge.start) for challenge in challenges)]
        by_link = {link(cold.url, slug, scene): scene for scene in scenes}
        scanned = set(reading.qr_codes(worksheet))
        assert scanned == set(by_link)
        for url in scanned:
            learner = visit(url, on=cold)
            expect(learner.page.locator(".bl-caption")).to_have_text(lesson.view(by_link[url]).caption)
            learner.settled().page.close()

        answers, learner = reading.words(key), visit(link(cold.url, slug, pictured), on=cold)
        assert readouts(learner) in answers
        for challenge in challenges:
            shown = readouts(learner.open(link(cold.url, slug, challenge.solution)))
            assert f"Theappthenshows:{shown}." in answers
        learner.page.close()
