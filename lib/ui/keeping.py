"""A learner's work as a whole: handing it in, saving, loading and erasing it, and making way for someone else."""

from datetime import datetime

import htpy as h

from lib.browser import typed
from lib.browser.browser import Tap
from lib.lesson_kit import course
from lib.lesson_kit.text import Text
from lib.marking import hand_in
from lib.markup.elements import Button, alert, file_button, form, phrase
from lib.plans.plans import Plan
from lib.practice.homework import Homework
from lib.ui.card_page import SOMEONE_ELSE
from lib.ui.page import Tab, zone

NOT_WORK = "That file has no saved work in it. Choose one that you got from “Hand in” or “Download my results”."


def hear(tab: Tab, plan: Plan | Homework | None, said: dict[str, h.Node]) -> None:
    """`said` holds the replies to the last tap, by their place on the page."""
    if taps := tab.browser.taps("file", "erase", "unerase", "switch", "back", "hand-in", "rename"):
        said.clear()
    for tap in taps:
        said |= _handing_in(tab, plan, tap) if plan and tap.kind in ("hand-in", "rename") else _keeping(tab, tap)


def _keeping(tab: Tab, tap: Tap) -> dict[str, h.Node]:
    learner = tab.learner
    match tap.kind:
        case "file":
            try:
                learner.load(hand_in.read_log(tap.content))
            except ValueError:
                return {"foot": alert(NOT_WORK)}
            return {"foot": alert("Your work is loaded. Carry on where you left off.", tone="good")}
        case "erase":
            learner.erase()
            return {
                "foot": alert("Your results are erased from this browser.", Button("Undo", "unerase"), tone="plain")
            }
        case "unerase":
            learner.restore()
            return {"foot": alert("Your results are back.", tone="good")}
        case "switch" | "back":
            learner.switch(tap.value if tap.kind == "back" else None)
    learner.confirm()
    return {}


def _handing_in(tab: Tab, plan: Plan | Homework, tap: Tap) -> dict[str, h.Node]:
    learner, name = tab.learner, typed.name(tap.value)
    if not name:
        return {"hand-in": alert(typed.NO_NAME)}
    if tap.kind == "hand-in" and learner.name and typed.folded(name) != typed.folded(learner.name):
        corrected = Button(f"They are mine: hand in as {name}", "rename", name)
        return {
            "hand-in": alert(f"These answers were saved as {learner.name}'s.", corrected, SOMEONE_ELSE, tone="plain")
        }
    learner.identify(name)
    learner.confirm()
    file_name, content = hand_in.write(learner.log, plan, datetime.now(zone()))
    tab.browser.offer(file_name, content)
    return {"hand-in": alert(f"Now send your teacher the file {file_name}. It is in your downloads.", tone="good")}


def foot(tab: Tab, said: dict[str, h.Node], in_plan: bool = False) -> h.Element:
    learner, ways = tab.learner, list[h.Node]()
    if learner.log and not in_plan:
        ways += [Button("Download my results", "results").html(), Button("Erase my results", "erase").html()]
    ways.append(file_button("Load my file"))
    for other in learner.others:
        when = datetime.fromtimestamp(other.at / 1000, zone())
        label = f"Back to {other.value}'s work" if other.value else f"Back to the work of {when.day} {when:%b, %H:%M}"
        ways.append(Button(label, "back", other.about).html())
    ways.append(learner.has_work and SOMEONE_ELSE.html())
    kept = "Your results are kept in this browser only. To carry on elsewhere, save a file here and load it there."
    credits = not in_plan and h.p(".bl-quiet")[phrase(Text(course.OPENING)["credits"])]
    return h.footer(".bl-keeping")[h.p(".bl-quiet")[kept], h.div(".bl-ways")[ways], h.div[said.get("foot")], credits]


def hand_in_box(tab: Tab, said: dict[str, h.Node], has_begun: bool) -> h.Element:
    question = "**Did your teacher ask for your work?** Hand it in as a small file. You can do this more than once."
    field = form("hand-in", "Your name", "Hand in", tab.learner.name, maxlength=typed.LONGEST_NAME, autocomplete="name")
    return h.section(".bl-box", hidden=not has_begun)[h.p[phrase(question)], field, said.get("hand-in")]
