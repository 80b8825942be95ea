"""A test on paper: its versions, its pages and its key."""

import json
from dataclasses import replace
from functools import partial
from itertools import islice

import pytest

from lib import workload
from lib.figures import paper
from lib.handouts import exams, jobs
from lib.handouts.assembly import make
from lib.handouts.errors import PrintingError
from lib.handouts.order import LENGTHS, MOST_VERSIONS, ExamOrder
from lib.handouts.tasks import HEIGHT, question, worked
from lib.lesson_kit.problems import BETWEEN, Asked, Blank, step_of, step_to_mark
from lib.plans import plans
from lib.practice.catalogue import every_skill
from lib.practice.exam import BESIDE, NEAR, Exam
from tests.handouts import reading
from tests.handouts.test_pdfs import printed

EXAM = Exam(("probability", "pencilboundary", "pencilthreshold"), 6)
BATCH = ExamOrder(EXAM, versions=3)


def versions(exam, count):
    return list(islice(exam.on_paper(), count))


@pytest.mark.parametrize("skill", every_skill().values(), ids=every_skill())
def test_neighbours_get_the_same_forms_and_can_copy_nothing(skill):
    def shown(asked, teaching):
        marks = [
            (mark.x.tolist(), mark.y.tolist(), mark.text) for panel in teaching.picture.panels for mark in panel.marks
        ]
        return repr((asked.question, sorted(asked.options), teaching.picture.table, marks))

    for form, column in enumerate(zip(*versions(Exam((skill.key,), len(skill.forms)), 20), strict=True)):
        for place, (asked, teaching) in enumerate(column):
            assert (asked.skill, asked.form) == (skill.key, form)
            assert shown(asked, teaching) not in [shown(*other) for other in column[:place][-NEAR:]]
            for other, _ in column[:place][-BESIDE:] if asked.blanks else ():
                copied = step_to_mark(asked).judge(step_to_mark(other).solution)
                assert not (copied and copied.right), asked.question


def test_a_plan_is_tested_only_on_what_its_cards_teach():
    assert "penciltraining" in set(plans.read("training.rate").exam.skills) - set(plans.read("training").exam.skills)
    assert {every_skill()[key].lesson for key in plans.PLANS["45"].exam.skills} == {"sigmoid", "boundary"}


def test_a_version_is_the_same_alone_as_in_a_batch_and_has_a_sheet_of_its_own():
    batch = reading.pages(make(BATCH).worksheet)
    assert len(batch) == 6 and ["Name" in page for page in batch] == [True, False] * 3
    assert batch[2:4] == reading.pages(make(ExamOrder(EXAM, variant=2)).worksheet)
    short = reading.pages(make(replace(BATCH, exam=EXAM._replace(length=2))).worksheet)
    assert ["Name" in page for page in short] == [True, False] * 3


def test_the_test_gives_nothing_away_and_its_key_has_every_answer():
    test, key = make(BATCH)
    asking, answering = reading.words(test), reading.words(key)
    assert reading.qr_codes(test) == [] and b"/URI" not in test
    for variant, version in enumerate(versions(EXAM, 3), 1):
        row = "".join(number + accepted for asked, _ in version for number, accepted in exams.in_brief(asked))
        assert reading.squeezed(f"{variant}{row}") in answering
        for asked, teaching in version:
            assert printed(asked.question, asking)
            assert not any(printed(words, asking) for words in (asked.title, teaching.hint, teaching.solution))
            assert variant > 1 or all(printed(words, answering) for words in (teaching.solution, *teaching.replies))


@pytest.mark.parametrize(
    ("blank", "expected"),
    [
        (Blank(0.7310586, 0.006), ("0.73", "0.726 to 0.737")),
        (Blank(-1.41421356, 0.02), ("−1.41", "−1.434 to −1.395")),
        (Blank(3), ("3", "")),
        (Blank(17, 0.4), ("17", "")),
        (Blank(0.25, 0.06), ("0.25", "0.20 to 0.30")),
        (Blank(200 / 3, 0.5, "%"), ("66.7%", "66.6 to 67.0")),  # a ratio of counts leaves less room
    ],
)
def test_the_key_gives_the_range_that_the_app_accepts(blank, expected):
    asked = Asked("key", "skill", 0, "", "", "", (blank, Blank(1)))
    assert exams.in_brief(asked) == [expected, ("1", "")]
    assert all(step_to_mark(asked).judge(f"{end}{BETWEEN}1").right for end in expected[1].split(" to ") if end)


def framed(panel, width, height):
    """The marks, in an empty frame that is as large as one with labelled axes."""
    frame = paper.frame_of(panel, width, height)
    empty = f'<svg x="0" viewBox="0 0 {frame.width + 60} {frame.height + 45}"><g transform="translate(55,2)"/></svg>'
    return paper.filled(empty, frame, panel)


def typeset(content):
    return reading.pages(workload.apart(partial(jobs.typeset, ExamOrder.template, json.dumps(content))))


def every_form():
    return [step_of(*one.ask(form, "0", "key")) for one in every_skill().values() for form in range(len(one.forms))]


def test_two_pages_hold_the_longest_test_of_any_form_of_any_skill():
    def of(versions):
        return {"title": "Title", "paper": "letter", "versions": versions, "variants": [*range(1, len(versions) + 1)]}

    asked = [question(step, framed, HEIGHT) for step in every_form()]
    for start in range(0, len(asked), MOST_VERSIONS):
        batch = asked[start : start + MOST_VERSIONS]
        assert len(typeset(of([[one] * LENGTHS[-1] for one in batch]))) == 2 * len(batch)
    with pytest.raises(PrintingError, match="don't fit on two pages"):
        typeset(of([asked[:1] * 40]))


def test_a_key_can_print_the_solution_of_any_form_of_any_skill():
    content, steps = exams.answer_key(ExamOrder(EXAM), framed), every_form()
    content["teacher"]["worked"] = [worked(step, framed) for step in steps]
    key = reading.squeezed("".join(typeset(content)))
    assert all(printed(step.wording.title, key) for step in steps)
