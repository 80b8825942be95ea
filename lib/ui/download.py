"""A download that is made only when it is asked for, and is still there when the browser comes to fetch it."""

import threading
import time
from collections.abc import Callable
from typing import Any

import streamlit as st
from streamlit import runtime
from streamlit.runtime.scriptrunner import add_script_run_ctx, get_script_run_ctx

KEPT_SECONDS = 30


def download_button(label: str, make: Callable[[], str | bytes], file_name: str, mime: str, **look: Any) -> None:
    """Streamlit drops such a file after any two script runs, which in a busy class takes a tenth of a second.

    Files are stored by their content, so the same content, added as the learner's own, keeps it for a while.
    """
    context = get_script_run_ctx()

    def keep(content: bytes, kept: threading.Event) -> None:
        files, place = runtime.get_instance().media_file_mgr, f"download-{file_name}"
        try:
            files.add(content, mime, place, file_name, is_for_static_download=True)
        finally:
            kept.set()
        time.sleep(KEPT_SECONDS)
        files.add(b"", mime, place)

    def made() -> bytes:
        content, kept = make(), threading.Event()
        content = content.encode() if isinstance(content, str) else content
        add_script_run_ctx(threading.Thread(target=keep, args=(content, kept), daemon=True), context).start()
        kept.wait()
        return content

    st.download_button(label, made, file_name, mime, on_click="ignore", **look)
