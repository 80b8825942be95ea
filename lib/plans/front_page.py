"""A plan's front page for the learner, and its timetable for the teacher."""

import htpy as h

from lib.cards.attempt import EventsOf
from lib.cards.progress import tile
from lib.cards.result import Outcome, result
from lib.cards.route import WHY
from lib.figures import words
from lib.lesson_kit.deck import Step
from lib.markup.elements import MAIN, emblem, link
from lib.plans.plans import Plan, clock
from lib.plans.slots import Slot


def hero(title: str, lead: str, *ways: h.Node) -> h.Element:
    return h.section(".bl-hero.bl-front")[h.div[h.h1[title], h.p[lead], h.div(".bl-ways")[ways]]]


class Progress:
    def __init__(self, plan: Plan, events_of: EventsOf) -> None:
        self.plan, self._results = plan, {step: result(step, events_of(step)) for step in plan.steps}
        self.begun = any(found.outcome != Outcome.UNSEEN for found in self._results.values())
        self.has_work = any(found.outcome not in (Outcome.UNSEEN, Outcome.SEEN) for found in self._results.values())

    def _left(self, steps: tuple[Step, ...]) -> list[str]:
        """The links to what is still to do."""
        settled = {step: self._results[step].settles(step) for step in steps}
        return [
            self.plan.link(step, WHY * done)
            for step, done in settled.items()
            if not done or (step.wording.ask and not self._results[step].sentence)
        ]

    @property
    def count(self) -> str:
        done = sum(self._results[step].finished for step in self.plan.challenges)
        return f"{done} of {words.count(len(self.plan.challenges), 'challenge')}"

    @property
    def done(self) -> str:
        """Nothing, if there is no work yet."""
        return f"finished {self.count} of this plan" * self.has_work

    def welcome(self) -> h.Element:
        plan, left = self.plan, self._left(self.plan.steps)
        if plan.is_test:
            return hero(plan.title, "You take it with a code from your teacher.", link("join", "Join", look=MAIN))
        if not self.begun:
            lead = (
                f"Your teacher chose {words.count(len(plan.steps), 'short card')} for you. Wrong guesses are welcome."
            )
            return hero("Let’s draw some boundaries", lead, link(left[0], "Start", look=MAIN))
        written = sum(bool(self._results[step].sentence) for step in plan.asking)
        lead = f"You have finished {self.count}, and written {written} of {words.count(len(plan.asking), 'sentence')}."
        if not plan.asking:
            lead = f"You have finished {self.count}."
        practise = plan.practice and link(plan.practice, "Practise", look="bl-button" if left else MAIN)
        if left:
            return hero("Your progress", lead, link(left[0], "Carry on", look=MAIN), practise)
        return hero("You did it all", lead, practise)

    def runs(self) -> h.Element:
        tiles = [
            tile(
                [*self._left(run.steps), self.plan.link(run.steps[0])][0],
                run.slug,
                run.name,
                [self._results[step].outcome for step in run.steps],
            )
            for run in self.plan.runs
        ]
        return h.section(".bl-course.bl-front")[h.div[tiles]]


def _row(start: int, slot: Slot) -> h.Element:
    picture, cards = (emblem(slot.slug), words.count(len(slot.steps), "card")) if slot.steps else (None, None)
    name = h.th(scope="row")[slot.name, h.small[cards]]
    return h.tr[h.td[clock(start)], h.td[picture], name, h.td[f"{slot.minutes} min"]]


def timetable(plan: Plan) -> h.Element:
    rows, sittings = iter(map(_row, plan.starts, plan.slots)), []
    for number, (slots, length) in enumerate(zip(plan.sittings, plan.lengths, strict=True), 1):
        ending = "The end" if number == len(plan.sittings) else f"The end of sitting {number}"
        end = h.tr(".bl-end")[h.td[clock(length)], h.td, h.th(scope="row")[ending], h.td]
        sittings.append(h.tbody[[next(rows) for _ in slots], end])
    return h.table(".bl-timetable", aria_label="Timetable")[sittings]
