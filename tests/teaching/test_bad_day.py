"""Learners and two teacher devices on two servers, through every kind of mishap in a random order."""

from collections import Counter
from pathlib import Path
from random import Random

import pytest

from lib.browser.log import now
from lib.cards.result import result
from lib.lesson_kit import course
from lib.lesson_kit.problems import step_to_mark
from lib.live_class import exam, exam_marks
from lib.live_class.room import YES
from lib.live_class.state import TEACHER
from tests.teaching.world import Phone, Server, linked, start

SLIDES = ("start.penguins", "start.computer", "boundary.score", "start.length")


class Day:
    plan, first_slide = "45", SLIDES[0]

    def __init__(self, url, seed):
        self.random, self.url = Random(seed), url
        first, laptop = start(url, real_names=True, plan=self.plan)
        self.servers = [first, Server(url, first.code)]
        self.servers[1].live.exchange()
        self.teachers = [laptop.tell("slide", self.first_slide), linked(self.servers[1], laptop.side.key)]
        self.phones = [Phone(self.servers[number % 2]).join(f"Learner {number}") for number in range(4)]
        self.devices = [*self.teachers, *self.phones]
        self.under_way = []  # posts that the network has yet to deliver
        self.given = []  # each answer's phone and tap
        self.stored_by = {}  # when each tap's phone was told that it was safe

    def answer(self):
        phone = self.random.choice(self.phones)
        if phone.screen and (step := course.step(phone.screen["about"])).card.is_question:
            self.given.append((phone, phone.tap("answer", self.random.choice([step.solution, *step.wrong_answers]))))
        elif phone.screen:
            phone.tap(
                self.random.choice(["move", "move", "show", "reset"]), values={"length": self.random.choice([35, 44.5])}
            )

    def order(self):
        teacher, choice = self.random.choice(self.teachers), self.random.random()
        if not teacher.screen:
            teacher.order("restore")
        elif choice < 0.3:
            teacher.order("slide", self.random.choice(SLIDES))
        elif labels := sorted(teacher.buttons.keys() - {"Back", "Next", "Skip"}):
            teacher.press(self.random.choice(labels))

    def send(self):
        device = self.random.choice(self.devices)
        self.under_way += [(device, device.outbox.post())] * self.random.choice([0, 1, 1, 1, 2])

    def deliver(self):
        if self.under_way:
            self.run(*self.under_way.pop(self.random.choice([-1, -1, self.random.randrange(len(self.under_way))])))

    def wake(self):
        self.run(self.random.choice(self.devices), None)

    def run(self, device, post):
        live = device.server.live
        slide = live.logs[TEACHER].get("slide")
        reply = device.run(post)
        if (turned := live.logs[TEACHER].get("slide")) != slide and turned.at >= self.began:
            assert any(tap["kind"] == "slide" and tap["revision"] >= slide.at for tap in post["taps"]), "a stale order"
        if self.random.random() < 0.8:
            device.show(reply)
            self.stored_by = dict.fromkeys(reply[0]["done"], now()) | self.stored_by

    def exchange(self):
        self.random.choice(self.servers).live.exchange()

    def sleep(self):
        self.random.choice(self.devices).lose_session()

    def restart(self):
        self.random.choice(self.servers).restart()

    def wipe(self):
        Path(self.url.removeprefix("sqlite:///")).unlink(missing_ok=True)
        for server in self.random.choice([self.servers, self.servers[:1], []]):
            server.restart()

    def play(self, steps):
        weights = {self.answer: 10, self.order: 7, self.send: 40, self.deliver: 40, self.wake: 20, self.exchange: 15}
        weights |= {self.sleep: 1.5, self.restart: 0.6, self.wipe: 0.3}
        for action in self.random.choices(list(weights), list(weights.values()), k=steps):
            self.began = now()
            action()

    def recover(self):
        for _ in range(3):
            for teacher in self.teachers:
                teacher.sync() if teacher.sync().screen else teacher.tell("restore")
            for device in self.phones:
                device.sync()


