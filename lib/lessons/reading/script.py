from lib.lessons.reading import penguins
from lib.lessons.reading.views import Reading
from lib.lessons.reading.weddings import SEED
from lib.scripts.lessons import filled
from lib.scripts.script import Script

FEATURES = {"species": "species", "mass": "species + mass", "interaction": "species * mass"}


def script(scene: Reading) -> Script:
    return filled(
        "reading",
        {scene.part},
        ILL_WITH_OYSTERS=int(scene.ate),
        ILL_WITHOUT=int(scene.others),
        STUDIES=int(scene.studies),
        GUESTS=int(scene.guests),
        SEED=SEED,
        FORMULA=f"male ~ {FEATURES[scene.model]}",
        REFERENCE=scene.reference.title(),
    )._replace(table=penguins.TABLE)
