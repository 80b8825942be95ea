"""Rewrite the tables in docs/links.md from the lessons' own declarations: python -m tools.parameters"""

from typing import Any

from lib.lesson_kit import course
from lib.lesson_kit.controls import Choice, Control, Points, Slider, Whole
from lib.lesson_kit.scene import controls_of
from tools.harness import ROOT

PAGE = ROOT / "docs" / "links.md"
START = "<!-- The rest is written by `python -m tools.parameters`. -->\n"


def _values(control: Control[Any]) -> str:
    if isinstance(control, Slider):
        return f"{control.stops[0]:g} to {control.stops[-1]:g}" + (", whole" if control.whole else "")
    if isinstance(control, Whole):
        return f"{control.low} to {control.high}, whole"
    if isinstance(control, Choice):
        return ", ".join(f"`{option}`" for option in control.options)
    if isinstance(control, Points):
        across, up = (f"{axis.low:g} to {axis.high:g}" for axis in (control.x, control.y))
        return f"x {across}; y {up}; class 0 to {len(control.classes) - 1}"
    return "`across_up`, each 0 to 1"


def tables() -> str:
    lines = []
    for slug in course.COURSE:
        lesson = course.lesson(slug)
        lines += ["", f"## /{slug}", "", "| Parameter | Control | Values | Default | Parts |", "|---|---|---|---|---|"]
        for key, control in controls_of(lesson.default).items():
            parts = [name for name, part in lesson.parts.items() if key in part.controls]
            used = ", ".join(parts) if 0 < len(parts) < len(lesson.parts) else "all"
            default = (
                control.describe(control.default)
                if isinstance(control, Points)
                else f"`{control.write(control.default)}`"
            )
            lines.append(f"| `{key}` | {control.label} | {_values(control)} | {default} | {used} |")
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    PAGE.write_text(PAGE.read_text(encoding="utf-8").partition(START)[0] + START + tables(), encoding="utf-8")
