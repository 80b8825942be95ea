"""Made-up work, done through the same taps as a learner's."""

from datetime import datetime, timedelta, timezone
from itertools import count

from lib.browser.browser import Tap
from lib.browser.log import Log
from lib.cards import learner
from lib.cards.attempt import Attempt
from lib.cards.result import result
from lib.lesson_kit import course
from lib.marking import hand_in

MONDAY = datetime(2027, 3, 1, 16, 5, 9, tzinfo=timezone(timedelta(hours=1)))
TICKS = count(1)


def tap(log, step, kind, value="", **facts):
    at = max(next(TICKS), log.clock + 1)
    learner.record(log, [Tap(f"tap {next(TICKS)}", at, kind, step.id, value, **facts)])
    return result(step, log.about(step.id))


def move(log, step, before, after):
    values = {key: getattr(after, key) for key in step.card.controls}
    return tap(log, step, "move", settings=step.card.settings(before), values=values)


def attempt(log, step, **options):
    return Attempt(step, lambda each: log.about(each.id), **options)


def answering(answers):
    log = Log()
    for card, given in answers.items():
        tap(log, course.step(card), "answer", given)
    return log


def at_random(plan, random, sentence="Because it is stricter."):
    log = Log()
    for step in plan.challenges:
        log.note("open", step.id)
        if random.random() < 0.08:
            continue
        if step.card.is_question:
            tap(log, step, "answer", random.choice([step.solution] * 2 + step.wrong_answers + ["-1/2"]))
            tap(log, step, "answer", step.solution)
        elif random.random() < 0.8:
            move(log, step, step.card.scene, step.card.end)
        else:
            tap(log, step, "show")
        if step.wording.ask:
            tap(log, step, "write", sentence)
    return log


def handed_in(name, plan, log, minutes_later=0, learner_id=None):
    log = Log(log)
    log.note("name", value=name)
    log.note("learner", learner_id or f"learner {next(TICKS)}")
    return hand_in.write(log, plan, MONDAY + timedelta(minutes=minutes_later))[1]


def work_of(*given, **options):
    return hand_in.read(handed_in(*given, **options))
