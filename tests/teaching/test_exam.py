"""A test by class code."""

import csv
import io
import json
import re
import zlib
from types import SimpleNamespace

import msgspec
import pytest

from lib.browser.browser import Post
from lib.figures.view import View
from lib.lesson_kit.problems import Blank, step_to_mark
from lib.live_class import exam, exam_marks, exam_slide, projector
from lib.live_class.aliases import NAMES
from lib.live_class.participant import Participant
from lib.live_class.room import YES
from lib.markup.elements import as_string
from lib.plans import plans, slides
from lib.plans.slides import Show
from lib.practice import catalogue
from lib.practice.skill import Problem, Skill, Wrong
from lib.ui import address, join_page
from lib.ui.page import Tab
from tests.teaching.world import Phone, start
from tools.outbox import Outbox

PLAN = "test.3.probability"


@pytest.fixture(autouse=True)
def same_problems_each_time(monkeypatch):
    seeds = {}
    monkeypatch.setattr(exam, "public_id", lambda text: seeds.setdefault(text, f"seed-{len(seeds):03}"))


def begun(file, plan=PLAN, names=("Ann", "Bo")):
    server, teacher = start(file, real_names=True, plan=plan)
    phones = [Phone(server).join(name) for name in names]
    teacher.tell("slide", "test")
    return server, teacher, *(phone.sync() for phone in phones)


def step(phone, number):
    return step_to_mark(phone.paper.asked(number))


def answer(phone, number, given):
    phone.save(number, given)
    return phone.sync().paper.answers[number - 1]


def see_marks(phone):
    phone.sync().tap(exam.FINISH)
    return phone.sync()


def test_a_tests_name_is_read_back_and_a_quiz_asks_only_what_its_plan_teaches():
    plan = plans.read("test.03.probability.probability")
    assert plan.name == PLAN and plan.title == "A test of 3 questions" and len(plan.exam.questions) == 3
    for ready in plans.PLANS.values():
        cards = [skill.card for skill, _ in ready.exam.questions]
        assert len(cards) == 3 and set(cards) <= {each.id for each in ready.steps}


@pytest.mark.parametrize("name", ["3", "3.", "3.nothing", "0.probability", "41.probability", "x.probability", ""])
def test_an_unknown_test_is_refused(name):
    with pytest.raises(ValueError, match="test"):
        plans.read(f"test.{name}")


def test_the_quiz_on_mistakes_still_opens_from_a_link_and_in_an_old_class(file):
    plan = plans.read("45")
    assert [each.name for each in slides.of_plan(plan)][-4:] == ["test.1", "test.2", "test.3", "end"]
    following = {name: Show(plan, slide, "").beside(1) for name, slide in slides.by_name(plan).items()}
    assert (following["quiz"].name, following["test.1"].name) == ("quiz.sigmoid", "test.2")
    server, teacher = start(file)
    teacher.tell("slide", "quiz").tell("Next")
    assert server.room.slide.name == "quiz.sigmoid" and not exam.of(server.room)


def test_a_clicker_starts_the_quiz_but_neither_closes_it_nor_leaves_it(file):
    server, teacher = start(file)
    teacher.tell("closed", YES).tell("slide", "boundary.recap").tell("Start the quiz")
    assert not exam.showing(server.room).closed and list(teacher.buttons) == ["Back"]
    teacher.tell("closed", YES).tell("Next")
    assert server.room.slide.name == "end" and exam.showing(server.room).closed


def test_everyone_has_the_same_forms_with_their_own_numbers_even_a_late_joiner(file):
    server, _, ann, bo = begun(file)
    asked = [[each.paper.asked(number) for number in (1, 2, 3)] for each in (ann, bo, Phone(server).join("Cy"))]
    assert {tuple((one.skill, one.form) for one in row) for row in asked} == {exam.of(server.room).questions}
    assert len({one.seed for row in asked for one in row}) == 9


def test_a_change_to_a_skill_or_a_plan_changes_no_question_and_no_mark(file, monkeypatch):
    server, teacher, ann, _ = begun(file)
    asked, questions = ann.paper.asked(1), exam.of(server.room).questions
    answer(ann, 1, step(ann, 1).solution)
    skill = catalogue.every_skill()["probability"]
    monkeypatch.setitem(catalogue.every_skill(), "probability", skill._replace(forms=skill.forms[::-1]))
    monkeypatch.setattr("lib.practice.exam.Exam.questions", [(skill, 1)])
    server.restart()
    teacher.tell("slide", "title").tell("slide", "test")
    assert ann.sync().paper.asked(1) == asked and ann.paper.answers[0].right
    assert exam.of(server.room).questions == questions


