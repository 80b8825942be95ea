"""What the projector shows: a card's words as a slide, and the slides that have no card."""

from html import escape
from typing import Any

from lib.classroom.attempt import Attempt
from lib.classroom.plans import WRITING_MINUTES, Plan, Slot
from lib.classroom.slides import Show
from lib.figures import words
from lib.lesson_kit import course
from lib.lesson_kit.cards import Calculate, Predict
from lib.lesson_kit.scene import S
from lib.lesson_kit.text import Text
from lib.markup import card
from lib.markup.bar import PRODUCT
from lib.markup.elements import drawing, phrase, prose, qr_code

ICONS = {"back": "M12.5 4l-6 6 6 6", "forward": "M7.5 4l6 6-6 6"}


def key_button(key: str, label: str, does: str, look: str = "") -> str:
    """The keyboard and a clicker press it too."""
    icon = f'<svg viewBox="0 0 20 20" aria-hidden="true"><path d="{ICONS[key]}"/></svg>'
    inner = icon if key == "back" else label + icon
    named = f'aria-label="{label}" title="{label}"'
    return f'<button type="button" class="bl-button bl-turn {look}" data-key="{key}" {named} {does}>{inner}</button>'


def _going(address: str) -> str:
    return f'data-go="{escape(address)}"'


def _back(show: Show) -> str:
    before = show.beside(-1)
    return key_button("back", "Back", _going(show.link(before))) if before else ""


def _next(show: Show, carried: str = "") -> str:
    after = show.beside(1)
    return key_button("forward", "Next", _going(show.link(after) + carried), "bl-main") if after else ""


def _typed(url: str) -> str:
    """Without what a browser adds by itself, and free to break before its last part."""
    return escape(url.removeprefix("https://")).replace("/?", "<wbr>/?").replace(",", ",<wbr>")


def _invitation(show: Show) -> str:
    url = show.learners_link
    said = f"Scan the code, or type<strong>{_typed(url)}</strong>"
    if show.code:
        said = f'Join with code<b class="bl-code">{show.code}</b>at<strong>{_typed(url.partition("?")[0])}</strong>'
    return f'<div class="bl-invitation">{qr_code(url)}<p>{said}</p></div>'


def corner(show: Show) -> str:
    url = show.learners_link
    return (
        f'<button type="button" class="bl-corner" popovertarget="bl-large-code" data-key="q" title="Enlarge (Q)">'
        f'{qr_code(url)}</button><div id="bl-large-code" popover>{_invitation(show)}</div>'
    )


def _options(attempt: Attempt[Any]) -> str:
    """They stay on the slide, with the right one ticked."""
    chosen, right, rows = attempt.standing.first, attempt.card.right_option, []
    for key, option in attempt.deck.wording(attempt.card).options.items():
        tone = "right" if key == right else "wrong" if key == chosen else ""
        sign = f"<b>{card.SIGNS[tone]}</b> " if tone else ""
        rows.append(f'<div class="bl-button bl-option" data-tone="{tone}">{sign}{phrase(option)}</div>')
    return "".join(rows)


def _turning(show: Show, attempt: Attempt[S], scene: S) -> str:
    """Forward shows the answer before it leaves, and Back takes the answer away again."""
    if attempt.card.challenge and not attempt.standing.done:
        label = "Show the answer" if attempt.card.is_question else "Show one way"
        return _back(show) + key_button("forward", label, 'data-act="show"', "bl-main")
    after = show.beside(1)
    inherits = after.step.card.inherits if after and after.step and after.step.deck is attempt.deck else ()
    again = _going(show.link(show.slide) + card.carried(scene, attempt.card.inherits))
    back = key_button("back", "Ask again", again) if attempt.card.challenge else _back(show)
    return back + _next(show, card.carried(scene, inherits))


