"""The address bar holds the scene."""

from dataclasses import replace
from typing import Any, Generic

import streamlit as st

from lib.lesson_kit.display import Display
from lib.lesson_kit.scene import S, read_link, write_link


class Address(Generic[S]):
    """Reads this page's scene from the URL, and writes changes back to it."""

    def __init__(self, page: str, default: S) -> None:
        self.page, self._default = page, default
        parameters = st.query_params.to_dict()
        self.scene, refused = read_link(default, parameters)
        self.display, refused_too = read_link(Display(), parameters)
        self.refused = refused + refused_too
        st.session_state[f"{page}-scene"] = self.scene

    @property
    def latest(self) -> S:
        """What a callback should start from: on a slow network the browser's URL may be behind it."""
        scene: S = st.session_state[f"{self.page}-scene"]
        return scene

    def change(self, values: dict[str, Any] | None = None) -> None:
        scene = replace(self.latest, **values or {})
        st.session_state[f"{self.page}-scene"] = scene
        parameters, present = write_link(scene) | write_link(self.display), st.query_params.to_dict()
        # A link that already names this scene is left as it was typed, until the learner changes something.
        if parameters != present and (values or scene != read_link(self._default, present)[0]):
            st.query_params.from_dict(parameters)

    def notice(self) -> None:
        """Always takes one place on the page, so that what follows is not rebuilt when the notice goes."""
        place = st.empty()
        if self.refused:
            place.warning(
                f"This link has a value that can't be used for: {', '.join(self.refused)}. Showing the default."
            )
