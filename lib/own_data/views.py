"""The lessons' views, of a learner's own model."""

from collections.abc import Callable
from typing import NamedTuple

from lib.figures import reliability, threshold_views, words
from lib.figures.regions import confusion_table
from lib.figures.view import Panel, View
from lib.model import calibration
from lib.model.softmax import confusion_matrix
from lib.own_data.explanation import source_of_counts
from lib.own_data.picture import Picture
from lib.own_data.scene import YourData
from lib.own_data.study import Predictions

BINS = 10


class Shown(NamedTuple):
    picture: Picture
    predictions: Predictions
    scene: YourData

    @property
    def source(self) -> str:
        return source_of_counts(self.picture.study, self.predictions)

    def model_panels(self) -> list[Panel]:
        calls = self.predictions.calls(self.scene.threshold, self.picture.study.drawn_rows)
        return self.picture.panels(self.scene.threshold, calls != self.picture.drawn.labels)

    @property
    def model_caption(self) -> str:
        """Says why a ring may be on the right side of the boundary."""
        picture, total = self.picture, len(self.predictions.cases)
        sentences = [self.source]
        if self.predictions.folds is not None:
            sentences.append("The model drawn is fitted on all rows; rings follow the cross-validated predictions.")
        if picture.held:
            sentences.append(f"The slice holds {picture.held}. Rings use each row's own values.")
        if len(picture.drawn) < total:
            sentences.append(f"A random {len(picture.drawn):,} rows are drawn; the fit and counts use all {total:,}.")
        return " ".join(sentences)


def _fit(shown: Shown) -> View:
    return threshold_views.mistakes(
        shown.predictions.decisions, shown.scene.threshold, shown.model_caption, shown.model_panels()
    )


def _counts(shown: Shown) -> View:
    decisions, threshold = shown.predictions.decisions, shown.scene.threshold
    return threshold_views.counts(
        decisions, threshold, shown.source + decisions.sample_note, [decisions.strip_panel(threshold)]
    )


def _costs(shown: Shown) -> View:
    scene = shown.scene
    return threshold_views.costs(shown.predictions.decisions, scene.threshold, scene.miss, scene.alarm, shown.source)


def _curves(shown: Shown) -> View:
    return threshold_views.curves(shown.predictions.decisions, shown.scene.threshold, shown.source)


def _calibration(shown: Shown) -> View:
    cases, probability = shown.predictions.cases, shown.predictions.probability[:, 1]
    bins = calibration.reliability(probability, cases.labels, BINS)
    facts = {"error": bins.error, "brier": calibration.brier_score(probability, cases.labels)}
    readouts = {"Calibration error": words.fixed(facts["error"], 3), "Brier score": words.fixed(facts["brier"], 3)}
    panels = [reliability.diagram(bins, positive=cases.class_names[1]), reliability.histogram(probability)]
    return View(panels, readouts, shown.source, facts=facts)


def _several(shown: Shown) -> View:
    cases = shown.predictions.cases
    matrix = confusion_matrix(cases.labels, shown.predictions.calls(shown.scene.threshold), len(cases.class_names))
    mistakes = len(cases) - int(matrix.trace())
    facts = {"mistakes": mistakes, "accuracy": 1 - mistakes / len(cases), "matrix": matrix.tolist()}
    readouts = {"Mistakes": f"{mistakes:,}", "Accuracy": words.percent(facts["accuracy"])}
    table = confusion_table(matrix, cases.class_names) if shown.scene.part == "counts" else None
    return View(shown.model_panels(), readouts, shown.model_caption, table, facts)


class Part(NamedTuple):
    lead: str  # says what to look for
    draw: Callable[[Shown], View]
    sliders: tuple[str, ...] = ("threshold",)


TWO_CLASSES = {
    "fit": Part("A row is called positive when its probability reaches the threshold. Mistakes are ringed.", _fit),
    "counts": Part(
        "Precision is the share of positive calls that are right. Recall is the share of positive rows caught.", _counts
    ),
    "costs": Part(
        "Say what each kind of mistake costs, then find the cheapest threshold.", _costs, ("threshold", "miss", "alarm")
    ),
    "curves": Part("Each curve shows every threshold at once. An AUC of 0.5 is guessing, and 1 is perfect.", _curves),
    "calibration": Part(
        "Of the rows given about 70%, were about 70% positive? Then the dots follow the diagonal.", _calibration, ()
    ),
}
SEVERAL_CLASSES = {
    "fit": Part("Each row is called its likeliest class. Mistakes are ringed.", _several, ()),
    "counts": Part("The table shows which classes are taken for which.", _several, ()),
}


def part_of(picture: Picture, scene: YourData) -> Part | None:
    """None where the view needs two classes and there are more."""
    return (TWO_CLASSES if picture.study.has_two_classes else SEVERAL_CLASSES).get(scene.part)