def test_the_last_readable_answer_counts(file):
    _, _, ann, _ = begun(file)
    right, wrong = step(ann, 1).solution, step(ann, 1).wrong_answers[0]
    assert answer(ann, 1, right).right and answer(ann, 1, wrong).method == "stopped at the score"
    assert [answer(ann, 1, typed).given for typed in ("no idea", "1,250", "", "0,5")] == [wrong] * 3 + ["0,5"]


def test_an_answer_from_an_outage_counts_and_is_flagged_unless_the_solutions_came_first(file):
    _, teacher, ann, bo = begun(file)
    answer(ann, 1, "0.1")
    ann.save(2, "0.2")
    teacher.tell("closed", YES)
    see_marks(ann)
    answer(ann, 1, step(ann, 1).solution)  # from a tab that still shows the question
    assert [(each.given, each.late) for each in ann.paper.answers] == [("0.1", False), ("0.2", True), ("", False)]

    bo.sync().tap(exam.FINISH)
    bo.save(1, "0.3")  # both arrive together
    assert not exam.answered(bo.sync().paper.answers)


def test_reopening_lets_only_those_carry_on_who_have_not_seen_their_solutions(file):
    server, teacher, ann, bo = begun(file)
    teacher.tell("closed", YES)
    assert "Nobody has seen" in as_string(exam_slide.switch(exam_slide.summary(server.live, server.room)))
    see_marks(ann)
    bo.sync().tap(exam.FINISH)  # it arrives only once the test is open again
    assert "solutions: 1." in as_string(exam_slide.switch(exam_slide.summary(server.live, server.room)))
    teacher.tell("closed", "")
    assert not answer(ann, 1, "0.5").given and answer(bo, 1, "0.5").given == "0.5"


def test_the_class_takes_neither_a_problem_nor_a_backdated_answer_from_a_phones_storage(file):
    _, teacher, ann, _ = begun(file)
    stored, easy = ann.outbox.logs[ann.side.log.name], msgspec.structs.replace(ann.paper.asked(1), question="Easy")
    stored["asked problem/1 0"] = {"kind": "asked", "about": "problem/1", "value": easy.as_text(), "at": 9}
    teacher.tell("closed", YES)
    see_marks(ann)
    stored["old"] = {"kind": "answer", "about": "problem/1", "value": "0.5", "at": 9, "id": "old"}
    assert ann.sync().paper.asked(1) != easy and not exam.answered(ann.paper.answers)


def test_the_slide_has_counts_and_then_methods_and_only_the_file_has_names(file):
    server, teacher, ann, bo, _ = begun(file, names=("=Ann <b>", "Bo", "Cy"))
    for number in (1, 2, 3):
        answer(ann, number, step(ann, number).wrong_answers[0] if number > 1 else step(ann, number).solution)
    answer(bo, 1, "-1+2")

    def slide():
        show = Show(server.room.plan, server.room.slide, "https://lab.example", code=server.code)
        summary = exam_slide.summary(server.live, server.room)
        html = as_string(projector.without_card(server.room, show, server.members, summary))
        assert "Ann" not in html and not any(member.alias in html for member in server.members)
        return " ".join(re.sub("<.*?>", " ", html).split())

    assert "1 of 3 has answered every question 3 questions 1 learner 2 questions 0 learners 1 question 1 " in slide()
    assert "right" not in slide() and "stopped" not in slide() and server.code in slide()
    bo.save(2, "7")
    teacher.tell("closed", YES)
    bo.sync()
    assert "How 2 learners did" in slide() and "1 of 6 right 2 × stopped at the score" in slide()
    rows = exam_marks.rows(server.live, server.room)
    assert "=Ann &lt;b&gt;" in as_string(exam_marks.report(rows))
    _, first, second, third = csv.reader(io.StringIO(exam_marks.as_file(rows)[1].decode("utf-8-sig")))
    assert first[:8] == ["'=Ann <b>", "1", "3", "3", "", "1", "0", "0"] and first[-1] == "stopped at the score"
    assert second[:5] == ["Bo", "0", "3", "2", "question 2"] and second[8] == "“-1+2”" and third[3] == "0"


class Link(dict):
    def to_dict(self):
        return dict(self)

    def from_dict(self, query):
        self.clear()
        self.update(query)


