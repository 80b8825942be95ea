"""The page's frame, and what it shows before there is any data."""

import streamlit as st

from lib.figures.view import View
from lib.lesson_kit.scene import Scene
from lib.own_data.scene import YourData
from lib.ui import chrome
from lib.ui.address import Address
from lib.ui.live import live_figure
from lib.ui.process import preload
from lib.ui.your_data.source import choose_source
from lib.ui.your_data.tab import workspace

WELCOME = """\
**Can a few columns of your table predict another one?**

Upload a file, paste cells from a spreadsheet, or try a sample. Each row should be one case, such as a person or a
day. One column is the **outcome**: the thing to predict. The columns that you predict it from are the **features**.

Only this browser tab can see your data. It stays in the server's memory, never on disk or in a link, and is removed
soon after you close the tab. After a reload or a restart of the server, load it again.
"""
# A table's own export writes a label such as =1+1 as a formula, so only the page's downloads are offered.
STYLE = """<style>
[data-testid="stElementToolbarButton"]:has([aria-label="Download as CSV"]),
.st-key-your_data-waiting .bl-save, .st-key-your_data-unseen { display: none; }
</style>"""


def _no_figure(_: Scene) -> View:
    return View([], caption="Your figure will appear here.")


def _fetch_ahead() -> None:
    """An empty figure and unseen widgets make the browser fetch their code while the learner looks for a file."""
    live_figure("your_data-waiting", _no_figure, Scene(), (), lambda _: None)
    with st.container(key="your_data-unseen"):
        for widget in (st.selectbox, st.multiselect, st.radio, st.pills):
            widget("Unused", ["Unused"], disabled=True)


def show_your_data() -> None:
    chrome.open_page(chrome.OTHER_PAGES["your_data"])
    address, mine = Address("your_data", YourData()), workspace()
    st.html(STYLE)
    address.notice()
    side, stage = st.container(key="stage").columns([2, 6], gap="medium")
    with side:
        choose_source()
    if not mine.is_empty:
        with stage, st.spinner("Getting ready…"):
            from lib.ui.your_data.loaded import show_loaded
        show_loaded(mine, address, side, stage)
        return
    with stage:
        if mine.notice:
            st.warning("No data is loaded.")
            st.text(mine.notice)
        st.markdown(WELCOME)
        _fetch_ahead()
    preload("lib.ui.your_data.loaded")
