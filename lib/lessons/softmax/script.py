from lib.datasets import bundled
from lib.lessons.softmax.views import Softmax, map_of
from lib.scripts.lessons import filled
from lib.scripts.script import Script


def script(scene: Softmax) -> Script:
    if scene.part == "draw":
        return filled("softmax", {"draw"}, POINTS=list(scene.points))
    if scene.part in ("species", "rest"):
        probe = map_of(bundled.penguins(bundled.SPECIES, (scene.x, scene.y))).probe(scene.probe)[0]
        return filled("softmax", {scene.part}, FEATURES=[scene.x, scene.y], NEW_BIRD=probe.round(5).tolist())
    scores = (scene.adelie, scene.chinstrap) if scene.part == "two" else (scene.adelie, scene.chinstrap, scene.gentoo)
    return filled(
        "softmax",
        {scene.part},
        SCORES=dict(zip(bundled.SPECIES, scores, strict=False)),
        ADD_TO_ALL=scene.shift,
        TEMPERATURE=scene.temperature,
    )