def slots(show: Show, attempt: Attempt[S], scene: S) -> dict[str, str]:
    """The learner's card, in words for a room."""
    deck, shown, found = attempt.deck, attempt.card, card.slots(attempt, scene)
    if shown.is_question and not attempt.waiting:
        why = prose(deck.words(shown, "why"), deck.text, f"{shown.key} / why")
        found["words"] = f'{card.heading("The answer", deck.wording(shown).title)}<div class="bl-why">{why}</div>'
        if isinstance(shown.challenge, Predict):
            found["answers"] = _options(attempt)
    elif not isinstance(shown.challenge, Calculate) and not shown.reached(scene):
        found["verdict"] = ""
    lead = "<p>Scan to try it yourself</p>"
    return found | {"onward": f"{corner(show)}<div>{lead}{_turning(show, attempt, scene)}</div>"}


def _title(show: Show) -> str:
    text = Text(course.OPENING)
    lessons = "".join(
        f"<li>{drawing(slug)}<span>{escape(Text(slug)['name'])}</span></li>" for slug in show.plan.lessons
    )
    return (
        f'<div><small>{PRODUCT}</small><h1>{phrase(text["question"])}</h1><ol class="bl-route">{lessons}</ol></div>'
        + _invitation(show)
    )


def _end(show: Show) -> str:
    thanks = "<div><small>Well done</small><h1>Thank you for drawing the line.</h1>"
    if show.code:
        more = f"<p>There are more lessons to try at <strong>{_typed(show.address)}</strong></p>"
        return f"{thanks}{more}</div>{drawing(course.OPENING, 'hero.svg')}"
    return (
        f"{thanks}"
        "<p>Your answers are kept on your own device. Open this link to finish any cards that you skipped, "
        "and press <strong>Hand in</strong> if your teacher asks for your work.</p></div>" + _invitation(show)
    )


def _pause(slot: Slot) -> str:
    minutes = words.count(slot.minutes, "minute")
    if slot.kind == "break":
        said = f"<small>Break</small><h1>Stretch your legs.</h1><p>We carry on in {minutes}.</p>"
        return f"<div>{said}</div>{drawing(course.OPENING, 'hero.svg')}"
    return (
        f"<div><small>Pencil exercise · {minutes}</small><h1>Now do it by hand.</h1>"
        f"<p>Find the pencil exercise for <strong>{escape(course.title(slot.slug))}</strong> on your worksheet. "
        f"Try it alone first, and then compare with a neighbour.</p></div>{drawing(slot.slug)}"
    )


def claims(plan: Plan) -> str:
    return f'<ol class="bl-claims">{"".join(f"<li>{phrase(each.claim)}</li>" for each in plan.mistakes())}</ol>'


def _quiz(show: Show, slot: Slot) -> str:
    mistakes, time_for = show.plan.mistakes(), slot.minutes // WRITING_MINUTES
    task = "Put each one right" if time_for >= len(mistakes) else f"Choose {time_for}, and put each one right"
    return (
        f"<div><small>Closing quiz · {words.count(slot.minutes, 'minute')}</small><h1>All of these are wrong.</h1>"
        f"<p>{task} in a sentence or two.</p></div>{claims(show.plan)}"
    )


def without_card(show: Show, footer: str = "") -> str:
    slide = show.slide
    if mistake := slide.mistake:
        number = show.plan.mistakes().index(mistake) + 1
        correction = prose(mistake.correction, Text(mistake.slug), "mistake")
        said = f'<small>Answer {number}</small><h1>{phrase(mistake.claim)}</h1><div class="bl-why">{correction}</div>'
        inner = f"<div>{said}</div>{drawing(mistake.slug)}"
    elif slide.slot:
        inner = _quiz(show, slide.slot) if slide.kind == "quiz" else _pause(slide.slot)
    else:
        inner = _title(show) if slide.kind == "title" else _end(show)
    turning = f"<footer>{footer or _back(show) + _next(show)}</footer>"
    return f'<section class="bl-slide" data-kind="{slide.kind}" data-slide="{slide.name}">{inner}{turning}</section>'
