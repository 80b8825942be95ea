"""Made-up work, done through the same attempts as a learner's."""

from datetime import datetime, timedelta, timezone

from lib.classroom import work
from lib.classroom.attempt import Attempt
from lib.classroom.record import Record
from lib.lesson_kit.cards import Calculate, Predict, Reach

MONDAY = datetime(2027, 3, 1, 16, 5, 9, tzinfo=timezone(timedelta(hours=1)))


def at_random(plan, random, sentence="Because it is stricter."):
    record = Record()
    for step in plan.challenges:
        attempt, card = Attempt(*step, record, plan, wants_to_write=True), step.card
        attempt.open()
        if random.random() < 0.08:
            continue
        if isinstance(card.challenge, Predict):
            attempt.answer(random.choice([card.right_option] * 2 + list(step.deck.wording(card).options)))
        if isinstance(card.challenge, Calculate):
            slips = [f"{slip(card.facts(card.end)):g}" for slip in card.challenge.slips.values()]
            attempt.answer(random.choice([*slips, "-1/2", f"{card.right_number:g}"]))
            attempt.answer(f"{card.right_number:g}")
        if isinstance(card.challenge, Reach):
            attempt.move(card.scene, card.end) if random.random() < 0.8 else attempt.give_up()
        attempt.write(sentence)
    return record


def work_of(name, plan, entries, minutes_later=0):
    return work.of_record(name, MONDAY + timedelta(minutes=minutes_later), plan, entries)
