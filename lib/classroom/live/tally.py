"""What the learners' records add up to: votes, who is stuck, and their work."""

import time
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import datetime, tzinfo
from typing import NamedTuple

from lib.classroom import work
from lib.classroom.live.room import SECOND, Room
from lib.classroom.plans import Step
from lib.classroom.record import standing
from lib.classroom.work import Work
from lib.figures import words
from lib.lesson_kit import answers
from lib.lesson_kit.cards import Predict, Reach

AWAY_SECONDS = 50
STUCK_SECONDS, STUCK_MOVES, STUCK_NUMBERS = 180, 10, 2
MOST_WRONG_NUMBERS = 2


class Member(NamedTuple):
    id: str
    alias: str
    name: str  # the real one, if the teacher asked for it
    entries: Mapping[str, str]
    seen: float

    @property
    def away(self) -> bool:
        return time.time() - self.seen > AWAY_SECONDS


class Row(NamedTuple):
    """One answer to a vote. Its words are the lesson's Markdown, or a number."""

    words: str
    right: bool
    counts: tuple[int, ...]  # in each round


def admitted(room: Room, members: Sequence[Member]) -> list[Member]:
    """Those whose answers count, without what was reset."""
    return [each._replace(entries=room.current(each.entries)) for each in members if each.id not in room.removed]


def ballot(entries: Mapping[str, str], step: Step, vote: int) -> str:
    """The answer in the first or the second vote, if it is one that the card takes."""
    given = entries.get(step.name + SECOND * (vote == 2), "")
    if not given or isinstance(step.card.challenge, Predict):
        return given if given and given in step.deck.wording(step.card).options else ""
    return given if answers.read_number(given, step.deck.unit(step.card)) is not None else ""


def is_right(step: Step, given: str) -> bool:
    return standing({step.name: given}, *step).outcome == "right"


def ballots(members: Sequence[Member], step: Step, vote: int) -> Counter[str]:
    given = Counter(member.entries.get(step.name + SECOND * (vote == 2), "") for member in members)
    return Counter({each: count for each, count in given.items() if ballot({step.name: each}, step, 1)})


def split(members: Sequence[Member], step: Step, rounds: int) -> list[Row]:
    deck, card = step
    votes = [ballots(members, step, vote) for vote in range(1, rounds + 1)]
    if isinstance(card.challenge, Predict):
        options = deck.wording(card).options.items()
        return [Row(said, key == card.right_option, tuple(vote[key] for vote in votes)) for key, said in options]
    unit, right = deck.unit(card), words.number(card.right_number, 3)
    numbers = [Counter[str]() for _ in votes]
    for vote, counted in zip(votes, numbers, strict=True):
        for given, count in vote.items():
            counted[right if is_right(step, given) else words.significant(answers.read_number(given, unit) or 0)] += (
                count
            )
    common = [number for number, _ in sum(numbers, Counter[str]()).most_common() if number != right]
    rows = [
        Row(number + unit, number == right, tuple(counted[number] for counted in numbers))
        for number in (right, *common[:MOST_WRONG_NUMBERS])
    ]
    rest = tuple(sum(counted[number] for number in common[MOST_WRONG_NUMBERS:]) for counted in numbers)
    return rows + [Row("Another number", False, rest)] * any(rest)


def place(room: Room, member: Member) -> Step | None:
    slide = room.slides.get(member.entries.get("last", "").replace("/", "."))
    return slide.step if slide else None


def trouble(room: Room, member: Member, step: Step) -> str:
    """Why the learner seems to be stuck at their card, if they do."""
    found, is_goal = standing(member.entries, *step), isinstance(step.card.challenge, Reach)
    if not step.card.challenge or found.done or member.away or (room.stage(step).shown and not is_goal):
        return ""
    if found.tries >= (STUCK_MOVES if is_goal else STUCK_NUMBERS):
        return words.count(found.tries, "try", "tries")
    if f"{step.name}/hinted" in member.entries:
        return "took a hint"
    since = member.entries.get("since", "")
    waited = time.time() - int(since) if since.isdecimal() and len(since) < 12 and room.pace == "free" else 0
    return f"{waited // 60:.0f} minutes here" if waited >= STUCK_SECONDS else ""


def works(room: Room, members: Sequence[Member], zone: tzinfo) -> list[Work]:
    """As for homework. Someone who changed to the right answer in a second vote was right in the end."""
    found, names = [], Counter(member.name.casefold() for member in members)
    for member in members:
        entries, mended = dict(member.entries), []
        for step in room.plan.challenges:
            if step.card.is_question and (second := ballot(entries, step, 2)):
                entries.setdefault(step.name, second)
                entries[f"{step.name}/latest"] = second
                mended += [step.name] * (is_right(step, second) and not is_right(step, entries[step.name]))
        done = work.of_record(
            member.name or member.alias, datetime.fromtimestamp(member.seen, zone), room.plan, entries
        )
        late = {name: done.answers[name]._replace(result="right in the end") for name in mended}
        twin = f" ({member.alias})" * bool(member.name and names[member.name.casefold()] > 1)
        found.append(replace(done, name=done.name + twin, answers={**done.answers, **late}))
    return sorted(found, key=lambda each: each.name.casefold())
