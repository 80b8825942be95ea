"""The address bar holds the scene.

Every request carries the browser's URL, which on a slow network is behind what the learner has done. So the URL is
read only when a page is opened. After that the session's copy counts, and the browser is kept in step with it.
"""

from dataclasses import replace
from typing import Any, Generic

import streamlit as st

from lib.lesson_kit.display import Display
from lib.lesson_kit.scene import S, read_link, write_link

QUERY, JUST_SET = "query", "just-set"


def arrive() -> Display:
    """Call at the top of a page, outside any fragment."""
    query = st.query_params.to_dict()
    if QUERY in st.session_state:
        st.query_params.from_dict(query)  # a late reply from the last place may have rewritten the address
    st.session_state[QUERY] = query
    return read_link(Display(), query)[0]


def move_to(query: dict[str, str]) -> None:
    """For a page that goes to another place by itself, as when it follows a teacher."""
    st.session_state[QUERY] = query
    if query != st.query_params.to_dict():
        st.query_params.from_dict(query)


def current() -> dict[str, str]:
    found: dict[str, str] = st.session_state[QUERY]
    return found


def _place(query: dict[str, str]) -> list[str | None]:
    return [query.get(key) for key in ("learn", "part", "slide")]


class Address(Generic[S]):
    """Reads this page's scene from the link, and writes changes back to it."""

    def __init__(self, page: str, default: S) -> None:
        self.page, self._default = page, default
        query: dict[str, str] = st.session_state[QUERY]
        self.scene, refused = read_link(default, query)
        self.display, refused_too = read_link(Display(), query)
        self.refused = refused + refused_too
        st.session_state[JUST_SET] = set()
        if query != st.query_params.to_dict():
            st.query_params.from_dict(query)

    @property
    def latest(self) -> S:
        """What a callback should start from: another may have run since this page was drawn."""
        return read_link(self._default, st.session_state[QUERY])[0]

    def change(self, values: dict[str, Any] | None = None) -> None:
        """What a teacher hid stays as the teacher set it."""
        if not values:
            return
        scene = replace(self.latest, **{key: value for key, value in values.items() if key not in self.display.hide})
        card = write_link(Display(learn=self.display.learn))
        query = card | write_link(scene, self._default) | write_link(self.display)
        # The learner may have left for another place already, and must not be pulled back.
        if _place(st.query_params.to_dict()) == _place(st.session_state[QUERY]):
            st.query_params.from_dict(query)
        st.session_state[QUERY] = query
        st.session_state[JUST_SET] |= values.keys()

    def drag(self, values: dict[str, Any]) -> None:
        """For the figure. When its request and a later press arrive together, Streamlit hands over the press first."""
        self.change({key: value for key, value in values.items() if key not in st.session_state[JUST_SET]})

    @property
    def complaint(self) -> str:
        said = f"This link has a value that can't be used for: {', '.join(self.refused)}. Showing the default."
        return said if self.refused else ""

    def notice(self, other: str = "") -> None:
        """Always takes one place on the page, so that what follows is not rebuilt when the notice goes."""
        place = st.empty()
        if self.refused:
            place.warning(self.complaint)
        elif other:
            place.info(other)
