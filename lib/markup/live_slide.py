"""What the projector shows of a live class. No real name and no secret comes here."""

from html import escape
from typing import Any

from lib.classroom.live import leading, overlay, tally
from lib.classroom.live.desk import Desk
from lib.classroom.live.leading import Leading, Move
from lib.classroom.live.room import PACES, Room
from lib.classroom.live.tally import Row
from lib.classroom.plans import Step
from lib.classroom.record import standing
from lib.classroom.slides import Show
from lib.figures import words
from lib.lesson_kit.scene import S
from lib.markup import card, slide
from lib.markup.elements import phrase, prose

MOST_GREETED = 12


def telling(move: Move) -> str:
    return f'data-tell="{move.order}" value="{escape(move.value)}"'


def button(move: Move, look: str = "bl-button", more: str = "") -> str:
    return f'<button type="button" class="{look}" {telling(move)} {more}>{escape(move.label)}</button>'


def paces(room: Room) -> str:
    buttons = (
        button(Move(label, "pace", pace), "", f'aria-pressed="{str(pace == room.pace).lower()}"')
        for pace, label in PACES.items()
    )
    return f'<div class="bl-paces" role="group" aria-label="The class\'s pace">{"".join(buttons)}</div>'


def controls(desk: Desk, show: Show) -> str:
    """For the presenter's bar."""
    private = f'<a href="teach?{escape(show.kept[1:])}" target="_blank" title="Not for the projector">Private view</a>'
    return f'<em role="status">{escape(desk.trouble)}</em>' * bool(desk.trouble) + paces(desk.room) + private


def turning(room: Room) -> str:
    back, forward, _ = leading.moves(room)
    return (slide.key_button("back", back.label, telling(back)) if back else "") + (
        slide.key_button("forward", forward.label, telling(forward), "bl-main") if forward else ""
    )


def progress(desk: Desk, step: Step) -> str:
    """Says how many, and nothing of what they chose."""
    if step.card.is_question:
        rounds = desk.room.stage(step).rounds
        answered = [each for each in desk.members if tally.ballot(each.entries, step, rounds)]
        ending, lead = "answered", "Second vote · " * (rounds == 2)
    else:
        answered = [each for each in desk.members if standing(each.entries, *step).outcome == "solved"]
        ending, lead = "done it", ""
    present = len({each.id for each in answered} | {each.id for each in desk.members if not each.away})
    return f"{lead}{len(answered)} of {present} {'has' if len(answered) == 1 else 'have'} {ending}"


def bars(rows: list[Row]) -> str:
    """A bar for each answer, with the first vote as a thinner one under it if there were two."""
    totals = [sum(counts) or 1 for counts in zip(*(row.counts for row in rows), strict=True)]
    drawn = ['<p class="bl-rounds">first vote → <b>second vote</b></p>'] * (len(totals) == 2)
    for row in rows:
        shares = [count / total for count, total in zip(row.counts, totals, strict=True)]
        before = f"<s>{row.counts[0]} →</s> " * (len(totals) == 2)
        drawn.append(
            f'<div class="bl-tally" data-right="{row.right:d}" '
            f'style="--share: {shares[-1]:.1%}; --before: {shares[0] * (len(totals) == 2):.1%}">'
            f"<span>{'✓ ' * row.right}{phrase(row.words)}</span><b>{before}{row.counts[-1]}</b></div>"
        )
    return "".join(drawn)


def _vote(desk: Desk, attempt: Leading[Any], found: dict[str, str]) -> dict[str, str]:
    wording, stage = attempt.deck.wording(attempt.card), desk.room.stage(attempt.step)
    if stage.shown:
        return found | {"answers": bars(tally.split(desk.members, attempt.step, stage.rounds))}
    heading = card.heading(progress(desk, attempt.step), wording.title)
    options = (f'<div class="bl-tally"><span>{phrase(option)}</span></div>' for option in wording.options.values())
    asked = prose(wording.prose, attempt.deck.text, attempt.card.key)
    return found | {"words": heading + asked, "answers": "".join(options), "verdict": ""}


def _together(attempt: Leading[Any], everyone: tuple[Any, ...]) -> dict[str, str]:
    deck, shown, noun = attempt.deck, attempt.card, overlay.noun(attempt.card)
    wording, fitted, reached = deck.wording(shown), overlay.has_best_fit(shown), sum(map(shown.reached, everyone))
    title, said = wording.title, prose(wording.prose, deck.text, shown.key)
    met = f"{reached} of {len(everyone)} {'meets' if reached == 1 else 'meet'} the goal"
    key = f"<i data-room></i><span>Yours: {met}</span>"
    if attempt.best:
        key += f"<i></i><span>{f'The computer’s {noun}' if fitted else 'One way to do it'}</span>"
    if fitted and attempt.best:
        title, said = "Here is the best fit.", ""
    elif fitted and len(set(everyone)) > 1:
        title, said = f"So many different {noun}s. Which is best?", ""
    heading = card.heading(f"{words.count(len(everyone), noun)} from this room", title)
    whole = f'{heading}{said}<p class="bl-swatches" data-noun="{noun}">{key}</p>'
    return {"words": whole, "verdict": "", "answers": ""}


def slots(desk: Desk, show: Show, attempt: Leading[S], scene: S) -> dict[str, str]:
    found, wording = slide.slots(show, attempt, scene), attempt.deck.wording(attempt.card)
    if attempt.card.is_question:
        found = _vote(desk, attempt, found)
    elif attempt.everyone is not None:
        found |= _together(attempt, attempt.everyone)
    elif attempt.card.challenge:
        asked = prose(wording.prose, attempt.deck.text, attempt.card.key)
        found["words"] = card.heading(progress(desk, attempt.step), wording.title) + asked
    others = "".join(button(move, "bl-other") for move in leading.moves(desk.room).others)
    code = f"<p>Join with code <strong>{show.code}</strong></p>"
    return found | {"onward": f"{slide.corner(show)}<div>{code}{turning(desk.room)}<nav>{others}</nav></div>"}


def without_card(desk: Desk, show: Show) -> str:
    here = sorted(each.alias for each in desk.members if not each.away)
    names = "".join(f"<span>{escape(alias)}</span>" for alias in here[:MOST_GREETED] if show.slide.kind == "title")
    count = f"<b>{words.count(len(here), 'learner')} here</b>" * (show.slide.kind == "title")
    return slide.without_card(show, f'{turning(desk.room)}<p class="bl-arrivals">{count}{names}</p>')
