"""A plan's front page for the learner, and its timetable for the teacher."""

from collections.abc import Mapping, Sequence
from html import escape

from lib.classroom.attempt import WHY
from lib.classroom.live.room import Room
from lib.classroom.plans import Plan, Slot, Step, clock
from lib.classroom.record import standing
from lib.figures import words
from lib.lesson_kit import course
from lib.markup.elements import drawing, link, segments
from lib.markup.start import summary


def _emblem(slug: str) -> str:
    return drawing(slug, "hero.svg") if slug == course.OPENING else drawing(slug)


def _still_to_do(plan: Plan, entries: Mapping[str, str], step: Step) -> str:
    """The link to what is left of this card, if anything is."""
    found = standing(entries, *step)
    if not (found.done if step.card.challenge else found.outcome == "seen"):
        return plan.link(step)
    return plan.link(step, ending=WHY) if step.deck.ask(step.card) and not found.sentence else ""


def _left(plan: Plan, entries: Mapping[str, str], steps: tuple[Step, ...]) -> list[str]:
    return [address for step in steps if (address := _still_to_do(plan, entries, step))]


def _tile(plan: Plan, entries: Mapping[str, str], run: Slot) -> str:
    outcomes = [standing(entries, *step).outcome for step in run.steps]
    inner = (
        f'{_emblem(run.slug)}<div><h3>{escape(run.name)}</h3><span class="bl-steps">{segments(outcomes)}</span>'
        f"<small>{summary(outcomes)}</small></div>"
    )
    return link([*_left(plan, entries, run.steps), plan.link(run.steps[0])][0], inner, "bl-tile")


def _progress(plan: Plan, entries: Mapping[str, str]) -> str:
    done = sum(standing(entries, *step).done for step in plan.challenges)
    written = sum(bool(standing(entries, *step).sentence) for step in plan.asking)
    sentences = f", and written {written} of {words.count(len(plan.asking), 'sentence')}" * bool(plan.asking)
    return f"You have finished {done} of {words.count(len(plan.challenges), 'challenge')}{sentences}."


def begun(plan: Plan, entries: Mapping[str, str]) -> bool:
    return any(standing(entries, *step).outcome != "not started" for step in plan.steps)


def welcome(plan: Plan, entries: Mapping[str, str]) -> str:
    left = _left(plan, entries, plan.steps)
    if not begun(plan, entries):
        title, button = "Let’s draw some boundaries", link(left[0], "Start", "bl-button bl-main")
        lead = f"Your teacher chose {words.count(len(plan.steps), 'short card')} for you. Wrong guesses are welcome."
    elif left:
        title, lead = "Your progress", _progress(plan, entries)
        button = link(left[0], "Carry on", "bl-button bl-main")
    else:
        title, lead, button = "You did it all", _progress(plan, entries), ""
    ways = f'<div class="bl-ways">{button}</div>'
    return f'<section class="bl-hero bl-front"><div><h1>{title}</h1><p>{lead}</p>{ways}</div></section>'


def runs(plan: Plan, entries: Mapping[str, str]) -> str:
    tiles = "".join(_tile(plan, entries, run) for run in plan.runs)
    return f'<section class="bl-course bl-front"><div>{tiles}</div></section>'


def _row(start: int, slot: Slot) -> str:
    emblem, cards = (_emblem(slot.slug), words.count(len(slot.steps), "card")) if slot.steps else ("", "")
    name = f'<th scope="row">{escape(slot.name)}<small>{cards}</small></th>'
    return f"<tr><td>{clock(start)}</td><td>{emblem}</td>{name}<td>{slot.minutes} min</td></tr>"


def timetable(plan: Plan) -> str:
    rows = "".join(map(_row, plan.starts, plan.slots))
    end = f'<tfoot><tr><td>{clock(plan.minutes)}</td><td></td><th scope="row">The end</th><td></td></tr></tfoot>'
    return f'<table class="bl-timetable" aria-label="Timetable">{rows}{end}</table>'


def classes(rooms: Sequence[Room], kept: str) -> str:
    """The live classes that this browser runs. `kept` is the end of the teacher's links."""
    rows = "".join(
        f"<li><span><b>{room.code}</b> {escape(room.plan.title)}</span>"
        f"{link(f'present?code={room.code}{kept}', 'Slides')}{link(f'teach?code={room.code}{kept}', 'Private view')}"
        f"{link(f'teach?code={room.code}&slide=results', 'Results')}</li>"
        for room in rooms
    )
    return f'<ul class="bl-classes" aria-label="Your classes">{rows}</ul>'
