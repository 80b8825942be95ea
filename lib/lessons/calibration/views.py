"""Whether a model's probabilities can be taken at their word, and how to repair them."""

from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

import numpy as np

from lib.datasets.simulated import population
from lib.figures import marks, words
from lib.figures.reliability import DIAGONAL, FORECAST, TICKS, counts_table, diagram, error_text, histogram
from lib.figures.view import Axis, Panel, Table, View
from lib.lesson_kit.controls import Choice, Slider, Whole, steps
from lib.lesson_kit.lesson import Lesson, Part, parts
from lib.lesson_kit.scene import Scene
from lib.lessons.calibration.forecasters import BASE_RATE, MODELS, forecaster
from lib.model.arrays import Floats, Integers
from lib.model.calibration import Reliability, brier_score, reliability
from lib.model.logistic import decide, log_loss, logit, sigmoid
from lib.model.metrics import Forecasts

REPAIRS = {
    "none": "No repair",
    "temperature": "Temperature",
    "platt": "Platt scaling",
    "isotonic": "Isotonic regression",
}
METHODS = {"temperature": "temperature", "platt": "sigmoid", "isotonic": "isotonic"}  # in scikit-learn's words
SAMPLE_SIZES = tuple(int(float(f"{size:.2g}")) for size in np.geomspace(20, 10_000, 40))
TRUTH = Axis("True probability", -0.1, 1.1, TICKS)


@dataclass(frozen=True)
class Calibration(Scene):
    part: str = parts(
        check="Check the claim", bins="Bins and scores", models="Five models", repair="Repairs", few="Few cases"
    )
    temperature: float = Slider(label="Temperature", default=1, stops=steps(0.2, 5, 0.05)).field()
    bins: float = Slider(label="Bins", default=10, stops=range(2, 21), whole=True).field()
    binning: str = Choice(label="Bins of equal", default="width", options={"width": "Width", "count": "Count"}).field()
    model: str = Choice(label="Model", default="overfitted", options=MODELS, resets=("temperature",)).field()
    repair: str = Choice(label="Repair", default="none", options=REPAIRS).field()
    size: float = Slider(label="Cases checked", default=SAMPLE_SIZES[6], stops=SAMPLE_SIZES, whole=True).field()
    seed: int = Whole(label="Seed: another sample", default=0, low=0, high=9999).field()


def _judge(
    scene: Calibration, scores: Floats, probability: Floats, labels: Integers
) -> tuple[Reliability, dict[str, Any]]:
    bins = reliability(probability, labels, int(scene.bins), scene.binning == "count")
    return bins, {
        "error": bins.error,
        "brier": brier_score(probability, labels),
        "loss": log_loss(scores, labels),
        "accuracy": float((decide(probability) == labels).mean()),
        "auc": Forecasts(scores, labels).auc,  # scores rank as probabilities do, and never round to a tie at 1
        "total": len(labels),
        "temperature": scene.temperature,
        "mean_forecast": float(probability.mean()),
        "base_rate": float(labels.mean()),
    }


def _readouts(facts: dict[str, Any], *names: str) -> dict[str, str]:
    every = {
        "error": ("Calibration error", error_text(facts["error"])),
        "accuracy": ("Accuracy at 0.5", words.percent(facts["accuracy"])),
        "auc": ("AUC", words.fixed(facts["auc"], 3)),
        "brier": ("Brier score", words.fixed(facts["brier"], 3)),
        "loss": ("Log loss", words.fixed(facts["loss"], 3) if np.isfinite(facts["loss"]) else "infinite"),
    }
    return dict(every[name] for name in names or every)


