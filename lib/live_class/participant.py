"""A learner's side of a live class. Their browser keeps all that they do, and the class is given what it lacks.

Besides the cards' events, their log has their `alias`, their `name`, and when they were last `here`.
"""

from collections.abc import Hashable

from msgspec.structs import replace as changed

from lib.browser import typed
from lib.browser.browser import EXPIRY, Browser, StoredLog, Tap
from lib.browser.log import Event, Log, now
from lib.cards import events
from lib.cards.attempt import Attempt
from lib.lesson_kit.deck import Step
from lib.live_class import aliases, exam, version_1
from lib.live_class.codes import public_id
from lib.live_class.limits import KEPT_MS, MOST_LEARNERS, MOST_LOG_BYTES, USE_MS, Refused
from lib.live_class.room import MOST_TAKES, Room
from lib.live_class.state import LiveClass

POLL_SECONDS = 25
PRIVATE = ("token", "class", EXPIRY)  # these stay in the browser
FULL = "This class can't keep any more of your answers."


class Participant:
    def __init__(self, browser: Browser, code: str) -> None:
        self.browser, self.code, self.problem = browser, code, ""
        self.known_id = ""  # for other threads, which must not ask the browser
        self._live: LiveClass | None = None
        self._awaited = self._posts = self._classmates = 0
        self._merged: Hashable = None

    @property
    def log(self) -> StoredLog:
        log = self.browser.log(f"class-{self.code}")
        log.migrate(version_1.in_a_learners_browser)
        return log

    @property
    def id(self) -> str:
        """Empty until they have joined."""
        token = self.log.get("token").value
        return token and public_id(token)

    def belongs_to(self, live: LiveClass) -> bool:
        return bool(live.id) and live.id == self.log.get("class").value

    @property
    def is_stored(self) -> bool:
        """Whether the database has all their taps."""
        return not self._live or self._live.stored >= self._awaited

    def join(self, live: LiveClass, room: Room, tap: Tap) -> None:
        """The tap's id is their secret, so a tap that is sent twice is one learner."""
        name = typed.name(tap.value) if room.real_names else ""
        if room.real_names and not name:
            raise Refused(typed.NO_NAME)
        if len(live.logs) > MOST_LEARNERS:
            raise Refused(f"This class is full: it has {MOST_LEARNERS} learners.")
        if not self.id:
            for kind, value in {"token": tap.id, "class": room.id, "name": name}.items():
                self.log.note(kind, value=value)

    def hear(self, live: LiveClass) -> list[Tap]:
        """Records the taps on cards, and gives them."""
        log, room, self.known_id = self.log, live.room, self.id
        if live.deleted and self.belongs_to(live):
            log.remove(event for event in log if event.kind not in PRIVATE)
            self._awaited, self._merged = 0, None
            return self.browser.taps(log=log.name)
        if not room or not self.belongs_to(live):
            return []
        taps = self.browser.taps(log=log.name)
        for tap in taps:
            if (step := room.step(tap.about)) and 0 <= tap.take < MOST_TAKES:
                earlier = [event for event in log.about(step.id) if event.take == tap.take]
                log.add(room.frozen(step, earlier))
                log.add([changed(event, heard=live.now()) for event in events.of_tap(tap, step, earlier)])
            else:
                log.add(exam.of_tap(tap, room, live.now()))
        if self.browser.posts != self._posts:
            self._posts = self.browser.posts
            live.add({self.id: [Event("here", at=now())]}, urgent=False)
        is_new, self._live = live is not self._live, live
        self.merge(live, urgent=bool(taps) or is_new)
        if taps or is_new:
            self._awaited = live.added
        return taps

    def merge(self, live: LiveClass, urgent: bool = False) -> None:
        log, me = self.log, self.id
        held = live.logs.get(me) or Log()
        if self._merged == (log.version, id(held), held.version, len(live.logs)):
            return
        log.add([event for event in held if event.kind not in ("here", events.ASKED)])
        if len(live.logs) != self._classmates or log.get("alias").value not in aliases.NAMES:
            self._name(live, log)
        if log.get(EXPIRY).until < now() + KEPT_MS - USE_MS:
            log.note(EXPIRY, until=now() + KEPT_MS)
        self.problem = FULL * (log.size > MOST_LOG_BYTES or (not held and len(live.logs) > MOST_LEARNERS))
        if not self.problem:
            new = (event for event in log if event.kind not in PRIVATE and held.lacks(event))
            live.add({me: [event for event in new if exam.admits(held, event)]}, urgent)
        self._merged = log.version, id(held), held.version, len(live.logs)

    def _name(self, live: LiveClass, log: Log) -> None:
        """Two copies of the app may give out one alias at once. Whoever had it first keeps it."""
        self._classmates, mine, me = len(live.logs), log.get("alias"), self.id
        others = {who: other.get("alias") for who, other in live.logs.items() if who != me}
        if mine.value not in aliases.NAMES or any(
            one.value == mine.value and (one.at, who) < (mine.at, me) for who, one in others.items()
        ):
            log.note("alias", value=aliases.choose({one.value for one in others.values()}))

    def open(self, live: LiveClass, room: Room, step: Step) -> None:
        opened = self.log.note("open", step.id, take=room.stage(step).take, heard=now())
        if not self.problem:
            live.add({self.id: [opened]}, urgent=False)

    def attempt(self, room: Room, step: Step, wants_to_write: bool = False) -> Attempt:
        """While the teacher sets the pace, a question is a vote, and its verdict waits."""
        stage, log, follows = room.stage(step), self.log, room.pace != "free" and step.card.is_question
        vote = stage.vote if follows and not stage.shown else 0
        return Attempt(
            step, lambda each: room.counted(log, each), room.plan, wants_to_write, vote, follows and not vote
        )

    def share(self, room: Room, own: Log) -> None:
        """Work in class counts in the learner's own course too, but a vote only once it is revealed."""
        for card in self.log.subjects():
            if step := room.step(card):
                revealed = room.stage(step).shown
                counted = (event for event in room.counted(self.log, step) if revealed or not event.vote)
                own.add([changed(event, take=0) if event.take else event for event in counted])
