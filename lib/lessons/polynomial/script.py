from lib.lesson_kit.drawn import as_cases
from lib.lessons.polynomial.conics import RING
from lib.lessons.polynomial.views import POINTS, Curves, split_of
from lib.scripts.lessons import table
from lib.scripts.script import Script, from_template


def script(scene: Curves) -> Script:
    if scene.part in ("circle", "shapes", "lift"):
        weights = [scene.w3, scene.w4, scene.w1, scene.w5, scene.w2]
        return from_template("polynomial_by_hand", table(fit=RING), weights=weights, bias=scene.b)
    split = split_of(scene)
    data = (
        table(fit=as_cases(POINTS, scene.points))
        if scene.part == "draw"
        else table(fit=split.training, held_out=split.held)
    )
    return from_template("polynomial", data, degree=int(scene.degree), penalty=scene.penalty)
