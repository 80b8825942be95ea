"""Which database this app keeps its live classes in. Nothing of it is loaded until a class needs it."""

import os
import threading
import time
from collections.abc import Iterator, Mapping
from contextlib import suppress
from difflib import get_close_matches
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

import streamlit as st
from platformdirs import user_data_path

from lib.live_class.limits import Refused

if TYPE_CHECKING:
    from lib.live_class.classes import Classes

SETTING = "BOUNDARY_LAB_DATABASE_URL"
FILE = "sqlite:///"
SWEEP_SECONDS = 60, 3600  # before the first, and between them
UNREADABLE = f'This app\'s secrets.toml has a mistake in it. Its line should read {SETTING} = "postgresql://…".'
MISNAMED = f"This app's secrets hold a database address, but not as {SETTING}, above any [section]. Correct that."
_opening = threading.Lock()


def _entries(secrets: Mapping[str, Any]) -> Iterator[tuple[str, Any]]:
    for name, value in secrets.items():
        yield from _entries(value) if isinstance(value, Mapping) else [(name, value)]


def address() -> str:
    """Raises Refused if the settings were meant to name one, so that no class is kept in a file by mistake."""
    if found := os.environ.get(SETTING):
        return found
    try:
        secrets = st.secrets.to_dict()
    except (FileNotFoundError, ValueError):  # Streamlit raises the first for a file that it can't parse, too
        if any(Path(file).exists() for file in st.get_option("secrets.files")):
            raise Refused(UNREADABLE) from None
        secrets = {}
    if secrets.get(SETTING):
        return str(secrets[SETTING])
    for name, value in _entries(secrets):
        if str(value).startswith("postgres") or get_close_matches(name.upper(), [SETTING], cutoff=0.8):
            raise Refused(MISNAMED)
    return f"{FILE}{user_data_path('boundary-lab', False) / 'classes.sqlite'}"


def description() -> str:
    if address().startswith(FILE):
        return "Classes are kept in a file on this server (SQLite). If it is ever wiped, your browser can restore them."
    return "Classes are kept in this app's PostgreSQL database."


@cache
def _classes() -> "Classes":
    from lib.live_class.classes import Classes

    return Classes(address())


def classes() -> "Classes":
    """Raises Refused."""
    with _opening:
        return _classes()


@cache
def sweep_in_the_background() -> None:
    """Names are deleted on time, even if nobody holds a class here again."""

    def sweep() -> None:
        time.sleep(SWEEP_SECONDS[0])
        while True:
            with suppress(Refused):
                if not address().startswith(FILE) or Path(address().removeprefix(FILE)).exists():
                    classes().store.sweep()
            time.sleep(SWEEP_SECONDS[1])

    threading.Thread(target=sweep, daemon=True).start()
