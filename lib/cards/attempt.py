"""One learner at one card: how far they have got, and so what they may see and move."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any
from urllib.parse import parse_qsl, urlencode

from lib.browser.log import Event
from lib.cards.events import newest
from lib.cards.result import Outcome, Result, position, result
from lib.cards.route import COURSE, Route, Turn
from lib.figures.view import View
from lib.lesson_kit.deck import Step
from lib.lesson_kit.reveal import Revealed, way
from lib.lesson_kit.scene import controls_of

EventsOf = Callable[[Step], tuple[Event, ...]]


@dataclass(frozen=True)
class Attempt:
    step: Step
    events_of: EventsOf
    route: Route = COURSE
    wants_to_write: bool = False
    vote: int = 0  # the vote that is open, in which case a verdict is held back
    revealed: bool = False  # whether the teacher is showing the answer

    @cached_property
    def events(self) -> tuple[Event, ...]:
        return self.events_of(self.step)

    @cached_property
    def since_opened(self) -> tuple[Event, ...]:
        opened = newest(self.events, "open").at
        return tuple(event for event in self.events if event.at > opened)

    @cached_property
    def result(self) -> Result:
        return result(self.step, self.events)

    @property
    def done(self) -> bool:
        return not self.vote and (self.result.finished or self.revealed)

    @property
    def waiting(self) -> bool:
        """Whether a question is still open, so that the controls and the answer are held back."""
        return self.step.card.is_question and not self.done

    @property
    def answered(self) -> bool:
        return self.step.card.is_question and self.done

    @property
    def asks(self) -> bool:
        """Whether a sentence is due: only in a plan, and only once the challenge is done."""
        return self.route.is_plan and self.done and bool(self.step.wording.ask)

    @property
    def writing(self) -> bool:
        return self.wants_to_write and self.asks

    @property
    def hints_shown(self) -> int:
        number = newest(self.since_opened, "hint").value
        return int(number) if number.isdecimal() else 0

    @property
    def home(self) -> Any:
        """The scene in which the controls begin."""
        return self.step.card.end if self.answered else self.step.card.scene

    @property
    def controls(self) -> tuple[str, ...]:
        return () if self.waiting else self.step.card.controls

    @property
    def picture(self) -> Callable[[Any], View]:
        return Revealed(self.step.card) if self.answered else self.step.card.picture

    def narrowed(self, scene: Any) -> Any:
        """A link can set only the controls that the card offers or inherits."""
        return replace(self.home, **{key: getattr(scene, key) for key in (*self.controls, *self.step.card.inherits)})

    def motion(self, scene: Any) -> tuple[Any, ...]:
        """The way from the card's start to its end."""
        inherited = {key: getattr(scene, key) for key in self.step.card.inherits}
        return tuple(replace(passed, **inherited) for passed in way(self.step.card))

    def address(self, turn: Turn, scene: Any = None) -> str:
        """A card opens as the learner left it, or with what it inherits from this `scene`."""
        if isinstance(turn.to, str):
            return turn.to
        inherits = turn.to.card.inherits if scene and turn.to.deck is self.step.deck else ()
        return self.route.link(turn.to) + (
            carried(scene, inherits) if inherits else own_settings(turn.to, self.events_of)
        )


def carried(scene: Any, keys: Iterable[str]) -> str:
    """The end of a link that takes these settings along."""
    return "".join(f"&{key}={controls_of(scene)[key].write(getattr(scene, key))}" for key in keys)


def own_settings(step: Step, events_of: EventsOf) -> str:
    """The end of a link back to this card: the learner's solution, or what it inherits from the card before."""
    card = step.card
    source = step.run[step.run.index(step) - 1] if card.inherits else step
    found = result(source, events_of(source))
    if found.outcome == Outcome.SHOWN and card.inherits:
        settings = position(events_of(source)) or source.solution
    else:
        settings = (found.settings or "") if card.inherits or found.finished else ""
    return "".join(
        f"&{urlencode([pair])}" for pair in parse_qsl(settings) if pair[0] in (card.inherits or card.controls)
    )
