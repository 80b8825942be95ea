"""The bar at the top of every page, with the menu."""

import htpy as h

from lib.lesson_kit import course
from lib.markup.elements import MAIN, icon, link, popover_parts

PRODUCT = "Boundary Lab"
RESUME = "resume"  # in a link, stands for the card where the learner left off
OTHER_PAGES: dict[str, str] = {"practice": "Practice", "your_data": "Your own data", "workshop": "Run a workshop"}
BRAND = link("./", PRODUCT, look="bl-brand")


def menu(first: dict[str, str], middle: dict[str, str], last: dict[str, str], current: str = "") -> h.Node:
    """Three groups of labels, by their addresses."""
    entries: list[h.Node] = []
    for group in (first, middle, last):
        entries += [h.hr] * bool(entries)
        for address, label in group.items():
            entries.append(link(address, label, autofocus=not entries, aria_current=address == current and "page"))
    opener = h.button(".bl-menu-button", type="button", popovertarget="bl-menu", aria_label="All pages")
    listed = h.nav("#bl-menu", aria_label="All pages", popover=True)[popover_parts("bl-menu", entries)]
    return opener[icon("M2 4.5h16M2 10h16M2 15.5h16")], listed


def course_menu(slug: str = "") -> h.Node:
    first = {"./": "Start page"} | ({slug: "Explore this lesson freely"} if slug in course.COURSE else {})
    if slug:
        first[course.card_link(slug)] = "This lesson from its first card"
    lessons = {course.card_link(other, RESUME): course.numbered_title(other) for other in course.DECKS}
    return menu(first, lessons, OTHER_PAGES | {"join": "Join a live class"}, course.card_link(slug, RESUME))


def plain() -> h.Element:
    return h.header(".bl-bar")[BRAND, link("workshop", "For teachers", look="bl-aside"), course_menu()]


def exploring(slug: str) -> h.Element:
    title = h.h1[h.small["Explore"], " ", course.title(slug)]
    invitation = link(course.card_link(slug, RESUME), "Take the guided lesson", look=MAIN)
    return h.header(".bl-bar.bl-exploring")[BRAND, title, invitation, course_menu(slug)]
