"""The teacher's pages of a live class: the projector, the private view and the results."""

from collections.abc import Callable, Hashable
from functools import partial

import htpy as h

from lib.lesson_kit.links import checked_address
from lib.lesson_kit.scene import write_link
from lib.live_class import exam_marks, exam_slide, keys, private_view, projector, remote, tally
from lib.live_class.codes import read_code
from lib.live_class.keys import ClassKeys, Key
from lib.live_class.limits import Refused
from lib.live_class.room import Room
from lib.live_class.state import LiveClass
from lib.live_class.teacher import POLL_SECONDS, Teacher
from lib.live_class.watchers import Watcher
from lib.marking import gradebook, report
from lib.markup import bar
from lib.markup.elements import MAIN, Button, alert, as_string, link, notice
from lib.plans import presenter, slides
from lib.plans.slides import Show
from lib.ui import address, chrome, database
from lib.ui.card_page import card_page
from lib.ui.class_list_box import class_list_box
from lib.ui.class_page import watch
from lib.ui.page import Page, Tab, show_page, zone
from lib.ui.share import own_address

TO_THE_WORKSHOP = link("workshop", "Go to the workshop page", look="bl-button")
NOT_STORED = "This browser won't keep your class, or the key to it."
OVERTAKEN = "The class had already moved on, so your last press was left out."
LOST = (
    "The server was reset, or the class was deleted on another device before that. "
    "This browser still has a copy, with the learners' names and answers."
)
WAITING = "Open it in the browser that started it, and bring it back there. This page will then carry on by itself."

Draw = Callable[[Tab, Teacher, LiveClass, Room], Page]
News = Callable[[LiveClass, Room], Hashable]


def _said(title: str, words: str, *more: h.Node) -> Page:
    return Page(bar.plain(), notice(title, words, h.div(".bl-ways")[more]), title)


def _teacher(tab: Tab, code: str) -> Teacher | None:
    """Only a browser that holds the class's secret has one."""
    held = ClassKeys(tab.browser)
    linked = Key(secret) if (secret := address.current().get("key")) else None
    if tab.browser.taps("unforget") and (forgotten := tab.swap("forgotten", None)):
        held.adopt(*forgotten)
    key = held.get(linked.code if linked else code) or linked
    return tab.kept(("teacher", key.secret), lambda: Teacher(tab.browser, key)) if key else None


def _without_room(teacher: Teacher, live: LiveClass) -> Page:
    if live.deleted and live.id == teacher.key.id:
        undo = bool(teacher.undone) and Button("Undo", "undelete").html()
        return _said(
            "The class is deleted", "All its answers are gone from the server and this browser.", undo, TO_THE_WORKSHOP
        )
    if not live.looked:
        return _said("One moment", live.trouble or "Looking for your class…")
    if not teacher.can_restore:
        return _said("This server doesn't have the class", WAITING, TO_THE_WORKSHOP)
    ways = Button("Bring the class back", "restore", look=MAIN), Button("Delete this copy", "forget")
    return _said("The server has lost this class", LOST, [way.html() for way in ways])


def _page(draw: Draw, news: News, gap: Callable[[Room], float], tab: Tab) -> Page:
    code = read_code(address.current().get("code", ""))
    if not (teacher := _teacher(tab, code)):
        if tab.kept("forgotten", lambda: None):
            undo = Button("Undo", "unforget").html()
            return _said(
                "The class is off this computer", "Close this tab to leave nothing behind.", undo, TO_THE_WORKSHOP
            )
        why = "It opens only in the browser that started the class, or one that was given the private link."
        return _said("This page is the teacher's", why, link(f"join?code={code}", "Join the class", look="bl-button"))
    try:
        live = database.classes().open(teacher.key.code)
    except Refused as problem:
        return _said("The class can't be opened", str(problem), TO_THE_WORKSHOP)
    database.classes().watchers.make_way(tab.browser.session)
    teacher.hear(live)
    if "key" in address.current() and live.id == teacher.key.id:
        address.move_to({"code": live.code})
    if teacher.is_leaving and (forgotten := teacher.leave(live)):
        tab.swap("forgotten", forgotten)
        address.move_to({"code": live.code})
        return _page(draw, news, gap, tab)
    if tab.browser.taps("save"):
        tab.browser.offer(*keys.as_file(teacher.key, live.whole()))

    def all_news() -> Hashable:
        room = live.room
        return live.looked, live.copy, live.trouble, live.deleted, room and (room.revision, news(live, room))

    room = live.room if live.id == teacher.key.id else None
    watcher = Watcher(live, all_news, gap(room) if room else 0.5, is_teacher=True)
    if room:
        revision, page = room.revision, draw(tab, teacher, live, room)
        unkept = tab.browser.blocked and alert(NOT_STORED, Button("Save it as a file", "save"))
        page.top = page.top, alert(live.trouble or OVERTAKEN * teacher.was_overtaken), unkept
        page.context["revision"], teacher.was_overtaken = revision, False
    else:
        page = _without_room(teacher, live)
    page.is_stored = teacher.is_stored
    return watch(tab, page, watcher, POLL_SECONDS)


