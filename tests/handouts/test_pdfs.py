"""The printed pages."""

import re
from dataclasses import replace
from urllib.parse import parse_qsl, urlsplit

import psutil
import pypdfium2
import pytest

from lib.classroom import plans
from lib.handouts import prose, selection
from lib.handouts.assembly import make
from lib.handouts.errors import PrintingError
from lib.handouts.order import Order
from lib.lesson_kit import course
from lib.lesson_kit.challenges import Predict
from lib.lesson_kit.scene import read_link
from tests.handouts import reading
from tests.handouts.reading import squeezed

ADDRESS = "https://my-lab.example/class"
EVERYTHING = Order(plans.of_lessons(course.COURSE), ADDRESS)
ONE_LESSON = Order(plans.of_lessons(["boundary"]), ADDRESS)
ORDERS = {"all": EVERYTHING, "all-letter": replace(EVERYTHING, paper="letter")} | {
    str(minutes): Order(plan, ADDRESS) for minutes, plan in plans.PLANS.items()
}
HEADINGS = ("The mathematics", "Challenges", "With a pencil", "What did you see?", "Formulas", "Glossary")


def runs(markdown):
    """The stretches of plain words between the formulas and the styling."""

    def walk(nodes):
        for node in nodes:
            yield from [node["text"]] if node["kind"] == "text" else walk(node.get("children", []))

    return [squeezed(run) for run in walk(prose.blocks(markdown))]


def printed(markdown, text):
    return all(run in text for run in runs(markdown))


@pytest.mark.parametrize("slug", course.COURSE)
def test_the_questions_are_on_both_and_the_answers_only_in_the_key(slug):
    lesson = course.lesson(slug)
    worksheet, key = map(reading.words, make(EVERYTHING))
    facts = selection.pencil(lesson, 1).facts
    texts = [lesson.challenge_text(challenge) for challenge in selection.challenges(lesson)]
    assert len(texts) >= 2
    questions = [lesson.text("question"), lesson.text("idea"), lesson.text("pencil", facts)]
    for question in questions + [text.question for text in texts]:
        assert printed(question, worksheet) and printed(question, key)
    answers = [lesson.text("pencil answer", facts), *map(lesson.text, ("show", "misconceptions", "mistake"))]
    for answer in answers + [text.why for text in texts] + [text.hint for text in texts if text.hint]:
        assert printed(answer, key)
        assert max(runs(answer), key=len) not in worksheet


@pytest.mark.parametrize("slug", course.COURSE)
def test_no_printed_figure_shows_a_solution(slug):
    lesson = course.lesson(slug)
    scene = selection.pictured(lesson)
    for challenge in selection.challenges(lesson):
        assert lesson.narrowed(challenge.solution) != scene
        assert isinstance(challenge, Predict) or not lesson.reached(challenge, scene)


@pytest.mark.parametrize(
    ("slug", "words"), [("boundary", "parallel"), ("training", "Turning"), ("softmax", "less sure")]
)
def test_words_that_would_answer_a_printed_challenge_are_not_on_the_worksheet(slug, words):
    assert squeezed(words) not in reading.words(make(Order(plans.of_lessons([slug]), ADDRESS)).worksheet)


def test_a_prediction_about_the_printed_scene_is_left_out():
    lesson = course.lesson("boundary")
    first, *others = lesson.challenges
    giveaway = replace(first, solution=lesson.default)
    assert first in selection.challenges(lesson)
    assert giveaway not in selection.challenges(replace(lesson, challenges=(giveaway, *others)))


def test_the_key_has_the_penguin_table():
    lesson = course.lesson("threshold")
    rows = [lesson.facts(replace(lesson.default, threshold=threshold)) for threshold in (0.1, 0.3, 0.5, 0.9)]
    table = "".join(f"{row['threshold']}{row['mistakes']}{row['accuracy']:.1%}" for row in rows)
    worksheet, key = map(reading.words, make(EVERYTHING))
    assert table in key and table not in worksheet


@pytest.mark.parametrize("edition", ["worksheet", "key"])
def test_each_qr_code_names_a_printed_scene_and_is_also_there_to_type(edition):
    pdf = getattr(make(EVERYTHING), edition)
    scanned = set()
    for url in reading.qr_codes(pdf):
        assert url.startswith(ADDRESS) and url in reading.words(pdf)
        slug = urlsplit(url).path.rpartition("/")[2]
        scene, refused = read_link(course.lesson(slug).default, dict(parse_qsl(urlsplit(url).query)))
        assert refused == []
        scanned.add(scene)
    assert scanned == {
        lesson.narrowed(scene)
        for lesson in map(course.lesson, course.COURSE)
        for scene in (selection.pictured(lesson), *(challenge.start for challenge in selection.challenges(lesson)))
    }


