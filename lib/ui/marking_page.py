"""Marking homework: the teacher drops in the class's files."""

from collections import Counter
from functools import partial
from typing import Any

import htpy as h

from lib.figures import words
from lib.marking import gradebook, hand_in, practice, report
from lib.marking.gradebook import MOST_FILES, Remark
from lib.marking.submissions import files_in
from lib.marking.work import Practised, Work
from lib.markup import bar
from lib.markup.elements import Button, file_button
from lib.plans.plans import Plan
from lib.practice.homework import Homework
from lib.ui import chrome
from lib.ui.class_list_box import class_list_box
from lib.ui.page import Page, Tab, show_page

Files = dict[str, tuple[str, Work | Practised | str]]  # by tap and place in it: a name, and its work or its fault
INTRODUCTION = (
    "Drop in the files that your learners handed in, and see what the class understood. "
    "A learner can edit their file, so take this as feedback, not as an exam."
)


def show_marking() -> None:
    chrome.begin("Mark homework", "teacher.css")
    show_page(_page)


def _read(files: Files, content: bytes) -> Work | Practised | str:
    if sum(not isinstance(work, str) for _, work in files.values()) >= MOST_FILES:
        return f"Only {MOST_FILES} files are read at a time."
    try:
        return hand_in.read(content)
    except ValueError as problem:
        return str(problem)


def _take(tab: Tab, files: Files) -> None:
    for tap in tab.browser.taps("file", "leave-out"):
        if tap.kind == "leave-out":
            for each in [tap.value] if tap.value else list(files):
                files.pop(each, None)
            continue
        try:
            for place, (name, content) in enumerate(files_in(tap.about, tap.content)):
                files[f"{tap.id} {place}"] = name, _read(files, content)
        except ValueError as problem:
            files[tap.id] = tap.about, str(problem)


def _plan(tab: Tab, named: list[Plan | Homework]) -> tuple[Plan | Homework, h.Node]:
    """That of most files, unless the teacher chooses another."""
    found, chosen = {plan.name: plan for plan, _ in Counter(named).most_common()}, tab.kept("marked plan", list[str])
    chosen += [tap.value for tap in tab.browser.taps("plan")]
    plan = found.get(chosen[-1] if chosen else "") or next(iter(found.values()))
    choices = [
        Button(each.title, "plan", name, look="").html(aria_pressed=str(each == plan).lower())
        for name, each in found.items()
    ]
    return plan, len(found) > 1 and (
        h.p["These files are for different plans. Mark this one:"],
        h.div(".bl-paces")[choices],
    )


def _marked(tab: Tab, plan: Plan | Homework, files: list[Any]) -> tuple[h.Node, list[Remark]]:
    works, remarks = gradebook.gather(files, plan)
    if isinstance(plan, Homework):
        shown, marks, sheet = (
            practice.marked(plan, works),
            practice.marks(plan, works),
            partial(practice.gradebook, plan),
        )
    else:
        shown, marks, sheet = (
            report.report(plan, works),
            gradebook.marks(plan, works),
            partial(gradebook.gradebook, plan),
        )
    if tab.browser.taps("gradebook"):
        tab.browser.offer(*sheet(works))
    return (shown, class_list_box(tab, [marks])), remarks


def _page(tab: Tab) -> Page:
    files: Files = tab.kept("hand-ins", dict)
    _take(tab, files)
    read = [(name, work) for name, work in files.values() if not isinstance(work, str)]
    remarks = [Remark(name, f"Left out. {why}") for name, why in files.values() if isinstance(why, str)]
    choice = marked = None
    if read:
        plan, choice = _plan(tab, [work.plan for _, work in read])
        marked, more = _marked(tab, plan, read)
        remarks += more
    listed = [
        h.li[h.bdi[name], Button("Leave out", "leave-out", tap, look="bl-other").html()]
        for tap, (name, _) in files.items()
    ]
    body = h.div(".bl-marking")[
        h.h1["Mark homework"],
        h.p[INTRODUCTION],
        file_button(f"Drop up to {MOST_FILES} of the class's files here, or a ZIP of them.", "bl-drop", multiple=True),
        h.p(".bl-quiet")["The files are held in the server's memory for this tab only. Keep your own copies."],
        h.details(".bl-files", hidden=not files)[
            h.summary[words.count(len(files), "file")],
            Button("Leave them all out", "leave-out", look="bl-other").html(),
            h.ul[listed],
        ],
        h.div[report.remarks(remarks), choice],
        marked,
    ]
    return Page(bar.plain(), body, "marking", files=[each.split()[0] for each in files])
