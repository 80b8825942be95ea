from lib.lessons.polynomial.views import Curves
from lib.scripts.lessons import filled
from lib.scripts.script import Script


def script(scene: Curves) -> Script:
    if scene.part in ("circle", "shapes", "lift"):
        weights = {"x1^2": scene.w1, "x2^2": scene.w2, "x1": scene.w3, "x2": scene.w4, "x1 x2": scene.w5}
        return filled(
            "polynomial", {scene.part, "simulated"}, COUNT=60, NOISE=0.13, SEED=1, WEIGHTS=weights, BIAS=scene.b
        )
    data = {"penguins"} if scene.data == "penguins" else {"simulated", "halves"}
    return filled(
        "polynomial",
        {"draw"} if scene.part == "draw" else {scene.part, *data},
        POINTS=list(scene.points),
        SHAPE=scene.data,
        COUNT=2 * scene.size,
        NOISE=float(scene.noise),
        SEED=scene.seed,
        DEGREE=int(scene.degree),
        PENALTY=scene.penalty,
    )
