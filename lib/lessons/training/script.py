from lib.lessons.training.views import Training
from lib.scripts.lessons import table
from lib.scripts.script import Script, from_template


def script(scene: Training) -> Script:
    steps = int(scene.until if scene.part in ("experiments", "draw") else scene.step)
    settings = {"rate": float(scene.rate), "penalty": float(scene.penalty), "start": list(scene.first_parameters)}
    return from_template("training", table(fit=scene.cases), steps=steps, **settings)
