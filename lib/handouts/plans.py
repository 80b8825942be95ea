"""What a workshop covers, in which order and for how long."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from lib.lesson_kit import course

LESSON_MINUTES = 20  # a lesson's core, for beginners
# How a lesson's minutes are shared out.
STAGES = {"Show the figure": 0.2, "Challenges": 0.4, "Pencil exercise": 0.25, "Go over the answers": 0.15}


class Slot(NamedTuple):
    kind: Literal["lesson", "demonstration", "quiz", "welcome", "break"]
    minutes: int
    slug: str = ""

    @property
    def name(self) -> str:
        if self.kind == "lesson":
            return course.title(self.slug)
        if self.kind == "demonstration":
            return f"Demonstration: {course.title(self.slug)}"
        return {"quiz": "Closing quiz", "welcome": "Welcome: everyone opens the app", "break": "Break"}[self.kind]


Plan = tuple[Slot, ...]

PLANS: dict[int, Plan] = {
    45: (
        Slot("welcome", 3),
        Slot("lesson", 18, "sigmoid"),
        Slot("lesson", 20, "boundary"),
        Slot("quiz", 4),
    ),
    90: (
        Slot("welcome", 4),
        Slot("lesson", 14, "linear_failure"),
        Slot("lesson", 20, "sigmoid"),
        Slot("lesson", 20, "boundary"),
        Slot("lesson", 18, "threshold"),
        Slot("demonstration", 6, "polynomial"),
        Slot("quiz", 8),
    ),
    180: (
        Slot("welcome", 5),
        Slot("lesson", 15, "linear_failure"),
        Slot("lesson", 25, "sigmoid"),
        Slot("lesson", 25, "boundary"),
        Slot("lesson", 20, "threshold"),
        Slot("break", 15),
        Slot("lesson", 25, "training"),
        Slot("lesson", 20, "polynomial"),
        Slot("demonstration", 8, "softmax"),
        Slot("demonstration", 10, "calibration"),
        Slot("quiz", 12),
    ),
}


def of_lessons(slugs: Iterable[str]) -> Plan:
    """The chosen lessons, in the course's order."""
    return tuple(Slot("lesson", LESSON_MINUTES, slug) for slug in sorted(set(slugs), key=course.COURSE.index))


def timetable(plan: Plan) -> list[tuple[str, str, str]]:
    """Each slot's start, its name and its minutes."""
    starts = [sum(slot.minutes for slot in plan[:place]) for place in range(len(plan))]
    return [(f"{at // 60}:{at % 60:02}", slot.name, str(slot.minutes)) for at, slot in zip(starts, plan, strict=True)]


def stages(minutes: int) -> dict[str, int]:
    """Whole minutes that add up: the challenges take what rounding leaves."""
    shares = {stage: round(share * minutes) for stage, share in STAGES.items()}
    shares["Challenges"] += minutes - sum(shares.values())
    return shares
