"""A scene is all that a learner can set, as one frozen value. A link is a scene written down."""

from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass, fields, replace
from typing import Any, TypeVar

from lib.lesson_kit.controls import Control


@dataclass(frozen=True)
class Scene:
    """Subclasses declare their fields with `Control.field`."""

    part: str = ""  # which part of the page is open


S = TypeVar("S", bound=Scene)


def controls_of(scene: Scene) -> dict[str, Control[Any]]:
    return {field.name: field.metadata["control"] for field in fields(scene) if field.metadata}


def read_link(default: S, parameters: Mapping[str, str]) -> tuple[S, list[str]]:
    """The scene that a link names, and the labels of the controls whose values had to be left at the default."""
    values, refused = {}, []
    for key, control in controls_of(default).items():
        if key in parameters:
            try:
                values[key] = control.read(parameters[key])
            except ValueError:
                refused.append(control.label)
    return replace(default, **values), refused


def write_link(scene: S, default: S | None = None) -> dict[str, str]:
    """Only what differs from the defaults, so that links stay short enough to type."""
    return {
        key: control.write(value)
        for key, control in controls_of(scene).items()
        if (value := getattr(scene, key)) != (getattr(default, key) if default else control.default)
    }


def checked(scene: Scene, keys: Collection[str], values: Mapping[str, Any]) -> dict[str, Any]:
    """A browser's values for these controls, after the same checks as a link's."""
    found, declared = {}, controls_of(scene)
    for key in keys:
        with suppress(KeyError, TypeError, ValueError, OverflowError):
            found[key] = declared[key].read(declared[key].write(values[key]))
    return found
