"""What the live figure is sent: its controls, the scene's view and, on request, one slider's frames."""

import zlib
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise
from typing import Any

from lib.figures.marks import CLASS_COLOURS, CLASS_SHAPES
from lib.figures.view import View
from lib.lesson_kit.controls import MOST_POINTS, Control, Handles, Points, Probe, Slider
from lib.lesson_kit.scene import S, controls_of
from lib.live_figure.narration import narrate
from lib.live_figure.traces import LEGEND_SHAPES, Json, Pool, as_json

LIVE = (Slider, Points, Probe, Handles)  # drawn by the figure itself; the others are Streamlit's widgets


@lru_cache(maxsize=128)
def _describe(key: str, control: Control[Any]) -> Json:
    described: Json = {"key": key, "label": control.label}
    if isinstance(control, Slider):
        gaps = {round(high - low, 9) for low, high in pairwise(control.stops)}
        return described | {
            "kind": "slider",
            "stops": list(control.stops),
            "texts": [control.describe(stop) for stop in control.stops],
            "step": gaps.pop() if len(gaps) == 1 else None,
            "playable": control.playable,
        }
    if isinstance(control, Points):
        looks = zip(control.classes, CLASS_COLOURS, CLASS_SHAPES, strict=False)
        return described | {
            "kind": "points",
            "x": control.x.ends,
            "y": control.y.ends,
            "flat": control.flat,
            "most": MOST_POINTS,
            "initial": control.default,
            "classes": [
                {"name": name, "paint": {"d": LEGEND_SHAPES[shape], "fill": ink}} for name, ink, shape in looks
            ],
        }
    return described | {"kind": "handles"}


def pack(
    draw: Callable[[S], View], scene: S, keys: tuple[str, ...], slider: str, context: str, on_card: bool = False
) -> bytes:
    """Compressed JSON. `context` names whatever the view depends on besides the scene."""
    declared = controls_of(scene)
    values = {key: getattr(scene, key) for key in keys}
    pool, view = Pool(), draw(scene)
    reply: Json = {
        "controls": [_describe(key, declared[key]) for key in keys],
        "values": values,
        "texts": {key: declared[key].describe(value) for key, value in values.items()},
        # The browser shows a frame only for the values and the context that it was computed for.
        "context": context + repr([item for item in vars(scene).items() if item[0] not in values]),
        "frame": pool.frame(view),
        "narration": narrate(view, scene, keys, value_first=on_card),
    }
    if slider in keys and isinstance(control := declared[slider], Slider):
        changes: list[dict[str, Any]] = [{slider: stop} for stop in control.stops]
        reply["slider"] = slider
        reply["frames"] = [pool.frame(draw(replace(scene, **change))) for change in changes]
    return _compressed(reply, pool)


def pack_motion(draw: Callable[[S], View], scenes: Sequence[S]) -> bytes:
    """Frames to be played once, on the way to the reply's own."""
    pool = Pool()
    return _compressed({"frames": [pool.frame(draw(scene)) for scene in scenes]}, pool)


def _compressed(reply: Json, pool: Pool) -> bytes:
    return zlib.compress(as_json(reply | {"pieces": pool.pieces()}), 2)
