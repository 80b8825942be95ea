"""The presenter's bar: the way out, the time, the list of slides and the teacher's notes."""

from html import escape
from itertools import groupby

from lib.classroom.plans import Step, clock
from lib.classroom.slides import Show, Slide
from lib.lesson_kit import course
from lib.lesson_kit.cards import Calculate, Predict
from lib.lesson_kit.links import is_local
from lib.lesson_kit.text import Text, without_term_marks
from lib.markup.elements import link, phrase, prose

KEYS = (
    "Move with **→** and **←**, or with a clicker. **N** opens these notes, **J** lists the slides, "
    "**Q** enlarges the QR code and **F** fills the screen."
)
ADVICE = {
    "title": "Wait until everyone has the app open. One device between two is enough. The clock starts when you "
    "leave this slide, and a click on it says that you are on time.",
    "pencil": "The answer key has the worked answer for each variant. Keep three minutes to go over it.",
    "break": "After the break, the QR code on the next slide brings everyone to the same card.",
    "quiz": "Let everyone write first. The next slides have the answers, one at a time.",
    "correction": "Ask who wrote something like this, and who put it another way.",
    "end": "Learners who press **Hand in** get a file for you. The workshop page turns those files into a grid.",
}
LIVE_ADVICE = {
    "title": "Wait until everyone has joined. Latecomers can scan the code on any card's slide.",
    "break": "Everyone keeps their place. Phones follow you again when you move on.",
    "end": "The grid and the gradebook are under **Results**, in your private view.",
}
VOTING = {
    False: "Ask for a show of hands, let neighbours argue, and then show the answer.",
    True: "Wait for the votes. If the room is split, let neighbours argue and press **Vote again**. Then reveal.",
}


def label(slide: Slide) -> str:
    if step := slide.step:
        return phrase(step.deck.wording(step.card).title)
    if slide.mistake:
        return f"Answer: {escape(Text(slide.mistake.slug)['name'])}"
    return escape(slide.slot.name) if slide.slot else {"title": "Title", "end": "The end"}[slide.kind]


def _contents(show: Show) -> str:
    sections = []
    for slot, group in groupby(show.slides, lambda slide: slide.slot):
        slides = list(group)
        links = (
            link(show.link(slide), label(slide), more='aria-current="page" autofocus' * (slide == show.slide))
            for slide in slides
        )
        name = escape(slot.name) if slot and (slot.steps or len(slides) > 1) else ""
        start = f"<time>{clock(round(slides[0].begins))}</time>"
        sections.append(f"<section><h2>{start} {name}</h2>{''.join(links)}</section>")
    return "".join(sections)


def _on_the_card(step: Step, live: bool) -> dict[str, str]:
    deck, card = step
    notes, options = {}, deck.wording(card).options
    if isinstance(card.challenge, Predict):
        notes["How to run it"] = VOTING[live]
        notes["The answer"] = f"**{options[card.right_option]}.** {deck.words(card, 'why')}"
        wrong = (key for key in options if key != card.right_option)
        notes |= {f"If they say “{options[key]}”": deck.words(card, f"if {key}") for key in wrong}
    elif card.challenge:
        notes["The answer" if card.is_question else "Once they have it"] = deck.words(card, "why")
        notes["If they are stuck"] = " ".join(deck.hints(card))
    else:
        notes["How to run it"] = "There is nothing to answer here. Ask someone to say it in their own words."
    if isinstance(card.challenge, Calculate):
        for name, slip in card.challenge.slips.items():
            notes[f"If they get {slip(card.facts(card.end)):.3g}"] = deck.words(card, f"if {name}")
    return notes | {"Ask why": deck.ask(card)}


def notes(show: Show) -> str:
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
    return "".join(
        "<div>"
        + "".join(
            f"<h2>{phrase(heading)}</h2>{prose(without_term_marks(words), text, 'notes')}"
            for heading, words in column.items()
            if words
        )
        + "</div>"
        for column in columns
        if any(column.values())
    )


def _opener(name: str, label: str) -> str:
    key = label[0].lower()
    named = f'data-key="{key}" title="{label} ({key.upper()})"'
    return f'<button type="button" popovertarget="bl-{name}" {named}>{label}</button>'


def bar(show: Show, live_controls: str = "") -> str:
    slide, plan = show.slide, show.plan
    leave = link(f"workshop?plan={plan.name}{show.kept}", "Exit", more="data-exit")
    where = escape(slide.slot.name) if slide.slot else ""
    if slide.kind == "title" and is_local(show.address):
        where = "<em>Phones can't open this address. Exit, and set the public one.</em>"
    run = [other for other in show.slides if other.slot == slide.slot and other.step]
    marks = "".join(
        link(
            show.link(other),
            f'<i data-outcome="{"seen" if other.begins <= slide.begins else ""}"></i>',
            more=f'aria-label="Card {place} of {len(run)}"' + ' aria-current="step"' * (other == slide),
        )
        for place, other in enumerate(run, 1)
    )
    times = f'data-plan="{plan.name}" data-begins="{slide.begins}" data-ends="{slide.ends}" data-total="{plan.minutes}"'
    return (
        f'<header class="bl-bar bl-presenting"><span class="bl-where">{where}</span>'
        f'<nav class="bl-steps" aria-label="Cards">{marks}</nav>'
        f'<button type="button" class="bl-clock" {times} data-kind="{slide.kind}" title="Click when you are on time">'
        f"{clock(0)} of {clock(plan.minutes)}</button>{live_controls}"
        f"{_opener('contents', 'Jump')}{_opener('notes', 'Notes')}"
        f'<button type="button" data-key="f" data-full-screen title="Full screen (F)">Full screen</button>{leave}'
        f'<nav id="bl-contents" aria-label="All slides" popover><div>{_contents(show)}</div></nav>'
        f'<aside id="bl-notes" aria-label="Teacher\'s notes" popover><div>{notes(show)}</div></aside></header>'
    )
