"""The page's settings that say nothing about the data, and so may go in the link."""

from dataclasses import dataclass

from lib.lesson_kit.controls import Choice, Whole
from lib.lesson_kit.scene import Scene
from lib.lesson_kit.threshold_controls import ALARM_COST, MISS_COST, THRESHOLD

PARTS = {
    "fit": "The fit",
    "predict": "A new case",
    "counts": "Mistakes",
    "costs": "Costs",
    "curves": "ROC",
    "calibration": "Calibration",
    "code": "Take it home",
}
STRENGTHS = {0.01: "Very weak", 0.1: "Weak", 1: "Medium", 10: "Strong", 100: "Very strong"}
PENALTIES = {"0": "None"} | {str(penalty): f"{name} (C = {1 / penalty:g})" for penalty, name in STRENGTHS.items()}
ROWS = {"fitted": "Fitted rows", "held": "Cross-validated"}


@dataclass(frozen=True)
class YourData(Scene):
    part: str = Choice(label="View", default="fit", options=PARTS).field()
    threshold: float = THRESHOLD.field()
    miss: float = MISS_COST.field()
    alarm: float = ALARM_COST.field()
    rows: str = Choice(label="Predictions", default="fitted", options=ROWS).field()
    degree: int = Whole(label="Degree", default=1, low=1, high=6).field()
    penalty: str = Choice(label="Penalty", default="0", options=PENALTIES).field()