def check(scene: Calibration) -> View:
    model = forecaster(scene.model)
    scores = model.scores / scene.temperature
    probability = sigmoid(scores)
    bins, facts = _judge(scene, scores, probability, model.labels)
    about_ninety = (probability >= 0.85) & (probability < 0.95)
    ninety = model.labels[about_ninety]
    facts |= {
        "said": len(ninety),
        "happened": int(ninety.sum()),
        "ninety": ninety.mean() if len(ninety) else None,
        "fitted_on": model.fitted_on,
    }
    caption = f"Of {len(scores):,} held-out cases, none got a probability of about 90%."
    if len(ninety):
        caption = (
            f"Of {len(scores):,} held-out cases, {len(ninety):,} got a probability of about 90% (85% to 95%). "
            f"{facts['happened']:,} of those were class 1: {facts['ninety']:.0%}."
        )
    panels = [diagram(bins), histogram(probability)]
    if scene.part == "bins":
        return View(panels, _readouts(facts, "error", "brier", "loss"), table=counts_table(bins), facts=facts)
    across, up = (probability[about_ninety].mean(), facts["ninety"]) if len(ninety) else (np.nan, np.nan)
    quoted = marks.dots(across, up, "About 90%", 12, marks.CLASS_COLOURS[3], "diamond")
    panels[0] = panels[0]._replace(marks=[*panels[0].marks, quoted])
    if scene.part == "models" and model.truth is not None:
        some = marks.dots(probability[:200], model.truth[:200], "200 of the cases", 4, marks.GREY)
        panels[1] = Panel("Each probability against the truth", FORECAST, TRUTH, [DIAGONAL, some])
    return View(panels, _readouts(facts, "error", "accuracy", "auc"), caption, facts=facts)


@lru_cache(maxsize=len(MODELS) * len(REPAIRS))
def _repaired(name: str, repair: str) -> tuple[Floats, Floats]:
    """Scores and probabilities. A step of exactly 0.2 would not come back from its score in the same bin."""
    model = forecaster(name)
    if repair == "none":
        return model.scores, sigmoid(model.scores)
    from lib.model.repair import repaired  # scikit-learn takes over a second to load, and only this part needs it

    probability = repaired(METHODS[repair], model.repair_scores, model.repair_labels, model.scores)
    with np.errstate(divide="ignore"):  # isotonic regression can answer exactly 0 or 1
        return logit(probability), probability


def repair(scene: Calibration) -> View:
    model = forecaster(scene.model)
    (bins, before), (new_bins, facts) = (
        _judge(scene, *_repaired(scene.model, name), model.labels) for name in ("none", scene.repair)
    )
    rows = [(name, *_readouts(numbers).values()) for name, numbers in (("Before", before), ("After", facts))]
    caption = (
        f"The model was fitted on {model.fitted_on:,} cases and the repair on {len(model.repair_labels):,} others. "
        f"Both diagrams show {len(model.labels):,} cases that neither has seen."
    )
    if scene.repair == "none":
        caption = "No repair is chosen yet, so the two diagrams are the same."
    panels = [diagram(bins, "Before"), diagram(new_bins, f"After: {REPAIRS[scene.repair]}")]
    return View(panels, caption=caption, table=Table("On new cases", ("", *_readouts(facts)), rows), facts=facts)


@lru_cache(maxsize=8)
def _largest_sample(seed: int) -> tuple[Floats, Integers]:
    cases, truth = population(SAMPLE_SIZES[-1], BASE_RATE, seed)
    return truth, cases.labels


def perfect_forecasts(scene: Calibration) -> tuple[Floats, Integers]:
    truth, labels = _largest_sample(scene.seed)
    return truth[: int(scene.size)], labels[: int(scene.size)]


def few(scene: Calibration) -> View:
    truth, labels = perfect_forecasts(scene)
    bins = reliability(truth, labels, int(scene.bins))
    return View(
        [diagram(bins, "A perfect model: it gives the true probabilities")],
        {"Calibration error": error_text(bins.error)},
        f"Checked on {len(labels):,} simulated cases. Every gap from the diagonal is luck.",
        facts={"error": bins.error, "total": len(labels)},
    )


START = Calibration()
FEW = Calibration(part="few")
SHIFTED = Calibration(part="repair", model="shifted")

LESSON = Lesson(
    slug="calibration",
    default=START,
    parts={
        "check": Part(check, ("temperature", "bins")),
        "bins": Part(check, ("bins", "temperature", "binning")),
        "models": Part(check, ("temperature", "model"), opens_with={"model": "timid"}),
        "repair": Part(
            repair, ("bins", "model", "repair"), slow_imports=("lib.model.repair",), opens_with={"model": "shifted"}
        ),
        "few": Part(few, ("size", "bins", "seed")),
    },
    examples={"start": START, "shifted": SHIFTED, "few": FEW, "many": replace(FEW, size=SAMPLE_SIZES[-1])},
)
