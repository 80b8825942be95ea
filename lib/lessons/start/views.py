"""The start page's figure: one line to move between two kinds of penguin."""

from dataclasses import dataclass

from lib.datasets import bundled
from lib.figures import curve, plane
from lib.figures.view import Panel, View
from lib.lesson_kit.controls import Slider, steps
from lib.lesson_kit.scene import Scene

BIRDS = bundled.penguins()
AXES = plane.axes_for(BIRDS)
SCATTER = plane.scatter(BIRDS, size=7)


@dataclass(frozen=True)
class Start(Scene):
    length: float = Slider(
        label="Call it a Chinstrap from this bill length (mm)", default=48, stops=steps(32, 58, 0.5)
    ).field()


def view(scene: Start) -> View:
    wrong = (BIRDS.features[:, 0] >= scene.length) != BIRDS.labels
    drawn = [*SCATTER, curve.upright(scene.length, AXES[1], "Boundary", dash="solid"), plane.ringed(BIRDS, wrong)]
    return View(
        [Panel(f"{len(BIRDS)} real penguins of two species", *AXES, drawn)],
        {"Mistakes": str(wrong.sum())},
        f"Bills of {scene.length:g} mm or more are called Chinstrap, the rest Adelie. Rings mark mistakes.",
    )
