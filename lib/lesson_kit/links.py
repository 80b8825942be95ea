"""Whole links, as they are shared and printed."""

import re
from ipaddress import ip_address
from urllib.parse import urlencode, urlsplit

from lib.lesson_kit.display import Display
from lib.lesson_kit.scene import Scene, write_link

LOCAL_ADVICE = (
    "This address works only on this computer, so phones can't open it. Use the address of your Community Cloud "
    "app, or start the app with `boundary-lab --room` and use the address that it prints."
)


def link(address: str, page: str, scene: Scene, display: Display | None = None) -> str:
    query = urlencode(write_link(scene) | write_link(display or Display()), safe=",")
    return f"{address.rstrip('/')}/{page}" + (f"?{query}" if query else "")


def app_address(page_url: str, page: str) -> str:
    """The app's own address, from the address of one of its pages. Community Cloud frames apps under /~/+."""
    return page_url.partition("?")[0].rstrip("/").removesuffix(f"/{page}").removesuffix("/~/+")


def is_local(address: str) -> bool:
    """Whether the address means "this computer", and so something else on every other one."""
    host = urlsplit(address).hostname or ""
    try:
        return ip_address(host).is_loopback or ip_address(host).is_unspecified
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")


def checked_address(typed: str) -> str:
    """A teacher's address as the start of a link. Raises ValueError, in a teacher's words, if it can't be one."""
    address = typed.strip().rstrip("/")
    if not re.fullmatch(r"https?://([\w.-]+|\[[0-9a-fA-F:]+\])(:\d{1,5})?(/[\w.~+%-]+)*", address):
        raise ValueError("Write the address in full and without a ? part, as in `https://my-lab.streamlit.app`.")
    return address
