"""The page's settings that say nothing about the data, and so may go in the link."""

from dataclasses import dataclass

from lib.lesson_kit.controls import Choice, Whole
from lib.lesson_kit.scene import Scene
from lib.lesson_kit.threshold_controls import ALARM_COST, MISS_COST, THRESHOLD

PARTS = {
    "fit": "The fit",
    "counts": "Mistakes",
    "costs": "Costs",
    "curves": "ROC",
    "calibration": "Calibration",
    "code": "Take it home",
}
PENALTIES = {
    "0": "None",
    "0.01": "Very weak (C = 100)",
    "0.1": "Weak (C = 10)",
    "1": "Medium (C = 1)",
    "10": "Strong (C = 0.1)",
    "100": "Very strong (C = 0.01)",
}


@dataclass(frozen=True)
class YourData(Scene):
    part: str = Choice(label="View", default="fit", options=PARTS).field()
    threshold: float = THRESHOLD.field()
    miss: float = MISS_COST.field()
    alarm: float = ALARM_COST.field()
    rows: str = Choice(
        label="Predictions", default="fitted", options={"fitted": "Fitted rows", "held": "Cross-validated"}
    ).field()
    degree: int = Whole(label="Degree", default=1, low=1, high=6).field()
    penalty: str = Choice(label="Penalty", default="0", options=PENALTIES).field()

    @property
    def cross_validated(self) -> bool:
        return self.rows == "held"