@pytest.mark.parametrize("seed", range(12))
def test_no_answer_is_lost_doubled_or_misfiled_and_every_view_agrees(file, seed):
    day = Day(file, seed)
    day.play(900)
    day.recover()
    fresh = Server(file, day.servers[0].code)
    fresh.live.exchange()
    assert len(day.given) > 15 and not any(device.outbox.taps for device in day.devices)

    for server in (*day.servers, fresh):
        for phone in day.phones:
            kept = [event for event in server.live.logs[phone.side.id] if event.kind == "answer"]
            assert Counter((each.id, each.about, each.take, each.vote, each.value) for each in kept) == Counter(
                (tap["id"], tap["about"], tap["take"], tap["vote"], tap["value"])
                for by, tap in day.given
                if by is phone
            )
        assert server.works() == fresh.works() and set(server.room.orders) == set(fresh.room.orders)
    for number, phone in enumerate(day.phones):
        for step, marked in fresh.works()[f"Learner {number}"].items():
            assert result(step, phone.attempt(step).events) == marked

    for phone, tap in day.given:
        step, revealed = course.step(tap["about"]), fresh.room.orders.get("revealed", tap["about"], tap["take"]).at
        for event in (
            each for each in fresh.room.counted(fresh.live.logs[phone.side.id], step) if each.id == tap["id"]
        ):
            if not revealed or day.stored_by.get(tap["id"], now()) < revealed:
                assert not event.late, "it was safe before the reveal"
            elif tap["at"] > revealed:
                assert event.late, "it was given after the reveal"


class ExamDay(Day):
    plan, first_slide = "test.4.probability", "title"

    def __init__(self, url, seed):
        super().__init__(url, seed)
        self.finishes = []
        self.teachers[0].order("slide", "test")

    def answer(self):
        """Now and then from a second tab, which still shows the open test."""
        phone, number = self.random.choice(self.phones), self.random.randint(1, 4)
        if phone.screen and phone.screen["about"] == "closed" and self.random.random() < 0.15:
            self.finishes.append((phone, phone.tap(exam.FINISH)))
        elif phone.screen and (phone.screen["about"] == "open" or self.random.random() < 0.3):
            self.given.append((phone, phone.save(number, f"0.{self.random.randrange(100):02}")))

    def order(self):
        teacher = self.random.choice(self.teachers)
        if not teacher.screen:
            teacher.order("restore")
        elif self.random.random() < 0.3:
            teacher.order(*self.random.choice([("slide", "test"), ("closed", YES), ("closed", ""), ("closed", "")]))


@pytest.mark.parametrize("seed", range(8))
def test_a_test_keeps_its_problems_and_each_last_answer_before_the_solutions(file, seed):
    day = ExamDay(file, seed)
    day.play(900)
    day.recover()
    day.teachers[0].tell("closed", YES)
    day.recover()
    fresh = Server(file, day.servers[0].code)
    fresh.live.exchange()
    assert len(day.given) > 15 and not any(device.outbox.taps for device in day.devices)

    for phone in day.phones:
        kept = phone.outbox.logs[phone.side.log.name]
        finished = min((tap["at"] for by, tap in day.finishes if by is phone and tap["id"] in kept), default=1e20)
        last = {tap["about"]: tap for by, tap in day.given if by is phone and tap["at"] < finished}
        assert not any(event["kind"] == "asked" for event in kept.values())
        for server in (*day.servers, fresh):
            paper = server.paper(phone.side.id)
            assert phone.problems == {paper.asked(1)}
            for number, answer in enumerate(paper.answers, 1):
                tap = last.get(f"problem/{number}", {"value": ""})
                assert answer.given == tap["value"]
                if answer.given:
                    assert answer.right == step_to_mark(paper.asked(number)).judge(answer.given).right
                    assert not (answer.late and day.stored_by.get(tap["id"], now()) < paper.exam.closed)
    files = [exam_marks.as_file(exam_marks.rows(server.live, server.room)) for server in (*day.servers, fresh)]
    assert len(set(files)) == 1 and len({phone.problems.pop().seed for phone in day.phones}) == len(day.phones)


def test_a_remove_on_one_device_outlasts_the_others_orders_in_an_outage(file):
    day = Day(file, 0)
    projector, own_phone = (teacher.sync() for teacher in day.teachers)
    own_phone.tell("removed", YES, (learner := day.phones[0].side.id))
    for slide in SLIDES[1:]:  # its server hears nothing from the database meanwhile
        projector.order("slide", slide)
        projector.show(projector.run(projector.outbox.post()))
    day.recover()
    assert all(each.room.has_removed(learner) and each.room.slide.name == SLIDES[-1] for each in day.servers)
