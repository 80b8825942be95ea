"""The teacher's private view of a live class. All that learners wrote is escaped here."""

from html import escape

from lib.classroom.live import leading, tally
from lib.classroom.live.desk import Desk
from lib.classroom.live.leading import Move
from lib.classroom.live.room import Room
from lib.classroom.live.tally import Member
from lib.classroom.record import standing
from lib.classroom.slides import Show
from lib.figures import words
from lib.markup import live_slide, presenter
from lib.markup.elements import phrase
from lib.markup.live_slide import button


def remote(desk: Desk) -> str:
    """The slide that is showing, and the buttons that move the class."""
    room, step = desk.room, desk.room.slide.step
    place = f"Slide {list(room.slides).index(room.slide.name) + 1} of {len(room.slides)}"
    question = f"<p>{phrase(step.deck.wording(step.card).prose)}</p>" if step and step.card.challenge else ""
    others = "".join(button(move, "bl-other") for move in leading.moves(room).others)
    trouble = f'<p class="bl-trouble" role="status">{escape(desk.trouble)}</p>' * bool(desk.trouble)
    return (
        f'{trouble}<section class="bl-desk">{live_slide.paces(room)}<small>{place}</small>'
        f"<h2>{presenter.label(room.slide)}</h2>{question}"
        f'<div class="bl-remote">{live_slide.turning(room)}</div><nav>{others}</nav></section>'
    )


def answers(desk: Desk) -> str:
    step = desk.room.slide.step
    if not step or not step.card.challenge:
        return ""
    stage, split = desk.room.stage(step), ""
    if step.card.is_question:
        split = live_slide.bars(tally.split(desk.members, step, stage.rounds))
        split += '<p class="bl-quiet">Only you can see this split.</p>' * (not stage.shown)
    return f'<section class="bl-desk"><small>{live_slide.progress(desk, step)}</small>{split}</section>'


def notes(show: Show) -> str:
    return f'<section class="bl-desk bl-desk-notes"><small>Notes</small>{presenter.notes(show)}</section>'


def _who(member: Member) -> str:
    return f"<bdi>{escape(member.name or member.alias)}</bdi>" + f" <u>{escape(member.alias)}</u>" * bool(member.name)


def _row(room: Room, member: Member) -> tuple[int, str, str]:
    """With what it is sorted by: those who need the teacher come first."""
    step = room.slide.step if room.pace == "paced" else tally.place(room, member)
    where = phrase(step.deck.wording(step.card).title) if step and room.pace != "paced" else ""
    rank, tone, state = 1, "", ""
    if member.away:
        rank, state = 3, "away"
    elif step and (trouble := tally.trouble(room, member, step)):
        rank, tone, state = 0, "stuck", f"stuck: {trouble}"
    elif step and step.card.is_question and tally.ballot(member.entries, step, room.stage(step).rounds):
        rank, tone, state = 2, "done", "answered"
    elif step and not step.card.is_question and standing(member.entries, *step).outcome == "solved":
        rank, tone, state = 2, "done", "done"
    remove = button(Move("Remove", "remove", member.id), "bl-other")
    row = f'<li data-tone="{tone}"><div>{_who(member)}<span>{where}</span></div><em>{state}</em>{remove}</li>'
    return rank, (member.name or member.alias).casefold(), row


def roster(desk: Desk) -> str:
    room = desk.room
    rows = sorted(_row(room, member) for member in desk.members)
    removed = "".join(
        f"<li><div>{_who(member)}</div><em>removed</em>{button(Move('Undo', 'readmit', member.id), 'bl-other')}</li>"
        for member in desk.everyone
        if member.id in room.removed
    )
    stuck = sum(rank == 0 for rank, *_ in rows)
    heading = words.count(len(rows), "learner") + f" · {stuck} stuck" * bool(stuck)
    listed = "".join(row for *_, row in rows) + removed
    return f'<section class="bl-desk"><small>{heading}</small><ul class="bl-roster">{listed}</ul></section>'
