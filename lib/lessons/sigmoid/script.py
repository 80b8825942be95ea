from lib.lessons.sigmoid.views import BIRDS, Sigmoid
from lib.scripts.lessons import table
from lib.scripts.script import Script, from_template


def script(scene: Sigmoid) -> Script:
    if scene.part == "loss":
        return from_template("sigmoid_loss", p=scene.p)
    if scene.part == "fit":
        by_hand = from_template("sigmoid_fit", table(fit=BIRDS), w=scene.w, b=scene.b)
        return by_hand.then("sigmoid_best") if scene.best == "shown" else by_hand
    inputs = [round(scene.x + step, 9) for step in range(3 if scene.part == "odds" else 1)]
    return from_template("sigmoid", w=scene.w, b=scene.b, inputs=inputs)
