"""Whole links, as they are shared and printed."""

import re
from html import escape
from ipaddress import ip_address
from pathlib import Path
from urllib.parse import urlencode, urlsplit

from lib.lesson_kit.display import Display
from lib.lesson_kit.scene import Scene, write_link

PAGES = {path.stem for path in (Path(__file__).resolve().parents[2] / "pages").glob("*.py")}
LOCAL_ADVICE = (
    "This address works only on this computer, so phones can't open it. Use the address of your Community Cloud "
    "app, or start the app with `boundary-lab --room` and use the address that it prints."
)


def link(address: str, page: str, scene: Scene, display: Display | None = None) -> str:
    query = urlencode(write_link(scene) | write_link(display or Display()), safe=",")
    return f"{address.rstrip('/')}/{page}" + (f"?{query}" if query else "")


def embed_code(url: str, title: str) -> str:
    """HTML that shows a link inside a course page."""
    framed = f"{url}{'&' if '?' in url else '?'}embed=true"
    look = 'width="100%" height="720" style="border: 0" allow="clipboard-write; fullscreen"'
    return f'<iframe src="{escape(framed)}" title="{escape(title)}" {look}></iframe>'


def app_address(page_url: str) -> str:
    """The app's own address, from the address of any of its pages. Community Cloud frames apps under /~/+."""
    url = urlsplit(page_url)
    folder, _, last = url.path.rstrip("/").rpartition("/")
    path = (folder if last in PAGES else url.path.rstrip("/")).removesuffix("/~/+")
    return f"{url.scheme}://{url.netloc}{path}"


def is_local(address: str) -> bool:
    """Whether the address means "this computer", and so something else on every other one."""
    host = urlsplit(address).hostname or ""
    try:
        return ip_address(host).is_loopback or ip_address(host).is_unspecified
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")


def checked_address(typed: str) -> str:
    """A teacher's address as the start of a link. Raises ValueError, in a teacher's words, if it can't be one."""
    if not re.fullmatch(r"(?i:https?)://([\w.-]+|\[[0-9a-fA-F:]+\])(:\d{1,5})?(/[\w.~+%-]*)*([?#]\S*)?", typed.strip()):
        raise ValueError("Write the address in full, as in `https://my-lab.streamlit.app`.")
    return app_address(typed.strip())
