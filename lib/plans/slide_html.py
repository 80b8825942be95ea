"""What the projector shows: the foot of a card's slide, and the slides that have no card."""

import re

import htpy as h

from lib.figures import words
from lib.lesson_kit import course
from lib.lesson_kit.text import Text
from lib.markup.bar import PRODUCT
from lib.markup.elements import MAIN, Button, emblem, icon, phrase, prose, qr_code
from lib.plans.plans import WRITING_MINUTES, Plan
from lib.plans.slides import Show
from lib.plans.slots import Slot


def turning(back: Button | None, forward: Button | None) -> h.Node:
    """The keyboard and a clicker press these too."""

    def drawn(button: Button, key: str, look: str, *inner: h.Node) -> h.Node:
        return button._replace(look=f"{look} bl-turn").html(
            *inner, data_key=key, aria_label=button.label, title=button.label
        )

    return (
        back and drawn(back, "back", "bl-button", icon("M12.5 4l-6 6 6 6")),
        forward and drawn(forward, "forward", MAIN, forward.label, icon("M7.5 4l6 6-6 6")),
    )


def _typed(url: str) -> h.Element:
    """Without what a browser adds by itself, and free to break before its last part."""
    return h.strong[[(piece, h.wbr) for piece in re.split(r"(?=/\?)|(?<=,)", url.removeprefix("https://"))]]


def invitation(show: Show) -> h.Element:
    url = show.learners_link
    said: h.Node = "Scan the code, or type", _typed(url)
    if show.code:
        said = "Join with code", h.b(".bl-code")[show.code], "at", _typed(url.partition("?")[0])
    return h.div(".bl-invitation")[qr_code(url), h.p[said]]


def card_foot(show: Show, *buttons: h.Node) -> h.Node:
    corner = h.button(".bl-corner", type="button", popovertarget="bl-large-code", data_key="q", title="Enlarge (Q)")
    lead = ("Join with code ", h.strong[show.code]) if show.code else "Scan to try it yourself"
    large = h.div("#bl-large-code", popover=True)[invitation(show)]
    return corner[qr_code(show.learners_link)], large, h.div[h.p[lead], buttons]


def _way_to(show: Show, page: str) -> h.Element:
    url = f"{show.address.rstrip('/')}/{page}"
    return h.div(".bl-invitation")[qr_code(url), h.p["Scan the code, or type", _typed(url)]]


def _ahead(show: Show) -> h.Element:
    """The lessons of this sitting."""
    slots = show.plan.sittings[show.slide.sitting]
    slugs = dict.fromkeys(slot.slug for slot in slots if slot.steps and slot.slug in course.COURSE)
    return h.ol(".bl-route")[[h.li[emblem(slug), h.span[Text(slug)["name"]]] for slug in slugs]]


def _title(show: Show) -> h.Node:
    if show.plan.is_test:
        said = "Everyone gets their own numbers. " * bool(show.code) + "Have a calculator and some paper ready."
        side = invitation(show) if show.code else emblem(course.OPENING)
        return h.div[h.small[PRODUCT], h.h1[show.plan.title], h.p[said]], side
    return h.div[h.small[PRODUCT], h.h1[phrase(Text(course.OPENING)["question"])], _ahead(show)], invitation(show)


def _sitting(show: Show) -> h.Node:
    label = h.small[f"Sitting {show.slide.sitting + 1} of {len(show.plan.sittings)}"]
    said = h.p["Use the same device as before, and your answers will be there."]
    return h.div[label, h.h1["We carry on from here."], said, _ahead(show)], invitation(show)


def _data(show: Show, slot: Slot) -> h.Node:
    said = "Load a table or a sample, and read its checks. Then choose a threshold, and take the notebook home."
    label = h.small[f"{slot.name} · {words.count(slot.minutes, 'minute')}"]
    return h.div[label, h.h1["Now fit a table of your own."], h.p[said]], _way_to(show, course.AFTERWARDS)


def _end(show: Show) -> h.Node:
    thanks = h.small["Well done"], h.h1["Thank you for drawing the line."]
    if show.code and show.plan.practice:
        said = "Now practise these skills. Every problem has fresh numbers and a worked solution."
        return h.div[thanks, h.p[said]], _way_to(show, show.plan.practice)
    if show.code or show.plan.is_test:
        return h.div[thanks, h.p["There are more lessons to try at ", _typed(show.address)]], emblem(course.OPENING)
    said = (
        "Your answers are kept on your own device. Open this link to finish any cards that you skipped, and to "
        "practise. Press **Hand in** if your teacher asks for your work."
    )
    return h.div[thanks, h.p[phrase(said)]], invitation(show)


def _pause(slot: Slot) -> h.Node:
    minutes = words.count(slot.minutes, "minute")
    if slot.kind == "break":
        return h.div[h.small["Break"], h.h1["Stretch your legs."], h.p[f"We carry on in {minutes}."]], emblem(
            course.OPENING
        )
    said = (
        f"Find the pencil exercise for **{course.title(slot.slug)}** on your worksheet. "
        "Try it alone first, and then compare with a neighbour."
    )
    return h.div[h.small[f"Pencil exercise · {minutes}"], h.h1["Now do it by hand."], h.p[phrase(said)]], emblem(
        slot.slug
    )


def claims(plan: Plan) -> h.Element:
    return h.ol(".bl-claims")[[h.li[phrase(each.claim)] for each in plan.mistakes()]]


def _quiz(show: Show, slot: Slot) -> h.Node:
    task = "Put each one right in a sentence or two."
    if (time_for := slot.minutes // WRITING_MINUTES) < len(show.plan.mistakes()):
        task = f"Choose {time_for}, and put each one right in a sentence or two."
    label = h.small[f"Closing quiz · {words.count(slot.minutes, 'minute')}"]
    return h.div[label, h.h1["All of these are wrong."], h.p[task]], claims(show.plan)


def without_card(show: Show, turns: tuple[Button | None, Button | None], *more: h.Node) -> h.Element:
    slide = show.slide
    inner: h.Node
    if mistake := slide.mistake:
        label = h.small[f"Answer {show.plan.mistakes().index(mistake) + 1}"]
        why = h.div(".bl-why")[prose(mistake.correction, Text(mistake.slug), "mistake")]
        inner = h.div[label, h.h1[phrase(mistake.claim)], why], emblem(mistake.slug)
    elif slide.kind == "test":
        inner = h.div[h.h1["This test needs a newer Boundary Lab."]]
    elif slide.kind == "sitting":
        inner = _sitting(show)
    elif slot := slide.slot:
        inner = _quiz(show, slot) if slot.kind == "quiz" else _data(show, slot) if slot.kind == "data" else _pause(slot)
    else:
        inner = _title(show) if slide.kind == "title" else _end(show)
    footer = h.footer[turning(*turns), more]
    return h.section(".bl-slide", data_kind=slide.kind, data_slide=slide.name)[inner, footer]
