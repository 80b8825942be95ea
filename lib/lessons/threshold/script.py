from dataclasses import replace

from lib.datasets import bundled
from lib.lessons.threshold.views import Threshold, study
from lib.scripts.lessons import table
from lib.scripts.script import Script, from_template


def script(scene: Threshold) -> Script:
    if scene.part in ("rule", "sure"):
        scene = replace(scene, data="fraud")
    cases, held = scene.cases, study(scene).held
    splits = {"fit": cases} if held is None else {"fit": cases.only(~held), "held_out": cases.only(held)}
    if scene.part == "stranger":
        splits["gentoo"] = bundled.penguins(("Gentoo",))
    named = {"features": cases.feature_names, "positive": cases.class_names[1], "counted": list(splits)[-1]}
    script = from_template("threshold", table(**splits), threshold=scene.threshold, **named)
    for ending in {"rule": ["costs"], "curves": ["counts", "curves"]}.get(scene.part, [scene.part]):
        script = script.then(f"threshold_{ending}", **vars(scene))
    return script
