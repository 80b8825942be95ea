"""A download that is made only when it is asked for, and is still there when the browser comes to fetch it."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from lib.ui.server.internals import Session


def download_button(label: str, make: Callable[[], str | bytes], file_name: str, mime: str, **look: Any) -> None:
    session = Session()

    def made() -> bytes:
        content = make()
        content = content.encode() if isinstance(content, str) else content
        session.keep_download(content, file_name, mime)
        return content

    st.download_button(label, made, file_name, mime, on_click="ignore", **look)
