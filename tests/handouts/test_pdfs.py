"""The printed pages."""

import io
import shutil
from dataclasses import replace

import pypdfium2
import pytest

from lib import workload
from lib.handouts import prose, selection
from lib.handouts.assembly import make
from lib.handouts.errors import PrintingError
from lib.handouts.order import Order
from lib.lesson_kit import course, text
from lib.plans import plans
from tests.children import have_ended, workers
from tests.handouts import reading
from tests.handouts.reading import squeezed

ADDRESS = "https://my-lab.example/class"
EVERY_RUN = plans.of_lessons(".".join([slug, *course.deck(slug).deeper]) for slug in course.DECKS)
EVERYTHING = Order(EVERY_RUN, ADDRESS)
NINETY = Order(plans.PLANS["90"], ADDRESS)
SHORT = replace(NINETY, short=True)
ONE_LESSON = Order(plans.of_lessons(["linear_failure"]), ADDRESS, short=True)


def runs(markdown):
    """The stretches of plain words between the formulas and the styling."""

    def walk(nodes):
        for node in nodes:
            yield from [node["text"]] if node["kind"] == "text" else walk(node.get("children", []))

    return [squeezed(run) for run in walk(prose.blocks(markdown))]


def printed(markdown, words):
    return all(run in words for run in runs(markdown))


def test_every_card_for_paper_has_its_question_on_both_and_its_answer_only_in_the_key():
    worksheet, key = map(reading.words, make(EVERYTHING))
    steps = [step for run in EVERY_RUN.runs for step in selection.cards(run)]
    assert {deck.slug for deck, _ in steps} == set(course.DECKS)
    for deck, card in steps:
        wording, own = deck.wording(card), {name: deck.words(card, name) for name in deck.headings(card)}
        for asked in (own.get("paper", wording.prose), *wording.options.values()):
            assert printed(asked, worksheet) and printed(asked, key), asked
        replies = [reply for name, reply in own.items() if name.startswith("if ")]
        for answer in (own.get("paper answer", own["why"]), *replies):
            assert printed(answer, key) and not printed(answer, worksheet), answer


def test_the_key_reads_as_the_cards_do():
    worksheet, key = map(reading.words, make(NINETY))
    assert "5Chinstrapsmissed" in worksheet and "17Chinstrapsmissed,was5" in key and "17Chinstraps" not in worksheet
    assert "(mm):15" in key and "If3:Thatisthegap." in key
    assert "98.6%" in key and "98.6" not in worksheet


@pytest.mark.parametrize("edition", ["worksheet", "key"])
def test_each_printed_card_has_a_code_that_opens_it_in_the_plan(edition):
    pdf = getattr(make(SHORT), edition)
    cards = [
        *("?learn=penguins", "?learn=tilt", "linear_failure?learn=grow", "linear_failure?learn=gap"),
        *("sigmoid?learn=formula", "sigmoid?learn=bias"),
        *("boundary?learn=score", "boundary?learn=bias", "boundary?learn=bend"),
        *("threshold?learn=raise", "threshold?learn=accuracy"),
    ]
    assert sorted(reading.qr_codes(pdf)) == sorted(f"{ADDRESS}/{card}&plan=90" for card in cards)
    assert f"{ADDRESS}/?plan=90" in reading.words(pdf)


def test_the_longest_links_can_still_be_scanned():
    pdf = make(EVERYTHING).worksheet
    first_page = pypdfium2.PdfDocument.new()
    first_page.import_pages(pypdfium2.PdfDocument(pdf), [0])
    first_page.save(content := io.BytesIO())
    assert f"{ADDRESS}/?learn=penguins&plan={EVERY_RUN.name}" in reading.qr_codes(content.getvalue())


@pytest.mark.parametrize(("paper", "size"), [("a4", (595, 842)), ("letter", (612, 792))])
@pytest.mark.parametrize(("order", "most"), [(SHORT, 4), (NINETY, 8)], ids=["short", "full"])
def test_ninety_minutes_fill_few_pages_and_keep_out_of_the_margins(order, most, paper, size):
    worksheet, key = make(replace(order, paper=paper))
    document = pypdfium2.PdfDocument(worksheet)
    assert len(document) <= most
    assert {tuple(map(round, page.get_size())) for page in document} == {size}
    assert not any(thing.type == pypdfium2.raw.FPDF_PAGEOBJ_IMAGE for page in document for thing in page.get_objects())
    side, end = 26, 14  # 13 mm and 7 mm
    for picture in (*reading.pictures(worksheet, 50), *reading.pictures(key, 50)):
        assert min(edge.min() for edge in (picture[:, :side], picture[:, -side:], picture[:end], picture[-end:])) == 255
    for picture in list(reading.pictures(worksheet, 50))[:-1]:
        assert picture[round(0.68 * len(picture)) : round(0.9 * len(picture))].min() < 255, "a third of a page is empty"


def test_an_edited_card_is_printed_afresh(tmp_path, monkeypatch):
    before = make(ONE_LESSON)
    monkeypatch.setattr(text, "LESSONS", shutil.copytree(text.LESSONS, tmp_path / "lessons"))
    assert make(ONE_LESSON) is before
    (text.LESSONS / "linear_failure" / "cards.md").touch()
    assert make(ONE_LESSON) is not before


def test_a_variant_has_its_own_key():
    worksheet, key = map(reading.words, make(replace(ONE_LESSON, variant=2)))
    for variant in (1, 2):
        sheet = selection.pencil("linear_failure", variant)
        assert printed(sheet.question, worksheet) == (variant == 2)
        assert printed(sheet.solution, key) == (variant == 2)


def test_a_title_stays_text():
    title = 'Zoe\u0308 Łódź Ωж x₁ ≥ −1 #panic("no") *a* _b_ $c$ <d> @e \\ ] //'
    for pdf in make(replace(ONE_LESSON, title=title)):
        assert all(squeezed(title) in squeezed(page) for page in reading.pages(pdf))


@pytest.mark.parametrize("title", ["逻辑回归", "Penguins 🐧"])
def test_a_title_that_the_fonts_lack_is_refused_in_words(title):
    with pytest.raises(PrintingError, match=r"fonts lack “[逻辑回归🐧]+”"):
        make(replace(ONE_LESSON, title=title))


def test_progress_rises_and_no_process_is_left():
    seen, children = [], set()

    def watch(share, _):
        seen.append(share)
        children.update(workers())

    make(replace(ONE_LESSON, title="Progress"), watch)
    assert seen == sorted(seen) and seen[0] < seen[-1] < 1
    assert children and have_ended(children)


def test_an_abandoned_print_and_a_killed_one_leave_the_next_free():
    order, children = replace(ONE_LESSON, title="Second try"), []

    def leave(*_):
        children[:] = workers()
        if len(children) == 2:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        make(order, leave)
    assert have_ended(children)
    with pytest.raises(PrintingError, match=r"interrupted.* Try again"):
        make(order, lambda *_: [child.kill() for child in workers()])
    assert "Secondtry" in reading.words(make(order).key)


def test_a_print_whose_processes_hang_is_given_up(monkeypatch):
    order = replace(ONE_LESSON, title="Third try")
    with monkeypatch.context() as patch, pytest.raises(PrintingError, match=r"too long.* Try again"):
        patch.setattr(workload, "MOST_SECONDS", 1)
        make(order, lambda *_: [child.suspend() for child in workers()])
    assert "Thirdtry" in reading.words(make(order).key)
