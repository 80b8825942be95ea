"""Marking homework: the teacher drops in the class's files."""

from collections import Counter
from collections.abc import Sequence

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from lib.classroom import hand_in, marking
from lib.classroom.marking import MOST_FILES, Remark
from lib.classroom.plans import Plan
from lib.classroom.work import Work
from lib.figures import words
from lib.markup import marking as markup
from lib.ui import chrome
from lib.ui.download import download_button


def show_marking() -> None:
    chrome.open_page("Mark homework", "teacher.css")
    st.markdown(
        "Drop in the files that your learners handed in, and see what the class understood. "
        "A learner can edit their file, so take this as feedback, not as an exam."
    )
    files = st.file_uploader(
        f"The class's files, up to {MOST_FILES}", accept_multiple_files=True, max_upload_size=1, key="hand-ins"
    )
    if not files:
        st.caption("The files are held in the server's memory for this tab only. Keep your own copies.")
        return
    with chrome.naming_slips():
        read, remarks = _read(files)
        works: list[Work] = []
        if read:
            works, more = marking.gather(read, plan := _plan([work.plan for _, work in read]))
            remarks += more
        chrome.markup(markup.remarks(remarks), "remarks")
        if works:
            show_class(plan, works)


def _read(files: Sequence[UploadedFile]) -> tuple[list[tuple[str, Work]], list[Remark]]:
    """Each file is read once, however many more arrive."""
    before, known = st.session_state.get("hand-ins-read", {}), dict[str, Work | str]()
    for file in files[:MOST_FILES]:
        try:
            known[file.file_id] = before.get(file.file_id) or hand_in.read(file.getvalue())
        except ValueError as problem:
            known[file.file_id] = str(problem)
    st.session_state["hand-ins-read"] = known
    found = [(file.name, known.get(file.file_id, f"Only {MOST_FILES} files are read at a time.")) for file in files]
    refused = [Remark(name, f"Left out. {why}") for name, why in found if isinstance(why, str)]
    return [(name, work) for name, work in found if isinstance(work, Work)], refused


def _plan(named: Sequence[Plan]) -> Plan:
    """That of most files, unless the teacher chooses another."""
    found = {plan.name: plan for plan, _ in Counter(named).most_common()}
    if len(found) == 1:
        return named[0]
    label = "These files are for different plans. Mark this one:"
    return found[st.radio(label, list(found), format_func=lambda name: found[name].title, horizontal=True)]


def show_class(plan: Plan, works: Sequence[Work]) -> None:
    with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
        name = f"boundary-lab-gradebook-{max(work.when for work in works):%Y-%m-%d}.csv"
        download_button(
            "Download the gradebook", lambda: marking.gradebook(plan, works), name, "text/csv", type="primary"
        )
        st.markdown(f"**{words.count(len(works), 'learner')}** · {plan.title}")
    chrome.markup(markup.report(plan, works), "report")
