"""The live figure: the sliders, the Plotly panels and the readouts, and its answers to the browser's requests."""

import threading
from collections.abc import Callable, Collection, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, replace
from typing import Any, Literal

import msgspec
import streamlit as st
from cachetools import LRUCache, cached

from lib import workload
from lib.figures.view import View
from lib.lesson_kit.scene import S, checked, controls_of
from lib.live_figure.reply import LIVE, pack, pack_motion
from lib.ui.components import component
from lib.ui.server.internals import has_swallowed_a_change


# A class that scans one QR code asks for the same scene at once: it is computed once, and the rest wait for it.
@cached(LRUCache(8_000_000, getsizeof=len), condition=threading.Condition())
def _pack_for_everyone(
    draw: Callable[[Any], View], scene: Any, keys: tuple[str, ...], slider: str, context: str, on_card: bool
) -> bytes:
    with workload.slider_frames if slider else nullcontext():
        return pack(draw, scene, keys, slider, context, on_card)


_motion_for_everyone = cached(LRUCache(2_000_000, getsizeof=len), condition=threading.Condition())(pack_motion)


class FigureRequest(msgspec.Struct, frozen=True):
    serial: int = 0
    place: str | None = None
    changes: dict[str, Any] = {}
    held: bool = False  # whether the hand is still moving them, so that they are shown but not yet put in the link
    slider: str = ""  # the slider whose frames are wanted


@dataclass(frozen=True)
class Figure:
    """Shows `draw(scene)` with its controls, and calls `commit` with the changed values when the hand lets go."""

    draw: Callable[[Any], View]
    scene: Any
    controls: Collection[str]
    commit: Callable[[dict[str, Any]], None]
    layout: Literal["plain", "explore", "projector", "card"] = "plain"
    place: str = ""  # names the card or part: what the hand did in one is never applied to another
    private: str = ""  # names one learner's own data if `draw` depends on it, which keeps it out of the shared cache

    @property
    def _keys(self) -> tuple[str, ...]:
        declared = controls_of(self.scene)
        return tuple(key for key in self.controls if isinstance(declared[key], LIVE))

    def is_asked(self, request: FigureRequest) -> bool:
        return request.place in (None, self.place)

    def hear(self, request: FigureRequest) -> None:
        if (
            self.is_asked(request)
            and not request.held
            and (changes := checked(self.scene, self._keys, request.changes))
        ):
            self.commit(changes)

    def reply(self, request: FigureRequest, motion: tuple[Any, ...] = ()) -> tuple[dict[str, Any], list[bytes]]:
        """`motion` is scenes to pass through now, on the way to the figure's own."""
        request = request if self.is_asked(request) else FigureRequest(request.serial)
        keys, context, on_card = self._keys, self.place + self.private, self.layout == "card"
        held = checked(self.scene, keys, request.changes) if request.held else {}
        shown = replace(self.scene, **held)
        view = (pack if self.private or held else _pack_for_everyone)(self.draw, shown, keys, "", context, on_card)
        frames = b""
        if request.slider in keys:
            # A slider's frames are the same wherever it stands, so learners can share them.
            at_rest = replace(shown, **{request.slider: controls_of(shown)[request.slider].default})
            frames = (pack if self.private else _pack_for_everyone)(
                self.draw, at_rest, keys, request.slider, context, on_card
            )
        header = {"serial": request.serial, "layout": self.layout, "place": self.place}
        return header, [view, frames, _motion_for_everyone(self.draw, motion) if motion else b""]


def envelope(header: dict[str, Any], parts: Sequence[bytes]) -> bytes:
    """As bytes: for any other kind of data, Streamlit would import pandas."""
    return b"".join([msgspec.json.encode(header | {"sizes": list(map(len, parts))}), b"\n", *parts])


def live_figure(
    key: str,
    draw: Callable[[S], View],
    scene: S,
    controls: Collection[str],
    commit: Callable[[dict[str, Any]], None],
    afterwards: Callable[[], None] = lambda: None,
    **options: Any,
) -> None:
    """A Figure among Streamlit's widgets. `afterwards` is called once a request has been dealt with, and may rerun."""
    figure, asked = Figure(draw, scene, controls, commit, **options), f"{key}-request"

    def receive() -> None:
        request = st.session_state[asked] = msgspec.convert(st.session_state[key]["request"], FigureRequest)
        figure.hear(request)
        if has_swallowed_a_change():
            st.rerun()
        afterwards()

    request: FigureRequest = st.session_state.get(asked, FigureRequest())
    st.session_state[asked] = FigureRequest(request.serial)
    component("figure")(key=key, data=envelope(*figure.reply(request)), on_request_change=receive)
