"""The live figure: one component that holds the sliders, the Plotly panels and the readouts."""

import threading
from collections.abc import Callable, Collection, Mapping
from contextlib import nullcontext, suppress
from dataclasses import replace
from typing import Any, Literal, NamedTuple

import msgspec
import streamlit as st
from cachetools import LRUCache, cached

from lib import workload
from lib.figures.view import View
from lib.lesson_kit.scene import S, Scene, controls_of
from lib.live_figure.reply import LIVE, pack, pack_motion
from lib.ui.components import component


# A class that scans one QR code asks for the same scene at once: it is computed once, and the rest wait for it.
@cached(LRUCache(8_000_000, getsizeof=len), condition=threading.Condition())
def _pack_for_everyone(
    draw: Callable[[Any], View], scene: Any, keys: tuple[str, ...], slider: str, context: str
) -> bytes:
    with workload.slider_frames if slider else nullcontext():
        return pack(draw, scene, keys, slider, context)


_motion_for_everyone = cached(LRUCache(2_000_000, getsizeof=len), condition=threading.Condition())(pack_motion)


class Around(NamedTuple):
    """What a card adds to its figure."""

    markup: Mapping[str, str]  # by slot
    act: Callable[[str, str], None]  # hears the name and the value of a button that was pressed
    motion: tuple[Any, ...] = ()  # scenes to pass through now, on the way to the figure's own


class Request(NamedTuple):
    serial: int = 0
    held: dict[str, Any] | None = None  # values that the hand is still moving: shown, but not yet in the link
    slider: str = ""  # the slider whose frames are wanted


def _checked(scene: Scene, keys: Collection[str], changes: Any) -> dict[str, Any]:
    """The browser's values get the same checks as a link's."""
    checked, declared = {}, controls_of(scene)
    for key in keys:
        with suppress(KeyError, TypeError, ValueError, OverflowError):
            checked[key] = declared[key].read(declared[key].write(changes[key]))
    return checked


def live_figure(
    key: str,
    draw: Callable[[S], View],
    scene: S,
    controls: Collection[str],
    commit: Callable[[dict[str, Any]], None],
    *,
    private: str = "",
    layout: Literal["plain", "explore", "projector", "card"] = "plain",
    place: str = "",
    around: Around | None = None,
    afterwards: Callable[[], None] = lambda: None,
) -> None:
    """Show `draw(scene)` with its sliders, and call `commit` with the changed values when the hand lets go.

    If `draw` depends on one learner's own data, `private` must name that data and how it is used. The result
    then stays out of the cache that all learners share. `place` names the card or part: what the hand did in
    one is never applied to another. `afterwards` is called once a request has been dealt with, and may rerun.
    """
    asked, declared = f"{key}-request", controls_of(scene)
    keys = tuple(name for name in controls if isinstance(declared[name], LIVE))

    def receive() -> None:
        request = st.session_state[key]["request"]
        if request.get("place", place) != place:
            return
        changes = _checked(scene, keys, request["changes"])
        st.session_state[asked] = Request(request["serial"], changes if request["held"] else None, request["slider"])
        if changes and not request["held"]:
            commit(changes)
        if around:
            for name, value in request.get("acts", ()):
                around.act(str(name), str(value))
        afterwards()

    request: Request = st.session_state.get(asked, Request())
    st.session_state[asked] = Request(request.serial)
    shown = replace(scene, **request.held or {})
    reply = (pack if private or request.held else _pack_for_everyone)(draw, shown, keys, "", place + private)
    frames = b""
    if request.slider in keys:
        # A slider's frames are the same wherever it stands, so learners can share them.
        at_rest = replace(shown, **{request.slider: declared[request.slider].default})
        frames = (pack if private else _pack_for_everyone)(draw, at_rest, keys, request.slider, place + private)
    motion = _motion_for_everyone(draw, around.motion) if around and around.motion else b""
    sizes, card = [len(reply), len(frames), len(motion)], around and around.markup
    header = msgspec.json.encode(
        {"serial": request.serial, "layout": layout, "place": place, "card": card, "sizes": sizes}
    )
    component("figure")(key=key, data=b"".join([header, b"\n", reply, frames, motion]), on_request_change=receive)
