"""The start page, and a plan's front page: the learner's way in, their progress, and their files."""

from datetime import datetime
from functools import partial

import htpy as h
import streamlit as st

from lib.browser import typed
from lib.browser.browser import Tap
from lib.cards import progress
from lib.lesson_kit import course
from lib.lesson_kit.text import Text
from lib.marking import hand_in
from lib.markup import bar
from lib.markup.elements import Button, alert, file_button, form, phrase
from lib.plans import plans
from lib.plans.front_page import Progress
from lib.plans.plans import Plan
from lib.ui import chrome
from lib.ui.card_page import SOMEONE_ELSE, show_cards, storage_warning, whose_work
from lib.ui.page import Page, Tab, show_page, zone

UNKNOWN_PLAN = "The plan in this link isn't one that we know. Check the link, or ask your teacher for it again."
NOT_WORK = "That file has no saved work in it. Choose one that you got from “Hand in” or “Download my results”."


def show_start() -> None:
    with chrome.naming_errors():
        display = chrome.begin(bar.PRODUCT)
        # A link may set this card's slider without naming the card.
        if key := display.learn or ("length" if "length" in st.query_params else ""):
            show_cards(course.OPENING, key, display.plan)
        else:
            show_page(partial(_page, display.plan, {}), cards_follow=True)


def _page(plan_name: str, said: dict[str, h.Node], tab: Tab) -> Page:
    """`said` holds the replies to the last tap, by their place on the page."""
    tab.learner.hear()
    if taps := tab.browser.taps("file", "erase", "unerase", "switch", "back", "hand-in", "rename"):
        said.clear()
    try:
        plan = plans.read(plan_name) if plan_name else None
    except ValueError:
        plan, said["top"] = None, alert(UNKNOWN_PLAN)
    for tap in taps:
        said |= _handing_in(tab, plan, tap) if plan and tap.kind in ("hand-in", "rename") else _keeping(tab, tap)
    if plan and (asking := whose_work(tab, plan, lambda: tab.learner.may_be_another)):
        return asking
    body = _plan(tab, plan, said) if plan else (progress.start_page(tab.learner.log), _foot(tab, said))
    top = bar.plain(), said.get("top"), storage_warning(tab)
    return Page(top, h.div(class_="bl-plan" if plan else "bl-start")[body], f"{plan_name} {tab.learner.log.name}")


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


def _handing_in(tab: Tab, plan: Plan, tap: Tap) -> dict[str, h.Node]:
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


def _foot(tab: Tab, said: dict[str, h.Node], in_plan: bool = False) -> h.Element:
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


def _plan(tab: Tab, plan: Plan, said: dict[str, h.Node]) -> h.Node:
    learner = tab.learner
    so_far = Progress(plan, learner.events_of)
    question = "**Did your teacher ask for your work?** Hand it in as a small file. You can do this more than once."
    field = form("hand-in", "Your name", "Hand in", learner.name, maxlength=typed.LONGEST_NAME, autocomplete="name")
    handing_in = h.section(".bl-box", hidden=not so_far.begun)[h.p[phrase(question)], field, said.get("hand-in")]
    return so_far.welcome(), handing_in, so_far.runs(), _foot(tab, said, in_plan=True)
