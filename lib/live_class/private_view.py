"""What only the teacher sees of a live class, and the list of their classes."""

from collections.abc import Sequence
from datetime import datetime, tzinfo
from functools import lru_cache
from typing import NamedTuple

import htpy as h
from markupsafe import Markup

from lib.browser.typed import alphabetical
from lib.cards.card_html import tallies
from lib.figures import words
from lib.lesson_kit.links import LOCAL_ADVICE, is_local
from lib.live_class import exam_slide, remote, tally
from lib.live_class.keys import Key
from lib.live_class.limits import KEPT_DAYS
from lib.live_class.room import YES, Room
from lib.live_class.tally import Member
from lib.markup.elements import Button, alert, form, link, phrase, qr_code, written
from lib.plans import plans, presenter, slide_html
from lib.plans.slides import Show

RANKS = ("stuck", "", "done", "away", "removed")  # those who need the teacher come first


class Row(NamedTuple):
    id: str
    alias: str
    name: str
    tone: str
    state: str
    where: str = ""


def _row(room: Room, member: Member) -> Row:
    step = room.slide.step if room.pace != "free" else tally.whereabouts(room, member)
    tone, state = "", ""
    if room.has_removed(member.id):
        tone = state = "removed"
    elif step and step.card.challenge and tally.has_done(room, member, step):
        tone, state = "done", "answered" if step.card.is_question else "done"
    elif member.silence > tally.AWAY_MS:
        tone = state = "away"
    elif step and (why := tally.difficulty(room, member, step)):
        tone, state = "stuck", f"stuck: {why}"
    return Row(
        member.id, member.alias, member.name, tone, state, step.wording.title if step and room.pace == "free" else ""
    )


def rows(room: Room, everyone: Sequence[Member]) -> tuple[Row, ...]:
    found = (_row(room, member) for member in everyone)
    return tuple(sorted(found, key=lambda row: (RANKS.index(row.tone), alphabetical(row.name or row.alias))))


@lru_cache(maxsize=2048)
def _drawn(row: Row) -> Markup:
    label, value = ("Undo", "") if row.tone == "removed" else ("Remove", YES)
    who = h.div[h.bdi[row.name or row.alias], row.name and (" ", h.u[row.alias]), h.span[phrase(row.where)]]
    return written(
        h.li(data_tone=row.tone)[who, h.em[row.state], Button(label, "removed", value, row.id, look="bl-other").html()]
    )


def _box(label: str, *inner: h.Node, look: str = "") -> h.Element:
    return h.section(class_=["bl-box", look])[h.small[label], inner]


def _remote(room: Room, show: Show) -> h.Element:
    step, found = room.slide.step, remote.buttons(room)
    return h.section(".bl-box")[
        remote.paces(room),
        h.small[f"Slide {show.place + 1} of {len(show.slides)}"],
        h.h2[presenter.label(room.slide)],
        h.p[phrase(step.wording.prose)] if step and step.card.challenge else None,
        h.div(".bl-remote")[slide_html.turning(found.back, found.forward)],
        remote.others(found),
    ]


def _answers(room: Room, learners: Sequence[Member]) -> h.Node:
    if not (step := room.slide.step) or not step.card.challenge:
        return None
    secret = not room.stage(step).shown and h.p(".bl-quiet")["Only you can see this split."]
    split = step.card.is_question and (tallies(tally.split(room, learners, step)), secret)
    return _box(tally.progress(room, learners, step), split)


def private_link(secret: str, address: str, is_shown: bool, problem: str) -> h.Element:
    inner: h.Node = Button("The room can't see this screen: show the link", "link", YES).html()
    if is_shown:
        private = f"{address}/teach?key={secret}"
        inner = (
            qr_code(private),
            h.code[private],
            form("address", "The app's public address", "Change", address, maxlength=200),
            alert(phrase(problem or LOCAL_ADVICE * is_local(address))),
            Button("Hide the link", "link").html(),
        )
    warning = phrase("Whoever has the private link can run your class and read its answers. **Never project it.**")
    return h.details(".bl-box.bl-private")[h.summary["Use this view on your phone"], h.p[warning], inner]


def the_class(
    room: Room, learners: Sequence[Member], roster: Sequence[Row], test: exam_slide.Summary | None, link_box: h.Element
) -> h.Element:
    stuck = sum(row.tone == "stuck" for row in roster)
    heading = words.count(len(learners), "learner") + f" · {stuck} stuck" * bool(stuck)
    notes = presenter.notes(show := Show(room.plan, room.slide, "", code=room.code))
    answers = _box(exam_slide.progress(test), exam_slide.switch(test)) if test else _answers(room, learners)
    return h.div(".bl-private-view")[
        h.div[_remote(room, show), answers],
        _box(heading, h.ul(".bl-roster", tabindex="0")[list(map(_drawn, roster))]),
        h.div[_box("Notes", notes, look="bl-notes"), link_box],
    ]


def bar(code: str, results: bool) -> h.Element:
    other = (f"teach?code={code}", "The class") if results else (f"teach?code={code}&slide=results", "Results")
    title = h.h1[h.small["Results" if results else "Private view"], " ", code]
    return h.header(".bl-bar")[title, link(*other, look="bl-aside")]


def keeping() -> h.Element:
    said = (
        f"The class is deleted {KEPT_DAYS} days after its last use, so download the gradebook to keep the marks. "
        "This browser holds a copy of the class and the key to it. If others use this computer, save the class as a "
        "file and take it off."
    )
    ways = (
        Button("Save the class as a file", "save"),
        Button("Take it off this computer", "forget"),
        Button("Delete this class", "deleted", YES, ""),
    )
    return _box("Keeping this class", h.p[said], h.div(".bl-ways")[[way.html() for way in ways]], look="bl-keeping")


def classes(keys: Sequence[Key], kept: str, zone: tzinfo) -> h.Element:
    """The live classes that this browser runs. `kept` is the end of the teacher's links."""
    items = []
    for key in keys:
        when = datetime.fromtimestamp(key.started / 1000, zone)
        facts = f"{when.day} {when:%b %Y, %H:%M} · {words.count(key.learners, 'learner')}"
        items.append(
            h.li[
                h.span[h.b[key.code], " ", plans.read(key.plan).title, h.small[facts]],
                link(f"present?code={key.code}{kept}", "Slides"),
                link(f"teach?code={key.code}{kept}", "Private view"),
                link(f"teach?code={key.code}&slide=results", "Results"),
            ]
        )
    return h.ul(".bl-classes", aria_label="Your classes")[items]