def show_live_slides(public: str, kept: dict[str, str]) -> None:
    def news(live: LiveClass, room: Room) -> Hashable:
        return projector.news(room, tally.members(live, room)), exam_slide.summary(live, room)

    def gap(room: Room) -> float:
        return 1.5 if room.slide.step and remote.is_overlaid(room, room.slide.step) else 0.2

    show_page(partial(_page, partial(_slide, public, kept), news, gap), cards_follow=True)


def _slide(public: str, kept: dict[str, str], tab: Tab, teacher: Teacher, live: LiveClass, room: Room) -> Page:
    """The room says which slide is showing, so the teacher's phone can turn it too."""
    slide, learners = room.slide, tally.members(live, room)
    show = Show(room.plan, slide, public, f"&code={room.code}{slides.keeping(kept)}", room.code)
    top = presenter.bar(show, projector.controls(room, show)), alert(presenter.warning(show))
    query = {"code": room.code, "slide": slide.name} | kept
    before, step = tab.swap("led", (slide, stage := room.stage(slide.step))), slide.step
    if not step:
        address.move_to(query)
        return Page(top, projector.without_card(room, show, learners, exam_slide.summary(live, room)), slide.name)
    attempt, card, stays = projector.attempt(room, learners, step), step.card, bool(before and before[0] == slide)
    if moved_on := before != (slide, stage):
        carried = (*card.inherits, *(card.controls if stays and not card.is_question else ()))
        settings = {key: value for key, value in address.current().items() if key in carried}
        address.move_to(query | settings | (write_link(card.end, attempt.home) if attempt.done else {}))
    screen_of = partial(projector.screen, room, learners, attempt)
    page, *_ = card_page(tab, attempt, (), screen_of, plays=moved_on and stays)
    page.top, page.card = top, {**(page.card or {}), "onward": as_string(projector.card_foot(room, show))}
    return page


def show_private_view() -> None:
    display = chrome.begin("Your class", "teacher.css", "live.css")
    if display.slide == "results":
        show_page(partial(_page, _results, lambda live, _: live.version, lambda _: 10))
    else:
        link_box = {"address": display.address or own_address()}
        show_page(partial(_page, partial(_private_view, link_box), _roster_news, lambda _: 2))


def _roster_news(live: LiveClass, room: Room) -> Hashable:
    test = exam_slide.summary(live, room)
    return private_view.rows(room, tally.everyone(live)), test, test and exam_marks.rows(live, room)


def _marks(tab: Tab, live: LiveClass, room: Room) -> h.Node:
    rows = exam_marks.rows(live, room)
    if rows and tab.browser.taps(exam_marks.DOWNLOAD):
        tab.browser.offer(*exam_marks.as_file(rows))
    return exam_marks.report(rows)


def _private_view(link_box: dict[str, str], tab: Tab, teacher: Teacher, live: LiveClass, room: Room) -> Page:
    link_box |= {tap.kind: tap.value for tap in tab.browser.taps("link", "address")}
    try:
        public, problem = checked_address(link_box["address"]), ""
    except ValueError as error:
        public, problem = link_box["address"], str(error)
    private = private_view.private_link(teacher.key.secret, public, bool(link_box.get("link")), problem)
    roster, test = private_view.rows(room, tally.everyone(live)), exam_slide.summary(live, room)
    body = (
        private_view.the_class(room, tally.members(live, room), roster, test, private),
        test and _marks(tab, live, room),
    )
    return Page(private_view.bar(room.code, results=False), body, "private view")


def _results(tab: Tab, teacher: Teacher, live: LiveClass, room: Room) -> Page:
    works = tally.works(room, tally.members(live, room), zone())
    if works and tab.browser.taps("gradebook"):
        tab.browser.offer(*gradebook.gradebook(room.plan, works))
    marked = _marks(tab, live, room), bool(works and room.plan.steps) and report.report(room.plan, works)
    columns = [gradebook.marks(room.plan, works)] * bool(works and room.plan.steps)
    columns += [exam_marks.marks(rows)] if (rows := exam_marks.rows(live, room)) else []
    importing = class_list_box(tab, columns if room.real_names else ())
    empty = "The test has not begun yet." if works else "Nobody has joined this class yet."
    return Page(
        private_view.bar(room.code, results=True),
        h.div(".bl-marking")[marked if any(marked) else alert(empty, tone="plain"), importing, private_view.keeping()],
        "results",
    )
