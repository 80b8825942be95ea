"""What the learners' logs add up to: votes, who is stuck, and their work."""

from collections import Counter
from collections.abc import Sequence
from datetime import datetime, tzinfo
from functools import partial
from typing import Any, NamedTuple

from lib.browser.log import Log, now
from lib.browser.typed import alphabetical, folded
from lib.cards.events import newest
from lib.cards.result import Outcome, ballot, position, result
from lib.cards.screen import Option
from lib.figures import words
from lib.lesson_kit.deck import Step
from lib.live_class.aliases import NAMES
from lib.live_class.room import Room
from lib.live_class.state import TEACHER, LiveClass
from lib.marking.work import Work, work_of

AWAY_MS = 75_000  # a hidden tab may speak only once a minute
SITTING_MS = 60 * 60_000  # a phone that is locked still belongs to someone in the room
STUCK_MS, STUCK_MOVES, STUCK_NUMBERS = 180_000, 10, 2
MOST_WRONG_NUMBERS = 2


class Member(NamedTuple):
    id: str
    log: Log

    @property
    def alias(self) -> str:
        return self.log.get("alias").value

    @property
    def name(self) -> str:
        """The real one, if the teacher asked for it."""
        return self.log.get("name").value[:60]

    @property
    def silence(self) -> int:
        return now() - self.log.get("here").at


def everyone(live: LiveClass) -> list[Member]:
    return [Member(who, log) for who, log in live.logs.items() if who != TEACHER and log.get("alias").value in NAMES]


def members(live: LiveClass, room: Room) -> list[Member]:
    """Those whose answers count."""
    return [member for member in everyone(live) if not room.has_removed(member.id)]


def has_done(room: Room, member: Member, step: Step) -> bool:
    """Whether they have answered in the vote that is open, or met the goal."""
    events = room.counted(member.log, step)
    if step.card.is_question:
        given = ballot(events, room.stage(step).vote)
        return bool(given.kind) and (not given.late or room.pace == "free")
    return result(step, events).outcome in (Outcome.SOLVED, Outcome.LATE)


def progress(room: Room, learners: Sequence[Member], step: Step) -> str:
    """Says how many, and nothing of what they chose."""
    did = [has_done(room, member, step) for member in learners]
    done, present = (
        sum(did),
        sum(each or member.silence < SITTING_MS for each, member in zip(did, learners, strict=True)),
    )
    if not step.card.is_question:
        return f"{done} of {present} has done it" if done == 1 else f"{done} of {present} have done it"
    count = f"{done} of {present} has answered" if done == 1 else f"{done} of {present} have answered"
    return f"Second vote · {count}" if room.stage(step).vote == 2 else count


def split(room: Room, learners: Sequence[Member], step: Step) -> tuple[Option, ...]:
    """Of the votes that came before the reveal. Typed numbers are grouped by their value."""
    logs, votes = [room.counted(member.log, step) for member in learners], []
    for vote in range(1, room.stage(step).vote + 1):
        given = Counter(each.value for events in logs if (each := ballot(events, vote)).kind and not each.late)
        votes.append(Counter[str]())
        for answer, count in given.items():
            if verdict := step.judge(answer):
                votes[-1][verdict.meaning] += count
    right, wrong = (
        step.solution,
        [answer for answer, _ in sum(votes, Counter[str]()).most_common() if answer != step.solution],
    )
    listed = list(step.wording.options) or [right, *wrong[:MOST_WRONG_NUMBERS]]
    rows = [
        Option(step.in_words(each), "", "right" * (each == right), tuple(vote[each] for vote in votes))
        for each in listed
    ]
    rest = tuple(sum(count for answer, count in vote.items() if answer not in listed) for vote in votes)
    return (*rows, Option("Another number", counts=rest)) if any(rest) else tuple(rows)


def scenes(room: Room, learners: Sequence[Member], step: Step) -> tuple[Any, ...]:
    """Where each learner's own hand has left the controls, in an order that says nothing of who they are."""
    positions = (position(room.counted(member.log, step)) for member in learners)
    return tuple(map(step.card.at, sorted(each for each in positions if each is not None)))


def whereabouts(room: Room, member: Member) -> Step | None:
    opened = max((event for event in member.log if event.kind == "open"), key=lambda event: event.at, default=None)
    return room.step(opened.about) if opened else None


def difficulty(room: Room, member: Member, step: Step) -> str:
    """Why the learner seems to be stuck at their card, if they do."""
    events, is_question = room.counted(member.log, step), step.card.is_question
    found = result(step, events)
    if not step.card.challenge or found.finished or (is_question and room.pace != "free"):
        return ""
    if found.tries >= (STUCK_NUMBERS if is_question else STUCK_MOVES):
        return words.count(found.tries, "try", "tries")
    if newest(events, "hint").kind:
        return "took a hint"
    waited = now() - (newest(events, "open").heard or now()) if room.pace == "free" else 0
    return f"{waited // 60_000} minutes here" if waited >= STUCK_MS else ""


def names(learners: Sequence[Member]) -> list[str]:
    """For a gradebook. Namesakes are told apart by their aliases."""
    counts = Counter(folded(member.name) for member in learners)
    return [
        f"{each.name} ({each.alias})" if each.name and counts[folded(each.name)] > 1 else each.name or each.alias
        for each in learners
    ]


def works(room: Room, learners: Sequence[Member], zone: tzinfo) -> list[Work]:
    found = []
    for member, name in zip(learners, names(learners), strict=True):
        when = datetime.fromtimestamp(max(0, min(member.log.get("here").at, now())) / 1000, zone)
        found.append(work_of(name, when, room.plan, partial(room.counted, member.log)))
    return sorted(found, key=lambda work: alphabetical(work.name))
