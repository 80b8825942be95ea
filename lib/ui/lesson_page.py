"""A lesson's page: its cards for a link with learn=, and otherwise Explore."""

from lib.lesson_kit import course
from lib.ui import chrome
from lib.ui.card_page import show_cards
from lib.ui.explore_page import show_explore


def show_lesson(slug: str) -> None:
    with chrome.naming_errors():
        display = chrome.begin(course.title(slug))
        if display.learn or slug not in course.COURSE:
            show_cards(slug, display.learn, display.plan)
        else:
            show_explore(slug, display.projector)
