"""A plan as slides."""

from collections.abc import Mapping
from functools import lru_cache
from itertools import accumulate, pairwise
from typing import Literal, NamedTuple
from urllib.parse import urlencode

from lib.lesson_kit.deck import Step
from lib.lesson_kit.problems import step_of
from lib.markup.elements import Button
from lib.plans.plans import Mistake, Plan
from lib.plans.slots import Slot, minutes_for

TITLE, TEST = "title", "test"
KEPT = ("address", "title", "sheet", "paper", "variant")  # of the workshop page's link, for the way back to it


class Slide(NamedTuple):
    name: str  # as it is written in a link
    kind: Literal["title", "card", "pencil", "sitting", "break", "data", "test", "quiz", "correction", "end"]
    begins: float  # in minutes of its sitting, by the plan
    ends: float
    slot: Slot | None = None
    step: Step | None = None
    mistake: Mistake | None = None
    skill: str = ""  # of a card that is a generated problem
    sitting: int = 0


def _of_test(plan: Plan, slot: Slot, start: int) -> list[Slide]:
    """Without a live class, the whole room has the same problems, each as a card."""
    if plan.is_live:
        return [Slide(TEST, "test", start, start + slot.minutes, slot)]
    found, each = [], slot.minutes / plan.exam.length
    for number, (skill, form) in enumerate(plan.exam.questions, 1):
        step, begins = step_of(*skill.ask(form, f"slide {number}", str(number))), start + (number - 1) * each
        found.append(Slide(f"{TEST}.{number}", "card", begins, begins + each, slot, step, skill=skill.key))
    return found


def _of_slot(plan: Plan, slot: Slot, start: int, on_mistakes: bool) -> list[Slide]:
    end = start + slot.minutes
    if slot.kind == "test" or (slot.kind == "quiz" and not on_mistakes):
        return _of_test(plan, slot, start)
    if slot.kind == "cards":
        times = pairwise(accumulate(map(minutes_for, slot.steps), initial=start))
        return [Slide(step.slide, "card", *time, slot, step) for step, time in zip(slot.steps, times, strict=True)]
    if slot.kind == "welcome":
        return []
    slides = [Slide(f"{slot.kind}.{slot.slug}" if slot.slug else slot.kind, slot.kind, start, end, slot)]
    if slot.kind == "quiz":
        slides += [Slide(f"quiz.{each.slug}", "correction", start, end, slot, None, each) for each in plan.mistakes()]
    return slides


@lru_cache(maxsize=256)
def of_plan(plan: Plan, on_mistakes: bool = False) -> list[Slide]:
    """With `on_mistakes`, the closing quiz is the worksheet's. Only a link leads to its slides."""
    numbers = [number for number, slots in enumerate(plan.sittings) for _ in slots]
    middle = [
        slide._replace(sitting=number)
        for slot, start, number in zip(plan.slots, plan.starts, numbers, strict=True)
        for slide in _of_slot(plan, slot, start, on_mistakes)
    ]
    end = Slide("end", "end", plan.lengths[-1], plan.lengths[-1], sitting=numbers[-1])
    return [Slide(TITLE, "title", 0, middle[0].begins), *middle, end]


def by_name(plan: Plan) -> dict[str, Slide]:
    return {slide.name: slide for slide in (*of_plan(plan, on_mistakes=True), *of_plan(plan))}


def kept(query: Mapping[str, str]) -> dict[str, str]:
    return {name: query[name] for name in KEPT if query.get(name)}


def keeping(query: Mapping[str, str]) -> str:
    """The end of a teacher's link, with the settings that they chose."""
    return f"&{urlencode(kept(query), safe=':/')}".rstrip("&")


class Show(NamedTuple):
    """Where a presentation has got to."""

    plan: Plan
    slide: Slide
    address: str  # where learners reach the app
    kept: str = ""  # the end of the teacher's links
    code: str = ""  # of the live class, if this is one

    @property
    def slides(self) -> list[Slide]:
        usual = self.slide.kind not in ("quiz", "correction")
        return of_plan(self.plan) if usual else of_plan(self.plan, on_mistakes=True)

    @property
    def place(self) -> int:
        """By its name, for a problem that is generated again is another object."""
        return [slide.name for slide in self.slides].index(self.slide.name)

    def to(self, slide: Slide, label: str = "", settings: str = "") -> Button:
        """In a live class, turning a slide is an order to the whole room."""
        if self.code:
            return Button(label, "slide", slide.name, "")
        return Button(label, to=f"present?plan={self.plan.name}&slide={slide.name}{self.kept}{settings}")

    def beside(self, offset: int) -> Slide | None:
        place = self.place + offset
        return self.slides[place] if 0 <= place < len(self.slides) else None

    def turns(self, settings: str = "") -> tuple[Button | None, Button | None]:
        before, after = self.beside(-1), self.beside(1)
        return before and self.to(before, "Back"), after and self.to(after, "Next", settings)

    @property
    def learners_link(self) -> str:
        if self.slide.skill:
            return f"{self.address.rstrip('/')}/practice?skill={self.slide.skill}"
        return self.plan.public_link(self.address, None if self.code else self.slide.step)
