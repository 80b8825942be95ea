"""Whoever is using this browser, and their log of the course. People who share a computer each have their own.

Besides the cards' events, a log holds the learner's `name`, and a `learner` event whose subject is their id.
"""

from collections.abc import Iterable
from secrets import token_hex

from lib.browser.browser import Browser, StoredLog, Tap
from lib.browser.log import Event, Log, now
from lib.browser.typed import folded
from lib.cards import events, version_1
from lib.lesson_kit import course
from lib.lesson_kit.deck import Step
from lib.lesson_kit.problems import read_asked, step_to_mark

SITTING_MS = 20 * 60_000  # after this long without a tap, someone else may have sat down


def ids(log: Iterable[Event]) -> frozenset[str]:
    return frozenset(event.about for event in log if event.kind == "learner")


def record(log: Log, taps: Iterable[Tap]) -> None:
    for tap in taps:
        asked = read_asked(log.get(events.ASKED, tap.about).value)
        if step := step_to_mark(asked) if asked else course.step(tap.about):
            log.add(events.of_tap(tap, step, log.about(step.id)))


class Learner:
    def __init__(self, browser: Browser) -> None:
        self.browser = browser
        self.erased: list[Event] = []  # until the tab is closed, so that it can be undone
        self._confirmed = 0

    @property
    def _people(self) -> StoredLog:
        return self.browser.log("learners")

    @property
    def _profile(self) -> str:
        return self._people.get("current").value

    @property
    def log(self) -> StoredLog:
        log = self.browser.log(f"results-{self._profile}" if self._profile else "results")
        log.migrate(version_1.events)
        return log

    @property
    def is_loaded(self) -> bool:
        """Whether the browser has told all that it holds. Asking makes it tell, even if it holds nothing."""
        logs = [self.browser.log(log.name, insist=True) for log in (self._people, self.log)]
        return all(log.loaded for log in logs)

    def events_of(self, step: Step) -> tuple[Event, ...]:
        return self.log.about(step.id)

    def hear(self) -> list[Tap]:
        """Records the taps on cards, and gives them."""
        record(self.log, taps := self.browser.taps(log=self.log.name))
        return taps

    def confirm(self) -> None:
        self._confirmed = now()

    @property
    def may_be_another(self) -> bool:
        return now() - self._confirmed > SITTING_MS

    @property
    def seems_to_have_left(self) -> bool:
        """Whether they have a name, and have handed in since their last answer or been away for a while."""
        last = max((event for event in self.log if event.kind != "open"), key=lambda event: event.at, default=Event(""))
        return self.may_be_another and bool(self.name) and (last.kind == "name" or now() - last.at > SITTING_MS)

    @property
    def has_work(self) -> bool:
        return any(event.kind not in ("open", events.ASKED) for event in self.log)

    @property
    def name(self) -> str:
        return self.log.get("name").value

    def identify(self, name: str = "") -> None:
        """Before a file is made, so that a teacher can tell namesakes apart."""
        if not ids(self.log):
            self.log.note("learner", token_hex(6))
        if name:
            self.log.note("name", value=name)

    @property
    def others(self) -> list[Event]:
        """Whose work has been set aside: each has a profile as its subject, and perhaps a name as its value."""
        return [event for event in self._people if event.kind == "aside"]

    def switch(self, profile: str | None = None) -> None:
        """To work that was set aside, or else to a fresh start."""
        if self.has_work:
            self._people.note("aside", self._profile, self.name)
        for learner in ids(self.log):
            self._people.note("owner", learner, self._profile)
        self._people.remove(event for event in self.others if event.about == profile)
        self._people.note("current", value=token_hex(4) if profile is None else profile)
        self.erased = []
        self.confirm()

    def erase(self) -> None:
        self.erased = list(self.log) or self.erased
        self.log.remove(self.log)

    def restore(self) -> None:
        self.log.add(self.erased)
        self.erased = []

    def load(self, saved: Log) -> None:
        """A file joins its owner's work: what they set aside, or else what is here, unless that is someone else's."""
        named = folded(saved.get("name").value)
        owned = {event.value for event in self._people if event.kind == "owner" and event.about in ids(saved)}
        if aside := next((other for other in self.others if other.about in owned), None):
            self.switch(aside.about)
        elif self.name and folded(self.name) != named and not ids(self.log) & ids(saved):
            self.switch()
        self.log.add(saved)
        self.confirm()