class WatchedPhone:
    """It runs the real page, and keeps all that it is sent, unpacked."""

    def __init__(self, server, logs, monkeypatch):
        self.live, self.outbox, self.tab, self.received = server.live, Outbox(logs), Tab(), []
        self.me = Participant(self.tab.browser, server.code)
        state = {address.QUERY: {"code": server.code}}
        monkeypatch.setattr(address, "st", SimpleNamespace(session_state=state, query_params=Link()))
        monkeypatch.setattr(join_page, "watch", lambda tab, page, *_: page)
        monkeypatch.setattr(join_page, "STORING_SECONDS", 0)
        for _ in range(3):
            self.run()

    def run(self):
        self.tab.browser.receive(msgspec.convert(self.outbox.post(), Post))
        data, _ = self.tab.reply(lambda tab: join_page._in_class(tab, self.me, self.live))
        header, _, rest = data.partition(b"\n")
        parts = []
        for size in json.loads(header)["sizes"]:
            parts, rest = [*parts, zlib.decompress(rest[:size]).decode() if size else ""], rest[size:]
        assert not rest
        self.outbox.receive(json.loads(header)["mail"])
        self.live.exchange()
        self.received += [header.decode(), *parts, str(address.current()), json.dumps(self.outbox.logs)]
        self.parts, self.page = parts, json.loads(parts[-1])

    def tap(self, kind, value=""):
        log = self.page["context"]["log"] if kind in self.page["stored"] else ""
        self.outbox.add(kind, **self.page["context"] | {"log": log, "value": value})
        self.run()
        self.run()
        return self.parts


def tell_tale(answer, wrong):
    return Problem(
        question="What is it?",
        answer=answer,
        wrong=[Wrong("SECRET method", wrong, "SECRET reply")],
        hint="SECRET hint",
        solution="SECRET solution",
        solved=View([], caption="SECRET picture"),
        picture=View([], caption="Its own picture"),
    )


PROBLEMS = (
    tell_tale(Blank(0.918273, 0.01, "%"), 0.546372),
    tell_tale((Blank(1.918273, label="First"), Blank(2.918273, label="Second")), (1.546372, 2.546372)),
    tell_tale("This one", "That one"),
)
TYPED = (("0.92", "92", "0.55", "0,92", "0.92%", "9,2"), ("1,918;2", "1.92;2.92", "1;x", "1918;2"), ("a", "b", "z"))


def test_nothing_that_a_phone_receives_tells_an_answer_before_the_close(file, monkeypatch):
    """Its pages are the same whatever the right answers are, and no byte holds a secret."""
    other = (
        tell_tale(Blank(92, 0.01, "%"), 9.2),
        tell_tale((Blank(1918, label="First"), Blank(2, label="Second")), (1.92, 2.92)),
        tell_tale("That one", "This one"),
    )
    pages = []
    monkeypatch.setattr("random.Random.shuffle", lambda _, options: options.sort())
    monkeypatch.setattr("lib.live_class.aliases.choose", lambda _: min(NAMES))
    for number, problems in enumerate([other, PROBLEMS]):
        forms = tuple(lambda _, problem=problem: problem for problem in problems)
        monkeypatch.setitem(catalogue.every_skill(), "probability", Skill("probability", "SECRET", "a/b", forms))
        catalogue.step_to_show.cache_clear()
        server, teacher, ann = begun(f"{file}{number}", names=["Ann"])
        phone, seen = WatchedPhone(server, ann.outbox.logs, monkeypatch), []
        for question, typed in enumerate(TYPED, 1):
            seen.append(phone.tap("question", str(question)))
            seen += [phone.tap("answer", each) for each in typed]
            seen += [phone.tap(kind, "1") for kind in ("hint", "show", "replay", exam.FINISH)]
        pages.append([*seen, phone.tap("question")])
    assert pages[0] == pages[1] and exam.answered(ann.paper.answers) == 3

    teacher.tell("closed", YES)
    phone.tap("question", "1")
    teacher.tell("closed", "")
    phone.run()
    secrets = [exam.of(server.room).secret, *(ann.paper.asked(number).seed for number in (1, 2, 3))]
    everything = " ".join(phone.received)
    assert "Its own picture" in everything and "Saved" in everything
    assert not [each for each in (*secrets, "SECRET", "918273", "546372", '"asked"', "✓", "✗") if each in everything]
    assert not phone.outbox.logs.get("results")

    teacher.tell("closed", YES)
    phone.run()
    assert "practice?skill=probability" in phone.tap(exam.FINISH)[-1]
    solved = " ".join(phone.tap("question", "1"))
    assert "SECRET solution" in solved and "SECRET picture" in solved
    assert not any(each in " ".join(phone.received) for each in secrets)
    catalogue.step_to_show.cache_clear()
