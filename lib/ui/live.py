"""The live figure: one component that holds the sliders, the Plotly panels and the readouts."""

import threading
from collections.abc import Callable, Collection
from contextlib import nullcontext, suppress
from dataclasses import replace
from typing import Any, NamedTuple

import orjson
import streamlit as st
from cachetools import LRUCache, cached

from lib import workload
from lib.figures.view import View
from lib.lesson_kit.scene import S, Scene, controls_of
from lib.live_figure.reply import LIVE, pack
from lib.ui.components import component


# A class that scans one QR code asks for the same scene at once: it is computed once, and the rest wait for it.
@cached(LRUCache(8_000_000, getsizeof=len), condition=threading.Condition())
def _pack_for_everyone(
    draw: Callable[[Any], View], scene: Any, keys: tuple[str, ...], slider: str, context: str
) -> bytes:
    with workload.slider_frames() if slider else nullcontext():
        return pack(draw, scene, keys, slider, context)


class Request(NamedTuple):
    serial: int = 0
    held: dict[str, Any] | None = None  # values that the hand is still moving: shown, but not yet in the link
    slider: str = ""  # the slider whose frames are wanted


def _checked(scene: Scene, changes: Any) -> dict[str, Any]:
    """The browser's values get the same checks as a link's."""
    checked = {}
    for key, control in controls_of(scene).items():
        with suppress(KeyError, TypeError, ValueError, OverflowError):
            checked[key] = control.read(control.write(changes[key]))
    return checked


def live_figure(
    key: str,
    draw: Callable[[S], View],
    scene: S,
    controls: Collection[str],
    commit: Callable[[dict[str, Any]], None],
    *,
    private: str = "",
    large: bool = False,
) -> None:
    """Show `draw(scene)` with its sliders, and call `commit` with the changed values when the hand lets go.

    If `draw` depends on one learner's own data, `private` must name that data and how it is used. The result
    then stays out of the cache that all learners share.
    """
    asked = f"{key}-request"

    def receive() -> None:
        request = st.session_state[key]["request"]
        changes = _checked(scene, request["changes"])
        st.session_state[asked] = Request(request["serial"], changes if request["held"] else None, request["slider"])
        commit({} if request["held"] else changes)  # even with no change: the request's URL may be out of date

    request: Request = st.session_state.get(asked, Request())
    st.session_state[asked] = Request(request.serial)
    declared = controls_of(scene)
    keys = tuple(name for name in controls if isinstance(declared[name], LIVE))
    shown = replace(scene, **request.held or {})
    reply = (pack if private or request.held else _pack_for_everyone)(draw, shown, keys, "", private)
    frames = b""
    if request.slider in keys:
        # A slider's frames are the same wherever it stands, so learners can share them.
        at_rest = replace(shown, **{request.slider: declared[request.slider].default})
        frames = (pack if private else _pack_for_everyone)(draw, at_rest, keys, request.slider, private)
    header = orjson.dumps({"serial": request.serial, "large": large, "size": len(reply)})
    component("figure")(key=key, data=b"".join([header, b"\n", reply, frames]), on_request_change=receive)
