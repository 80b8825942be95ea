from lib.lessons.sigmoid.views import Sigmoid
from lib.scripts.lessons import filled
from lib.scripts.script import Script


def script(scene: Sigmoid) -> Script:
    tags = {scene.part, "best"} if scene.best == "shown" else {scene.part}
    return filled("sigmoid", tags, WEIGHT=scene.w, BIAS=scene.b, INPUT=scene.x, GIVEN_TO_TRUE_CLASS=scene.p)