@pytest.mark.parametrize("name", ORDERS)
def test_nothing_runs_into_the_margins_and_no_heading_is_stranded(name):
    for pdf in make(ORDERS[name]):
        for picture in reading.pictures(pdf, 50):
            side, end = 28, 14  # 14 mm and 7 mm
            assert (
                min(edge.min() for edge in (picture[:, :side], picture[:, -side:], picture[:end], picture[-end:]))
                == 255
            )
        *sheets, reference = reading.pages(pdf)
        for page in sheets:
            lines = [line.strip() for line in page.splitlines() if not line.startswith("Boundary Lab")]
            assert lines[-1] not in HEADINGS
        assert "Formulas" in reference and "Glossary" in reference


@pytest.mark.parametrize(("name", "size"), [("all", (595, 842)), ("all-letter", (612, 792))])
def test_a_lesson_is_one_sheet_of_the_chosen_paper_with_vector_figures(name, size):
    document = pypdfium2.PdfDocument(make(ORDERS[name]).worksheet)
    assert len(document) == 2 * len(course.COURSE) + 1
    assert {tuple(map(round, page.get_size())) for page in document} == {size}
    assert not any(thing.type == pypdfium2.raw.FPDF_PAGEOBJ_IMAGE for page in document for thing in page.get_objects())


@pytest.mark.parametrize("minutes", plans.PLANS)
def test_a_plan_fills_its_time_and_prints_only_what_it_uses(minutes):
    plan = plans.PLANS[minutes]
    assert sum(slot.minutes for slot in plan) == minutes
    worksheet, key = map(reading.words, make(ORDERS[str(minutes)]))
    kinds = {slot.slug: slot.kind for slot in plan}
    for slug in course.COURSE:
        lesson, taught = course.lesson(slug), kinds.get(slug) == "lesson"
        assert printed(lesson.text("idea"), worksheet) == (slug in kinds)
        assert printed(lesson.text("terms"), worksheet) == (slug in kinds)
        assert printed(lesson.text("pencil", selection.pencil(lesson, 1).facts), worksheet) == taught
        claim, correction = re.match(r'(".+?")\s(.+)', lesson.text("mistake"), re.DOTALL).groups()
        assert printed(claim, worksheet) == taught
        assert not printed(correction, worksheet)
        assert printed(correction, key) == (slug in kinds)


@pytest.mark.parametrize("minutes", range(10, 31))
def test_a_lessons_stages_add_up(minutes):
    assert sum(plans.stages(minutes).values()) == minutes


@pytest.mark.parametrize("slug", course.COURSE)
def test_neighbouring_variants_differ_and_each_is_reproducible(slug):
    lesson = course.lesson(slug)

    def as_printed(variant):
        facts, blank, _ = selection.pencil(lesson, variant)
        return lesson.text("pencil", facts), str(getattr(blank, "rows", ""))

    first, again = ([as_printed(variant) for variant in range(1, 13)] for _ in range(2))
    assert first == again
    assert all(len(set(first[start : start + 4])) == 4 for start in range(9))


def test_a_variant_has_its_own_key():
    lesson = course.lesson("boundary")
    worksheet, key = map(reading.words, make(replace(ONE_LESSON, variant=2)))
    for variant in (1, 2):
        facts = selection.pencil(lesson, variant).facts
        assert printed(lesson.text("pencil", facts), worksheet) == (variant == 2)
        assert printed(lesson.text("pencil answer", facts), key) == (variant == 2)


def test_a_title_stays_text():
    title = 'Zoe\u0308 Łódź Ωж x₁ ≥ −1 #panic("no") *a* _b_ $c$ <d> @e \\ ] //'
    for pdf in make(replace(ONE_LESSON, title=title)):
        assert all(squeezed(title) in squeezed(page) for page in reading.pages(pdf))


@pytest.mark.parametrize("title", ["逻辑回归", "Penguins 🐧"])
def test_a_title_that_the_fonts_lack_is_refused_in_words(title):
    with pytest.raises(PrintingError, match="fonts lack"):
        make(replace(ONE_LESSON, title=title))


def presses():
    return [child for child in psutil.Process().children() if "lib.handouts.press_worker" in child.cmdline()]


def test_progress_rises_and_the_press_is_gone_afterwards():
    seen = []
    make(replace(ONE_LESSON, title="Progress"), lambda share, _: seen.append((share, len(presses()))))
    assert seen == sorted(seen) and seen[0][0] < seen[-1][0] < 1
    assert {running for _, running in seen} == {1}
    assert presses() == []


def test_an_abandoned_job_and_a_dead_press_leave_the_next_job_free():
    order = replace(ONE_LESSON, title="Second try")

    def leave(*_):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        make(order, leave)
    assert presses() == []
    with pytest.raises(PrintingError, match="Try again"):
        make(order, lambda _, doing: doing == "Typesetting the worksheet" and presses()[0].kill())
    assert "Secondtry" in reading.words(make(order).key)
