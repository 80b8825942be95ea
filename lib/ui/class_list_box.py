"""Where a teacher drops in their platform's class list, and gets it back with the marks."""

from collections.abc import Sequence
from pathlib import PurePath

import htpy as h

from lib.browser.browser import Tap
from lib.figures import words
from lib.marking.class_list import Marks, fill_in
from lib.markup.elements import alert, file_button
from lib.ui.page import Tab

KIND = "class-list"
HOW = (
    "Export the class list from the gradebook of Moodle, Canvas or another platform, and drop it here. You get it back "
    "with the marks in a new column, ready to import. A learner is found by their full name, email or student number."
)


def _named(lead: str, names: Sequence[str]) -> h.Node:
    return (
        bool(names)
        and h.div(".bl-remarks", tabindex="0")[h.strong[lead], h.ul[[h.li(dir="auto")[one] for one in names]]]
    )


def _fill(tab: Tab, tap: Tap, columns: Sequence[Marks]) -> h.Node:
    try:
        filled = fill_in(tap.content, columns)
    except ValueError as problem:
        return alert(str(problem))
    news = alert("Nobody on that list matches a learner here.")
    if filled.matched:
        tab.browser.offer(name := f"{PurePath(tap.about).stem}-with-marks.csv", filled.content)
        news = alert(
            f"{name} is in your downloads, with marks for {words.count(filled.matched, 'learner')}.", tone="good"
        )
    return (
        news,
        _named("No row is surely theirs, so enter these marks by hand", filled.unmatched),
        _named("These rows were left blank", filled.blank if filled.matched else ()),
    )


def class_list_box(tab: Tab, columns: Sequence[Marks]) -> h.Node:
    """What it says lasts until the marks are other learners'."""
    said: dict[object, h.Node] = tab.kept(KIND, dict)
    whose = tuple((column.title, *column.scores) for column in columns)
    for tap in tab.browser.taps(KIND):
        said.clear()
        said[whose] = _fill(tab, tap, columns)
    return (
        bool(columns)
        and h.section[
            h.h2["Marks for your platform"],
            h.p[HOW],
            file_button("Drop your class list here, or choose it.", "bl-drop", kind=KIND),
            h.div[said.get(whose)],
        ]
    )
