"""The teacher's buttons, which the projector and the private view share."""

from typing import NamedTuple

import htpy as h

from lib.lesson_kit.deck import Step
from lib.live_class import exam, overlay
from lib.live_class.room import EXPLAINED, Room
from lib.markup.elements import Button
from lib.plans.slides import TEST, Show


class Buttons(NamedTuple):
    back: Button | None
    forward: Button | None
    others: list[Button]


def buttons(room: Room) -> Buttons:
    """Forward goes through a card's stages before it leaves the card. Only a reset takes an answer back."""
    (back, onward), step = Show(room.plan, room.slide, "", code=room.code).turns(), room.slide.step
    if room.slide.kind == "test" and (begun := exam.of(room)) and not begun.closed:
        onward = None
    elif onward and onward.value == TEST and not exam.of(room):
        onward = onward._replace(label="Start the test" if room.plan.is_test else "Start the quiz")
    if not step or not step.card.challenge:
        return Buttons(back, onward, [])
    stage, noun = room.stage(step), overlay.noun(step.card)

    def order(label: str, kind: str, value: int) -> Button:
        return Button(label, kind, str(value), step.id)

    if step.card.is_question:
        resets = [order("Reset the vote", "take", room.unused_take(step))]
        resets += [order("Undo the reset", "take", stage.take - 1)] * bool(stage.take)
        if stage.shown:
            return Buttons(back, onward, resets)
        return Buttons(back, order("Reveal", "shown", 1), [order("Vote again", "vote", 2)] * (stage.vote == 1) + resets)
    again = [order("Back to the task", "shown", 0)] * bool(stage.shown)
    if stage.shown == EXPLAINED:
        return Buttons(back, onward, again)
    forward = order("Show one way", "shown", EXPLAINED)
    if noun:
        best = "Show the best fit" if overlay.has_best_fit(step.card) else "Show one way"
        forward = order((f"Show all {noun}s", best, "Explain")[stage.shown], "shown", stage.shown + 1)
    return Buttons(back, forward, again + ([onward._replace(label="Skip")] if onward else []))


def is_overlaid(room: Room, step: Step) -> bool:
    return 0 < room.stage(step).shown < EXPLAINED and bool(overlay.noun(step.card))


def others(found: Buttons) -> h.Element:
    return h.nav[[button._replace(look="bl-other").html() for button in found.others]]


def paces(room: Room) -> h.Element:
    each = [
        Button(label, "pace", pace, "", look="").html(aria_pressed=str(pace == room.pace).lower())
        for pace, label in room.paces.items()
    ]
    return h.div(".bl-paces", role="group", aria_label="The class's pace")[each]
