from lib.lesson_kit.drawn import as_cases
from lib.lessons.boundary.views import CASES, LESSON, LIGHT_PENALTY, POINTS, Boundary
from lib.scripts.lessons import table
from lib.scripts.script import Script, from_template


def script(scene: Boundary) -> Script:
    if scene.part == "draw":
        penalty = LIGHT_PENALTY if LESSON.facts(scene)["apart"] else 0
        return from_template("boundary_fit", table(fit=as_cases(POINTS, scene.points)), penalty=penalty).then(
            "boundary_counts"
        )
    weights, bias = scene.model.weights.round(9).tolist(), round(scene.model.bias, 9)
    start = from_template("boundary", table(fit=CASES), weights=weights, bias=bias, threshold=scene.threshold)
    ending = scene.part if scene.part in ("slope", "point") else "counts"
    return start.then(f"boundary_{ending}", row=int(scene.point) - 1)
