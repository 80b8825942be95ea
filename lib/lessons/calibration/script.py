from lib.datasets.cases import Cases
from lib.lessons.calibration.forecasters import PENALTIES, splits
from lib.lessons.calibration.views import METHODS, Calibration, perfect_forecasts
from lib.scripts.lessons import table
from lib.scripts.script import Script, from_template


def script(scene: Calibration) -> Script:
    binning = {"bins": int(scene.bins), "equal_count": scene.binning == "count"}
    if scene.part == "few":
        truth, labels = perfect_forecasts(scene)
        return from_template("calibration_few", table(judge=Cases(truth[:, None], labels))).then(
            "calibration_bins", **binning
        )
    fitting, repairing, judging, _ = splits(scene.model)
    data = table(fit=fitting, repair=repairing, judge=judging)
    script = from_template("calibration", data, penalty=PENALTIES[scene.model], temperature=scene.temperature)
    if scene.repair != "none":
        script = script.then("calibration_repair", method=METHODS[scene.repair])
    return script.then("calibration_bins", **binning).then(
        "calibration_brier" if scene.part == "bins" else "calibration_accuracy"
    )
