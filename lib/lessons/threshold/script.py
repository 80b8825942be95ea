from lib.lessons.threshold.views import SPECIES, Threshold
from lib.scripts.lessons import filled
from lib.scripts.script import Script


def script(scene: Threshold) -> Script:
    return filled(
        "threshold",
        {scene.part, scene.rows, "fraud" if scene.part in ("rule", "sure") else scene.data},
        NEGATIVE=SPECIES[scene.negative],
        POSITIVE=SPECIES[scene.positive],
        FEATURES=[scene.x, scene.y],
        THRESHOLD=scene.threshold,
        MISS_COST=scene.miss,
        FALSE_ALARM_COST=scene.alarm,
        FORECAST=scene.forecast,
    )
