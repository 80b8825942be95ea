"""The three ways in: a file, pasted cells or a sample."""

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from lib.datasets.bundled import DATA
from lib.lesson_kit.links import link
from lib.ui.server.internals import take
from lib.ui.share import whereabouts
from lib.ui.your_data.tab import this_tab
from lib.your_data.scene import YourData

SAMPLES = {
    "Penguins": ("Is this bird male or female?", "penguins.csv", "sex", ["bill_depth_mm", "body_mass_g"]),
    "Breast cancer": ("Is this tumour malignant?", "breast_cancer.csv", "diagnosis", ["mean_radius", "mean_texture"]),
    "Doctor visits": ("Will this person see a doctor?", "doctor_visits.csv", "saw_doctor", ["disea"]),
}


def _uploaded(key: str) -> None:
    if isinstance(file := st.session_state[key], UploadedFile):  # not one that has been taken already
        this_tab().receive(file.name, take(file))


def _pasted(key: str) -> None:
    this_tab().receive("Pasted cells", st.session_state.pop(key, "").encode(errors="replace"), "paste")


def _sampled(name: str, outcome: str, features: list[str]) -> None:
    this_tab().choices.update(Outcome=outcome, Features=features)
    this_tab().receive(name, (DATA / name).read_bytes(), "sample")


def samples() -> None:
    for label, (question, *sample) in SAMPLES.items():
        with st.container(horizontal=True, vertical_alignment="center"):
            st.button(label, on_click=_sampled, args=sample, width=130)
            st.caption(question)


def upload(label: str, scene: YourData) -> None:
    if not (here := whereabouts()).can_upload:
        own_tab = link(here.address, "your_data", scene)
        st.markdown(f"To upload a file, [open this page in its own tab](<{own_tab}>).", width="content")
        return
    # A new key after each arrival makes the browser and Streamlit forget what the widget held.
    key = f"your_data-file-{this_tab().token}"
    st.file_uploader(label, key=key, on_change=_uploaded, args=(key,))


def paste(label: str) -> None:
    key = f"your_data-text-{this_tab().token}"
    with st.popover(label, key=f"{key}-menu"), st.form(f"{key}-form", border=False):
        st.text_area("Cells copied from a spreadsheet", key=key, height=160, width=320)
        st.form_submit_button("Use these cells", on_click=_pasted, args=(key,))


def other_data(using: str, scene: YourData) -> None:
    """The same ways in, on one line."""
    with st.container(horizontal=True, gap="xsmall", vertical_alignment="center", key="your_data-other"):
        st.text(using)
        upload("Upload another table", scene)
        paste("Paste")
        with st.popover("Samples", key=f"your_data-samples-{this_tab().token}"):
            samples()
        st.button("Remove", on_click=this_tab().release, type="tertiary")
