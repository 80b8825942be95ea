"""What the pages of a live class share: who is visiting, and waiting for news."""

from collections.abc import Callable

import streamlit as st

from lib.live_class.watchers import Watcher
from lib.ui import database
from lib.ui.page import Tab
from lib.ui.server.internals import waker


def visitor(tab: Tab) -> tuple[str, str]:
    return tab.browser.session, str(st.context.ip_address)


def watching(tab: Tab, watcher: Watcher) -> Callable[[], None]:
    """For a page's `afterwards`."""
    rerun = waker()

    def wake() -> bool:
        tab.is_outdated = True
        return rerun()

    watcher.wake = wake
    return lambda: database.classes().watchers.watch(tab.browser.session, watcher)
