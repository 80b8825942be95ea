"""Ties a workspace to its browser tab, and empties it when the tab has gone.

Streamlit keeps a closed tab's state until some later visitor displaces it, which may be never.
"""

import threading
import time
from weakref import WeakValueDictionary

import streamlit as st
from starlette.formparsers import MultiPartParser
from streamlit import runtime
from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.uploaded_file_manager import UploadedFile

from lib.own_data.room import Room
from lib.own_data.workspace import Workspace

GRACE_SECONDS = 30  # a dropped connection usually comes back sooner
IDLE_SECONDS = 3600
RELEASED = "Your data was removed from the server while this tab was away or idle. Load it again to carry on."

# The web server would park any upload over 1 MB in a temporary file. Zero means never; Streamlit limits the size.
MultiPartParser.spool_max_size = 0

_room = Room()
_watchers: WeakValueDictionary[str, "_Watcher"] = WeakValueDictionary()


class _Watcher(threading.Thread):
    def __init__(self, session: str, watched: Workspace) -> None:
        super().__init__(daemon=True)
        self.session, self.watched, self.used = session, watched, time.monotonic()

    def run(self) -> None:
        server, seen = runtime.get_instance(), time.monotonic()
        while time.monotonic() < min(seen + GRACE_SECONDS, self.used + IDLE_SECONDS):
            time.sleep(2)
            if server.is_active_session(self.session):
                seen = time.monotonic()
        self.watched.choices.clear()
        if self.watched.is_empty:
            return
        self.watched.release(RELEASED)
        # The download buttons' functions refer to the table.
        server.media_file_mgr.clear_session_refs(self.session)
        server.media_file_mgr.remove_orphaned_files()


def workspace() -> Workspace:
    mine: Workspace = st.session_state.setdefault("your_data-workspace", Workspace(_room))
    context = get_script_run_ctx()
    if context and runtime.exists() and not mine.is_empty:
        watcher = _watchers.get(context.session_id)
        if watcher is None or not watcher.is_alive():
            watcher = _watchers[context.session_id] = _Watcher(context.session_id, mine)
            watcher.start()
        watcher.used = time.monotonic()
    return mine


def take(file: UploadedFile) -> bytes:
    """A file's bytes, removed from Streamlit's store so that only the workspace holds them."""
    context, content = get_script_run_ctx(), file.getvalue()
    if context and isinstance(context.uploaded_file_mgr, MemoryUploadedFileManager):
        context.uploaded_file_mgr.remove_file(context.session_id, file.file_id)
    file.close()
    return content
