"""The way that a learner takes from card to card: the whole course, or a teacher's plan."""

from dataclasses import dataclass
from typing import NamedTuple, Protocol

import htpy as h

from lib.lesson_kit import course
from lib.lesson_kit.deck import CORE, Step
from lib.markup import bar
from lib.markup.elements import link

WHY = ".why"  # after a card's key in a link, opens its question for a sentence


class Turn(NamedTuple):
    to: Step | str  # a card, or another page's address
    label: str = "Back"


class Route(Protocol):
    @property
    def is_plan(self) -> bool:
        """A plan asks for sentences, and offers no other runs than its own."""

    def link(self, step: Step | None = None, ending: str = "") -> str:
        """To one of its cards, or else to its front page."""

    def run(self, step: Step) -> tuple[Step, ...]:
        """The cards of this one's run that lie on the way."""

    def back(self, step: Step) -> Turn: ...

    def forward(self, step: Step) -> Turn: ...

    def menu(self, step: Step) -> h.Node: ...


class WholeCourse:
    is_plan = False

    def link(self, step: Step | None = None, ending: str = "") -> str:
        return course.card_link(step.deck.slug, step.card.key + ending) if step else "./"

    def run(self, step: Step) -> tuple[Step, ...]:
        return step.run

    def back(self, step: Step) -> Turn:
        if place := step.run.index(step):
            return Turn(step.run[place - 1])
        return Turn("./" if step.deck.run_of(step.card) == CORE else Step(step.deck, step.deck.recap))

    def forward(self, step: Step) -> Turn:
        deck, run = step.deck, step.run
        if step != run[-1]:
            return Turn(run[run.index(step) + 1], "Next")
        if step.card is not deck.recap:
            return Turn(Step(deck, deck.recap), "Back to the recap")
        following = course.following(deck.slug)
        if following not in course.DECKS:
            return Turn(following, "Try your own data")
        return Turn(course.card_link(following), f"On to: {course.title(following)}")

    def menu(self, step: Step) -> h.Node:
        slug = step.deck.slug
        return slug in course.COURSE and link(slug, "Explore", look="bl-aside"), bar.course_menu(slug)


COURSE = WholeCourse()


@dataclass(frozen=True)
class Alone:
    """For a generated problem, which has no neighbours. Every way leads to the page that it was set on."""

    page: str
    is_plan = False

    def link(self, step: Step | None = None, ending: str = "") -> str:
        return self.page

    def run(self, step: Step) -> tuple[Step, ...]:
        return (step,)

    def back(self, step: Step) -> Turn:
        return Turn(self.page)

    def forward(self, step: Step) -> Turn:
        return Turn(self.page, "Next")

    def menu(self, step: Step) -> h.Node:
        return None
