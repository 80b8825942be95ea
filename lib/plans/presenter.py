"""The presenter's bar: the way out, the time, the list of slides and the teacher's notes."""

from functools import lru_cache
from itertools import groupby

import htpy as h
from markupsafe import Markup

from lib.lesson_kit import course
from lib.lesson_kit.deck import Step
from lib.lesson_kit.links import is_local
from lib.lesson_kit.text import Text, without_term_marks
from lib.markup.elements import link, phrase, prose, written
from lib.plans.plans import clock
from lib.plans.slides import Show, Slide

KEYS = (
    "Move with **→** and **←**, or with a clicker. **N** opens these notes, **J** lists the slides, "
    "**Q** enlarges the QR code and **F** fills the screen."
)
ADVICE = {
    "title": "Wait until everyone has the app open. One device between two is enough. The clock starts when you "
    "leave this slide, and a click on it says that you are on time.",
    "pencil": "The answer key has the worked answer for each variant. Keep three minutes to go over it.",
    "sitting": "Stop here, and open this slide again next time. The clock starts afresh when you leave it.",
    "data": "A laptop is best for this. Anyone without a table can take a sample. Ask each pair which of the checks "
    "their fit met, and leave five minutes for the notebook.",
    "break": "After the break, the QR code on the next slide brings everyone to the same card.",
    "test": "Everyone has the same kinds of question, with their own numbers. **Close the test** when time is up. "
    "Learners can then see their solutions, and this slide shows the marks by skill, without names.",
    "quiz": "Let everyone write first. The next slides have the answers, one at a time.",
    "correction": "Ask who wrote something like this, and who put it another way.",
    "end": "Learners who press **Hand in** get a file for you. The workshop page turns those files into a grid.",
}
LIVE_ADVICE = {
    "title": "Wait until everyone has joined. Latecomers can scan the code on any card's slide.",
    "sitting": "Stop here. Next time, open this class from the workshop page. Its code and its results stay the same.",
    "break": "Everyone keeps their place. Phones follow you again when you move on.",
    "end": "The grid and the gradebook are under **Results**, in your private view.",
}
VOTING = {
    False: "Ask for a show of hands, let neighbours argue, and then show the answer.",
    True: "Wait for the votes. If the room is split, let neighbours argue and press **Vote again**. Then reveal.",
}


def label(slide: Slide) -> h.Node:
    if slide.step:
        return phrase(slide.step.wording.title)
    if slide.mistake:
        return f"Answer: {Text(slide.mistake.slug)['name']}"
    return slide.slot.name if slide.slot else {"title": "Title", "end": "The end"}[slide.kind]


def _jump(show: Show, slide: Slide, *inner: h.Node, **attributes: h.Attribute) -> h.Element:
    return show.to(slide)._replace(look="").html(*inner, data_jump=slide.name, **attributes)


def _contents(show: Show) -> h.Node:
    sections = []
    for slot, group in groupby(show.slides, lambda slide: slide.slot):
        slides = list(group)
        heading = h.h2[
            h.time[clock(round(slides[0].begins))], " ", slot.name if slot and (slot.steps or slides[1:]) else None
        ]
        here: dict[str, h.Attribute] = {"aria-current": "page", "autofocus": True}
        sections.append(
            h.section[
                heading, [_jump(show, each, label(each), **here if each == show.slide else {}) for each in slides]
            ]
        )
    return sections


def _on_the_card(step: Step, live: bool) -> dict[str, str]:
    deck, card = step
    if not card.challenge:
        return {"How to run it": "There is nothing to answer here. Ask someone to say it in their own words."}
    notes = {"Once they have it": deck.words(card, "why")}
    if card.is_question:
        answer = f"**{step.in_words(step.solution).rstrip('.')}.** {deck.words(card, 'why')}"
        notes = {"How to run it": VOTING[live], "The answer": answer}
    replies = {f"If they say “{step.in_words(given)}”": step.reply_to(given) for given in step.wrong_answers}
    return notes | replies | {"If they are stuck": " ".join(deck.hints(card)), "Ask why": step.wording.ask}


def notes(show: Show) -> h.Node:
    """For the teacher alone."""
    slide, columns = show.slide, []
    if step := slide.step:
        columns.append(_on_the_card(step, bool(show.code)))
        if (slug := step.deck.slug) in course.COURSE:
            lesson = course.lesson(slug)
            columns.append({"In this lesson": lesson.text("show"), "Watch for": lesson.text("misconceptions")})
    else:
        columns.append({"On this slide": (ADVICE | LIVE_ADVICE if show.code else ADVICE)[slide.kind], "The keys": KEYS})
    text = Text(course.OPENING)
    return [
        h.div[
            [
                (h.h2[phrase(name)], prose(without_term_marks(words), text, "notes"))
                for name, words in column.items()
                if words
            ]
        ]
        for column in columns
        if any(column.values())
    ]


@lru_cache(maxsize=64)
def _parts(show: Show, saved: int) -> tuple[Markup, Markup]:
    """Before and after a live class's controls. They are large, and change only with the slide."""
    slide, plan = show.slide, show.plan
    run = [other for other in show.slides if other.slot == slide.slot and other.step]
    marks = [
        _jump(
            show,
            other,
            h.i(data_outcome=other.begins <= slide.begins and "seen"),
            aria_label=f"Card {place} of {len(run)}",
            aria_current=other == slide and "step",
        )
        for place, other in enumerate(run, 1)
    ]
    total, kind = plan.lengths[slide.sitting], "title" if slide.kind == "sitting" else slide.kind
    sitting = f"{plan.name} {slide.sitting}"  # each has a clock of its own
    times = {"plan": sitting, "begins": slide.begins, "ends": slide.ends, "total": total, "kind": kind}
    timer = h.button(
        ".bl-clock",
        {f"data-{name}": str(value) for name, value in times.items()},
        type="button",
        title="Click when you are on time",
    )
    before = h.span(".bl-where")[slide.slot and slide.slot.name], h.nav(".bl-steps", aria_label="Cards")[marks]
    after = (
        h.button(type="button", popovertarget="bl-contents", data_key="j", title="Jump (J)")["Jump"],
        h.button(type="button", popovertarget="bl-notes", data_key="n", title="Notes (N)")["Notes"],
        h.button(type="button", data_key="f", data_full_screen=True, title="Full screen (F)")["Full screen"],
        link(f"workshop?plan={plan.name}{show.kept}", "Exit", data_exit=True),
        h.nav("#bl-contents", aria_label="All slides", popover=True)[h.div[_contents(show)]],
        h.aside("#bl-notes", aria_label="Teacher's notes", popover=True)[h.div[notes(show)]],
    )
    return written(before, timer[f"{clock(0)} of {clock(total)}"]), written(after)


def bar(show: Show, live_controls: h.Node = None) -> h.Element:
    text = show.slide.step.deck.text if show.slide.step else Text(course.OPENING, "cards.md")
    before, after = _parts(show, text.saved)
    return h.header(".bl-bar.bl-presenting")[before, live_controls, after]


def warning(show: Show) -> str:
    is_useless = show.slide.kind == "title" and is_local(show.address)
    return "Phones can't open this address. Press Exit, and set the app's public address." * is_useless
