"""A plan's front page: the learner's way in, their progress, and Hand in."""

from datetime import UTC, datetime, timedelta, timezone

import streamlit as st

from lib.classroom import hand_in, work
from lib.classroom.plans import Plan
from lib.markup import plan as markup
from lib.ui import chrome, progress
from lib.ui.download import download_button


def show_plan(plan: Plan) -> None:
    st.session_state["handing-in"] = False
    _page(plan)


@st.fragment
@chrome.naming_slips()
def _page(plan: Plan) -> None:
    entries = progress.RESULTS.record.entries
    chrome.markup(markup.welcome(plan, entries), "plan")
    handing_in = st.container(key="hand-in")
    if markup.begun(plan, entries):
        with handing_in.container(border=True):
            _hand_in(plan)
    chrome.markup(markup.runs(plan, entries), "runs")
    progress.RESULTS.keep_in_browser()


def _pressed() -> None:
    st.session_state["handing-in"] = True
    progress.RESULTS.ask_browser()  # another tab may have done more


def _hand_in(plan: Plan) -> None:
    st.markdown("**Did your teacher ask for your work?** Hand it in as a small file. You can do this more than once.")
    with st.form("hand-in-form", border=False), st.container(horizontal=True, vertical_alignment="bottom"):
        name = work.one_line(st.text_input("Your name", max_chars=work.LONGEST_NAME, autocomplete="name"))
        st.form_submit_button("Hand in", on_click=_pressed)
    if not st.session_state["handing-in"]:
        return
    if not name:
        st.warning("Type your name first, so that your teacher knows whose work it is.")
    elif not progress.RESULTS.has_answered:
        st.button("Collecting your work…", disabled=True)
    else:
        zone = timezone(-timedelta(minutes=st.context.timezone_offset or 0))
        done = work.of_record(name, datetime.now(UTC).astimezone(zone), plan, progress.RESULTS.record.entries)
        download_button(
            "Save my file", lambda: hand_in.write(done), hand_in.file_name(done), "text/csv", type="primary"
        )
        st.caption("Nothing reaches your teacher until you send them this file.")
