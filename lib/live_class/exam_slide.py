"""A test on the projector, without names, and the teacher's buttons for it."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import htpy as h

from lib.figures import words
from lib.live_class import exam, tally
from lib.live_class.exam import Answer, ClassExam, Paper
from lib.live_class.room import YES, Room
from lib.live_class.state import LiveClass
from lib.markup.elements import MAIN, Button, popover_parts
from lib.plans import slide_html
from lib.plans.slides import Show

MOST_BARS, MOST_METHODS = 6, 2


class SkillMarks(NamedTuple):
    title: str
    right: int
    asked: int
    methods: tuple[tuple[str, int], ...]  # the commonest wrong ones, and how often each was used


class Summary(NamedTuple):
    """All that the slide takes from the learners."""

    length: int
    is_closed: bool
    answered: tuple[int, ...]  # by each learner, in order of size
    finished: int  # how many have seen their marks
    skills: tuple[SkillMarks, ...]  # empty while the test is open


def by_skill(begun: ClassExam, everyones: Sequence[Sequence[Answer]]) -> tuple[SkillMarks, ...]:
    """The hardest first. A learner who answered nothing didn't take the test, and is left out."""
    given: dict[str, list[Answer]] = {}
    for answers in filter(exam.answered, everyones):
        for number, answer in enumerate(answers, 1):
            given.setdefault(begun.skill(number).title, []).append(answer)
    found = []
    for title, answers in given.items():
        methods = Counter(sorted(answer.method for answer in answers if answer.method)).most_common(MOST_METHODS)
        found.append(SkillMarks(title, exam.mark(answers), len(answers), tuple(methods)))
    return tuple(sorted(found, key=lambda each: each.right / each.asked))


def summary(live: LiveClass, room: Room) -> Summary | None:
    """None unless phones are showing the test."""
    if not (begun := exam.showing(room)):
        return None
    papers = [(Paper(begun, live, member.id), member) for member in tally.members(live, room)]
    everyones = [
        paper.answers for paper, member in papers if member.silence < tally.SITTING_MS or exam.answered(paper.answers)
    ]
    return Summary(
        len(begun.questions),
        bool(begun.closed),
        tuple(sorted(map(exam.answered, everyones))),
        sum(bool(paper.finished) for paper, _ in papers),
        by_skill(begun, everyones) if begun.closed else (),
    )


def progress(found: Summary) -> str:
    done = found.answered.count(found.length)
    return f"{done} of {len(found.answered)} {'has' if done == 1 else 'have'} answered every question"


def _bar(label: h.Node, count: h.Node, share: float, tone: str = "") -> h.Element:
    return h.div(".bl-tally", data_tone=tone, style=f"--share: {share:.1%}")[h.span[label], h.b[count]]


def _bars(found: Summary) -> h.Node:
    """None and all have a bar each, and the numbers between them share the rest."""
    width = -(-(found.length - 1) // (MOST_BARS - 2)) or 1
    between = [range(low, min(low + width, found.length)) for low in range(1, found.length, width)]
    bars = []
    for group in reversed([range(1), *between, range(found.length, found.length + 1)]):
        count = sum(each in group for each in found.answered)
        label = f"{group[0]} to {group[-1]} questions" if len(group) > 1 else words.count(group[0], "question")
        bars.append(_bar(label, words.count(count, "learner"), count / (len(found.answered) or 1)))
    return h.div(".bl-answered")[bars]


def marks(skills: Sequence[SkillMarks]) -> h.Element:
    rows = [
        h.li[
            _bar(each.title, f"{each.right} of {each.asked} right", each.right / each.asked, "right"),
            h.p[[h.span[h.b[f"{count} ×"], " ", method] for method, count in each.methods]],
        ]
        for each in skills
    ]
    return h.ol(".bl-skill-marks", tabindex="0", aria_label="Marks by skill")[rows]


def switch(found: Summary) -> h.Node:
    """Closes the test or reopens it. It asks first, and no key or clicker presses it."""
    if found.is_closed:
        label, order = "Reopen the test", Button("Yes, reopen it", "closed", "", "", look=MAIN)
        said = "Nobody has seen their marks or solutions yet, so everyone can carry on."
        if found.finished:
            said = (
                f"Learners who have seen their marks and solutions: {found.finished}. Their answers are final. "
                "The others can carry on, but may have seen a neighbour's solutions."
            )
    else:
        label, order = "Close the test", Button("Yes, close it", "closed", YES, "", look=MAIN)
        said = f"{progress(found)}. Once you close the test, learners can see their marks and solutions."
    name = f"bl-switch-{found.is_closed:d}"  # so that it goes away if another device was quicker
    opener = h.button(".bl-button", type="button", popovertarget=name)[f"{label}…"]
    ways = h.div(".bl-ways")[h.button(".bl-button", type="button", popovertarget=name)["Not now"], order.html()]
    question = h.div(".bl-sheet", id=name, popover=True)[
        popover_parts(name, h.strong(".bl-subject")[f"{label}?"], h.p[said], ways)
    ]
    return h.div(".bl-switch")[opener, question]


def slide(show: Show, found: Summary, turning: h.Node) -> h.Element:
    label = h.small[show.slide.slot and show.slide.slot.name]
    inner: h.Node = h.div[label, h.h1[progress(found)], _bars(found)], slide_html.invitation(show)
    if found.is_closed:
        takers = sum(map(bool, found.answered))
        title = f"How {words.count(takers, 'learner')} did" if takers else "Nobody answered"
        inner = h.div(".bl-whole")[label, h.h1[title], marks(found.skills)]
    return h.section(".bl-slide", data_kind="test", data_slide=show.slide.name)[inner, h.footer[turning, switch(found)]]
