"""The three ways in: a file, pasted cells or a sample."""

import streamlit as st

from lib.datasets.bundled import DATA
from lib.ui.your_data.tab import take, workspace

SAMPLES = {
    "Penguins": ("penguins.csv", "sex", ["bill_depth_mm", "body_mass_g"]),
    "Breast cancer": ("breast_cancer.csv", "diagnosis", ["mean_radius", "mean_texture"]),
    "Doctor visits": ("doctor_visits.csv", "saw_doctor", ["disea"]),
}


def _uploaded(key: str) -> None:
    if file := st.session_state[key]:
        workspace().receive(file.name, take(file))


def _pasted(key: str) -> None:
    workspace().receive("Pasted cells", st.session_state.pop(key, ""))


def _sampled(name: str, outcome: str, features: list[str]) -> None:
    workspace().choices.update(Outcome=outcome, Features=features)
    workspace().receive(name, (DATA / name).read_bytes())


def _removed() -> None:
    workspace().release()
    workspace().choices.clear()


def choose_source() -> None:
    # New keys after each arrival make the browser and Streamlit forget what these widgets held.
    mine = workspace()
    file_key, text_key = f"your_data-file-{mine.token}", f"your_data-text-{mine.token}"
    st.file_uploader(
        "Upload a table (.csv, .tsv, .txt, .data or .xlsx)", key=file_key, on_change=_uploaded, args=(file_key,)
    )
    with st.container(horizontal=True, gap="xsmall"):
        with st.popover("Paste", key=f"your_data-paste-{mine.token}"), st.form(f"{text_key}-form", border=False):
            st.text_area("Cells copied from a spreadsheet", key=text_key, height=160, width=320)
            st.form_submit_button("Use these cells", on_click=_pasted, args=(text_key,))
        with st.popover("Samples", key=f"your_data-samples-{mine.token}"):
            for label, sample in SAMPLES.items():
                st.button(label, on_click=_sampled, args=sample, type="tertiary")
        if not mine.is_empty:
            st.button("Remove", on_click=_removed)
