from lib.lesson_kit.drawn import as_cases
from lib.lessons.linear_failure.views import PENALTY, POINTS, LinearFailure, by_size, nine
from lib.scripts.lessons import table
from lib.scripts.script import Script, from_template


def script(scene: LinearFailure) -> Script:
    if scene.part == "why":
        return from_template("linear_failure_why", table(fit=nine(scene.outlier)))
    if scene.part == "real":
        cases = by_size(scene.measurement)[0]
        kept = len(cases) - int(scene.removed)
        return from_template(
            "linear_failure", table(fit=cases.only(slice(kept)), left_out=cases.only(slice(kept, None))), penalty=0
        )
    cases = as_cases(POINTS, scene.points) if scene.part == "draw" else nine(scene.outlier, int(scene.part != "wrong"))
    return from_template("linear_failure", table(fit=cases), penalty=PENALTY)
