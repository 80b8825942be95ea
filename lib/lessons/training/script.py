from lib.figures.run import LAST_STEP
from lib.lessons.training.views import GAPS, Training, run_of
from lib.scripts.lessons import filled
from lib.scripts.script import Script


def script(scene: Training) -> Script:
    run = run_of(scene)
    tags = {scene.part} if scene.part == "draw" else {scene.part, "clouds" if scene.data in GAPS else scene.data}
    return filled(
        "training",
        tags | {"unstable"} if run.unstable or run.overshot else tags,
        POINTS=list(scene.points),
        GAP=GAPS.get(scene.data),
        STEPS=LAST_STEP,
        LOOK_AT_STEP=int(scene.until if scene.part in ("experiments", "draw") else scene.step),
        LEARNING_RATE=float(scene.rate),
        PENALTY=float(scene.penalty),
        START=list(scene.first_parameters),
    )
