"""A test's marks with names, for the teacher alone: a grid of learners by question, and a file."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import htpy as h
from markupsafe import Markup

from lib.browser.typed import alphabetical
from lib.figures.words import spreadsheet_text
from lib.lesson_kit.problems import step_to_mark
from lib.lesson_kit.text import plain
from lib.live_class import exam, exam_slide, tally
from lib.live_class.exam import Answer, ClassExam, Paper
from lib.live_class.room import Room
from lib.live_class.state import LiveClass
from lib.marking.class_list import Marks
from lib.marking.rows import as_csv
from lib.marking.work import quoted
from lib.markup.elements import MAIN, Button, written

DOWNLOAD = "marks"
SIGNS = {"right": ("✓", "good"), "wrong": ("✗", "bad"), "not answered": ("·", "none")}
LATE = "arrived after the close, and counts"


class Row(NamedTuple):
    name: str
    paper: Paper
    answers: tuple[Answer, ...]

    def given(self, number: int) -> str:
        """An option's letter would mean nothing, for each learner has them in another order."""
        given = self.answers[number - 1].given
        options = step_to_mark(self.paper.asked(number)).wording.options if given else {}
        return plain(options[given]) if options else given


def rows(live: LiveClass, room: Room) -> tuple[Row, ...]:
    """Empty until the test has begun."""
    if not (begun := exam.of(room)):
        return ()
    learners = tally.members(live, room)
    papers = (Paper(begun, live, member.id) for member in learners)
    found = (Row(name, paper, paper.answers) for name, paper in zip(tally.names(learners), papers, strict=True))
    return tuple(sorted(found, key=lambda row: alphabetical(row.name)))


def _outcome(answer: Answer) -> str:
    return "right" if answer.right else "wrong" if answer.given else "not answered"


def _sign(outcome: str, late: bool = False) -> h.Node:
    sign, tone = SIGNS[outcome]
    return h.i(data_tone=tone)[sign], late and h.sup["L"]


@lru_cache(maxsize=1024)
def _drawn(row: Row) -> Markup:
    cells = []
    for number, answer in enumerate(row.answers, 1):
        details = _outcome(answer), row.given(number), answer.method, LATE * answer.late
        cells.append(h.td(title=" · ".join(filter(None, details)))[_sign(details[0], answer.late)])
    return written(h.tr[h.th(scope="row")[h.bdi[row.name]], h.td[exam.mark(row.answers)], cells])


def _headings(begun: ClassExam) -> list[str]:
    return [f"{number}. {begun.skill(number).title}" for number in begun.numbers]


def report(found: Sequence[Row]) -> h.Node:
    if not found:
        return None
    begun, everyones = found[0].paper.exam, [row.answers for row in found]
    head = h.tr[
        h.th(scope="col")["Learner"],
        h.th(scope="col")["Mark", h.br, f"of {len(begun.questions)}"],
        [h.th(scope="col")[h.span[heading]] for heading in _headings(begun)],
    ]
    foot = h.tr[h.th(scope="row")["Right"], h.td, [h.td[exam.mark(column)] for column in zip(*everyones, strict=True)]]
    key = [h.span[_sign(outcome), " ", outcome] for outcome in SIGNS], h.span[h.b["L"], " ", LATE]
    return h.div(".bl-report.bl-test-report")[
        h.h2["The test's marks" if begun.closed else "The test's marks so far"],
        h.p[Button("Download the marks", DOWNLOAD, look=MAIN).html()],
        h.p(".bl-signs")[key],
        h.div(".bl-grid", tabindex="0", role="region", aria_label="Learners by question")[
            h.table[h.thead[head], h.tbody[list(map(_drawn, found))], h.tfoot[foot]]
        ],
        h.h2["By skill, with the commonest wrong methods"],
        exam_slide.marks(exam_slide.by_skill(begun, everyones)),
    ]


def marks(found: Sequence[Row]) -> Marks:
    """A learner who answered nothing didn't take the test, and gets no mark."""
    scores = {row.name: exam.mark(row.answers) for row in found if exam.answered(row.answers)}
    return Marks(f"Test {found[0].paper.live.code}", "right answers", len(found[0].answers), scores)


def as_file(found: Sequence[Row]) -> tuple[str, bytes]:
    begun = found[0].paper.exam
    details = (f"{number}. {what}" for number in begun.numbers for what in ("Answer", "Wrong method"))
    table: list[Sequence[object]] = [
        ["Name", "Mark", "Out of", "Answered", "Arrived after the close", *_headings(begun), *details]
    ]
    for row in found:
        numbered = list(enumerate(row.answers, 1))
        counts = exam.mark(row.answers), len(numbered), exam.answered(row.answers)
        late = ", ".join(f"question {number}" for number, answer in numbered if answer.late)
        said = (text for number, answer in numbered for text in (quoted(row.given(number)), answer.method))
        table.append([spreadsheet_text(row.name), *counts, late, *(int(each.right) for each in row.answers), *said])
    return f"boundary-lab-test-{found[0].paper.live.code}.csv", as_csv(table, quote_text=True)
