"""A quicker first visit: Streamlit's files go out compressed, and its page asks early for what a figure needs."""

import gzip
import threading
from collections.abc import Callable, Sequence

import streamlit as st
from cachetools import cached
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import Headers
from starlette.responses import Response
from starlette.types import ASGIApp, Receive, Scope, Send

from lib.ui.components import EARLY_STYLES, loader, style
from lib.ui.server.internals import STATIC, hastened_page

KINDS = {".js": "text/javascript", ".css": "text/css"}
FOR_GOOD = "public, immutable, max-age=31536000"  # these files' names change with their content


def _page() -> bytes:
    return hastened_page(f'{style(*EARLY_STYLES)}<script type="module">{loader()}plotting();</script>').encode()


# A class asks for the same file at once: it is compressed once, and the rest wait for it.
@cached({}, condition=threading.Condition())
def _compressed(read: Callable[[], bytes]) -> bytes:
    return gzip.compress(read(), 6)


class FirstVisit:
    """Middleware. Whatever it doesn't know by its exact path is left to Streamlit."""

    def __init__(self, app: ASGIApp, pages: Sequence[str]) -> None:
        self._app = app
        base = f"/{st.get_option('server.baseUrlPath').strip('/')}".rstrip("/")
        self._known: dict[str, tuple[Callable[[], bytes], str, str]] = {
            f"{base}/{file.relative_to(STATIC).as_posix()}": (file.read_bytes, kind, FOR_GOOD)
            for suffix, kind in KINDS.items()
            for file in STATIC.glob(f"static/*/*{suffix}")
        } | {f"{base}/{page}": (_page, "text/html", "no-cache") for page in pages}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        answer = self._app
        known = scope.get("method") == "GET" and self._known.get(scope["path"])
        if known and "gzip" in Headers(scope=scope).get("accept-encoding", ""):
            read, kind, keep = known
            headers = {"Content-Encoding": "gzip", "Vary": "Accept-Encoding", "Cache-Control": keep}
            answer = Response(await run_in_threadpool(_compressed, read), headers=headers, media_type=kind)
        await answer(scope, receive, send)
