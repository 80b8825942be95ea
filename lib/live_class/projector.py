"""What the projector shows of a live class. No real name and no secret comes here."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from typing import Any

import htpy as h

from lib.browser.log import Event
from lib.cards.attempt import Attempt
from lib.cards.screen import Option, Screen, for_room
from lib.figures import words
from lib.figures.view import View
from lib.lesson_kit.deck import Step
from lib.live_class import contest, exam_slide, overlay, remote, tally
from lib.live_class.room import BEST, Room
from lib.live_class.tally import Member
from lib.plans import slide_html
from lib.plans.slides import Show

MOST_GREETED = 12


@dataclass(frozen=True)
class Overlaid(Attempt):
    """A goal's card, while it shows the whole room's answers."""

    everyone: tuple[Any, ...] = ()
    best: bool = False

    @property
    def controls(self) -> tuple[str, ...]:
        return ()

    @property
    def picture(self) -> Callable[[Any], View]:
        return overlay.Overlay(self.step.card, self.everyone, self.best)


def attempt(room: Room, learners: Sequence[Member], step: Step) -> Attempt:
    stage = room.stage(step)
    if remote.is_overlaid(room, step):
        return Overlaid(step, lambda _: (), everyone=tally.scenes(room, learners, step), best=stage.shown == BEST)
    found = Attempt(
        step, lambda _: (Event("show"),) * bool(stage.shown), vote=step.card.is_question and not stage.shown
    )
    return contest.staged(room, learners, found) if step.card.contest else found


def _arrivals(learners: Sequence[Member]) -> tuple[str, ...]:
    return tuple(sorted(member.alias for member in learners if member.silence < tally.SITTING_MS))


def news(room: Room, learners: Sequence[Member]) -> Hashable:
    """All that the slide takes from the learners."""
    if not (step := room.slide.step):
        return room.slide.kind == "title" and _arrivals(learners)
    if remote.is_overlaid(room, step):
        return tally.scenes(room, learners, step)
    if step.card.contest:
        return contest.entries(room, learners, step), tally.progress(room, learners, step)
    if step.card.is_question and room.stage(step).shown:
        return tally.split(room, learners, step)
    return step.card.challenge and tally.progress(room, learners, step)


def _together(shown: Overlaid) -> Screen:
    step, everyone, card = shown.step, shown.everyone, shown.step.card
    noun, fitted, reached = overlay.noun(card), overlay.has_best_fit(card), sum(map(card.reached, everyone))
    met = (
        f"Yours: 1 of {len(everyone)} meets the goal"
        if reached == 1
        else f"Yours: {reached} of {len(everyone)} meet the goal"
    )
    swatches = (noun, met, f"The computer’s {noun}" if fitted else "One way to do it")[: 2 + shown.best]
    label = f"{words.count(len(everyone), noun)} from this room"
    if fitted and shown.best:
        return Screen(step, label, "Here is the best fit.", swatches=swatches)
    if fitted and len(set(everyone)) > 1:
        return Screen(step, label, f"So many different {noun}s. Which is best?", swatches=swatches)
    return Screen(step, label, step.wording.title, step.wording.prose, swatches=swatches)


def screen(room: Room, learners: Sequence[Member], shown: Attempt, scene: Any) -> Screen:
    if isinstance(shown, Overlaid):
        return _together(shown)
    step, found = shown.step, for_room(shown, scene)
    if shown.answered:
        return found._replace(options=tally.split(room, learners, step))
    if shown.vote:
        found = found._replace(options=tuple(map(Option, step.wording.options.values())), asks_number=False)
    return found._replace(label=tally.progress(room, learners, step)) if step.card.challenge else found


def controls(room: Room, show: Show) -> h.Node:
    """For the presenter's bar."""
    private = h.a(href=f"teach?{show.kept[1:]}", target="_blank", title="Not for the projector")["Private view"]
    return remote.paces(room), private


def card_foot(room: Room, show: Show) -> h.Node:
    found = remote.buttons(room)
    return slide_html.card_foot(show, slide_html.turning(found.back, found.forward), remote.others(found))


def without_card(room: Room, show: Show, learners: Sequence[Member], test: exam_slide.Summary | None) -> h.Element:
    here, turns = _arrivals(learners), remote.buttons(room)[:2]
    if test and show.slide.kind == "test":
        return exam_slide.slide(show, test, slide_html.turning(*turns))
    greeting = h.b[f"{words.count(len(here), 'learner')} here"], [h.span[alias] for alias in here[:MOST_GREETED]]
    return slide_html.without_card(show, turns, show.slide.kind == "title" and h.p(".bl-arrivals")[greeting])
