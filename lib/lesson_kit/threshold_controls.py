"""The sliders of a decision, shared by the threshold lesson and the Your data page."""

from lib.lesson_kit.controls import Slider, steps

THRESHOLD = Slider(label="Threshold", default=0.5, stops=steps(0.01, 0.99, 0.01))
MISS_COST = Slider(label="Cost of a miss", default=1, stops=range(1, 21))
ALARM_COST = Slider(label="Cost of a false alarm", default=1, stops=range(1, 21))
