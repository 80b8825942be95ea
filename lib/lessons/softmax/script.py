from lib.datasets import bundled
from lib.lesson_kit.drawn import as_cases
from lib.lessons.softmax.views import POINTS, Softmax, map_of
from lib.scripts.lessons import table
from lib.scripts.script import Script, from_template


def script(scene: Softmax) -> Script:
    if scene.part == "draw":
        return from_template("softmax_fit", table(fit=as_cases(POINTS, scene.points))).then("softmax_draw")
    if scene.part in ("species", "rest"):
        birds = bundled.penguins(bundled.SPECIES, (scene.x, scene.y))
        probe = map_of(birds).probe(scene.probe)[0].round(6).tolist()
        return from_template("softmax_fit", table(fit=birds)).then(
            f"softmax_{scene.part}", probe=probe, names=bundled.SPECIES
        )
    names = list(bundled.SPECIES[: 2 if scene.part == "two" else 3])
    scores = dict(zip(names, scene.scores.tolist(), strict=False))
    return from_template(
        "softmax", scores=scores, temperature=scene.temperature, shown=names[1:] if scene.part == "two" else names
    )
