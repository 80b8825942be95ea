"""A learner's side of a live class. Their browser keeps all that they do, and the store is sent what it lacks."""

import time
from dataclasses import dataclass, field
from secrets import token_urlsafe
from typing import Literal
from urllib.parse import urlencode

from lib.classroom.attempt import LONGEST_NUMBER, Attempt
from lib.classroom.live import tally
from lib.classroom.live.room import SECOND, Deleted, Refused, Room, Stage, Unreachable, public_id
from lib.classroom.live.store import Store
from lib.classroom.record import Record, Standing, standing
from lib.classroom.work import LONGEST_NAME, one_line
from lib.lesson_kit.cards import Calculate
from lib.lesson_kit.scene import S, write_link

HEARTBEAT_SECONDS = 20
OWN = "seat "  # begins the names of entries that stay in the browser
WIPED = "The class is waiting for your teacher's browser to bring it back."


@dataclass
class Seat:
    store: Store
    code: str
    kept: Record
    room: Room | None = None  # the last that was heard of
    trouble: str = ""
    deleted: bool = False
    _sent: dict[str, str] = field(default_factory=dict)
    _sent_to: str = ""
    _sent_at: float = 0

    def own(self, name: Literal["token", "class", "alias", "name"]) -> str:
        return self.kept.entries.get(OWN + name, "")

    @property
    def joined(self) -> bool:
        return bool(self.own("token"))

    @property
    def removed(self) -> bool:
        return bool(self.room and public_id(self.own("token")) in self.room.removed)

    @property
    def unsent(self) -> dict[str, str]:
        entries = self.kept.entries.items()
        return {name: value for name, value in entries if self._sent.get(name) != value and not name.startswith(OWN)}

    def join(self, room: Room, name: str = "") -> None:
        if self.joined:
            return
        token, name = token_urlsafe(18), one_line(name)[:LONGEST_NAME]
        if room.real_names and not name:
            raise Refused("Type your name first, so that your teacher knows whose answers these are.")
        alias = self.store.join(room.id, token, name)
        for key, value in {"token": token, "class": room.id, "alias": alias, "name": name}.items():
            self.kept.note("first", OWN + key, value)
        self._sent_to, self._sent_at = room.copy, time.time()

    def sync(self, follow: bool = True) -> None:
        """Sends what is new, and with `follow` hears where the class is. What can't be sent now is sent later."""
        try:
            room = self.store.find(self.code)
            if not room or room.id != self.own("class"):
                raise Unreachable(WIPED)
            self.room = room if follow or not self.room else self.room
            if public_id(self.own("token")) not in room.removed:
                self._send(room)
            self.trouble = ""
        except Deleted:
            self.deleted = True
            self.kept.note("erase")
        except (Unreachable, Refused) as problem:
            self.trouble = str(problem)

    def _send(self, room: Room) -> None:
        token = self.own("token")
        if room.copy != self._sent_to:
            name = one_line(self.own("name"))[:LONGEST_NAME]
            self.kept.note("latest", OWN + "alias", self.store.join(room.id, token, name, self.own("alias")))
            self._sent, self._sent_to, self._sent_at = {}, room.copy, 0
        if (unsent := self.unsent) or time.time() - self._sent_at > HEARTBEAT_SECONDS:
            if not self.store.save(room.id, token, unsent):
                self._sent_to = ""
                raise Unreachable(WIPED)
            self._sent, self._sent_at = self._sent | unsent, time.time()


class ClassRecord(Record):
    """What counts of a seat's record in this room. Whatever is noted here is noted there."""

    def __init__(self, seat: Seat, room: Room) -> None:
        super().__init__(room.current(seat.kept.entries))
        self._kept, self._room = seat.kept, room

    def note(self, how: Literal["first", "latest", "erase"], name: str = "", value: str = "") -> None:
        super().note(how, name, value)
        self._kept.note(how, self._room.filed(name), value)


@dataclass
class Following(Attempt[S]):
    """A card in a live class. While the teacher sets the pace, a question is a vote, and its verdict waits."""

    stage: Stage = Stage()  # noqa: RUF009 - a tuple
    paced: bool = True

    @property
    def voting(self) -> bool:
        return self.card.is_question and self.paced and not self.stage.shown

    @property
    def ballot(self) -> str:
        """In the open vote. Once the answer is out, the last one given."""
        first, second = (tally.ballot(self.record.entries, self.step, vote) for vote in (1, 2))
        return second or first * (self.stage.rounds == 1 or not self.voting)

    @property
    def standing(self) -> Standing:
        found = standing(self.record.entries, self.deck, self.card)
        if self.voting:
            return Standing("seen")
        if not (self.card.is_question and self.stage.shown):
            return found
        last = standing({self.name: self.ballot}, self.deck, self.card)
        judged = found if found.outcome == "solved" else last if last.answered else Standing("shown", answered=True)
        return judged._replace(sentence=found.sentence)

    def open(self) -> None:
        if self.record.entries.get("last") != self.name:
            self.record.note("latest", "since", str(int(time.time())))
        super().open()

    def hint(self) -> None:
        super().hint()
        self.record.note("first", f"{self.name}/hinted", "yes")

    def answer(self, given: str) -> None:
        if not self.voting:
            super().answer(given)
        elif not self.ballot:
            given = tally.ballot({self.name: given.strip()[:LONGEST_NUMBER]}, self.step, 1)
            self.hinting, self.unreadable = False, not given
            if given:
                self.record.note("first", self.name + SECOND * (self.stage.rounds == 2), given)
            if given and isinstance(self.card.challenge, Calculate):
                self.record.note("latest", f"{self.name}/latest", given)
                self.record.note("latest", f"{self.name}/tries", str(self.stage.rounds))

    def move(self, before: S, after: S) -> None:
        super().move(before, after)
        if not self.card.is_question:
            self.record.note("latest", f"{self.name}/now", urlencode(write_link(after, self.card.scene)))

    def give_up(self) -> S:
        return self.home if self.voting else super().give_up()
