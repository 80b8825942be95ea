"""A download that is made only when it is asked for, and is still there when the browser comes to fetch it."""

import threading
import time
from collections.abc import Callable
from typing import Any

import streamlit as st
from streamlit import runtime
from streamlit.runtime.scriptrunner import add_script_run_ctx, get_script_run_ctx

KEPT_SECONDS = 30
ARRIVAL_SECONDS = 0.3


def _await_page(session_id: str) -> None:
    """Until the page has taken in all that was done on it. A request may be queued behind a long run."""
    time.sleep(ARRIVAL_SECONDS)  # the click that starts a download may also be what sends a typed field
    sessions = runtime.get_instance()._session_mgr
    while (tab := sessions.get_active_session_info(session_id)) and tab.session._scriptrunner:
        time.sleep(0.05)


def download_button(
    label: str, make: Callable[[], str | bytes], file_name: str, mime: str, after_page: bool = False, **look: Any
) -> None:
    """Streamlit drops such a file after any two script runs, which in a busy class takes a tenth of a second.

    Files are stored by their content, so the same content, added as the learner's own, keeps it for a while.
    `after_page` is for a `make` that reads what later runs of the page leave for it.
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
        if after_page and context:
            _await_page(context.session_id)
        content, kept = make(), threading.Event()
        content = content.encode() if isinstance(content, str) else content
        add_script_run_ctx(threading.Thread(target=keep, args=(content, kept), daemon=True), context).start()
        kept.wait()
        return content

    st.download_button(label, made, file_name, mime, on_click="ignore", **look)
