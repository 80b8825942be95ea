from lib.lessons.calibration.forecasters import BASE_RATE, FITTED_ON, LATER_BASE_RATE, PENALTIES
from lib.lessons.calibration.views import Calibration
from lib.scripts.lessons import filled
from lib.scripts.script import Script


def script(scene: Calibration) -> Script:
    data = "real" if scene.model == "real" else "simulated"
    return filled(
        "calibration",
        {"few"} if scene.part == "few" else {scene.part, data, scene.repair},
        BINS=int(scene.bins),
        EQUAL_COUNTS=scene.binning == "count",
        CASES=int(scene.size),
        SEED=scene.seed,
        TRAINING_CASES=FITTED_ON[scene.model],
        LATER_BASE_RATE=LATER_BASE_RATE if scene.model == "shifted" else BASE_RATE,
        PENALTY=PENALTIES[scene.model],
        TEMPERATURE=scene.temperature,
        METHOD="sigmoid" if scene.repair == "platt" else "isotonic",
    )
