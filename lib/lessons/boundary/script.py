from math import inf

from lib.lessons.boundary.views import LESSON, LIGHT_PENALTY, Boundary
from lib.scripts.lessons import filled
from lib.scripts.script import Script


def script(scene: Boundary) -> Script:
    return filled(
        "boundary",
        {scene.part},
        POINTS=list(scene.points),
        C=1 / LIGHT_PENALTY if LESSON.facts(scene).get("apart") else inf,
        W1=scene.w1,
        W2=scene.w2,
        BIAS=scene.b,
        SCALE=scene.scale,
        THRESHOLD=scene.threshold,
        POINT=int(scene.point),
    )
