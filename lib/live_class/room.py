"""What everyone in a live class shares, read from the teacher's log. Each order replaces the last of its kind:

plan, names     the plan, and whether learners give their real names
slide, pace     where the class is, and who decides that
take            of a card. Reset starts a new one, and Undo goes back to the one before.
vote, shown     of a take: the vote that is open, and how much of the answer is on the slide
revealed        when a take's answer was first shown
questions       of its test, once that has begun
closed          whether the test is
removed         of a learner
deleted         of the whole class
"""

from collections.abc import Collection
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace as changed

from lib.browser.browser import Tap
from lib.browser.log import Event, Log
from lib.lesson_kit.deck import Step
from lib.live_class.codes import code_of
from lib.plans import plans, slides
from lib.plans.plans import Plan
from lib.plans.slides import TITLE, Slide

PACES = {"paced": "Follow me", "free": "Own pace", "paused": "Pause"}
ORDERS = ("slide", "pace", "take", "vote", "shown", "closed", "removed", "deleted")
BEST, EXPLAINED = 2, 3  # how much of a goal is shown after the room's lines: the best one too, then its own solution
MOST_TAKES = 100
YES = "yes"


@dataclass(frozen=True)
class ClassPlan(Plan):
    """A plan whose links stay inside the class."""

    is_live = True

    code: str

    def link(self, step: Step | None = None, ending: str = "") -> str:
        return f"join?code={self.code}" + (f"&slide={step.slide}{ending}" if step else "")


@lru_cache(maxsize=256)
def _course_of(plan_name: str, code: str) -> tuple[ClassPlan, dict[str, Slide]]:
    found = plans.read(plan_name)
    plan = ClassPlan(found.name, found.slots, code)
    return plan, slides.by_name(plan)


class Stage(NamedTuple):
    """How far the class has got with one card."""

    take: int = 0
    vote: int = 1
    shown: int = 0


class Room:
    def __init__(self, class_id: str, orders: Log) -> None:
        self.id, self.code, self.orders = class_id, code_of(class_id), orders
        self.real_names = bool(orders.get("names").value)
        self.plan, self.slides = _course_of(orders.get("plan").value, self.code)

    @property
    def revision(self) -> int:
        return self.orders.clock

    @property
    def slide(self) -> Slide:
        return self.slides.get(self.orders.get("slide").value) or self.slides[TITLE]

    @property
    def paces(self) -> dict[str, str]:
        """A test alone has no cards to walk through."""
        return {pace: label for pace, label in PACES.items() if self.plan.steps or pace != "free"}

    @property
    def pace(self) -> str:
        pace = self.orders.get("pace").value
        return pace if pace in self.paces else "paced"

    def step(self, card_id: str) -> Step | None:
        slide = self.slides.get(card_id.replace("/", "."))
        return slide.step if slide else None

    def has_removed(self, learner: str) -> bool:
        return bool(self.orders.get("removed", learner).value)

    def _number(self, kind: str, card_id: str, take: int = 0) -> int:
        value = self.orders.get(kind, card_id, take).value
        return int(value) if value.isdecimal() else 0

    def stage(self, step: Step | None) -> Stage:
        if not step or not self.orders.about(card := step.id):
            return Stage()
        take = self._number("take", card)
        return Stage(
            take, 1 + (self._number("vote", card, take) == 2), min(self._number("shown", card, take), EXPLAINED)
        )

    def unused_take(self, step: Step) -> int:
        return 1 + max((order.take for order in self.orders.about(step.id)), default=0)

    def counted(self, log: Log, step: Step) -> tuple[Event, ...]:
        """A learner's events in the card's present take, with those marked that came after its answer was shown."""
        card = step.id
        take = self._number("take", card)
        revealed = self.orders.get("revealed", card, take).at or float("inf")
        events = (event for event in log.about(card) if event.take == take)
        return tuple(changed(event, late=True) if event.heard > revealed else event for event in events)

    def frozen(self, step: Step, events: Collection[Event]) -> list[Event]:
        """Once the next card's contest is revealed: lasting copies of the entry, which a later move would replace."""
        contest = self.plan.beside(step, 1)
        if not contest or not contest.card.contest:
            return []
        closed = self.orders.get("revealed", contest.id, self.stage(contest).take).at
        entry = (event for event in events if event.kind in ("move", "reset") and not event.id and event.heard < closed)
        return [changed(event, id=f"{event.key} {event.at}") for event in entry]

    def obey(self, tap: Tap, at: int) -> list[Event]:
        """Nothing, if what the order is about has changed since the screen on which it was given."""
        order, step = Event(tap.kind, tap.about, tap.value, at), self.step(tap.about)
        since = [self.orders.get(tap.kind, tap.about)]
        if tap.kind not in ("removed", "deleted"):
            since += [self.orders.get("slide"), *(self.orders.about(step.id) if step else ())]
        if any(other.at > tap.revision for other in since):
            return []
        if step and tap.kind in ("take", "vote", "shown") and tap.value in map(str, range(MOST_TAKES)):
            return self._on_a_card(step, order)
        choices: dict[str, Collection[str]] = {
            "slide": self.slides,
            "pace": PACES,
            "closed": ("", YES) if self.orders.get("questions").value else (),
            "removed": ("", YES),
            "deleted": (YES,),
        }
        return [order] if tap.value in choices.get(tap.kind, ()) and len(tap.about) <= 32 else []

    def _on_a_card(self, step: Step, order: Event) -> list[Event]:
        if order.kind == "take":  # it leaves a trace in the new take, so that no later reset uses that one again
            return [order, Event("begun", order.about, at=order.at, take=int(order.value))]
        order = changed(order, take=self.stage(step).take)
        reveals = order.kind == "shown" and int(order.value) >= (1 if step.card.is_question else BEST)
        is_first = reveals and not self.orders.get("revealed", order.about, order.take).at
        return [order, changed(order, kind="revealed", value="")] if is_first else [order]
