"""Showing a script, and offering it for download."""

import streamlit as st

from lib.scripts.script import Script
from lib.ui.download import download_button


def show_code(script: Script, name: str) -> None:
    st.caption(
        "This script stands alone, with your settings filled in. The notebook opens in Jupyter or Google Colab. "
        f"On your own computer, first run `pip install {' '.join(script.packages)}`."
    )
    with st.container(horizontal=True):
        download_button("Download the script", script.source, f"{name}.py", "text/x-python")
        download_button("Download as a notebook", script.notebook, f"{name}.ipynb", "application/x-ipynb+json")
    st.code(script.preview(), language="python", height=560)
