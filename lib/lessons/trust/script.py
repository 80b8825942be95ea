from lib.lessons.trust.views import Trust
from lib.scripts.lessons import filled
from lib.scripts.script import Script


def script(scene: Trust) -> Script:
    return filled(
        "trust",
        {scene.part},
        SHUFFLE=int(scene.shuffle),
        ILL=int(scene.ill),
        SENSITIVITY=int(scene.sensitivity),
        SPECIFICITY=int(scene.specificity),
        TRIED=int(scene.tried),
        THRESHOLD=scene.threshold,
    )
