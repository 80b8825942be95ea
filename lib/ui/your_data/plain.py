"""Showing a file's own words as they are, and widgets whose values stay in the tab rather than in the link."""

import re
from collections.abc import Callable, Mapping
from html import escape
from typing import Any

import streamlit as st

from lib.figures.view import Table
from lib.ui.your_data.tab import this_tab
from lib.your_data.names import shortened


def literal(text: str) -> str:
    """For a label, which Streamlit reads as Markdown. Anything that could be markup is set as code."""
    if re.fullmatch(r"(?!\d+[.)] |.*www\.)\w([\w“”…,?%/()'=°€£]|[ .-](?![ .-]))*", text):
        return text.replace("_", r"\_")
    return f"`` {' '.join(text.replace('`', 'ˋ').split())} ``"


def show_table(table: Table, look: str = "") -> None:
    """Unlike st.dataframe, it wraps long names, and has no export that would write =1+1 as a formula."""
    header = "".join(f'<th scope="col">{escape(name)}</th>' for name in table.header)
    body = "".join(
        f'<tr><th scope="row">{escape(first)}</th>{"".join(f"<td>{escape(cell)}</td>" for cell in rest)}</tr>'
        for first, *rest in table.rows
    )
    st.html(
        f'<p class="yd-title">{escape(table.title)}</p><div class="yd-table {look}" tabindex="0" role="group" '
        f'aria-label="Table"><table><thead><tr>{header}</tr></thead><tbody>{body}</tbody></table></div>'
    )


def bound(key: str, value: Any, changed: Callable[[Any], object]) -> dict[str, Any]:
    """The arguments that make a widget show this value, and report a new one."""
    key = f"your_data-choice-{key}"
    st.session_state[key] = value  # every time, or a widget whose code is still loading would miss it
    return {"key": key, "on_change": lambda: changed(st.session_state[key])}


def remembered(name: str, value: Any) -> dict[str, Any]:
    return bound(name, value, lambda new: this_tab().choices.update({name: new}))


def menu(label: str, options: Mapping[str, str], value: str, changed: Callable[[str], object]) -> None:
    st.selectbox(label, list(options), format_func=options.__getitem__, **bound(label, value, changed))


def one_of(label: str, options: Mapping[str, str] | list[str], default: str = "", of: str = "") -> str:
    """A menu that remembers its choice, separately for each thing that it is a choice `of`."""
    options = dict(zip(options, shortened(options), strict=True)) if isinstance(options, list) else options
    choices, name = this_tab().choices, f"{label} {of}".strip()
    value: str = choices[name] if choices.get(name) in options else default or next(iter(options))
    menu(label, options, value, lambda new: choices.update({name: new}))
    return value


def folded(label: str, show: Callable[[], object], expanded: bool = False) -> None:
    """What is inside is worked out only while it is open."""
    with (folder := st.expander(label, expanded, key=f"your_data-{label}-{expanded}", on_change="rerun")):
        if folder.open:
            show()
