"""Every use of Streamlit's private parts. Each keeps a promise that its public ones can't."""

import asyncio
import json
import threading
import time
from collections.abc import Callable
from pathlib import Path

from starlette.formparsers import MultiPartParser
from streamlit import cli_util, config, file_util, runtime
from streamlit.proto.ClientState_pb2 import ClientState
from streamlit.runtime.app_session import AppSession
from streamlit.runtime.media_file_storage import MediaFileKind
from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager
from streamlit.runtime.scriptrunner import add_script_run_ctx, get_script_run_ctx
from streamlit.runtime.scriptrunner_utils.script_run_context import ThreadState
from streamlit.runtime.uploaded_file_manager import UploadedFile
from streamlit.web.server import server_util

KEPT_SECONDS = 30
STATIC = Path(file_util.get_static_dir())

# Never on disk: the web server would park an upload over 1 MB in a temporary file. Streamlit limits the size.
MultiPartParser.spool_max_size = 0


def take(file: UploadedFile) -> bytes:
    """Held once: a file's bytes, removed from Streamlit's own store."""
    context, content = get_script_run_ctx(), file.getvalue()
    if context and isinstance(context.uploaded_file_mgr, MemoryUploadedFileManager):
        context.uploaded_file_mgr.remove_file(context.session_id, file.file_id)
    file.close()
    return content


def has_swallowed_a_change() -> bool:
    """No press is lost: the browser sends the changes of one instant together, and then only their fragment is run.

    For a widget's callback, which must run the whole page if a widget outside its fragment has changed too.
    """
    if not (context := get_script_run_ctx()) or not context.fragment_ids_this_run:
        return False
    state = context.session_state._state
    widgets = state._new_widget_state
    return any(
        about.fragment_id not in context.fragment_ids_this_run
        and name in widgets.states
        and state._widget_changed(name)
        for name, about in widgets.widget_metadata.items()
    )


def open_browser() -> None:
    """As `streamlit run` does for a plain script, but not for an `st.App`."""
    if not config.get_option("server.headless"):
        named = "browser.serverAddress" if config.is_manually_set("browser.serverAddress") else "server.address"
        url = server_util.get_url(server_util.get_display_address(config.get_option(named) or "localhost"))
        threading.Thread(target=cli_util.open_browser, args=(url,), daemon=True).start()


def serve_from_memory(content: bytes, mime: str) -> str:
    """Needs no disk: an address for this content, until the server stops. It is relative, so any URL prefix works.

    It goes straight into the store, because the manager would drop it with the session that added it.
    """
    store = runtime.get_instance().media_file_mgr._storage
    return store.get_url(store.load_and_get_id(content, mime, MediaFileKind.MEDIA)).removeprefix("/")


def hastened_page(addition: str) -> str:
    """Streamlit's own page, with `addition` in its head, and without the waits that come before a first figure.

    Told where its server is, it connects without looking for it first. The code that every page here needs is
    fetched meanwhile. The icon font, as large as plotly.js, is left until an icon is shown.
    """
    host = {"allowedOrigins": config.get_option("client.allowedOrigins"), "useExternalAuthToken": False}
    needed = [file.name for name in ("Html", "BidiComponent") for file in STATIC.glob(f"static/js/{name}.*.js")]
    scripts = f"""
        <script>
          window.__streamlit = {{BACKEND_BASE_URL: new URL(".", location).href, HOST_CONFIG: {json.dumps(host)}}};
          document.fonts.load = async () => [];
          // Streamlit needs this to start. Safari has it only from 18.4, and Firefox from 131.
          const iterators = Object.getPrototypeOf(Object.getPrototypeOf([].keys()));
          iterators.toArray ??= function () {{ return [...this]; }};
        </script>
        <script type="module">for (const name of {json.dumps(needed)}) import("./static/js/" + name);</script>
    """
    return (STATIC / "index.html").read_text(encoding="utf-8").replace("</head>", f"{scripts}{addition}</head>")


def waker() -> Callable[[], bool]:
    """Lets any thread run the present fragment again, which is the only way from one visitor to another.

    The function says whether the tab is still connected. If this stops working, a class goes on by its slow poll.
    """
    context, fragment = get_script_run_ctx(), ThreadState.get().fragment_id

    def rerun(session: AppSession, loop: asyncio.AbstractEventLoop) -> None:
        if session._scriptrunner:  # its address may be changing, and an old one must not overrule that
            loop.call_later(0.01, rerun, session, loop)
            return
        state = ClientState()
        state.CopyFrom(session._client_state)
        state.fragment_id = fragment or ""
        session.request_rerun(state)

    def wake() -> bool:
        server = runtime.get_instance()
        if not context or not (found := server._session_mgr.get_active_session_info(context.session_id)):
            return False
        loop = server._get_async_objs().eventloop
        loop.call_soon_threadsafe(rerun, found.session, loop)
        return True

    return wake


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
