from math import inf

from lib.lessons.linear_failure.views import PENALTY, LinearFailure
from lib.scripts.lessons import filled
from lib.scripts.script import Script


def script(scene: LinearFailure) -> Script:
    return filled(
        "linear_failure",
        {scene.part},
        MEASUREMENT=scene.measurement.replace("_", " "),
        LEFT_OUT=int(scene.removed),
        POINTS=[(size, label) for size, _, label in scene.points],
        OUTLIER_SIZE=scene.outlier,
        OUTLIER_LABEL=int(scene.part != "wrong"),
        C=inf if scene.part == "real" else 1 / PENALTY,
    )
