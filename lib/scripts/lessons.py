"""Each lesson has a module whose `script(scene)` picks the templates and the data for a scene."""

from importlib import import_module
from typing import Any

import numpy as np

from lib.datasets.cases import Cases
from lib.lesson_kit.lesson import Lesson
from lib.lesson_kit.scene import S
from lib.scripts.script import Script


def script_for(lesson: Lesson[S], scene: S) -> Script:
    script: Script = import_module(f"lib.lessons.{lesson.slug}.script").script(lesson.narrowed(scene))
    return script


def table(**splits: Cases) -> dict[str, Any]:
    """Columns x1, x2, ..., label, and split, which names the keyword that each case came under."""
    features = np.vstack([cases.features for cases in splits.values()])
    return {f"x{place}": column for place, column in enumerate(features.T, 1)} | {
        "label": np.concatenate([cases.labels for cases in splits.values()]),
        "split": np.repeat(list(splits), [len(cases) for cases in splits.values()]),
    }
