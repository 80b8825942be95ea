"""What the pages of a live class share: who is visiting, and waiting for news."""

import streamlit as st

from lib.live_class.watchers import Watcher
from lib.ui import database
from lib.ui.page import Page, Tab
from lib.ui.server.internals import waker

QUICK_POLL_SECONDS = 2


def visitor(tab: Tab) -> tuple[str, str]:
    return tab.browser.session, str(st.context.ip_address)


def watch(tab: Tab, page: Page, watcher: Watcher, poll: int = 0) -> Page:
    """The page runs again when it has news. Its poll is slow, unless that has turned out to be the only way."""
    rerun, before = waker(), tab.swap("watcher", watcher)
    is_polled = tab.swap("posts", tab.browser.posts) != tab.browser.posts
    if not is_polled or (before and before.was_missed):
        tab.swap("must poll", is_polled)

    def wake() -> bool:
        tab.is_outdated = True
        return rerun()

    watcher.wake = wake
    page.poll = QUICK_POLL_SECONDS if poll and tab.kept("must poll", bool) else poll
    page.afterwards = lambda: database.classes().watchers.watch(tab.browser.session, watcher)
    return page
