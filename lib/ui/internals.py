"""Every use of Streamlit's private Python parts. Each keeps a promise that its public ones can't."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor

from starlette.formparsers import MultiPartParser
from streamlit import runtime
from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager
from streamlit.runtime.scriptrunner import add_script_run_ctx, get_script_run_ctx
from streamlit.runtime.uploaded_file_manager import UploadedFile

KEPT_SECONDS = 30

# Never on disk: the web server would park an upload over 1 MB in a temporary file. Streamlit limits the size.
MultiPartParser.spool_max_size = 0


def take(file: UploadedFile) -> bytes:
    """Held once: a file's bytes, removed from Streamlit's own store."""
    context, content = get_script_run_ctx(), file.getvalue()
    if context and isinstance(context.uploaded_file_mgr, MemoryUploadedFileManager):
        context.uploaded_file_mgr.remove_file(context.session_id, file.file_id)
    file.close()
    return content


def serve_from_memory(content: bytes, mime: str) -> str:
    """Needs no disk: an address for this content, until the server stops. It is relative, so any URL prefix works.

    A file goes when the session that added it ends. One that is added from a plain thread belongs to no session.
    """
    with ThreadPoolExecutor(1) as outside:
        added = outside.submit(runtime.get_instance().media_file_mgr.add, content, mime, f"kept-{hash(content)}")
    return added.result().removeprefix("/")


class Session:
    """The browser tab that is running the page, for use from other threads."""

    def __init__(self) -> None:
        self._context = get_script_run_ctx()
        self._id = self._context.session_id if self._context else ""

    @property
    def is_connected(self) -> bool:
        """A table outlasts a short drop. A session-scoped cache is cleared at once, and isn't told of the return."""
        return runtime.exists() and runtime.get_instance().is_active_session(self._id)

    def keep_download(self, content: bytes, file_name: str, mime: str) -> None:
        """A download arrives: Streamlit drops it after any two runs, which in a busy class takes a tenth of a second.

        Files are stored by their content, so the same content, added as the learner's own, keeps it for a while.
        """
        files, place, kept = runtime.get_instance().media_file_mgr, f"download-{file_name}", threading.Event()

        def keep() -> None:
            try:
                files.add(content, mime, place, file_name, is_for_static_download=True)
            finally:
                kept.set()
            time.sleep(KEPT_SECONDS)
            files.add(b"", mime, place)
            for _ in range(2):  # the first pass only marks a download
                files.remove_orphaned_files()

        add_script_run_ctx(threading.Thread(target=keep, daemon=True), self._context).start()
        kept.wait()
