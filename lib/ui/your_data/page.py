"""The page's start, and what it shows before there is any data."""

from pathlib import Path

import streamlit as st

from lib.figures.view import View
from lib.lesson_kit.scene import Scene
from lib.markup.bar import OTHER_PAGES
from lib.ui import chrome
from lib.ui.address import Address
from lib.ui.figure import live_figure
from lib.ui.server.process import preload
from lib.ui.your_data import source
from lib.ui.your_data.tab import this_tab
from lib.your_data.scene import YourData

STYLE = Path(__file__).with_name("page.css").read_text(encoding="utf-8")
WELCOME = """\
Do the hours that a student revises predict who passes? Bring a table with one row for each **case**, such as a
student. You choose the column to predict, and the model draws its boundary through your rows.
"""
PRIVACY = """\
Only this browser tab can see your data. It stays in the server's memory, never on disk or in a link, and is removed
soon after you close the tab. After a reload, load it again. If this app runs on Streamlit Community Cloud (an address
ending in streamlit.app), the server is in the United States.
"""


def _welcome(scene: YourData) -> None:
    with st.container(key="your_data-welcome"):
        if notice := this_tab().notice:
            st.container(border=True).text(notice)
        st.markdown(WELCOME)
        own, ready = st.columns(2, gap="medium")
        with own:
            st.subheader("Bring a table", anchor=False)
            source.upload("A CSV or text file, or a workbook (.xlsx, .xls or .ods)", scene)
            source.paste("Paste cells instead")
        with ready:
            st.subheader("Or try a sample", anchor=False)
            source.samples()
        st.caption(PRIVACY)
    # These make the browser fetch their code while the learner looks for a file.
    with st.container(key="your_data-unseen"):
        live_figure("your_data-waiting", lambda _: View([]), Scene(), (), lambda _: None)
        for widget in (st.selectbox, st.multiselect, st.radio, st.pills):
            widget("Unused", ["Unused"], disabled=True)
    preload("lib.ui.your_data.loaded")


def show_your_data() -> None:
    chrome.open_page(OTHER_PAGES["your_data"])
    address, tab = Address("your_data", YourData()), this_tab()
    st.html(f"<style>{STYLE}</style>")
    address.notice()
    if not (tab.loaded or tab.arrival):
        return _welcome(address.scene)
    with st.spinner("Reading your table…"):
        from lib.ui.your_data import loaded  # only now, because it imports the table and fitting libraries

        loaded.open_arrival(tab)
    loaded.show(tab, address)
