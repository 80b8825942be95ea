"""What everyone in a live class shares: the slide, the pace, and how far each card has got."""

import re
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, replace
from functools import cached_property, lru_cache
from hashlib import sha256
from typing import Any, NamedTuple

import msgspec

from lib.classroom import plans, slides
from lib.classroom.plans import Plan, Step
from lib.classroom.slides import TITLE, Slide

MOST_LEARNERS, MOST_CLASSES = 500, 2000
KEPT_DAYS = 30
KEPT_SECONDS = KEPT_DAYS * 24 * 3600
CODE_LETTERS, CODE_LENGTH = "BCDFGHJKLMNPQRSTVWXZ", 6  # no vowels, so that no code is a word
PACES = {"paced": "Follow me", "free": "Own pace", "paused": "Pause"}
SECOND = "/second"  # after a card's name in a record: the answer in the second vote


class Refused(Exception):
    """Says why, in words for the page."""


class Deleted(Refused):
    def __init__(self) -> None:
        super().__init__("This class has been deleted, with all its answers.")


class Unreachable(Exception):
    """The database doesn't answer. Says so, in words for the page."""


def public_id(secret: str) -> str:
    """Stands for a teacher's or a learner's secret, and can't be turned back into it."""
    return sha256(secret.encode()).hexdigest()[:32]


def code_of(class_id: str) -> str:
    """It follows from the secret, so a class that is restored gets its own code back, and no other."""
    number, base = int(class_id, 16), len(CODE_LETTERS)
    return "".join(CODE_LETTERS[number // base**place % base] for place in range(CODE_LENGTH))


def read_code(typed: str) -> str:
    """Empty if it can't be a code."""
    code = re.sub(r"[\s-]", "", typed).upper()
    return code if re.fullmatch(f"[{CODE_LETTERS}]{{{CODE_LENGTH}}}", code) else ""


@dataclass(frozen=True)
class ClassPlan(Plan):
    """A plan whose links stay inside the class."""

    code: str

    def link(self, step: Step | None = None, address: str = "", ending: str = "") -> str:
        place = f"join?code={self.code}" + (f"&slide={step.slide}{ending}" if step else "")
        return f"{address.rstrip('/')}/{place}" if address else place


@lru_cache(maxsize=256)
def _course_of(plan_name: str, code: str) -> tuple[ClassPlan, dict[str, Slide]]:
    found = plans.read(plan_name)
    plan = ClassPlan(found.name, found.slots, code)
    return plan, {slide.name: slide for slide in slides.of_plan(plan)}


class Stage(NamedTuple):
    """How far the class has got with one card."""

    resets: int = 0
    rounds: int = 1
    shown: int = 0  # 1 for a vote's answer or the room's lines, 2 for the best line too, 3 for the card's own solution


@dataclass(frozen=True)
class Room:
    id: str
    plan_name: str
    real_names: bool = False
    slide_name: str = TITLE
    pace: str = "paced"
    stages: Mapping[str, Stage] = field(default_factory=dict)  # by the step's name
    removed: tuple[str, ...] = ()
    revision: int = 0
    copy: str = ""  # new each time that the room is put in a store, which tells learners to send everything again

    @cached_property
    def code(self) -> str:
        return code_of(self.id)

    @property
    def plan(self) -> ClassPlan:
        return _course_of(self.plan_name, self.code)[0]

    @property
    def slides(self) -> dict[str, Slide]:
        return _course_of(self.plan_name, self.code)[1]

    @property
    def slide(self) -> Slide:
        return self.slides.get(self.slide_name, self.slides[TITLE])

    def stage(self, step: Step | None) -> Stage:
        return self.stages.get(step.name, Stage()) if step else Stage()

    def told(self, order: str, value: str) -> "Room":
        """After a teacher's order. Each names the state that it wants, so an order that arrives twice does no harm."""
        changed = self
        if order == "go" and value in self.slides:
            changed = replace(self, slide_name=value)
        elif order == "pace" and value in PACES:
            changed = replace(self, pace=value)
        elif order == "stage" and (asked := re.fullmatch(r"(\S+) (\d{1,4}) ([12]) ([0-3])", value)):
            if any(step.name == asked[1] for step in self.plan.challenges):
                changed = replace(self, stages={**self.stages, asked[1]: Stage(*map(int, asked.groups()[1:]))})
        elif order == "remove" and re.fullmatch(r"[0-9a-f]{32}", value) and value not in self.removed:
            changed = replace(self, removed=(*self.removed, value)[-MOST_LEARNERS:])
        elif order == "readmit":
            changed = replace(self, removed=tuple(learner for learner in self.removed if learner != value))
        return self if changed == self else replace(changed, revision=self.revision + 1)

    def filed(self, name: str) -> str:
        """The name under which an entry is kept. After a reset it is a new one, so that no old answer comes back."""
        stage = self.stages.get("/".join(name.split("/")[:2]))
        return f"{stage.resets}:{name}" if stage and stage.resets else name

    def current(self, entries: Mapping[str, str]) -> dict[str, str]:
        """A learner's record, without what was reset."""
        if not any(stage.resets for stage in self.stages.values()):
            return dict(entries)
        return {name: value for kept, value in entries.items() if self.filed(name := kept.split(":")[-1]) == kept}

    def write(self) -> str:
        return msgspec.json.encode(asdict(self)).decode()

    @classmethod
    def read(cls, text: str) -> "Room":
        """Raises ValueError if it is no room. It may come from a browser, so each part is checked as an order is."""
        try:
            held: dict[str, Any] = msgspec.json.decode(text)
            room = cls(held["id"], held["plan_name"], bool(held["real_names"]))
            orders = [("go", held["slide_name"]), ("pace", held["pace"])]
            orders += [("stage", " ".join(map(str, [name, *stage]))) for name, stage in held["stages"].items()]
            for order in [*orders, *(("remove", learner) for learner in held["removed"])]:
                room = room.told(*order)
            return replace(room, revision=int(held["revision"]), copy=str(held["copy"])[:32])
        except (KeyError, TypeError, AttributeError) as problem:
            raise ValueError("This is no saved class.") from problem
